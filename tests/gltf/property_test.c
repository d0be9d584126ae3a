#include "base/file.h"
#include "base/path.h"
#include "gltf/fixture.h"
#include "world/delta.h"

#include <string.h>

/// Edits, saves, and goes on from the saved file, so that our own extensions are edited too.
static void edit_and_save(const char *source, uint64_t seed, int edits) {
    for (int round = 0; round < 3; round++) {
        Opened opened = fixture_open(source);
        for (int i = 0; i < edits; i++) {
            fixture_edit_randomly(&opened, &seed);
        }
        source = fixture_save(&opened, (seed >> 20) % 2 ? "edited/a.gltf" : "edited/b.glb");
        fixture_close(&opened);
    }
}

TEST(any_edits_reopen_to_the_same_world) {
    const char *sources[] = {fixture_write_rich("known.gltf", false),
                             fixture_write_rich("unknown.gltf", true), NULL};
    for (uint64_t seed = 0; seed < TEST_SEEDS(90); seed++) {
        edit_and_save(sources[seed % ORR_COUNT(sources)], seed, 40);
    }
}

TEST(undoing_everything_saves_the_source_again) {
    for (uint64_t seed = 0; seed < TEST_SEEDS(20); seed++) {
        const char *source = fixture_write_rich("undone.gltf", seed % 2);
        Opened opened = fixture_open(source);
        const char *first = test_read(fixture_save(&opened, "undone/a.gltf"));
        uint64_t random = seed;
        world_record_begin(opened.world, 0);
        for (int i = 0; i < 60; i++) {
            fixture_edit_randomly(&opened, &random);
        }
        WorldDelta *delta = world_record_end(opened.world);
        const char *edited = test_read(fixture_save(&opened, "undone/a.gltf"));
        world_delta_apply(opened.world, delta, WORLD_BACKWARDS);
        assert_string_equal(test_read(fixture_save(&opened, "undone/a.gltf")), first);
        world_delta_apply(opened.world, delta, WORLD_FORWARDS);
        assert_string_equal(test_read(fixture_save(&opened, "undone/a.gltf")), edited);
        world_delta_destroy(delta);
        fixture_close(&opened);
    }
}

TEST(saving_what_we_saved_changes_nothing) {
    for (uint64_t seed = 0; seed < TEST_SEEDS(30); seed++) {
        Opened opened = fixture_open(fixture_write_rich("stable.gltf", seed % 2));
        uint64_t random = seed;
        for (int i = 0; i < 60; i++) {
            fixture_edit_randomly(&opened, &random);
        }
        const char *first = fixture_save(&opened, "stable/a.gltf");
        Opened again = fixture_open(first);
        assert_string_equal(fixture_differences(first, fixture_save(&again, "stable/b.gltf")), "");
        fixture_close(&again);
        fixture_close(&opened);
    }
}

#define POINTED(pointer)                                                                           \
    "{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':"    \
    "'" pointer "'}}}}"

TEST(edits_outlast_extensions_that_are_only_read) {
    const char *path = fixture_write(
        "read.gltf", FIXTURE_DATA
        "'extensionsUsed':['KHR_animation_pointer','KHR_audio_emitter','KHR_lights_punctual',"
        "'OMI_physics_body','OMI_physics_shape'],'extensions':{"
        "'KHR_lights_punctual':{'lights':[{'type':'point'}]},"
        "'OMI_physics_shape':{'shapes':[{'type':'convex','convex':{'mesh':0}}]},"
        "'KHR_audio_emitter':{'audio':[{'bufferView':2}],'sources':[{'audio':0}],"
        "'emitters':[{'type':'global','sources':[0]}]}},'materials':[{}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
        "'scene':0,'scenes':[{'nodes':[0,1,2]}],'nodes':["
        "{'extensions':{'KHR_audio_emitter':{'emitters':[0]},'KHR_lights_punctual':{'light':0}}},"
        "{'extensions':{'KHR_lights_punctual':{'light':0}}},{'mesh':0,'extensions':{"
        "'OMI_physics_body':{'motion':{'type':'dynamic'},'collider':{'shape':0}}}}],"
        "'animations':[{'samplers':[{'input':5,'output':6}],'channels':[" POINTED(
            "/nodes/2/scale") "," POINTED("/materials/0/emissiveFactor") "," POINTED("/extensions/"
                                                                                     "KHR_lights_"
                                                                                     "punctual/"
                                                                                     "lights/0/"
                                                                                     "color") "]}"
                                                                                              "]");
    for (uint64_t seed = 0; seed < TEST_SEEDS(40); seed++) {
        edit_and_save(path, seed, 15);
    }
}

static void check_asset(const char *path, size_t number) {
    Opened opened = fixture_open(path);
    const char *const names[] = {"assets/a.gltf", "assets/b.glb"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        const char *differences = fixture_differences(path, fixture_save(&opened, names[i]));
        if (*differences) {
            fail_msg("%s differs at %s", path, differences);
        }
    }
    fixture_close(&opened);
    if (!strstr(path, "/kits/") && base_file_info(path).size < 200000) {
        edit_and_save(path, number, 15);
    }
}

static void check_folder(const char *folder, size_t *count) {
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), folder, &listing, NULL));
    for (size_t i = 0; i < listing.count; i++) {
        const char *path = base_path_join(test_arena(), folder, listing.entries[i].name);
        if (listing.entries[i].info.is_folder) {
            check_folder(path, count);
        } else if (base_path_has_extension(path, ".gltf") ||
                   base_path_has_extension(path, ".glb")) {
            check_asset(path, ++*count);
        }
    }
}

TEST(other_tools_files_lose_nothing) {
    if (!test_asset("")) {
        skip();
    }
    size_t count = 0;
    check_folder(test_asset(""), &count);
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edits_reopen_to_the_same_world),
        cmocka_unit_test(undoing_everything_saves_the_source_again),
        cmocka_unit_test(saving_what_we_saved_changes_nothing),
        cmocka_unit_test(edits_outlast_extensions_that_are_only_read),
        cmocka_unit_test(other_tools_files_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

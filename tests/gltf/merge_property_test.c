/// Two branches make random edits that don't overlap. Merging them must equal making both.
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "gltf/fixture.h"
#include "gltf/merge.h"
#include "scene/shapes.h"
#include "world/field.h"

/// A branch owns the entities whose names start with its mark, and half the fields of the rest.
typedef struct Branch {
    const Opened *opened;
    char mark;
    uint64_t random;
    unsigned serial;
    EntityArray own, shared; ///< Chosen before any edit, so that no choice depends on the other's.
} Branch;

static const char *name_of(const OrrWorld *world, OrrEntity entity) {
    return orr_name_text(((const SceneName *)orr_entity_get(world, entity, SCENE_NAME))->text);
}

static Branch start(const Opened *opened, char mark, uint64_t seed) {
    Branch branch = {opened, mark, seed * 256 + (uint64_t)mark};
    OrrEntity root = scene_root(opened->world);
    for (OrrEntity each = root; each.index; each = orr_entity_walk(opened->world, each, root)) {
        bool is_named = orr_entity_id(opened->world, each) > SCENE_LAST_RESERVED_ID &&
                        orr_entity_get(opened->world, each, SCENE_NAME);
        char first = is_named ? name_of(opened->world, each)[0] : '\0';
        if (first == mark) {
            base_array_push(&branch.own, each);
        } else if (first && first != '+' && first != '-') {
            base_array_push(&branch.shared, each);
        }
    }
    return branch;
}

static OrrEntity pick(Branch *branch, const EntityArray *from, OrrComponent component) {
    OrrEntity chosen = ORR_NO_ENTITY;
    size_t seen = 0;
    BASE_EACH (each, from) {
        if (orr_entity_get(branch->opened->world, *each, component) &&
            base_random_below(&branch->random, ++seen) == 0) {
            chosen = *each;
        }
    }
    return chosen;
}

static OrrEntity pick_any(Branch *branch, OrrComponent component) {
    OrrEntity own = pick(branch, &branch->own, component);
    OrrEntity shared = pick(branch, &branch->shared, component);
    return own.index && base_random(&branch->random) % 2 ? own : shared;
}

static const char *new_name(Branch *branch) {
    return base_arena_format(test_arena(), "%c%x.%u", branch->mark,
                             base_random_below(&branch->random, 1 << 20), branch->serial++);
}

static void set_field(Branch *branch) {
    static const struct {
        OrrComponent component;
        const char *fields[2], *formats[2];
    } choices[] = {
        {SCENE_TRANSFORM, {"transform.translation", "transform.scale"}, {"[%,1,2]", "[1,1%,2]"}},
        {SCENE_TRANSFORM, {"chaser.speed", "visibility.visible"}, {"1.%", "false"}},
        {SCENE_LIGHT, {"light.intensity", "light.color"}, {"%", "[0.%,1,1]"}},
        {SCENE_MATERIAL, {"material.roughness", "material.metallic"}, {"0.%", "0.%"}},
        {SCENE_TEXTURE, {"texture.wrap_u", "texture.wrap_v"}, {"'mirror'", "'clamp'"}},
    };
    size_t choice = base_random_below(&branch->random, ORR_COUNT(choices));
    OrrEntity entity = pick_any(branch, choices[choice].component);
    const char *format = choices[choice].formats[branch->mark == '-'];
    int length = (int)strcspn(format, "%");
    uint32_t number = base_random_below(&branch->random, 100);
    const char *json = format[length] ? base_arena_format(test_arena(), "%.*s%u%s", length, format,
                                                          number, format + length + 1)
                                      : format;
    fixture_set(branch->opened, name_of(branch->opened->world, entity),
                choices[choice].fields[branch->mark == '-'], json);
}

/// One branch puts nodes first among their siblings and the other last, so that order is certain.
static void place(Branch *branch, OrrEntity node) {
    OrrWorld *world = branch->opened->world;
    OrrEntity parent = pick_any(branch, SCENE_TRANSFORM);
    parent = base_random(&branch->random) % 3 ? parent : scene_active(world);
    OrrEntity first = orr_entity_first_child(world, parent);
    if (branch->mark == '-' || !orr_entity_equal(first, node)) {
        orr_entity_move(world, node, parent, branch->mark == '+' ? first : ORR_NO_ENTITY);
    }
}

static void create(Branch *branch) {
    OrrWorld *world = branch->opened->world;
    OrrEntity node = scene_create_node(world, scene_active(world), new_name(branch));
    place(branch, node);
    base_array_push(&branch->own, node);
    uint32_t choice = base_random_below(&branch->random, 5);
    if (choice < 2) {
        OrrEntity material =
            scene_create_in(world, SCENE_MATERIALS, new_name(branch), (OrrValue){SCENE_MATERIAL});
        SceneShape shape = base_random_below(&branch->random, SCENE_SHAPE_COUNT);
        SceneMesh mesh = {scene_shape_create(world, shape, material)};
        orr_entity_set(world, mesh.model, SCENE_NAME, &(SceneName){orr_name(new_name(branch))});
        orr_entity_set(world, node, SCENE_MESH, &mesh);
        base_array_push(&branch->own, material);
        base_array_push(&branch->own, mesh.model);
    } else if (choice == 2) {
        orr_entity_set(world, node, SCENE_LIGHT, NULL);
    } else if (choice == 3) {
        orr_entity_set(world, node, SCENE_MESH, &(SceneMesh){pick_any(branch, SCENE_MODEL)});
    }
}

static void edit(Branch *branch, int count, bool only_adds) {
    static const OrrComponent kinds[] = {SCENE_TRANSFORM, SCENE_MODEL, SCENE_MATERIAL};
    OrrWorld *world = branch->opened->world;
    for (int i = 0; i < count; i++) {
        uint32_t choice = only_adds ? 0 : base_random_below(&branch->random, 10);
        OrrEntity own = pick(branch, &branch->own, kinds[choice < 6 ? i % 3 : 0]);
        if (choice < 2) {
            create(branch);
        } else if (choice < 4) {
            orr_entity_destroy(world, own);
        } else if (choice < 5 && own.index) {
            orr_entity_set(world, own, SCENE_NAME, &(SceneName){orr_name(new_name(branch))});
        } else if (choice == 6 && own.index) {
            place(branch, own);
        } else {
            set_field(branch);
        }
    }
    base_array_free(&branch->own);
    base_array_free(&branch->shared);
}

static const char *copy_file(const char *from, const char *to) {
    Buffer contents = {0};
    assert_true(base_file_read(from, &contents, NULL));
    assert_true(base_folder_create(base_path_folder(test_arena(), to), NULL));
    assert_true(base_file_write(to, contents.data, contents.size, NULL));
    base_buffer_free(&contents);
    return to;
}

static const char *path_in(uint64_t seed, const char *folder, const char *name) {
    return base_arena_format(test_arena(), "%u/%s/%s", (unsigned)seed, folder, name);
}

/// Copies a folder's files, but for those of the base that `other` has removed, as git would.
static void check_out(uint64_t seed, const char *from, const char *other, const char *to) {
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), test_path(path_in(seed, from, "")), &listing, NULL));
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (!base_file_info(test_path(path_in(seed, "base", name))).exists ||
            base_file_info(test_path(path_in(seed, other, name))).exists) {
            copy_file(test_path(path_in(seed, from, name)), test_path(path_in(seed, to, name)));
        }
    }
}

static void refuse_conflict(void *user, const char *message) {
    fail_msg("seed %u: %s", (unsigned)*(uint64_t *)user, message);
}

/// Stands for git's history.
static bool recover(void *user, const char *name, Buffer *contents) {
    return base_file_read(test_path(path_in(*(uint64_t *)user, "base", name)), contents, NULL);
}

static const char *make_base(uint64_t seed, const char *name) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", seed % 3 == 0));
    for (const char *mark = "+-"; *mark; mark++) {
        Branch branch = start(&opened, *mark, ~seed);
        edit(&branch, 8, true);
    }
    const char *path = fixture_save(&opened, path_in(seed, "base", name));
    fixture_close(&opened);
    return copy_file(path, test_path("temporary/base"));
}

static const char *make_branch(uint64_t seed, const char *name, const char *mark) {
    check_out(seed, "base", "base", mark);
    Opened opened = fixture_open(test_path(path_in(seed, mark, name)));
    Branch branch = start(&opened, *mark, seed);
    edit(&branch, 25, false);
    const char *path = fixture_save(&opened, path_in(seed, mark, name));
    fixture_close(&opened);
    return copy_file(path, base_path_join(test_arena(), test_path("temporary"), mark));
}

static void check_seed(uint64_t seed) {
    const char *name = seed % 2 ? "scene.gltf" : "scene.glb";
    GltfMergeDesc desc = {make_base(seed, name), .conflict = refuse_conflict, recover, &seed};
    desc.ours = make_branch(seed, name, "+");
    desc.theirs = make_branch(seed, name, "-");
    OrrError error;
    assert_ok(gltf_merge(&desc, &error), &error);
    check_out(seed, "+", "-", "merged");
    check_out(seed, "-", "+", "merged");
    Opened merged = fixture_open(copy_file(desc.ours, test_path(path_in(seed, "merged", name))));

    Opened both = fixture_open(test_path(path_in(seed, "base", name)));
    Branch ours = start(&both, '+', seed), theirs = start(&both, '-', seed);
    edit(&ours, 25, false);
    edit(&theirs, 25, false);
    OrrEntity a = scene_root(both.world), b = scene_root(merged.world);
    if (world_hash(both.world, a) != world_hash(merged.world, b)) {
        fail_msg("seed %u: the merged scene isn't the one that both edits give", (unsigned)seed);
    }
    if (seed % 2) { // It is as a save would have written it.
        assert_string_equal(test_read(desc.ours),
                            test_read(fixture_save(&merged, path_in(seed, "merged", name))));
    }
    fixture_close(&both);
    fixture_close(&merged);
}

TEST(merging_disjoint_edits_equals_making_both) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        check_seed(seed);
    }
}

static void count_conflict(void *user, const char *message) {
    ++*(size_t *)user;
    assert_non_null(strchr(message, ':'));
}

static const char *edit_freely(const char *base, const char *name, uint64_t *random, int count) {
    Opened opened = fixture_open(base);
    for (int i = 0; i < count; i++) {
        fixture_edit_randomly(&opened, random);
    }
    const char *path = fixture_save(&opened, name);
    fixture_close(&opened);
    return path;
}

static uint64_t hash_of(const char *path) {
    Opened opened = fixture_open(path);
    uint64_t hash = world_hash(opened.world, scene_root(opened.world));
    fixture_close(&opened);
    return hash;
}

TEST(any_edits_merge_to_a_scene_that_opens_and_one_sided_edits_arrive_whole) {
    size_t conflicts = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        uint64_t random = seed;
        const char *const names[2][3] = {{"base.gltf", "ours.gltf", "theirs.gltf"},
                                         {"base.glb", "ours.glb", "theirs.glb"}};
        const char *base = edit_freely(fixture_write_rich("rich.gltf", seed % 3 == 0),
                                       names[seed % 2][0], &random, 10);
        GltfMergeDesc desc = {base, edit_freely(base, names[seed % 2][1], &random, 30),
                              edit_freely(base, names[seed % 2][2], &random, 30), count_conflict,
                              .user = &conflicts};
        OrrError error;
        assert_ok(gltf_merge(&desc, &error), &error);
        hash_of(desc.ours);

        desc = (GltfMergeDesc){base, copy_file(base, desc.ours), desc.theirs, refuse_conflict,
                               .user = &seed};
        assert_ok(gltf_merge(&desc, &error), &error);
        if (hash_of(desc.ours) != hash_of(desc.theirs)) {
            fail_msg("seed %u: their edits didn't arrive as they were", (unsigned)seed);
        }
    }
    assert_true(conflicts > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merging_disjoint_edits_equals_making_both),
        cmocka_unit_test(any_edits_merge_to_a_scene_that_opens_and_one_sided_edits_arrive_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

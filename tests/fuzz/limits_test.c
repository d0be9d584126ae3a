/// Small files that ask for a great deal. Where no sanitizer needs the room, the process may map
/// only 256 MiB more than it starts with, so each must be refused before it gets its way.
#include "asset/image.h"
#include "asset/package.h"
#include "asset/package_format.h"
#include "asset/sound.h"
#include "base/file.h"
#include "base/json_text.h"
#include "base/limits.h"
#include "fuzz/fuzz.h"
#include "gltf/fixture.h"
#include "link/recording.h"
#include "link/recording_format.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define DRAWN "'meshes':[{'primitives':[{'attributes':{'POSITION':0}"
#define POSITIONS(more) "'accessors':[{'componentType':5126,'type':'VEC3'," more "}],"

static const char *repeat(const char *item, size_t count) {
    Buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        base_buffer_format(&list, "%s%s", i ? "," : "", item);
    }
    const char *text = base_arena_copy(test_arena(), list.data, list.size);
    base_buffer_free(&list);
    return text;
}

#define FORMAT(...) base_arena_format(test_arena(), __VA_ARGS__)

/// The members for a buffer of those bytes, and a view of them all.
static const char *view_of(const void *bytes, size_t size, const char *more) {
    Buffer text = {0};
    base_base64_encode(&text, bytes, size);
    const char *members = FORMAT("'buffers':[{'uri':'data:;base64,%s','byteLength':%zu}],"
                                 "'bufferViews':[{'buffer':0,'byteLength':%zu%s}],",
                                 base_buffer_text(&text), size, size, more);
    base_buffer_free(&text);
    return members;
}

/// Its error, or else its warnings.
static const char *outcome(const char *members) {
    static OrrError error;
    EditDocumentDesc desc = {fixture_write("a.gltf", members), .registry = fuzz_registry()};
    EditDocument *document = edit_document_open(&desc, &error);
    const char *text = document ? "opened" : error.message;
    GltfTexts warnings = document ? gltf_warnings(edit_document_file(document)) : (GltfTexts){0};
    for (size_t i = 0; i < warnings.count; i++) {
        text = FORMAT("%s: %s", text, warnings.items[i]);
    }
    edit_document_close(document);
    return text;
}

TEST(geometry_may_unpack_only_so_far) {
    static const char refusal[] = "primitives[0]: the data unpacks to over 256 MiB, the limit for";
    assert_contains(outcome(FORMAT(POSITIONS("'count':1000000") DRAWN ",'targets':[%s]}]}]",
                                   repeat("{'POSITION':0}", 30))),
                    refusal);
    const char *meshopt = ",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':1,"
                          "'mode':'ATTRIBUTES','byteStride':12,'count':4000000000}}";
    assert_contains(outcome(FORMAT("%s" POSITIONS("'bufferView':0,'count':1") DRAWN "}]}]",
                                   view_of("x", 1, meshopt))),
                    refusal);
    // A billion points, and then a billion triangles by each of the two methods.
    static const uint8_t dracos[][20] = {
        {'D', 'R', 'A', 'C', 'O', 2, 3, 0, 0, 0, 0, 0, 0, 0, 0x40},
        {'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 0x80, 0x80, 0x80, 0x80, 4, 3},
        {'D', 'R', 'A', 'C', 'O', 2, 2, 1, 1, 0, 0, 0, 3, 0x80, 0x80, 0x80, 0x80, 4},
    };
    for (size_t i = 0; i < ORR_COUNT(dracos); i++) {
        assert_contains(
            outcome(FORMAT("%s" POSITIONS("'count':3") DRAWN
                           ",'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}}]}]",
                           view_of(dracos[i], sizeof dracos[i], ""))),
            refusal);
    }
}

TEST(numbers_that_are_not_finite_are_refused_or_become_zero) {
    assert_contains(outcome("'nodes':[{'translation':[1e39,0,0]}]"), "3 finite numbers");
    assert_contains(outcome("'nodes':[{'scale':[NaN,1,1]}]"), "line 1, column 47");
    const char *members = FORMAT("%s" POSITIONS("'bufferView':0,'count':1") DRAWN "}]}]",
                                 view_of((float[]){NAN, 2, -INFINITY}, 12, ""));
    assert_contains(outcome(members), "accessors[0] has numbers that aren't finite");
    Opened opened = fixture_open(test_path("a.gltf"));
    const ScenePrimitive *primitive = fixture_get(&opened, "primitive_0", SCENE_PRIMITIVE);
    assert_memory_equal(orr_blob_data(primitive->positions), ((float[]){0, 2, 0}), 12);
    assert_string_equal(fixture_differences(test_path("a.gltf"), fixture_save(&opened, "b.gltf")),
                        "");
    fixture_close(&opened);
}

TEST(an_option_that_is_out_of_range_outlasts_a_save) {
    assert_contains(
        outcome("'nodes':[{'extensions':{'ORRERY_components':{'collider':{'shape':'egg'}}}}]"),
        "collider.shape is ignored");
    Opened opened = fixture_open(test_path("a.gltf"));
    assert_string_equal(fixture_at(fixture_save(&opened, "b.gltf"),
                                   "nodes/0/extensions/ORRERY_components/collider/shape"),
                        "'egg'");
    fixture_close(&opened);
}

static const char *instances_of(const char *name, size_t count) {
    return FORMAT("'extensionsUsed':['ORRERY_prefab'],'extensions':{'ORRERY_prefab':{'version':1,"
                  "'sources':{'abcdef':{'uri':'%s'}}}},'nodes':[%s]",
                  name, repeat("{'extensions':{'ORRERY_prefab':{'source':'abcdef'}}}", count));
}

TEST(prefabs_may_multiply_and_nest_only_so_far) {
    fixture_write("leaf.gltf", FORMAT("'nodes':[%s]", repeat("{}", 5000)));
    assert_contains(outcome(instances_of("leaf.gltf", 3201)), "come to over 16000000 entities");
    fixture_write("twig.gltf", instances_of("leaf.gltf", 200));
    assert_contains(outcome(instances_of("twig.gltf", 1)),
                    "twig.gltf: instances within prefabs come to over 1000000 entities, which is "
                    "the limit; its instances are kept, but are empty");

    fixture_write("1.gltf", "'nodes':[{}]");
    for (int i = 1; i <= LIMIT_PREFAB_DEPTH; i++) {
        fixture_write(FORMAT("%d.gltf", i + 1), instances_of(FORMAT("%d.gltf", i), 1));
    }
    assert_string_equal(outcome(instances_of("32.gltf", 1)), "opened");
    assert_contains(outcome(instances_of("33.gltf", 1)), "/1.gltf: is within 32 other prefabs");
}

static void assert_image_refused(const void *bytes, size_t size, const char *message) {
    AssetImage image;
    OrrError error;
    assert_false(asset_image_decode(bytes, size, &image, &error));
    assert_contains(error.message, message);
}

/// Each of these is about 16,000 pixels square.
TEST(an_image_needs_bytes_for_its_pixels) {
    static const uint8_t png[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n', 0,    0,    0,
                                  13,   'I', 'H', 'D', 'R',  0,    0,    0x40, 0,    0,    0,
                                  0x40, 0,   8,   6,   0,    0,    0,    0xa9, 0xc8, 0x10, 0x84};
    assert_image_refused(png, sizeof png, "33 bytes can't hold 16384x16384 pixels");
    static const uint8_t jpeg[] = {0xff, 0xd8, 0xff, 0xc0, 0,    11, 8,    0x40, 0,
                                   0x40, 0,    1,    1,    0x11, 0,  0xff, 0xda, 0,
                                   8,    1,    1,    0,    0,    63, 0,    0xff, 0xd9};
    assert_image_refused(jpeg, sizeof jpeg, "27 bytes can't hold 16384x16384 pixels");
    static const uint8_t webp[30] = {'R', 'I', 'F', 'F', 22, 0, 0, 0,    'W',  'E',  'B',  'P', 'V',
                                     'P', '8', 'L', 10,  0,  0, 0, 0x2f, 0xff, 0xff, 0xff, 0x0f};
    assert_image_refused(webp, sizeof webp,
                         "WebP image is 16384x16384, and the limit for 30 bytes");
    uint32_t ktx2[26] = {0x58544bab, 0xbb303220, 0x0a1a0a0d, 37, 1, 16384, 16384, [11] = 2};
    assert_image_refused(ktx2, sizeof ktx2, "KTX2 image is 16384x16384, and the limit");
    ktx2[5]++;
    assert_image_refused(ktx2, sizeof ktx2, "each side must be from 1 to 16384");
}

TEST(a_sound_needs_bytes_for_its_samples) {
    // A FLAC that promises a billion frames of stereo.
    static const uint8_t flac[42] = {'f', 'L',  'a', 'C',         0x80, 0,    0,    34,  0x10,
                                     0,   0x10, 0,   [18] = 0x0a, 0xc4, 0x42, 0xf0, 0x40};
    AssetSound sound;
    OrrError error;
    assert_false(asset_sound_decode(flac, sizeof flac, &sound, &error));
    assert_contains(error.message, "it unpacks to over 256 MiB, the limit for 42 bytes");
}

TEST(a_package_and_a_recording_may_unpack_only_so_far) {
    struct {
        PackageHeader header;
        uint8_t frame[16]; ///< The start of one of zstd's, of 4 GiB.
        PackageEntry entry;
        char name[8];
    } file = {{"", PACKAGE_VERSION, 1, 48},
              {0x28, 0xb5, 0x2f, 0xfd, 0xe0, [9] = 1},
              {0, sizeof(PackageHeader), 16, (uint64_t)1 << 32},
              "a"};
    memcpy(file.header.signature, PACKAGE_SIGNATURE, sizeof file.header.signature);
    file.header.table_hash = base_hash(&file.entry, sizeof file.entry + sizeof file.name, 1);
    OrrError error;
    AssetPackage *package =
        asset_package_open(fuzz_write(test_path("a.orrpack"), &file, sizeof file), &error);
    assert_ok(package, &error);
    assert_false(asset_package_read(package, "a", &(Buffer){0}, &error));
    assert_contains(error.message, "a.orrpack/a: can't read: it unpacks to over 256 MiB");
    asset_package_release(package);

    struct {
        RecordingHeader header;
        RecordingBlock block;
    } recording = {{"", RECORDING_VERSION}, {(uint64_t)1 << 32}};
    memcpy(recording.header.magic, RECORDING_MAGIC, sizeof recording.header.magic);
    recording.block.check = link_block_check(&recording.block, "", 0);
    assert_null(link_recording_open(fuzz_write(test_path("a.orrec"), &recording, sizeof recording),
                                    NULL, &error));
    assert_contains(error.message, "unpacks to over 256 MiB, the limit for 40 bytes");
}

static void limit_memory(void) {
#ifndef TEST_SANITIZED
    FILE *status = fopen("/proc/self/statm", "r");
    char pages[32] = "";
    BASE_ASSERT(fgets(pages, sizeof pages, status));
    fclose(status);
    rlim_t size = strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + LIMIT_UNPACKED_BYTES;
    BASE_ASSERT(setrlimit(RLIMIT_AS, &(struct rlimit){size, size}) == 0);
#endif
}

int main(void) {
    limit_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(geometry_may_unpack_only_so_far),
        cmocka_unit_test(numbers_that_are_not_finite_are_refused_or_become_zero),
        cmocka_unit_test(an_option_that_is_out_of_range_outlasts_a_save),
        cmocka_unit_test(prefabs_may_multiply_and_nest_only_so_far),
        cmocka_unit_test(an_image_needs_bytes_for_its_pixels),
        cmocka_unit_test(a_sound_needs_bytes_for_its_samples),
        cmocka_unit_test(a_package_and_a_recording_may_unpack_only_so_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

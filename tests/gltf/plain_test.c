/// Plain nodes are read and written without a tree. These tests hold that to what the codecs do.
#include "base/hash.h"
#include "base/json_cut.h"
#include "base/json_scan.h"
#include "gltf/fixture.h"
#include "world/delta.h"

#include <math.h>
#include <stdio.h>

/// With ' for ".
static void add(Buffer *text, const char *piece) {
    for (; *piece; piece++) {
        base_buffer_append(text, *piece == '\'' ? "\"" : piece, 1);
    }
}

#define PICK(random, choices) (choices)[base_random_below(random, ORR_COUNT(choices))]

static void add_member(Buffer *text, size_t kind, size_t node, size_t count, uint64_t *random) {
    static const char *const names[] = {"'a'", "''", "'caf\xc3\xa9 },{ ]'", "'tab\\t'", "7"};
    static const char *const vectors[] = {"[1,2.50,-0.0]", "[ 0 , 0,\n0 ]", "[1,1,1]",
                                          "[1e-3,0.70710676908493042,2E+2]"};
    static const char *const rotations[] = {"[0,0,0,1]", "[0.6, 0, -0.8, 0]", "[0,0,0,1.005]"};
    static const char *const extras[] = {"{ 'a b' : [1.0, true, null, {}, [ ]] }", "3", "'\\n'"};
    static const char *const extensions[] = {"",
                                             "",
                                             "'X_a' : {'b c': [1.0]}",
                                             "'X_b':1,'X_c':{}",
                                             "'X_d':{'extensions':{'X_e':{}}}",
                                             "'KHR_node_visibility':{}"};
    switch (kind) {
    case 0:
        add(text, base_arena_format(test_arena(), "'name' : %s", PICK(random, names)));
        break;
    case 1:
        add(text, node % 5 ? "'mesh':0" : "'mesh':0.0");
        break;
    case 2:
        add(text, node % 4 ? "'translation':" : "'scale':");
        add(text, PICK(random, vectors));
        break;
    case 3:
        add(text, node % 3 ? "'rotation':" : "'matrix':[0,2.0,0,0, -2,0,0,0, 0,0,2,0, 1.50,2,3,1]");
        add(text, node % 3 ? PICK(random, rotations) : "");
        break;
    case 4:
        add(text, "'children':[");
        if (node * 2 + 2 < count) {
            base_buffer_format(text, "%zu, %zu", node * 2 + 2, node * 2 + 1);
        }
        add(text, "]");
        break;
    case 5:
        add(text, base_arena_format(test_arena(), "'extras':%s", PICK(random, extras)));
        break;
    default: // Few enough ids that some clash.
        add(text, "'extensions':{ ");
        add(text, PICK(random, extensions));
        if (node % 3) {
            add(text, text->data[text->size - 1] == ' ' ? "" : ",");
            base_buffer_format(text, "\"ORRERY_identity\":{\"id\":\"a%x\"}",
                               base_random_below(random, count * 8) * 16);
        }
        add(text, "}");
    }
}

/// An escape in a key changes nothing, but for needing the full parser.
static const char *write_nodes(const char *name, size_t count, uint64_t seed, bool needs_trees) {
    bool has_spaces = seed % 2;
    Buffer text = {0};
    add(&text, "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[");
    for (size_t node = 0; node < count; node++) {
        add(&text, node ? ",{\n" : "{\n");
        uint64_t present = base_random(&seed), start = base_random_below(&seed, 7);
        size_t written = 0;
        for (size_t i = start; i < start + 7; i++) {
            if (present >> i & 1) {
                add(&text, written++ ? ",\t" : "");
                size_t key = text.size + 1;
                add_member(&text, i % 7, node, count, &seed);
                if (needs_trees) {
                    char *rest = base_arena_copy(test_arena(), text.data + key, text.size - key);
                    text.size = key;
                    base_buffer_format(&text, "\\u%04x%s", rest[0], rest + 1);
                }
            }
        }
        add(&text, " }");
    }
    add(&text, "],'meshes':[{'primitives':[{'attributes':{}}]}]}");
    size_t kept = 0;
    for (size_t i = 0; i < text.size; i++) {
        text.data[kept] = text.data[i];
        kept += has_spaces || (unsigned char)text.data[i] > ' ';
    }
    text.size = kept;
    const char *path = test_write(name, base_buffer_text(&text));
    base_buffer_free(&text);
    return path;
}

static Opened open_with(const char *path, Jobs *jobs, bool is_recorded) {
    Opened opened = fixture_open(NULL);
    gltf_destroy(opened.file);
    world_destroy(opened.world);
    opened.world = world_create(&(WorldDesc){opened.registry, jobs, .seed = 1});
    if (is_recorded) {
        world_record_begin(opened.world, 0);
    }
    opened.file = gltf_load(opened.world, path, &opened.error);
    assert_ok(opened.file, &opened.error);
    return opened;
}

static uint64_t hash_of(const Opened *opened) {
    return world_hash(opened->world, scene_root(opened->world));
}

static void edit_transforms(OrrWorld *world, uint64_t random) {
    static const float values[] = {0, -0.0f, 1, 0.1f, -3e20f, 3e38f};
    for (uint32_t index = 1; index < world_index_limit(world); index++) {
        OrrEntity node = world_entity_at(world, index);
        const SceneTransform *found = orr_entity_get(world, node, SCENE_TRANSFORM);
        SceneTransform transform = found ? *found : (SceneTransform){0};
        uint32_t part = base_random_below(&random, 5);
        for (size_t i = 0; i < 3 && part < 2; i++) {
            (part ? transform.scale : transform.translation)[i] = PICK(&random, values);
        }
        if (part == 2) {
            memcpy(transform.rotation, (float[]){0, 0.6f, 0, index % 4 ? 0.8f : 2}, 16);
        }
        if (found) {
            orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
        }
    }
}

static void assert_same(Opened both[2]) {
    assert_int_equal(hash_of(&both[0]), hash_of(&both[1]));
    GltfTexts used[] = {gltf_extensions(both[0].file), gltf_extensions(both[1].file)};
    assert_int_equal(used[0].count, used[1].count);
    assert_memory_equal(used[0].items, used[1].items, used[0].count * sizeof(char *));
    for (uint32_t i = 0; i < world_index_limit(both[0].world); i++) {
        assert_int_equal(orr_entity_id(both[0].world, world_entity_at(both[0].world, i)),
                         orr_entity_id(both[1].world, world_entity_at(both[1].world, i)));
    }
    const char *first = test_read(fixture_save(&both[0], "plain/a.gltf"));
    const char *second = test_read(fixture_save(&both[1], "trees/a.gltf"));
    size_t same = 0;
    while (first[same] && first[same] == second[same]) {
        same++;
    }
    if (first[same] != second[same]) {
        fail_msg("\"%.200s\" differs from \"%.200s\"", first + same, second + same);
    }
}

TEST(plain_nodes_open_and_save_as_the_codecs_would) {
    Jobs *jobs = base_jobs_create(3);
    for (uint64_t seed = 0; seed < TEST_SEEDS(8); seed++) {
        size_t count = seed ? 200 : 1500;
        Opened both[] = {open_with(write_nodes("plain.gltf", count, seed, false), jobs, false),
                         open_with(write_nodes("trees.gltf", count, seed, true), NULL, false)};
        assert_same(both);
        for (size_t i = 0; i < 2; i++) {
            edit_transforms(both[i].world, seed);
            uint64_t random = seed;
            for (int edit = 0; edit < 40; edit++) {
                fixture_edit_randomly(&both[i], &random);
            }
        }
        assert_same(both);
        fixture_close(&both[0]);
        fixture_close(&both[1]);
    }
    base_jobs_destroy(jobs);
}

TEST(an_opening_can_be_undone_and_redone) {
    Opened opened = open_with(write_nodes("undone.gltf", 300, 1, false), NULL, true);
    WorldDelta *delta = world_record_end(opened.world);
    uint64_t hash = hash_of(&opened);
    world_delta_apply(opened.world, delta, WORLD_BACKWARDS);
    assert_int_equal(orr_world_entity_count(opened.world), 0);
    world_delta_apply(opened.world, delta, WORLD_FORWARDS);
    assert_int_equal(hash_of(&opened), hash);
    world_delta_destroy(delta);
    fixture_close(&opened);
}

TEST(a_node_that_looks_plain_but_is_not_json_is_refused) {
    const char *const nodes[] = {
        "{'name':'a',}",      "{,}",
        "{'name':'a'} 1",     "{'name' 'a'}",
        "{'name':'\xff'}",    "{'name':'a\nb'}",
        "{'mesh':00}",        "{'children':[1,]}",
        "{'children':[,1]}",  "{'scale':[1,1,1.]}",
        "{'scale':[1,1,.5]}", "{'scale':[1,1,01]}",
        "{'scale':[1,1,1e]}", "{'scale':[1,1,-]}",
        "{'scale':[1,1,1}]",  "{'extras':{'a'}}",
        "{'extras':[1,]}",    "{'extras':tru}",
        "{'extras':1e999}",   "{'extras':{'a':1,}}",
        "{'extras':[1 2]}",   "",
    };
    for (size_t i = 0; i < ORR_COUNT(nodes); i++) {
        const char *members = base_arena_format(test_arena(), "'nodes':[%s,{}]", nodes[i]);
        Opened opened = fixture_try(fixture_write("bad.gltf", members), false);
        assert_null(opened.file);
        assert_contains(opened.error.message, "line 1, column ");
        assert_int_equal(orr_world_entity_count(opened.world), 0);
        fixture_close(&opened);
    }
}

TEST(numbers_scan_to_the_floats_that_they_parse_to) {
    uint64_t random = 1;
    Arena arena = {0};
    for (int i = 0; i < TEST_SEEDS(40000); i++) {
        float low = ldexpf(base_random_between(&random, -1, 1), i % 90 - 30);
        // Half of them lie next to the tie between two floats.
        double value = i % 2 ? low : ((double)low + nextafterf(low, INFINITY)) / 2;
        char text[128] = "";
        int digits = (int)base_random_below(&random, 20) + 1;
        int size = snprintf(text, sizeof text, i % 3 ? "[%.*g]" : "[%.*f]", digits, value);
        float scanned, parsed;
        assert_ptr_equal(base_json_scan_floats(text, &scanned, 1), text + size);
        assert_true(base_json_floats(base_json_parse(&arena, text, size, NULL), &parsed, 1));
        assert_memory_equal(&scanned, &parsed, sizeof parsed);
        base_arena_reset(&arena);
    }
    base_arena_free(&arena);
}

TEST(an_array_is_cut_rightly_wherever_its_pieces_fall) {
    static const struct {
        const char *opening, *middle, *closing;
    } items[] = {
        {"'", "},{[", "'"}, {"'", "\\\\", "'"},        {"'", "\\',", "'"},
        {"[", "1,", "2]"},  {"[", "{'a':[]},", "{}]"}, {"1", " ", ""},
    };
    Jobs *jobs = base_jobs_create(3);
    Buffer text = {0};
    IndexArray expected = {0}, cuts = {0};
    uint64_t random = 1;
    for (size_t i = 0; i < 3000; i++) {
        base_array_push(&expected, (uint32_t)text.size);
        add(&text, i ? "," : "[");
        size_t kind = i % ORR_COUNT(items);
        add(&text, items[kind].opening);
        for (size_t left = i % 499 ? base_random_below(&random, 200) : 100000; left > 0; left--) {
            add(&text, items[kind].middle);
        }
        add(&text, items[kind].closing);
    }
    base_array_push(&expected, (uint32_t)text.size);
    assert_false(base_json_cut(text.data, 0, text.size, jobs, &cuts));
    add(&text, "],[1,2]]");
    cuts.count = 0;
    assert_true(base_json_cut(text.data, 0, text.size, jobs, &cuts));
    assert_int_equal(cuts.count, expected.count);
    assert_memory_equal(cuts.items, expected.items, cuts.count * sizeof *cuts.items);
    base_array_free(&cuts);
    base_array_free(&expected);
    base_buffer_free(&text);
    base_jobs_destroy(jobs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_nodes_open_and_save_as_the_codecs_would),
        cmocka_unit_test(an_opening_can_be_undone_and_redone),
        cmocka_unit_test(a_node_that_looks_plain_but_is_not_json_is_refused),
        cmocka_unit_test(numbers_scan_to_the_floats_that_they_parse_to),
        cmocka_unit_test(an_array_is_cut_rightly_wherever_its_pieces_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

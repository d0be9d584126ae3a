#include "base/fuzzy.h"
#include "base/map.h"
#include "edit/filter.h"
#include "scene/library.h"
#include "support/test.h"
#include "world/delta.h"

#include <math.h>

typedef struct Fixture {
    OrrRegistry *registry;
    OrrWorld *world;
    OrrEntity scene;
    EditRows *rows;
    EditFilter *filter;
} Fixture;

static Fixture open_fixture(void) {
    Fixture f = {.registry = orr_registry_create()};
    scene_register(f.registry);
    f.world = orr_world_create(&(OrrWorldDesc){.registry = f.registry, .seed = 1});
    scene_create_root(f.world);
    f.scene = scene_create_scene(f.world, "Scene");
    f.rows = edit_rows_create(f.world);
    f.filter = edit_filter_create(f.world, f.rows);
    return f;
}

static void close_fixture(Fixture *f) {
    edit_filter_destroy(f->filter);
    edit_rows_destroy(f->rows);
    orr_world_destroy(f->world);
    orr_registry_destroy(f->registry);
}

static OrrEntity add(Fixture *f, OrrEntity parent, const char *name) {
    return scene_create_node(f->world, parent, name);
}

static void set_name(Fixture *f, OrrEntity entity, const char *name) {
    orr_entity_set(f->world, entity, SCENE_NAME, &(SceneName){orr_name(name)});
}

/// The rows as in "room .table ..cup", with a dot for each level.
static const char *listing(Fixture *f) {
    edit_filter_update(f->filter, INFINITY);
    const char *text = "";
    for (size_t i = 0; i < edit_rows_count(f->rows); i++) {
        EditRow row = edit_rows_at(f->rows, i);
        text = base_arena_format(test_arena(), "%s%s%.*s%s", text, i ? " " : "", (int)row.depth,
                                 "........", scene_label(f->world, row.entity, &(SceneLabel){0}));
    }
    return text;
}

TEST(an_entity_keeps_its_expansion_while_hidden) {
    Fixture f = open_fixture();
    OrrEntity room = add(&f, f.scene, "room");
    OrrEntity cup = add(&f, add(&f, room, "table"), "cup");
    add(&f, f.scene, "sun");
    assert_string_equal(listing(&f), "room sun");
    assert_int_equal(edit_rows_find(f.rows, cup), EDIT_NO_ROW);

    edit_rows_reveal(f.rows, cup);
    assert_int_equal(edit_rows_find(f.rows, cup), 2);
    edit_rows_expand(f.rows, room, false);
    assert_string_equal(listing(&f), "room sun");
    edit_rows_expand(f.rows, room, true);
    assert_string_equal(listing(&f), "room .table ..cup sun");
    edit_rows_expand_all(f.rows, false);
    edit_rows_expand(f.rows, room, true);
    assert_string_equal(listing(&f), "room .table sun");
    close_fixture(&f);
}

TEST(expansion_survives_deletion_and_undo_though_the_index_is_reused) {
    Fixture f = open_fixture();
    OrrEntity room = add(&f, f.scene, "room");
    add(&f, room, "table");
    edit_rows_update(f.rows);
    edit_rows_expand(f.rows, room, true);

    world_record_begin(f.world, 0);
    orr_entity_destroy(f.world, room);
    assert_string_equal(listing(&f), "");
    OrrEntity shed = add(&f, f.scene, "shed");
    add(&f, shed, "rake");
    WorldDelta *delta = world_record_end(f.world);
    assert_int_equal(shed.index, room.index);
    assert_string_equal(listing(&f), "shed");

    world_delta_apply(f.world, delta, WORLD_BACKWARDS);
    assert_string_equal(listing(&f), "room .table");
    world_delta_destroy(delta);
    close_fixture(&f);
}

TEST(a_search_shows_matches_with_their_ancestors_and_follows_edits) {
    Fixture f = open_fixture();
    OrrEntity room = add(&f, f.scene, "room");
    OrrEntity cupboard = add(&f, room, "Cupboard");
    add(&f, cupboard, "plate");
    OrrEntity cup = add(&f, add(&f, room, "table"), "cup");
    OrrEntity sun = add(&f, f.scene, "sun");
    add(&f, scene_create_scene(f.world, "Other"), "cp");
    scene_create_in(f.world, SCENE_MATERIALS, "cp", (OrrValue){SCENE_MATERIAL});

    edit_filter_set_query(f.filter, "cp");
    assert_string_equal(listing(&f), "room .Cupboard .table ..cup");
    assert_int_equal(edit_rows_match_count(f.rows), 2);
    assert_false(edit_rows_is_match(f.rows, room));
    assert_true(orr_entity_equal(edit_filter_best(f.filter), cup));

    set_name(&f, cupboard, "shelf");
    orr_entity_move(f.world, cup, sun, ORR_NO_ENTITY);
    assert_string_equal(listing(&f), "sun .cup");
    edit_filter_set_query(f.filter, " ");
    assert_string_equal(listing(&f), "room sun");
    close_fixture(&f);
}

TEST(a_long_search_is_spread_over_updates_and_sees_edits_made_meanwhile) {
    Fixture f = open_fixture();
    OrrEntity first = add(&f, f.scene, "hay");
    for (int i = 0; i < 10000; i++) {
        add(&f, f.scene, i == 9000 ? "needle" : "hay");
    }
    edit_filter_set_query(f.filter, "needle");
    assert_false(edit_filter_update(f.filter, 0));
    assert_true(edit_filter_is_busy(f.filter));
    assert_true(edit_filter_progress(f.filter) > 0 && edit_filter_progress(f.filter) < 1);
    assert_int_equal(edit_rows_count(f.rows), 10001);

    set_name(&f, first, "old needle");
    while (!edit_filter_update(f.filter, 0)) {
    }
    assert_string_equal(listing(&f), "old needle needle");
    close_fixture(&f);
}

TEST(a_chain_100000_deep_folds_splits_and_is_searched) {
    enum { DEPTH = 100000 };
    Fixture f = open_fixture();
    OrrEntity tip = f.scene;
    for (int i = 1; i <= DEPTH; i++) {
        tip = add(&f, tip, i == DEPTH ? "tip" : "link");
    }
    edit_rows_update(f.rows);
    edit_rows_expand_all(f.rows, true);
    assert_int_equal(edit_rows_at(f.rows, DEPTH - 1).depth, DEPTH - 1);

    OrrEntity middle = edit_rows_at(f.rows, DEPTH / 2).entity;
    orr_entity_move(f.world, middle, f.scene, orr_entity_first_child(f.world, f.scene));
    edit_rows_update(f.rows);
    assert_int_equal(edit_rows_find(f.rows, tip), DEPTH / 2 - 1);
    edit_rows_expand(f.rows, middle, false);
    assert_int_equal(edit_rows_deepest(f.rows), DEPTH / 2 - 1);
    assert_int_equal(edit_rows_node_count(f.rows), DEPTH);
    assert_int_equal(edit_rows_count(f.rows), DEPTH / 2 + 1);

    edit_filter_set_query(f.filter, "tip");
    edit_filter_update(f.filter, INFINITY);
    assert_int_equal(edit_rows_count(f.rows), DEPTH / 2);
    assert_int_equal(edit_rows_at(f.rows, 1234).depth, 1234);
    close_fixture(&f);
}

// The property test. Its oracle keeps a plain set of expanded entities, and lists the rows afresh.

typedef BASE_ARRAY(EditRow) RowArray;

typedef struct Trial {
    Fixture f;
    uint64_t random;
    Map expanded;
    const char *query;
    BASE_ARRAY(WorldDelta *) undo;
} Trial;

static uint32_t roll(Trial *trial, size_t sides) {
    trial->random = trial->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((trial->random >> 33) % sides);
}

static OrrEntity any_node(Trial *trial) {
    const OrrWorld *world = trial->f.world;
    OrrEntity entity = world_entity_at(world, roll(trial, world_index_limit(world)));
    return orr_entity_get(world, entity, SCENE_TRANSFORM) ? entity : ORR_NO_ENTITY;
}

static OrrEntity any_child(Trial *trial, OrrEntity parent) {
    OrrEntity child = orr_entity_first_child(trial->f.world, parent);
    for (uint32_t i = roll(trial, orr_entity_child_count(trial->f.world, parent) + 1); i; i--) {
        child = orr_entity_next_sibling(trial->f.world, child);
    }
    return child;
}

static void edit_at_random(Trial *trial) {
    static const char *const names[] = {"crate", "barrel", "wall", "floor", "door", "torch"};
    Fixture *f = &trial->f;
    const char *name = names[roll(trial, ORR_COUNT(names))];
    OrrEntity node = any_node(trial), parent = any_node(trial);
    parent = parent.index && roll(trial, 8) ? parent : scene_active(f->world);
    uint32_t kind = roll(trial, 20);
    if (kind < 9) {
        node = add(f, parent, name);
    }
    if (kind < 15) {
        orr_entity_move(f->world, node, parent, any_child(trial, parent));
    } else if (kind < 17) {
        orr_entity_destroy(f->world, node);
    } else {
        set_name(f, node, name);
    }
}

static void change_world(Trial *trial) {
    OrrWorld *world = trial->f.world;
    if (trial->undo.count && roll(trial, 4) == 0) {
        WorldDelta *delta = base_array_pop(&trial->undo);
        world_delta_apply(world, delta, WORLD_BACKWARDS);
        world_delta_destroy(delta);
        return;
    }
    world_record_begin(world, 0);
    // A long run of edits has the model start afresh, and a short one is patched in.
    for (uint32_t i = roll(trial, 40) ? 1 + roll(trial, 8) : 300; i; i--) {
        edit_at_random(trial);
    }
    OrrEntity scene = any_child(trial, scene_library(world, SCENE_SCENES));
    if (scene.index && roll(trial, 30) == 0) {
        orr_entity_set(world, scene_root(world), SCENE_DOCUMENT, &(SceneDocument){scene});
    }
    WorldDelta *delta = world_record_end(world);
    if (delta) {
        base_array_push(&trial->undo, delta);
    }
}

static void change_view(Trial *trial) {
    static const char *const queries[] = {"", "", "", "tch", "or", "nothing"};
    Fixture *f = &trial->f;
    OrrEntity node = any_node(trial), scene = scene_active(f->world);
    bool on = roll(trial, 3);
    uint32_t kind = roll(trial, 12);
    if (kind == 0) {
        trial->query = queries[roll(trial, ORR_COUNT(queries))];
        edit_filter_set_query(f->filter, trial->query);
    } else if (kind < 5) {
        node = kind == 1 ? scene : node;
        edit_rows_expand_subtree(f->rows, node, on);
        for (OrrEntity each = node; each.index; each = orr_entity_walk(f->world, each, node)) {
            base_map_put(&trial->expanded, world_entity_key(each), on);
        }
    } else if (kind < 8 && world_is_within(f->world, node, scene)) {
        edit_rows_reveal(f->rows, node);
        while ((node = orr_entity_parent(f->world, node)).index) {
            base_map_put(&trial->expanded, world_entity_key(node), true);
        }
    } else if (node.index) {
        edit_rows_expand(f->rows, node, on);
        base_map_put(&trial->expanded, world_entity_key(node), on);
    }
}

/// Lists the rows below `parent`, and returns whether there is a match among them.
static bool list_afresh(Trial *trial, OrrEntity parent, uint32_t depth, RowArray *rows) {
    const OrrWorld *world = trial->f.world;
    bool any = false;
    for (OrrEntity child = orr_entity_first_child(world, parent); child.index;
         child = orr_entity_next_sibling(world, child)) {
        const uint64_t *expanded = base_map_find(&trial->expanded, world_entity_key(child));
        base_array_push(rows, (EditRow){child, depth});
        bool below = (*trial->query || (expanded && *expanded)) &&
                     list_afresh(trial, child, depth + 1, rows);
        if (below || base_fuzzy_score(trial->query, scene_label(world, child, &(SceneLabel){0}))) {
            any = true;
        } else {
            rows->count--;
        }
    }
    return any;
}

static void check(Trial *trial) {
    Fixture *f = &trial->f;
    edit_filter_update(f->filter, INFINITY);
    RowArray wanted = {0}, read = {0};
    list_afresh(trial, scene_active(f->world), 0, &wanted);
    assert_int_equal(edit_rows_count(f->rows), wanted.count);
    base_array_resize(&read, wanted.count);
    edit_rows_read(f->rows, 0, read.count, read.items);
    assert_memory_equal(read.items, wanted.items, wanted.count * sizeof(EditRow));
    for (int i = 0; i < 8; i++) {
        OrrEntity node = any_node(trial);
        size_t row = 0;
        while (row < wanted.count && !orr_entity_equal(wanted.items[row].entity, node)) {
            row++;
        }
        assert_int_equal(edit_rows_find(f->rows, node), row < wanted.count ? row : EDIT_NO_ROW);
        EditRow found = edit_rows_at(f->rows, row);
        assert_memory_equal(&found, row < wanted.count ? &wanted.items[row] : &(EditRow){0},
                            sizeof found);
    }
    base_array_free(&wanted);
    base_array_free(&read);
}

TEST(the_rows_always_equal_those_listed_afresh) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Trial trial = {.f = open_fixture(), .random = seed, .query = ""};
        scene_create_scene(trial.f.world, "Other");
        for (int step = 0; step < 500; step++) {
            change_world(&trial);
            edit_filter_update(trial.f.filter, INFINITY);
            change_view(&trial);
            // Reading settles the model's lazy parts, so some steps must go without.
            if (roll(&trial, 2)) {
                check(&trial);
            }
        }
        BASE_EACH (delta, &trial.undo) {
            world_delta_destroy(*delta);
        }
        base_array_free(&trial.undo);
        base_map_free(&trial.expanded);
        close_fixture(&trial.f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_keeps_its_expansion_while_hidden),
        cmocka_unit_test(expansion_survives_deletion_and_undo_though_the_index_is_reused),
        cmocka_unit_test(a_search_shows_matches_with_their_ancestors_and_follows_edits),
        cmocka_unit_test(a_long_search_is_spread_over_updates_and_sees_edits_made_meanwhile),
        cmocka_unit_test(a_chain_100000_deep_folds_splits_and_is_searched),
        cmocka_unit_test(the_rows_always_equal_those_listed_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

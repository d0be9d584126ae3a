#include "base/buffer.h"
#include "base/hash.h"
#include "edit/rows.h"
#include "scene/library.h"
#include "scene/physics.h"
#include "support/test.h"
#include "world/delta.h"

#include <string.h>

#define ITEM(entity) ((EditItem){entity})

typedef struct Fixture {
    OrrRegistry *registry;
    OrrWorld *world;
    OrrEntity scene;
    InspectModel *model;
    EditRows *rows;
} Fixture;

static Fixture open_fixture(void) {
    Fixture f = {.registry = world_registry_create()};
    scene_register(f.registry);
    f.world = world_create(&(WorldDesc){.registry = f.registry, .seed = 1});
    scene_create_root(f.world);
    f.scene = scene_create_scene(f.world, "Scene");
    f.model = inspect_model_create(f.world, NULL);
    f.rows = edit_rows_create(f.model, (EditFolding){.siblings = true, .internals = true});
    return f;
}

static void close_fixture(Fixture *f) {
    edit_rows_destroy(f->rows);
    inspect_model_destroy(f->model);
    world_destroy(f->world);
    world_registry_destroy(f->registry);
}

static OrrEntity add(Fixture *f, OrrEntity parent, const char *name) {
    return scene_create_node(f->world, parent, name);
}

static void set_name(Fixture *f, OrrEntity entity, const char *name) {
    orr_entity_set(f->world, entity, SCENE_NAME, &(SceneName){orr_name(name)});
}

static OrrEntity add_internal(Fixture *f, OrrEntity parent, const char *name) {
    OrrEntity node = add(f, parent, name);
    orr_entity_set(f->world, node, SCENE_COLLIDER, NULL);
    return node;
}

/// The rows as in "room+2 .coin*5 ..coin1", with a dot for each level.
static const char *listing(Fixture *f) {
    edit_rows_update(f->rows);
    Buffer text = {0};
    for (size_t i = 0; i < edit_rows_count(f->rows); i++) {
        EditRow row = edit_rows_at(f->rows, i);
        EditContents contents = edit_rows_contents(f->rows, row.item);
        base_buffer_format(&text, "%s%.*s", i ? " " : "", (int)row.depth, "........");
        if (row.item.archetype) {
            base_buffer_format(&text, "%s*%u",
                               inspect_archetype(f->model, row.item.archetype)->name,
                               contents.children);
        } else {
            base_buffer_append_text(&text,
                                    scene_label(f->world, row.item.entity, &(SceneLabel){0}));
        }
        if (contents.tucked) {
            base_buffer_format(&text, "+%u", contents.tucked);
        }
    }
    const char *copy = base_arena_copy(test_arena(), base_buffer_text(&text), text.size);
    base_buffer_free(&text);
    return copy;
}

static void filter(Fixture *f, const char *query) {
    edit_rows_set_query(f->rows, EDIT_FILTER, query);
}

TEST(an_entity_keeps_its_expansion_while_hidden) {
    Fixture f = open_fixture();
    OrrEntity room = add(&f, f.scene, "room");
    OrrEntity cup = add(&f, add(&f, room, "table"), "cup");
    add(&f, f.scene, "sun");
    assert_string_equal(listing(&f), "room sun");
    assert_int_equal(edit_rows_find(f.rows, ITEM(cup)), EDIT_NO_ROW);

    edit_rows_reveal(f.rows, cup);
    assert_int_equal(edit_rows_find(f.rows, ITEM(cup)), 2);
    edit_rows_expand(f.rows, ITEM(room), false);
    assert_string_equal(listing(&f), "room sun");
    edit_rows_expand(f.rows, ITEM(room), true);
    assert_string_equal(listing(&f), "room .table ..cup sun");
    edit_rows_expand_all(f.rows, false);
    edit_rows_expand(f.rows, ITEM(room), true);
    assert_string_equal(listing(&f), "room .table sun");
    close_fixture(&f);
}

TEST(expansion_survives_deletion_and_undo_though_the_index_is_reused) {
    Fixture f = open_fixture();
    OrrEntity room = add(&f, f.scene, "room");
    add(&f, room, "table");
    edit_rows_update(f.rows);
    edit_rows_expand(f.rows, ITEM(room), true);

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

    filter(&f, "cp");
    assert_string_equal(listing(&f), "room .Cupboard .table ..cup");

    set_name(&f, cupboard, "shelf");
    orr_entity_move(f.world, cup, sun, ORR_NO_ENTITY);
    assert_string_equal(listing(&f), "sun .cup");
    filter(&f, " ");
    assert_string_equal(listing(&f), "room sun");
    close_fixture(&f);
}

TEST(like_siblings_merge_from_five_on_wherever_they_lie) {
    Fixture f = open_fixture();
    OrrEntity first = add(&f, f.scene, "coin1");
    add(&f, f.scene, "door");
    add(&f, f.scene, "coin2");
    add(&f, f.scene, "coin3");
    add(&f, f.scene, "coin4");
    add_internal(&f, f.scene, "coin9"); // Of another archetype, and with no row to fold into.
    assert_string_equal(listing(&f), "coin1 door coin2 coin3 coin4 coin9");
    OrrEntity last = add(&f, f.scene, "coin5");
    assert_string_equal(listing(&f), "door coin9 coin*5");
    edit_rows_reveal(f.rows, last);
    assert_string_equal(listing(&f), "door coin9 coin*5 .coin1 .coin2 .coin3 .coin4 .coin5");

    orr_entity_destroy(f.world, first);
    assert_string_equal(listing(&f), "door coin2 coin3 coin4 coin9 coin5");
    add(&f, f.scene, "coin6");
    assert_string_equal(listing(&f), "door coin9 coin*5 .coin2 .coin3 .coin4 .coin5 .coin6");
    edit_rows_expand_all(f.rows, false);
    filter(&f, "coin3");
    assert_string_equal(listing(&f), "coin*5 .coin3");
    filter(&f, "");
    edit_rows_set_folding(f.rows, (EditFolding){0});
    assert_string_equal(listing(&f), "door coin2 coin3 coin4 coin9 coin5 coin6");
    close_fixture(&f);
}

TEST(a_lingering_row_stays_until_its_last_member_goes) {
    Fixture f = open_fixture();
    edit_rows_set_folding(f.rows, (EditFolding){.siblings = true, .lingers = true});
    for (int i = 0; i < 5; i++) {
        add(&f, f.scene, "spark");
    }
    for (int left = 5; left > 0; left--) {
        assert_string_equal(listing(&f), base_arena_format(test_arena(), "spark*%d", left));
        orr_entity_destroy(f.world, orr_entity_first_child(f.world, f.scene));
    }
    assert_string_equal(listing(&f), "");
    close_fixture(&f);
}

TEST(internal_leaves_fold_until_a_chip_a_reveal_or_a_filter_opens_them) {
    Fixture f = open_fixture();
    OrrEntity guard = add(&f, f.scene, "guard");
    OrrEntity head = add_internal(&f, guard, "head");
    add(&f, guard, "sword");
    OrrEntity feet = add_internal(&f, guard, "feet");
    assert_string_equal(listing(&f), "guard+2");
    edit_rows_expand_all(f.rows, true);
    assert_string_equal(listing(&f), "guard+2 .sword");
    filter(&f, "feet");
    assert_string_equal(listing(&f), "guard+2 .feet");
    filter(&f, "");
    edit_rows_update(f.rows);
    edit_rows_reveal(f.rows, feet);
    assert_string_equal(listing(&f), "guard+2 .head .sword .feet");
    edit_rows_open_chip(f.rows, guard, false);

    OrrEntity hat = add(&f, head, "hat");
    assert_string_equal(listing(&f), "guard+1 .head ..hat .sword");
    orr_entity_destroy(f.world, hat);
    orr_entity_remove(f.world, feet, SCENE_COLLIDER);
    assert_string_equal(listing(&f), "guard+1 .sword .feet");
    close_fixture(&f);
}

TEST(what_is_open_carries_over_to_other_rows) {
    Fixture f = open_fixture();
    OrrEntity chest = add(&f, f.scene, "chest"), lock = add_internal(&f, chest, "lock"), gem;
    for (int i = 0; i < 5; i++) {
        gem = add(&f, chest, "gem");
    }
    edit_rows_update(f.rows);
    edit_rows_reveal(f.rows, gem);
    edit_rows_reveal(f.rows, lock);
    Map open = {0};
    edit_rows_save(f.rows, &open);
    edit_rows_destroy(f.rows);
    f.rows = edit_rows_create(f.model, (EditFolding){.siblings = true, .internals = true});
    edit_rows_restore(f.rows, &open);
    assert_string_equal(listing(&f), "chest+1 .lock .gem*5 ..gem ..gem ..gem ..gem ..gem");
    base_map_free(&open);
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

    OrrEntity middle = edit_rows_at(f.rows, DEPTH / 2).item.entity;
    orr_entity_move(f.world, middle, f.scene, orr_entity_first_child(f.world, f.scene));
    edit_rows_update(f.rows);
    assert_int_equal(edit_rows_find(f.rows, ITEM(tip)), DEPTH / 2 - 1);
    edit_rows_expand(f.rows, ITEM(middle), false);
    assert_int_equal(edit_rows_deepest(f.rows), DEPTH / 2 - 1);
    assert_int_equal(edit_rows_node_count(f.rows), DEPTH);
    assert_int_equal(edit_rows_count(f.rows), DEPTH / 2 + 1);

    filter(&f, "tip");
    edit_rows_update(f.rows);
    assert_int_equal(edit_rows_count(f.rows), DEPTH / 2);
    assert_int_equal(edit_rows_at(f.rows, 1234).depth, 1234);
    close_fixture(&f);
}

// The property test. Its oracle keeps a plain set of expanded items, and lists the rows afresh.

typedef BASE_ARRAY(EditRow) RowArray;

typedef struct Trial {
    Fixture f;
    uint64_t random;
    Map expanded;
    EditFolding folding;
    const char *queries[EDIT_LENS_COUNT];
    InspectSearch *searches[EDIT_LENS_COUNT]; ///< Made afresh for each check.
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
    static const char *const names[] = {"crate", "crate2", "crate3", "floor", "door", "torch"};
    Fixture *f = &trial->f;
    const char *name = names[roll(trial, ORR_COUNT(names))];
    OrrEntity node = any_node(trial), parent = any_node(trial);
    parent = roll(trial, 3) ? orr_entity_parent(f->world, parent) : parent; // Makes large families.
    parent = parent.index && roll(trial, 8) ? parent : scene_active(f->world);
    uint32_t kind = roll(trial, 24);
    if (kind < 9) {
        node = add(f, parent, name);
    }
    if (kind < 15) {
        orr_entity_move(f->world, node, parent, any_child(trial, parent));
    } else if (kind < 17) {
        orr_entity_destroy(f->world, node);
    } else if (kind < 20) {
        orr_entity_set(f->world, node, SCENE_COLLIDER, NULL);
    } else if (kind < 21) {
        orr_entity_remove(f->world, node, SCENE_COLLIDER);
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

static uint64_t key_of(const Trial *trial, EditItem item) {
    const char *term =
        item.archetype ? inspect_archetype(trial->f.model, item.archetype)->term : "";
    return base_hash(term, strlen(term), orr_entity_id(trial->f.world, item.entity));
}

static bool is_expanded(const Trial *trial, EditItem item) {
    const uint64_t *expanded = base_map_find(&trial->expanded, key_of(trial, item));
    return expanded && *expanded;
}

static bool is_tucked(const Trial *trial, OrrEntity node) {
    const OrrWorld *world = trial->f.world;
    return trial->folding.internals && inspect_role(trial->f.model, node) == INSPECT_INTERNAL &&
           !orr_entity_child_count(world, node) &&
           orr_entity_get(world, orr_entity_parent(world, node), SCENE_TRANSFORM);
}

static uint32_t archetype_of(const Trial *trial, OrrEntity node) {
    bool merges = trial->folding.siblings && !is_tucked(trial, node);
    return merges ? inspect_archetype_of(trial->f.model, node) : 0;
}

/// What a node is listed under. Only the rows know whether a small group lingers.
static EditItem holder_of(const Trial *trial, OrrEntity node) {
    const OrrWorld *world = trial->f.world;
    EditItem group = {orr_entity_parent(world, node), archetype_of(trial, node)};
    uint32_t count = 0;
    for (OrrEntity each = orr_entity_first_child(world, group.entity);
         group.archetype && each.index && count < EDIT_LEAST_MERGED;
         each = orr_entity_next_sibling(world, each)) {
        count += archetype_of(trial, each) == group.archetype;
    }
    bool lingers =
        trial->folding.lingers && count && edit_rows_contents(trial->f.rows, group).children;
    return count == EDIT_LEAST_MERGED || lingers ? group : ITEM(group.entity);
}

static void expand_subtree(Trial *trial, OrrEntity root, bool on) {
    edit_rows_expand_subtree(trial->f.rows, ITEM(root), on);
    for (OrrEntity each = root; each.index; each = orr_entity_walk(trial->f.world, each, root)) {
        base_map_put(&trial->expanded, key_of(trial, ITEM(each)), on);
        if (each.index != root.index) {
            base_map_put(&trial->expanded, key_of(trial, holder_of(trial, each)), on);
        }
    }
}

static void change_view(Trial *trial) {
    static const char *const queries[] = {"",   "",         "",           "",    "tch",
                                          "or", "has:coll", "-is:aux cr", "none"};
    Fixture *f = &trial->f;
    OrrEntity node = any_node(trial), scene = scene_active(f->world);
    bool on = roll(trial, 3);
    uint32_t kind = roll(trial, 16);
    if (kind < 2) {
        trial->queries[kind] = queries[roll(trial, ORR_COUNT(queries))];
        edit_rows_set_query(f->rows, kind, trial->queries[kind]);
    } else if (kind < 6) {
        expand_subtree(trial, kind == 2 ? scene : node, on);
    } else if (kind < 9 && world_is_within(f->world, node, scene)) {
        edit_rows_reveal(f->rows, node);
        assert_true(edit_rows_is_filtered(f->rows) ||
                    edit_rows_find(f->rows, ITEM(node)) != EDIT_NO_ROW);
        for (; node.index != scene.index; node = orr_entity_parent(f->world, node)) {
            base_map_put(&trial->expanded, key_of(trial, holder_of(trial, node)), true);
            base_map_put(&trial->expanded, key_of(trial, ITEM(orr_entity_parent(f->world, node))),
                         true);
        }
    } else if (kind == 9 && !roll(trial, 4)) {
        trial->folding = (EditFolding){roll(trial, 4), roll(trial, 4), !roll(trial, 3)};
        edit_rows_set_folding(f->rows, trial->folding);
    } else if (kind == 10 && node.index) {
        node = orr_entity_parent(f->world, node);
        edit_rows_open_chip(f->rows, node, on);
        assert_int_equal(edit_rows_is_chip_open(f->rows, node), on);
        base_map_put(&trial->expanded, key_of(trial, ITEM(node)),
                     on || is_expanded(trial, ITEM(node)));
    } else if (node.index) {
        EditItem item = kind < 13 ? holder_of(trial, node) : ITEM(node);
        edit_rows_expand(f->rows, item, on);
        base_map_put(&trial->expanded, key_of(trial, item), on);
    }
}

typedef struct Found {
    size_t matches, lit;
} Found;

/// Lists an item, if it is `shown` or holds a match of the filter, and then what is below it.
static Found list_afresh(Trial *trial, EditItem item, int depth, bool shown, RowArray *rows) {
    const Fixture *f = &trial->f;
    bool filtered = *trial->queries[EDIT_FILTER],
         open = depth < 0 || (shown && is_expanded(trial, item));
    size_t start = rows->count;
    if (depth >= 0 && (shown || filtered)) {
        base_array_push(rows, (EditRow){item, (uint32_t)depth});
    }
    Found found = {0};
    if (!item.archetype) {
        found = (Found){inspect_search_matches(trial->searches[EDIT_FILTER], item.entity),
                        inspect_search_matches(trial->searches[EDIT_HIGHLIGHT], item.entity)};
    }
    uint64_t groups = 0;
    for (OrrEntity child = orr_entity_first_child(f->world, item.entity); child.index;
         child = orr_entity_next_sibling(f->world, child)) {
        EditItem holder = holder_of(trial, child);
        groups |= (uint64_t)1 << holder.archetype;
        if (edit_item_equal(holder, item)) {
            bool hidden = is_tucked(trial, child) && !edit_rows_is_chip_open(f->rows, item.entity);
            Found below = list_afresh(trial, ITEM(child), depth + 1, open && !hidden, rows);
            found = (Found){found.matches + below.matches, found.lit + below.lit};
        }
    }
    for (uint32_t archetype = 1; !item.archetype && groups >> archetype; archetype++) {
        if (groups >> archetype & 1) {
            Found below =
                list_afresh(trial, (EditItem){item.entity, archetype}, depth + 1, open, rows);
            found = (Found){found.matches + below.matches, found.lit + below.lit};
        }
    }
    if (*trial->queries[EDIT_HIGHLIGHT] && shown) {
        assert_int_equal(edit_rows_lit_count(f->rows, item), found.lit);
    }
    rows->count = filtered && !found.matches ? start : rows->count;
    return found;
}

static void check(Trial *trial) {
    Fixture *f = &trial->f;
    edit_rows_update(f->rows);
    for (EditLens lens = 0; lens < EDIT_LENS_COUNT; lens++) {
        trial->searches[lens] = inspect_search_create(f->model);
        inspect_search_set_query(trial->searches[lens], trial->queries[lens]);
        inspect_search_update(trial->searches[lens]);
    }
    RowArray wanted = {0}, read = {0};
    list_afresh(trial, ITEM(scene_active(f->world)), -1, true, &wanted);
    assert_int_equal(edit_rows_count(f->rows), wanted.count);
    base_array_resize(&read, wanted.count);
    edit_rows_read(f->rows, 0, read.count, read.items);
    assert_memory_equal(read.items, wanted.items, wanted.count * sizeof(EditRow));
    for (int i = 0; i < 8; i++) {
        OrrEntity node = any_node(trial);
        EditItem item = i % 2 ? holder_of(trial, node) : ITEM(node);
        size_t row = 0;
        while (row < wanted.count && !edit_item_equal(wanted.items[row].item, item)) {
            row++;
        }
        assert_int_equal(edit_rows_find(f->rows, item), row < wanted.count ? row : EDIT_NO_ROW);
        EditRow found = edit_rows_at(f->rows, row);
        assert_memory_equal(&found, row < wanted.count ? &wanted.items[row] : &(EditRow){0},
                            sizeof found);
    }
    inspect_search_destroy(trial->searches[EDIT_FILTER]);
    inspect_search_destroy(trial->searches[EDIT_HIGHLIGHT]);
    base_array_free(&wanted);
    base_array_free(&read);
}

TEST(the_rows_always_equal_those_listed_afresh) {
    for (uint64_t seed = 1; seed <= TEST_SEEDS(12); seed++) {
        Trial trial = {
            .f = open_fixture(), .random = seed, .folding = {true, true}, .queries = {"", ""}};
        scene_create_scene(trial.f.world, "Other");
        for (int step = 0; step < 400; step++) {
            change_world(&trial);
            edit_rows_update(trial.f.rows);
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
        cmocka_unit_test(like_siblings_merge_from_five_on_wherever_they_lie),
        cmocka_unit_test(a_lingering_row_stays_until_its_last_member_goes),
        cmocka_unit_test(internal_leaves_fold_until_a_chip_a_reveal_or_a_filter_opens_them),
        cmocka_unit_test(what_is_open_carries_over_to_other_rows),
        cmocka_unit_test(a_chain_100000_deep_folds_splits_and_is_searched),
        cmocka_unit_test(the_rows_always_equal_those_listed_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "edit/rows_tree.h"

#include "base/hash.h"
#include "scene/components.h"

#include <string.h>

/// Adding a node moves the rest, so pointers don't last across that.
static RowNode *node_at(const RowTree *tree, uint32_t id) {
    return &tree->nodes.items[id];
}

static uint32_t add_node(RowTree *tree) {
    base_array_push(&tree->nodes, (RowNode){0});
    edit_tour_reserve(&tree->tour, (uint32_t)tree->nodes.count);
    return (uint32_t)tree->nodes.count - 1;
}

static uint32_t node_for(RowTree *tree, uint32_t index) {
    if (index && !tree->node_of.items[index]) {
        tree->node_of.items[index] = add_node(tree);
    }
    return tree->node_of.items[index];
}

/// The node of the entity's parent, whether or not a group lies between.
static uint32_t owner_of(const RowTree *tree, uint32_t id) {
    uint32_t parent = node_at(tree, id)->parent;
    return node_at(tree, parent)->is_group ? node_at(tree, parent)->parent : parent;
}

static bool is_leaf(const RowNode *node) {
    return !node->first && !node->last_group;
}

static uint64_t likes_key(uint32_t owner, uint32_t archetype) {
    return (uint64_t)owner << 32 | archetype;
}

// Lists

/// Links a node in after `previous`. What is below it comes along.
static void attach(RowTree *tree, uint32_t id, uint32_t parent_id, uint32_t previous,
                   uint32_t next) {
    RowNode *node = node_at(tree, id), *parent = node_at(tree, parent_id);
    node->parent = parent_id;
    node->previous = previous;
    node->next = next;
    node->placed = true;
    if (previous || !node->is_group) {
        *(previous ? &node_at(tree, previous)->next : &parent->first) = id;
    }
    uint32_t *last = node->is_group ? &parent->last_group : &parent->last;
    *(next ? &node_at(tree, next)->previous : last) = id;
    parent->count += parent->is_group || node->tucked;
    if (tree->building) {
        return;
    }
    previous = node->is_group && !previous ? parent->last : previous;
    TourToken after = previous ? edit_tour_closing(previous) : edit_tour_opening(parent_id);
    (edit_tour_has(&tree->tour, id) ? edit_tour_paste : edit_tour_insert)(&tree->tour, id, after);
}

static void detach(RowTree *tree, uint32_t id) {
    RowNode *node = node_at(tree, id), *parent = node_at(tree, node->parent);
    if (node->previous || !node->is_group) {
        *(node->previous ? &node_at(tree, node->previous)->next : &parent->first) = node->next;
    }
    uint32_t *last = node->is_group ? &parent->last_group : &parent->last;
    *(node->next ? &node_at(tree, node->next)->previous : last) = node->previous;
    parent->count -= parent->is_group || node->tucked;
    node->placed = false;
    if (!tree->building) {
        (is_leaf(node) ? edit_tour_remove : edit_tour_cut)(&tree->tour, id);
    }
}

static bool precedes(const RowTree *tree, uint32_t id, OrrEntity entity) {
    return world_compare_order(tree->world, node_at(tree, id)->entity, entity) < 0;
}

static bool is_listed_in(const RowTree *tree, OrrEntity entity, uint32_t parent) {
    const RowNode *node = node_at(tree, tree->node_of.items[entity.index]);
    return node->placed && node->parent == parent;
}

/// What an entity comes after in a list that holds only some of its siblings. It looks in from
/// both ends of the list and out from the entity, so it costs the shortest of those four ways.
static uint32_t find_previous(const RowTree *tree, uint32_t parent, OrrEntity entity) {
    uint32_t low = node_at(tree, parent)->first, high = node_at(tree, parent)->last;
    for (OrrEntity before = entity, after = entity;;) {
        if (!high || precedes(tree, high, entity)) {
            return high;
        }
        if (!precedes(tree, low, entity)) {
            return node_at(tree, low)->previous;
        }
        before = orr_entity_previous_sibling(tree->world, before);
        if (is_listed_in(tree, before, parent)) {
            return tree->node_of.items[before.index];
        }
        after = orr_entity_next_sibling(tree->world, after);
        if (is_listed_in(tree, after, parent)) {
            return node_at(tree, tree->node_of.items[after.index])->previous;
        }
        low = node_at(tree, low)->next;
        high = node_at(tree, high)->previous;
    }
}

static void attach_in_order(RowTree *tree, uint32_t id, uint32_t parent) {
    // The world's roots are no siblings, and never shown.
    uint32_t previous = parent ? find_previous(tree, parent, node_at(tree, id)->entity)
                               : node_at(tree, parent)->last;
    attach(tree, id, parent, previous,
           previous ? node_at(tree, previous)->next : node_at(tree, parent)->first);
}

// Groups

static uint32_t create_group(RowTree *tree, uint32_t owner, uint32_t archetype) {
    uint32_t id = tree->free_groups.count ? base_array_pop(&tree->free_groups) : add_node(tree);
    const char *term = inspect_archetype(tree->model, archetype)->term;
    OrrId seed = orr_entity_id(tree->world, node_at(tree, owner)->entity);
    uint64_t key = base_hash(term, strlen(term), seed) | 1;
    *node_at(tree, id) = (RowNode){.key = key, .archetype = archetype, .is_group = true};
    edit_tour_set_flag(&tree->tour, id, TOUR_GROUP, true);
    edit_tour_set_flag(&tree->tour, id, TOUR_EXPANDED, base_map_remove(&tree->opened, key));

    uint32_t previous = node_at(tree, owner)->last_group, next = 0;
    while (previous && node_at(tree, previous)->archetype > archetype) {
        next = previous;
        previous = node_at(tree, previous)->previous;
    }
    attach(tree, id, owner, previous, next);
    base_map_put(&tree->likes, likes_key(owner, archetype), id);
    return id;
}

/// It must be out of the tour.
static void retire_group(RowTree *tree, uint32_t id) {
    if (edit_tour_flag(&tree->tour, id, TOUR_EXPANDED)) {
        base_map_put(&tree->opened, node_at(tree, id)->key, true);
    }
    base_array_push(&tree->free_groups, id);
}

static void remove_empty_group(RowTree *tree, uint32_t id) {
    const RowNode *group = node_at(tree, id);
    base_map_remove(&tree->likes, likes_key(group->parent, group->archetype));
    detach(tree, id);
    retire_group(tree, id);
}

/// Moves a chain of like siblings into a new group.
static void merge(RowTree *tree, uint32_t owner, uint32_t chain) {
    uint32_t group = create_group(tree, owner, node_at(tree, chain)->archetype);
    for (uint32_t id = chain; id; id = node_at(tree, id)->like) {
        detach(tree, id);
        attach_in_order(tree, id, group);
    }
}

static void unmerge(RowTree *tree, uint32_t group) {
    uint32_t owner = node_at(tree, group)->parent, chain = 0;
    for (uint32_t id; (id = node_at(tree, group)->first); chain = id) {
        detach(tree, id);
        attach_in_order(tree, id, owner);
        node_at(tree, id)->like = chain;
    }
    remove_empty_group(tree, group);
    base_map_put(&tree->likes, likes_key(owner, node_at(tree, chain)->archetype), chain);
}

// Entities

typedef struct Likeness {
    uint32_t archetype;
    bool internal, tucked;
} Likeness;

/// An internal with children keeps its row, since they may be primary.
static Likeness likeness_of(const RowTree *tree, OrrEntity entity) {
    const OrrWorld *world = tree->world;
    bool internal =
        tree->folding.internals && inspect_role(tree->model, entity) == INSPECT_INTERNAL;
    bool tucked = internal && !orr_entity_child_count(world, entity) &&
                  orr_entity_get(world, orr_entity_parent(world, entity), SCENE_TRANSFORM);
    bool merges = tree->folding.siblings && !tucked;
    return (Likeness){merges ? inspect_archetype_of(tree->model, entity) : 0, internal, tucked};
}

static void place(RowTree *tree, uint32_t id, uint32_t owner) {
    RowNode *node = node_at(tree, id);
    Likeness likeness = likeness_of(tree, node->entity);
    node->archetype = likeness.archetype;
    node->internal = likeness.internal;
    node->tucked = likeness.tucked;
    node->loose = false;
    edit_tour_set_flag(&tree->tour, id, TOUR_TUCKED,
                       node->tucked && !node_at(tree, owner)->chip_open);

    uint64_t key = likes_key(owner, node->archetype);
    const uint64_t *found = node->archetype ? base_map_find(&tree->likes, key) : NULL;
    node->like = found ? (uint32_t)*found : 0;
    if (node_at(tree, node->like)->is_group) {
        attach_in_order(tree, id, node->like);
        return;
    }
    attach_in_order(tree, id, owner);
    uint32_t count = 0;
    for (uint32_t each = id; each; each = node_at(tree, each)->like) {
        count++;
    }
    if (count == EDIT_LEAST_MERGED) {
        merge(tree, owner, id);
    } else if (node->archetype) {
        base_map_put(&tree->likes, key, id);
    }
}

static void unchain(RowTree *tree, uint32_t id) {
    const RowNode *node = node_at(tree, id);
    uint64_t key = likes_key(node->parent, node->archetype);
    uint64_t *first = base_map_find(&tree->likes, key);
    if (*first != id) {
        RowNode *before = node_at(tree, (uint32_t)*first);
        while (before->like != id) {
            before = node_at(tree, before->like);
        }
        before->like = node->like;
    } else if (node->like) {
        *first = node->like;
    } else {
        base_map_remove(&tree->likes, key);
    }
}

/// The reverse of `place`.
static void lift(RowTree *tree, uint32_t id) {
    uint32_t parent_id = node_at(tree, id)->parent;
    const RowNode *parent = node_at(tree, parent_id);
    detach(tree, id);
    if (!parent->is_group) {
        if (node_at(tree, id)->archetype) {
            unchain(tree, id);
        }
    } else if (!parent->count) {
        remove_empty_group(tree, parent_id);
    } else if (parent->count == EDIT_LEAST_MERGED - 1 && !tree->folding.lingers) {
        base_array_push(&tree->thinned, parent_id);
    }
}

/// Gives the node's state to `entity`, which is in no sequence yet.
static void claim(RowTree *tree, uint32_t id, OrrEntity entity) {
    RowNode *node = node_at(tree, id);
    OrrEntity former = node->entity;
    node->entity = entity;
    if (!former.index || former.generation == entity.generation) {
        return;
    }
    if (edit_tour_flag(&tree->tour, id, TOUR_EXPANDED)) {
        base_map_put(&tree->displaced, world_entity_key(former), true);
    }
    bool expanded = base_map_remove(&tree->displaced, world_entity_key(entity));
    edit_tour_set_flag(&tree->tour, id, TOUR_EXPANDED, expanded);
    node->chip_open = false;
}

// Building

static void forget_places(RowTree *tree) {
    edit_tour_clear(&tree->tour);
    base_map_free(&tree->likes);
    for (uint32_t id = 0; id < tree->nodes.count; id++) {
        RowNode *node = node_at(tree, id);
        if (node->is_group && node->placed) {
            retire_group(tree, id);
        }
        *node =
            (RowNode){.key = node->key, .is_group = node->is_group, .chip_open = node->chip_open};
    }
}

static uint32_t first_group(const RowTree *tree, uint32_t owner) {
    uint32_t id = node_at(tree, owner)->last_group;
    while (id && node_at(tree, id)->previous) {
        id = node_at(tree, id)->previous;
    }
    return id;
}

static void write_tour(RowTree *tree) {
    for (uint32_t id = 0, next;; id = next) {
        edit_tour_append(&tree->tour, edit_tour_opening(id));
        next = node_at(tree, id)->first ? node_at(tree, id)->first : first_group(tree, id);
        while (!next) {
            edit_tour_append(&tree->tour, edit_tour_closing(id));
            if (!id) {
                edit_tour_finish(&tree->tour);
                return;
            }
            const RowNode *node = node_at(tree, id);
            next = node->next || node->is_group ? node->next : first_group(tree, node->parent);
            id = node->parent;
        }
    }
}

void edit_tree_build(RowTree *tree) {
    const OrrWorld *world = tree->world;
    tree->nodes.tag = tree->node_of.tag = tree->likes.tag = tree->changed.tag = MEMORY_EDITOR;
    base_array_resize(&tree->node_of, world_index_limit(world));
    base_array_reserve(&tree->nodes, tree->node_of.count + tree->node_of.count / 16);
    if (!tree->nodes.count) {
        edit_tour_set_flag(&tree->tour, add_node(tree), TOUR_EXPANDED, true);
    }
    forget_places(tree);
    tree->building = true;
    for (uint32_t index = 1; index < tree->node_of.count; index++) {
        OrrEntity root = world_entity_at(world, index);
        if (orr_entity_parent(world, root).index) {
            continue;
        }
        for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
            uint32_t id = node_for(tree, each.index);
            claim(tree, id, each);
            place(tree, id, tree->node_of.items[orr_entity_parent(world, each).index]);
        }
    }
    tree->building = false;
    write_tour(tree);
}

// Patching. Marks come in no order. With every changed node lifted out, though, what is left
// agrees with the world, and the pieces can go back in any order without forming a cycle.

static void loosen(RowTree *tree, uint32_t index) {
    RowNode *node = node_at(tree, node_for(tree, index));
    if (!node->loose) {
        node->loose = true;
        base_array_push(&tree->changed, index);
    }
}

static void loosen_if_unlike(RowTree *tree, uint32_t id) {
    const RowNode *node = node_at(tree, id);
    if (!node->placed || node->loose) {
        return;
    }
    Likeness now = likeness_of(tree, node->entity);
    if (now.archetype != node->archetype || now.internal != node->internal ||
        now.tucked != node->tucked) {
        loosen(tree, node->entity.index);
    }
}

static void gather_changes(RowTree *tree, WorldMarks moved, WorldMarks described) {
    for (size_t i = 0; i < moved.count; i++) {
        loosen(tree, moved.indices[i]);
        // The parents that it left and joined may have become leaves, or stopped being so.
        OrrEntity entity = world_entity_at(tree->world, moved.indices[i]);
        uint32_t left = owner_of(tree, tree->node_of.items[moved.indices[i]]);
        uint32_t joined = tree->node_of.items[orr_entity_parent(tree->world, entity).index];
        if (node_at(tree, left)->internal) {
            loosen_if_unlike(tree, left);
        }
        if (node_at(tree, joined)->internal) {
            loosen_if_unlike(tree, joined);
        }
    }
    for (size_t i = 0; i < described.count; i++) {
        loosen_if_unlike(tree, tree->node_of.items[described.indices[i]]);
    }
}

/// Leaves go first, as they are much cheaper to take out than subtrees.
static void lift_changes(RowTree *tree) {
    BASE_EACH (index, &tree->changed) {
        uint32_t id = tree->node_of.items[*index];
        while (node_at(tree, id)->loose && node_at(tree, id)->placed &&
               is_leaf(node_at(tree, id))) {
            uint32_t owner = owner_of(tree, id);
            lift(tree, id);
            id = owner;
        }
    }
    BASE_EACH (index, &tree->changed) {
        if (node_at(tree, tree->node_of.items[*index])->placed) {
            lift(tree, tree->node_of.items[*index]);
        }
    }
    BASE_EACH (index, &tree->changed) {
        uint32_t id = tree->node_of.items[*index];
        OrrEntity entity = world_entity_at(tree->world, *index);
        if (edit_tour_has(&tree->tour, id) && is_leaf(node_at(tree, id))) {
            edit_tour_remove(&tree->tour, id);
        }
        node_at(tree, id)->loose = entity.index != 0;
        if (entity.index) {
            claim(tree, id, entity);
        }
    }
}

static bool is_loose(const RowTree *tree, OrrEntity entity) {
    return node_at(tree, tree->node_of.items[entity.index])->loose;
}

/// Places the run of loose siblings that the entity is in, each after the one before it.
static void place_run(RowTree *tree, OrrEntity entity) {
    const OrrWorld *world = tree->world;
    uint32_t owner = tree->node_of.items[orr_entity_parent(world, entity).index];
    for (OrrEntity each = entity; is_loose(tree, each);
         each = orr_entity_previous_sibling(world, each)) {
        entity = each;
    }
    for (; is_loose(tree, entity); entity = orr_entity_next_sibling(world, entity)) {
        place(tree, tree->node_of.items[entity.index], owner);
    }
}

/// A parent must be in the tour before its children.
static void place_changes(RowTree *tree) {
    BASE_EACH (index, &tree->changed) {
        OrrEntity entity = world_entity_at(tree->world, *index);
        for (bool waits = is_loose(tree, entity); waits;) {
            base_array_push(&tree->stack, entity.index);
            entity = orr_entity_parent(tree->world, entity);
            waits = !edit_tour_has(&tree->tour, tree->node_of.items[entity.index]);
        }
        while (tree->stack.count) {
            place_run(tree, world_entity_at(tree->world, base_array_pop(&tree->stack)));
        }
    }
}

void edit_tree_patch(RowTree *tree, WorldMarks moved, WorldMarks described) {
    base_array_resize(&tree->node_of, world_index_limit(tree->world));
    gather_changes(tree, moved, described);
    lift_changes(tree);
    place_changes(tree);
    BASE_EACH (id, &tree->thinned) {
        if (node_at(tree, *id)->placed && node_at(tree, *id)->count < EDIT_LEAST_MERGED) {
            unmerge(tree, *id);
        }
    }
    tree->changed.count = tree->thinned.count = 0;
}

void edit_tree_free(RowTree *tree) {
    edit_tour_free(&tree->tour);
    base_array_free(&tree->nodes);
    base_array_free(&tree->node_of);
    base_array_free(&tree->free_groups);
    base_map_free(&tree->likes);
    base_map_free(&tree->opened);
    base_map_free(&tree->displaced);
    base_array_free(&tree->changed);
    base_array_free(&tree->thinned);
    base_array_free(&tree->stack);
}

// Items

uint32_t edit_tree_node(const RowTree *tree, EditItem item) {
    uint32_t index = item.entity.index,
             id = index < tree->node_of.count ? tree->node_of.items[index] : 0;
    if (!node_at(tree, id)->placed || !orr_entity_equal(node_at(tree, id)->entity, item.entity)) {
        return 0;
    }
    if (!item.archetype) {
        return id;
    }
    const uint64_t *found = base_map_find(&tree->likes, likes_key(id, item.archetype));
    return found && node_at(tree, (uint32_t)*found)->is_group ? (uint32_t)*found : 0;
}

EditItem edit_tree_item(const RowTree *tree, uint32_t id) {
    const RowNode *node = node_at(tree, id);
    return node->is_group ? (EditItem){node_at(tree, node->parent)->entity, node->archetype}
                          : (EditItem){node->entity};
}

void edit_tree_open_chip(RowTree *tree, uint32_t id, bool open) {
    node_at(tree, id)->chip_open = open;
    for (uint32_t each = node_at(tree, id)->first; each; each = node_at(tree, each)->next) {
        if (node_at(tree, each)->tucked) {
            edit_tour_set_flag(&tree->tour, each, TOUR_TUCKED, !open);
        }
    }
}

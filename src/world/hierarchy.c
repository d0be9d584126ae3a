/// Parents and ordered children. Siblings are a linked list, so inserting among a million is as
/// cheap as among two, and each has a number that lets any two be compared at once.
#include "world/store.h"

#include <stdlib.h>

/// The gap left after a last child: room to insert in one spot 24 times before renumbering.
#define ORDER_GAP ((uint64_t)1 << 24)

/// Numbers a newly linked entity between its neighbours. When they are too close, it spreads out
/// as few of the following siblings as will do, which averages a logarithm of their count
/// (Dietz and Sleator's list labelling).
static void number(OrrWorld *world, uint32_t index) {
    Links *links = world->links;
    uint64_t low = links[index].previous ? links[links[index].previous].order : 0;
    uint64_t count = 1;
    uint32_t end = links[index].next;
    while (end && links[end].order - low <= count * count) {
        end = links[end].next;
        count++;
    }
    uint64_t gap = end ? (links[end].order - low) / (count + 1) : ORDER_GAP;
    for (uint32_t each = index; each != end; each = links[each].next) {
        world_touch(world, each);
        links[each].order = low += gap;
    }
}

static inline void touch_relatives(OrrWorld *world, uint32_t index, Links links) {
    if (world->keyframes) {
        world_touch_place(world, index);
        world_touch(world, links.parent);
        world_touch(world, links.previous);
        world_touch(world, links.next);
    }
}

void world_link(OrrWorld *world, uint32_t index, WorldPlace place) {
    if (!place.parent.index) {
        return;
    }
    Links *links = world->links;
    Links *parent = &links[place.parent.index];
    uint32_t next = place.before.index;
    uint32_t previous = next ? links[next].previous : parent->last_child;
    touch_relatives(world, index, (Links){place.parent.index, .previous = previous, .next = next});
    links[index].parent = place.parent.index;
    links[index].previous = previous;
    links[index].next = next;
    *(previous ? &links[previous].next : &parent->first_child) = index;
    *(next ? &links[next].previous : &parent->last_child) = index;
    parent->child_count++;
    world_summarise_links(world, index);
    world_summarise_links(world, previous ? previous : place.parent.index);
    world->link_limit = BASE_MAX(world->link_limit, BASE_MAX(index, place.parent.index) + 1);
    if (next) {
        number(world, index);
    } else {
        links[index].order = links[previous].order + ORDER_GAP;
    }
}

WorldPlace world_unlink(OrrWorld *world, uint32_t index) {
    Links *links = world->links;
    Links own = links[index];
    if (own.parent) {
        touch_relatives(world, index, own);
        Links *parent = &links[own.parent];
        *(own.previous ? &links[own.previous].next : &parent->first_child) = own.next;
        *(own.next ? &links[own.next].previous : &parent->last_child) = own.previous;
        parent->child_count--;
        links[index].parent = links[index].previous = links[index].next = 0;
        world_summarise_links(world, index);
        world_summarise_links(world, own.previous ? own.previous : own.parent);
    }
    return (WorldPlace){world_handle(world, own.parent), world_handle(world, own.next)};
}

/// A dead entity has the relatives of index 0: none.
static const Links *links_of(const OrrWorld *world, OrrEntity entity) {
    return &world->links[world_slot(world, entity) ? entity.index : 0];
}

bool world_place_exists(const OrrWorld *world, WorldPlace place) {
    if (!place.parent.index) {
        return !place.before.index;
    }
    return world_slot(world, place.parent) &&
           (!place.before.index || links_of(world, place.before)->parent == place.parent.index);
}

/// Whether `index` is `top` or lies below it. For each step up from `index` it takes one through
/// the tree under `top`, which can't end first if the answer is yes. So it costs the lesser.
static bool lies_below(const Links *links, uint32_t index, uint32_t top) {
    uint32_t walker = top;
    bool descending = true;
    for (; index && index != top; index = links[index].parent) {
        if (descending && links[walker].first_child) {
            walker = links[walker].first_child;
        } else if (walker == top) {
            return false;
        } else {
            descending = links[walker].next;
            walker = descending ? links[walker].next : links[walker].parent;
        }
    }
    return index != 0;
}

bool orr_entity_move(OrrWorld *world, OrrEntity entity, OrrEntity parent, OrrEntity before) {
    WorldPlace to = {parent, before};
    if (!world_slot(world, entity) || !world_place_exists(world, to) ||
        entity.index == parent.index) {
        return false;
    }
    const Links *own = &world->links[entity.index];
    bool same_parent = own->parent == parent.index;
    if (!same_parent && lies_below(world->links, parent.index, entity.index)) {
        return false;
    }
    if (!same_parent || (before.index != own->next && before.index != entity.index)) {
        WorldPlace from = world_unlink(world, entity.index);
        world_link(world, entity.index, to);
        world_report(world,
                     &(WorldChange){.kind = WORLD_MOVE, .entity = entity, .from = from, .to = to});
    }
    return true;
}

OrrEntity orr_entity_parent(const OrrWorld *world, OrrEntity entity) {
    return world_handle(world, links_of(world, entity)->parent);
}

OrrEntity orr_entity_first_child(const OrrWorld *world, OrrEntity entity) {
    return world_handle(world, links_of(world, entity)->first_child);
}

OrrEntity orr_entity_last_child(const OrrWorld *world, OrrEntity entity) {
    return world_handle(world, links_of(world, entity)->last_child);
}

OrrEntity orr_entity_next_sibling(const OrrWorld *world, OrrEntity entity) {
    return world_handle(world, links_of(world, entity)->next);
}

OrrEntity orr_entity_previous_sibling(const OrrWorld *world, OrrEntity entity) {
    return world_handle(world, links_of(world, entity)->previous);
}

uint32_t orr_entity_child_count(const OrrWorld *world, OrrEntity entity) {
    return links_of(world, entity)->child_count;
}

OrrEntity world_walk_past(const OrrWorld *world, OrrEntity entity, OrrEntity root) {
    uint32_t index = world_slot(world, entity) ? entity.index : 0;
    for (; index && index != root.index; index = world->links[index].parent) {
        if (world->links[index].next) {
            return world_handle(world, world->links[index].next);
        }
    }
    return ORR_NO_ENTITY;
}

OrrEntity orr_entity_walk(const OrrWorld *world, OrrEntity entity, OrrEntity root) {
    uint32_t child = links_of(world, entity)->first_child;
    return child ? world_handle(world, child) : world_walk_past(world, entity, root);
}

bool world_is_within(const OrrWorld *world, OrrEntity entity, OrrEntity ancestor) {
    return world_slot(world, entity) && world_slot(world, ancestor) &&
           lies_below(world->links, entity.index, ancestor.index);
}

static int64_t depth_of(const Links *links, uint32_t index) {
    int64_t depth = 0;
    while ((index = links[index].parent)) {
        depth++;
    }
    return depth;
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

int world_compare_order(const OrrWorld *world, OrrEntity a, OrrEntity b) {
    BASE_ASSERT(world_slot(world, a) && world_slot(world, b));
    const Links *links = world->links;
    uint32_t x = a.index, y = b.index;
    int64_t lead = links[x].parent == links[y].parent ? 0 : depth_of(links, x) - depth_of(links, y);
    for (int64_t i = 0; i < lead; i++) {
        x = links[x].parent;
    }
    for (int64_t i = 0; i > lead; i--) {
        y = links[y].parent;
    }
    if (x == y) {
        return (lead > 0) - (lead < 0); // An ancestor comes first.
    }
    while (links[x].parent != links[y].parent) {
        x = links[x].parent;
        y = links[y].parent;
    }
    return links[x].parent ? compare(links[x].order, links[y].order) : compare(x, y);
}

typedef struct SortItem {
    const OrrWorld *world;
    OrrEntity entity;
} SortItem;

static int compare_items(const void *a, const void *b) {
    const SortItem *x = a, *y = b;
    return world_compare_order(x->world, x->entity, y->entity);
}

/// Whether an ancestor is listed. `covers` says, by index, whether an entity is or lies below a
/// listed one, and is filled in along the way so that no path is climbed twice.
static bool is_covered(const Links *links, Map *covers, uint32_t index) {
    uint32_t known = links[index].parent;
    while (known && !base_map_find(covers, known)) {
        known = links[known].parent;
    }
    bool covered = known && *base_map_find(covers, known);
    for (uint32_t each = links[index].parent; each != known; each = links[each].parent) {
        base_map_put(covers, each, covered);
    }
    return covered;
}

void world_keep_topmost(const OrrWorld *world, EntityArray *entities) {
    if (entities->count == 1) {
        entities->count = world_slot(world, entities->items[0]) ? 1 : 0;
        return;
    }
    // Leaves cover nothing, so most of a large selection never enters the map.
    Map covers = {0};
    BASE_EACH (entity, entities) {
        if (links_of(world, *entity)->first_child) {
            base_map_put(&covers, entity->index, true);
        }
    }
    BASE_ARRAY(SortItem) kept = {0};
    BASE_EACH (entity, entities) {
        if (world_slot(world, *entity) && !is_covered(world->links, &covers, entity->index)) {
            base_array_push(&kept, (SortItem){world, *entity});
        }
    }
    if (kept.count) {
        qsort(kept.items, kept.count, sizeof(SortItem), compare_items);
    }
    entities->count = 0;
    BASE_EACH (item, &kept) {
        if (item == kept.items || item[-1].entity.index != item->entity.index) {
            entities->items[entities->count++] = item->entity;
        }
    }
    base_array_free(&kept);
    base_map_free(&covers);
}

#include "editor/viewport/roster.h"

#include "prefab/shelf.h"

void viewport_roster_open(ViewportRoster *roster, OrrWorld *world, const WorldWatchDesc *wanted) {
    *roster = (ViewportRoster){
        .world = world, .wanted = *wanted, .watch = world_watch_create(world, wanted)};
}

void viewport_roster_close(ViewportRoster *roster) {
    world_watch_destroy(roster->watch);
    base_array_free(&roster->entities);
    base_map_free(&roster->places);
    *roster = (ViewportRoster){0};
}

static bool is_wanted(const ViewportRoster *roster, OrrEntity entity) {
    if (roster->test) {
        return roster->test(roster->world, entity);
    }
    for (size_t i = 0; i < ORR_COUNT(roster->wanted.components); i++) {
        OrrComponent component = roster->wanted.components[i];
        if (component && orr_entity_get(roster->world, entity, component)) {
            return !prefab_is_pattern(roster->world, entity);
        }
    }
    return false;
}

static void strike_off(ViewportRoster *roster, uint32_t index, size_t place) {
    OrrEntity last = base_array_pop(&roster->entities);
    roster->entities.items[place] = last;
    base_map_put(&roster->places, last.index, place);
    base_map_remove(&roster->places, index);
}

void viewport_roster_update(ViewportRoster *roster) {
    WorldMarks marks = world_watch_take(roster->watch);
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t index = marks.indices[i];
        OrrEntity entity = world_entity_at(roster->world, index);
        const uint64_t *place = base_map_find(&roster->places, index);
        bool wanted = is_wanted(roster, entity);
        if (wanted && place) {
            roster->entities.items[*place] = entity;
        } else if (wanted) {
            base_map_put(&roster->places, index, roster->entities.count);
            base_array_push(&roster->entities, entity);
        } else if (place) {
            strike_off(roster, index, *place);
        }
    }
}

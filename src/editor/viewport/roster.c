#include "editor/viewport/roster.h"

#include "prefab/shelf.h"

void viewport_roster_open(ViewportRoster *roster, OrrWorld *world, const WorldWatchDesc *wanted) {
    *roster = (ViewportRoster){
        .world = world, .wanted = *wanted, .watch = world_watch_create(world, wanted)};
}

void viewport_roster_close(ViewportRoster *roster) {
    world_watch_destroy(roster->watch);
    base_array_free(&roster->entities);
    base_array_free(&roster->places);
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

static void strike_off(ViewportRoster *roster, uint32_t index, uint32_t place) {
    OrrEntity last = base_array_pop(&roster->entities);
    roster->entities.items[place - 1] = last;
    roster->places.items[last.index] = place;
    roster->places.items[index] = 0;
}

void viewport_roster_update(ViewportRoster *roster) {
    WorldMarks marks = world_watch_take(roster->watch);
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t index = marks.indices[i];
        OrrEntity entity = world_entity_at(roster->world, index);
        uint32_t place = index < roster->places.count ? roster->places.items[index] : 0;
        bool wanted = is_wanted(roster, entity);
        if (wanted && place) {
            roster->entities.items[place - 1] = entity;
        } else if (wanted) {
            base_array_push(&roster->entities, entity);
            base_array_resize(&roster->places, BASE_MAX(roster->places.count, (size_t)index + 1));
            roster->places.items[index] = (uint32_t)roster->entities.count;
        } else if (place) {
            strike_off(roster, index, place);
        }
    }
}

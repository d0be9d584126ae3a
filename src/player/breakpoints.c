#include "player/breakpoints.h"

#include "base/path.h"
#include "inspect/search.h"
#include "world/field.h"

#include <string.h>

typedef struct Breakpoint {
    LinkBreakpoint desc;
    OrrEntity entity;      ///< As of the last check, since a delta may end in its destruction.
    InspectSearch *search; ///< NULL for a field's.
} Breakpoint;

struct Breakpoints {
    OrrWorld *world;
    InspectModel *model; ///< NULL unless there is a query.
    BASE_ARRAY(Breakpoint) list;
};

static InspectModel *model_of(Breakpoints *breakpoints, const char *root) {
    if (!breakpoints->model) {
        Arena arena = {0};
        breakpoints->model = inspect_model_create(
            breakpoints->world, root ? base_path_join(&arena, root, INSPECT_FILE) : NULL);
        base_arena_free(&arena);
    }
    return breakpoints->model;
}

Breakpoints *player_breakpoints_create(OrrWorld *world, const char *root, const void *list,
                                       size_t size) {
    Breakpoints *breakpoints = BASE_NEW(MEMORY_GENERAL, Breakpoints);
    breakpoints->world = world;
    for (size_t i = 0; i < size / sizeof(LinkBreakpoint); i++) {
        Breakpoint added = {((const LinkBreakpoint *)list)[i]};
        LinkBreakpoint *desc = &added.desc;
        desc->component[sizeof desc->component - 1] = desc->field[sizeof desc->field - 1] = '\0';
        desc->query[sizeof desc->query - 1] = '\0';
        if (desc->query[0] && !desc->disabled) {
            added.search = inspect_search_create(model_of(breakpoints, root));
            inspect_search_set_query(added.search, desc->query);
        }
        base_array_push(&breakpoints->list, added);
    }
    player_breakpoints_check(breakpoints, NULL, &(uint64_t){0}); // What matches now is no news.
    return breakpoints;
}

void player_breakpoints_destroy(Breakpoints *breakpoints) {
    if (!breakpoints) {
        return;
    }
    BASE_EACH (breakpoint, &breakpoints->list) {
        inspect_search_destroy(breakpoint->search);
    }
    inspect_model_destroy(breakpoints->model);
    base_array_free(&breakpoints->list);
    base_free(breakpoints);
}

static bool has_changed(const OrrWorld *world, Breakpoint *breakpoint, const WorldDelta *delta) {
    const OrrRegistry *registry = orr_world_registry(world);
    OrrComponent component = orr_registry_find(registry, breakpoint->desc.component);
    const OrrField *field =
        component ? world_field_find(orr_registry_get(registry, component), breakpoint->desc.field)
                  : NULL;
    OrrEntity before = breakpoint->entity;
    OrrEntity now = breakpoint->entity = orr_entity_find(world, breakpoint->desc.entity);
    if (!delta || !component || (!field && breakpoint->desc.field[0])) {
        return false;
    }
    for (size_t i = 0, count = world_delta_count(delta); i < count; i++) {
        WorldChange change = world_delta_change(delta, i, WORLD_FORWARDS);
        if (change.component == component &&
            (orr_entity_equal(change.entity, now) || orr_entity_equal(change.entity, before)) &&
            (change.kind != WORLD_WRITE || !field ||
             !world_field_equal(field, change.old_value, change.new_value))) {
            return true;
        }
    }
    return world_delta_has_patched(delta, breakpoint->desc.entity, component, field);
}

bool player_breakpoints_check(Breakpoints *breakpoints, const WorldDelta *delta, uint64_t *index) {
    bool any = false;
    for (size_t i = breakpoints->list.count; i-- > 0;) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];
        bool hit = breakpoint->search ? inspect_search_update(breakpoint->search).entered.index &&
                                            inspect_search_is_active(breakpoint->search)
                                      : !breakpoint->desc.disabled &&
                                            has_changed(breakpoints->world, breakpoint, delta);
        *index = hit ? i : *index;
        any |= hit;
    }
    return any;
}

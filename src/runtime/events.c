/// Between ticks, events wait in a component of the root, so they are saved and hashed too.
#include "base/blob.h"
#include "runtime/state.h"
#include "world/field.h"

#include <string.h>

/// A list for each member of OrrEvent.
typedef struct Waiting {
    OrrBlob *name, *entity, *other, *position, *normal, *value;
} Waiting;

#define LIST(member, type)                                                                         \
    ORR_FIELD(Waiting, member, type, .list = true, .storage = ORR_RUNTIME, .hint = ORR_HINT_DATA)

static const OrrField fields[] = {
    LIST(name, ORR_NAME),     LIST(entity, ORR_ENTITY), LIST(other, ORR_ENTITY),
    LIST(position, ORR_VEC3), LIST(normal, ORR_VEC3),   LIST(value, ORR_F32),
};

/// Where each field's elements go in an OrrEvent.
static const size_t members[ORR_COUNT(fields)] = {
    offsetof(OrrEvent, name),     offsetof(OrrEvent, entity), offsetof(OrrEvent, other),
    offsetof(OrrEvent, position), offsetof(OrrEvent, normal), offsetof(OrrEvent, value),
};

static const OrrComponentDesc waiting_desc = {"events", ORR_FIELDS(Waiting, fields),
                                              .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN};

void runtime_events_register(OrrGame *game) {
    OrrComponentDesc held_desc = waiting_desc;
    held_desc.name = "held_events";
    game->events = runtime_add_own_component(game, &waiting_desc);
    game->held_events = runtime_add_own_component(game, &held_desc);
}

static void read_waiting(const OrrGame *game, OrrComponent place, RuntimeEvents *events) {
    const Waiting *waiting = orr_entity_get(game->world, scene_root(game->world), place);
    events->count = 0;
    if (!waiting) {
        return;
    }
    base_array_resize(events, orr_blob_size(waiting->name) / sizeof(OrrName));
    for (size_t i = 0; i < ORR_COUNT(fields); i++) {
        size_t count, size = world_type_size(fields[i].type);
        const char *elements = world_field_elements(&fields[i], waiting, &count);
        for (size_t row = 0; row < BASE_MIN(count, events->count); row++) {
            memcpy((char *)&events->items[row] + members[i], elements + row * size, size);
        }
    }
}

static void write_waiting(OrrGame *game, OrrComponent place, const RuntimeEvents *events) {
    Waiting waiting = {0};
    Buffer elements = {0};
    for (size_t i = 0; i < ORR_COUNT(fields); i++) {
        elements.size = 0;
        BASE_EACH (event, events) {
            base_buffer_append(&elements, (const char *)event + members[i],
                               world_type_size(fields[i].type));
        }
        *(OrrBlob **)((char *)&waiting + fields[i].offset) =
            orr_blob_create(elements.data, elements.size);
    }
    orr_entity_set(game->world, scene_root(game->world), place, &waiting);
    world_value_release(&waiting_desc, &waiting);
    base_buffer_free(&elements);
}

/// The systems that a pause stops get the events of its first tick when it ends.
static void carry_over_pause(OrrGame *game) {
    OrrEntity root = scene_root(game->world);
    bool is_holding = orr_entity_get(game->world, root, game->held_events);
    if (game->halted && !is_holding) {
        write_waiting(game, game->held_events, &game->received);
    } else if (!game->halted && is_holding) {
        RuntimeEvents all = {0};
        read_waiting(game, game->held_events, &all);
        orr_entity_remove(game->world, root, game->held_events);
        game->resumed_events = all.count;
        BASE_EACH (event, &game->received) {
            base_array_push(&all, *event);
        }
        base_array_free(&game->received);
        game->received = all;
    }
}

void runtime_events_drop_resumed(OrrGame *game) {
    RuntimeEvents *events = &game->received;
    if (game->resumed_events) {
        events->count -= game->resumed_events;
        memmove(events->items, events->items + game->resumed_events,
                events->count * sizeof(OrrEvent));
        game->resumed_events = 0;
    }
}

void runtime_events_receive(OrrGame *game) {
    read_waiting(game, game->events, &game->received);
    game->resumed_events = 0;
    carry_over_pause(game);
    orr_entity_set(game->world, scene_root(game->world), game->events, NULL);
}

void runtime_events_post(OrrGame *game) {
    if (game->sent.count == 0) {
        return;
    }
    RuntimeEvents all = {0};
    read_waiting(game, game->events, &all);
    BASE_EACH (event, &game->sent) {
        base_array_push(&all, *event);
    }
    write_waiting(game, game->events, &all);
    base_array_free(&all);
    game->sent.count = 0;
}

void orr_event_send(OrrGame *game, const OrrEvent *event) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_GIVEN(game, event) &&
        (event->name || RUNTIME_MISUSE(game, "it has no name")) &&
        RUNTIME_IS_FINITE(game, event->position, 3) && RUNTIME_IS_FINITE(game, event->normal, 3) &&
        RUNTIME_IS_FINITE(game, &event->value, 1)) {
        base_array_push(&game->sent, *event);
    }
}

const OrrEvent *orr_event_next(const OrrGame *game, const char *name, const OrrEvent *previous) {
    if (!RUNTIME_MAY_READ(game) || !RUNTIME_IS_TEXT(game, name) || game->received.count == 0) {
        return NULL;
    }
    const RuntimeEvents *events = &game->received;
    size_t index = ((uintptr_t)previous - (uintptr_t)events->items) / sizeof *previous;
    if (previous && index >= events->count) {
        RUNTIME_MISUSE(game, "`previous` is not an event of this tick");
        return NULL;
    }
    OrrName wanted = orr_name(name);
    for (size_t i = previous ? index + 1 : 0; i < events->count; i++) {
        if (events->items[i].name == wanted) {
            return &events->items[i];
        }
    }
    return NULL;
}

#include "runtime/state.h"

typedef struct Timer {
    OrrName event;
    uint32_t due;    ///< A tick, so that waiting writes nothing.
    uint32_t period; ///< In ticks. Zero fires once.
} Timer;

static const OrrField timer_fields[] = {
    ORR_FIELD(Timer, event, ORR_NAME, .storage = ORR_RUNTIME),
    ORR_FIELD(Timer, due, ORR_U32, .storage = ORR_RUNTIME,
              .help = "The tick of play in which it fires"),
    ORR_FIELD(Timer, period, ORR_U32, .storage = ORR_RUNTIME, .unit = "ticks",
              .help = "Zero fires once"),
};

OrrComponent runtime_timers_register(OrrGame *game) {
    return runtime_add_own_component(
        game, &(OrrComponentDesc){"timer", ORR_FIELDS(Timer, timer_fields),
                                  .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_AUXILIARY,
                                  .icon = "timer", .group = "Scene"});
}

OrrEntity orr_timer_start(OrrGame *game, const OrrTimerDesc *desc) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_GIVEN(game, desc) ||
        !RUNTIME_IS_TEXT(game, desc->event) || !RUNTIME_IS_FINITE(game, &desc->seconds, 1) ||
        !RUNTIME_IS_PARENT(game, desc->entity)) {
        return ORR_NO_ENTITY;
    }
    double rounded = round((double)desc->seconds * RUNTIME_TICK_RATE);
    uint32_t ticks = (uint32_t)BASE_CLAMP(rounded, 1, INT32_MAX);
    Timer timer = {orr_name(desc->event), runtime_ticks_played(game) + ticks,
                   desc->repeats ? ticks : 0};
    OrrEntity node = orr_node_create(game, desc->entity, "Timer");
    orr_entity_set(game->world, node, game->timer, &timer);
    return node;
}

void runtime_timers_advance(OrrGame *game) {
    OrrWorld *world = game->world;
    uint32_t tick = runtime_ticks_played(game);
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{game->timer}}}, &rows);) {
        const Timer *timers = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            Timer timer = timers[i];
            if (timer.due > tick) {
                continue;
            }
            OrrEntity node = rows.entities[i], parent = orr_entity_parent(world, node);
            bool has_owner = orr_entity_get(world, parent, SCENE_TRANSFORM);
            base_array_push(&game->received,
                            (OrrEvent){timer.event, has_owner ? parent : ORR_NO_ENTITY, node});
            timer.due = tick + timer.period;
            if (timer.period) {
                orr_defer_set(&game->deferred, node, game->timer, &timer);
            } else {
                orr_defer_destroy(&game->deferred, node);
            }
        }
    }
    world_deferred_apply(&game->deferred);
}

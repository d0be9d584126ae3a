/// Checks on the game's calls. A mistake in a system repeats every tick, so each is logged once.
#include "base/hash.h"
#include "base/log.h"
#include "base/map.h"
#include "base/system.h"
#include "runtime/state.h"

typedef struct RuntimeMistakes {
    Mutex mutex;
    Map logged; ///< By the hash of the message.
    size_t count;
} RuntimeMistakes;

RuntimeMistakes *runtime_mistakes_create(void) {
    return BASE_NEW(MEMORY_GENERAL, RuntimeMistakes);
}

void runtime_mistakes_destroy(RuntimeMistakes *mistakes) {
    base_map_free(&mistakes->logged);
    base_free(mistakes);
}

size_t runtime_mistake_count(const OrrGame *game) {
    return game->mistakes->count;
}

static void note(RuntimeMistakes *mistakes, const Buffer *message) {
    uint64_t key = base_hash(message->data, message->size, 0) | 1;
    base_mutex_lock(&mistakes->mutex);
    mistakes->count++;
    if (!base_map_find(&mistakes->logged, key)) {
        base_map_put(&mistakes->logged, key, true);
        base_log(LOG_ERROR, "%s", base_buffer_text(message));
    }
    base_mutex_unlock(&mistakes->mutex);
}

bool runtime_misuse(const OrrGame *game, const char *call, const char *format, ...) {
    Buffer message = {0};
    base_buffer_format(&message, "%s: ", call);
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&message, format, list);
    va_end(list);
    if (!game->registering) {
        if (runtime_running_system()) {
            base_buffer_format(&message, " (in %s)", runtime_running_system());
        }
        note(game->mistakes, &message);
    } else if (!game->registering->fault.message[0]) {
        orr_fail(&game->registering->fault, "%s", base_buffer_text(&message));
    }
    base_buffer_free(&message);
    return false;
}

bool runtime_may_read(const OrrGame *game, const char *call) {
    if (!game) {
        base_panic("%s: the game is NULL", call);
    }
    return !game->registering ||
           runtime_misuse(game, call, "orr_game_register is too early. Use an ORR_START system");
}

bool runtime_may_change(const OrrGame *game, const char *call) {
    return runtime_may_read(game, call) &&
           (!game->in_parallel || runtime_misuse(game, call, "a parallel system can't call this"));
}

bool runtime_is_finite(const OrrGame *game, const char *call, const char *argument,
                       const float *numbers, size_t count) {
    argument += *argument == '&'; // A lone number comes by its address.
    for (size_t i = 0; numbers && i < count; i++) {
        if (!isfinite(numbers[i])) {
            return runtime_misuse(game, call, "`%s` is not finite", argument);
        }
    }
    return numbers || runtime_misuse(game, call, "`%s` is NULL", argument);
}

bool runtime_has(const OrrGame *game, const char *call, const char *argument, OrrEntity entity,
                 OrrComponent component) {
    if (!orr_entity_alive(game->world, entity)) {
        return runtime_misuse(game, call, "`%s` %s", argument,
                              entity.index ? "has been destroyed" : "is no entity");
    }
    SceneLabel label;
    return orr_entity_get(game->world, entity, component) ||
           runtime_misuse(game, call, "\"%s\" has no %s", scene_label(game->world, entity, &label),
                          orr_registry_get(game->registry, component)->name);
}

bool runtime_is_parent(const OrrGame *game, const char *call, const char *argument,
                       OrrEntity entity) {
    return !entity.index || orr_entity_equal(entity, scene_active(game->world)) ||
           runtime_has(game, call, argument, entity, SCENE_TRANSFORM);
}

bool runtime_is_text(const OrrGame *game, const char *call, const char *argument,
                     const char *text) {
    return (text && *text) ||
           runtime_misuse(game, call, "`%s` is %s", argument, text ? "empty" : "NULL");
}

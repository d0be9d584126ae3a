/// The game's random numbers. The generator's state is in the world, so that it is saved and goes
/// back in time. A system works on a copy, or every number that it drew would be a recorded write.
#include "base/hash.h"
#include "runtime/state.h"

static uint64_t load(const OrrGame *game) {
    RuntimeState state = runtime_state(game);
    return (uint64_t)state.random_high << 32 | state.random_low;
}

static void store(OrrGame *game) {
    RuntimeState state = runtime_state(game);
    state.random_low = (uint32_t)game->random.bits;
    state.random_high = (uint32_t)(game->random.bits >> 32);
    runtime_set_state(game, &state);
    game->random.is_ahead = false;
}

void runtime_random_hold(OrrGame *game) {
    game->random.is_held = true;
}

void runtime_random_release(OrrGame *game) {
    game->random.is_held = false;
    if (game->random.is_ahead) {
        store(game);
    }
}

static uint64_t next_random(OrrGame *game) {
    if (!game->random.is_ahead) {
        game->random.bits = load(game);
        game->random.is_ahead = true;
    }
    uint64_t number = base_random(&game->random.bits);
    if (!game->random.is_held) {
        store(game);
    }
    return number;
}

float orr_random_between(OrrGame *game, float low, float high) {
    if (!RUNTIME_MAY_CHANGE(game)) {
        return low;
    }
    bool is_finite = RUNTIME_IS_FINITE(game, &low, 1) && RUNTIME_IS_FINITE(game, &high, 1);
    return is_finite ? base_random_between(&(uint64_t){next_random(game)}, low, high) : 0;
}

uint32_t orr_random_below(OrrGame *game, uint32_t limit) {
    if (!RUNTIME_MAY_CHANGE(game) || !(limit || RUNTIME_MISUSE(game, "`limit` is zero"))) {
        return 0;
    }
    return base_random_below(&(uint64_t){next_random(game)}, limit);
}

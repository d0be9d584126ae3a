/// A game as it was written for the first release. It must build and run unchanged with every later
/// one, so add to it and never correct it. With "tour 1" it calls every public function.
#pragma once

#include <orrery/orrery.h>

#include <math.h>
#include <string.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : orr_log(ORR_ERROR, "%s:%d: %s", __FILE__, __LINE__, #condition))

typedef struct Counter {
    int32_t count, step;
    OrrName label;
    OrrEntity next;
} Counter;

extern OrrComponent counter;
extern OrrArchetype counted;

typedef struct Counted {
    const OrrTransform *transform;
    const Counter *counter;
} Counted;

static inline bool is_near(float a, float b) {
    return fabsf(a - b) < 0.01f;
}

static inline bool is_text(const char *a, const char *b) {
    return a && strcmp(a, b) == 0;
}

static inline OrrEntity find(const OrrGame *game, const char *name) {
    return orr_node_find(game, ORR_NO_ENTITY, name);
}

/// A stop on the tour: it acts in the first tick, and may look at the outcome half a second later.
typedef struct Stop {
    void (*act)(OrrGame *game);
    void (*check)(OrrGame *game);
} Stop;

extern const Stop values_stop, entities_stop, deferring_stop, assets_stop;
extern const Stop nodes_stop, physics_stop, animation_stop, level_stop;
extern const Stop audio_stop, hud_stop, text_stop, drawing_stop;

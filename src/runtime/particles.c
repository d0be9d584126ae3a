/// Bursts are kept in the emitter's component, so they are recorded and rewound with the world.
#include "runtime/state.h"
#include "scene/effects.h"

#include <orrery/node.h>

const OrrComponent ORR_PARTICLES = SCENE_PARTICLES;

/// Past this many in the air from one emitter, the oldest end early.
enum { MOST_BURSTS = 256 };

void orr_particles_burst(OrrGame *game, OrrEntity emitter, uint32_t count, const float position[3],
                         const float direction[3]) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, emitter, SCENE_PARTICLES) ||
        !RUNTIME_HAS(game, emitter, SCENE_TRANSFORM) ||
        (position && !RUNTIME_IS_FINITE(game, position, 3)) ||
        (direction && !RUNTIME_IS_FINITE(game, direction, 3))) {
        return;
    }
    SceneBurst burst = {.time = (float)orr_time_seconds(game),
                        .count = (float)BASE_MIN(count, SCENE_MOST_PARTICLES)};
    orr_node_position(game, emitter, burst.position);
    for (size_t i = 0; i < 3; i++) {
        burst.position[i] = position ? position[i] : burst.position[i];
        burst.direction[i] = direction ? direction[i] : 0;
    }
    OrrParticles particles =
        *(const OrrParticles *)orr_entity_get(game->world, emitter, SCENE_PARTICLES);
    const SceneBurst *old = orr_blob_data(particles.bursts);
    size_t old_count = orr_blob_size(particles.bursts) / sizeof *old, kept = 0;
    SceneBurst bursts[MOST_BURSTS];
    for (size_t i = 0; i < old_count; i++) {
        if (old_count - i < MOST_BURSTS && old[i].time + particles.lifetime > burst.time) {
            bursts[kept++] = old[i];
        }
    }
    bursts[kept++] = burst;
    particles.bursts = orr_blob_create(bursts, kept * sizeof *bursts);
    orr_entity_set(game->world, emitter, SCENE_PARTICLES, &particles);
    orr_blob_release(particles.bursts);
}

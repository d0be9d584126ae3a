/// What a renderer keeps of the water, billboards and emitters that are shown.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "render/effects/effects_data.h"
#include "render/render.h"
#include "scene/effects.h"

/// How an emitter was from one time on.
typedef struct RenderEmitterKey {
    double time;
    double number; ///< How many it had emitted by then.
    float rate;
    vec3s wind;
    mat4s matrix;
} RenderEmitterKey;

/// A particle's state follows from its number, its age and how the emitter was at its birth. So
/// this is all that is kept from one picture to the next, and time may jump either way.
typedef struct RenderEmitter {
    BASE_ARRAY(RenderEmitterKey) keys; ///< Oldest first, and no older than the particles.
    double appeared;
    mat4s first_matrix;
} RenderEmitter;

typedef struct RenderEffect {
    OrrEntity node;
    mat4s matrix;
    RenderEmitter emitter;
} RenderEffect;

typedef struct RenderEffects {
    BASE_ARRAY(RenderEffect) shown;
    Map by_node;
    double time, previous_time;
    bool is_preview;
    bool is_held;   ///< A preview's clock stood still when it was last set.
    bool is_moving; ///< A picture at this time has had something that moves in view.
} RenderEffects;

// effects.c

void render_effects_free(Renderer *renderer);
void render_effects_update_node(Renderer *renderer, OrrEntity node, uint32_t index);
/// A part of render_set_time.
void render_effects_set_time(Renderer *renderer, double seconds);

// emitters.c

typedef struct RenderEmissions {
    BASE_ARRAY(ShaderEmission) list;
    uint32_t count; ///< Of particles.
    float reach;    ///< From the node, of all that the emitter has or is about to have in the air.
    bool is_active; ///< A later time may look different.
} RenderEmissions;

/// Notes how the emitter is now, and lists what it has in the air. Free the list.
RenderEmissions render_emitter_advance(const RenderEffects *effects, RenderEffect *effect,
                                       const OrrParticles *particles, vec3s eye);
/// Complete but for its last row.
ShaderEmitter render_emitter_values(const OrrParticles *it, double time);

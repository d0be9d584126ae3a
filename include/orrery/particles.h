/// Particle emitters, and the curves and gradients that shape them. See docs/effects.md.
#pragma once

#include <orrery/game.h>

/// The value at `place`, from 0 to 1, of a field with ORR_HINT_CURVE. An empty curve is 1.
float orr_curve_at(const OrrBlob *curve, float place);
/// The same for ORR_HINT_GRADIENT. An empty gradient is white.
void orr_gradient_at(const OrrBlob *gradient, float place, float color[3]);

typedef enum OrrParticleSource {
    ORR_FROM_POINT,
    ORR_FROM_SPHERE,
    ORR_FROM_DISC,
    ORR_FROM_BOX,
} OrrParticleSource;

/// Whether particles are left behind when their node moves, or are carried along.
typedef enum OrrParticleSpace { ORR_IN_WORLD, ORR_WITH_NODE } OrrParticleSpace;

/// The shape of a particle that has no texture.
typedef enum OrrSprite { ORR_SPRITE_GLOW, ORR_SPRITE_PUFF, ORR_SPRITE_DOT } OrrSprite;

/// Particles exist only on the GPU, so they cost a game's tick nothing, and it can't read them.
typedef struct OrrParticles {
    bool emitting;  ///< Clear it, and those in the air live out their lives.
    float rate;     ///< Each second.
    uint32_t burst; ///< How many start at once, when the node appears.
    bool prewarm;   ///< It appears as if it had been emitting all along.
    float lifetime;
    float variation; ///< The most by which one falls short of `lifetime`, `speed` and `size`.

    OrrParticleSource source;
    float radius; ///< Of a sphere or a disc.
    float box[3];
    OrrParticleSpace space;

    float direction[3]; ///< In the node's space.
    float spread;       ///< The widest angle from it.
    float speed;
    float gravity; ///< Downwards in the world. Below zero they rise.
    float drag;
    float wind[3]; ///< A velocity in the world, which each keeps from its birth.
    float turbulence;

    float size;
    OrrBlob *size_curve;
    float spin;
    float stretch; ///< Draws each as a streak of this many seconds of its travel.

    float color[4];
    OrrBlob *color_gradient, *opacity_curve;
    bool lit;
    float brightness;
    float additive; ///< From 0, which hides what is behind, to 1, which only adds light.
    float softness; ///< The distance over which they fade into a surface.
    OrrSprite sprite;
    OrrEntity texture;
    uint32_t columns, rows; ///< Of frames in the texture, which play once in a life.

    OrrBlob *bursts; ///< Kept by orr_particles_burst.
} OrrParticles;

extern const OrrComponent ORR_PARTICLES;

/// Starts `count` particles at once, whether or not the emitter is `emitting`. `position` and
/// `direction` are in world space, and either may be NULL for the emitter's own:
///
///     orr_particles_burst(game, sparks, 40, hit->position, hit->normal);
void orr_particles_burst(OrrGame *game, OrrEntity emitter, uint32_t count, const float position[3],
                         const float direction[3]);

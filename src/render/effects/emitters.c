/// Turns an emitter's recent history into the runs of particles that particles.comp works out.
#include "render/renderer.h"

#include "base/hash.h"
#include "base/math.h"

#include <string.h>

static vec3s vector_of(const float *numbers) {
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

static vec3s position_of(mat4s matrix) {
    return glms_vec3(matrix.col[3]);
}

static vec3s scales_of(mat4s matrix) {
    return glms_decompose_scalev(matrix);
}

static double number_at(const RenderEmitterKey *key, double time) {
    return key->number + key->rate * (time - key->time);
}

// History

static bool flows_alike(const RenderEmitterKey *a, const RenderEmitterKey *b) {
    return a->rate == b->rate && glms_vec3_eqv(a->wind, b->wind);
}

static bool stands_alike(const RenderEmitterKey *a, const RenderEmitterKey *b) {
    bool same = true;
    for (size_t i = 0; i < 4; i++) {
        same = same && glms_vec4_eqv(a->matrix.col[i], b->matrix.col[i]);
    }
    return same;
}

static void append_key(RenderEmitter *emitter, RenderEmitterKey key, double time) {
    key.number = number_at(&base_array_last(&emitter->keys), time);
    key.time = time;
    base_array_push(&emitter->keys, key);
}

static void note_state(const RenderEffects *effects, RenderEmitter *emitter, RenderEmitterKey now) {
    while (emitter->keys.count && base_array_last(&emitter->keys).time > now.time) {
        emitter->keys.count--;
    }
    if (emitter->keys.count) {
        RenderEmitterKey last = base_array_last(&emitter->keys);
        if (flows_alike(&last, &now) && stands_alike(&last, &now)) {
            return;
        }
        // An edit shows at once, but a preview that is running shows the trail of a move.
        if (effects->is_held || (effects->is_preview && !flows_alike(&last, &now))) {
            emitter->keys.count = 0;
        } else if (last.time == now.time) {
            emitter->keys.count--;
        } else if (last.time < effects->previous_time) {
            append_key(emitter, last, effects->previous_time);
        }
    }
    if (emitter->keys.count) {
        append_key(emitter, now, now.time);
    } else {
        now.number = now.rate * now.time;
        base_array_push(&emitter->keys, now);
    }
}

static void forget_before(RenderEmitter *emitter, double time) {
    size_t stale = 0;
    while (stale + 1 < emitter->keys.count && emitter->keys.items[stale + 1].time < time) {
        stale++;
    }
    emitter->keys.count -= stale;
    memmove(emitter->keys.items, emitter->keys.items + stale,
            emitter->keys.count * sizeof(RenderEmitterKey));
}

// Emissions

typedef struct Listing {
    RenderEmissions result;
    const OrrParticles *particles;
    mat4s matrix; ///< The node's, now.
    vec3s eye;
    double time;
} Listing;

/// How far from its birthplace any part of a particle can get.
static float reach_of(const OrrParticles *it, mat4s matrix, vec3s wind) {
    float life = it->lifetime + it->stretch;
    float source = it->source == ORR_FROM_BOX ? glms_vec3_norm(vector_of(it->box)) / 2 : it->radius;
    float own = source + it->speed * life + fabsf(it->gravity) * life * life / 2 +
                2 * it->turbulence + it->size;
    return own * glms_vec3_max(scales_of(matrix)) + glms_vec3_norm(wind) * life;
}

static void emit(Listing *listing, ShaderEmission emission, mat4s matrix, double count) {
    RenderEmissions *result = &listing->result;
    count = fmin(count, SCENE_MOST_PARTICLES - result->count);
    if (!(count >= 1)) {
        return;
    }
    float away = glms_vec3_distance(position_of(matrix), position_of(listing->matrix)) +
                 glms_vec3_norm(glms_vec3(emission.step)) * (float)count;
    result->reach =
        fmaxf(result->reach, away + reach_of(listing->particles, matrix, glms_vec3(emission.wind)));
    matrix.col[3] = glms_vec4(glms_vec3_sub(position_of(matrix), listing->eye), 1);
    render_matrix_rows(&matrix, emission.rows);
    emission.scale = glms_vec3_min(scales_of(matrix));
    emission.first_slot = result->count;
    base_array_push(&result->list, emission);
    result->count += (uint32_t)count;
}

/// What was born from `start` until the next key, or with none until now.
static void list_stream(Listing *listing, const RenderEmitterKey *key, const RenderEmitterKey *next,
                        double start) {
    double first = ceil(number_at(key, start));
    double end = next ? ceil(next->number) : ceil(number_at(key, listing->time));
    if (!(key->rate > 0) || end <= first) {
        return;
    }
    double born = key->time + (first - key->number) / key->rate;
    mat4s matrix = key->matrix;
    vec3s velocity = glms_vec3_zero();
    if (listing->particles->space == ORR_WITH_NODE) {
        matrix = listing->matrix;
    } else if (next && born >= key->time) {
        velocity = glms_vec3_divs(glms_vec3_sub(position_of(next->matrix), position_of(matrix)),
                                  (float)(next->time - key->time));
        matrix.col[3] =
            glms_vec4_muladds(glms_vec4(velocity, 0), (float)(born - key->time), matrix.col[3]);
    }
    const ShaderEmission emission = {
        .step = glms_vec4_divs(glms_vec4(velocity, 1), key->rate),
        .wind = glms_vec4(key->wind, (float)(listing->time - born)),
        .first_number = (uint32_t)(int64_t)first,
    };
    emit(listing, emission, matrix, end - first);
}

static void list_burst(Listing *listing, mat4s matrix, double born, float count, uint64_t seed) {
    double age = listing->time - born;
    if (age < listing->particles->lifetime) {
        const ShaderEmission emission = {
            .wind = glms_vec4(vector_of(listing->particles->wind), (float)age),
            .first_number = (uint32_t)base_hash_mix(seed + 1),
        };
        listing->result.is_active |= count > 0;
        emit(listing, emission, matrix, age < 0 ? 0 : count);
    }
}

/// The node's matrix, turned and moved to where a game asked for a burst.
static mat4s aim(const Listing *listing, const SceneBurst *burst) {
    mat4s matrix = listing->matrix;
    vec3s own = glms_mat4_mulv3(matrix, vector_of(listing->particles->direction), 0);
    vec3s wanted = vector_of(burst->direction);
    if (glms_vec3_norm(own) > 1e-6f && glms_vec3_norm(wanted) > 1e-6f) {
        versors turn = glms_quat_from_vecs(glms_vec3_normalize(own), glms_vec3_normalize(wanted));
        matrix = glms_mat4_mul(glms_quat_mat4(turn), matrix);
    }
    matrix.col[3] = glms_vec4(vector_of(burst->position), 1);
    return matrix;
}

static void list_bursts(Listing *listing, const RenderEmitter *emitter, bool is_preview) {
    const OrrParticles *particles = listing->particles;
    const SceneBurst *bursts = orr_blob_data(particles->bursts);
    for (size_t i = 0; i < orr_blob_size(particles->bursts) / sizeof *bursts; i++) {
        list_burst(listing, aim(listing, &bursts[i]), bursts[i].time, bursts[i].count,
                   base_hash(&bursts[i], sizeof *bursts, 0));
    }
    float count = particles->emitting ? (float)particles->burst : 0;
    if (is_preview) {
        double period = particles->lifetime + 0.3, round = floor(listing->time / period);
        list_burst(listing, listing->matrix, round * period, count, (uint64_t)round);
        listing->result.is_active |= count > 0;
    } else {
        mat4s matrix = particles->space == ORR_WITH_NODE ? listing->matrix : emitter->first_matrix;
        list_burst(listing, matrix, emitter->appeared, count, 0);
    }
}

RenderEmissions render_emitter_advance(const RenderEffects *effects, RenderEffect *effect,
                                       const OrrParticles *particles, vec3s eye) {
    RenderEmitter *emitter = &effect->emitter;
    float rate = fminf(particles->rate, SCENE_MOST_PARTICLES / particles->lifetime);
    RenderEmitterKey now = {effects->time, .rate = particles->emitting ? rate : 0,
                            .wind = vector_of(particles->wind), .matrix = effect->matrix};
    note_state(effects, emitter, now);
    double oldest = now.time - particles->lifetime;
    forget_before(emitter, oldest);
    if (!particles->prewarm && !effects->is_preview) {
        oldest = fmax(oldest, emitter->appeared);
    }

    Listing listing = {
        {.reach = reach_of(particles, now.matrix, now.wind)}, particles, now.matrix, eye, now.time};
    for (size_t i = 0; i < emitter->keys.count; i++) {
        const RenderEmitterKey *key = &emitter->keys.items[i];
        list_stream(&listing, key, i + 1 < emitter->keys.count ? key + 1 : NULL,
                    i ? fmax(oldest, key->time) : oldest);
    }
    list_bursts(&listing, emitter, effects->is_preview);
    listing.result.is_active |= now.rate > 0 || listing.result.count;
    return listing.result;
}

ShaderEmitter render_emitter_values(const OrrParticles *it, double time) {
    bool is_round = it->source == ORR_FROM_SPHERE || it->source == ORR_FROM_DISC;
    vec3s direction = glms_vec3_normalize(vector_of(it->direction));
    ShaderEmitter values = {
        .box = glms_vec4(glms_vec3_scale(vector_of(it->box), it->source == ORR_FROM_BOX ? 0.5f : 0),
                         is_round ? it->radius : 0),
        .direction = glms_vec4(glms_vec3_norm(direction) > 0.5f ? direction : (vec3s){.y = 1},
                               it->source == ORR_FROM_SPHERE),
        .lifetime = it->lifetime,
        .variation = it->variation,
        .least_cosine = cosf(it->spread),
        .speed = it->speed,
        .gravity = it->gravity,
        .drag = it->drag,
        .turbulence = it->turbulence,
        .eddy_phase = (float)fmod(time / sqrtf(it->lifetime), 2 * GLM_PI),
        .spin = it->spin,
        .stretch = it->stretch,
        .frames = (float)(it->columns * it->rows),
    };
    for (size_t i = 0; i < LIFE_STEPS; i++) {
        float life = (float)i / (LIFE_STEPS - 1);
        vec3s color;
        orr_gradient_at(it->color_gradient, life, color.raw);
        color = glms_vec3_scale(glms_vec3_mul(color, vector_of(it->color)), it->brightness);
        values.colors[i] = glms_vec4(color, it->color[3] * orr_curve_at(it->opacity_curve, life));
        values.sizes[i / 4].raw[i % 4] = it->size * orr_curve_at(it->size_curve, life);
    }
    return values;
}

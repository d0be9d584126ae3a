#include "audio/space.h"

#include "base/math.h"
#include "scene/transform.h"
#include "scene/zones.h"

#define SPEED_OF_SOUND 343.3f
/// Anything faster has been put somewhere else, and hasn't travelled there.
#define FASTEST_MOTION (SPEED_OF_SOUND / 2)
/// The part of a room's radius, at its edge, over which it gives way to what is outside.
#define ROOM_EDGE 0.2f

static vec3s position_of(const OrrWorld *world, OrrEntity node) {
    return glms_vec3(scene_world_matrix(world, node).col[3]);
}

void audio_place_follow(AudioPlace *place, const OrrWorld *world, OrrEntity node, float seconds) {
    mat4s matrix = scene_world_matrix(world, node);
    vec3s position = glms_vec3(matrix.col[3]);
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(position, place->position), seconds);
    bool has_travelled =
        orr_entity_equal(place->node, node) && glms_vec3_norm(velocity) < FASTEST_MOTION;
    *place = (AudioPlace){
        .node = node,
        .position = position,
        .velocity = has_travelled ? velocity : glms_vec3_zero(),
        .right = glms_vec3_normalize(glms_vec3(matrix.col[0])),
        .up = glms_vec3_normalize(glms_vec3(matrix.col[1])),
        .back = glms_vec3_normalize(glms_vec3(matrix.col[2])),
    };
}

/// The three models of Web Audio, which glTF's emitters use too.
static float falloff(const OrrEmitter *emitter, float distance) {
    float near = fmaxf(emitter->near, 1e-3f);
    float far = emitter->far > 0 ? fmaxf(emitter->far, near + 1e-3f) : FLT_MAX;
    float beyond = BASE_CLAMP(distance, near, far) - near;
    float rolloff = fmaxf(emitter->rolloff, 0);
    switch (emitter->falloff) {
    case ORR_INVERSE_FALLOFF:
        return near / (near + rolloff * beyond);
    case ORR_LINEAR_FALLOFF:
        return fmaxf(1 - rolloff * beyond / (far - near), 0);
    case ORR_EXPONENTIAL_FALLOFF:
        return powf(1 + beyond / near, -rolloff);
    }
    return 1;
}

/// `facing` is the cosine of the angle between where it points and where the listener is.
static float cone(const OrrEmitter *emitter, float facing) {
    float width = 2 * acosf(BASE_CLAMP(facing, -1, 1));
    if (emitter->outer_angle <= 0 || width <= emitter->inner_angle) {
        return 1;
    }
    float margin = fmaxf(emitter->outer_angle - emitter->inner_angle, FLT_EPSILON);
    return glm_lerpc(1, emitter->outer_volume, (width - emitter->inner_angle) / margin);
}

/// The speed of sound, plus that at which the place moves along `direction`.
static float closing_speed(const AudioPlace *place, vec3s direction, float doppler) {
    float speed = doppler * glms_vec3_dot(place->velocity, direction);
    return SPEED_OF_SOUND + BASE_CLAMP(speed, -FASTEST_MOTION, FASTEST_MOTION);
}

void audio_place_voice(AudioVoice *voice, const OrrEmitter *emitter, const AudioPlace *source,
                       const AudioPlace *listener) {
    vec3s offset = glms_vec3_sub(source->position, listener->position);
    float distance = glms_vec3_norm(offset);
    voice->positional = true;
    voice->gain *= isfinite(distance) ? falloff(emitter, distance) : 0;
    if (!isnormal(distance)) {
        return;
    }
    vec3s toward = glms_vec3_divs(offset, distance);
    voice->gain *= cone(emitter, glms_vec3_dot(source->back, toward));
    voice->pitch *= closing_speed(listener, toward, emitter->doppler) /
                    closing_speed(source, toward, emitter->doppler);
    voice->direction[0] = glms_vec3_dot(toward, listener->right);
    voice->direction[1] = glms_vec3_dot(toward, listener->up);
    voice->direction[2] = glms_vec3_dot(toward, listener->back);
}

OrrEntity audio_find_listener(OrrWorld *world, OrrEntity camera) {
    OrrEntity first = ORR_NO_ENTITY;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_LISTENER}}}, &rows);) {
        for (const OrrEntity *each = rows.entities; each < rows.entities + rows.count; each++) {
            if (!first.index || world_compare_order(world, *each, first) < 0) {
                first = *each;
            }
        }
    }
    return first.index ? first : camera;
}

static OrrReverb find_round_room(OrrWorld *world, vec3s position) {
    OrrReverb inner = {.radius = INFINITY}, outer = inner;
    float depth = 0; // How far past the inner one's edge it is, from 0 to 1.
    OrrQuery query = {{{SCENE_REVERB}, {SCENE_ZONE, ORR_WITHOUT}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            OrrReverb room = ((const OrrReverb *)rows.columns[0])[i];
            room.radius = room.radius > 0 ? room.radius : FLT_MAX;
            float distance = glms_vec3_distance(position, position_of(world, rows.entities[i]));
            if (distance < room.radius && room.radius < inner.radius) {
                outer = inner;
                inner = room;
                depth = fminf((1 - distance / room.radius) / ROOM_EDGE, 1);
            } else if (distance < room.radius && room.radius < outer.radius) {
                outer = room;
            }
        }
    }
    inner.volume = glm_lerp(outer.volume, inner.volume, depth);
    if (outer.volume > 0) {
        inner.decay = glm_lerp(outer.decay, inner.decay, depth);
        inner.damping = glm_lerp(outer.damping, inner.damping, depth);
    }
    return inner;
}

OrrReverb audio_find_room(OrrWorld *world, vec3s position) {
    OrrReverb room = find_round_room(world, position);
    SceneZones zones = {0};
    scene_zones_gather(world, SCENE_REVERB, &zones);
    BASE_EACH (zone, &zones) {
        const OrrReverb *own = orr_entity_get(world, zone->node, SCENE_REVERB);
        float weight = scene_zone_weight(zone, position);
        float share = room.volume > 0 || weight == 0 ? weight : 1;
        room.decay = glm_lerp(room.decay, own->decay, share);
        room.damping = glm_lerp(room.damping, own->damping, share);
        room.volume = glm_lerp(room.volume, own->volume, weight);
    }
    base_array_free(&zones);
    return room;
}

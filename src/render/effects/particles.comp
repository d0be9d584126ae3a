#version 450
// Works out each particle from its number and its age, and turns it to the camera.
#include "render/compute.glsl"
#include "render/effects/effects_data.h"
#include "render/effects/noise.glsl"

layout(binding = BIND_EFFECT) uniform Emitter { ShaderEmitter emitter; };
layout(binding = BIND_SPRITES) writeonly buffer Sprites { ShaderSprite sprites[]; };
layout(binding = BIND_EMISSIONS) readonly buffer Emissions { ShaderEmission emissions[]; };

uint state;

float random() {
    state += 0x9e3779b9u;
    return unit_hash(state);
}

ShaderEmission emission_of(uint slot) {
    uint low = 0, high = unfolded(emitter.emission_count, slot);
    while (high - low > 1) {
        uint middle = (low + high) / 2;
        bool reached = emissions[middle].first_slot <= slot;
        low = reached ? middle : low;
        high = reached ? high : middle;
    }
    return emissions[low];
}

// Evenly among the directions whose cosine with the axis is at least that.
vec3 random_direction(vec3 axis, float least_cosine) {
    float cosine = mix(1, least_cosine, random()), around = 2 * PI * random();
    vec3 side = normalize(cross(axis, mix(vec3(1, 0, 0), vec3(0, 0, 1), step(0.7, abs(axis.x)))));
    float sine = sqrt(max(1 - cosine * cosine, 0));
    return axis * cosine + (side * cos(around) + cross(axis, side) * sin(around)) * sine;
}

vec3 random_start() {
    vec3 way = random_direction(vec3(0, 1, 0), -1);
    float out_by = random() + 1e-9;
    vec3 disc = vec3(way.x, 0, way.z) / max(length(way.xz), 1e-6) * sqrt(out_by);
    vec3 ball = mix(disc, way * pow(out_by, 1.0 / 3), emitter.direction.w);
    return ball * emitter.box.w + (vec3(random(), random(), random()) * 2 - 1) * emitter.box.xyz;
}

// Neighbours sway together, and each a little by itself.
vec3 eddy(vec3 place) {
    vec3 at = place / max(4 * emitter.turbulence, 1e-3);
    at += 2 * vec3(random(), random(), random());
    vec3 wide = sin(at.yzy - vec3(5, 4, 6) * emitter.eddy_phase + vec3(0, 2, 4));
    vec3 fine = sin(2.3 * at.zxx + 1.7 * at.y - vec3(9, 7, 11) * emitter.eddy_phase);
    return (0.7 * wide + 0.4 * fine) * vec3(1, 0.5, 1) * emitter.turbulence;
}

// Its place and velocity under gravity and a drag in proportion to speed.
mat2x3 fly(vec3 start, vec3 velocity, vec3 pull, float age) {
    float slowed = emitter.drag * age, kept = exp(-slowed);
    // The first terms of the series, where the quotients would lose their digits.
    bool slight = slowed < 0.02;
    float coasted = slight ? 1 - slowed / 2 + slowed * slowed / 6 : (1 - kept) / slowed;
    float fallen = slight ? 0.5 - slowed / 6 : (1 - coasted) / slowed;
    return mat2x3(start + (velocity * coasted + pull * fallen * age) * age,
                  velocity * kept + pull * coasted * age);
}

float size_at(uint index) {
    return emitter.sizes[index / 4][index % 4];
}

// `streak` is how far it is drawn out, in the world.
ShaderSprite face_camera(vec3 center, float size, float angle, vec3 streak, vec4 color) {
    float depth = dot(center, frame.forward.xyz);
    vec3 ray = mix(frame.forward.xyz, center / max(length(center), 1e-9), frame.eye.w);
    streak -= ray * dot(streak, ray);
    float span = length(streak);
    bool is_streak = span > 1e-6;
    vec3 up = is_streak ? streak / span : frame.up.xyz * cos(angle) - frame.right.xyz * sin(angle);
    vec3 right = cross(is_streak ? ray : frame.forward.xyz, up);

    // One that is too thin for the pixels would flicker, so it is drawn wider and fainter.
    float width = max(max(size, 4 * view_extent(max(depth, 0)).y * frame.pixel_height), 1e-9);
    color.a *= size / width * (size + span) / (width + span);
    // And one that is about to fill the view fades out.
    color.a *= mix(1, clamp(2 * depth / (width + span) - 0.5, 0, 1), frame.eye.w);
    float shown = color.a > 0 ? 0.5 : 0;
    return ShaderSprite(vec4(center, 0), vec4(right * width * shown, 0),
                        vec4(up * (width + span) * shown, 0), color);
}

void main() {
    uint slot = invocation_index();
    if (slot >= emitter.count) {
        return;
    }
    ShaderEmission emission = emission_of(slot);
    uint order = slot - emission.first_slot;
    state = hash(emission.first_number + order) ^ emitter.seed;
    float age = max(emission.wind.w - emission.step.w * order, 0);
    vec3 shares = 1 - emitter.variation * vec3(random(), random(), random());
    float life = age / max(emitter.lifetime * shares.x, 1e-6);

    mat3x4 matrix = mat3x4(emission.rows[0], emission.rows[1], emission.rows[2]);
    vec3 start = vec4(random_start(), 1) * matrix + emission.step.xyz * order;
    vec3 way = vec4(random_direction(emitter.direction.xyz, emitter.least_cosine), 0) * matrix;
    mat2x3 flight = fly(start, way * emitter.speed * shares.y,
                        vec3(0, -emitter.gravity * emission.scale, 0), age);
    vec3 center = flight[0] + emission.wind.xyz * age;
    center += eddy((center + frame.eye.xyz) / max(emission.scale, 1e-6)) * emission.scale *
              smoothstep(0, 0.6, life);

    float place = min(life, 1) * (LIFE_STEPS - 1);
    uint index = min(uint(place), LIFE_STEPS - 2);
    vec4 color = mix(emitter.colors[index], emitter.colors[index + 1], place - index);
    color.a *= life < 1 ? 1 : 0;
    float size = mix(size_at(index), size_at(index + 1), place - index) * shares.z * emission.scale;
    float angle = 2 * PI * random() * sign(emitter.spin) + (2 * random() - 1) * emitter.spin * age;

    ShaderSprite sprite =
        face_camera(center, size, angle, (flight[1] + emission.wind.xyz) * emitter.stretch, color);
    sprite.center.w = floor(min(life, 0.9999) * emitter.frames);
    sprite.right.w = random();
    sprite.up.w = life;
    sprites[emitter.first_sprite + slot] = sprite;
}

#version 450
#include "render/effects/waves.glsl"

#include "render/display.glsl"
#include "render/effects/noise.glsl"

struct Surface {
    vec3 from_eye, to_eye;
    vec3 normal, facing;
    float variance; // Of the slopes within a pixel.
    vec3 diffuse;
    float gloss;
};
#define LIT_FROM_BEHIND false

float fresnel(float cosine) {
    float grazing = 1 - clamp(cosine, 0, 1);
    return 0.02 + 0.98 * grazing * grazing * grazing * grazing * grazing;
}

// What the depths scatter back, and a glint with GGX's distribution.
vec3 reflect_light(Surface surface, vec3 to_light) {
    float above = max(dot(surface.facing, to_light), 0);
    vec3 halfway = normalize(to_light + surface.to_eye + 1e-6);
    float aligned = clamp(dot(surface.normal, halfway), 0, 1);
    float lobe = aligned * aligned * (surface.variance - 1) + 1;
    float glint = surface.variance / (PI * lobe * lobe) * fresnel(dot(halfway, to_light)) /
                  (4 * max(dot(surface.normal, surface.to_eye), 0.15));
    return surface.diffuse * above / PI + min(glint, 20) * surface.gloss * min(20 * above, 1);
}

vec3 lit_side(Surface surface, vec3 to_light) {
    return surface.facing;
}

#include "render/passes/lighting.glsl"

layout(binding = BIND_DISTANCES) uniform sampler2D distances;
layout(binding = BIND_BELOW_WATER) uniform sampler2D backdrop;
layout(binding = BIND_MIRROR) uniform sampler2D mirror;
layout(location = 0) in vec3 from_eye;
layout(location = 0) out vec4 result;

// How far past the surface the scene is, along the view's axis.
float gap_at(vec2 screen, float ahead) {
    return textureLod(distances, screen, 0).x - ahead;
}

// Bright threads where the waves focus the sun on a point of the bottom.
float caustics(vec3 bottom, float depth, float spacing) {
    vec2 at = place_on_water(bottom + lighting.to_sun.xyz * depth);
    vec2 sums = vec2(0);
    for (int i = 3; i < 7; i++) {
        vec4 wave = water.waves[i];
        float phase = dot(wave.xy, at) + wave.z;
        sums += vec2(sin(phase), sin(dot(wave.yx, at * vec2(1, -1)) - wave.z));
        at += wave.yx * cos(phase) / dot(wave.xy, wave.xy);
    }
    vec2 threads = exp(-5 * sums * sums);
    float sun = clamp(lighting.sun_color.g * lighting.to_sun.y, 0, 1);
    if (LIGHTING(LIGHTING_SUN_SHADOWS)) {
        sun *= sun_shadow(bottom, water.normal.xyz);
    }
    float shown = 1 - smoothstep(0.1, 0.6, spacing * length(water.waves[4].xy));
    return 1 + (threads.x + threads.y - 0.4) * water.caustics * sun * shown * min(3 * depth, 1);
}

float foam_at(vec2 at, Swell swell, float depth) {
    float near = 1 - clamp(depth / max(water.tint.w, 1e-9), 0, 1);
    at += swell.slope;
    float lace = 0.6 * noise(at * 7) + 0.4 * noise(at * 19);
    return 0.7 * near * smoothstep(0, 0.5, near * 1.1 - lace);
}

// The mirror's picture is upside down, and has the fog in it already.
vec3 reflection(Surface surface, vec2 screen, vec2 lean) {
    if (HAS(WATER_MIRROR)) {
        vec2 at = screen + lean * vec2(0.08, 0.3) / max(frame.up.w, 0.1);
        return textureLod(mirror, vec2(at.x, 1 - at.y), 0).rgb;
    }
    vec3 away = reflect(-surface.to_eye, surface.normal);
    away += surface.facing * 2 * max(-dot(away, surface.facing), 0);
    return apply_fog(ambient_reflection(from_eye, away, sqrt(sqrt(surface.variance))), from_eye);
}

void main() {
    vec2 at = place_on_water(from_eye);
    float spacing = max(length(dFdx(at)), length(dFdy(at)));
    Swell swell = swell_at(at, spacing, WAVE_COUNT);
    vec3 tilt = mat2x3(normalize(water.side_x.xyz), normalize(water.side_z.xyz)) * swell.slope;
    float side = HAS(WATER_FROM_BELOW) ? -1 : 1;

    Surface surface;
    surface.from_eye = from_eye;
    surface.to_eye = -normalize(mix(frame.forward.xyz, from_eye, frame.eye.w));
    surface.facing = water.normal.xyz;
    surface.normal = normalize(water.normal.xyz - tilt) * side;
    surface.variance = min(0.0002 + swell.unseen, 1);

    // Waves shift what is behind, unless that would bring in something that is in front.
    float ahead = dot(from_eye, frame.forward.xyz);
    vec2 screen = gl_FragCoord.xy * vec2(frame.pixel_width, frame.pixel_height);
    vec2 lean = vec2(dot(tilt, frame.right.xyz), dot(tilt, frame.forward.xyz + frame.up.xyz));
    vec3 onward = -surface.to_eye / max(-dot(surface.to_eye, frame.forward.xyz), 1e-3);
    float descent = abs(dot(onward, water.normal.xyz));
    float gap = max(gap_at(screen, ahead), 0), shore = gap * descent;
    vec2 bent = screen + lean * water.refraction * min(gap, 1.5) / view_extent(max(ahead, 1e-3));
    float bent_gap = gap_at(bent, ahead);
    bent = bent_gap > 0 ? bent : screen;
    gap = bent_gap > 0 ? bent_gap : gap;
    vec3 behind = textureLod(backdrop, bent, 0).rgb / frame.exposure;
    vec3 haze = apply_fog(vec3(0), from_eye);
    float cosine = dot(surface.normal, surface.to_eye);

    if (HAS(WATER_FROM_BELOW)) {
        // Outside a cone of 49 degrees, the surface reflects the depths.
        vec3 depths = water.color.rgb * 2 * ambient_irradiance(from_eye, water.normal.xyz);
        vec3 seen = mix(depths, behind * sqrt(water.tint.rgb), smoothstep(0.35, 0.7, cosine));
        result = vec4(display(apply_fog(seen, from_eye)), 1);
        return;
    }

    float depth = gap * descent;
    if (HAS(WATER_CAUSTICS)) {
        behind = haze + (behind - haze) * caustics(from_eye + onward * gap, depth, spacing);
    }
    float murk = min(mix(depth, min(gap, 3 * depth), 0.35) * water.color.w, 50);
    float clear = exp(-2.5 * murk);
    float wet = smoothstep(0, 0.015, shore), foam = foam_at(at, swell, shore) * wet;
    float reflected = fresnel(cosine) * wet * (1 - foam);
    float entered = (1 - reflected) * (1 - foam);
    vec3 passed = pow(max(water.tint.rgb, 1e-3), vec3(murk)) * clear * entered;

    surface.diffuse = water.color.rgb * (1 - clear) * entered + 0.8 * foam;
    surface.gloss = wet * (1 - foam);
    vec3 own = surface.diffuse * ambient_irradiance(from_eye, surface.facing) + direct_light(surface);
    // What is seen through and in the water has brought its share of the fog.
    vec3 radiance = apply_fog(own, from_eye) + (behind - haze) * passed +
                    (reflection(surface, screen, lean * min(4 * shore, 1)) - haze) * reflected;
    result = vec4(display(radiance), 1);
}

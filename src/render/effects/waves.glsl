#include "render/common.glsl"
#include "render/effects/effects_data.h"

layout(binding = BIND_EFFECT) uniform Water { ShaderWater water; };

struct Swell {
    float height;
    vec2 slope;
    float unseen; // The variance of the slopes that were too fine to show.
};

// `at` is in metres along the water's sides. Waves too short for samples `spacing` apart fade out.
// Each has sharp crests and draws the later ones towards them, so the pattern never lines up.
Swell swell_at(vec2 at, float spacing, int count) {
    Swell swell = Swell(0, vec2(0), 0);
    for (int i = 0; i < count; i++) {
        vec4 wave = water.waves[i];
        float number = length(wave.xy);
        float shown = 1 - smoothstep(0.8, 2, spacing * number);
        float phase = dot(wave.xy, at) + wave.z;
        float crest = exp(sin(phase) - 1), rise = crest * cos(phase);
        swell.height += wave.w * (crest - 0.466) * shown;
        swell.slope += wave.xy * wave.w * rise * shown;
        swell.unseen += 0.1 * wave.w * wave.w * number * number * (1 - shown);
        at += wave.xy * (0.8 * rise * shown / (number * number));
    }
    return swell;
}

vec2 place_on_water(vec3 from_eye) {
    return (from_eye - water.center.xyz) *
           mat2x3(normalize(water.side_x.xyz), normalize(water.side_z.xyz));
}

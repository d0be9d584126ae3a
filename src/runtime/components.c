/// The built-in components that games name, whose public structs mirror those of scene/.
#include "scene/lighting.h"
#include "scene/transform.h"

#include <orrery/node.h>
#include <orrery/render.h>

#define PUBLISH(NAME, Name, last)                                                                  \
    const OrrComponent ORR_##NAME = SCENE_##NAME;                                                  \
    _Static_assert(sizeof(Orr##Name) == sizeof(Scene##Name) &&                                     \
                       offsetof(Orr##Name, last) == offsetof(Scene##Name, last),                   \
                   "Orr" #Name " must match Scene" #Name)

PUBLISH(TRANSFORM, Transform, scale);
PUBLISH(PLACEMENT, Placement, matrix);
PUBLISH(VISIBILITY, Visibility, visible);
PUBLISH(LIGHT, Light, outer_angle);
PUBLISH(CAMERA, Camera, half_size);

PUBLISH(POST, Post, dither);
PUBLISH(SKY, Sky, ambient);
PUBLISH(FOG, Fog, opacity);
PUBLISH(SHADOWS, Shadows, lamp_budget);
PUBLISH(AMBIENT_OCCLUSION, AmbientOcclusion, strength);
PUBLISH(LIGHT_SHADOW, LightShadow, clearance);
PUBLISH(TINT, Tint, elements);
PUBLISH(DECAL, Decal, order);

/// The components that physics works from. Their structs are public.
#pragma once

#include "scene/components.h"

#include <orrery/physics.h>

/// They follow the components of components.h.
enum {
    SCENE_COLLIDER = SCENE_COMPONENT_END,
    SCENE_RIGID_BODY,
    SCENE_CHARACTER,
    SCENE_JOINT,
    SCENE_GRAVITY,
};

#define SCENE_DEFAULT_COLLIDER                                                                     \
    { .size = {1, 1, 1}, .radius = 0.5f, .height = 2, .friction = 0.6f }
#define SCENE_DEFAULT_RIGID_BODY                                                                   \
    { .mass = 1, .angular_damping = 0.05f }
#define SCENE_DEFAULT_GRAVITY                                                                      \
    {                                                                                              \
        .acceleration = { 0, -9.81f, 0 }                                                           \
    }

/// A part of scene_register.
void scene_physics_register(OrrRegistry *registry);

/// Nodes, which are the entities that have a transform, and their built-in components.
///
/// Units are metres and radians, +Y is up, and cameras and lights face -Z.
#pragma once

#include <orrery/game.h>

/// Relative to the parent.
typedef struct OrrTransform {
    float translation[3];
    float rotation[4]; ///< A quaternion: x, y, z, w.
    float scale[3];
} OrrTransform;

/// From the node's space to the world's, by column. Read only. It is brought up to date
/// at the start of each phase, and by calls that need it, such as casts.
typedef struct OrrPlacement {
    float matrix[4][4];
} OrrPlacement;

/// Hiding a node hides its descendants. A node without this is visible.
typedef struct OrrVisibility {
    bool visible;
} OrrVisibility;

typedef enum OrrLightType { ORR_POINT_LIGHT, ORR_SPOT_LIGHT, ORR_DIRECTIONAL_LIGHT } OrrLightType;

typedef struct OrrLight {
    OrrLightType type;
    float color[3];
    float intensity; ///< Candela, or lux if directional.
    float range;     ///< Zero is unlimited.
    float inner_angle, outer_angle;
} OrrLight;

typedef enum OrrProjection { ORR_PERSPECTIVE, ORR_ORTHOGRAPHIC } OrrProjection;

typedef struct OrrCamera {
    OrrProjection projection;
    float fov;    ///< Vertical.
    float aspect; ///< Zero follows the view.
    float near;
    float far;          ///< Zero is unlimited, in perspective.
    float half_size[2]; ///< Of an orthographic view.
} OrrCamera;

/// The components that hold those structs.
extern const OrrComponent ORR_TRANSFORM, ORR_PLACEMENT, ORR_VISIBILITY, ORR_LIGHT, ORR_CAMERA;

/// An empty node. With no `parent` it is one of the scene's topmost.
OrrEntity orr_node_create(OrrGame *game, OrrEntity parent, const char *name);
/// The first node of that name below `root`, or with no root in the scene. With slashes, it is a
/// path of names from there: "/Player/Hand". It searches, so keep the result in a component.
OrrEntity orr_node_find(const OrrGame *game, OrrEntity root, const char *name);
/// "" if it has none.
const char *orr_node_name(const OrrGame *game, OrrEntity node);
void orr_node_set_name(OrrGame *game, OrrEntity node, const char *name);

// These work in world space, and see transforms as they are now.

void orr_node_position(const OrrGame *game, OrrEntity node, float position[3]);
void orr_node_set_position(OrrGame *game, OrrEntity node, const float position[3]);
void orr_node_rotate(OrrGame *game, OrrEntity node, const float axis[3], float angle);
/// Turns the node's -Z to the target, and keeps it upright.
void orr_node_look_at(OrrGame *game, OrrEntity node, const float target[3]);

#include "scene/collider.h"

static const OrrField fields[] = {
    ORR_FIELD(SceneCollider, shape, ORR_ENUM,
              .options = (const char *const[]){"mesh", "convex", NULL},
              .help = "The mesh's own triangles, or the hull round them"),
};

const OrrComponentDesc scene_collider_desc = {
    "collider",        sizeof(SceneCollider),   fields,
    ORR_COUNT(fields), .icon = "cube-unfolded", .help = "Marks the node's mesh as solid"};

#include "scene/brush.h"

#include "scene/schema.h"

#include <string.h>

const char *const scene_brush_shapes[] = {"box",   "cylinder", "sphere", "pyramid",
                                          "wedge", "stairs",   "plane",  NULL};
const char *const scene_brush_operations[] = {"add", "subtract", "intersect", NULL};

static const OrrField brush_fields[] = {
    ORR_FIELD(SceneBrush, shape, ORR_ENUM, .options = scene_brush_shapes),
    ORR_FIELD(SceneBrush, operation, ORR_ENUM, .options = scene_brush_operations,
              .help = "What it does to the brushes above it among its siblings"),
    ORR_FIELD(SceneBrush, material, ORR_ENTITY, .refers_to = "material",
              .help = "For surfaces that have none of their own. None is a metre grid"),
    ORR_FIELD(SceneBrush, sides, ORR_U32, .min = 3, .max = SCENE_MOST_SIDES,
              .when = "shape=cylinder|sphere"),
    ORR_FIELD(SceneBrush, steps, ORR_U32, .min = 1, .max = SCENE_MOST_STEPS,
              .when = "shape=stairs"),
    ORR_FIELD(SceneBrush, smooth, ORR_BOOL, .when = "shape=cylinder|sphere",
              .help = "Shades the sides as one curved surface"),
    ORR_FIELD(SceneBrush, clips, ORR_VEC4, .list = true,
              .help = "Planes that cut it, in its own space. The Clip tool adds them"),
};

static const OrrField surfaces_fields[] = {
    ORR_FIELD(SceneSurfaces, materials, ORR_ENTITY, .list = true, .refers_to = "material"),
    ORR_FIELD(SceneSurfaces, scales, ORR_VEC2, .list = true, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneSurfaces, pans, ORR_VEC2, .list = true, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneSurfaces, rotations, ORR_F32, .list = true, .hint = ORR_HINT_DATA),
    ORR_FIELD(SceneSurfaces, flags, ORR_U32, .list = true, .hint = ORR_HINT_DATA),
};

static const OrrField cell_fields[] = {
    ORR_FIELD(SceneBrushCell, x, ORR_I32),
    ORR_FIELD(SceneBrushCell, y, ORR_I32),
    ORR_FIELD(SceneBrushCell, z, ORR_I32),
};

static const OrrComponentDesc components[] = {
    {"brush", ORR_FIELDS(SceneBrush, brush_fields),
     .defaults = &(const SceneBrush)SCENE_DEFAULT_BRUSH, .icon = "vector-union", .group = "Level",
     .help = "A solid that adds to, subtracts from or intersects with its sibling brushes"},
    {"surfaces", ORR_FIELDS(SceneSurfaces, surfaces_fields), .icon = "texture", .group = "Level",
     .help = "How each face of a brush looks. The Surface tool edits them"},
    {"brush_geometry", .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_AUXILIARY, .icon = "auto-fix",
     .group = "Level", .help = "What its sibling brushes make. It is rebuilt as they change"},
    {"brush_cell", ORR_FIELDS(SceneBrushCell, cell_fields),
     .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN | ORR_COMPONENT_AUXILIARY, .icon = "grid",
     .group = "Level"},
};

void scene_brush_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_BRUSH, components, ORR_COUNT(components));
}

size_t scene_brush_clip_count(const SceneBrush *brush) {
    return BASE_MIN(orr_blob_size(brush->clips) / sizeof(vec4), SCENE_MOST_CLIPS);
}

vec3s scene_brush_half_size(const SceneBrush *brush) {
    return (vec3s){
        {0.5f, brush->shape == SCENE_BRUSH_PLANE ? SCENE_PLANE_THICKNESS / 2 : 0.5f, 0.5f}};
}

#define COLUMN(list, member)                                                                       \
    {                                                                                              \
        offsetof(SceneSurfaces, list), offsetof(SceneSurface, member),                             \
            sizeof(((SceneSurface *)0)->member)                                                    \
    }

/// Which list holds each member of a surface.
static const struct Column {
    size_t list, member, size;
} columns[] = {
    COLUMN(materials, material), COLUMN(scales, scale), COLUMN(pans, pan),
    COLUMN(rotations, rotation), COLUMN(flags, flags),
};

static float tame(float value, float otherwise) {
    return fabsf(value) < 1e9f ? value : otherwise;
}

SceneSurface scene_surface_get(const OrrWorld *world, OrrEntity brush, size_t index) {
    SceneSurface surface = SCENE_DEFAULT_SURFACE;
    const char *lists = orr_entity_get(world, brush, SCENE_SURFACES);
    for (const struct Column *column = columns; lists && column < columns + ORR_COUNT(columns);
         column++) {
        const OrrBlob *list = *(OrrBlob *const *)(lists + column->list);
        if (index < orr_blob_size(list) / column->size) {
            memcpy((char *)&surface + column->member,
                   (const char *)orr_blob_data(list) + index * column->size, column->size);
        }
    }
    for (int i = 0; i < 2; i++) {
        surface.scale[i] = fabsf(surface.scale[i]) < 1e-4f ? 1 : tame(surface.scale[i], 1);
        surface.pan[i] = tame(surface.pan[i], 0);
    }
    surface.rotation = tame(surface.rotation, 0);
    return surface;
}

static OrrBlob *gather(const SceneSurface *surfaces, const struct Column *column) {
    char list[SCENE_MOST_SURFACES * sizeof(SceneSurface)];
    const SceneSurface plain = SCENE_DEFAULT_SURFACE;
    size_t count = 0;
    for (size_t i = 0; i < SCENE_MOST_SURFACES; i++) {
        const char *member = (const char *)&surfaces[i] + column->member;
        memcpy(list + i * column->size, member, column->size);
        count = memcmp(member, (const char *)&plain + column->member, column->size) ? i + 1 : count;
    }
    return count ? orr_blob_create(list, count * column->size) : NULL;
}

void scene_surface_set(OrrWorld *world, OrrEntity brush, size_t index,
                       const SceneSurface *surface) {
    SceneSurface all[SCENE_MOST_SURFACES];
    for (size_t i = 0; i < SCENE_MOST_SURFACES; i++) {
        all[i] = i == index ? *surface : scene_surface_get(world, brush, i);
    }
    SceneSurfaces lists = {0};
    bool is_plain = true;
    for (size_t i = 0; i < ORR_COUNT(columns); i++) {
        OrrBlob *list = *(OrrBlob **)((char *)&lists + columns[i].list) = gather(all, &columns[i]);
        is_plain = is_plain && !list;
    }
    if (is_plain) {
        orr_entity_remove(world, brush, SCENE_SURFACES);
    } else {
        orr_entity_set(world, brush, SCENE_SURFACES, &lists);
    }
    for (size_t i = 0; i < ORR_COUNT(columns); i++) {
        orr_blob_release(*(OrrBlob **)((char *)&lists + columns[i].list));
    }
}

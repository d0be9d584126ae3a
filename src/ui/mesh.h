/// Shapes to batched, anti-aliased triangles, by Dear ImGui's draw lists. All in pixels.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "ui/draw.h"

typedef struct UiMesh UiMesh;

typedef struct UiVertex {
    UiPoint position;
    UiPoint texel;
    uint8_t color[4];
} UiVertex;

/// The texture that stands for the glyph atlas, which has a solid texel at (1, 1).
#define UI_MESH_ATLAS 0u

typedef struct UiBatch {
    UiRect clip;
    uint32_t texture;
    uint32_t first_vertex, first_index, index_count;
} UiBatch;

typedef struct UiMeshData {
    const UiVertex *vertices;
    const uint16_t *indices;
    size_t vertex_count, index_count, batch_count;
} UiMeshData;

UiMesh *ui_mesh_create(void);
void ui_mesh_destroy(UiMesh *mesh);
void ui_mesh_clear(UiMesh *mesh);
UiMeshData ui_mesh_data(const UiMesh *mesh);
UiBatch ui_mesh_batch(const UiMesh *mesh, size_t index);

void ui_mesh_set_clip(UiMesh *mesh, UiRect clip);
void ui_mesh_rect(UiMesh *mesh, UiRect rect, UiColor color, float radius);
/// The line is centred on the rectangle's edge.
void ui_mesh_outline(UiMesh *mesh, UiRect rect, UiColor color, float radius, float thickness);
void ui_mesh_gradient(UiMesh *mesh, UiRect rect, const UiColor corners[4]);
void ui_mesh_polyline(UiMesh *mesh, const UiPoint *points, size_t count, bool closed, UiColor color,
                      float thickness);
/// Convex and clockwise.
void ui_mesh_polygon(UiMesh *mesh, const UiPoint *points, size_t count, UiColor color);
/// Zero thickness fills it.
void ui_mesh_circle(UiMesh *mesh, UiPoint center, float radius, UiColor color, float thickness);
void ui_mesh_image(UiMesh *mesh, UiRect rect, uint32_t texture, UiRect source, UiColor color);

#ifdef __cplusplus
}
#endif

#include "ui/mesh.h"

#include <imgui.h>
#include <imgui_internal.h>

static_assert(sizeof(ImDrawVert) == sizeof(UiVertex) && sizeof(ImDrawIdx) == sizeof(uint16_t));
static_assert(sizeof(ImVec2) == sizeof(UiPoint));

struct UiMesh {
    ImDrawListSharedData shared;
    ImDrawList list{&shared};
};

static ImVec2 top_left(UiRect rect) {
    return {rect.x, rect.y};
}

static ImVec2 bottom_right(UiRect rect) {
    return {rect.x + rect.width, rect.y + rect.height};
}

static ImU32 packed(UiColor color) {
    return IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255);
}

UiMesh *ui_mesh_create(void) {
    auto *mesh = new UiMesh;
    mesh->shared.TexUvWhitePixel = {1, 1};
    mesh->shared.SetCircleTessellationMaxError(0.2f);
    mesh->shared.InitialFlags = ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill |
                                ImDrawListFlags_AllowVtxOffset;
    return mesh;
}

void ui_mesh_destroy(UiMesh *mesh) {
    delete mesh;
}

void ui_mesh_clear(UiMesh *mesh) {
    mesh->list._ResetForNewFrame();
    mesh->list.PushTextureID(ImTextureID{});
    mesh->list.PushClipRect({0, 0}, {0, 0});
}

UiMeshData ui_mesh_data(const UiMesh *mesh) {
    const ImDrawList &list = mesh->list;
    return {reinterpret_cast<const UiVertex *>(list.VtxBuffer.Data), list.IdxBuffer.Data,
            size_t(list.VtxBuffer.Size), size_t(list.IdxBuffer.Size), size_t(list.CmdBuffer.Size)};
}

UiBatch ui_mesh_batch(const UiMesh *mesh, size_t index) {
    const ImDrawCmd &command = mesh->list.CmdBuffer[int(index)];
    const ImVec4 &clip = command.ClipRect;
    return {{clip.x, clip.y, clip.z - clip.x, clip.w - clip.y},
            uint32_t(uintptr_t(command.GetTexID())),
            command.VtxOffset,
            command.IdxOffset,
            command.ElemCount};
}

void ui_mesh_set_clip(UiMesh *mesh, UiRect clip) {
    mesh->list.PopClipRect();
    mesh->list.PushClipRect(top_left(clip), bottom_right(clip));
}

void ui_mesh_rect(UiMesh *mesh, UiRect rect, UiColor color, float radius) {
    mesh->list.AddRectFilled(top_left(rect), bottom_right(rect), packed(color), radius);
}

void ui_mesh_outline(UiMesh *mesh, UiRect rect, UiColor color, float radius, float thickness) {
    mesh->list.PathRect(top_left(rect), bottom_right(rect), radius);
    mesh->list.PathStroke(packed(color), ImDrawFlags_Closed, thickness);
}

void ui_mesh_gradient(UiMesh *mesh, UiRect rect, const UiColor corners[4]) {
    mesh->list.AddRectFilledMultiColor(top_left(rect), bottom_right(rect), packed(corners[0]),
                                       packed(corners[1]), packed(corners[2]), packed(corners[3]));
}

void ui_mesh_polyline(UiMesh *mesh, const UiPoint *points, size_t count, bool closed, UiColor color,
                      float thickness) {
    mesh->list.AddPolyline(reinterpret_cast<const ImVec2 *>(points), int(count), packed(color),
                           closed ? ImDrawFlags_Closed : ImDrawFlags_None, thickness);
}

void ui_mesh_polygon(UiMesh *mesh, const UiPoint *points, size_t count, UiColor color) {
    mesh->list.AddConvexPolyFilled(reinterpret_cast<const ImVec2 *>(points), int(count),
                                   packed(color));
}

void ui_mesh_circle(UiMesh *mesh, UiPoint center, float radius, UiColor color, float thickness) {
    if (thickness > 0) {
        mesh->list.AddCircle({center.x, center.y}, radius, packed(color), 0, thickness);
    } else {
        mesh->list.AddCircleFilled({center.x, center.y}, radius, packed(color));
    }
}

void ui_mesh_image(UiMesh *mesh, UiRect rect, uint32_t texture, UiRect source, UiColor color) {
    // A pointer in some versions and an integer in others.
    auto id = (ImTextureID)uintptr_t(texture); // NOLINT(performance-no-int-to-ptr)
    mesh->list.AddImage(id, top_left(rect), bottom_right(rect), top_left(source),
                        bottom_right(source), packed(color));
}

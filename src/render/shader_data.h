/// What C and GLSL must agree on. Both include this file, and GLSL has no `#pragma once`.
#ifndef RENDER_SHADER_DATA_H
#define RENDER_SHADER_DATA_H

#ifdef VULKAN
#define uint32_t uint
#define vec4s vec4
#define mat4s mat4
#define SHADER_STRUCT(Name) struct Name
#else
#include "base/math_types.h"
#define SHADER_STRUCT(Name)                                                                        \
    typedef struct Name Name;                                                                      \
    struct Name
#endif

#define SHADER_NONE 0xffffffffu
#define SHADER_GROUP_SIZE 64

// Bindings, within the ranges of gpu.h.
#define BIND_FRAME 0
#define BIND_MATERIAL 1
#define BIND_CULL 2
#define BIND_INSTANCES 4
#define BIND_POSES 5
#define BIND_DEFORM 6 // While drawing meshes,
#define BIND_MODELS 6 // while culling,
#define BIND_PARTS 7
#define BIND_DRAWS 8
#define BIND_VISIBLE 9
#define BIND_SKIN_SOURCE 7 // while skinning,
#define BIND_SKIN_MOVED 8
#define BIND_SKIN_RESULT 9
#define BIND_PATCH_SLOTS 5 // and while patching.
#define BIND_PATCHES 6
#define BIND_SOURCE 12 // While filtering.

// A software driver pays for both sides of a branch, so what a draw doesn't use is compiled out.
#define VARIANT_MASK 0x20u
#define VARIANT_DEFORM 0x40u
#define VARIANT_SKINNED 0x10000u // By a compute pass, in place of VARIANT_DEFORM.
#define VARIANT_TERRAIN 0x20000u // Likewise, by lifting a grid.
#define VARIANT_UNLIT 0x80u
#define VARIANT_NORMALS 0x400u
#define VARIANT_WIREFRAME 0x800u

#define INSTANCE_MIRRORED 1u
#define INSTANCE_LOCKED 2u
#define INSTANCE_HIGHLIGHTED 4u
#define INSTANCE_ACTIVE 8u

/// One placing of a model.
SHADER_STRUCT(ShaderInstance) {
    vec4s rows[3];  ///< Of its matrix.
    uint32_t model; ///< SHADER_NONE in a free slot.
    uint32_t entity;
    uint32_t flags;
    /// Its place among the poses, or SHADER_NONE. A pose is a run of vec4: the centre of the
    /// skin's box and the joint count, the box's half size and the weight count, its seat, three
    /// rows for each joint, and then the morph weights.
    uint32_t pose;
};

#define POSE_HEADER 3u
#define SKINNED_VERTEX_SIZE 32u

/// The size of a tangent's w, where the mesh didn't bring it.
#define DERIVED_TANGENT 0.75f

SHADER_STRUCT(ShaderModel) {
    uint32_t first_part, part_count;
};

#define PART_SKINNED 1u
#define PART_MORPHED 2u
#define PART_TILE 4u // See terrain_data.h.

SHADER_STRUCT(ShaderPart) {
    vec4s center, extent;
    vec4s pixel_sizes; ///< From which each coarser level will do. Their draws follow the first.
    uint32_t draws[2]; ///< For plain instances and mirrored ones, or SHADER_NONE.
    uint32_t flags, level_count;
};

/// Where a part's own buffer of floats holds each list, or SHADER_NONE.
SHADER_STRUCT(ShaderDeform) {
    uint32_t first_vertex, vertex_count, morph_count;
    uint32_t joints, weights, morph_positions, morph_normals, morph_tangents, morph_weights;
};

SHADER_STRUCT(ShaderSkinning) {
    ShaderDeform deform;
    uint32_t first_word, count; ///< Of the part's vertices, and of those to write.
};

/// The push constants of a mesh draw.
SHADER_STRUCT(ShaderDraw) {
    mat4s view_projection;
    ShaderDeform deform;
};

/// A cube's faces, or a view's camera, occluders and highlights.
#define MAX_LISTS 6

/// Which instances go in one list of draws. Planes face inwards.
SHADER_STRUCT(ShaderList) {
    mat4s sides;
    vec4s far;
    uint32_t needed_flags, refused_flags;
    float least_size; ///< A part whose box has a shorter diagonal is left out.
    float unused;
};

SHADER_STRUCT(ShaderCull) {
    ShaderList lists[MAX_LISTS];
    uint32_t list_count, instance_count;
    uint32_t draw_count, visible_count; ///< In each list.
    vec4s eye;
    /// The least size of a pixel is x, and y more for each unit of distance. Zero is full detail.
    vec4s pixel;
};

SHADER_STRUCT(ShaderFrame) {
    vec4s eye;                       ///< w is 1 in perspective, and otherwise 0.
    vec4s right, up;                 ///< w is half the view's size that way, at a depth of 1.
    vec4s forward;                   ///< w is the depth of the focus.
    float pixel_width, pixel_height; ///< As shares of the view.
    float exposure, unused;
};

#endif

/// Commands on brushes and their surfaces. Each function gives a command that points to its
/// arguments, ready for edit_post or edit_execute.
#pragma once

#include "edit/command.h"
#include "level/brush/brush.h"

typedef struct EditNewBrush {
    SceneBrush brush; ///< With no clips.
    SceneTransform transform;
} EditNewBrush;

/// Selects what it makes. Optional: `parent`, `before`, `position`, and a name in `text`.
EditCommand edit_brush_create(const EditNewBrush *made);

typedef struct EditPush {
    uint32_t side;  ///< Of the brush's box, or a clip. They are numbered as surfaces are.
    float distance; ///< Outwards, in its parent's space.
} EditPush;

/// The brush's other sides, its clips and its locked textures stay where they are.
EditCommand edit_brush_push(const OrrEntity *brush, const EditPush *push);

typedef struct EditClip {
    vec3s normal, point; ///< In world space. What the normal points to is cut away.
    bool keeps_both;     ///< That becomes a brush of its own.
} EditClip;

/// Fails if the plane goes through none of the brushes.
EditCommand edit_brush_clip(const OrrEntity *brushes, size_t count, const EditClip *clip);
/// The part of a brush that a clip would cut away, for brush_solid_free.
BrushSolid edit_brush_offcut(const OrrWorld *world, OrrEntity brush, const EditClip *clip);

typedef enum EditSurfaceParts {
    EDIT_SURFACE_SCALE_U = 1 << 0,
    EDIT_SURFACE_SCALE_V = 1 << 1,
    EDIT_SURFACE_PAN_U = 1 << 2,
    EDIT_SURFACE_PAN_V = 1 << 3,
    EDIT_SURFACE_ROTATION = 1 << 4,
    EDIT_SURFACE_MATERIAL = 1 << 5,
    EDIT_SURFACE_FIT = 1 << 6,
    EDIT_SURFACE_RESET = 1 << 7,
} EditSurfaceParts;

/// Locking or unlocking a texture leaves it looking as it did.
typedef struct EditSurfaceChange {
    uint32_t parts; ///< EditSurfaceParts: what to do, and what to take from `value`.
    uint32_t flags; ///< Which of the flags to take from it.
    SceneSurface value;
} EditSurfaceChange;

/// What the command points to is in `arena`.
EditCommand edit_surfaces_change(Arena *arena, const BrushFace *faces, size_t count,
                                 const EditSurfaceChange *change);

/// Adds brush, push-face, clip, surface and the Create menu's brushes.
void edit_register_brush_verbs(ScriptTable *table);

#include "edit/brushes.h"

#include "base/math.h"
#include "edit/action.h"
#include "edit/check.h"
#include "level/brush/mapping.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/// A brush's values, to be changed and stored.
typedef struct Draft {
    SceneBrush brush;
    SceneTransform transform;
    vec4s clips[SCENE_MOST_CLIPS + 1];
    size_t clip_count;
} Draft;

static bool read_draft(const OrrWorld *world, OrrEntity node, Draft *draft, OrrError *error) {
    const SceneBrush *brush = orr_entity_get(world, node, SCENE_BRUSH);
    const SceneTransform *transform = orr_entity_get(world, node, SCENE_TRANSFORM);
    *draft = (Draft){0};
    if (!brush || !transform) {
        return edit_refuse(world, node, error, "is not a brush");
    }
    *draft = (Draft){*brush, *transform, .clip_count = scene_brush_clip_count(brush)};
    memcpy(draft->clips, orr_blob_data(brush->clips), draft->clip_count * sizeof(vec4s));
    return true;
}

static SceneBrush brush_of(const Draft *draft) {
    SceneBrush brush = draft->brush;
    brush.clips =
        draft->clip_count ? orr_blob_create(draft->clips, draft->clip_count * sizeof(vec4s)) : NULL;
    return brush;
}

static BrushSolid solid_of(const Draft *draft) {
    SceneBrush brush = brush_of(draft);
    BrushSolid solid = brush_solid_make(&brush, &draft->transform);
    orr_blob_release(brush.clips);
    return solid;
}

static bool has_volume(const Draft *draft) {
    BrushSolid solid = solid_of(draft);
    brush_solid_outline(&solid);
    bool has = solid.facets.count;
    brush_solid_free(&solid);
    return has;
}

static void store(OrrWorld *world, OrrEntity node, const Draft *draft) {
    SceneBrush brush = brush_of(draft);
    orr_entity_set(world, node, SCENE_BRUSH, &brush);
    orr_blob_release(brush.clips);
}

// Creating

static bool run_create(EditAction *action) {
    const EditCommand *command = action->command;
    const EditNewBrush *made = command->value;
    char label[32];
    snprintf(label, sizeof label, "%s%s", scene_brush_shapes[made->brush.shape],
             made->brush.operation == SCENE_SUBTRACT ? " cut" : "");
    label[0] = (char)toupper(label[0]);
    OrrName name = command->text ? orr_name(command->text)
                                 : edit_names_for_node(action->document->names, label);
    OrrEntity node =
        edit_check_name(name, action->error) ? edit_place_node(action, name) : ORR_NO_ENTITY;
    if (!command->position) {
        orr_entity_set(action->world, node, SCENE_TRANSFORM, &made->transform);
    }
    orr_entity_set(action->world, node, SCENE_BRUSH, &made->brush);
    return node.index;
}

EditCommand edit_brush_create(const EditNewBrush *made) {
    static const EditOperation operation = {"Create", run_create};
    return (EditCommand){EDIT_OPERATE, .operation = &operation, .value = made,
                         .value_size = sizeof *made};
}

// Pushing

/// Takes off the noise that sums of floats leave on what should be round numbers.
static float tidy(double metres) {
    double whole = round(metres * 2 * BRUSH_UNITS) / (2 * BRUSH_UNITS);
    return (float)(fabs(whole - metres) < 5e-6 ? whole : metres);
}

static bool push_side(Draft *draft, const BrushSolid *old, EditPush push) {
    int axis = (int)push.side / 2;
    float *size = &draft->transform.scale[axis], before = *size;
    float mirror = before < 0 ? -1 : 1, end = push.side % 2 ? -1 : 1;
    float growth = push.distance / (2 * scene_brush_half_size(&draft->brush).raw[axis]);
    *size = tidy((double)before + (double)(mirror * growth));
    for (int i = 0; i < 3; i++) {
        float shift = old->axes.raw[axis][i] * end * mirror * push.distance / 2;
        draft->transform.translation[i] = tidy((double)old->origin.raw[i] + (double)shift);
    }
    for (size_t i = 0; i < draft->clip_count; i++) {
        vec4s *clip = &draft->clips[i];
        clip->w += clip->raw[axis] * end * push.distance / 2 / fabsf(before);
        clip->raw[axis] *= *size / before;
    }
    return *size * mirror > 0;
}

static void push_clip(Draft *draft, const BrushSolid *old, EditPush push) {
    vec4s *clip = &draft->clips[push.side - SCENE_FIRST_CLIP];
    clip->w -= push.distance * glms_vec3_norm(glms_vec3_div(glms_vec3(*clip), old->size));
}

static void hold_textures(OrrWorld *world, OrrEntity node, BrushSolid *old, const Draft *draft) {
    BrushSolid solid = solid_of(draft);
    for (uint32_t i = 0; i < SCENE_FIRST_CLIP + draft->clip_count; i++) {
        SceneSurface was = scene_surface_get(world, node, i), surface = was;
        if (was.flags & SCENE_SURFACE_LOCKED) {
            brush_surface_hold(old, &was, &solid, i, &surface);
            scene_surface_set(world, node, i, &surface);
        }
    }
    brush_solid_free(&solid);
}

static bool run_push(EditAction *action) {
    const EditPush *push = action->command->value;
    OrrEntity node = action->targets.items[0];
    Draft draft;
    if (!read_draft(action->world, node, &draft, action->error)) {
        return false;
    }
    if (push->side >= SCENE_FIRST_CLIP + draft.clip_count) {
        return edit_refuse(action->world, node, action->error, "has no such face");
    }
    BrushSolid old = solid_of(&draft);
    bool remains = old.pieces.count;
    if (remains && push->side < SCENE_FIRST_CLIP) {
        remains = push_side(&draft, &old, *push);
    } else if (remains) {
        push_clip(&draft, &old, *push);
    }
    remains = remains && has_volume(&draft);
    if (remains) {
        orr_entity_set(action->world, node, SCENE_TRANSFORM, &draft.transform);
        store(action->world, node, &draft);
        hold_textures(action->world, node, &old, &draft);
    }
    brush_solid_free(&old);
    return remains ||
           edit_refuse(action->world, node, action->error, "would be left empty, or too large");
}

EditCommand edit_brush_push(const OrrEntity *brush, const EditPush *push) {
    static const EditOperation operation = {"Push a face of", run_push, .needs_targets = true};
    return (EditCommand){
        EDIT_OPERATE, brush, 1, .operation = &operation, .value = push, .value_size = sizeof *push};
}

// Clipping

/// Returns the draft with one more clip, which keeps the near part or the far one.
static Draft clipped(const OrrWorld *world, OrrEntity node, Draft draft, const EditClip *clip,
                     bool keeps_far) {
    mat4s matrix = scene_world_matrix(world, node);
    vec4s plane;
    for (int i = 0; i < 3; i++) {
        plane.raw[i] = glms_vec3_dot(clip->normal, glms_vec3(matrix.col[i]));
    }
    plane.w = glms_vec3_dot(clip->normal, glms_vec3_sub(glms_vec3(matrix.col[3]), clip->point));
    draft.clips[draft.clip_count++] = keeps_far ? glms_vec4_negate(plane) : plane;
    return draft;
}

BrushSolid edit_brush_offcut(const OrrWorld *world, OrrEntity brush, const EditClip *clip) {
    Draft draft;
    if (!read_draft(world, brush, &draft, &(OrrError){0}) || draft.clip_count == SCENE_MOST_CLIPS) {
        return (BrushSolid){0};
    }
    draft = clipped(world, brush, draft, clip, true);
    return solid_of(&draft);
}

static void add_other_half(EditAction *action, OrrEntity node, const Draft *draft) {
    OrrWorld *world = action->world;
    SceneLabel storage;
    SceneName name = {
        edit_names_numbered(action->document->names, scene_label(world, node, &storage))};
    OrrValue values[] = {{SCENE_NAME, &name}, {SCENE_TRANSFORM, &draft->transform}};
    OrrEntity half = orr_entity_create(world, &(OrrEntityDesc){0, orr_entity_parent(world, node),
                                                               orr_entity_next_sibling(world, node),
                                                               values, ORR_COUNT(values)});
    store(world, half, draft);
    const SceneSurfaces *surfaces = orr_entity_get(world, node, SCENE_SURFACES);
    if (surfaces) {
        SceneSurfaces copy = *surfaces;
        orr_entity_set(world, half, SCENE_SURFACES, &copy);
    }
    base_array_push(&action->made, half);
    base_array_push(&action->made, node);
}

static bool run_clip(EditAction *action) {
    const EditClip *clip = action->command->value;
    OrrWorld *world = action->world;
    bool has_cut = false;
    BASE_EACH (node, &action->targets) {
        Draft draft;
        if (!read_draft(world, *node, &draft, action->error)) {
            return false;
        }
        if (draft.clip_count == SCENE_MOST_CLIPS) {
            return edit_refuse(world, *node, action->error, "has %d clips already",
                               SCENE_MOST_CLIPS);
        }
        Draft near = clipped(world, *node, draft, clip, false);
        Draft far = clipped(world, *node, draft, clip, true);
        if (!has_volume(&near) || !has_volume(&far)) {
            continue;
        }
        if (clip->keeps_both && draft.brush.operation == SCENE_INTERSECT) {
            return edit_refuse(world, *node, action->error,
                               "intersects, and its two halves would have nothing in common");
        }
        has_cut = true;
        store(world, *node, &near);
        if (clip->keeps_both) {
            add_other_half(action, *node, &far);
        }
    }
    return has_cut || orr_fail(action->error, "the plane goes through none of the brushes");
}

EditCommand edit_brush_clip(const OrrEntity *brushes, size_t count, const EditClip *clip) {
    static const EditOperation operation = {"Clip", run_clip, .needs_targets = true};
    return (EditCommand){EDIT_OPERATE,  brushes,
                         count,         .operation = &operation,
                         .value = clip, .value_size = sizeof *clip};
}

// Surfaces

typedef struct SurfacesValue {
    EditSurfaceChange change;
    uint32_t surfaces[]; ///< One for each of the command's targets.
} SurfacesValue;

static SceneSurface changed(BrushSolid *solid, uint32_t index, const SceneSurface *was,
                            const EditSurfaceChange *change) {
    if (change->parts & EDIT_SURFACE_RESET) {
        return SCENE_DEFAULT_SURFACE;
    }
    const SceneSurface *value = &change->value;
    SceneSurface surface = *was;
    surface.flags = (was->flags & ~change->flags) | (value->flags & change->flags);
    if ((surface.flags ^ was->flags) & SCENE_SURFACE_LOCKED) {
        brush_surface_hold(solid, was, solid, index, &surface);
    }
    for (uint32_t i = 0; i < 2; i++) {
        surface.scale[i] = (change->parts & EDIT_SURFACE_SCALE_U << i ? value : &surface)->scale[i];
        surface.pan[i] = (change->parts & EDIT_SURFACE_PAN_U << i ? value : &surface)->pan[i];
    }
    surface.rotation = (change->parts & EDIT_SURFACE_ROTATION ? value : &surface)->rotation;
    surface.material = (change->parts & EDIT_SURFACE_MATERIAL ? value : &surface)->material;
    if (change->parts & EDIT_SURFACE_FIT) {
        brush_surface_fit(solid, index, &surface);
    }
    return surface;
}

static bool run_surfaces(EditAction *action) {
    const EditCommand *command = action->command;
    const SurfacesValue *value = command->value;
    OrrWorld *world = action->world;
    OrrEntity material = value->change.value.material;
    if (value->change.parts & EDIT_SURFACE_MATERIAL && material.index &&
        !orr_entity_get(world, material, SCENE_MATERIAL)) {
        return edit_refuse(world, material, action->error, "is not a material");
    }
    for (size_t i = 0; i < command->target_count; i++) {
        OrrEntity node = command->targets[i];
        Draft draft;
        if (!orr_entity_alive(world, node)) {
            continue;
        }
        if (!read_draft(world, node, &draft, action->error)) {
            return false;
        }
        if (value->surfaces[i] >= SCENE_FIRST_CLIP + draft.clip_count) {
            return edit_refuse(world, node, action->error, "has no such face");
        }
        BrushSolid solid = solid_of(&draft);
        SceneSurface was = scene_surface_get(world, node, value->surfaces[i]);
        SceneSurface surface = changed(&solid, value->surfaces[i], &was, &value->change);
        scene_surface_set(world, node, value->surfaces[i], &surface);
        brush_solid_free(&solid);
    }
    return true;
}

EditCommand edit_surfaces_change(Arena *arena, const BrushFace *faces, size_t count,
                                 const EditSurfaceChange *change) {
    static const EditOperation operation = {"Change", run_surfaces, .needs_targets = true};
    size_t size = sizeof(SurfacesValue) + count * sizeof(uint32_t);
    SurfacesValue *value = base_arena_alloc(arena, size);
    OrrEntity *targets = BASE_ARENA_NEW(arena, OrrEntity, count);
    value->change = *change;
    for (size_t i = 0; i < count; i++) {
        targets[i] = faces[i].brush;
        value->surfaces[i] = faces[i].surface;
    }
    const char *verb = change->parts & EDIT_SURFACE_RESET ? "Reset"
                       : change->parts & EDIT_SURFACE_FIT ? "Fit"
                                                          : "Change";
    return (EditCommand){
        EDIT_OPERATE,
        targets,
        count,
        .operation = &operation,
        .value = value,
        .value_size = size,
        .label = base_arena_format(arena, "%s %zu surface%s", verb, count, count == 1 ? "" : "s")};
}

/// What tools ask about brushes.
#include "base/math.h"
#include "level/brush/state.h"
#include "scene/shown.h"
#include "scene/transform.h"

BrushSolid *brush_solid_of(Level *level, OrrEntity brush) {
    const BrushState *state = level_state(level, &brush_generator);
    BrushRecord *record = brush_lookup(&state->records, brush.index);
    return record && orr_entity_equal(record->entity, brush) ? &record->solid : NULL;
}

void brush_visit(Level *level, void (*visit)(void *user, OrrEntity brush, BrushSolid *solid),
                 void *user) {
    const BrushState *state = level_state(level, &brush_generator);
    BRUSH_EACH(BrushRecord, record, &state->records) {
        if (record->group) {
            visit(user, record->entity, &record->solid);
        }
    }
}

BrushCounts brush_counts(const Level *level) {
    return ((const BrushState *)level_state(level, &brush_generator))->counts;
}

/// In a group's space. Distances along it are the world's.
typedef struct Ray {
    vec3s origin, direction;
    bool hits_invisible;
    BrushHit hit;
} Ray;

static bool reaches(const Ray *ray, BrushBox box) {
    float enter = 0, leave = ray->hit.distance;
    for (int i = 0; i < 3; i++) {
        float low = (float)(box.min[i] - 8) / BRUSH_UNITS - ray->origin.raw[i];
        float high = (float)(box.max[i] + 8) / BRUSH_UNITS - ray->origin.raw[i];
        float speed = ray->direction.raw[i] == 0 ? 1e-20f : ray->direction.raw[i];
        enter = fmaxf(enter, fminf(low / speed, high / speed));
        leave = fminf(leave, fmaxf(low / speed, high / speed));
    }
    return enter <= leave;
}

/// Returns whether it is the nearest so far.
static bool meet_triangle(Ray *ray, vec3s a, vec3s b, vec3s c, bool two_sided) {
    const float slack = 1e-5f; // So that no ray slips between two triangles.
    vec3s ab = glms_vec3_sub(b, a), ac = glms_vec3_sub(c, a), arm = glms_vec3_sub(ray->origin, a);
    vec3s normal = glms_vec3_cross(ab, ac), moment = glms_vec3_cross(arm, ray->direction);
    float facing = -glms_vec3_dot(normal, ray->direction);
    if (facing == 0 || (facing < 0 && !two_sided)) {
        return false;
    }
    float u = glms_vec3_dot(ac, moment) / facing, v = -glms_vec3_dot(ab, moment) / facing;
    float distance = glms_vec3_dot(arm, normal) / facing;
    if (u < -slack || v < -slack || u + v > 1 + slack || distance < 0 ||
        distance >= ray->hit.distance) {
        return false;
    }
    ray->hit.distance = distance;
    ray->hit.normal = glms_vec3_scale(normal, facing < 0 ? -1 : 1);
    ray->hit.position =
        glms_vec3_add(a, glms_vec3_add(glms_vec3_scale(ab, u), glms_vec3_scale(ac, v)));
    return true;
}

static void meet_patch(const OrrWorld *world, Ray *ray, const BrushPatch *patch) {
    BASE_EACH (run, &patch->runs) {
        uint32_t flags = scene_surface_get(world, patch->brush, run->surface).flags;
        const BrushVertex *vertices = patch->vertices.items + run->first_vertex;
        const uint32_t *indices = patch->indices.items + run->first_index;
        bool counts = ray->hits_invisible || !(flags & SCENE_SURFACE_INVISIBLE);
        for (uint32_t i = 0; counts && i < run->index_count; i += 3) {
            if (meet_triangle(ray, vertices[indices[i]].position, vertices[indices[i + 1]].position,
                              vertices[indices[i + 2]].position, flags & SCENE_SURFACE_TWO_SIDED)) {
                ray->hit.face = (BrushFace){patch->brush, run->surface};
            }
        }
    }
}

static void meet_group(BrushState *state, Ray *ray, const BrushGroup *group) {
    BRUSH_EACH(BrushCell, cell, &group->cells) {
        if (!cell->node.index || !reaches(ray, brush_cell_box(cell))) {
            continue;
        }
        brush_cell_order(state, cell);
        if (cell->changed.min[0] <= cell->changed.max[0]) {
            brush_cell_carve(state, cell);
        }
        for (size_t i = 0; i < state->ordered.count; i++) {
            if (reaches(ray, state->ordered.items[i]->solid.box)) {
                meet_patch(state->world, ray, &cell->patches.items[i]);
            }
        }
    }
}

BrushHit brush_raycast(Level *level, vec3s origin, vec3s direction, bool hits_invisible) {
    BrushState *state = level_state(level, &brush_generator);
    BrushHit best = {.distance = FLT_MAX};
    BRUSH_EACH(BrushGroup, group, &state->groups) {
        if (!scene_is_shown(state->world, group->holder)) {
            continue;
        }
        mat4s matrix = scene_world_matrix(state->world, group->parent);
        mat4s inverse = glms_mat4_inv(matrix);
        Ray ray = {glms_mat4_mulv3(inverse, origin, 1), glms_mat4_mulv3(inverse, direction, 0),
                   hits_invisible, .hit.distance = best.distance};
        if (isfinite(glms_vec3_norm2(ray.origin) + glms_vec3_norm2(ray.direction))) {
            meet_group(state, &ray, group);
        }
        if (ray.hit.face.brush.index) {
            best = ray.hit;
            best.position = glms_mat4_mulv3(matrix, best.position, 1);
            best.normal =
                glms_vec3_normalize(glms_mat4_mulv3(glms_mat4_transpose(inverse), best.normal, 0));
        }
    }
    return best;
}

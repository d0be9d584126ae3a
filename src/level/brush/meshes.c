/// From a cell's triangles to its node's mesh and collider.
#include "base/blob.h"
#include "base/math.h"
#include "level/brush/state.h"
#include "scene/physics.h"

/// The collider has a model of its own only if some surface makes it differ from what is drawn.
enum { DRAWN_SLOT, SOLID_SLOT };

#define MAKES_MODELS_DIFFER                                                                        \
    (SCENE_SURFACE_INVISIBLE | SCENE_SURFACE_NO_COLLISION | SCENE_SURFACE_TWO_SIDED)

/// A run, and where it goes.
typedef struct Part {
    const BrushPatch *patch;
    const BrushRun *run;
    OrrEntity material;
    bool reversed;
} Part;

typedef BASE_ARRAY(Part) Parts;

/// A material that the user has taken off, like one that they have put on, lasts until a rebuild.
static bool has_materials(const OrrWorld *world, OrrEntity model) {
    for (OrrEntity each = orr_entity_first_child(world, model); each.index;
         each = orr_entity_next_sibling(world, each)) {
        const ScenePrimitive *primitive = orr_entity_get(world, each, SCENE_PRIMITIVE);
        if (!primitive ||
            (primitive->material.index && !orr_entity_alive(world, primitive->material))) {
            return false;
        }
    }
    return true;
}

bool brush_cell_is_current(const BrushState *state, const BrushCell *cell, uint64_t stamp) {
    const SceneMesh *mesh = orr_entity_get(state->world, cell->node, SCENE_MESH);
    const OrrCollider *collider = orr_entity_get(state->world, cell->node, SCENE_COLLIDER);
    bool has_own = collider && collider->model.index;
    return (mesh || has_own) &&
           (!mesh || (level_model_is_current(state->level, cell->node, mesh->model, stamp) &&
                      has_materials(state->world, mesh->model))) &&
           (!has_own || level_model_is_current(state->level, cell->node, collider->model, stamp));
}

bool brush_cell_has_surface(const BrushCell *cell) {
    BASE_EACH (patch, &cell->patches) {
        if (patch->runs.count) {
            return true;
        }
    }
    return false;
}

static OrrEntity material_of(BrushState *state, OrrEntity brush, const SceneSurface *surface) {
    if (orr_entity_get(state->world, surface->material, SCENE_MATERIAL)) {
        return surface->material;
    }
    const BrushRecord *record = brush_lookup(&state->records, brush.index);
    OrrEntity shared = record->solid.brush.material;
    return orr_entity_get(state->world, shared, SCENE_MATERIAL) ? shared
                                                                : brush_grid_material(state);
}

/// Returns whether the two differ.
static bool sort_out(BrushState *state, const BrushCell *cell, Parts *drawn, Parts *solid) {
    uint32_t flags = 0;
    BASE_EACH (patch, &cell->patches) {
        BASE_EACH (run, &patch->runs) {
            SceneSurface surface = scene_surface_get(state->world, patch->brush, run->surface);
            flags |= surface.flags;
            if (!(surface.flags & SCENE_SURFACE_NO_COLLISION)) {
                base_array_push(solid, (Part){patch, run});
            }
            if (surface.flags & SCENE_SURFACE_INVISIBLE) {
                continue;
            }
            OrrEntity material = material_of(state, patch->brush, &surface);
            base_array_push(drawn, (Part){patch, run, material});
            if (surface.flags & SCENE_SURFACE_TWO_SIDED) {
                base_array_push(drawn, (Part){patch, run, material, .reversed = true});
            }
        }
    }
    return flags & MAKES_MODELS_DIFFER;
}

typedef struct Lists {
    vec3s *positions, *normals;
    vec2s *uvs;
    uint32_t *indices;
    uint32_t vertex_count;
} Lists;

static void append(Lists *lists, const Part *part) {
    const BrushRun *run = part->run;
    const BrushVertex *vertices = part->patch->vertices.items + run->first_vertex;
    const uint32_t *indices = part->patch->indices.items + run->first_index;
    for (uint32_t i = 0; i < run->index_count; i++) {
        *lists->indices++ =
            lists->vertex_count + indices[part->reversed ? run->index_count - 1 - i : i];
    }
    for (uint32_t i = 0; i < run->vertex_count; i++) {
        uint32_t at = lists->vertex_count++;
        lists->positions[at] = vertices[i].position;
        if (lists->normals) {
            lists->normals[at] = glms_vec3_scale(vertices[i].normal, part->reversed ? -1 : 1);
            lists->uvs[at] = vertices[i].uv;
        }
    }
}

static void *reserve(OrrBlob **blob, size_t size) {
    void *data;
    *blob = base_blob_reserve(size, &data);
    BASE_ASSERT(data);
    return data;
}

/// With no material, it is only for collisions.
static ScenePrimitive gather(const Parts *parts, OrrEntity material) {
    size_t vertices = 0, indices = 0;
    BASE_EACH (part, parts) {
        if (orr_entity_equal(part->material, material)) {
            vertices += part->run->vertex_count;
            indices += part->run->index_count;
        }
    }
    ScenePrimitive primitive = {material, SCENE_TRIANGLES};
    Lists lists = {.positions = reserve(&primitive.positions, vertices * sizeof(vec3s)),
                   .indices = reserve(&primitive.indices, indices * sizeof(uint32_t))};
    if (material.index) {
        lists.normals = reserve(&primitive.normals, vertices * sizeof(vec3s));
        lists.uvs = reserve(&primitive.uv0, vertices * sizeof(vec2s));
    }
    BASE_EACH (part, parts) {
        if (orr_entity_equal(part->material, material)) {
            append(&lists, part);
        }
    }
    return primitive;
}

/// A primitive for each material.
static OrrEntity write_model(BrushState *state, OrrEntity node, uint32_t slot, uint64_t stamp,
                             const Parts *parts) {
    BASE_ARRAY(ScenePrimitive) primitives = {0};
    BASE_EACH (part, parts) {
        bool is_new = true;
        BASE_EACH (primitive, &primitives) {
            is_new = is_new && !orr_entity_equal(primitive->material, part->material);
        }
        if (is_new) {
            base_array_push(&primitives, gather(parts, part->material));
        }
    }
    OrrEntity model =
        level_set_model(state->level, node, slot, stamp, primitives.items, primitives.count);
    BASE_EACH (primitive, &primitives) {
        orr_blob_release(primitive->indices);
        orr_blob_release(primitive->positions);
        orr_blob_release(primitive->normals);
        orr_blob_release(primitive->uv0);
    }
    base_array_free(&primitives);
    return model;
}

static void set_mesh(OrrWorld *world, OrrEntity node, OrrEntity model) {
    const SceneMesh *old = orr_entity_get(world, node, SCENE_MESH);
    if (!model.index) {
        orr_entity_remove(world, node, SCENE_MESH);
    } else if (!old || !orr_entity_equal(old->model, model)) {
        orr_entity_set(world, node, SCENE_MESH, &(SceneMesh){model});
    }
}

static void set_collider(OrrWorld *world, OrrEntity node, bool collides, OrrEntity model) {
    const OrrCollider *old = orr_entity_get(world, node, SCENE_COLLIDER);
    OrrCollider collider = old ? *old : (OrrCollider)SCENE_DEFAULT_COLLIDER;
    collider.model = model;
    if (!collides) {
        orr_entity_remove(world, node, SCENE_COLLIDER);
    } else if (!old || !orr_entity_equal(old->model, model)) {
        orr_entity_set(world, node, SCENE_COLLIDER, &collider);
    }
}

void brush_cell_write(BrushState *state, const BrushCell *cell, uint64_t stamp) {
    Parts drawn = {0}, solid = {0};
    bool differ = sort_out(state, cell, &drawn, &solid), collides = solid.count;
    solid.count = differ ? solid.count : 0;
    set_mesh(state->world, cell->node, write_model(state, cell->node, DRAWN_SLOT, stamp, &drawn));
    set_collider(state->world, cell->node, collides,
                 write_model(state, cell->node, SOLID_SLOT, stamp, &solid));
    base_array_free(&drawn);
    base_array_free(&solid);
    state->counts.cells++;
}

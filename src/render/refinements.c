/// Tangents and levels of detail are derived on the job system. A part draws without them until
/// they arrive.
#include "asset/mesh.h"
#include "base/math.h"
#include "render/renderer.h"

#include <stdatomic.h>
#include <string.h>

/// With fewer triangles than this, the extra draws cost more than they save.
enum { LEAST_SIMPLIFIED = 1024 };

struct RenderRefinement {
    RenderRefinementKind kind;
    uint32_t model;
    ScenePrimitive source; ///< The part holds its blobs, and waits for the job before it goes.
    size_t index_count;
    AssetProject *project;
    Job job;
    atomic_bool is_unwanted;
    Buffer result;
};

/// NULL unless the primitive has one for each vertex.
static const float *attribute(const ScenePrimitive *source, const OrrBlob *blob, size_t size) {
    bool is_whole = orr_blob_size(blob) >= scene_primitive_vertex_count(source) * size;
    return is_whole ? orr_blob_data(blob) : NULL;
}

static void derive(void *user) {
    RenderRefinement *refinement = user;
    if (refinement->is_unwanted) {
        return;
    }
    const ScenePrimitive *source = &refinement->source;
    uint32_t *indices = base_alloc(MEMORY_RENDER, refinement->index_count * sizeof *indices);
    render_list_indices(source, (Range){0, refinement->index_count}, indices);
    AssetMesh mesh = {orr_blob_data(source->positions),
                      attribute(source, source->normals, sizeof(vec3)),
                      attribute(source, source->uv0, sizeof(vec2)),
                      scene_primitive_vertex_count(source),
                      indices,
                      refinement->index_count};
    (refinement->kind == RENDER_TANGENTS ? asset_mesh_derive_tangents : asset_mesh_derive_levels)(
        &mesh, asset_project_cache(refinement->project), &refinement->result);
    base_free(indices);
}

static bool could_gain(const RenderDevice *device, const RenderPart *part,
                       RenderRefinementKind kind) {
    const ScenePrimitive *source = &part->source;
    if (part->topology != GPU_TRIANGLES || !part->indices.size) {
        return false;
    }
    if (kind == RENDER_TANGENTS) {
        return !source->tangents && attribute(source, source->normals, sizeof(vec3)) &&
               attribute(source, source->uv0, sizeof(vec2));
    }
    // The simplifier sees neither a morph nor a pattern that is painted on the vertices. A skin
    // will do, since a level's edges are too short on the screen for a bend to show.
    return device->derived.levels_of_detail && !(part->box.flags & PART_MORPHED) &&
           !source->colors && part->indices.size / 3 >= LEAST_SIMPLIFIED;
}

void render_refinement_request(Renderer *renderer, uint32_t model, RenderPart *part,
                               RenderRefinementKind kind) {
    RenderDevice *device = renderer->device;
    if (part->requested[kind] || !could_gain(device, part, kind)) {
        return;
    }
    RenderRefinement *refinement = BASE_NEW(MEMORY_RENDER, RenderRefinement);
    *refinement = (RenderRefinement){kind, model, part->source, part->indices.size,
                                     render_device_retain_project(device)};
    refinement->job = base_job_submit(device->jobs, derive, refinement, NULL, 0);
    part->requested[kind] = true;
    part->refinements[kind] = refinement;
    base_array_push(&renderer->models.refinements, refinement);
}

void render_refinements_cancel(Renderer *renderer, RenderPart *part) {
    for (size_t kind = 0; kind < RENDER_REFINEMENT_COUNT; kind++) {
        if (part->refinements[kind]) {
            part->refinements[kind]->is_unwanted = true;
            base_job_wait(renderer->device->jobs, part->refinements[kind]->job);
        }
    }
}

static void add_levels(Renderer *renderer, RenderPart *part, const AssetMeshLevels *levels) {
    RenderPool *pool = &renderer->models.indices;
    const uint32_t *indices = levels->indices;
    part->box.pixel_sizes =
        glms_vec4_broadcast(FLT_MAX); // No pixel calls for a level that it lacks.
    for (uint32_t i = 0; i < levels->count; i++) {
        Range range = render_pool_take(pool, levels->index_counts[i]);
        if (!range.size) {
            break;
        }
        memcpy(render_pool_write(pool, range), indices, range.size * sizeof *indices);
        gpu_limit_backlog(renderer->gpu);
        indices += range.size;
        part->levels[part->box.level_count++] = range;
        part->box.pixel_sizes.raw[i] = levels->pixel_sizes[i];
        renderer->batches.stale = true;
    }
}

static void apply(Renderer *renderer, const RenderRefinement *refinement) {
    BASE_EACH (part, &renderer->models.slots.items[refinement->model].parts) {
        if (part->refinements[refinement->kind] != refinement) {
            continue;
        }
        part->refinements[refinement->kind] = NULL;
        if (refinement->kind == RENDER_TANGENTS) {
            render_part_write_vertices(renderer, part, (const void *)refinement->result.data);
            part->is_skinned = false;
            renderer->version++;
        } else {
            add_levels(renderer, part, (const void *)refinement->result.data);
        }
    }
}

void render_refinements_advance(Renderer *renderer, bool wait_for_all) {
    Jobs *jobs = renderer->device->jobs;
    RenderModels *models = &renderer->models;
    size_t sent = 0;
    for (size_t i = models->refinements.count; i-- > 0;) {
        RenderRefinement *refinement = models->refinements.items[i];
        if (!wait_for_all &&
            (sent >= RENDER_UPLOAD_LIMIT || !base_job_finished(jobs, refinement->job))) {
            continue;
        }
        base_job_wait(jobs, refinement->job);
        if (!refinement->is_unwanted) {
            apply(renderer, refinement);
            sent += refinement->result.size;
        }
        asset_project_release(refinement->project);
        base_buffer_free(&refinement->result);
        base_free(refinement);
        models->refinements.items[i] = base_array_last(&models->refinements);
        models->refinements.count--;
    }
}

/// Skins each posed node once, in a compute pass, for every view and pass to draw from.
///
/// A part has a buffer with room for all of its model's crowd, so one dispatch skins them and one
/// instanced draw shows them. A part with no such buffer is skinned by the vertex shaders: so it is
/// when the buffer would be too large, or when the model has instances outside its crowd.
#include "render/renderer.h"

#include "base/hash.h"
#include "base/math.h"

GPU_DECLARE_SHADER(skin_comp);

#define LARGEST_BUFFER ((size_t)512 << 20)
#define STORAGE_ALIGNMENT 256

/// Joints past this many are measured as if they didn't move, since no skin in a file has them.
enum { MOST_JOINTS = 1 << 16 };

// Seats

static RenderCrowd *crowd_for(RenderPoses *poses, uint32_t model) {
    const uint64_t *known = base_map_find(&poses->crowd_of_model, model + 1);
    if (known) {
        return (RenderCrowd *)(uintptr_t)*known;
    }
    RenderCrowd *crowd = BASE_NEW(MEMORY_RENDER, RenderCrowd);
    crowd->model = model;
    base_map_put(&poses->crowd_of_model, model + 1, (uintptr_t)crowd);
    base_array_push(&poses->crowds, crowd);
    return crowd;
}

void render_crowds_seat(Renderer *renderer, RenderPose *pose, uint32_t model) {
    if ((pose->crowd ? pose->crowd->model : SHADER_NONE) == model) {
        return;
    }
    if (pose->crowd) {
        pose->crowd->seats.items[pose->seat] = NULL;
        base_array_push(&pose->crowd->free_seats, pose->seat);
    }
    RenderCrowd *crowd = model == SHADER_NONE ? NULL : crowd_for(&renderer->poses, model);
    pose->crowd = crowd;
    if (crowd && crowd->free_seats.count) {
        pose->seat = base_array_pop(&crowd->free_seats);
        crowd->seats.items[pose->seat] = pose;
    } else if (crowd) {
        pose->seat = (uint32_t)crowd->seats.count;
        base_array_push(&crowd->seats, pose);
    }
}

static void free_crowd(RenderCrowd *crowd) {
    base_array_free(&crowd->seats);
    base_array_free(&crowd->free_seats);
    base_array_free(&crowd->moved);
    base_array_free(&crowd->reaches);
    base_free(crowd);
}

void render_crowds_free(Renderer *renderer) {
    BASE_EACH (crowd, &renderer->poses.crowds) {
        free_crowd(*crowd);
    }
    base_array_free(&renderer->poses.crowds);
    base_map_free(&renderer->poses.crowd_of_model);
}

// Bounds

static SceneBounds *reach_of(RenderCrowd *crowd, float joint) {
    if (!(joint >= 0 && joint < MOST_JOINTS)) {
        return &crowd->rest;
    }
    while (crowd->reaches.count <= (size_t)joint) {
        base_array_push(&crowd->reaches, SCENE_EMPTY_BOUNDS);
    }
    return &crowd->reaches.items[(size_t)joint];
}

static void measure_part(RenderCrowd *crowd, const RenderPart *part) {
    const vec3s *positions = orr_blob_data(part->source.positions);
    const float *joints = orr_blob_data(part->source.joints);
    const float *weights = orr_blob_data(part->source.weights);
    for (size_t vertex = 0; vertex < part->vertices.size; vertex++) {
        SceneBounds point = {positions[vertex], positions[vertex]};
        if (!glms_vec3_isvalid(point.min)) {
            continue;
        }
        bool is_bound = false;
        for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
            if (weights[i] > 0) {
                SceneBounds *reach = reach_of(crowd, joints[i]);
                *reach = scene_bounds_union(*reach, point);
                is_bound = true;
            }
        }
        crowd->rest = is_bound ? crowd->rest : scene_bounds_union(crowd->rest, point);
    }
}

void render_crowd_measure(const Renderer *renderer, RenderCrowd *crowd) {
    const RenderModel *model = &renderer->models.slots.items[crowd->model];
    uint64_t geometry = 1;
    BASE_EACH (part, &model->parts) {
        geometry = base_hash_mix(geometry + part->geometry_key + part->deform_buffer.id);
    }
    if (crowd->geometry == geometry) {
        return;
    }
    crowd->geometry = geometry;
    crowd->reaches.count = 0;
    crowd->rest = SCENE_EMPTY_BOUNDS;
    BASE_EACH (part, &model->parts) {
        if (part->box.flags & PART_SKINNED) {
            measure_part(crowd, part);
        } else {
            crowd->rest = scene_bounds_union(crowd->rest, render_part_bounds(part));
        }
    }
}

// Skinning

typedef struct Work {
    const RenderPart *part;
    GpuSlice instances;
} Work;

typedef BASE_ARRAY(Work) WorkArray;

/// Gives the part a buffer with that many seats, or takes its buffer away if it can't have one.
static void fit(Gpu *gpu, RenderPart *part, size_t seats) {
    size_t most = BASE_MIN(gpu_info(gpu)->max_storage_size, LARGEST_BUFFER);
    size_t seat_size = part->vertices.size * SKINNED_VERTEX_SIZE;
    bool can = seats && part->deform_buffer.id && seats * seat_size <= most &&
               part->vertices.size * sizeof(RenderVertex) + STORAGE_ALIGNMENT <= most;
    if (!can || gpu_buffer_size(gpu, part->skinned) < seats * seat_size) {
        gpu_buffer_destroy(gpu, part->skinned);
        size_t size = BASE_MIN((seats + seats / 4) * seat_size, most);
        part->skinned = can ? gpu_buffer_create(gpu, size) : (GpuBuffer){0};
        part->is_skinned = false;
    }
}

static GpuSlice list_everyone(const Renderer *renderer, const RenderCrowd *crowd) {
    GpuSlice slice;
    size_t count = crowd->seats.count - crowd->free_seats.count;
    uint32_t *next = gpu_transient(renderer->gpu, count * sizeof *next, &slice);
    BASE_EACH (pose, &crowd->seats) {
        if (*pose) {
            *next++ = renderer->instances.nodes.items[(*pose)->node.index].first_instance;
        }
    }
    return slice;
}

static void plan(Renderer *renderer, RenderCrowd *crowd, WorkArray *works) {
    const RenderPoses *poses = &renderer->poses;
    RenderModel *model = &renderer->models.slots.items[crowd->model];
    size_t members = crowd->seats.count - crowd->free_seats.count;
    bool ahead = members && members == model->instances[0] + model->instances[1] &&
                 !poses->in_vertex_shaders;
    BASE_EACH (part, &model->parts) {
        fit(renderer->gpu, part, ahead ? crowd->seats.count : 0);
        part->is_skinned &= poses->shader_version == renderer->device->shader_version;
        if (part->skinned.id && !part->is_skinned) {
            base_array_push(works, (Work){part, list_everyone(renderer, crowd)});
        } else if (part->skinned.id && crowd->moved.count) {
            size_t size = crowd->moved.count * sizeof(uint32_t);
            base_array_push(
                works, (Work){part, gpu_transient_copy(renderer->gpu, crowd->moved.items, size)});
        }
        part->is_skinned = true;
    }
    crowd->moved.count = 0;
}

static void dispatch(const Renderer *renderer, const Work *work) {
    Gpu *gpu = renderer->gpu;
    const RenderPart *part = work->part;
    size_t start = part->vertices.start * sizeof(RenderVertex), lead = start % STORAGE_ALIGNMENT;
    size_t count = work->instances.size / sizeof(uint32_t) * part->vertices.size;
    const ShaderSkinning constants = {part->deform, (uint32_t)(lead / sizeof(uint32_t)),
                                      (uint32_t)count};
    gpu_set_constants(gpu, &constants, sizeof constants);
    gpu_set_buffer(gpu, BIND_DEFORM, (GpuSlice){part->deform_buffer});
    gpu_set_buffer(gpu, BIND_SKIN_SOURCE,
                   (GpuSlice){renderer->models.vertices.buffer, start - lead,
                              lead + part->vertices.size * sizeof(RenderVertex)});
    gpu_set_buffer(gpu, BIND_SKIN_MOVED, work->instances);
    gpu_set_buffer(gpu, BIND_SKIN_RESULT, (GpuSlice){part->skinned});
    render_dispatch(gpu, count);
}

static void use_results(Gpu *gpu, const WorkArray *works, GpuAccess access) {
    GpuUse *uses = base_alloc(MEMORY_RENDER, works->count * sizeof *uses);
    for (size_t i = 0; i < works->count; i++) {
        uses[i] = (GpuUse){access, works->items[i].part->skinned};
    }
    gpu_use(gpu, uses, works->count);
    base_free(uses);
}

static void run(Renderer *renderer, const WorkArray *works) {
    _Static_assert(sizeof(RenderVertex) == 52, "skin.comp reads vertices as words");
    Gpu *gpu = renderer->gpu;
    const GpuUse reads[] = {{GPU_READ, renderer->instances.pool.buffer},
                            {GPU_READ, renderer->poses.pool.buffer},
                            {GPU_READ, renderer->models.vertices.buffer}};
    gpu_use(gpu, reads, ORR_COUNT(reads));
    use_results(gpu, works, GPU_WRITE);
    gpu_pass_begin(gpu, &(GpuPassDesc){"skin"});
    render_set_pipeline(renderer->device, &(GpuPipelineDesc){.compute = GPU_SHADER(skin_comp)});
    gpu_set_buffer(gpu, BIND_INSTANCES, (GpuSlice){renderer->instances.pool.buffer});
    gpu_set_buffer(gpu, BIND_POSES, (GpuSlice){renderer->poses.pool.buffer});
    BASE_EACH (work, works) {
        dispatch(renderer, work);
    }
    gpu_pass_end(gpu);
    use_results(gpu, works, GPU_READ);
}

void render_crowds_skin(Renderer *renderer) {
    RenderPoses *poses = &renderer->poses;
    WorkArray works = {0};
    for (size_t i = poses->crowds.count; i-- > 0;) {
        RenderCrowd *crowd = poses->crowds.items[i];
        plan(renderer, crowd, &works);
        if (crowd->free_seats.count == crowd->seats.count) {
            base_map_remove(&poses->crowd_of_model, crowd->model + 1);
            base_array_remove(&poses->crowds, i);
            free_crowd(crowd);
        }
    }
    poses->shader_version = renderer->device->shader_version;
    if (works.count) {
        run(renderer, &works);
    }
    base_array_free(&works);
}

/// Blended surfaces must be drawn in order across materials, and a device without descriptor
/// indexing can change textures only between draws. So the CPU sorts these, and only these.
#include "render/passes/mesh.h"

#include "base/math.h"
#include "render/effects/passes.h"
#include "scene/transform.h"

#include <stdlib.h>

typedef struct Item {
    float depth;
    uint32_t batch, draw, instance;
} Item;

typedef BASE_ARRAY(Item) ItemArray;

static bool is_in_view(const RenderFrame *frame, const RenderPart *part, mat4s matrix,
                       vec4s center) {
    float radius = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        radius += glms_vec3_norm(glms_vec3(matrix.col[axis])) * part->box.extent.raw[axis];
    }
    const vec4s *sides = frame->cull.lists[frame->camera.index].sides.col;
    for (size_t i = 0; i < 4 && !part->deform_buffer.id; i++) {
        if (glms_vec4_dot(sides[i], center) < -radius * glms_vec3_norm(glms_vec3(sides[i]))) {
            return false;
        }
    }
    return true;
}

static void gather(const RenderFrame *frame, Item item, ItemArray *items) {
    const Renderer *renderer = frame->renderer;
    const RenderDraw *draw = &renderer->batches.draws.items[item.draw];
    const RenderNode *nodes = renderer->instances.nodes.items;
    for (uint32_t index = renderer->models.slots.items[draw->model].first_node; index;
         index = nodes[index].next) {
        OrrEntity entity = world_entity_at(renderer->world, index);
        mat4s placement = scene_world_matrix(renderer->world, entity);
        const SceneInstancing *instancing =
            orr_entity_get(renderer->world, entity, SCENE_INSTANCING);
        for (uint32_t i = 0; i < nodes[index].instance_count; i++) {
            mat4s matrix = render_instance_matrix(placement, instancing, i);
            vec4s center = glms_mat4_mulv(matrix, glms_vec4(glms_vec3(draw->part->box.center), 1));
            item.depth = glms_vec3_dot(glms_vec3(center), glms_vec3(frame->uniforms.forward));
            item.instance = nodes[index].first_instance + i;
            if (render_matrix_mirrors(&matrix) == draw->mirrored && !isnan(item.depth) &&
                is_in_view(frame, draw->part, matrix, center)) {
                base_array_push(items, item);
            }
        }
    }
}

static int farthest_first(const void *left, const void *right) {
    const Item *a = left;
    const Item *b = right;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    uint64_t first = (uint64_t)a->draw << 32 | a->instance;
    uint64_t second = (uint64_t)b->draw << 32 | b->instance;
    return (first > second) - (first < second);
}

void render_meshes_blend(const RenderFrame *frame,
                         void (*bind)(const RenderFrame *frame, const RenderBatch *batch)) {
    const RenderBatches *batches = &frame->renderer->batches;
    ItemArray items = {.tag = MEMORY_RENDER};
    for (uint32_t i = 0; i < batches->all.count; i++) {
        const RenderBatch *batch = &batches->all.items[i];
        if (batch->surface.is_water && render_replaces_water(frame)) {
            continue;
        }
        for (uint32_t j = 0; batch->surface.alpha_mode == SCENE_BLEND && j < batch->draw_count;
             j++) {
            if (!batches->draws.items[batch->first_draw + j].level) {
                gather(frame, (Item){.batch = i, .draw = batch->first_draw + j}, &items);
            }
        }
    }
    if (!items.count) {
        return;
    }
    qsort(items.items, items.count, sizeof(Item), farthest_first);

    render_meshes_begin(frame, &frame->camera);
    GpuSlice slice;
    uint32_t *instances = gpu_transient(frame->gpu, items.count * sizeof *instances, &slice);
    gpu_set_instances(frame->gpu, slice);
    for (uint32_t first = 0, end = 0; first < items.count; first = end) {
        Item item = items.items[first];
        for (; end < items.count && items.items[end].draw == item.draw; end++) {
            instances[end] = items.items[end].instance;
        }
        if (!first || items.items[first - 1].batch != item.batch) {
            bind(frame, &batches->all.items[item.batch]);
        }
        const RenderPart *part = batches->draws.items[item.draw].part;
        gpu_draw_indexed(frame->gpu, (GpuDraw){(uint32_t)part->indices.size, end - first,
                                               (uint32_t)part->indices.start,
                                               (int32_t)part->vertices.start, first});
    }
    base_array_free(&items);
}

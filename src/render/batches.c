/// Lays out the indirect draws, sorted so that those with the same state are neighbours.
/// This costs the number of parts. Draws have room to spare, so new instances seldom cause it.
#include "render/renderer.h"

#include "base/log.h"

#include <stdlib.h>

void render_batches_free(Renderer *renderer) {
    RenderBatches *batches = &renderer->batches;
    base_array_free(&batches->draws);
    base_array_free(&batches->all);
    gpu_buffer_destroy(renderer->gpu, batches->models);
    gpu_buffer_destroy(renderer->gpu, batches->parts);
    gpu_buffer_destroy(renderer->gpu, batches->empty_draws);
}

/// glTF draws these without light.
static bool has_no_facing(const RenderPart *part) {
    return part->topology != GPU_TRIANGLES && !part->source.normals;
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/// Zero if the draws can share a batch.
static int compare_state(const RenderDraw *a, const RenderDraw *b) {
    int order = compare_numbers(a->part->deform_buffer.id, b->part->deform_buffer.id);
    order = order ? order : compare_numbers(a->part->topology, b->part->topology);
    order = order ? order : compare_numbers(has_no_facing(a->part), has_no_facing(b->part));
    order = order ? order : compare_numbers(a->mirrored, b->mirrored);
    return order ? order
                 : compare_numbers(world_entity_key(a->part->source.material),
                                   world_entity_key(b->part->source.material));
}

static int compare_draws(const void *left, const void *right) {
    const RenderDraw *a = left;
    const RenderDraw *b = right;
    int order = compare_state(a, b);
    order = order ? order : compare_numbers(a->part_index, b->part_index);
    return order ? order : compare_numbers(a->level, b->level);
}

static void *rewrite(Gpu *gpu, GpuBuffer *buffer, size_t size) {
    render_buffer_fit(gpu, buffer, size);
    return gpu_buffer_write(gpu, *buffer, 0, size);
}

static size_t visible_limit(const Renderer *renderer) {
    return gpu_info(renderer->gpu)->max_storage_size / MAX_LISTS / sizeof(uint32_t);
}

/// Any instance may be at any level, so each needs room for all. Short of room, there are none.
static void add_level_draws(Renderer *renderer) {
    RenderBatches *batches = &renderer->batches;
    size_t wanted = 0;
    BASE_EACH (draw, &batches->draws) {
        wanted += renderer->models.slots.items[draw->model].room[draw->mirrored] *
                  (draw->part->box.level_count + 1);
    }
    size_t count = wanted <= visible_limit(renderer) ? batches->draws.count : 0;
    for (size_t i = 0; i < count; i++) {
        for (RenderDraw draw = batches->draws.items[i];
             draw.level++ < draw.part->box.level_count;) {
            base_array_push(&batches->draws, draw);
        }
    }
}

/// Writes the table of models, and returns the number of parts.
static size_t list_draws(Renderer *renderer) {
    RenderBatches *batches = &renderer->batches;
    size_t model_count = renderer->models.slots.count;
    ShaderModel *table = rewrite(renderer->gpu, &batches->models, model_count * sizeof *table);
    uint32_t part_count = 0;
    batches->draws.count = 0;
    for (uint32_t slot = 0; slot < model_count; slot++) {
        RenderModel *model = &renderer->models.slots.items[slot];
        table[slot] = (ShaderModel){part_count, (uint32_t)model->parts.count};
        for (size_t mirrored = 0; mirrored < 2; mirrored++) {
            size_t count = model->instances[mirrored];
            model->room[mirrored] = count ? count + count / 4 + 4 : 0;
            for (uint32_t i = 0; count && i < model->parts.count; i++) {
                if (model->parts.items[i].indices.size) {
                    base_array_push(&batches->draws, (RenderDraw){slot, &model->parts.items[i],
                                                                  part_count + i, mirrored});
                }
            }
        }
        part_count += (uint32_t)model->parts.count;
    }
    add_level_draws(renderer);
    if (batches->draws.count) {
        qsort(batches->draws.items, batches->draws.count, sizeof(RenderDraw), compare_draws);
    }
    return part_count;
}

/// Gives each draw its room in a list of visible instances, and drops those that find none.
static void write_draws(Renderer *renderer) {
    RenderBatches *batches = &renderer->batches;
    const GpuInfo *info = gpu_info(renderer->gpu);
    size_t limit = visible_limit(renderer);
    GpuDraw *table =
        rewrite(renderer->gpu, &batches->empty_draws, batches->draws.count * sizeof *table);
    size_t kept = 0;
    batches->visible_count = 0;
    BASE_EACH (draw, &batches->draws) {
        size_t room = renderer->models.slots.items[draw->model].room[draw->mirrored];
        if (batches->visible_count + room <= limit) {
            Range indices = draw->level ? draw->part->levels[draw->level - 1] : draw->part->indices;
            table[kept] = (GpuDraw){
                .index_count = (uint32_t)indices.size,
                .first_index = (uint32_t)indices.start,
                .first_vertex = (int32_t)draw->part->vertices.start,
                .first_instance = (uint32_t)batches->visible_count,
            };
            batches->draws.items[kept++] = *draw;
            batches->visible_count += room;
        }
    }
    if (kept < batches->draws.count) {
        base_log(LOG_WARNING, "%s places at most %zu primitives, so part of the scene is not drawn",
                 info->name, limit);
    }
    batches->draws.count = kept;
}

static void write_parts(Renderer *renderer, size_t part_count) {
    RenderBatches *batches = &renderer->batches;
    ShaderPart *table = rewrite(renderer->gpu, &batches->parts, part_count * sizeof *table);
    ShaderPart *next = table;
    BASE_EACH (model, &renderer->models.slots) {
        BASE_EACH (part, &model->parts) {
            *next++ = (ShaderPart){part->box.center,
                                   part->box.extent,
                                   part->box.pixel_sizes,
                                   {SHADER_NONE, SHADER_NONE},
                                   part->box.flags};
        }
    }
    for (uint32_t i = 0; i < batches->draws.count; i++) {
        const RenderDraw *draw = &batches->draws.items[i];
        table[draw->part_index].draws[draw->mirrored] = i - draw->level;
        table[draw->part_index].level_count = draw->level;
    }
}

void render_batches_rebuild(Renderer *renderer) {
    RenderBatches *batches = &renderer->batches;
    size_t part_count = list_draws(renderer);
    write_draws(renderer);
    write_parts(renderer, part_count);
    batches->all.count = 0;
    for (uint32_t i = 0; i < batches->draws.count; i++) {
        if (!i || compare_state(&batches->draws.items[i - 1], &batches->draws.items[i]) != 0) {
            base_array_push(&batches->all, (RenderBatch){.first_draw = i});
        }
        base_array_last(&batches->all).draw_count++;
    }
    batches->stale = false;
}

void render_batches_resolve(Renderer *renderer) {
    BASE_EACH (batch, &renderer->batches.all) {
        const RenderPart *part = renderer->batches.draws.items[batch->first_draw].part;
        batch->surface = part->terrain.index
                             ? render_terrain_resolve(renderer, part->terrain)
                             : render_materials_resolve(renderer, part->source.material);
        batch->surface.variant |= has_no_facing(part) ? VARIANT_UNLIT : 0;
        for (uint32_t i = 0;
             batch->surface.values.takes_derived_tangents != 0 && i < batch->draw_count; i++) {
            const RenderDraw *draw = &renderer->batches.draws.items[batch->first_draw + i];
            render_refinement_request(renderer, draw->model, draw->part, RENDER_TANGENTS);
        }
    }
}

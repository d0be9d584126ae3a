/// A frame makes its pipelines one by one as it meets them, which on a first run takes most of its
/// time. A list from a rehearsal lets them all be compiled at once beforehand.
///
/// Each recipe is a GpuPipelineDesc without its pointers, and then the code of its three shaders.
#include "base/jobs.h"
#include "gpu/internal.h"

#include <string.h>

void gpu_recipes_add(Buffer *recipes, const GpuPipelineDesc *desc) {
    // Member by member, since the padding would differ from one run to the next.
    GpuPipelineDesc plain;
    memset(&plain, 0, sizeof plain);
    plain.vertex.size = desc->vertex.size;
    plain.fragment.size = desc->fragment.size;
    plain.compute.size = desc->compute.size;
    memcpy(plain.variants, desc->variants, sizeof plain.variants);
    for (size_t i = 0; i < ORR_COUNT(plain.attributes); i++) {
        plain.attributes[i].type = desc->attributes[i].type;
        plain.attributes[i].offset = desc->attributes[i].offset;
        plain.attributes[i].per_instance = desc->attributes[i].per_instance;
    }
    plain.vertex_stride = desc->vertex_stride;
    plain.instance_stride = desc->instance_stride;
    plain.topology = desc->topology;
    plain.wireframe = desc->wireframe;
    plain.clamp_depth = desc->clamp_depth;
    plain.blend = desc->blend;
    plain.depth = desc->depth;
    plain.color_format = desc->color_format;
    plain.depth_format = desc->depth_format;
    plain.samples = desc->samples;
    base_buffer_append(recipes, &plain, sizeof plain);
    base_buffer_append(recipes, desc->vertex.code, desc->vertex.size);
    base_buffer_append(recipes, desc->fragment.code, desc->fragment.size);
    base_buffer_append(recipes, desc->compute.code, desc->compute.size);
}

static bool read_recipe(const Buffer *recipes, size_t *offset, GpuPipelineDesc *desc) {
    if (recipes->size - *offset < sizeof *desc) {
        return false;
    }
    memcpy(desc, recipes->data + *offset, sizeof *desc);
    *offset += sizeof *desc;
    GpuShader *shaders[] = {&desc->vertex, &desc->fragment, &desc->compute};
    for (size_t i = 0; i < ORR_COUNT(shaders); i++) {
        if (shaders[i]->size > recipes->size - *offset) {
            return false;
        }
        shaders[i]->code = shaders[i]->size ? recipes->data + *offset : NULL;
        *offset += shaders[i]->size;
    }
    return true;
}

typedef struct Batch {
    const Gpu *gpu;
    BASE_ARRAY(GpuPipelineDesc) descs;
} Batch;

/// A failure is left for the frame that needs the pipeline to meet.
static void compile(void *user, size_t begin, size_t end) {
    const Batch *batch = user;
    for (size_t i = begin; i < end; i++) {
        VkPipeline pipeline = VK_NULL_HANDLE;
        gpu_pipeline_compile(batch->gpu, &batch->descs.items[i], &pipeline);
        vkDestroyPipeline(batch->gpu->device, pipeline, NULL);
    }
}

size_t gpu_precompile(Gpu *gpu, const Buffer *recipes, Jobs *jobs) {
    Batch batch = {gpu};
    size_t offset = 0;
    for (GpuPipelineDesc desc; read_recipe(recipes, &offset, &desc);) {
        base_array_push(&batch.descs, desc);
    }
    size_t count = batch.descs.count;
    base_jobs_for(jobs, gpu->live ? count : 0, 1, compile, &batch);
    base_array_free(&batch.descs);
    return count;
}

#include "render/graph.h"

typedef enum Progress { WAITING, STARTED, DONE } Progress;

typedef struct Run {
    const RenderGraph *graph;
    Gpu *gpu;
    void *user;
    Progress *progress;
} Run;

static uint64_t resource_of(GpuUse use) {
    return use.buffer.id ? use.buffer.id : use.texture.id;
}

static bool writes(const RenderPass *pass, uint64_t resource) {
    for (size_t i = 0; i < ORR_COUNT(pass->uses); i++) {
        GpuAccess access = pass->uses[i].access;
        if (resource_of(pass->uses[i]) == resource &&
            (access == GPU_WRITE || access == GPU_COPY_TO)) {
            return true;
        }
    }
    return pass->desc.color.id == resource || pass->desc.depth.id == resource;
}

static bool reads_midway(const RenderPass *pass, uint64_t resource) {
    for (size_t i = 0; i < ORR_COUNT(pass->uses) && pass->midway; i++) {
        if (pass->uses[i].access != GPU_ACCESS_NONE && resource_of(pass->uses[i]) == resource) {
            return true;
        }
    }
    return false;
}

static void run_pass(Run *run, size_t index);

/// Runs the resource's writers among the first `count` passes.
static void produce(Run *run, uint64_t resource, size_t count) {
    for (size_t i = 0; i < count && resource; i++) {
        if (writes(&run->graph->passes.items[i], resource)) {
            run_pass(run, i);
        }
    }
}

/// Runs all that must be done with the resource before the pass at `index` changes it.
static void make_way(Run *run, uint64_t resource, size_t index) {
    for (size_t i = 0; i < index && resource; i++) {
        const RenderPass *pass = &run->graph->passes.items[i];
        if (writes(pass, resource) || reads_midway(pass, resource)) {
            run_pass(run, i);
        }
    }
}

static void run_pass(Run *run, size_t index) {
    const RenderPass *pass = &run->graph->passes.items[index];
    if (run->progress[index] == DONE) {
        return;
    }
    if (run->progress[index] == STARTED) {
        base_panic("the render pass \"%s\" depends on itself", pass->desc.name);
    }
    run->progress[index] = STARTED;
    GpuUse uses[ORR_COUNT(pass->uses)];
    size_t use_count = 0;
    for (size_t i = 0; i < ORR_COUNT(pass->uses); i++) {
        if (pass->uses[i].access != GPU_ACCESS_NONE) {
            uint64_t resource = resource_of(pass->uses[i]);
            if (writes(pass, resource)) {
                make_way(run, resource, index);
            } else {
                produce(run, resource, pass->midway ? index : run->graph->passes.count);
            }
            uses[use_count++] = pass->uses[i];
        }
    }
    make_way(run, pass->desc.color.id, index);
    make_way(run, pass->desc.depth.id, index);

    gpu_use(run->gpu, uses, use_count);
    gpu_pass_begin(run->gpu, &pass->desc);
    pass->run(pass->user ? pass->user : run->user);
    gpu_pass_end(run->gpu);
    run->progress[index] = DONE;
}

void render_graph_add(RenderGraph *graph, const RenderPass *pass) {
    base_array_push(&graph->passes, *pass);
}

void render_graph_run(RenderGraph *graph, Gpu *gpu, GpuTexture output, void *user) {
    Run run = {graph, gpu, user, base_alloc(MEMORY_RENDER, graph->passes.count * sizeof(Progress))};
    produce(&run, output.id, graph->passes.count);
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = output}, 1);
    base_free(run.progress);
    base_array_free(&graph->passes);
}

/// Passes say what they read and write. Their order and their barriers follow from that.
#pragma once

#include "base/array.h"
#include "gpu/gpu.h"

typedef struct RenderPass {
    GpuPassDesc desc; ///< Its targets count as written.
    GpuUse uses[24];  ///< Those with no access are skipped.
    void (*run)(void *user);
    /// Reads resources as the passes added before it left them, and runs before later writers.
    bool midway;
    void *user; ///< For `run`, in place of the graph's.
} RenderPass;

/// A zeroed graph is empty and ready to use.
typedef struct RenderGraph {
    BASE_ARRAY(RenderPass) passes;
} RenderGraph;

void render_graph_add(RenderGraph *graph, const RenderPass *pass);
/// Runs the passes that `output` depends on, leaves it ready to sample, and frees the graph.
/// A resource's writers run in the order added, and before all that only read it,
/// unless those are `midway`.
void render_graph_run(RenderGraph *graph, Gpu *gpu, GpuTexture output, void *user);

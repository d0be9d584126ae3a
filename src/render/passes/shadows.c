/// Draws parts of a shadow map. They are small frames of their own, so a picture may redraw any
/// number of them, and one that redraws none culls for none.
#include "base/math.h"
#include "render/passes/lighting.h"
#include "render/passes/mesh.h"

GPU_DECLARE_SHADER(shadows_frag);

/// Under the sun, a mesh that spans fewer texels than this casts nothing.
#define LEAST_TEXELS 1.5f

typedef struct Round {
    RenderFrame frame;
    const RenderShadowTile *tiles; ///< One for each of the frame's lists.
    bool parallel;
} Round;

static void run(void *user) {
    const Round *round = user;
    const RenderFrame *frame = &round->frame;
    const RenderCoverage coverage = {
        .pipeline = {.vertex = GPU_SHADER(coverage_vert),
                     .clamp_depth = round->parallel, // What lies sunwards of a cascade shades it.
                     .depth = GPU_DEPTH_WRITE,
                     .depth_format = GPU_DEPTH32},
        .masked_fragment = GPU_SHADER(shadows_frag),
        .blend_cutoff = 0.5f,
        .casts_shadows = true,
    };
    for (uint32_t i = 0; i < frame->cull.list_count; i++) {
        const RenderShadowTile *tile = &round->tiles[i];
        gpu_set_viewport(frame->gpu, tile->viewport);
        gpu_set_scissor(frame->gpu, tile->scissor);
        gpu_clear_depth(frame->gpu, tile->scissor);
        render_meshes_cover(frame, &(RenderList){i, tile->view_projection}, &coverage);
    }
}

void render_shadows_draw(const RenderFrame *frame, const RenderShadowDesc *desc) {
    for (size_t first = 0; first < desc->tile_count; first += MAX_LISTS) {
        Round round = {render_frame_begin(frame->renderer, &frame->settings), desc->tiles + first,
                       desc->parallel};
        // Levels of detail go by the texel, since a shadow outlives the camera's place.
        ShaderCull *cull = &round.frame.cull;
        cull->eye = glms_vec4(desc->eye, 1);
        cull->pixel = desc->parallel ? (vec4s){.x = desc->texel} : (vec4s){.y = desc->texel / 3};
        for (size_t i = 0; i < BASE_MIN(desc->tile_count - first, MAX_LISTS); i++) {
            render_cull_list(&round.frame, round.tiles[i].volume, 0, 0);
            cull->lists[i].least_size = desc->parallel ? LEAST_TEXELS * desc->texel : 0;
        }
        const RenderPass pass = {
            .desc = {desc->name, .depth = desc->depths, .layer = desc->layer, .keep = true},
            .uses = {RENDER_MESH_USES(frame->renderer)},
            .run = run,
            .user = &round,
        };
        render_graph_add(&round.frame.graph, &pass);
        render_frame_run(&round.frame, desc->depths);
    }
}

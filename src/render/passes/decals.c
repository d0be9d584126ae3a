/// Lists the decals in view for the forward pass, with a bit for each in the tiles that it covers.
#include "base/math.h"
#include "render/passes/surfaces.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IN_VIEW = DECAL_WORDS * 32, TILE_WORDS = DECAL_TILES_X * DECAL_TILES_Y * DECAL_WORDS };

typedef struct Seen {
    const RenderDecal *decal;
    const ShaderDecal *look;
    vec2s least, most; ///< In clip space, and within the view.
    float area;
} Seen;

/// Returns false if it is out of view, or flat.
static bool measure(const RenderFrame *frame, Seen *seen) {
    mat4s to_clip = glms_mat4_mul(frame->camera.view_projection, seen->decal->box);
    vec2s least = {{1, 1}}, most = {{-1, -1}};
    uint32_t outside_all = UINT32_MAX;
    for (int i = 0; i < 8; i++) {
        vec4s p =
            glms_mat4_mulv(to_clip, (vec4s){{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1, 1}});
        outside_all &= (uint32_t)((p.x < -p.w) | (p.x > p.w) << 1 | (p.y < -p.w) << 2 |
                                  (p.y > p.w) << 3 | (p.w <= 0) << 4);
        // An edge that passes the eye may go anywhere on the screen.
        vec2s at = glms_vec2_divs((vec2s){{p.x, p.y}}, p.w);
        least = glms_vec2_minv(least, p.w > 0 ? at : (vec2s){{-1, -1}});
        most = glms_vec2_maxv(most, p.w > 0 ? at : (vec2s){{1, 1}});
    }
    seen->least = glms_vec2_clamp(least, -1, 1);
    seen->most = glms_vec2_clamp(most, -1, 1);
    seen->area = (seen->most.x - seen->least.x) * (seen->most.y - seen->least.y);
    return !outside_all && seen->area > 0 && isnormal(glms_mat4_det(seen->decal->box));
}

static int largest_first(const void *left, const void *right) {
    const Seen *a = left, *b = right;
    return (a->area < b->area) - (a->area > b->area);
}

static int lowest_first(const void *left, const void *right) {
    const RenderDecal *a = ((const Seen *)left)->decal, *b = ((const Seen *)right)->decal;
    if (a->source.order != b->source.order) {
        return a->source.order < b->source.order ? -1 : 1;
    }
    return (a->node.index > b->node.index) - (a->node.index < b->node.index);
}

static uint32_t tile_at(float clip, uint32_t count) {
    return BASE_MIN((uint32_t)((clip + 1) / 2 * (float)count), count - 1);
}

static void mark_tiles(uint32_t *tiles, const Seen *seen, size_t bit) {
    uint32_t left = tile_at(seen->least.x, DECAL_TILES_X),
             right = tile_at(seen->most.x, DECAL_TILES_X);
    uint32_t top = tile_at(seen->least.y, DECAL_TILES_Y),
             bottom = tile_at(seen->most.y, DECAL_TILES_Y);
    for (size_t y = top; y <= bottom; y++) {
        for (size_t x = left; x <= right; x++) {
            tiles[(x + DECAL_TILES_X * y) * DECAL_WORDS + bit / 32] |= 1u << bit % 32;
        }
    }
}

static ShaderDecal place(const RenderFrame *frame, const Seen *seen) {
    ShaderDecal decal = *seen->look;
    mat4s box = seen->decal->box;
    box.col[3] = glms_vec4_sub(box.col[3], glms_vec4(glms_vec3(frame->uniforms.eye), 0));
    mat4s inverse = glms_mat4_inv(box);
    render_matrix_rows(&inverse, decal.rows);
    decal.opacity *= seen->decal->source.opacity;
    decal.emissive.w = cosf(seen->decal->source.steepest);
    return decal;
}

GpuSlice render_list_decals(const RenderFrame *frame) {
    const RenderDecals *decals = &frame->renderer->materials.decals;
    if (!decals->features) { // No shader reads it, but something must be bound.
        return (GpuSlice){frame->renderer->poses.pool.buffer};
    }
    BASE_ARRAY(Seen) all = {.tag = MEMORY_RENDER};
    BASE_EACH (decal, &decals->shown) {
        uint64_t key = world_entity_key(decal->source.material);
        const uint64_t *look = key ? base_map_find(&decals->by_material, key) : NULL;
        Seen seen = {decal, look ? &decals->looks.items[*look] : NULL};
        if (look && measure(frame, &seen)) {
            base_array_push(&all, seen);
        }
    }
    if (all.count > MOST_IN_VIEW) {
        qsort(all.items, all.count, sizeof(Seen), largest_first);
        all.count = MOST_IN_VIEW;
    }
    if (all.count) {
        qsort(all.items, all.count, sizeof(Seen), lowest_first);
    }
    uint32_t tiles[TILE_WORDS] = {0};
    GpuSlice slice;
    char *bytes = gpu_transient(frame->gpu, sizeof tiles + all.count * sizeof(ShaderDecal), &slice);
    for (size_t i = 0; i < all.count; i++) {
        ShaderDecal decal = place(frame, &all.items[i]);
        memcpy(bytes + sizeof tiles + i * sizeof decal, &decal, sizeof decal);
        mark_tiles(tiles, &all.items[i], i);
    }
    memcpy(bytes, tiles, sizeof tiles);
    base_array_free(&all);
    return slice;
}

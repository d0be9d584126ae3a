/// The quads go to the GPU in one buffer, and a draw lasts until one needs another texture.
#include "render/hud.h"

#include "base/hash.h"
#include "base/math.h"
#include "base/profile.h"
#include "render/frame.h"
#include "render/hud/hud_data.h"

GPU_DECLARE_SHADER(hud_vert);
GPU_DECLARE_SHADER(hud_frag);
GPU_DECLARE_SHADER(hud_behind_frag);

/// The longest side of a camera's picture.
#define MOST_PIXELS 4096.0f

typedef struct Batch {
    RenderMap source; ///< None while its quads are all plain.
    uint32_t first, count;
} Batch;

/// What a camera sees, at one size.
typedef struct Monitor {
    OrrEntity camera;
    uint32_t width, height;
    RenderView *view;
    bool used;
} Monitor;

struct RenderHud {
    Renderer *renderer;
    GpuTexture atlas, picture;
    uint64_t atlas_revision;
    uint64_t fingerprint; ///< Of `picture`.
    BASE_ARRAY(Monitor) monitors;
    BASE_ARRAY(ShaderHudQuad) quads;
    BASE_ARRAY(Batch) batches;
};

static const GpuSampler smooth = {.first_level_only = true};

RenderHud *render_hud_create(Renderer *renderer) {
    RenderHud *overlay = BASE_NEW(MEMORY_RENDER, RenderHud);
    overlay->renderer = renderer;
    return overlay;
}

void render_hud_destroy(RenderHud *overlay) {
    if (!overlay) {
        return;
    }
    BASE_EACH (monitor, &overlay->monitors) {
        render_view_destroy(monitor->view);
    }
    gpu_texture_destroy(overlay->renderer->gpu, overlay->atlas);
    gpu_texture_destroy(overlay->renderer->gpu, overlay->picture);
    base_array_free(&overlay->monitors);
    base_array_free(&overlay->quads);
    base_array_free(&overlay->batches);
    base_free(overlay);
}

// Sources

static RenderMap atlas_source(RenderHud *overlay, const HudText *text) {
    Gpu *gpu = overlay->renderer->gpu;
    const HudTextAtlas *atlas = hud_text_atlas(text);
    if (atlas->revision == overlay->atlas_revision) {
        return (RenderMap){overlay->atlas, smooth};
    }
    GpuTextureDesc held = gpu_texture_desc(gpu, overlay->atlas);
    HudTextRows rows = hud_text_atlas_changes(text, overlay->atlas_revision);
    if (held.width != atlas->width || held.height != atlas->height) {
        gpu_texture_destroy(gpu, overlay->atlas);
        overlay->atlas = gpu_texture_create(
            gpu, &(GpuTextureDesc){atlas->width, atlas->height, .pixels = atlas->texels});
    } else if (rows.count) {
        gpu_texture_write(gpu, overlay->atlas, (GpuRect){0, rows.first, atlas->width, rows.count},
                          atlas->texels + (size_t)rows.first * atlas->width * 4);
    }
    overlay->atlas_revision = atlas->revision;
    return (RenderMap){overlay->atlas, smooth};
}

static RenderMap texture_source(Renderer *renderer, OrrEntity texture) {
    RenderMap map = {0};
    if (render_materials_request(renderer, texture, ASSET_TEXTURE_EXACT, &map) ==
        RENDER_IMAGE_BROKEN) {
        map = (RenderMap){renderer->device->placeholder};
    }
    map.sampler.anisotropic = false;
    return map;
}

/// Viewports of one camera and size share a monitor. One that was resized keeps its view.
static Monitor *find_monitor(RenderHud *overlay, OrrEntity camera, uint32_t width,
                             uint32_t height) {
    Monitor *spare = NULL;
    BASE_EACH (monitor, &overlay->monitors) {
        if (!orr_entity_equal(monitor->camera, camera)) {
            continue;
        }
        if (monitor->width == width && monitor->height == height) {
            return monitor;
        }
        spare = spare || monitor->used ? spare : monitor;
    }
    if (!spare) {
        base_array_push(&overlay->monitors,
                        (Monitor){camera, .view = render_view_create(overlay->renderer)});
        spare = &base_array_last(&overlay->monitors);
    }
    spare->width = width;
    spare->height = height;
    return spare;
}

static RenderMap camera_source(RenderHud *overlay, const HudQuad *quad) {
    const Renderer *renderer = overlay->renderer;
    float size[2];
    for (int i = 0; i < 2; i++) {
        size[i] = quad->rect.size[i] / fmaxf(fabsf(quad->region.size[i]), 1 / MOST_PIXELS);
    }
    float share = fminf(MOST_PIXELS / fmaxf(size[0], size[1]), 1);
    RenderSettings settings = {
        .width = (uint32_t)fmaxf(roundf(size[0] * share), 1),
        .height = (uint32_t)fmaxf(roundf(size[1] * share), 1),
        .camera = render_camera_of_node(renderer->world, quad->entity),
        .no_antialiasing = gpu_info(renderer->gpu)->software,
    };
    Monitor *monitor = find_monitor(overlay, quad->entity, settings.width, settings.height);
    monitor->used = true;
    render_view_draw(monitor->view, &settings);
    return (RenderMap){render_view_texture(monitor->view), smooth};
}

static void drop_unused_monitors(RenderHud *overlay) {
    for (size_t i = overlay->monitors.count; i-- > 0;) {
        Monitor *monitor = &overlay->monitors.items[i];
        if (monitor->used) {
            monitor->used = false;
        } else {
            render_view_destroy(monitor->view);
            base_array_remove(&overlay->monitors, i);
        }
    }
}

static RenderMap source_of(RenderHud *overlay, Hud *hud, const HudQuad *quad) {
    switch (quad->source) {
    case HUD_ATLAS:
        return atlas_source(overlay, hud_text(hud));
    case HUD_TEXTURE:
        return texture_source(overlay->renderer, quad->entity);
    case HUD_CAMERA:
        return camera_source(overlay, quad);
    case HUD_PLAIN:
        break;
    }
    return (RenderMap){0};
}

// Quads

static vec4s edges_of(HudRect rect, const float origin[2]) {
    float x = rect.at[0] + origin[0], y = rect.at[1] + origin[1];
    return (vec4s){{x, y, x + rect.size[0], y + rect.size[1]}};
}

/// Each edge is rounded by itself, so neighbours still meet. What is thin keeps one pixel.
static vec4s whole_pixels(vec4s edges) {
    vec4s whole;
    for (int i = 0; i < 2; i++) {
        whole.raw[i] = roundf(edges.raw[i]);
        whole.raw[i + 2] = fmaxf(roundf(edges.raw[i + 2]), whole.raw[i] + 1);
    }
    return whole;
}

/// Returns whether any of it shows. NaN doesn't.
static bool place_quad(const RenderHudDesc *desc, const HudQuad *quad, ShaderHudQuad *placed) {
    vec4s rect = edges_of(quad->rect, desc->frame.at);
    vec4s clip = whole_pixels(edges_of(quad->clip, desc->frame.at));
    const float limits[] = {(float)desc->width, (float)desc->height};
    bool shows = true;
    for (int i = 0; i < 2; i++) {
        clip.raw[i] = fmaxf(clip.raw[i], 0);
        clip.raw[i + 2] = fminf(clip.raw[i + 2], limits[i]);
        shows = shows && quad->rect.size[i] > 0 && quad->clip.size[i] > 0 &&
                isfinite(rect.raw[i + 2]) &&
                fmaxf(rect.raw[i], clip.raw[i]) < fminf(rect.raw[i + 2], clip.raw[i + 2]);
    }
    float border = quad->border > 0 ? fmaxf(roundf(quad->border), 1) : 0;
    // Rounding the edges of a disc would make an oval of it, and move it off those that it is in.
    bool is_disc = 2 * quad->radius + 0.01f >= fmaxf(quad->rect.size[0], quad->rect.size[1]);
    *placed = (ShaderHudQuad){
        .rect = quad->source == HUD_ATLAS || is_disc ? rect : whole_pixels(rect),
        .clip = clip,
        .region = edges_of(quad->region, (float[2]){0}),
        .shape = {{quad->radius, border, quad->softness, quad->source != HUD_PLAIN}},
        .color = quad->color,
        .border_color = quad->border_color,
    };
    return shows;
}

static uint64_t key_of(RenderMap map) {
    const GpuSampler *sampler = &map.sampler;
    const uint64_t parts[] = {map.texture.id,           sampler->magnify, sampler->minify,
                              sampler->between_levels,  sampler->wrap_u,  sampler->wrap_v,
                              sampler->first_level_only};
    return base_hash(parts, sizeof parts, 0);
}

static void add_to_batch(RenderHud *overlay, RenderMap source) {
    const Batch *last = overlay->batches.count ? &base_array_last(&overlay->batches) : NULL;
    if (!last ||
        (source.texture.id && last->source.texture.id && key_of(source) != key_of(last->source))) {
        base_array_push(&overlay->batches, (Batch){.first = (uint32_t)overlay->quads.count});
    }
    Batch *batch = &base_array_last(&overlay->batches);
    batch->source = source.texture.id ? source : batch->source;
    batch->count++;
}

static void add_quads(RenderHud *overlay, const RenderHudDesc *desc, const HudQuads *quads) {
    for (size_t i = 0; quads && i < quads->count; i++) {
        const HudQuad *quad = &quads->items[i];
        ShaderHudQuad placed;
        if (!place_quad(desc, quad, &placed)) {
            continue;
        }
        RenderMap source = source_of(overlay, desc->hud, quad);
        if (quad->source != HUD_PLAIN && !source.texture.id) {
            continue; // It is still loading.
        }
        if (quad->source == HUD_ATLAS) {
            const HudTextAtlas *atlas = hud_text_atlas(hud_text(desc->hud));
            float width = (float)atlas->width, height = (float)atlas->height;
            placed.region = glms_vec4_div(placed.region, (vec4s){{width, height, width, height}});
        }
        add_to_batch(overlay, source);
        base_array_push(&overlay->quads, placed);
    }
}

static bool is_framed(const RenderHudDesc *desc) {
    return desc->frame.size[0] > 0;
}

static void add_framed_picture(RenderHud *overlay, const RenderHudDesc *desc) {
    HudRect all = {.size = {desc->frame.size[0], desc->frame.size[1]}};
    HudQuad quad = {all, all, {.size = {1, 1}}, UINT32_MAX, .source = HUD_CAMERA};
    ShaderHudQuad placed;
    if (desc->behind.id && is_framed(desc) && place_quad(desc, &quad, &placed)) {
        add_to_batch(overlay, (RenderMap){desc->behind, smooth});
        base_array_push(&overlay->quads, placed);
    }
}

static void wait_for_images(Renderer *renderer, const HudQuads *quads) {
    BASE_EACH (quad, quads) {
        if (quad->source == HUD_TEXTURE) {
            texture_source(renderer, quad->entity);
        }
    }
    if (render_loading_count(renderer)) {
        render_finish_loading(renderer);
    }
}

static void gather(RenderHud *overlay, const RenderHudDesc *desc) {
    const HudQuads *own = hud_quads(desc->hud);
    if (desc->waits) {
        wait_for_images(overlay->renderer, own);
    }
    overlay->quads.count = overlay->batches.count = 0;
    add_quads(overlay, desc, desc->under);
    add_framed_picture(overlay, desc);
    add_quads(overlay, desc, own);
    add_quads(overlay, desc, desc->over);
    drop_unused_monitors(overlay);
}

// Drawing

static uint64_t fingerprint(const RenderHud *overlay, const RenderHudDesc *desc) {
    const Renderer *renderer = overlay->renderer;
    const uint64_t whole[] = {overlay->picture.id, renderer->device->shader_version,
                              desc->behind.id, gpu_texture_revision(renderer->gpu, desc->behind)};
    uint64_t hash = base_hash(whole, sizeof whole, 0);
    BASE_EACH (batch, &overlay->batches) {
        const uint64_t parts[] = {key_of(batch->source), batch->count,
                                  gpu_texture_revision(renderer->gpu, batch->source.texture)};
        hash = base_hash(parts, sizeof parts, hash);
    }
    return base_hash(overlay->quads.items, overlay->quads.count * sizeof(ShaderHudQuad), hash);
}

static void draw_quads(const RenderHud *overlay, const RenderHudDesc *desc, GpuFormat format) {
    Gpu *gpu = overlay->renderer->gpu;
    render_set_pipeline(overlay->renderer->device,
                        &(GpuPipelineDesc){GPU_SHADER(hud_vert), GPU_SHADER(hud_frag),
                                           .blend = GPU_BLEND_PREMULTIPLIED,
                                           .color_format = format});
    gpu_set_buffer(gpu, BIND_HUD_QUADS,
                   gpu_transient_copy(gpu, overlay->quads.items,
                                      overlay->quads.count * sizeof(ShaderHudQuad)));
    BASE_EACH (batch, &overlay->batches) {
        ShaderHudDraw draw = {(float)desc->width, (float)desc->height, batch->first};
        gpu_set_constants(gpu, &draw, sizeof draw);
        gpu_set_texture(gpu, BIND_HUD_SOURCE, batch->source.texture, batch->source.sampler);
        gpu_draw(gpu, 6 * batch->count);
    }
}

static void draw(const RenderHud *overlay, const RenderHudDesc *desc, GpuTexture target) {
    Gpu *gpu = overlay->renderer->gpu;
    GpuFormat format = gpu_texture_desc(gpu, target).format;
    bool is_opaque = desc->target.id;
    gpu_pass_begin(gpu, &(GpuPassDesc){"game interface", target, .clear = {0, 0, 0, is_opaque}});
    if (desc->behind.id && !is_framed(desc)) {
        render_set_pipeline(overlay->renderer->device,
                            &(GpuPipelineDesc){GPU_SHADER(screen_vert), GPU_SHADER(hud_behind_frag),
                                               .variant = is_opaque, .color_format = format});
        gpu_set_texture(gpu, BIND_HUD_SOURCE, desc->behind, smooth);
        gpu_draw(gpu, 3);
    }
    if (overlay->quads.count) {
        draw_quads(overlay, desc, format);
    }
    gpu_pass_end(gpu);
}

static GpuTexture draw_if_changed(RenderHud *overlay, const RenderHudDesc *desc) {
    Gpu *gpu = overlay->renderer->gpu;
    render_target_fit(gpu, &overlay->picture, (GpuTextureDesc){desc->width, desc->height});
    uint64_t wanted = fingerprint(overlay, desc);
    if (wanted != overlay->fingerprint) {
        overlay->fingerprint = wanted;
        draw(overlay, desc, overlay->picture);
        gpu_use(gpu, &(GpuUse){GPU_READ, .texture = overlay->picture}, 1);
    }
    return overlay->picture;
}

GpuTexture render_hud_draw(RenderHud *overlay, const RenderHudDesc *desc) {
    Zone zone = base_zone_begin("render interface");
    gather(overlay, desc);
    GpuTexture picture = desc->behind;
    if (desc->target.id) {
        picture = desc->target;
        draw(overlay, desc, picture);
    } else if (overlay->quads.count) {
        picture = draw_if_changed(overlay, desc);
    }
    base_zone_end(zone);
    return picture;
}

AssetImage render_hud_read(RenderHud *overlay, const RenderHudDesc *desc) {
    GpuTexture picture = render_hud_draw(overlay, desc);
    size_t size = (size_t)desc->width * desc->height * 4;
    AssetImage image = {desc->width, desc->height, base_alloc(MEMORY_FILES, size)};
    gpu_texture_read(overlay->renderer->gpu, picture, (GpuRect){0, 0, desc->width, desc->height},
                     image.pixels);
    for (size_t i = 0; i < size && picture.id != desc->behind.id; i++) {
        uint32_t alpha = image.pixels[i | 3];
        if (i % 4 != 3 && alpha) {
            image.pixels[i] = (uint8_t)BASE_MIN((image.pixels[i] * 255 + alpha / 2) / alpha, 255);
        }
    }
    return image;
}

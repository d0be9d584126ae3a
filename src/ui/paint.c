#include "ui/paint.h"

#include "base/hash.h"
#include "ui/internal.h"

GPU_DECLARE_SHADER(interface_vert);
GPU_DECLARE_SHADER(interface_frag);

typedef enum Shading { SHADING_ATLAS, SHADING_IMAGE, SHADING_SRGB_IMAGE } Shading;

typedef struct Pipeline {
    Shading shading;
    GpuFormat format;
    GpuPipeline handle;
} Pipeline;

struct UiPainter {
    Gpu *gpu;
    GpuTexture atlas;
    BASE_ARRAY(Pipeline) pipelines;
};

void ui_draw_image_channel(Ui *ui, UiRect rect, GpuTexture texture, int channel) {
    UiMesh *mesh = ui_mesh_for(ui, rect);
    if (mesh && texture.id) {
        base_array_push(&ui->images, (Image){texture.id, channel});
        ui_mesh_image(mesh, ui_to_pixels(ui, rect), (uint32_t)ui->images.count,
                      (UiRect){0, 0, 1, 1}, ui_ink(ui, UI_COLOR_WHITE));
    }
}

void ui_draw_image(Ui *ui, UiRect rect, GpuTexture texture) {
    ui_draw_image_channel(ui, rect, texture, -1);
}

UiPainter *ui_painter_create(Gpu *gpu) {
    UiPainter *painter = BASE_NEW(MEMORY_EDITOR, UiPainter);
    painter->gpu = gpu;
    return painter;
}

void ui_painter_destroy(UiPainter *painter) {
    if (!painter) {
        return;
    }
    BASE_EACH (pipeline, &painter->pipelines) {
        gpu_pipeline_destroy(painter->gpu, pipeline->handle);
    }
    base_array_free(&painter->pipelines);
    gpu_texture_destroy(painter->gpu, painter->atlas);
    base_free(painter);
}

static GpuPipeline find_pipeline(UiPainter *painter, Shading shading, GpuFormat format) {
    BASE_EACH (pipeline, &painter->pipelines) {
        if (pipeline->shading == shading && pipeline->format == format) {
            return pipeline->handle;
        }
    }
    GpuPipelineDesc desc = {
        .vertex = GPU_SHADER(interface_vert),
        .fragment = GPU_SHADER(interface_frag),
        .variant = shading,
        .attributes = {{GPU_FLOAT2, offsetof(UiVertex, position)},
                       {GPU_FLOAT2, offsetof(UiVertex, texel)},
                       {GPU_UNORM8X4, offsetof(UiVertex, color)}},
        .vertex_stride = sizeof(UiVertex),
        .blend = GPU_BLEND_ALPHA,
        .color_format = format,
    };
    GpuPipeline handle = gpu_pipeline_create(painter->gpu, &desc);
    base_array_push(&painter->pipelines, (Pipeline){shading, format, handle});
    return handle;
}

static void upload_atlas(UiPainter *painter, GlyphAtlas *atlas) {
    Gpu *gpu = painter->gpu;
    if (gpu_texture_desc(gpu, painter->atlas).height != atlas->height) {
        gpu_texture_destroy(gpu, painter->atlas);
        painter->atlas = gpu_texture_create(
            gpu, &(GpuTextureDesc){atlas->width, atlas->height, GPU_R8, .pixels = atlas->texels});
    } else if (atlas->changed_to > atlas->changed_from) {
        GpuRect rows = {0, atlas->changed_from, atlas->width,
                        atlas->changed_to - atlas->changed_from};
        gpu_texture_write(gpu, painter->atlas, rows, atlas->texels + (size_t)rows.y * rows.width);
    }
    atlas->changed_from = atlas->changed_to = 0;
}

static void paint_batch(UiPainter *painter, const Ui *ui, UiBatch batch,
                        const GpuTextureDesc *target) {
    Gpu *gpu = painter->gpu;
    bool is_atlas = batch.texture == UI_MESH_ATLAS;
    Image image = is_atlas ? (Image){painter->atlas.id, -1} : ui->images.items[batch.texture - 1];
    GpuTexture texture = {image.texture};
    GpuTextureDesc source = gpu_texture_desc(gpu, texture);
    Shading shading = is_atlas                      ? SHADING_ATLAS
                      : source.format == GPU_SRGBA8 ? SHADING_SRGB_IMAGE
                                                    : SHADING_IMAGE;
    float constants[] = {(float)target->width, (float)target->height,
                         is_atlas ? 1 / (float)source.width : 1,
                         is_atlas ? 1 / (float)source.height : 1, (float)image.channel};
    GpuFilter filter = is_atlas ? GPU_NEAREST : GPU_LINEAR;
    gpu_set_pipeline(gpu, find_pipeline(painter, shading, target->format));
    gpu_set_constants(gpu, constants, sizeof constants);
    gpu_set_texture(gpu, GPU_FIRST_TEXTURE, texture,
                    (GpuSampler){filter, filter, .first_level_only = source.levels <= 1});
    gpu_set_scissor(gpu, (GpuRect){(uint32_t)batch.clip.x, (uint32_t)batch.clip.y,
                                   (uint32_t)batch.clip.width, (uint32_t)batch.clip.height});
    gpu_draw_indexed(gpu, (GpuDraw){.index_count = batch.index_count,
                                    .instance_count = 1,
                                    .first_index = batch.first_index,
                                    .first_vertex = (int32_t)batch.first_vertex});
}

static void paint_mesh(UiPainter *painter, const Ui *ui, const UiMesh *mesh,
                       const GpuTextureDesc *target) {
    Gpu *gpu = painter->gpu;
    UiMeshData data = ui_mesh_data(mesh);
    if (!data.index_count) {
        return;
    }
    size_t vertex_bytes = data.vertex_count * sizeof *data.vertices;
    size_t index_bytes = data.index_count * sizeof *data.indices;
    gpu_set_vertices(gpu, gpu_transient_copy(gpu, data.vertices, vertex_bytes));
    gpu_set_indices(gpu, gpu_transient_copy(gpu, data.indices, index_bytes), sizeof *data.indices);
    for (size_t i = 0; i < data.batch_count; i++) {
        UiBatch batch = ui_mesh_batch(mesh, i);
        if (batch.index_count) {
            paint_batch(painter, ui, batch, target);
        }
    }
}

static uint64_t digest_mesh(const UiMesh *mesh, uint64_t digest) {
    UiMeshData data = ui_mesh_data(mesh);
    if (!data.index_count) {
        return digest;
    }
    digest = base_hash(data.vertices, data.vertex_count * sizeof *data.vertices, digest);
    digest = base_hash(data.indices, data.index_count * sizeof *data.indices, digest);
    for (size_t i = 0; i < data.batch_count; i++) {
        UiBatch batch = ui_mesh_batch(mesh, i);
        digest = base_hash(&batch, sizeof batch, digest);
    }
    return digest;
}

uint64_t ui_paint_digest(const UiPainter *painter, const Ui *ui) {
    uint64_t digest = 0;
    BASE_EACH (image, &ui->images) {
        uint64_t parts[] = {image->texture, (uint64_t)image->channel,
                            gpu_texture_revision(painter->gpu, (GpuTexture){image->texture})};
        digest = base_hash(parts, sizeof parts, digest);
    }
    BASE_EACH (layer, &ui->layers) {
        digest = digest_mesh(layer->mesh, digest);
    }
    return digest;
}

void ui_paint(UiPainter *painter, Ui *ui, GpuTexture target) {
    Gpu *gpu = painter->gpu;
    upload_atlas(painter, ui_glyphs_atlas(ui->glyphs));
    BASE_EACH (image, &ui->images) {
        if (gpu_texture_desc(gpu, (GpuTexture){image->texture}).width) {
            gpu_use(gpu, &(GpuUse){GPU_READ, .texture = {image->texture}}, 1);
        }
    }
    GpuPassDesc pass = {.name = "interface", .color = target};
    for (int i = 0; i < 4; i++) {
        pass.clear[i] = (float)(UI_COLOR_WINDOW >> (24 - 8 * i) & 255) / 255;
    }
    GpuTextureDesc desc = gpu_texture_desc(gpu, target);
    gpu_pass_begin(gpu, &pass);
    BASE_EACH (layer, &ui->layers) {
        paint_mesh(painter, ui, layer->mesh, &desc);
    }
    gpu_pass_end(gpu);
}

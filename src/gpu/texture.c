#include "gpu/internal.h"

static const struct {
    const char *name;
    VkFormat vulkan;
    uint32_t channels;
    size_t size; ///< Of a pixel or a block.
    bool has_blocks;
} formats[] = {
    [GPU_FORMAT_NONE] = {"none", VK_FORMAT_UNDEFINED, 0, 0},
    [GPU_R8] = {"R8", VK_FORMAT_R8_UNORM, 1, 1},
    [GPU_RG8] = {"RG8", VK_FORMAT_R8G8_UNORM, 2, 2},
    [GPU_RGBA8] = {"RGBA8", VK_FORMAT_R8G8B8A8_UNORM, 4, 4},
    [GPU_BGRA8] = {"BGRA8", VK_FORMAT_B8G8R8A8_UNORM, 4, 4},
    [GPU_SRGBA8] = {"SRGBA8", VK_FORMAT_R8G8B8A8_SRGB, 4, 4},
    [GPU_R16F] = {"R16F", VK_FORMAT_R16_SFLOAT, 1, 2},
    [GPU_RG16F] = {"RG16F", VK_FORMAT_R16G16_SFLOAT, 2, 4},
    [GPU_RGBA16F] = {"RGBA16F", VK_FORMAT_R16G16B16A16_SFLOAT, 4, 8},
    [GPU_R32F] = {"R32F", VK_FORMAT_R32_SFLOAT, 1, 4},
    [GPU_RGBA32U] = {"RGBA32U", VK_FORMAT_R32G32B32A32_UINT, 4, 16},
    [GPU_DEPTH32] = {"DEPTH32", VK_FORMAT_D32_SFLOAT, 1, 4},
    [GPU_BC1] = {"BC1", VK_FORMAT_BC1_RGB_UNORM_BLOCK, 3, 8, true},
    [GPU_BC1_SRGB] = {"BC1_SRGB", VK_FORMAT_BC1_RGB_SRGB_BLOCK, 3, 8, true},
    [GPU_BC3_SRGB] = {"BC3_SRGB", VK_FORMAT_BC3_SRGB_BLOCK, 4, 16, true},
    [GPU_BC5] = {"BC5", VK_FORMAT_BC5_UNORM_BLOCK, 2, 16, true},
};

VkFormat gpu_format_to_vulkan(GpuFormat format) {
    return formats[format].vulkan;
}

const char *gpu_format_name(GpuFormat format) {
    return formats[format].name;
}

uint32_t gpu_format_channels(GpuFormat format) {
    return formats[format].channels;
}

size_t gpu_format_size(GpuFormat format, uint32_t width, uint32_t height) {
    size_t side = formats[format].has_blocks ? 4 : 1;
    return (width + side - 1) / side * ((height + side - 1) / side) * formats[format].size;
}

size_t gpu_texture_bytes(const GpuTextureDesc *desc) {
    size_t bytes = 0;
    for (uint32_t level = 0; level < desc->levels; level++) {
        bytes += gpu_format_size(desc->format, BASE_MAX(desc->width >> level, 1),
                                 BASE_MAX(desc->height >> level, 1));
    }
    return bytes * desc->samples * BASE_MAX(desc->layers, 1);
}

static VkImageAspectFlags aspect_of(const GpuObject *texture) {
    return texture->desc.format == GPU_DEPTH32 ? VK_IMAGE_ASPECT_DEPTH_BIT
                                               : VK_IMAGE_ASPECT_COLOR_BIT;
}

static uint32_t layer_count(const GpuObject *texture) {
    return BASE_MAX(texture->desc.layers, 1);
}

VkImageSubresourceRange gpu_texture_levels(const GpuObject *texture, uint32_t first,
                                           uint32_t count) {
    return (VkImageSubresourceRange){aspect_of(texture), first, count, 0, layer_count(texture)};
}

static VkImageView create_view(Gpu *gpu, const GpuObject *texture, VkImageSubresourceRange range,
                               bool is_array) {
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = texture->image,
        .viewType = is_array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = gpu_format_to_vulkan(texture->desc.format),
        .subresourceRange = range,
    };
    VkImageView view;
    bool made =
        gpu->live && !texture->hollow &&
        gpu_check(gpu, vkCreateImageView(gpu->device, &info, NULL, &view), "make a texture");
    return made ? view : VK_NULL_HANDLE;
}

VkImageView gpu_texture_view(Gpu *gpu, const GpuObject *texture, uint32_t first, uint32_t count) {
    return create_view(gpu, texture, gpu_texture_levels(texture, first, count),
                       texture->desc.layers > 0);
}

VkImageView gpu_texture_part(Gpu *gpu, GpuObject *texture, uint32_t level, uint32_t layer) {
    if (texture->desc.levels == 1 && !texture->desc.layers) {
        return texture->view;
    }
    layer = texture->desc.layers ? layer : 0;
    BASE_ASSERT(layer == GPU_ALL_LAYERS || layer < layer_count(texture));
    uint64_t key = (uint64_t)(level + 1) << 32 | layer;
    if (!base_map_find(&texture->part_views, key)) {
        VkImageSubresourceRange one = {aspect_of(texture), level, 1, layer, 1};
        VkImageView view = layer == GPU_ALL_LAYERS ? gpu_texture_view(gpu, texture, level, 1)
                                                   : create_view(gpu, texture, one, false);
        base_map_put(&texture->part_views, key, (uint64_t)view);
    }
    return (VkImageView)*base_map_find(&texture->part_views, key);
}

static void create_on_device(Gpu *gpu, GpuObject *texture) {
    const GpuTextureDesc *desc = &texture->desc;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = gpu_format_to_vulkan(desc->format),
        .extent = {desc->width, desc->height, 1},
        .mipLevels = desc->levels,
        .arrayLayers = layer_count(texture),
        .samples = (VkSampleCountFlagBits)desc->samples,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    if (desc->target) {
        info.usage |= desc->format == GPU_DEPTH32 ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                  : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    info.usage |= desc->storage ? VK_IMAGE_USAGE_STORAGE_BIT : 0;
    VkImage image;
    if (!gpu_check(gpu, vkCreateImage(gpu->device, &info, NULL, &image), "make a texture")) {
        return;
    }
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image, &needs);
    if (!gpu_memory_take(gpu, texture, needs, GPU_MEMORY_IMAGE)) {
        vkDestroyImage(gpu->device, image, NULL);
        return;
    }
    texture->image = image;
    GpuMemory memory = texture->memory;
    gpu_check(gpu, vkBindImageMemory(gpu->device, image, memory.block->memory, memory.range.start),
              "allocate");
    texture->view = gpu_texture_view(gpu, texture, 0, desc->levels);
}

GpuTexture gpu_texture_create_as(Gpu *gpu, const GpuTextureDesc *desc, GpuTag tag) {
    uint32_t side = BASE_MAX(desc->width, desc->height);
    BASE_ASSERT(desc->width > 0 && desc->height > 0 && side <= gpu->info.max_texture_size);
    GpuObject *object = gpu_object_create(gpu);
    object->desc = (GpuTextureDesc){
        .width = desc->width,
        .height = desc->height,
        .format = desc->format ? desc->format : GPU_RGBA8,
        .levels = BASE_CLAMP(desc->levels, 1, 32 - (uint32_t)__builtin_clz(side)),
        .samples = BASE_MAX(desc->samples, 1),
        .target = desc->target,
        .layers = desc->layers,
        .storage = desc->storage,
    };
    object->tag = tag;
    if (gpu->live) {
        create_on_device(gpu, object);
    }
    gpu_count_in(gpu, object, gpu_texture_bytes(&object->desc));
    gpu->stats.textures++;
    GpuTexture texture = {object->id};
    if (desc->pixels) {
        gpu_texture_write(gpu, texture, (GpuRect){0, 0, desc->width, desc->height}, desc->pixels);
    } else {
        gpu_use(gpu, &(GpuUse){GPU_READ, .texture = texture}, 1);
    }
    return texture;
}

GpuTexture gpu_texture_create(Gpu *gpu, const GpuTextureDesc *desc) {
    return gpu_texture_create_as(
        gpu, desc, desc->target || desc->storage ? GPU_TAG_TARGETS : GPU_TAG_TEXTURES);
}

void gpu_texture_destroy(Gpu *gpu, GpuTexture texture) {
    gpu->stats.textures -= gpu_object_retire(gpu, texture.id);
}

GpuTextureDesc gpu_texture_desc(const Gpu *gpu, GpuTexture texture) {
    const GpuObject *object = gpu_object_find(gpu, texture.id);
    return object ? object->desc : (GpuTextureDesc){0};
}

uint64_t gpu_texture_revision(const Gpu *gpu, GpuTexture texture) {
    const GpuObject *object = gpu_object_find(gpu, texture.id);
    return object ? object->revision : 0;
}

static VkOffset3D level_corner(const GpuObject *texture, uint32_t level) {
    return (VkOffset3D){(int32_t)BASE_MAX(texture->desc.width >> level, 1),
                        (int32_t)BASE_MAX(texture->desc.height >> level, 1), 1};
}

/// Halves each level into the next, and leaves them all ready to copy from.
static void make_levels(Gpu *gpu, GpuObject *texture) {
    gpu_barrier_levels(gpu, texture, 0, 1, GPU_COPY_TO, GPU_COPY_FROM);
    for (uint32_t level = 1; level < texture->desc.levels && gpu->live && !texture->hollow;
         level++) {
        VkImageBlit blit = {
            .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, layer_count(texture)},
            .srcOffsets[1] = level_corner(texture, level - 1),
            .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, layer_count(texture)},
            .dstOffsets[1] = level_corner(texture, level),
        };
        vkCmdBlitImage(gpu->frame->commands, texture->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                       texture->image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                       VK_FILTER_LINEAR);
        gpu_barrier_levels(gpu, texture, level, 1, GPU_COPY_TO, GPU_COPY_FROM);
    }
    texture->access = GPU_COPY_FROM;
}

void gpu_texture_make_levels(Gpu *gpu, GpuTexture texture) {
    gpu_use(gpu, &(GpuUse){GPU_COPY_TO, .texture = texture}, 1);
    make_levels(gpu, gpu_object(gpu, texture.id));
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = texture}, 1);
}

void gpu_texture_copy_layer(Gpu *gpu, GpuTexture from, uint32_t layer, GpuTexture to) {
    const GpuObject *source = gpu_object(gpu, from.id);
    gpu_barrier_levels(gpu, source, 0, source->desc.levels, source->access, GPU_COPY_FROM);
    gpu_use(gpu, &(GpuUse){GPU_COPY_TO, .texture = to}, 1);
    for (uint32_t level = 0; level < source->desc.levels && gpu->live; level++) {
        VkOffset3D corner = level_corner(source, level);
        VkImageCopy region = {
            .srcSubresource = {aspect_of(source), level, layer, 1},
            .dstSubresource = {aspect_of(source), level, 0, 1},
            .extent = {corner.x, corner.y, 1},
        };
        vkCmdCopyImage(gpu->frame->commands, source->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                       gpu_object(gpu, to.id)->image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                       &region);
    }
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = to}, 1);
    gpu_barrier_levels(gpu, source, 0, source->desc.levels, GPU_COPY_FROM, source->access);
}

static size_t rect_bytes(const GpuObject *texture, GpuRect rect) {
    BASE_ASSERT(rect.width > 0 && rect.x + rect.width <= texture->desc.width);
    BASE_ASSERT(rect.height > 0 && rect.y + rect.height <= texture->desc.height);
    return gpu_format_size(texture->desc.format, rect.width, rect.height);
}

static VkBufferImageCopy rect_region(const GpuObject *texture, GpuRect rect, size_t offset) {
    return (VkBufferImageCopy){
        .bufferOffset = offset,
        .imageSubresource = {aspect_of(texture), 0, 0, 1},
        .imageOffset = {(int32_t)rect.x, (int32_t)rect.y, 0},
        .imageExtent = {rect.width, rect.height, 1},
    };
}

static void copy_in(Gpu *gpu, GpuTexture texture, uint32_t level, GpuRect rect,
                    const void *pixels) {
    GpuObject *object = gpu_object(gpu, texture.id);
    GpuSlice staged = gpu_transient_copy(gpu, pixels, rect_bytes(object, rect));
    gpu_use(gpu, &(GpuUse){GPU_COPY_TO, .texture = texture}, 1);
    if (gpu->live && !object->hollow && !gpu_object(gpu, staged.buffer.id)->hollow) {
        VkBufferImageCopy region = rect_region(object, rect, staged.offset);
        region.imageSubresource.mipLevel = level;
        vkCmdCopyBufferToImage(gpu->frame->commands, gpu_object(gpu, staged.buffer.id)->buffer,
                               object->image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    }
}

void gpu_texture_write_level(Gpu *gpu, GpuTexture texture, uint32_t level, GpuRect rect,
                             const void *pixels) {
    copy_in(gpu, texture, level, rect, pixels);
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = texture}, 1);
}

void gpu_texture_write(Gpu *gpu, GpuTexture texture, GpuRect rect, const void *pixels) {
    GpuObject *object = gpu_object(gpu, texture.id);
    copy_in(gpu, texture, 0, rect, pixels);
    if (object->desc.levels > 1) {
        make_levels(gpu, object);
    }
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = texture}, 1);
}

void gpu_texture_read(Gpu *gpu, GpuTexture texture, GpuRect rect, void *pixels) {
    const GpuObject *object = gpu_object(gpu, texture.id);
    GpuUse before = {object->access, .texture = texture};
    GpuBuffer readback = gpu_buffer_create_in(gpu, rect_bytes(object, rect), GPU_MEMORY_READBACK);
    gpu_use(gpu, &(GpuUse){GPU_COPY_FROM, .texture = texture}, 1);
    GpuObject *target = gpu_object(gpu, readback.id);
    target->hollow |= object->hollow;
    if (gpu->live && !target->hollow) {
        VkBufferImageCopy region = rect_region(object, rect, 0);
        vkCmdCopyImageToBuffer(gpu->frame->commands, object->image,
                               VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target->buffer, 1, &region);
    }
    if (before.access == GPU_READ) {
        gpu_use(gpu, &before, 1);
    }
    gpu_buffer_collect(gpu, readback, pixels);
}

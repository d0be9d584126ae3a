/// Samplers are plain values to callers, and each is made on first use.
#include "gpu/internal.h"

static const VkSamplerAddressMode wraps[] = {
    [GPU_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    [GPU_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
    [GPU_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
};

static uint64_t key_of(GpuSampler sampler) {
    const unsigned parts[] = {sampler.magnify,     sampler.minify, sampler.between_levels,
                              sampler.wrap_u,      sampler.wrap_v, sampler.first_level_only,
                              sampler.anisotropic, sampler.shadow};
    uint64_t key = 1;
    for (size_t i = 0; i < ORR_COUNT(parts); i++) {
        key = key << 4 | parts[i];
    }
    return key;
}

VkSampler gpu_sampler(Gpu *gpu, GpuSampler sampler) {
    uint64_t key = key_of(sampler);
    const uint64_t *known = base_map_find(&gpu->samplers, key);
    if (known) {
        return (VkSampler)*known;
    }
    bool blend_levels = sampler.between_levels == GPU_LINEAR && !sampler.first_level_only;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = sampler.magnify == GPU_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = sampler.minify == GPU_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = blend_levels ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[sampler.wrap_u],
        .addressModeV = wraps[sampler.wrap_v],
        .anisotropyEnable = sampler.anisotropic && !gpu->info.software,
        .maxAnisotropy = 8,
        .compareEnable = sampler.shadow,
        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
        // Just above zero, so that minifying is still told from magnifying.
        .maxLod = sampler.first_level_only ? 0.25f : VK_LOD_CLAMP_NONE,
    };
    VkSampler made;
    if (!gpu_check(gpu, vkCreateSampler(gpu->device, &info, NULL, &made), "make a sampler")) {
        return VK_NULL_HANDLE;
    }
    base_map_put(&gpu->samplers, key, (uint64_t)made);
    return made;
}

void gpu_samplers_close(Gpu *gpu) {
    for (size_t i = 0; i < gpu->samplers.capacity; i++) {
        if (gpu->samplers.entries[i].key) {
            vkDestroySampler(gpu->device, (VkSampler)gpu->samplers.entries[i].value, NULL);
        }
    }
    base_map_free(&gpu->samplers);
}

/// The window's images. They are remade whenever the size changes or the driver asks.
#include "base/profile.h"
#include "gpu/internal.h"

/// In nanoseconds. A hidden window may never give an image back.
#define LONGEST_ACQUIRE 1000000000

bool gpu_swapchain_open(Gpu *gpu, OrrError *error) {
    VkSurfaceKHR surface = gpu->swapchain.surface;
    if (!surface) {
        return true;
    }
    uint32_t count = 0;
    vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, surface, &count, NULL);
    VkSurfaceFormatKHR *offers = base_alloc(MEMORY_RENDER, count * sizeof *offers);
    vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, surface, &count, offers);
    GpuFormat format = GPU_FORMAT_NONE;
    for (uint32_t i = 0; i < count && !format; i++) {
        if (offers[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
            format = offers[i].format == VK_FORMAT_B8G8R8A8_UNORM ? GPU_BGRA8 : format;
            format = offers[i].format == VK_FORMAT_R8G8B8A8_UNORM ? GPU_RGBA8 : format;
        }
    }
    base_free(offers);
    gpu->info.window_format = format;
    return format || orr_fail(error, "%s offers the window no 8-bit format", gpu->info.name);
}

/// The GPU must be idle.
static void drop_images(Gpu *gpu) {
    BASE_EACH (image, &gpu->swapchain.images) {
        GpuObject *object = gpu_object(gpu, image->texture.id);
        base_map_remove(&gpu->objects, object->id);
        gpu_object_free(gpu, object);
        if (image->drawn) {
            vkDestroySemaphore(gpu->device, image->drawn, NULL);
        }
    }
    gpu->swapchain.images.count = 0;
}

static void add_image(Gpu *gpu, VkImage handle, VkExtent2D extent) {
    GpuObject *object = gpu_object_create(gpu);
    object->image = handle;
    object->desc = (GpuTextureDesc){extent.width, extent.height, gpu->info.window_format,
                                    .levels = 1,  .samples = 1,  .target = true};
    object->view = gpu_texture_view(gpu, object, 0, 1);
    GpuWindowImage image = {.texture = {object->id}};
    if (gpu->live) {
        VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        gpu_check(gpu, vkCreateSemaphore(gpu->device, &info, NULL, &image.drawn),
                  "show the window");
    }
    base_array_push(&gpu->swapchain.images, image);
}

static void add_images(Gpu *gpu, VkExtent2D extent) {
    uint32_t count = 0;
    vkGetSwapchainImagesKHR(gpu->device, gpu->swapchain.handle, &count, NULL);
    VkImage *handles = base_alloc(MEMORY_RENDER, count * sizeof(VkImage));
    vkGetSwapchainImagesKHR(gpu->device, gpu->swapchain.handle, &count, handles);
    for (uint32_t i = 0; i < count; i++) {
        add_image(gpu, handles[i], extent);
    }
    base_free((void *)handles);
}

static VkExtent2D extent_for(const GpuSwapchain *swapchain, const VkSurfaceCapabilitiesKHR *can) {
    if (can->currentExtent.width != UINT32_MAX) {
        return can->currentExtent;
    }
    return (VkExtent2D){
        BASE_CLAMP(swapchain->width, can->minImageExtent.width, can->maxImageExtent.width),
        BASE_CLAMP(swapchain->height, can->minImageExtent.height, can->maxImageExtent.height),
    };
}

static bool remake(Gpu *gpu) {
    GpuSwapchain *swapchain = &gpu->swapchain;
    VkSurfaceCapabilitiesKHR can;
    VkResult result =
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, swapchain->surface, &can);
    if (!gpu_check(gpu, result, "show the window")) {
        return false;
    }
    VkExtent2D extent = extent_for(swapchain, &can);
    if (!extent.width || !extent.height) {
        return false;
    }
    VkCompositeAlphaFlagsKHR alphas = can.supportedCompositeAlpha;
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = swapchain->surface,
        .minImageCount = can.minImageCount + (can.minImageCount != can.maxImageCount),
        .imageFormat = gpu_format_to_vulkan(gpu->info.window_format),
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                      (can.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
        .preTransform = can.currentTransform,
        // The lowest bit on offer, which is opaque if that is one of them.
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & ~(alphas - 1)),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain->handle,
    };
    vkDeviceWaitIdle(gpu->device);
    drop_images(gpu);
    VkSwapchainKHR made;
    result = vkCreateSwapchainKHR(gpu->device, &info, NULL, &made);
    vkDestroySwapchainKHR(gpu->device, swapchain->handle, NULL);
    swapchain->handle = result == VK_SUCCESS ? made : VK_NULL_HANDLE;
    swapchain->missed = result == VK_ERROR_OUT_OF_DATE_KHR;
    // The window can change again between asking its size and now.
    if (result == VK_ERROR_OUT_OF_DATE_KHR || !gpu_check(gpu, result, "show the window")) {
        return false;
    }
    add_images(gpu, extent);
    BASE_EACH (image, &swapchain->images) {
        gpu_object(gpu, image->texture.id)->unreadable =
            !(info.imageUsage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    }
    swapchain->stale = false;
    return gpu->live;
}

/// Returns whether the call did its work.
static bool note(Gpu *gpu, VkResult result) {
    gpu->swapchain.stale |= result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    gpu->swapchain.missed =
        result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_TIMEOUT || result == VK_NOT_READY;
    return !gpu->swapchain.missed && gpu_check(gpu, result, "show the window");
}

static bool acquire_image(Gpu *gpu) {
    GpuSwapchain *swapchain = &gpu->swapchain;
    // An image that is out of date gets one more try, on a new swapchain.
    for (int attempt = 0; attempt < 2 && gpu->live && (!attempt || swapchain->stale); attempt++) {
        swapchain->missed = false;
        if (swapchain->stale && !remake(gpu)) {
            return false;
        }
        if (note(gpu, vkAcquireNextImageKHR(gpu->device, swapchain->handle, LONGEST_ACQUIRE,
                                            gpu->frame->image_ready, VK_NULL_HANDLE,
                                            &swapchain->acquired_index))) {
            gpu->frame->awaits_image = true;
            return true;
        }
    }
    return false;
}

/// The null backend draws to an image that nothing shows.
static bool acquire_stand_in(Gpu *gpu) {
    GpuSwapchain *swapchain = &gpu->swapchain;
    if (swapchain->stale) {
        drop_images(gpu);
        add_image(gpu, VK_NULL_HANDLE, (VkExtent2D){swapchain->width, swapchain->height});
        swapchain->stale = false;
    }
    return true;
}

GpuTexture gpu_acquire(Gpu *gpu, uint32_t width, uint32_t height) {
    GpuSwapchain *swapchain = &gpu->swapchain;
    if (swapchain->acquired.id || !width || !height) {
        return swapchain->acquired;
    }
    swapchain->stale |= width != swapchain->width || height != swapchain->height;
    swapchain->width = width;
    swapchain->height = height;
    Zone zone = base_zone_begin("wait for window");
    if (gpu->device ? swapchain->surface && acquire_image(gpu) : acquire_stand_in(gpu)) {
        swapchain->acquired = swapchain->images.items[swapchain->acquired_index].texture;
    }
    base_zone_end(zone);
    return swapchain->acquired;
}

void gpu_swapchain_present(Gpu *gpu) {
    GpuSwapchain *swapchain = &gpu->swapchain;
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &swapchain->images.items[swapchain->acquired_index].drawn,
        .swapchainCount = 1,
        .pSwapchains = &swapchain->handle,
        .pImageIndices = &swapchain->acquired_index,
    };
    if (gpu->live) {
        Zone zone = base_zone_begin("present");
        note(gpu, vkQueuePresentKHR(gpu->queue, &info));
        base_zone_end(zone);
    }
}

bool gpu_missed_window(const Gpu *gpu) {
    return gpu->live && gpu->swapchain.missed;
}

void gpu_swapchain_close(Gpu *gpu) {
    drop_images(gpu);
    base_array_free(&gpu->swapchain.images);
    if (gpu->swapchain.handle) {
        vkDestroySwapchainKHR(gpu->device, gpu->swapchain.handle, NULL);
    }
}

/// The Vulkan instance, and choosing a device.
#include "base/arena.h"
#include "base/log.h"
#include "base/profile.h"
#include "gpu/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DRIVER_ADVICE "install your GPU's Vulkan driver, or mesa-vulkan-drivers to draw in software"

static const char *describe(VkResult result) {
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        return "out of GPU memory";
    }
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY) {
        return "out of memory";
    }
    if (result == VK_ERROR_DEVICE_LOST) {
        return "the device was lost";
    }
    return result == VK_ERROR_SURFACE_LOST_KHR ? "the window was lost" : "the driver refused";
}

bool gpu_check(Gpu *gpu, VkResult result, const char *doing) {
    if (result < 0 && gpu->live) {
        gpu->live = false;
        orr_fail(&gpu->failure, "%s: cannot %s: %s (VkResult %d)", gpu->info.name, doing,
                 describe(result), result);
        base_log(LOG_ERROR, "%s", gpu->failure.message);
    }
    return gpu->live;
}

static VkBool32 on_validation(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                              VkDebugUtilsMessageTypeFlagsEXT type,
                              const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity;
    (void)type;
    (void)user;
    base_panic("Vulkan validation: %s", data->pMessage);
}

static bool open_instance(Gpu *gpu, const GpuSurfaceDesc *surface, Arena *arena, OrrError *error) {
    const char *setting = getenv("ORRERY_VALIDATE");
    bool validate = setting && *setting && strcmp(setting, "0") != 0;

    const char **extensions = BASE_ARENA_NEW(arena, const char *, surface->extension_count + 2);
    uint32_t count = 0;
    for (; count < surface->extension_count; count++) {
        extensions[count] = surface->extensions[count];
    }
    if (validate) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    // General messages are the loader's remarks on the machine's drivers, and not about our calls.
    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_validation,
    };
    VkValidationFeaturesEXT checks = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){
                VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &checks : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "Orrery",
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &(const char *){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance instance;
    Zone zone = base_zone_begin("load drivers");
    VkResult result = vkCreateInstance(&info, NULL, &instance);
    base_zone_end(zone);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        return orr_fail(error, "ORRERY_VALIDATE is set, but vulkan-validationlayers is missing");
    }
    if (result != VK_SUCCESS) {
        return orr_fail(error, "no Vulkan driver starts (VkResult %d): " DRIVER_ADVICE, result);
    }
    gpu->instance = instance;
    if (validate) {
        PFN_vkVoidFunction create =
            vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
        ((PFN_vkCreateDebugUtilsMessengerEXT)create)(instance, &messenger, NULL, &gpu->messenger);
    }
    return true;
}

static bool has_extension(VkPhysicalDevice physical, const char *name, Arena *arena) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *extensions = BASE_ARENA_NEW(arena, VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(extensions[i].extensionName, name) == 0) {
            return true;
        }
    }
    return false;
}

typedef struct Candidate {
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    uint32_t queue_family;
    bool has_clock;
} Candidate;

static bool find_queue(Candidate *candidate, VkSurfaceKHR surface, Arena *arena) {
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(candidate->physical, &count, NULL);
    VkQueueFamilyProperties *families = BASE_ARENA_NEW(arena, VkQueueFamilyProperties, count);
    vkGetPhysicalDeviceQueueFamilyProperties(candidate->physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = !surface;
        if (surface) {
            vkGetPhysicalDeviceSurfaceSupportKHR(candidate->physical, i, surface, &presents);
        }
        if (presents && (families[i].queueFlags & wanted) == wanted) {
            candidate->queue_family = i;
            candidate->has_clock = families[i].timestampValidBits > 0;
            return true;
        }
    }
    return false;
}

/// What the device lacks, or NULL if it will do.
static const char *examine(Candidate *candidate, VkSurfaceKHR surface, Arena *arena) {
    VkPhysicalDeviceFeatures has;
    vkGetPhysicalDeviceProperties(candidate->physical, &candidate->properties);
    vkGetPhysicalDeviceFeatures(candidate->physical, &has);
    if (candidate->properties.apiVersion < VK_API_VERSION_1_3) {
        return "Vulkan 1.3";
    }
    if (!has_extension(candidate->physical, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME, arena)) {
        return VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    }
    if (!has.multiDrawIndirect || !has.drawIndirectFirstInstance || !has.fullDrawIndexUint32) {
        return "indirect draws";
    }
    if (!has.fillModeNonSolid || !has.depthClamp || !has.samplerAnisotropy) {
        return "wireframes, depth clamping or anisotropic filtering";
    }
    if (!find_queue(candidate, surface, arena)) {
        return surface ? "a way to draw to this display" : "a graphics queue";
    }
    return NULL;
}

static int rank(const Candidate *candidate) {
    VkPhysicalDeviceType type = candidate->properties.deviceType;
    return 1 + (type != VK_PHYSICAL_DEVICE_TYPE_CPU) +
           (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
}

static bool choose(Gpu *gpu, Candidate *best, Arena *arena, OrrError *error) {
    uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(gpu->instance, &count, NULL) != VK_SUCCESS || !count) {
        return orr_fail(error, "no Vulkan device was found: " DRIVER_ADVICE);
    }
    VkPhysicalDevice *devices = BASE_ARENA_NEW(arena, VkPhysicalDevice, count);
    vkEnumeratePhysicalDevices(gpu->instance, &count, devices);
    for (uint32_t i = 0; i < count; i++) {
        Candidate candidate = {.physical = devices[i]};
        const char *lack = examine(&candidate, gpu->swapchain.surface, arena);
        if (lack) {
            const char *name = candidate.properties.deviceName;
            base_log(LOG_INFO, "%s is not used: it lacks %s", name, lack);
            orr_fail(error, "%s lacks %s: " DRIVER_ADVICE, name, lack);
        } else if (!best->physical || rank(&candidate) > rank(best)) {
            *best = candidate;
        }
    }
    return best->physical != NULL;
}

static void adopt(Gpu *gpu, const Candidate *chosen) {
    const VkPhysicalDeviceLimits *limits = &chosen->properties.limits;
    gpu->physical = chosen->physical;
    gpu->queue_family = chosen->queue_family;
    gpu->timestamp_seconds = chosen->has_clock ? (double)limits->timestampPeriod * 1e-9 : 0;
    snprintf(gpu->info.name, sizeof gpu->info.name, "%s", chosen->properties.deviceName);
    gpu->info.software = chosen->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(gpu->physical, &features);
    gpu->info.has_block_formats = features.textureCompressionBC;
    gpu->has_statistics = features.pipelineStatisticsQuery;
    gpu->info.max_texture_size = limits->maxImageDimension2D;
    // Vulkan promises no single allocation above a gibibyte.
    gpu->info.max_storage_size = BASE_MIN(limits->maxStorageBufferRange, 1u << 30);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory_types);
}

static bool open_device(Gpu *gpu, OrrError *error) {
    const char *extensions[] = {VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME,
                                VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    VkPhysicalDeviceVulkan13Features recent = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE,
        .synchronization2 = VK_TRUE,
        .maintenance4 = VK_TRUE,
    };
    VkPhysicalDeviceFeatures features = {
        .multiDrawIndirect = VK_TRUE,
        .drawIndirectFirstInstance = VK_TRUE,
        .fullDrawIndexUint32 = VK_TRUE,
        .fillModeNonSolid = VK_TRUE,
        .depthClamp = VK_TRUE,
        .samplerAnisotropy = VK_TRUE,
        .textureCompressionBC = gpu->info.has_block_formats,
        .pipelineStatisticsQuery = gpu->has_statistics,
    };
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = gpu->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &recent,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = gpu->swapchain.surface ? 2 : 1,
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &features,
    };
    VkDevice device;
    Zone zone = base_zone_begin("open device");
    VkResult result = vkCreateDevice(gpu->physical, &info, NULL, &device);
    base_zone_end(zone);
    if (result != VK_SUCCESS) {
        return orr_fail(error, "%s does not start: %s (VkResult %d)", gpu->info.name,
                        describe(result), result);
    }
    gpu->device = device;
    vkGetDeviceQueue(device, gpu->queue_family, 0, &gpu->queue);
    gpu->push_descriptors =
        (PFN_vkCmdPushDescriptorSetKHR)vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR");
    return true;
}

static bool open_surface(Gpu *gpu, const GpuSurfaceDesc *desc, OrrError *error) {
    uint64_t surface = 0;
    if (desc->create && !desc->create(desc->user, gpu->instance, &surface, error)) {
        return false;
    }
    gpu->swapchain.surface = (VkSurfaceKHR)surface;
    return true;
}

bool gpu_device_open(Gpu *gpu, const GpuDesc *desc, OrrError *error) {
    Arena arena = {0};
    Candidate chosen = {0};
    if (open_instance(gpu, &desc->surface, &arena, error) &&
        open_surface(gpu, &desc->surface, error) && choose(gpu, &chosen, &arena, error)) {
        adopt(gpu, &chosen);
        gpu->live = open_device(gpu, error);
    }
    base_arena_free(&arena);
    return gpu->live;
}

void gpu_device_close(Gpu *gpu) {
    if (gpu->device) {
        gpu_layouts_destroy(gpu);
        vkDestroyDevice(gpu->device, NULL);
    }
    if (gpu->swapchain.surface) {
        vkDestroySurfaceKHR(gpu->instance, gpu->swapchain.surface, NULL);
    }
    if (gpu->messenger) {
        PFN_vkVoidFunction destroy =
            vkGetInstanceProcAddr(gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
        ((PFN_vkDestroyDebugUtilsMessengerEXT)destroy)(gpu->instance, gpu->messenger, NULL);
    }
    if (gpu->instance) {
        vkDestroyInstance(gpu->instance, NULL);
    }
}

/// Image-based lighting: spherical harmonics for diffuse light, and blurred levels for specular.
#include "render/device.h"

GPU_DECLARE_SHADER(environment_frag);

#define WIDEST_REFLECTION 1024u
#define ROUGHEST_WIDTH 16u

static vec3s radiance_at(const AssetImage *image, size_t pixel) {
    vec3s color;
    for (size_t i = 0; i < 3; i++) {
        if (image->radiance) {
            color.raw[i] = image->radiance[pixel * 4 + i];
        } else {
            float encoded = (float)image->pixels[pixel * 4 + i] / 255;
            color.raw[i] =
                encoded < 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
        }
    }
    return color;
}

/// Projects onto the nine polynomials that ambient_light in lighting.glsl evaluates. Each scale is
/// the square of its harmonic's constant, times the cosine lobe's share of that band.
static void measure_irradiance(const AssetImage *image, vec4s irradiance[9]) {
    static const double scales[9] = {1.0 / 4,   1.0 / 2,  1.0 / 2,   1.0 / 2,  15.0 / 16,
                                     15.0 / 16, 5.0 / 64, 15.0 / 16, 15.0 / 64};
    double sums[9][3] = {0};
    float step_x = 2 * GLM_PIf / (float)image->width;
    float step_y = GLM_PIf / (float)image->height;
    for (size_t row = 0; row < image->height; row++) {
        float y = cosf(((float)row + 0.5f) * step_y);
        float ring = sinf(((float)row + 0.5f) * step_y);
        float solid_angle = step_x * 2 * sinf(step_y / 2) * ring;
        for (size_t column = 0; column < image->width; column++) {
            float around = ((float)column + 0.5f) * step_x - GLM_PIf;
            float x = ring * cosf(around);
            float z = ring * sinf(around);
            const float basis[9] = {1, x, y, z, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y};
            vec3s color = radiance_at(image, row * image->width + column);
            for (size_t i = 0; i < 9; i++) {
                for (size_t channel = 0; channel < 3; channel++) {
                    sums[i][channel] += color.raw[channel] * basis[i] * solid_angle;
                }
            }
        }
    }
    for (size_t i = 0; i < 9; i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            irradiance[i].raw[channel] = (float)(sums[i][channel] * scales[i] / GLM_PI);
        }
    }
}

static void blur_level(const RenderEnvironment *environment, uint32_t level, uint32_t levels) {
    Gpu *gpu = environment->device->gpu;
    const struct {
        float roughness;
        uint32_t sample_count;
    } constants = {
        // The inverse of reflection_level in lighting.glsl.
        1 - sqrtf(1 - (float)level / (float)(levels - 1)),
        1u << 2 * BASE_MIN(level + (level > 0), 4), // 1, 16, 64 and then 256
    };
    gpu_pass_begin(gpu, &(GpuPassDesc){"environment", environment->reflections, .level = level});
    render_set_pipeline(environment->device, &(GpuPipelineDesc){
                                                 .vertex = GPU_SHADER(screen_vert),
                                                 .fragment = GPU_SHADER(environment_frag),
                                                 .color_format = GPU_RGBA16F,
                                             });
    gpu_set_constants(gpu, &constants, sizeof constants);
    gpu_set_texture(gpu, BIND_SOURCE, environment->panorama, (GpuSampler){.wrap_u = GPU_REPEAT});
    gpu_draw(gpu, 3);
    gpu_pass_end(gpu);
}

RenderEnvironment *render_environment_create(RenderDevice *device, const AssetImage *panorama) {
    Gpu *gpu = device->gpu;
    RenderEnvironment *environment = BASE_NEW(MEMORY_RENDER, RenderEnvironment);
    environment->device = device;
    environment->panorama = render_image_upload(gpu, panorama, true);
    measure_irradiance(panorama, environment->irradiance);

    uint32_t levels = 5;
    uint32_t width = ROUGHEST_WIDTH << (levels - 1);
    for (; width < BASE_MIN(panorama->width, WIDEST_REFLECTION); width *= 2) {
        levels++;
    }
    environment->reflections = gpu_texture_create(
        gpu, &(GpuTextureDesc){width, width / 2, GPU_RGBA16F, levels, .target = true});
    for (uint32_t level = 0; level < levels; level++) {
        blur_level(environment, level, levels);
    }
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = environment->reflections}, 1);
    return environment;
}

void render_environment_destroy(RenderEnvironment *environment) {
    if (environment) {
        gpu_texture_destroy(environment->device->gpu, environment->panorama);
        gpu_texture_destroy(environment->device->gpu, environment->reflections);
        base_free(environment);
    }
}

/// Image-based lighting: a small map for diffuse light, and blurred levels for specular.
#include "base/math.h"
#include "base/srgb.h"
#include "render/lights.h"

GPU_DECLARE_SHADER(environment_frag);

#define WIDEST_REFLECTION 1024u
#define ROUGHEST_WIDTH 16u
#define CELL_ROWS ((size_t)16)

static vec3s radiance_at(const AssetImage *image, size_t pixel, const float linear[256]) {
    vec3s color;
    for (size_t i = 0; i < 3; i++) {
        color.raw[i] =
            image->radiance ? image->radiance[pixel * 4 + i] : linear[image->pixels[pixel * 4 + i]];
    }
    return color;
}

vec3s render_panorama_direction(float u, float v) {
    float around = (u - 0.5f) * 2 * GLM_PIf;
    float ring = sinf(v * GLM_PIf);
    return (vec3s){{ring * cosf(around), cosf(v * GLM_PIf), ring * sinf(around)}};
}

/// Sums the light in each of a few cells, as a vector for each channel. The dot product with a
/// normal is then the cell's exact irradiance, unless the cell straddles that surface's horizon.
static void gather_light(const AssetImage *image, mat3s cells[CELL_ROWS][2 * CELL_ROWS]) {
    // A tiny image is read several times a pixel, since a pixel stands for one direction.
    size_t width = BASE_MAX(image->width, 4 * CELL_ROWS);
    size_t height = BASE_MAX(image->height, 2 * CELL_ROWS);
    float linear[256];
    base_srgb_table(linear);
    vec3s *equator = base_alloc(MEMORY_RENDER, width * sizeof *equator);
    for (size_t x = 0; x < width; x++) {
        equator[x] = render_panorama_direction(((float)x + 0.5f) / (float)width, 0.5f);
    }
    for (size_t y = 0; y < height; y++) {
        vec3s meridian = render_panorama_direction(0.5f, ((float)y + 0.5f) / (float)height);
        float solid_angle = 2 * GLM_PIf * GLM_PIf / (float)(width * height) * meridian.x;
        size_t row_start = y * image->height / height * image->width;
        for (size_t x = 0; x < width; x++) {
            vec3s color = radiance_at(image, row_start + x * image->width / width, linear);
            vec3s direction = {{equator[x].x * meridian.x, meridian.y, equator[x].z * meridian.x}};
            mat3s *cell = &cells[y * CELL_ROWS / height][x * 2 * CELL_ROWS / width];
            for (size_t axis = 0; axis < 3; axis++) {
                glm_vec3_muladds(color.raw, direction.raw[axis] * solid_angle, cell->raw[axis]);
            }
        }
    }
    base_free(equator);
}

/// What a white matte surface reflects, for each normal. Spherical harmonics would be smaller,
/// but are off by a sixth at right angles to a lamp.
static GpuTexture create_irradiance(Gpu *gpu, const AssetImage *panorama) {
    enum { HEIGHT = 2 * CELL_ROWS, WIDTH = 2 * HEIGHT };
    mat3s cells[CELL_ROWS][2 * CELL_ROWS] = {0};
    gather_light(panorama, cells);
    vec4s pixels[HEIGHT][WIDTH];
    for (size_t y = 0; y < HEIGHT; y++) {
        // The end rows are the poles themselves, or a level floor would flicker between columns.
        float v = y == 0 ? 0 : y == HEIGHT - 1 ? 1 : ((float)y + 0.5f) / HEIGHT;
        for (size_t x = 0; x < WIDTH; x++) {
            vec3s normal = render_panorama_direction(((float)x + 0.5f) / WIDTH, v);
            vec3s sum = glms_vec3_zero();
            for (size_t i = 0; i < sizeof cells / sizeof(mat3s); i++) {
                vec3s light = glms_mat3_mulv(cells[i % CELL_ROWS][i / CELL_ROWS], normal);
                sum = glms_vec3_add(sum, glms_vec3_maxv(light, glms_vec3_zero()));
            }
            pixels[y][x] = glms_vec4(glms_vec3_scale(sum, GLM_1_PIf), 1);
        }
    }
    return render_image_upload(gpu, &(AssetImage){WIDTH, HEIGHT, .radiance = (float *)pixels},
                               false);
}

/// `pass` names the level to fill.
static void blur(RenderDevice *device, GpuTexture panorama, const GpuPassDesc *pass,
                 float roughness, uint32_t sample_count) {
    Gpu *gpu = device->gpu;
    const struct {
        float roughness;
        uint32_t sample_count;
    } constants = {roughness, sample_count};
    gpu_pass_begin(gpu, pass);
    render_set_pipeline(device, &(GpuPipelineDesc){.vertex = GPU_SHADER(screen_vert),
                                                   .fragment = GPU_SHADER(environment_frag),
                                                   .color_format = GPU_RGBA16F});
    gpu_set_constants(gpu, &constants, sizeof constants);
    gpu_set_texture(gpu, BIND_SOURCE, panorama, (GpuSampler){.wrap_u = GPU_REPEAT});
    gpu_draw(gpu, 3);
    gpu_pass_end(gpu);
}

void render_panorama_blur(RenderDevice *device, GpuTexture panorama, GpuTexture result,
                          uint32_t layer) {
    uint32_t levels = gpu_texture_desc(device->gpu, result).levels;
    gpu_use(device->gpu, &(GpuUse){GPU_READ, .texture = panorama}, 1);
    for (uint32_t level = 0; level < levels; level++) {
        // The inverse of reflection_level in fog.glsl.
        float roughness = 1 - sqrtf(1 - (float)level / (float)(levels - 1));
        blur(device, panorama,
             &(GpuPassDesc){"environment", result, .level = level, .layer = layer}, roughness,
             1u << 2 * BASE_MIN(level + (level > 0), 4)); // 1, 16, 64 and then 256
    }
    gpu_use(device->gpu, &(GpuUse){GPU_READ, .texture = result}, 1);
}

static GpuTexture create_reflections(Gpu *gpu, uint32_t least_width) {
    uint32_t levels = 5;
    uint32_t width = ROUGHEST_WIDTH << (levels - 1);
    for (; width < BASE_MIN(least_width, WIDEST_REFLECTION); width *= 2) {
        levels++;
    }
    return gpu_texture_create(
        gpu, &(GpuTextureDesc){width, width / 2, GPU_RGBA16F, levels, .target = true});
}

RenderEnvironment *render_environment_create(RenderDevice *device, const AssetImage *panorama) {
    Gpu *gpu = device->gpu;
    RenderEnvironment *environment = BASE_NEW(MEMORY_RENDER, RenderEnvironment);
    environment->device = device;
    environment->panorama = render_image_upload(gpu, panorama, true);
    environment->irradiance = create_irradiance(gpu, panorama);
    environment->reflections = create_reflections(gpu, panorama->width);
    render_panorama_blur(device, environment->panorama, environment->reflections, 0);
    return environment;
}

RenderEnvironment *render_environment_create_blank(RenderDevice *device, uint32_t width) {
    Gpu *gpu = device->gpu;
    RenderEnvironment *environment = BASE_NEW(MEMORY_RENDER, RenderEnvironment);
    environment->device = device;
    environment->panorama = gpu_texture_create(
        gpu, &(GpuTextureDesc){width, width / 2, GPU_RGBA16F, GPU_ALL_LEVELS, .target = true});
    environment->irradiance = gpu_texture_create(
        gpu, &(GpuTextureDesc){2 * ROUGHEST_WIDTH, ROUGHEST_WIDTH, GPU_RGBA16F, .target = true});
    environment->reflections = create_reflections(gpu, width / 2);
    return environment;
}

void render_environment_derive(const RenderEnvironment *environment) {
    RenderDevice *device = environment->device;
    gpu_texture_make_levels(device->gpu, environment->panorama);
    render_panorama_blur(device, environment->panorama, environment->reflections, 0);
    // The roughest lobe is a cosine.
    blur(device, environment->panorama, &(GpuPassDesc){"environment", environment->irradiance}, 1,
         256);
    gpu_use(device->gpu, &(GpuUse){GPU_READ, .texture = environment->irradiance}, 1);
}

void render_environment_destroy(RenderEnvironment *environment) {
    if (environment) {
        gpu_texture_destroy(environment->device->gpu, environment->panorama);
        gpu_texture_destroy(environment->device->gpu, environment->reflections);
        gpu_texture_destroy(environment->device->gpu, environment->irradiance);
        base_free(environment);
    }
}

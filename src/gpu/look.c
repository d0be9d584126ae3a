/// Showing and measuring any texture. One compute shader does it, in a form for each type.
#include "gpu/internal.h"

#include <string.h>

GPU_DECLARE_SHADER(look_plain_comp);
GPU_DECLARE_SHADER(look_samples_comp);
GPU_DECLARE_SHADER(look_integers_comp);

#define GROUP_SIDE 8

typedef enum Task { TASK_DRAW, TASK_RANGE, TASK_TEXEL } Task;

/// As in look.glsl.
typedef struct Constants {
    float channels[4];
    uint32_t width, height;
    float origin[2];
    float step, black, white, encode;
    uint32_t level, first_sample, sample_count;
    float skips_zero;
} Constants;

static GpuPipeline pipeline_for(Gpu *gpu, const GpuTextureDesc *desc, Task task) {
    const GpuShader shaders[] = {GPU_SHADER(look_plain_comp), GPU_SHADER(look_samples_comp),
                                 GPU_SHADER(look_integers_comp)};
    size_t form = desc->format == GPU_RGBA32U ? 2 : desc->samples > 1;
    GpuPipeline *pipeline = &gpu->looks[form][task];
    if (!pipeline->id) {
        *pipeline =
            gpu_pipeline_create(gpu, &(GpuPipelineDesc){.compute = shaders[form], .variant = task});
    }
    return *pipeline;
}

static Constants constants_for(const GpuLook *look, const GpuTextureDesc *desc) {
    uint32_t level = BASE_MIN(look->level, desc->levels - 1);
    Constants constants = {
        .width = BASE_MAX(desc->width >> level, 1),
        .height = BASE_MAX(desc->height >> level, 1),
        .origin = {look->origin[0], look->origin[1]},
        .step = look->step,
        .black = look->black,
        .white = look->white != look->black ? look->white : look->black + 1,
        .encode = look->encode,
        .level = level,
        .first_sample = (uint32_t)BASE_CLAMP(look->sample, 0, (int32_t)desc->samples - 1),
        .sample_count = look->sample < 0 ? desc->samples : 1,
        .skips_zero = desc->format == GPU_DEPTH32,
    };
    uint32_t channels = look->channels == 8 ? 8 : look->channels & 7;
    for (uint32_t i = 0; i < gpu_format_channels(desc->format); i++) {
        constants.channels[i] = (float)(channels >> i & 1);
    }
    return constants;
}

static uint32_t groups_for(uint32_t count, uint32_t each) {
    return (count + each - 1) / each;
}

/// `words` start the shader's result. Unless it is drawing, they then get what that became.
static void run(Gpu *gpu, const GpuLook *look, Task task, GpuTexture picture, uint32_t words[4]) {
    GpuTextureDesc desc = gpu_texture_desc(gpu, look->texture);
    if (!desc.width) {
        return;
    }
    Constants constants = constants_for(look, &desc);
    GpuBuffer result = gpu_buffer_create(gpu, 4 * sizeof *words);
    memcpy(gpu_buffer_write(gpu, result, 0, 4 * sizeof *words), words, 4 * sizeof *words);
    GpuTexture target =
        picture.id ? picture : gpu_texture_create(gpu, &(GpuTextureDesc){1, 1, .storage = true});
    GpuTextureDesc size = gpu_texture_desc(gpu, target);
    gpu_use(gpu, (GpuUse[]){{GPU_WRITE, result}, {GPU_WRITE, .texture = target}}, 2);
    gpu_pass_begin(gpu, &(GpuPassDesc){"look at image"});
    gpu_set_pipeline(gpu, pipeline_for(gpu, &desc, task));
    gpu_set_constants(gpu, &constants, sizeof constants);
    gpu_set_buffer(gpu, GPU_FIRST_STORAGE, (GpuSlice){result});
    gpu_set_texture(gpu, GPU_FIRST_TEXTURE, look->texture,
                    (GpuSampler){GPU_NEAREST, GPU_NEAREST, GPU_NEAREST});
    gpu_set_image(gpu, GPU_FIRST_IMAGE, target, 0);
    if (task == TASK_RANGE) {
        gpu_dispatch(gpu, groups_for(constants.width, GROUP_SIDE * 8),
                     groups_for(constants.height, GROUP_SIDE * 8));
    } else {
        gpu_dispatch(gpu, groups_for(size.width, GROUP_SIDE), groups_for(size.height, GROUP_SIDE));
    }
    gpu_pass_end(gpu);
    if (picture.id) {
        gpu_use(gpu, &(GpuUse){GPU_READ, .texture = picture}, 1);
    } else {
        gpu_buffer_read(gpu, (GpuSlice){result}, words);
        gpu_texture_destroy(gpu, target);
    }
    gpu_buffer_destroy(gpu, result);
}

void gpu_look_draw(Gpu *gpu, const GpuLook *look, GpuTexture picture) {
    run(gpu, look, TASK_DRAW, picture, (uint32_t[4]){0});
}

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void gpu_look_range(Gpu *gpu, const GpuLook *look, float range[2]) {
    const uint32_t sign = 0x80000000u;
    uint32_t words[4] = {UINT32_MAX};
    run(gpu, look, TASK_RANGE, (GpuTexture){0}, words);
    for (size_t i = 0; i < 2; i++) {
        // The shader orders floats as integers. With no values, the greatest stays at zero.
        range[i] = words[1] ? float_of(words[i] & sign ? words[i] ^ sign : ~words[i]) : (float)i;
    }
}

void gpu_look_texel(Gpu *gpu, const GpuLook *look, double values[4]) {
    uint32_t words[4] = {0};
    run(gpu, look, TASK_TEXEL, (GpuTexture){0}, words);
    bool is_whole = gpu_texture_desc(gpu, look->texture).format == GPU_RGBA32U;
    for (size_t i = 0; i < 4; i++) {
        values[i] = is_whole ? (double)words[i] : (double)float_of(words[i]);
    }
}

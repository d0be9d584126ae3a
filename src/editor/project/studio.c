#include "editor/project/studio.h"

#include "base/math.h"
#include "edit/document.h"
#include "editor/project/kinds.h"
#include "import/import.h"
#include "scene/bounds.h"
#include "scene/library.h"

#include <stdlib.h>

#define LARGEST_MODEL ((uint64_t)128 << 20)
#define FIELD_OF_VIEW 0.4f

static AssetImage blank(uint32_t width, uint32_t height) {
    return (AssetImage){width, height, base_alloc(MEMORY_EDITOR, (size_t)width * height * 4)};
}

// Images

/// Display-encoded, with the colour multiplied by the alpha so that hidden pixels don't bleed.
static void add_pixel(const AssetImage *image, size_t pixel, float sum[4]) {
    float alpha = image->pixels ? (float)image->pixels[pixel * 4 + 3] / 255 : 1;
    for (size_t i = 0; i < 3; i++) {
        float light = image->pixels ? 0 : fmaxf(image->radiance[pixel * 4 + i], 0);
        sum[i] += image->pixels ? alpha * (float)image->pixels[pixel * 4 + i]
                                : 255 * sqrtf(1 - 1 / (1 + light));
    }
    sum[3] += alpha;
}

/// Averages the pixels that fall in each new one.
static AssetImage shrink(const AssetImage *image) {
    uint32_t longest = BASE_MAX(BASE_MAX(image->width, image->height), PROJECT_PICTURE_SIZE);
    AssetImage small = blank(BASE_MAX(image->width * PROJECT_PICTURE_SIZE / longest, 1),
                             BASE_MAX(image->height * PROJECT_PICTURE_SIZE / longest, 1));
    for (uint32_t at = 0; at < small.width * small.height; at++) {
        uint32_t x = at % small.width, y = at / small.width;
        uint32_t left = x * image->width / small.width;
        uint32_t right = (x + 1) * image->width / small.width;
        uint32_t top = y * image->height / small.height;
        uint32_t bottom = (y + 1) * image->height / small.height;
        float sum[4] = {0};
        for (size_t row = top; row < bottom; row++) {
            for (size_t column = left; column < right; column++) {
                add_pixel(image, row * image->width + column, sum);
            }
        }
        uint8_t *pixel = small.pixels + (size_t)at * 4;
        for (size_t i = 0; i < 3 && sum[3] > 0; i++) {
            pixel[i] = (uint8_t)lroundf(fminf(sum[i] / sum[3], 255));
        }
        pixel[3] = (uint8_t)lroundf(255 * sum[3] / (float)((right - left) * (bottom - top)));
    }
    return small;
}

static bool picture_image(const Buffer *file, AssetImage *picture, OrrError *error) {
    AssetImage image;
    if (!asset_image_decode(file->data, file->size, &image, error)) {
        return false;
    }
    *picture = shrink(&image);
    asset_image_free(&image);
    return true;
}

// Sounds

void project_sound_peaks(const AssetSound *sound, float *peaks, size_t count) {
    size_t samples = sound->frames * sound->channels;
    for (size_t part = 0; part < count; part++) {
        int loudest = 0;
        size_t first = part * samples / count;
        size_t end = BASE_MIN(BASE_MAX((part + 1) * samples / count, first + 1), samples);
        for (size_t i = first; i < end; i++) {
            loudest = BASE_MAX(loudest, abs(sound->samples[i]));
        }
        peaks[part] = (float)loudest / 32768;
    }
}

static bool picture_sound(const Buffer *file, AssetImage *picture, OrrError *error) {
    enum { WIDTH = PROJECT_PICTURE_SIZE, HEIGHT = WIDTH * 2 / 3 };
    AssetSound sound;
    if (!asset_sound_decode(file->data, file->size, &sound, error)) {
        return false;
    }
    float peaks[WIDTH];
    project_sound_peaks(&sound, peaks, WIDTH);
    asset_sound_free(&sound);
    UiColor color = project_look(PROJECT_SOUND).color;
    *picture = blank(WIDTH, HEIGHT);
    for (size_t at = 0; at < (size_t)WIDTH * HEIGHT; at++) {
        size_t row = at / WIDTH;
        bool inked = fabsf((float)row + 0.5f - HEIGHT / 2.0f) < 2 + peaks[at % WIDTH] * HEIGHT / 2;
        const uint8_t pixel[4] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16),
                                  (uint8_t)(color >> 8), inked ? 255 : 0};
        memcpy(picture->pixels + at * 4, pixel, sizeof pixel);
    }
    return true;
}

// Models and scenes

/// From the front, above and to the right, as near as shows every corner of the box.
static RenderCamera framing_camera(SceneBounds bounds) {
    vec3s center = glms_vec3_center(bounds.min, bounds.max);
    vec3s away = glms_vec3_normalize((vec3s){{0.7f, 0.6f, 1}});
    mat4s to_view = glms_mat4_transpose(render_camera_look_at(away, glms_vec3_zero()).placement);
    float distance = 0;
    for (int i = 0; i < 8; i++) {
        vec3s corner = {{(i & 1 ? bounds.max : bounds.min).x, (i & 2 ? bounds.max : bounds.min).y,
                         (i & 4 ? bounds.max : bounds.min).z}};
        vec3s seen = glms_mat4_mulv3(to_view, glms_vec3_sub(corner, center), 0);
        float reach = fmaxf(fabsf(seen.x), fabsf(seen.y));
        distance = fmaxf(distance, seen.z + reach / tanf(FIELD_OF_VIEW / 2));
    }
    RenderCamera camera = render_camera_look_at(
        glms_vec3_add(center, glms_vec3_scale(away, distance > 0 ? distance : 1)), center);
    camera.fov = FIELD_OF_VIEW;
    return camera;
}

static bool draw_world(ProjectStudio *studio, OrrWorld *world, AssetImage *picture,
                       OrrError *error) {
    SceneBounds bounds = scene_tree_bounds(world, scene_active(world));
    if (scene_bounds_empty(bounds)) {
        return true;
    }
    if (!studio->gpu) {
        studio->gpu = gpu_create(&(GpuDesc){.null = studio->null_gpu}, error);
        if (!studio->gpu) {
            return false;
        }
        studio->device = render_device_create(studio->gpu, NULL);
    }
    Renderer *renderer = render_create(studio->device, world);
    RenderView *view = render_view_create(renderer);
    render_finish_loading(renderer);
    render_view_draw(view, &(RenderSettings){
                               .width = PROJECT_PICTURE_SIZE,
                               .height = PROJECT_PICTURE_SIZE,
                               .camera = framing_camera(bounds),
                               .background = RENDER_BACKGROUND_TRANSPARENT,
                               .no_shadows = true,
                               .no_antialiasing = true, // It is shown at about half this size.
                           });
    *picture = render_view_read(view);
    render_view_destroy(view);
    render_destroy(renderer);
    if (gpu_failure(studio->gpu)) {
        asset_image_free(picture);
        *picture = (AssetImage){0};
        return orr_fail(error, "%s", gpu_failure(studio->gpu));
    }
    return true;
}

static bool picture_model(ProjectStudio *studio, const char *path, const atomic_bool *cancel,
                          AssetImage *picture, OrrError *error) {
    if (asset_vfs_info(asset_project_vfs(studio->project), path).size > LARGEST_MODEL) {
        return true;
    }
    // Opening would import it too, but couldn't be cancelled.
    if (import_is_needed(path)) {
        ImportResult result;
        if (!import_model(&(ImportDesc){path, studio->project, .cancel = cancel}, &result, error)) {
            return false;
        }
        import_result_free(&result);
    }
    EditDocument *document = edit_document_open(
        &(EditDocumentDesc){.path = path, .untitled = true, .project = studio->project}, error);
    bool drawn = document && draw_world(studio, edit_document_world(document), picture, error);
    edit_document_close(document);
    return drawn;
}

bool project_studio_picture(ProjectStudio *studio, const char *path, const atomic_bool *cancel,
                            AssetImage *picture, OrrError *error) {
    *picture = (AssetImage){0};
    ProjectKind kind = project_kind_of_file(path);
    if (project_kind_has_nodes(kind)) {
        return picture_model(studio, path, cancel, picture, error);
    }
    Buffer file = {0};
    bool made = asset_vfs_read(asset_project_vfs(studio->project), path, &file, error) &&
                (kind == PROJECT_SOUND ? picture_sound : picture_image)(&file, picture, error);
    base_buffer_free(&file);
    return made;
}

void project_studio_free(ProjectStudio *studio) {
    render_device_destroy(studio->device);
    if (studio->gpu) {
        gpu_destroy(studio->gpu);
    }
}

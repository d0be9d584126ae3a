#include "cli/media_file.h"

#include "asset/image.h"
#include "asset/sound.h"
#include "base/file.h"
#include "base/path.h"

bool cli_is_media(const char *path) {
    return asset_path_is_image(path) || asset_path_is_sound(path);
}

static bool load_layer(const char *path, uint32_t layer, AssetImageInfo *info, AssetImage *image,
                       OrrError *error) {
    Buffer file = {.tag = MEMORY_FILES};
    bool done = base_file_read(path, &file, error) &&
                ((asset_image_inspect(file.data, file.size, info, error) &&
                  asset_image_decode_layer(file.data, file.size, layer, image, error)) ||
                 base_error_prefix(error, "%s", path));
    base_buffer_free(&file);
    return done;
}

static bool describe_image(Arena *arena, const char *path, JsonValue *report, OrrError *error) {
    static const char *const depths[] = {[ASSET_IMAGE_8_BIT] = "8-bit",
                                         [ASSET_IMAGE_16_BIT] = "16-bit",
                                         [ASSET_IMAGE_FLOAT] = "float"};
    AssetImageInfo info;
    AssetImage image;
    if (!load_layer(path, 0, &info, &image, error)) {
        return false;
    }
    asset_image_free(&image);
    base_json_set(arena, report, "format", base_json_new_string(arena, info.format));
    if (info.encoding) {
        base_json_set(arena, report, "encoding", base_json_new_string(arena, info.encoding));
    }
    base_json_set(arena, report, "width", base_json_new_integer(arena, info.width));
    base_json_set(arena, report, "height", base_json_new_integer(arena, info.height));
    base_json_set(arena, report, "depth", base_json_new_string(arena, depths[info.depth]));
    base_json_set(arena, report, "layers", base_json_new_integer(arena, info.layers));
    base_json_set(arena, report, "levels", base_json_new_integer(arena, info.levels));
    return true;
}

static bool describe_sound(Arena *arena, const char *path, JsonValue *report, OrrError *error) {
    AssetSound sound;
    if (!asset_sound_load(path, &sound, error)) {
        return false;
    }
    base_json_set(arena, report, "format", base_json_new_string(arena, sound.format));
    base_json_set(arena, report, "channels", base_json_new_integer(arena, sound.channels));
    base_json_set(arena, report, "rate", base_json_new_integer(arena, sound.rate));
    base_json_set(arena, report, "frames", base_json_new_integer(arena, (int64_t)sound.frames));
    base_json_set(arena, report, "seconds",
                  base_json_new_float(arena, (float)sound.frames / (float)sound.rate));
    asset_sound_free(&sound);
    return true;
}

bool cli_media_describe(Arena *arena, const char *path, JsonValue *report, OrrError *error) {
    return (asset_path_is_image(path) ? describe_image : describe_sound)(arena, path, report,
                                                                         error);
}

bool cli_media_convert(const char *in, const char *out, uint32_t layer, OrrError *error) {
    bool is_image = asset_path_is_image(in);
    if (!base_path_has_extension(out, is_image ? ".png" : ".wav")) {
        return orr_fail(error, "%s: %s", out,
                        is_image ? "an image is saved as .png" : "a sound is saved as .wav");
    }
    AssetImageInfo info;
    AssetImage image = {0};
    AssetSound sound = {0};
    bool done =
        is_image ? load_layer(in, layer, &info, &image, error) &&
                       asset_image_save_png(&image, out, error)
                 : asset_sound_load(in, &sound, error) && asset_sound_save_wav(&sound, out, error);
    asset_image_free(&image);
    asset_sound_free(&sound);
    return done;
}

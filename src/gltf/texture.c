/// Textures, their samplers, and images. Where an image's bytes go is decided in save_files.c.
#include "asset/image.h"
#include "base/blob.h"
#include "base/json_text.h"
#include "base/path.h"
#include "gltf/codec.h"
#include "gltf/uri.h"

#include <string.h>

enum { NEAREST = 9728, LINEAR = 9729, FIRST_MIP_FILTER = 9984, LAST_MIP_FILTER = 9987 };

static const uint32_t wraps[] = {
    [SCENE_REPEAT] = 10497, [SCENE_CLAMP] = 33071, [SCENE_MIRROR] = 33648};

typedef struct Source {
    const char *mime_type; ///< NULL for what glTF's core takes.
    const char *extension;
    const char *path;
} Source;

/// In order of preference. KTX2 is last because it isn't decoded.
static const Source sources[] = {
    {"image/webp", "EXT_texture_webp", "extensions/EXT_texture_webp/source"},
    {NULL, NULL, "source"},
    {"image/ktx2", "KHR_texture_basisu", "extensions/KHR_texture_basisu/source"},
};

static SceneWrap read_wrap(const JsonValue *json, const char *key) {
    uint32_t code = gltf_index(base_json_get(json, key));
    return code == wraps[SCENE_CLAMP]    ? SCENE_CLAMP
           : code == wraps[SCENE_MIRROR] ? SCENE_MIRROR
                                         : SCENE_REPEAT;
}

static SceneFilter filter_of(uint32_t code) {
    return code == NEAREST ? SCENE_NEAREST : code == LINEAR ? SCENE_LINEAR : SCENE_FILTER_AUTO;
}

static SceneTexture read_sampler(const JsonValue *json) {
    uint32_t minify = gltf_index(base_json_get(json, "minFilter"));
    SceneTexture texture = {
        .wrap_u = read_wrap(json, "wrapS"),
        .wrap_v = read_wrap(json, "wrapT"),
        .magnify = filter_of(gltf_index(base_json_get(json, "magFilter"))),
        .minify = filter_of(minify),
        .mips = filter_of(minify) ? SCENE_MIPS_OFF : SCENE_MIPS_LINEAR,
    };
    if (minify >= FIRST_MIP_FILTER && minify <= LAST_MIP_FILTER) {
        texture.minify = minify & 1 ? SCENE_LINEAR : SCENE_NEAREST;
        texture.mips = minify & 2 ? SCENE_MIPS_LINEAR : SCENE_MIPS_NEAREST;
    }
    return texture;
}

static uint32_t filter_code(SceneFilter filter, SceneMips mips, bool has_mips) {
    uint32_t linear = filter != SCENE_NEAREST;
    if (filter == SCENE_FILTER_AUTO && mips == SCENE_MIPS_LINEAR) {
        return GLTF_NONE;
    }
    return has_mips && mips != SCENE_MIPS_OFF
               ? FIRST_MIP_FILTER + linear + (mips == SCENE_MIPS_LINEAR ? 2 : 0)
               : NEAREST + linear;
}

static void write_sampler(GltfWriter *writer, JsonValue *json, const void *value) {
    const SceneTexture *texture = value;
    SceneTexture old = read_sampler(json);
    if (texture->magnify != old.magnify) {
        gltf_put_index(writer, json, "magFilter",
                       filter_code(texture->magnify, SCENE_MIPS_LINEAR, false));
    }
    if (texture->minify != old.minify || texture->mips != old.mips) {
        gltf_put_index(writer, json, "minFilter",
                       filter_code(texture->minify, texture->mips, true));
    }
    if (texture->wrap_u != old.wrap_u) {
        gltf_put_index(writer, json, "wrapS", wraps[texture->wrap_u]);
    }
    if (texture->wrap_v != old.wrap_v) {
        gltf_put_index(writer, json, "wrapT", wraps[texture->wrap_v]);
    }
}

const GltfShared gltf_shared_sampler = {GLTF_SAMPLER, SCENE_TEXTURE, "sampler", write_sampler};

static void read_texture(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    gltf_add(reader, values, SCENE_TEXTURE, &values->texture);
    values->texture =
        read_sampler(gltf_read_object(reader, base_json_get(json, "sampler"), GLTF_SAMPLER));
    for (size_t i = ORR_COUNT(sources); i-- > 0;) {
        OrrEntity image =
            gltf_read_entity(reader, base_json_find(json, sources[i].path), GLTF_IMAGE);
        values->texture.image = image.index ? image : values->texture.image;
    }
}

static const Source *find_source(const OrrBlob *bytes) {
    AssetImageInfo info = {0};
    asset_image_inspect(orr_blob_data(bytes), orr_blob_size(bytes), &info, NULL);
    for (size_t i = 0; info.mime_type && i < ORR_COUNT(sources); i++) {
        if (sources[i].mime_type && strcmp(sources[i].mime_type, info.mime_type) == 0) {
            return &sources[i];
        }
    }
    return &sources[1];
}

static void write_texture(GltfWriter *writer, const GltfObject *object) {
    gltf_put_shared(writer, &gltf_shared_sampler, object);
    const SceneTexture *texture = gltf_get(writer, object, SCENE_TEXTURE);
    uint32_t image = gltf_index_of(writer, GLTF_IMAGE, texture->image);

    // The source's images, fallbacks included, stay if the best of them is still the one wanted.
    uint32_t indices[ORR_COUNT(sources)];
    uint32_t best = GLTF_NONE;
    for (size_t i = ORR_COUNT(sources); i-- > 0;) {
        uint32_t old = gltf_index(base_json_find(object->json, sources[i].path));
        OrrEntity entity =
            old == GLTF_NONE ? ORR_NO_ENTITY : writer->file->entities[GLTF_IMAGE].items[old];
        indices[i] = gltf_index_of(writer, GLTF_IMAGE, entity);
        best = indices[i] == GLTF_NONE ? best : indices[i];
    }
    const Source *chosen =
        best == image || image == GLTF_NONE ? NULL : find_source(writer->images.items[image]);
    for (size_t i = 0; i < ORR_COUNT(sources); i++) {
        uint32_t index = best == image ? indices[i] : chosen == &sources[i] ? image : GLTF_NONE;
        gltf_put_index(writer, object->json, sources[i].path, index);
    }
    if (chosen && chosen->extension) {
        gltf_names_add(&writer->required, chosen->extension);
    }
}

const GltfCodec gltf_texture_codec = {NULL, GLTF_TEXTURE, read_texture, write_texture};

static void read_image(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    const char *uri = base_json_string(base_json_get(json, "uri"), NULL);
    if (uri && !gltf_uri_is_data(uri)) {
        Arena arena = {0};
        values->origin.file = orr_name(base_path_name(base_uri_decode(&arena, uri)));
        base_arena_free(&arena);
    }
    gltf_add(reader, values, SCENE_IMAGE, &values->image);
    values->image.bytes = reader->images->items[reader->place.index];
}

static void write_image(GltfWriter *writer, const GltfObject *object) {
    const SceneImage *image = gltf_get(writer, object, SCENE_IMAGE);
    // An image needs the extension for its format even when no texture uses it.
    const char *extension = find_source(image->bytes)->extension;
    if (extension && (object->source == GLTF_NONE ||
                      gltf_names_have(&writer->file->extensions_met, extension))) {
        gltf_names_add(&writer->extensions, extension);
    }
    if (object->source != GLTF_NONE &&
        base_blob_equal(writer->file->images.items[object->source], image->bytes)) {
        writer->images.items[object->index] = image->bytes;
        return;
    }
    AssetImageInfo info = {0};
    asset_image_inspect(orr_blob_data(image->bytes), orr_blob_size(image->bytes), &info, NULL);
    if (asset_image_suits_gltf(&info)) {
        writer->images.items[object->index] = image->bytes;
    }
    base_json_remove(object->json, "uri");
    base_json_remove(object->json, "bufferView");
    base_json_remove(object->json, "mimeType");
}

const GltfCodec gltf_image_codec = {NULL, GLTF_IMAGE, read_image, write_image};

/// A PNG or JPEG file that glTF can use as it is stays a file, so that it is shared and reloads.
/// Any other image goes into the buffer.
#include "asset/image.h"
#include "base/hash.h"
#include "base/path.h"
#include "import/job.h"
#include "import/packing.h"

enum { PACKING_VERSION = 1, GL_CLAMP_TO_EDGE = 33071 };

typedef struct Maps {
    ImportJob *job;
    Map pictures; ///< By the hash of a name.
    Map images;   ///< From the hash of what an image is made of to its index and opacity.
    Map textures; ///< From an image and how it wraps to an index.
    BASE_ARRAY(Buffer) files;
} Maps;

static ImportPicture read_picture(Maps *maps, const JsonValue *map, const char *name) {
    ImportJob *job = maps->job;
    size_t offset = (size_t)base_json_integer(base_json_get(map, "offset"), 0);
    size_t size = (size_t)base_json_integer(base_json_get(map, "size"), 0);
    if (size && offset <= job->embedded_size && size <= job->embedded_size - offset) {
        return (ImportPicture){name, NULL, job->embedded + offset, size};
    }
    const char *path = import_locate(job, name, true);
    Buffer file = {.tag = MEMORY_FILES};
    OrrError error;
    bool is_read = path && asset_vfs_read(job->vfs, path, &file, &error);
    if (path && !is_read) {
        import_warn(job, "%s", error.message);
    }
    base_array_push(&maps->files, file);
    return (ImportPicture){is_read ? name : NULL, path, file.data, file.size};
}

static ImportPicture picture_of(Maps *maps, const JsonValue *map) {
    const char *name = base_json_string(base_json_get(map, "name"), NULL);
    if (!name) {
        return (ImportPicture){0};
    }
    uint64_t key = base_hash(name, strlen(name), 0) | 1;
    if (!base_map_find(&maps->pictures, key)) {
        ImportPicture *picture = BASE_ARENA_NEW(maps->job->arena, ImportPicture, 1);
        *picture = read_picture(maps, map, name);
        picture->hash = picture->name ? base_hash(picture->bytes, picture->size, 0) : 0;
        base_map_put(&maps->pictures, key, (uintptr_t)picture);
    }
    return *(const ImportPicture *)(uintptr_t)*base_map_find(&maps->pictures, key);
}

static void embed(ImportJob *job, JsonValue *image, const char *bytes, size_t size) {
    Arena *arena = job->arena;
    Buffer *binary = &job->binary;
    base_buffer_append(binary, "\0\0\0", base_align(binary->size, 4) - binary->size);
    JsonValue *view = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, view, "buffer", base_json_new_integer(arena, 0));
    base_json_set(arena, view, "byteOffset", base_json_new_integer(arena, (int64_t)binary->size));
    base_json_set(arena, view, "byteLength", base_json_new_integer(arena, (int64_t)size));
    base_buffer_append(binary, bytes, size);
    AssetImageInfo info;
    asset_image_inspect(bytes, size, &info, NULL);
    base_json_set(arena, image, "bufferView", import_append(job, "bufferViews", view));
    base_json_set(arena, image, "mimeType", base_json_new_string(arena, info.mime_type));
}

/// Names it for the file that the model asks for, which stays the same when that is moved.
static const char *name_image(Arena *arena, const ImportPicture pictures[2]) {
    const char *name = pictures[!pictures[0].name].name;
    name = base_path_name(strrchr(name, '\\') ? strrchr(name, '\\') + 1 : name);
    return base_arena_copy(arena, name, (size_t)(base_path_extension(name) - name));
}

static bool pack(ImportJob *job, ImportPacking packing, const ImportPicture pictures[2],
                 AssetCacheKey key, Buffer *packed) {
    if (packing <= IMPORT_NORMALS && import_picture_is_core(pictures)) {
        base_buffer_append(packed, &(uint8_t){IMPORT_OPAQUE}, 1);
        return true;
    }
    OrrError error;
    if (import_recall(job, key, packed)) {
        return true;
    }
    if (!import_pack(packing, pictures, packed, &error)) {
        import_warn(job, "%s", error.message);
        return false;
    }
    asset_cache_put(job->cache, key, packed->data, packed->size);
    return true;
}

/// Returns its index and opacity, as index * 4 + opacity, or NULL if it can't be made.
static const uint64_t *add_image(Maps *maps, ImportPacking packing,
                                 const ImportPicture pictures[2]) {
    ImportJob *job = maps->job;
    Arena *arena = job->arena;
    uint64_t inputs[] = {packing, pictures[0].hash, pictures[1].hash};
    AssetCacheKey key = {"model-image", PACKING_VERSION, base_hash(inputs, sizeof inputs, 0)};
    // Two files may be equal for now, but each is reloaded on its own.
    uint64_t identity = base_hash_mix(key.hash + (uintptr_t)pictures[0].path) | 1;
    Buffer packed = {.tag = MEMORY_FILES};
    if (!base_map_find(&maps->images, identity) && pack(job, packing, pictures, key, &packed)) {
        JsonValue *image = base_json_new(arena, JSON_OBJECT);
        base_json_set(arena, image, "name",
                      base_json_new_string(arena, name_image(arena, pictures)));
        if (packed.size > 1) {
            embed(job, image, packed.data + 1, packed.size - 1);
            import_note_embedded(job, pictures[0].path);
            import_note_embedded(job, pictures[1].path);
        } else if (pictures[0].path) {
            const char *uri = asset_uri_between(arena, job->path, pictures[0].path);
            base_json_set(arena, image, "uri", base_json_new_string(arena, uri));
        } else {
            embed(job, image, pictures[0].bytes, pictures[0].size);
        }
        uint64_t index = (uint64_t)import_append(job, "images", image)->number;
        base_map_put(&maps->images, identity, index * 4 + (uint8_t)packed.data[0]);
    }
    base_buffer_free(&packed);
    return base_map_find(&maps->images, identity);
}

static JsonValue *add_texture(Maps *maps, uint64_t image, bool clamp) {
    ImportJob *job = maps->job;
    Arena *arena = job->arena;
    uint64_t key = 1 + image * 2 + clamp;
    if (!base_map_find(&maps->textures, key)) {
        JsonValue *texture = base_json_new(arena, JSON_OBJECT);
        const JsonValue *name =
            base_json_get(base_json_at(base_json_get(job->root, "images"), image), "name");
        base_json_set(arena, texture, "name", base_json_copy(arena, name));
        base_json_set(arena, texture, "source", base_json_new_integer(arena, (int64_t)image));
        if (clamp) {
            JsonValue *sampler = base_json_new(arena, JSON_OBJECT);
            base_json_set(arena, sampler, "wrapS", base_json_new_integer(arena, GL_CLAMP_TO_EDGE));
            base_json_set(arena, sampler, "wrapT", base_json_new_integer(arena, GL_CLAMP_TO_EDGE));
            base_json_set(arena, texture, "sampler", import_append(job, "samplers", sampler));
        }
        base_map_put(&maps->textures, key,
                     (uint64_t)import_append(job, "textures", texture)->number);
    }
    return base_json_new_integer(arena, (int64_t)*base_map_find(&maps->textures, key));
}

/// A texture of a glTF material, and the draft's maps that it is made from.
typedef struct Slot {
    bool is_in_pbr;
    const char *key;
    ImportPacking packing;
    const char *maps[2];
} Slot;

/// Of two for the same texture, the first that can be made is used.
static const Slot slots[] = {
    {true, "baseColorTexture", IMPORT_COLOR_AND_OPACITY, {"color", "opacity"}},
    {true, "baseColorTexture", IMPORT_AS_IS, {"color", ""}},
    {true, "metallicRoughnessTexture", IMPORT_ROUGHNESS_AND_METAL, {"roughness", "metallic"}},
    {false, "normalTexture", IMPORT_NORMALS, {"normal", ""}},
    {false, "normalTexture", IMPORT_BUMPS, {"bump", ""}},
    {false, "emissiveTexture", IMPORT_AS_IS, {"emissive", ""}},
    {false, "occlusionTexture", IMPORT_AS_IS, {"occlusion", ""}},
};

/// In these formats a map takes the place of a value, where in glTF it multiplies it.
static void make_way_for(Arena *arena, JsonValue *owner, const char *map) {
    float white[4] = {1, 1, 1, 1};
    if (strcmp(map, "color") == 0) {
        white[3] =
            (float)base_json_number(base_json_at(base_json_get(owner, "baseColorFactor"), 3), 1);
        base_json_set(arena, owner, "baseColorFactor", base_json_new_floats(arena, white, 4));
    } else if (strcmp(map, "emissive") == 0) {
        base_json_set(arena, owner, "emissiveFactor", base_json_new_floats(arena, white, 3));
    } else if (strcmp(map, "roughness") == 0 || strcmp(map, "metallic") == 0) {
        base_json_remove(owner, base_arena_format(arena, "%sFactor", map));
    }
}

static void fill_slot(Maps *maps, JsonValue *material, const Slot *slot) {
    Arena *arena = maps->job->arena;
    JsonValue *owner = slot->is_in_pbr ? base_json_get(material, "pbrMetallicRoughness") : material;
    if (!owner || base_json_get(owner, slot->key)) {
        return;
    }
    const JsonValue *sources[2];
    ImportPicture pictures[2];
    for (int i = 0; i < 2; i++) {
        sources[i] = base_json_get(base_json_get(material, "maps"), slot->maps[i]);
        pictures[i] = picture_of(maps, sources[i]);
    }
    bool has_opacity = slot->packing == IMPORT_COLOR_AND_OPACITY;
    bool is_wanted = pictures[1].name || (pictures[0].name && !has_opacity);
    const uint64_t *image = is_wanted ? add_image(maps, slot->packing, pictures) : NULL;
    if (!image) {
        return;
    }
    const JsonValue *source = sources[!pictures[0].name], *rest = base_json_get(source, "info");
    JsonValue *info = rest ? base_json_copy(arena, rest) : base_json_new(arena, JSON_OBJECT);
    bool clamp = base_json_bool(base_json_get(source, "clamp"), false);
    base_json_set(arena, info, "index", add_texture(maps, *image / 4, clamp));
    base_json_set(arena, owner, slot->key, info);
    if (base_json_get(info, "extensions")) {
        import_use_extension(maps->job, "KHR_texture_transform");
    }
    if (has_opacity && *image % 4 != IMPORT_OPAQUE && !base_json_get(material, "alphaMode")) {
        const char *mode = *image % 4 == IMPORT_CUT_OUT ? "MASK" : "BLEND";
        base_json_set(arena, material, "alphaMode", base_json_new_string(arena, mode));
    }
    for (int i = 0; i < 2; i++) {
        make_way_for(arena, owner, pictures[i].name ? slot->maps[i] : "");
    }
}

void import_finish_maps(ImportJob *job) {
    Maps maps = {job};
    JsonValue *materials = base_json_get(job->root, "materials");
    for (uint32_t i = 0; i < base_json_count(materials); i++) {
        for (const Slot *slot = slots; slot < slots + ORR_COUNT(slots); slot++) {
            fill_slot(&maps, materials->items[i], slot);
        }
        base_json_remove(materials->items[i], "maps");
    }
    BASE_EACH (file, &maps.files) {
        base_buffer_free(file);
    }
    base_array_free(&maps.files);
    base_map_free(&maps.pictures);
    base_map_free(&maps.images);
    base_map_free(&maps.textures);
}

#include "asset/image.h"
#include "asset/reach.h"
#include "base/hash.h"
#include "base/path.h"
#include "gltf/file.h"
#include "import/job.h"

#define COMBINE_MESHES "combine_meshes"

static JsonValue *settings_of(AssetProject *project, Arena *arena, const char *path) {
    if (!project || !asset_project_contains(project, base_path_absolute(arena, path))) {
        return NULL;
    }
    AssetCatalog *catalog = asset_project_catalog(project);
    return asset_catalog_settings(catalog, arena, asset_catalog_find(catalog, path).id);
}

/// Edits that are made to a material find it again by its name.
static void make_material_names_unique(ImportJob *job) {
    const JsonValue *materials = base_json_get(job->root, "materials");
    Map taken = {0};
    for (uint32_t i = 0; i < base_json_count(materials); i++) {
        const char *own = base_json_string(base_json_get(materials->items[i], "name"), "");
        const char *stem = own[0] ? own : "Material", *name = stem;
        for (int copy = 1; base_map_find(&taken, base_hash(name, strlen(name), 0) | 1); copy++) {
            name = base_arena_format(job->arena, "%s.%03d", stem, copy);
        }
        base_map_put(&taken, base_hash(name, strlen(name), 0) | 1, true);
        base_json_set(job->arena, materials->items[i], "name",
                      base_json_new_string(job->arena, name));
    }
    base_map_free(&taken);
}

static void append_chunk(Buffer *glb, uint32_t type, const char *data, size_t size) {
    size_t padded = base_align(size, 4);
    base_buffer_append(glb, (uint32_t[]){(uint32_t)padded, type}, GLB_CHUNK_HEADER_SIZE);
    base_buffer_append(glb, data, size);
    base_buffer_append(glb, type == GLB_JSON ? "   " : "\0\0\0", padded - size);
}

static bool write_glb(ImportJob *job) {
    Arena *arena = job->arena;
    Buffer *glb = &job->result->glb;
    JsonValue *buffer = base_json_at(base_json_get(job->root, "buffers"), 0);
    if (buffer) {
        base_json_set(arena, buffer, "byteLength",
                      base_json_new_integer(arena, (int64_t)job->binary.size));
    }
    const char *text = base_json_format(arena, job->root);
    base_buffer_append(glb, (uint32_t[]){GLB_MAGIC, 2, 0}, GLB_HEADER_SIZE);
    append_chunk(glb, GLB_JSON, text, strlen(text));
    if (job->binary.size) {
        append_chunk(glb, GLB_BINARY, job->binary.data, job->binary.size);
    }
    uint32_t size = (uint32_t)glb->size;
    memcpy(glb->data + GLB_HEADER_SIZE - sizeof size, &size, sizeof size);
    memset(base_buffer_extend(glb, BASE_FILE_PADDING), 0, BASE_FILE_PADDING);
    glb->size -= BASE_FILE_PADDING;
    return size == glb->size || orr_fail(job->error, "as glTF it would be over 4 GiB");
}

static bool convert(ImportJob *job, Buffer *draft) {
    if (job->source.size == 0) {
        return orr_fail(job->error, "the file is empty");
    }
    if (!(base_path_has_extension(job->path, ".blend") ? import_convert_with_blender(job, draft)
                                                       : import_convert_with_assimp(job, draft))) {
        return false;
    }
    const JsonValue *warnings = base_json_find(job->root, "draft/warnings");
    for (uint32_t i = 0; i < base_json_count(warnings); i++) {
        import_warn(job, "%s", base_json_string(warnings->items[i], ""));
    }
    base_json_remove(job->root, "draft");
    import_finish_maps(job);
    import_finish_components(job);
    make_material_names_unique(job);
    return write_glb(job);
}

bool import_model(const ImportDesc *desc, ImportResult *result, OrrError *error) {
    *result = (ImportResult){.glb.tag = MEMORY_FILES, .cached = true, .arena.tag = MEMORY_FILES};
    Arena *arena = &result->arena;
    AssetProject *project = desc->project;
    ImportJob job = {
        .desc = desc,
        .path = base_path_absolute(arena, desc->path),
        .vfs = project ? asset_project_vfs(project) : NULL,
        .catalog = project ? asset_project_catalog(project) : NULL,
        .cache = asset_project_cache(project),
        .settings = settings_of(project, arena, desc->path),
        .source.tag = MEMORY_FILES,
        .binary.tag = MEMORY_FILES,
        .arena = arena,
        .result = result,
        .error = error,
    };
    job.combine_meshes =
        desc->combine_meshes || base_json_bool(base_json_get(job.settings, COMBINE_MESHES), false);
    base_array_push(&job.folders, base_path_folder(arena, job.path));
    Buffer draft = {.tag = MEMORY_FILES};
    bool done =
        asset_vfs_read(job.vfs, job.path, &job.source, error) &&
        (convert(&job, &draft) || base_error_prefix(error, "%s: can't import it", desc->path));
    base_buffer_free(&draft);
    base_buffer_free(&job.source);
    base_buffer_free(&job.binary);
    base_array_free(&job.folders);
    base_array_free(&job.images);
    base_map_free(&job.located);
    if (!done) {
        import_result_free(result);
    }
    return done;
}

void import_result_free(ImportResult *result) {
    base_buffer_free(&result->glb);
    base_array_free(&result->unresolved);
    base_array_free(&result->warnings);
    base_arena_free(&result->arena);
}

/// There is no telling which of the embedded images it went into, so that counts for all.
static void mark_embedded(const GltfFile *file, AssetProject *project, const char *outside) {
    const JsonValue *images = base_json_get(file->root, "images");
    for (uint32_t i = 0; i < base_json_count(images); i++) {
        if (base_json_get(images->items[i], "bufferView")) {
            asset_outsiders_add(asset_project_outsiders(project), file->images.items[i],
                                (AssetOutsider){outside, .is_derived = true});
        }
    }
}

GltfFile *import_open(OrrWorld *world, const ImportDesc *desc, OrrError *error) {
    GltfSource source = {desc->path, desc->project};
    if (!desc->path || !import_is_needed(desc->path)) {
        return gltf_open(world, &source, error);
    }
    ImportResult result;
    if (!import_model(desc, &result, error)) {
        return NULL;
    }
    source.contents = &result.glb;
    // With no project, nothing could remember that an image mustn't be copied.
    bool may_open = !result.outside || desc->project || asset_reach_refuse(result.outside, error);
    GltfFile *file = may_open ? gltf_open(world, &source, error) : NULL;
    if (file && result.outside) {
        mark_embedded(file, desc->project, result.outside);
    }
    for (size_t i = 0; file && i < result.warnings.count; i++) {
        base_array_push(&file->warnings,
                        base_arena_format(&file->arena, "%s", result.warnings.items[i]));
    }
    import_result_free(&result);
    return file;
}

bool import_combines_meshes(AssetProject *project, const char *path) {
    Arena arena = {0};
    bool combines =
        base_json_bool(base_json_get(settings_of(project, &arena, path), COMBINE_MESHES), false);
    base_arena_free(&arena);
    return combines;
}

/// Makes a member of the settings, or of the object `group` in them, true or absent.
static bool set_flag(AssetProject *project, const char *path, const char *group, const char *key,
                     bool value, OrrError *error) {
    Arena arena = {0};
    JsonValue *settings = settings_of(project, &arena, path);
    if (!settings) {
        base_arena_free(&arena);
        return orr_fail(error, "%s: only a model in a project can have import settings", path);
    }
    JsonValue *owner = group ? base_json_ensure(&arena, settings, group, JSON_OBJECT) : settings;
    for (uint32_t i = owner->count; i-- > 0;) { // The key may have slashes, so it is not a path.
        if (base_json_key_is(owner->items[i], key)) {
            base_json_remove_at(owner, i);
        }
    }
    if (value) {
        base_json_set(&arena, owner, key, base_json_new_bool(&arena, true));
    } else if (group && owner->count == 0) {
        base_json_remove(settings, group);
    }
    AssetCatalog *catalog = asset_project_catalog(project);
    bool done =
        asset_catalog_set_settings(catalog, asset_catalog_find(catalog, path).id, settings, error);
    base_arena_free(&arena);
    return done;
}

bool import_set_combine_meshes(AssetProject *project, const char *path, bool combine,
                               OrrError *error) {
    return set_flag(project, path, NULL, COMBINE_MESHES, combine, error);
}

bool import_choose_texture(AssetProject *project, const char *path, const char *name,
                           const char *image, OrrError *error) {
    if (image && project && asset_project_root(project) &&
        !asset_project_contains(project, image)) {
        return orr_fail(error, "%s: is outside the project, so copy it in first", image);
    }
    if (image && !asset_path_is_image(image)) {
        return orr_fail(error, "%s: is not an image", image);
    }
    Arena arena = {0};
    bool done = set_flag(project, path, IMPORT_DROPPED_TEXTURES, name, !image, error) &&
                (!image || asset_catalog_link(asset_project_catalog(project), path,
                                              import_name_uri(&arena, name), image, error));
    base_arena_free(&arena);
    return done;
}

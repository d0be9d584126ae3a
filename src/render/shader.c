/// Custom shaders are assets, so they compile on the job system and again when their files change.
/// The project's cache keeps the SPIR-V by the hash of the whole text, the engine's included.
#include "render/renderer.h"

#include "asset/package.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/log.h"
#include "base/path.h"

#define ASSET_TYPE "surface shader"

/// forward.frag, preprocessed with CUSTOM_SURFACE.
extern const unsigned char custom_surface_glsl[];

/// Without the lines that name the files it was built from, which would end up in the hash.
static void append_engine_text(Buffer *glsl) {
    for (const char *line = (const char *)custom_surface_glsl; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (strncmp(line, "#line", strlen("#line")) != 0 && *line != '\n') {
            base_buffer_append(glsl, line, length);
        }
        line += length;
    }
}

/// A package has the code beside the source, followed by the hash of what was compiled.
static bool read_packed(AssetProject *project, const char *path, uint64_t hash, Buffer *code) {
    Arena arena = {0};
    bool found = asset_vfs_read(asset_project_vfs(project),
                                asset_package_derived_path(&arena, path), code, &(OrrError){0}) &&
                 code->size > sizeof hash &&
                 memcmp(code->data + code->size - sizeof hash, &hash, sizeof hash) == 0;
    code->size = found ? code->size - sizeof hash : 0;
    base_arena_free(&arena);
    return found;
}

/// A broken shader loads too, with its problem, or the loader would keep the last that worked.
static void *load(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    (void)error;
    RenderShader *shader = BASE_NEW(MEMORY_RENDER, RenderShader);
    const char *file = base_path_name(source->path);
    Buffer text = {0}, glsl = {0};
    base_buffer_append(&text, orr_blob_data(source->contents), orr_blob_size(source->contents));
    append_engine_text(&glsl);
    if (render_shader_translate(shader, file, base_buffer_text(&text), &glsl)) {
        AssetCacheKey key = {"shader", 1, base_hash(glsl.data, glsl.size, 0)};
        AssetCache *cache = asset_project_cache(source->user);
        if (!asset_cache_get(cache, key, &shader->code) &&
            !read_packed(source->user, source->path, key.hash, &shader->code) &&
            render_shader_compile(shader, file, &glsl)) {
            asset_cache_put(cache, key, shader->code.data, shader->code.size);
        }
        shader->hash = (uint32_t)key.hash;
    }
    base_buffer_free(&text);
    base_buffer_free(&glsl);
    *memory = sizeof *shader + shader->code.size;
    return shader;
}

static void unload(void *data, void *user) {
    (void)user;
    RenderShader *shader = data;
    if (shader) {
        base_buffer_free(&shader->code);
        base_arena_free(&shader->arena);
        base_free(shader);
    }
}

void render_shader_precompile(const char *path, Buffer *derived) {
    Buffer text = {0}, glsl = {0};
    if (!base_path_has_extension(path, RENDER_SHADER_EXTENSION) ||
        !base_file_read(path, &text, NULL)) {
        return;
    }
    RenderShader *shader = BASE_NEW(MEMORY_RENDER, RenderShader);
    const char *file = base_path_name(path);
    append_engine_text(&glsl);
    if (render_shader_translate(shader, file, base_buffer_text(&text), &glsl) &&
        render_shader_compile(shader, file, &glsl)) {
        uint64_t hash = base_hash(glsl.data, glsl.size, 0);
        base_buffer_append(derived, shader->code.data, shader->code.size);
        base_buffer_append(derived, &hash, sizeof hash);
    } else {
        base_log(LOG_WARNING, "%s. Only its source is packed.", shader->problem);
    }
    unload(shader, NULL);
    base_buffer_free(&text);
    base_buffer_free(&glsl);
}

void render_shaders_free(RenderShaders *shaders) {
    BASE_EACH (file, &shaders->files) {
        orr_asset_release(file->asset);
        unload(file->missing, NULL);
    }
    base_array_free(&shaders->files);
    asset_project_release(shaders->project);
    shaders->project = NULL;
}

static bool has_root(const AssetProject *project) {
    return project && asset_project_root(project);
}

static void find_file(const RenderShaders *shaders, RenderShaderFile *file) {
    if (!has_root(shaders->project)) {
        return;
    }
    OrrAssets *assets = asset_project_assets(shaders->project);
    if (!asset_loader_has_type(assets, ASSET_TYPE)) {
        OrrAssetType type = {ASSET_TYPE, RENDER_SHADER_EXTENSION, load, unload, shaders->project};
        BASE_ASSERT(orr_assets_register(assets, &type, NULL));
    }
    OrrAssetId id = orr_assets_find(assets, orr_name_text(file->name));
    OrrAsset *old = file->asset;
    file->asset = id ? orr_asset_acquire(assets, id, ASSET_TYPE) : NULL;
    orr_asset_release(old);
}

static bool is_loading(const RenderShaderFile *file) {
    return file->asset && orr_asset_state(file->asset) == ORR_ASSET_LOADING;
}

/// NULL while it loads.
static RenderShader *shader_in(const RenderShaders *shaders, RenderShaderFile *file) {
    if (file->asset && orr_asset_state(file->asset) != ORR_ASSET_FAILED) {
        return orr_asset_data(file->asset);
    }
    if (!file->missing) {
        file->missing = BASE_NEW(MEMORY_RENDER, RenderShader);
        file->missing->problem = base_arena_format(
            &file->missing->arena, "%s: %s", orr_name_text(file->name),
            has_root(shaders->project) ? "the project has no such file, or it can't be read"
                                       : "only a scene in a project can have shaders");
    }
    return file->missing;
}

/// Returns whether it is another version than at the last call.
static bool report(const RenderShaders *shaders, RenderShaderFile *file) {
    RenderShader *shader = shader_in(shaders, file);
    uint64_t state = shader && shader != file->missing ? orr_asset_version(file->asset) : 0;
    state = base_hash_mix(state) ^ (uintptr_t)shader;
    if (state == file->seen) {
        return false;
    }
    file->seen = state;
    if (shader && shader->problem && !shader->is_logged) {
        shader->is_logged = true;
        base_log(LOG_ERROR, "%s", shader->problem);
    }
    return true;
}

const RenderShader *render_shader(Renderer *renderer, OrrName name) {
    RenderShaders *shaders = &renderer->materials.shaders;
    if (!name || !renderer->device->project) {
        return NULL;
    }
    BASE_EACH (file, &shaders->files) {
        if (file->name == name) {
            return shader_in(shaders, file);
        }
    }
    if (!shaders->project) {
        shaders->project = render_device_retain_project(renderer->device);
    }
    base_array_push(&shaders->files, (RenderShaderFile){name});
    RenderShaderFile *file = &base_array_last(&shaders->files);
    find_file(shaders, file);
    report(shaders, file);
    return shader_in(shaders, file);
}

bool render_shaders_update(Renderer *renderer) {
    RenderShaders *shaders = &renderer->materials.shaders;
    if (shaders->files.count && shaders->project != renderer->device->project) {
        render_shaders_free(shaders);
        return true;
    }
    uint64_t revision =
        shaders->project ? asset_catalog_revision(asset_project_catalog(shaders->project)) : 0;
    bool changed = false;
    BASE_EACH (file, &shaders->files) {
        if (revision != shaders->catalog_revision) {
            find_file(shaders, file);
        }
        changed |= report(shaders, file);
    }
    shaders->catalog_revision = revision;
    return changed;
}

size_t render_shaders_loading(const RenderShaders *shaders) {
    size_t count = 0;
    BASE_EACH (file, &shaders->files) {
        count += is_loading(file);
    }
    return count;
}

void render_shaders_wait(RenderShaders *shaders) {
    BASE_EACH (file, &shaders->files) {
        if (is_loading(file)) {
            orr_asset_wait(file->asset);
        }
    }
}

void render_shader_values(const RenderShader *shader, const OrrBlob *json,
                          vec4s values[CUSTOM_PARAMETERS]) {
    Arena arena = {0};
    const JsonValue *given =
        json ? base_json_parse(&arena, orr_blob_data(json), orr_blob_size(json), NULL) : NULL;
    for (uint32_t i = 0; i < shader->parameter_count; i++) {
        const RenderUniform *parameter = &shader->parameters[i];
        const JsonValue *value = base_json_get(given, parameter->name);
        values[i] = parameter->fallback;
        if (parameter->count > 1) {
            base_json_floats(value, values[i].raw, parameter->count);
        } else if (base_json_is(value, JSON_BOOL) || base_json_is(value, JSON_NUMBER)) {
            values[i].x = (float)value->number;
        }
    }
    base_arena_free(&arena);
}

void render_set_time(Renderer *renderer, double seconds) {
    RenderShaders *shaders = &renderer->materials.shaders;
    BASE_EACH (file, &shaders->files) {
        const RenderShader *shader = shader_in(shaders, file);
        renderer->version += shader && shader->reads_time && shaders->time != (float)seconds;
    }
    shaders->time = (float)seconds;
    render_effects_set_time(renderer, seconds);
}

#include "gltf/uri.h"

#include "asset/project.h"
#include "asset/reach.h"
#include "base/file.h"
#include "base/json_text.h"
#include "base/path.h"
#include "gltf/container.h"

#include <string.h>
#include <strings.h>

static bool starts_caseless(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

bool gltf_uri_is_data(const char *uri) {
    return starts_caseless(uri, "data:");
}

const char *gltf_uri_find(Arena *arena, const char *folder, const char *uri, bool *exact) {
    bool is_local = starts_caseless(uri, "file:///");
    *exact = false;
    if (!folder || !*uri || (base_uri_has_scheme(uri) && !is_local)) {
        return NULL;
    }
    const char *path = base_uri_decode(arena, is_local ? uri + strlen("file://") : uri);
    const char *found = base_path_join(arena, folder, path);
    if (base_file_info(found).exists) {
        *exact = true;
        return found;
    }
    if (path[0] == '/' || path[1] == ':') {
        const char *name = base_path_name(path);
        return base_path_find_loosely(arena, folder,
                                      strrchr(name, '\\') ? strrchr(name, '\\') : name);
    }
    found = base_path_find_loosely(arena, folder, path);
    return found ? found : base_path_find_loosely(arena, folder, uri);
}

const char *gltf_uri_resolve(Arena *arena, AssetProject *project, const char *user, const char *uri,
                             OrrAssetId id, bool *exact) {
    AssetCatalog *catalog = asset_project_catalog(project);
    const char *path = asset_catalog_resolve(catalog, user, uri, id);
    *exact = true;
    if (path || !user) {
        return path;
    }
    path = gltf_uri_find(arena, base_path_folder(arena, user), uri, exact);
    path = path ? base_path_absolute(arena, path) : NULL;
    if (path && asset_project_contains(project, user) &&
        asset_reach_check(project, user, path, NULL)) {
        asset_catalog_link(catalog, user, uri, path, NULL);
    }
    return path;
}

static bool read_data(const char *uri, Buffer *contents, OrrError *error) {
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    bool is_base64 = comma && (size_t)(comma - uri) >= strlen(marker) &&
                     starts_caseless(comma - strlen(marker), marker);
    if (!is_base64) {
        return orr_fail(error, "its data URI is not in base64");
    }
    Arena arena = {0};
    const char *text = strchr(comma, '%') ? base_uri_decode(&arena, comma + 1) : comma + 1;
    bool valid = base_base64_decode(contents, text, strlen(text));
    base_arena_free(&arena);
    return valid || orr_fail(error, "its data URI holds damaged base64");
}

bool gltf_uri_read(const char *folder, const char *uri, Buffer *contents, bool *exact,
                   OrrError *error) {
    *exact = true;
    if (gltf_uri_is_data(uri)) {
        return read_data(uri, contents, error);
    }
    Arena arena = {0};
    const char *path = gltf_uri_find(&arena, folder, uri, exact);
    bool read = path && base_file_read(path, contents, error);
    if (read && !gltf_check_fetched(contents, error)) {
        base_buffer_free(contents);
        read = base_error_prefix(error, "%s", path);
    } else if (!path && base_uri_has_scheme(uri) && !starts_caseless(uri, "file:")) {
        orr_fail(error, "\"%.200s\" is not a local file, and Orrery doesn't download", uri);
    } else if (!path) {
        orr_fail(error, "there is no file \"%.400s\"", base_uri_decode(&arena, uri));
    }
    base_arena_free(&arena);
    return read;
}

#include "gltf/links.h"

#include "asset/image.h"
#include "asset/names.h"
#include "asset/project.h"
#include "asset/reach.h"
#include "base/blob.h"
#include "base/path.h"
#include "gltf/paths.h"
#include "gltf/uri.h"

size_t gltf_link_count(const GltfFile *file) {
    return file->links.count;
}

const GltfLink *gltf_link_at(const GltfFile *file, size_t index) {
    return &file->links.items[index];
}

static void replace_blob(OrrBlob **place, OrrBlob *blob) {
    orr_blob_retain(blob);
    orr_blob_release(*place);
    *place = blob;
}

static void note_if_outside(const GltfFile *file, const GltfLink *link) {
    if (link->is_outside) {
        asset_outsiders_add(asset_project_outsiders(file->project), link->bytes,
                            (AssetOutsider){link->path});
    }
}

void gltf_link_update(GltfFile *file, size_t index, OrrAssetId id, OrrBlob *bytes) {
    GltfLink *link = &file->links.items[index];
    link->id = id;
    replace_blob(&link->bytes, bytes);
    note_if_outside(file, link);
    if (link->uri) {
        replace_blob(&file->images.items[link->index], bytes);
    }
}

/// Outside the project an id serves only to reload an image, and costs a second reading of it.
static OrrAssetId identify(AssetProject *project, const GltfLink *link) {
    bool is_followed = link->path && (asset_project_contains(project, link->path) ||
                                      (link->is_image && asset_project_is_watching(project)));
    return is_followed ? asset_catalog_find(asset_project_catalog(project), link->path).id : 0;
}

/// Out of reach, only what proves to be an image is let in.
static bool read_outside(GltfFile *file, GltfLink link, Buffer *contents, OrrError *error) {
    AssetImageInfo info;
    if (!link.is_image ||
        !asset_vfs_read(asset_project_vfs(file->project), link.path, contents, NULL) ||
        !asset_image_inspect(contents->data, contents->size, &info, NULL)) {
        base_buffer_free(contents);
        return asset_reach_refuse(link.path, error);
    }
    link.is_outside = true;
    link.id = identify(file->project, &link);
    base_array_push(&file->links, link);
    return true;
}

bool gltf_links_read(GltfFile *file, GltfLink link, Buffer *contents, bool *exact,
                     OrrError *error) {
    if (!file->project || gltf_uri_is_data(link.uri)) {
        const char *path = gltf_uri_find(&file->arena, file->folder, link.uri, exact);
        return (!path || asset_reach_check(NULL, file->path, path, error)) &&
               gltf_uri_read(file->folder, link.uri, contents, exact, error);
    }
    link.path = gltf_uri_resolve(&file->arena, file->project, file->path, link.uri, 0, exact);
    if (link.path && !asset_reach_check(file->project, file->path, link.path, NULL)) {
        return read_outside(file, link, contents, error);
    }
    link.id = identify(file->project, &link);
    base_array_push(&file->links, link);
    return link.path ? asset_vfs_read(asset_project_vfs(file->project), link.path, contents, error)
                     : gltf_uri_read(file->folder, link.uri, contents, exact, error);
}

void gltf_links_attach(GltfFile *file) {
    BASE_EACH (link, &file->links) {
        if (link->is_image) {
            link->image = file->entities[GLTF_IMAGE].items[link->index];
            link->bytes = orr_blob_retain(file->images.items[link->index]);
            note_if_outside(file, link);
        }
    }
}

void gltf_links_free(GltfFile *file) {
    BASE_EACH (link, &file->links) {
        orr_blob_release(link->bytes);
    }
    base_array_free(&file->links);
    asset_project_release(file->project);
}

static const char *locate(const GltfFile *file, const GltfLink *link) {
    const char *path =
        asset_catalog_resolve(asset_project_catalog(file->project), NULL, NULL, link->id);
    return path ? path : link->path && base_file_info(link->path).exists ? link->path : NULL;
}

static bool shares_project(const GltfFile *file, const char *path, const char *document) {
    return path && asset_project_contains(file->project, path) &&
           asset_project_contains(file->project, document);
}

const char *gltf_links_find_shared(const GltfFile *file, const char *uri, const char *document) {
    BASE_EACH (link, &file->links) {
        if (link->uri && strcmp(link->uri, uri) == 0) {
            const char *path = locate(file, link);
            return shares_project(file, path, document) ? path : NULL;
        }
    }
    return NULL;
}

const char *gltf_links_find_outside(const GltfFile *file, const char *uri) {
    BASE_EACH (link, &file->links) {
        if (link->is_outside && strcmp(link->uri, uri) == 0) {
            return link->path;
        }
    }
    return NULL;
}

static GltfLink *find_saved(const GltfFile *file, OrrEntity image, const OrrBlob *bytes) {
    BASE_EACH (link, &file->links) {
        if (!link->uri && orr_entity_equal(link->image, image) &&
            base_blob_equal(link->bytes, bytes)) {
            return link;
        }
    }
    return NULL;
}

const char *gltf_links_find_saved(const GltfFile *file, OrrEntity image, const OrrBlob *bytes,
                                  const char *document) {
    const GltfLink *link = find_saved(file, image, bytes);
    const char *path = link ? locate(file, link) : NULL;
    Arena arena = {0};
    bool is_beside =
        path && strcmp(base_path_folder(&arena, path), base_path_folder(&arena, document)) == 0;
    base_arena_free(&arena);
    return is_beside || shares_project(file, path, document) ? path : NULL;
}

void gltf_links_add_saved(GltfFile *file, OrrEntity image, OrrBlob *bytes, const char *path) {
    if (file->project && !find_saved(file, image, bytes)) {
        base_array_push(
            &file->links,
            (GltfLink){.is_image = true, .image = image, .bytes = orr_blob_retain(bytes)});
    }
    GltfLink *link = find_saved(file, image, bytes);
    if (link) {
        link->path = asset_path_keep(path);
        link->id = 0;
    }
}

void gltf_link_add(GltfFile *file, OrrEntity image, OrrBlob *bytes, const char *path) {
    gltf_links_add_saved(file, image, bytes, path);
    GltfLink *link = find_saved(file, image, bytes);
    if (link) {
        link->id = identify(file->project, link);
    }
}

void gltf_links_publish(GltfFile *file, const OrrWorld *world, const char *document) {
    if (!file->project) {
        return;
    }
    AssetProjectDesc desc = {document, .reuse = file->project};
    AssetProject *home = asset_project_open(&desc, NULL);
    if (home == file->project && asset_project_root(home)) {
        Arena arena = {0};
        asset_catalog_refresh(asset_project_catalog(home), base_path_folder(&arena, document));
        base_arena_free(&arena);
    }
    if (home && asset_project_root(home)) {
        gltf_paths_publish(world, home, document);
    }
    asset_project_release(home);
    BASE_EACH (link, &file->links) {
        link->id = link->id || link->uri ? link->id : identify(file->project, link);
    }
}

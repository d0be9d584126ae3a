#include "edit/images.h"

#include "asset/project.h"
#include "base/blob.h"
#include "base/log.h"
#include "base/map.h"
#include "edit/state.h"
#include "gltf/links.h"

/// One for each of the file's links.
typedef struct Followed {
    OrrAsset *asset;
    OrrAssetId id;
    uint32_t version;
    Map outdated; ///< The hashes of the versions that have been replaced.
} Followed;

struct EditImages {
    BASE_ARRAY(Followed) followed;
    IndexArray reloaded; ///< Those with outdated versions.
    uint64_t catalog_revision, loader_revision;
};

EditImages *edit_images_create(void) {
    return BASE_NEW(MEMORY_EDITOR, EditImages);
}

void edit_images_destroy(EditImages *images) {
    BASE_EACH (followed, &images->followed) {
        orr_asset_release(followed->asset);
        base_map_free(&followed->outdated);
    }
    base_array_free(&images->followed);
    base_array_free(&images->reloaded);
    base_free(images);
}

static uint64_t version_key(const OrrBlob *bytes) {
    return base_blob_hash(bytes) | 1;
}

/// The link's own asset or, while that is missing, whatever its URI has come to mean.
static OrrAssetId find_asset(const EditDocument *document, const GltfLink *link) {
    AssetCatalog *catalog = asset_project_catalog(document->project);
    bool is_lost = !link->id || asset_catalog_get(catalog, link->id).missing;
    const char *path = is_lost && link->uri
                           ? asset_catalog_resolve(catalog, document->source, link->uri, 0)
                           : NULL;
    return path ? asset_catalog_find(catalog, path).id : link->id;
}

static void follow(Followed *followed, const EditDocument *document, const GltfLink *link) {
    OrrAssets *assets = asset_project_assets(document->project);
    OrrAssetId id = find_asset(document, link);
    if (id == followed->id) {
        return;
    }
    orr_asset_release(followed->asset);
    followed->id = id;
    followed->version = 0;
    if (!id) {
        followed->asset = NULL;
    } else if (id == link->id && link->bytes) {
        followed->asset =
            asset_loader_adopt(assets, id, ASSET_TYPE_IMAGE_FILE, orr_blob_retain(link->bytes),
                               orr_blob_size(link->bytes), base_blob_hash(link->bytes));
        followed->version = orr_asset_version(followed->asset);
    } else {
        followed->asset = orr_asset_acquire(assets, id, ASSET_TYPE_IMAGE_FILE);
    }
}

static void take_version(EditImages *images, EditDocument *document, uint32_t index) {
    Followed *followed = &images->followed.items[index];
    const GltfLink *link = gltf_link_at(document->file, index);
    OrrBlob *bytes = orr_asset_data(followed->asset);
    followed->version = orr_asset_version(followed->asset);
    if (base_blob_equal(bytes, link->bytes)) {
        bytes = link->bytes;
    } else {
        if (!followed->outdated.count) {
            base_array_push(&images->reloaded, index);
        }
        base_map_put(&followed->outdated, version_key(link->bytes), true);
        base_map_remove(&followed->outdated, version_key(bytes));
        AssetInfo info = asset_catalog_get(asset_project_catalog(document->project), followed->id);
        base_log(LOG_INFO, "Reloaded %s", asset_project_short_path(document->project, info.path));
    }
    gltf_link_update(document->file, index, followed->id, bytes);
}

void edit_images_update(EditImages *images, EditDocument *document) {
    uint64_t catalog_revision = asset_catalog_revision(asset_project_catalog(document->project));
    uint64_t loader_revision = asset_loader_revision(asset_project_assets(document->project));
    size_t count = gltf_link_count(document->file);
    bool files_changed =
        catalog_revision != images->catalog_revision || count != images->followed.count;
    base_array_resize(&images->followed, count);
    for (uint32_t i = 0; i < count && (files_changed || loader_revision != images->loader_revision);
         i++) {
        Followed *followed = &images->followed.items[i];
        if (files_changed && gltf_link_at(document->file, i)->is_image) {
            follow(followed, document, gltf_link_at(document->file, i));
        }
        if (followed->asset && orr_asset_version(followed->asset) != followed->version) {
            take_version(images, document, i);
        }
    }
    images->catalog_revision = catalog_revision;
    images->loader_revision = loader_revision;
    edit_images_catch_up(images, document);
}

void edit_images_catch_up(EditImages *images, EditDocument *document) {
    BASE_EACH (index, &images->reloaded) {
        const GltfLink *link = gltf_link_at(document->file, *index);
        const SceneImage *image = orr_entity_get(document->world, link->image, SCENE_IMAGE);
        // Bytes that the file never had are the user's own, and stay.
        if (image &&
            base_map_find(&images->followed.items[*index].outdated, version_key(image->bytes))) {
            SceneImage fresh = *image;
            fresh.bytes = link->bytes;
            orr_entity_set(document->world, link->image, SCENE_IMAGE, &fresh);
        }
    }
}

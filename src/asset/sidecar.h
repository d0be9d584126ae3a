/// The small JSON file beside an asset. It has one member a line and ends with its version, so
/// that any union of two versions' lines is still a sidecar, and git can always merge them.
#pragma once

#include "asset/catalog.h"

/// A URI in one asset, and the asset that it means.
typedef struct AssetUse {
    OrrName uri;
    OrrAssetId id; ///< Zero while it means none.
    bool outside;  ///< The id is not one to save.
} AssetUse;

typedef BASE_ARRAY(AssetUse) AssetUses;

typedef struct AssetSidecar {
    OrrAssetId id;
    /// Of the asset when the sidecar last had a reason to change. An edit alone is not one.
    uint64_t hash;
    OrrName others; ///< A JSON object of the settings and of members that we don't know, or zero.
    AssetUses uses; ///< In byte order of URI.
} AssetSidecar;

/// On failure it still has the id, if one can be made out in the text.
bool asset_sidecar_parse(AssetSidecar *sidecar, const char *text, size_t size, OrrError *error);
void asset_sidecar_format(const AssetSidecar *sidecar, Buffer *text);
/// Never NULL.
JsonValue *asset_sidecar_others(const AssetSidecar *sidecar, Arena *arena);

/// Puts them in order, and keeps one of each URI.
void asset_uses_sort(AssetUses *uses);
AssetUse *asset_uses_find(const AssetUses *uses, OrrName uri);
/// Lists the URIs in a .gltf or .glb. Returns false if it is neither, or is broken.
bool asset_uses_from_gltf(AssetUses *uses, const Buffer *contents);

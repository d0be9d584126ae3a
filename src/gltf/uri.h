/// What the URIs in a document mean. None ever reaches the network.
#pragma once

#include "gltf/file.h"

/// The warning for a URI that was forgiven.
#define GLTF_URI_INEXACT_FORMAT "uri \"%.400s\" is not quite how its file is named"

bool gltf_uri_is_data(const char *uri);
/// The file that a URI names, or NULL if there is none. Failing an exact match, it forgives
/// backslashes, letter case, a lack of percent-encoding and another machine's folders.
const char *gltf_uri_find(Arena *arena, const char *folder, const char *uri, bool *exact);
/// The absolute path of what the document `user` names by `uri` and `id`, or NULL. It asks the
/// catalog and then gltf_uri_find, whose answer the catalog remembers if it is in reach.
const char *gltf_uri_resolve(Arena *arena, AssetProject *project, const char *user, const char *uri,
                             OrrAssetId id, bool *exact);
/// Decodes a data URI, or reads the file that another names.
bool gltf_uri_read(const char *folder, const char *uri, Buffer *contents, bool *exact,
                   OrrError *error);

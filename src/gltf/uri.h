/// What the URIs in a document mean. None ever reaches the network.
#pragma once

#include "gltf/file.h"

bool gltf_uri_is_data(const char *uri);
/// The file that a URI names, or NULL if there is none. Failing an exact match, it forgives
/// backslashes, letter case, a lack of percent-encoding and another machine's folders.
const char *gltf_uri_find(Arena *arena, const char *folder, const char *uri, bool *exact);
/// Decodes a data URI, or reads the file that another names.
bool gltf_uri_read(const char *folder, const char *uri, Buffer *contents, bool *exact,
                   OrrError *error);

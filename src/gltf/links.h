/// The files that a document's buffers and images are in, followed by id as they move.
#pragma once

#include "gltf/gltf.h"

#include <orrery/asset.h>

typedef struct GltfLink {
    const char *uri;  ///< As the source has it. NULL for a file that a save made.
    const char *path; ///< Where it was found, or NULL.
    OrrAssetId id;    ///< Zero if the project doesn't follow it.
    bool is_image;
    uint32_t index; ///< Of the buffer or image in the source.
    OrrEntity image;
    OrrBlob *bytes;  ///< What the image's file holds.
    bool is_outside; ///< It is out of reach, as asset/reach.h has it, so it is never copied.
} GltfLink;

/// Saves may add to them.
size_t gltf_link_count(const GltfFile *file);
const GltfLink *gltf_link_at(const GltfFile *file, size_t index);
/// Says that an image's file is now this asset, with these bytes. A save then takes an image
/// with those bytes as unchanged, and leaves the file alone.
void gltf_link_update(GltfFile *file, size_t index, OrrAssetId id, OrrBlob *bytes);

/// Says that a new image is the file at `path`. If that is in the project, a save refers to it
/// there, and writes no copy.
void gltf_link_add(GltfFile *file, OrrEntity image, OrrBlob *bytes, const char *path);

// For gltf/.

/// Reads what a URI names, through the project if there is one, and remembers where it was.
bool gltf_links_read(GltfFile *file, GltfLink link, Buffer *contents, bool *exact, OrrError *error);
/// Once there are entities, ties the images' links to them.
void gltf_links_attach(GltfFile *file);
void gltf_links_free(GltfFile *file);

/// Where the file that the source names by `uri` is now, if a document at `document` can go on
/// using it there because both are in the project. Otherwise NULL.
const char *gltf_links_find_shared(const GltfFile *file, const char *uri, const char *document);
/// Likewise for the file that an earlier save made for this image and these bytes.
const char *gltf_links_find_saved(const GltfFile *file, OrrEntity image, const OrrBlob *bytes,
                                  const char *document);
void gltf_links_add_saved(GltfFile *file, OrrEntity image, OrrBlob *bytes, const char *path);
/// The file of the image that the source names by `uri`, if that is out of reach.
const char *gltf_links_find_outside(const GltfFile *file, const char *uri);
/// Has the project that a saved document is in learn of it, and of the files beside it.
void gltf_links_publish(GltfFile *file, const OrrWorld *world, const char *document);

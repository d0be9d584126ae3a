/// One import under way, as its steps share it.
#pragma once

#include "base/map.h"
#include "import/import.h"
#include "platform/process.h"

typedef struct ImportJob {
    const ImportDesc *desc;
    const char *path; ///< Absolute.
    AssetVfs *vfs;
    AssetCatalog *catalog; ///< NULL with no project.
    AssetCache *cache;
    const JsonValue *settings;
    bool combine_meshes;
    Buffer source;

    BASE_ARRAY(const char *) folders; ///< Those that names start from.
    Map located;                      ///< From a name to its path, or to zero.
    BASE_ARRAY(const char *) images;  ///< Those that a missing texture may be.
    bool has_listed_images;

    JsonValue *root;
    Buffer binary;
    const char *embedded; ///< See draft.h.
    size_t embedded_size;

    Arena *arena; ///< The result's.
    ImportResult *result;
    OrrError *error;
} ImportJob;

// job.c

void import_warn(ImportJob *job, const char *format, ...) ORR_PRINTF(2, 3);
/// Says that the image at `path`, which may be NULL, has gone into the model's own bytes.
void import_note_embedded(ImportJob *job, const char *path);
/// Runs a converter, within limits that suit the model, and replaces `draft` with its output.
bool import_run(ImportJob *job, ProcessDesc process, Buffer *draft);
/// The key of a draft that is made from the source, the settings and whatever `others` hashes.
AssetCacheKey import_draft_key(const ImportJob *job, uint64_t others);
/// Fails if the cache lacks it or is to be passed over.
bool import_recall(ImportJob *job, AssetCacheKey key, Buffer *contents);
/// Makes it the job's document. `draft` must last as long as the job.
bool import_take_draft(ImportJob *job, const Buffer *draft);
/// Appends to an array of the document, and returns the index as JSON.
JsonValue *import_append(ImportJob *job, const char *array, JsonValue *item);
void import_use_extension(ImportJob *job, const char *name);

// Each of these leaves the job with a document.

bool import_convert_with_assimp(ImportJob *job, Buffer *draft);
bool import_convert_with_blender(ImportJob *job, Buffer *draft);

// locate.c

/// Where the file that the model names is, or NULL, with a warning. Asking again is free.
const char *import_locate(ImportJob *job, const char *name, bool is_image);
/// What the catalog knows a name by.
char *import_name_uri(Arena *arena, const char *name);

/// The member of the settings that has a member for each texture that the model does without.
#define IMPORT_DROPPED_TEXTURES "dropped_textures"

// The steps that finish a draft.

/// Turns each material's maps into glTF's textures and images.
void import_finish_maps(ImportJob *job);
/// Turns custom properties and name suffixes into components.
void import_finish_components(ImportJob *job);

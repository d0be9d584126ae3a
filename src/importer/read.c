/// Hands Assimp a model from memory, and lets it see no other file.
#include "importer/state.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

#define OBJ_NAME "model.obj"
#define FBX_NAME "model.fbx"

typedef struct OpenFile {
    struct aiFile file;
    const char *bytes;
    size_t size, at;
} OpenFile;

static size_t read_file(struct aiFile *file, char *data, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    count = size ? BASE_MIN(count, (open->size - open->at) / size) : 0;
    memcpy(data, open->bytes + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell_file(struct aiFile *file) {
    return ((OpenFile *)file)->at;
}

static size_t size_of_file(struct aiFile *file) {
    return ((OpenFile *)file)->size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *open = (OpenFile *)file;
    offset += origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? open->at : open->size;
    open->at = BASE_MIN(offset, open->size);
    return offset == open->at ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode) {
    (void)mode;
    const ImporterRequest *request = (const ImporterRequest *)system->UserData;
    bool is_model = strcmp(name, request->is_fbx ? FBX_NAME : OBJ_NAME) == 0;
    // Assimp gives up on the whole model for a library that is too short to hold anything.
    if (!is_model && request->materials_size < sizeof "newmtl a" - 1) {
        return NULL;
    }
    OpenFile *open = BASE_NEW(MEMORY_FILES, OpenFile);
    open->file = (struct aiFile){read_file, NULL, tell_file, size_of_file, seek_file};
    open->bytes = is_model ? request->model : request->materials;
    open->size = is_model ? request->model_size : request->materials_size;
    return &open->file;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    base_free(file);
}

/// ZBrush keeps vertex colours in comments, as MMRRGGBB in hexadecimal, where MM is a mask.
static void gather_polypaint(const char *text, IndexArray *colors) {
    while ((text = strstr(text, "\n#MRGB "))) {
        text += strlen("\n#MRGB ");
        for (size_t left = strspn(text, "0123456789abcdefABCDEF"); left >= 8; left -= 8) {
            char digits[9] = "";
            memcpy(digits, text, 8);
            base_array_push(colors, (uint32_t)strtoul(digits, NULL, 16));
            text += 8;
        }
    }
}

/// Copies an OBJ with those colours where Assimp looks for them: after each vertex's position.
static void apply_polypaint(const char *text, const IndexArray *colors, Buffer *painted) {
    for (size_t vertex = 0; *text; text += strspn(text, "\r\n")) {
        size_t length = strcspn(text, "\r\n");
        base_buffer_append(painted, text, length);
        if (strncmp(text, "v ", 2) == 0) {
            uint32_t color = vertex < colors->count ? colors->items[vertex++] : 0xffffff;
            base_buffer_format(painted, " %g %g %g", (color >> 16 & 255) / 255.0,
                               (color >> 8 & 255) / 255.0, (color & 255) / 255.0);
        }
        base_buffer_append_text(painted, "\n");
        text += length;
    }
}

const struct aiScene *importer_read(const ImporterRequest *request, OrrError *error) {
    ImporterRequest files = *request;
    IndexArray colors = {0};
    Buffer changed = {0};
    if (request->is_fbx) {
        importer_repair_shapes(request->model, request->model_size, &changed);
    } else {
        gather_polypaint(request->model, &colors);
    }
    if (colors.count) {
        apply_polypaint(request->model, &colors, &changed);
    }
    if (changed.size) {
        files.model = changed.data;
        files.model_size = changed.size;
    }
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyFloat(properties, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 60);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    const struct aiScene *scene = aiImportFileExWithProperties(
        request->is_fbx ? FBX_NAME : OBJ_NAME,
        aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenSmoothNormals,
        &(struct aiFileIO){open_file, close_file, (char *)&files}, properties);
    if (!scene) {
        orr_fail(error, "%s", aiGetErrorString());
    }
    aiReleasePropertyStore(properties);
    base_array_free(&colors);
    base_buffer_free(&changed);
    return scene;
}

/// Turns an OBJ or FBX file into a draft (import/draft.h), through Assimp.
#pragma once

#include "base/buffer.h"

typedef struct ImporterRequest {
    bool is_fbx;
    bool combine_meshes;
    const char *model;     ///< Followed by a zero byte.
    const char *materials; ///< Every MTL file of an OBJ, run together.
    size_t model_size, materials_size;
} ImporterRequest;

/// Reads no file. It may crash or hang on a damaged model, so it has a process to itself, and
/// leaves its memory for the end of that process to free.
bool importer_convert(const ImporterRequest *request, Buffer *draft, OrrError *error);

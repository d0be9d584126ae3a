/// The kinds of file that a project holds, as told by their names.
#pragma once

#include "asset/names.h"
#include "ui/draw.h"

typedef enum ProjectKind {
    PROJECT_FOLDER,
    PROJECT_SCENE, ///< A .gltf. It and a model can both be opened or placed.
    PROJECT_MODEL,
    PROJECT_IMAGE,
    PROJECT_SOUND,
    PROJECT_PACKAGE,
    PROJECT_OTHER,
    PROJECT_KIND_COUNT,
} ProjectKind;

typedef struct ProjectLook {
    const char *noun, *plural;
    const char *icon;
    UiColor color;
} ProjectLook;

ProjectKind project_kind_of_file(const char *path);
ProjectLook project_look(ProjectKind kind);

static inline bool project_kind_has_nodes(ProjectKind kind) {
    return kind == PROJECT_SCENE || kind == PROJECT_MODEL;
}

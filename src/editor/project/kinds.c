#include "editor/project/kinds.h"

#include "asset/image.h"
#include "asset/package.h"
#include "asset/sound.h"
#include "base/path.h"
#include "import/import.h"

ProjectKind project_kind_of_file(const char *path) {
    if (base_path_has_extension(path, ".gltf")) {
        return PROJECT_SCENE;
    }
    if (base_path_has_extension(path, ".glb") || import_is_needed(path)) {
        return PROJECT_MODEL;
    }
    if (asset_path_is_image(path)) {
        return PROJECT_IMAGE;
    }
    if (asset_path_is_sound(path)) {
        return PROJECT_SOUND;
    }
    return base_path_has_extension(path, ASSET_PACKAGE_EXTENSION) ? PROJECT_PACKAGE : PROJECT_OTHER;
}

ProjectLook project_look(ProjectKind kind) {
    static const ProjectLook looks[PROJECT_KIND_COUNT] = {
        [PROJECT_FOLDER] = {"Folder", "Folders", "folder", 0xd9b066ffu},
        [PROJECT_SCENE] = {"Scene", "Scenes", "terrain", UI_COLOR_ACCENT},
        [PROJECT_MODEL] = {"Model", "Models", "cube-outline", 0x7fb2ffffu},
        [PROJECT_IMAGE] = {"Image", "Images", "image", UI_COLOR_SUCCESS},
        [PROJECT_SOUND] = {"Sound", "Sounds", "music-note", 0xc58af9ffu},
        [PROJECT_PACKAGE] = {"Package", "Packages", "package-variant-closed", 0xd99566ffu},
        [PROJECT_OTHER] = {"File", "Other Files", "file-outline", UI_COLOR_TEXT_DIM},
    };
    return looks[kind];
}

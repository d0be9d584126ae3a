#include "asset/names.h"

#include "asset/project.h"
#include "base/json_text.h"
#include "base/path.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

bool asset_name_is_ignored(const char *name) {
    static const char temporary[] = ".tmp .part .crdownload .swp .bak .orig .rej";
    const char *extension = base_path_extension(name);
    bool is_blender_backup =
        strncmp(extension, ".blend", 6) == 0 && isdigit((unsigned char)extension[6]);
    return !name[0] || name[0] == '.' || strchr("~@#", name[strlen(name) - 1]) ||
           is_blender_backup || base_path_has_any_extension(name, temporary);
}

bool asset_name_is_sidecar(const char *name) {
    return strcmp(base_path_extension(name), ASSET_SIDECAR_EXTENSION) == 0;
}

bool asset_name_is_hidden(const char *name) {
    return asset_name_is_ignored(name) || asset_name_is_sidecar(name);
}

bool asset_name_is_asset(const char *name) {
    static const char others[] = ".c .h .cpp .hpp .o .a .so .sh .py .md .cmake .orrpack";
    return !asset_name_is_hidden(name) && *base_path_extension(name) &&
           !base_path_has_any_extension(name, others) && strcmp(name, ASSET_PROJECT_FILE) != 0 &&
           strcmp(name, "CMakeLists.txt") != 0 && strcmp(name, "compile_commands.json") != 0;
}

char *asset_sidecar_path(Arena *arena, const char *path) {
    return base_arena_format(arena, "%s" ASSET_SIDECAR_EXTENSION, path);
}

char *asset_id_format(Arena *arena, OrrAssetId id) {
    return base_arena_format(arena, "%016" PRIx64, id);
}

OrrAssetId asset_id_parse(const char *text) {
    bool valid = text && strlen(text) == 16 && strspn(text, "0123456789abcdefABCDEF") == 16;
    return valid ? strtoull(text, NULL, 16) : 0;
}

char *asset_path_relative(Arena *arena, const char *folder, const char *path) {
    const char *climb = "";
    while (!asset_path_below(folder, path)) {
        folder = base_path_folder(arena, folder);
        climb = base_arena_format(arena, "../%s", climb);
    }
    return base_arena_format(arena, "%s%s", climb, asset_path_below(folder, path));
}

char *asset_uri_between(Arena *arena, const char *user, const char *target) {
    const char *folder = base_path_folder(arena, base_path_absolute(arena, user));
    target = base_path_absolute(arena, target);
    return base_uri_encode(arena, asset_path_relative(arena, folder, target));
}

char *asset_uri_path(Arena *arena, const char *user, const char *uri) {
    if (!uri || !uri[0] || base_uri_has_scheme(uri)) {
        return NULL;
    }
    const char *folder = base_path_folder(arena, user);
    return base_path_absolute(arena, base_path_join(arena, folder, base_uri_decode(arena, uri)));
}

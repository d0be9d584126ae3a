/// The order of the steps, the settings, the package and the player.
#include "asset/names.h"
#include "base/disk.h"
#include "base/path.h"
#include "base/utf8.h"
#include "pack/state.h"
#include "platform/process.h"

#include <inttypes.h>

/// From this program's folder, which for a test is beside that of the others.
#define PLAYER "../bin/orrery-shipping-player"

/// In bytes. A program's name ends with the character that reaches this.
enum { LONGEST_NAME = 100 };

bool pack_advance(Pack *pack, const char *stage, size_t done, size_t total) {
    const PackDesc *desc = pack->desc;
    if (desc->progress) {
        desc->progress(desc->user, stage, done, total);
    }
    return !(desc->cancel && *desc->cancel) || orr_fail(pack->error, "it was cancelled");
}

static bool read_setting(Pack *pack, const JsonValue *setting) {
    if (base_json_key_is(setting, "textures")) {
        for (pack->textures = 0; pack->textures <= ASSET_TEXTURES_COMPRESSED; pack->textures++) {
            const char *word = asset_texture_storage_name(pack->textures);
            if (strcmp(base_json_string(setting, ""), word) == 0) {
                return true;
            }
        }
        return orr_fail(
            pack->error,
            "\"textures\" in \"pack\" should be \"original\", \"cached\" or \"compressed\"");
    }
    if (!base_json_key_is(setting, "include") && !base_json_key_is(setting, "exclude")) {
        return orr_fail(pack->error,
                        "\"pack\" has no setting \"%s\": there are include, exclude and textures",
                        setting->key);
    }
    *(base_json_key_is(setting, "include") ? &pack->include : &pack->exclude) = setting;
    bool valid = setting->type == JSON_ARRAY;
    for (uint32_t i = 0; i < base_json_count(setting); i++) {
        valid &= setting->items[i]->type == JSON_STRING;
    }
    return valid ||
           orr_fail(pack->error, "\"%s\" in \"pack\" should be an array of paths", setting->key);
}

static bool read_settings(Pack *pack) {
    const JsonValue *json = asset_project_settings(pack->project, &pack->arena, pack->error);
    if (!json) {
        return false;
    }
    const JsonValue *settings = base_json_get(json, "pack");
    pack->textures =
        BASE_MAX(asset_project_derived_settings(pack->project).textures, ASSET_TEXTURES_CACHED);
    bool valid = !settings || settings->type == JSON_OBJECT ||
                 orr_fail(pack->error, "\"pack\" should be an object");
    for (uint32_t i = 0; valid && i < base_json_count(settings); i++) {
        valid = read_setting(pack, settings->items[i]);
    }
    return valid || base_error_prefix(pack->error, "%s/" ASSET_PROJECT_FILE, pack->root);
}

/// The project file, less what is for making the game.
static Buffer describe_project(Pack *pack) {
    Arena *arena = &pack->arena;
    JsonValue *json = asset_project_settings(pack->project, arena, NULL);
    json = json ? json : base_json_new(arena, JSON_OBJECT);
    const char *const for_making[] = {"code", "pack", "packages", "start_scene_id"};
    for (size_t i = 0; i < ORR_COUNT(for_making); i++) {
        base_json_remove(json, for_making[i]);
    }
    const char *const texts[][2] = {
        {"name", asset_project_name(pack->project)},
        {"start_scene", pack->assets.items[pack->used.items[0]].name},
        {"textures", asset_texture_storage_name(pack->textures)},
    };
    for (size_t i = 0; i < ORR_COUNT(texts); i++) {
        base_json_set(arena, json, texts[i][0], base_json_new_string(arena, texts[i][1]));
    }
    base_json_set(arena, json, "has_code", base_json_new_bool(arena, pack->has_code));
    Buffer text = {0};
    base_buffer_set_text(&text, base_json_format(arena, json));
    return text;
}

static void report_compression(void *pack, size_t done, size_t total) {
    pack_advance(pack, "Compressing", done, total);
}

static bool write_package(Pack *pack) {
    BASE_ARRAY(AssetPackageFile) files = {0};
    base_array_push(&files, (AssetPackageFile){ASSET_PROJECT_FILE, NULL, describe_project(pack)});
    BASE_EACH (asset, &pack->assets) {
        if (!asset->reason) {
            continue;
        }
        base_buffer_format(&pack->result->listing, "%s\t%" PRIu64 "\t%s\n", asset->name,
                           asset->info.size, asset->reason);
        base_array_push(&files, (AssetPackageFile){asset->name, asset->info.path, asset->cooked});
        asset->cooked = (Buffer){0};
        AssetPackageFile sidecar = {asset_sidecar_path(&pack->arena, asset->name)};
        asset_catalog_format_sidecar(asset_project_catalog(pack->project), asset->info.id,
                                     &sidecar.contents);
        base_array_push(&files, sidecar);
    }
    base_array_push(&files, (AssetPackageFile){ASSET_PACKED_PIPELINES, NULL, pack->pipelines});
    pack->pipelines = (Buffer){0};
    BASE_EACH (path, &pack->derived) {
        base_array_push(&files, (AssetPackageFile){asset_path_below(pack->root, *path), *path});
    }
    AssetPackageDesc desc = {pack_folder_claim(pack, ASSET_PACKED_PACKAGE),
                             files.items,
                             files.count,
                             asset_project_vfs(pack->project),
                             pack->desc->jobs,
                             pack->desc->cancel,
                             report_compression,
                             pack};
    bool done = asset_package_write_files(&desc, pack->error);
    pack->result->package_size = base_file_info(desc.path).size;
    pack->result->asset_count = pack->used.count;
    pack->result->unused_count = pack->assets.count - pack->used.count;
    base_array_free(&files);
    return done;
}

const char *pack_program_name(Arena *arena, const char *title) {
    Buffer name = {0};
    for (const char *at = title; *at && (name.size < LONGEST_NAME || base_utf8_continues(*at));
         at++) {
        bool is_plain = (unsigned char)*at > ' ' && *at != '\x7f' &&
                        !strchr("!\"#$%&'()*,-./:;<=>?@[\\]^`{|}~", *at);
        if (is_plain) {
            base_buffer_append(&name, at, 1);
        } else if (*at != '\'' && name.size && name.data[name.size - 1] != '-') {
            base_buffer_append_text(&name, "-");
        }
    }
    name.size -= name.size && name.data[name.size - 1] == '-';
    const char *text = base_arena_copy(arena, name.data, name.size);
    base_buffer_free(&name);
    bool is_taken = strcmp(text, "lib") == 0 || strcmp(text, "licenses") == 0;
    return !*text ? "game" : is_taken ? base_arena_format(arena, "%s-game", text) : text;
}

static bool copy_player(Pack *pack, const char *player, const char *path) {
    Buffer bytes = {0};
    bool done = base_file_read(player, &bytes, pack->error) &&
                base_file_write(path, bytes.data, bytes.size, pack->error) &&
                base_file_make_runnable(path, pack->error);
    base_buffer_free(&bytes);
    return done;
}

/// It loads the code and the start scene, and runs no system.
static bool try_game(Pack *pack, const char *program) {
    const char *const arguments[] = {program, "--headless", "--ticks=0", NULL};
    ProcessDesc desc = {arguments, .time_limit = 300, .cancel = pack->desc->cancel};
    ProcessResult result;
    bool done = platform_process_run(&desc, &result, pack->error);
    if (done && result.status != 0) {
        const char *said = base_buffer_text(&result.errors), *cause = strstr(said, "error: ");
        cause = cause ? cause + strlen("error: ") : said;
        const char *in_draft = asset_path_below(pack->draft, cause);
        cause = in_draft ? in_draft : cause;
        done = orr_fail(pack->error, "%.*s", (int)strcspn(cause, "\n"), cause);
    }
    platform_process_result_free(&result);
    return done || base_error_prefix(pack->error, "the packed game doesn't start");
}

static bool make_files(Pack *pack) {
    Arena *arena = &pack->arena;
    const char *programs = base_path_programs(arena);
    const char *player = base_path_absolute(arena, base_path_join(arena, programs, PLAYER));
    const char *name = pack_program_name(arena, asset_project_name(pack->project));
    const char *program = pack_folder_claim(pack, name);
    pack->result->program = asset_path_keep(base_path_join(arena, pack->folder, name));
    const char *start = asset_project_start_scene(pack->project, pack->error);
    if (!start) {
        return false;
    }
    pack_assets_list(pack);
    const char *short_start = asset_project_short_path(pack->project, start);
    pack_use(pack, pack_assets_find(pack, short_start, strlen(short_start)), "the start scene");
    return (pack->used.count ||
            orr_fail(pack->error, "%s: the start scene is excluded, or outside the project",
                     start)) &&
           copy_player(pack, player, program) && pack_build_code(pack) && pack_use_listed(pack) &&
           pack_cook(pack) && write_package(pack) && pack_copy_libraries(pack, program) &&
           pack_write_notices(pack) && pack_advance(pack, "Trying the game", 0, 0) &&
           try_game(pack, program);
}

bool pack_game(const PackDesc *desc, PackResult *result, OrrError *error) {
    *result = (PackResult){0};
    if (!base_file_info(desc->project).exists) {
        return orr_fail(error, "%s: there is no such project", desc->project);
    }
    Pack pack = {desc, result, error};
    if (asset_project_check(desc->project, error)) {
        pack.project =
            asset_project_open(&(AssetProjectDesc){desc->project, .jobs = desc->jobs}, error);
    }
    if (!pack.project) {
        return false;
    }
    pack.root = asset_project_root(pack.project);
    bool done = read_settings(&pack) && pack_folder_begin(&pack) && make_files(&pack) &&
                pack_folder_commit(&pack);
    pack_folder_end(&pack);
    BASE_EACH (asset, &pack.assets) {
        base_buffer_free(&asset->cooked);
    }
    base_array_free(&pack.assets);
    base_array_free(&pack.used);
    base_array_free(&pack.derived);
    base_array_free(&pack.libraries);
    base_map_free(&pack.by_name);
    base_map_free(&pack.extensions);
    base_map_free(&pack.missed);
    base_buffer_free(&pack.pipelines);
    asset_project_release(pack.project);
    base_arena_free(&pack.arena);
    return done;
}

void pack_result_free(PackResult *result) {
    base_buffer_free(&result->listing);
    base_buffer_free(&result->output);
}

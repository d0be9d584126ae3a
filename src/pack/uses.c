/// Follows references from the assets that are known to be in use to all the rest, and imports the
/// models that it meets.
#include "asset/image.h"
#include "asset/reach.h"
#include "asset/sidecar.h"
#include "asset/sound.h"
#include "base/log.h"
#include "base/path.h"
#include "gltf/container.h"
#include "gltf/paths.h"
#include "gltf/uri.h"
#include "hud/text/fonts.h"
#include "hud/text/strings.h"
#include "hud/text/table.h"
#include "hud/text/text.h"
#include "import/import.h"
#include "pack/state.h"
#include "scene/hud.h"
#include "world/reference.h"

/// What the engine looks for by name: the string table, and fonts for rare characters.
static const char *const by_convention[] = {HUD_STRINGS_FILE, HUD_FALLBACK_FONT_FOLDER};

static void warn_once(Pack *pack, const PackAsset *user, const char *name, const char *state) {
    if (!base_map_find(&pack->missed, orr_name(name))) {
        base_map_put(&pack->missed, orr_name(name), true);
        base_log(LOG_WARNING, "%s uses %s, which is %s", user->name, name, state);
    }
}

static bool check_reach(Pack *pack, const PackAsset *user, const char *path) {
    return asset_reach_check_folder(pack->root, path, pack->error) ||
           base_error_prefix(pack->error, "%s can't be packed", user->name);
}

static bool use_file(Pack *pack, const PackAsset *user, const char *path) {
    const char *name = asset_project_short_path(pack->project, path);
    if (!asset_vfs_info(asset_project_vfs(pack->project), path).exists) {
        warn_once(pack, user, name, "missing");
        return true;
    }
    PackAsset *asset = pack_assets_find(pack, name, strlen(name));
    if (asset && asset->is_excluded) {
        warn_once(pack, user, name, "excluded");
    }
    pack_use(pack, asset, base_arena_format(&pack->arena, "used by %s", user->name));
    bool is_outside = name == path || !asset_reach_stays_in(pack->root, path);
    return asset || orr_fail(pack->error, "%s uses %s, which is %s", user->name, name,
                             is_outside ? "outside the project. Copy it in"
                                        : "in a hidden or ignored place. Move it");
}

static bool use_recorded(Pack *pack, const PackAsset *user) {
    AssetList uses =
        asset_catalog_uses(asset_project_catalog(pack->project), &pack->arena, user->info.id);
    bool done = true;
    for (size_t i = 0; done && i < uses.count; i++) {
        done = use_file(pack, user, uses.items[i].path);
    }
    return done;
}

/// Unlike those on record, these include what is no asset, and not what only importing needed.
static bool use_uris(Pack *pack, const PackAsset *user, const Buffer *gltf) {
    AssetUses uses = {0};
    asset_uses_from_gltf(&uses, gltf);
    bool done = true;
    BASE_EACH (use, &uses) {
        const char *path = gltf_uri_resolve(&pack->arena, pack->project, user->info.path,
                                            orr_name_text(use->uri), use->id, &(bool){false});
        done = done && (!path || use_file(pack, user, path));
    }
    base_array_free(&uses);
    return done;
}

static void use_named(Pack *pack, const PackAsset *user, const Buffer *contents) {
    GltfChunks chunks;
    Buffer others = {0};
    if (gltf_split_chunks(contents, &chunks, &others, &(OrrError){0}) && chunks.is_binary) {
        pack_use_in_text(pack, chunks.json.data, chunks.json.size, user->name);
    } else {
        pack_use_in_text(pack, base_buffer_text(contents), contents->size, user->name);
    }
    base_buffer_free(&others);
}

static bool follow_import(Pack *pack, PackAsset *asset) {
    ImportDesc desc = {asset->info.path, pack->project, .cancel = pack->desc->cancel};
    ImportResult result;
    if (!import_model(&desc, &result, pack->error)) {
        return false;
    }
    asset->cooked = result.glb;
    result.glb = (Buffer){0};
    bool done = (!result.outside || check_reach(pack, asset, result.outside)) &&
                use_uris(pack, asset, &asset->cooked);
    import_result_free(&result);
    use_named(pack, asset, &asset->cooked);
    return done;
}

/// A game starts without its string table or a font, so trying it wouldn't show that one is broken.
static bool check_text(Pack *pack, const char *name, Buffer *contents) {
    const char *text = base_buffer_text(contents);
    if (base_path_has_any_extension(name, SCENE_FONT_EXTENSIONS)) {
        return hud_font_check(name, text, contents->size, pack->error) ||
               base_error_prefix(pack->error, "%s", name);
    }
    StringTable table = {0};
    OrrError cause;
    if (strcmp(name, HUD_STRINGS_FILE) == 0 &&
        !hud_table_parse(text, contents->size, &table, &cause)) {
        return orr_fail(pack->error, "%s:%s", name, cause.message);
    }
    hud_table_free(&table);
    return true;
}

/// A search of the font's text would miss a page that it names in another letter case.
static bool use_pages(Pack *pack, const PackAsset *user, const Buffer *contents) {
    BitmapFont font = {0};
    bool done = hud_bmfont_parse(contents->data, contents->size, &font, pack->error);
    BASE_EACH (page, &font.pages) {
        if (done && *page) {
            done = use_file(pack, user,
                            hud_font_find_page(pack->project, &pack->arena, user->name, *page));
        }
    }
    hud_bmfont_free(&font);
    return done;
}

static bool follow(Pack *pack, PackAsset *asset) {
    if (!check_reach(pack, asset, asset->info.path)) {
        return false;
    }
    if (import_is_needed(asset->name)) {
        return follow_import(pack, asset);
    }
    if (asset_path_is_image(asset->name) || asset_path_is_sound(asset->name)) {
        return true;
    }
    Buffer contents = {.tag = MEMORY_FILES};
    bool done =
        use_recorded(pack, asset) &&
        asset_vfs_read(asset_project_vfs(pack->project), asset->info.path, &contents,
                       pack->error) &&
        check_text(pack, asset->name, &contents) &&
        (!base_path_has_extension(asset->name, ".fnt") || use_pages(pack, asset, &contents)) &&
        (!base_path_has_any_extension(asset->name, ".gltf .glb") ||
         use_uris(pack, asset, &contents));
    if (done) {
        use_named(pack, asset, &contents);
    }
    base_buffer_free(&contents);
    return done;
}

bool pack_use_listed(Pack *pack) {
    for (size_t i = 0; i < ORR_COUNT(by_convention); i++) {
        pack_use_matches(pack, by_convention[i], "the engine looks for it");
    }
    bool done = true;
    for (uint32_t i = 0; done && i < base_json_count(pack->include); i++) {
        const char *pattern = pack->include->items[i]->text;
        done = pack_use_matches(pack, pattern, "included by " ASSET_PROJECT_FILE) ||
               orr_fail(pack->error,
                        "%s/" ASSET_PROJECT_FILE ": \"%s\" in \"include\" matches no asset",
                        pack->root, pattern);
    }
    return done;
}

bool pack_follow_uses(Pack *pack) {
    bool done = true;
    for (; done && pack->followed < pack->used.count; pack->followed++) {
        done = pack_advance(pack, "Finding assets", pack->followed, pack->used.count) &&
               follow(pack, &pack->assets.items[pack->used.items[pack->followed]]);
    }
    return done;
}

static bool check_path(Pack *pack, const PackAsset *user, const char *text) {
    Arena *arena = &pack->arena;
    if (text[0] == '/') {
        return orr_fail(pack->error, "%s uses %s, which should be a path from the project's root",
                        user->name, text);
    }
    const PackAsset *asset = pack_assets_find(pack, text, strlen(text));
    return (asset && asset->reason) ||
           use_file(pack, user, base_path_absolute(arena, base_path_join(arena, pack->root, text)));
}

static bool check_field(Pack *pack, const PackAsset *user, OrrWorld *world, OrrComponent component,
                        const OrrField *field) {
    EntityArray holders = {0};
    world_collect(world, component, &holders);
    bool done = true;
    BASE_EACH (holder, &holders) {
        const char *value = orr_entity_get(world, *holder, component);
        const char *text = orr_name_text(*(const OrrName *)(value + field->offset));
        done = done && (!*text || check_path(pack, user, text));
    }
    base_array_free(&holders);
    return done;
}

bool pack_check_paths(Pack *pack, const PackAsset *user, OrrWorld *world) {
    const OrrRegistry *registry = orr_world_registry(world);
    bool done = true;
    for (OrrComponent component = 1; component <= world_registry_count(registry); component++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, component);
        for (uint32_t i = 0; done && i < desc->field_count; i++) {
            done = !gltf_field_is_path(&desc->fields[i]) ||
                   check_field(pack, user, world, component, &desc->fields[i]);
        }
    }
    return done;
}

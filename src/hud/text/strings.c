#include "hud/text/strings.h"

#include "asset/project.h"
#include "hud/text/table.h"

#include <ctype.h>
#include <string.h>

#define TABLE_TYPE "string table"

struct HudStrings {
    AssetProject *project; ///< NULL for a stand-in too.
    OrrAsset *asset;
    uint64_t catalog_revision; ///< When the file was last looked for.
    OrrName language;          ///< By name, since a new version of the file may move its column.
    uint64_t switches;
};

static void *load(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    StringTable *table = BASE_NEW(MEMORY_FILES, StringTable);
    *memory = orr_blob_size(source->contents);
    if (!hud_table_parse(orr_blob_data(source->contents), *memory, table, error)) {
        OrrError cause = *error;
        orr_fail(error, "%s:%s", source->path, cause.message);
        base_free(table);
        return NULL;
    }
    return table;
}

static void unload(void *table, void *user) {
    (void)user;
    hud_table_free(table);
    base_free(table);
}

static void look_for_file(HudStrings *strings) {
    uint64_t revision = asset_catalog_revision(asset_project_catalog(strings->project));
    OrrAssets *assets = asset_project_assets(strings->project);
    bool files_changed = revision != strings->catalog_revision;
    strings->catalog_revision = revision;
    OrrAssetId id = files_changed ? orr_assets_find(assets, HUD_STRINGS_FILE) : 0;
    if (!id) {
        return;
    }
    if (!asset_loader_has_type(assets, TABLE_TYPE)) {
        orr_assets_register(assets, &(OrrAssetType){TABLE_TYPE, NULL, load, unload}, NULL);
    }
    strings->asset = orr_asset_acquire(assets, id, TABLE_TYPE);
    orr_asset_wait(strings->asset);
}

HudStrings *hud_strings_create(AssetProject *project) {
    HudStrings *strings = BASE_NEW(MEMORY_GENERAL, HudStrings);
    strings->project = project && asset_project_root(project) ? project : NULL;
    strings->catalog_revision = UINT64_MAX;
    hud_strings_update(strings);
    return strings;
}

void hud_strings_destroy(HudStrings *strings) {
    if (strings) {
        orr_asset_release(strings->asset);
        base_free(strings);
    }
}

uint64_t hud_strings_update(HudStrings *strings) {
    if (strings->project && !strings->asset) {
        look_for_file(strings);
    }
    return strings->switches + (strings->asset ? orr_asset_version(strings->asset) : 0);
}

static const StringTable *table_of(const HudStrings *strings) {
    static const StringTable empty;
    const StringTable *table = strings->asset ? orr_asset_data(strings->asset) : NULL;
    return table ? table : &empty;
}

static size_t current_column(const HudStrings *strings) {
    const StringTable *table = table_of(strings);
    for (size_t i = 0; i < table->languages.count; i++) {
        if (table->languages.items[i] == strings->language) {
            return i;
        }
    }
    return 0;
}

const char *hud_strings_get(const HudStrings *strings, const char *key) {
    const OrrName *texts = hud_table_find(table_of(strings), key);
    if (!texts) {
        return key;
    }
    OrrName own = texts[current_column(strings)];
    return own || texts[0] ? orr_name_text(own ? own : texts[0]) : key;
}

const char *hud_strings_language_at(const HudStrings *strings, size_t index) {
    const StringTable *table = table_of(strings);
    return index < table->languages.count ? orr_name_text(table->languages.items[index]) : NULL;
}

const char *hud_strings_language(const HudStrings *strings) {
    const char *language = hud_strings_language_at(strings, current_column(strings));
    return language ? language : "";
}

static int fold(char letter) {
    return letter == '_' ? '-' : tolower((unsigned char)letter);
}

/// Whether `language` is `wanted`, or `wanted` without its region or encoding.
static bool serves(const char *language, const char *wanted) {
    for (; *language && fold(*language) == fold(*wanted); language++) {
        wanted++;
    }
    return !*language && strchr("-_.@", *wanted);
}

bool hud_strings_set_language(HudStrings *strings, const char *language) {
    OrrName best = 0;
    BASE_EACH (name, &table_of(strings)->languages) {
        if (serves(orr_name_text(*name), language) &&
            orr_name_length(*name) > orr_name_length(best)) {
            best = *name;
        }
    }
    if (best && best != strings->language) {
        strings->language = best;
        strings->switches++;
    }
    return best != 0;
}

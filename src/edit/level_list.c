#include "edit/level_list.h"

#include "asset/project.h"
#include "base/path.h"
#include "base/system.h"
#include "edit/pieces.h"
#include "edit/verbs.h"
#include "gltf/container.h"
#include "scene/library.h"

#define COMPONENTS "extensions/ORRERY_components/"
#define SECONDS_AN_UPDATE 0.01

static OrrName name_at(const JsonValue *object, const char *path) {
    const char *text = base_json_string(base_json_find(object, path), "");
    return *text ? orr_name(text) : 0;
}

static void read_json(EditLevelEntry *entry, const JsonValue *json) {
    const JsonValue *nodes = base_json_get(json, "nodes");
    const JsonValue *scene = base_json_at(base_json_get(json, "scenes"),
                                          base_json_integer(base_json_get(json, "scene"), 0));
    for (uint32_t i = 0; i < base_json_count(nodes); i++) {
        const JsonValue *node = base_json_at(nodes, i);
        const JsonValue *portal = base_json_find(node, COMPONENTS "level_portal");
        if (portal || base_json_find(node, COMPONENTS "player_start")) {
            base_array_push(&entry->doors,
                            (EditLevelDoor){name_at(node, "name"), portal != NULL,
                                            name_at(portal, "level"), name_at(portal, "start")});
        }
    }
    entry->title = name_at(scene, COMPONENTS "level_settings/title");
    entry->is_level = entry->doors.count || base_json_find(scene, COMPONENTS "level_settings");
}

/// A file that can't be read is no level. Opening it would say why.
static void read_file(EditLevelEntry *entry, AssetProject *project, const AssetInfo *file) {
    Arena arena = {0};
    Buffer contents = {0}, others = {0};
    GltfChunks chunks;
    base_array_free(&entry->doors);
    *entry = (EditLevelEntry){entry->path, .hash = file->hash};
    if (asset_vfs_read(asset_project_vfs(project), file->path, &contents, NULL) &&
        gltf_split_chunks(&contents, &chunks, &others, NULL)) {
        read_json(entry,
                  base_json_parse(&arena, (const char *)chunks.json.data, chunks.json.size, NULL));
    }
    base_buffer_free(&contents);
    base_buffer_free(&others);
    base_arena_free(&arena);
}

/// The open level is listed as it is now, saved or not.
static void read_world(EditLevelEntry *entry, OrrWorld *world) {
    OrrLevelSettings settings;
    scene_read(world, scene_active(world), SCENE_LEVEL_SETTINGS, &settings);
    entry->title = settings.title;
    entry->is_level = entry->is_open = true;
    entry->hash = entry->doors.count = 0;
    EntityArray nodes = {0};
    for (int is_portal = 0; is_portal < 2; is_portal++) {
        scene_gather(world, is_portal ? SCENE_LEVEL_PORTAL : SCENE_PLAYER_START, &nodes);
        BASE_EACH (node, &nodes) {
            SceneName name;
            OrrLevelPortal portal;
            scene_read(world, *node, SCENE_NAME, &name);
            scene_read(world, *node, SCENE_LEVEL_PORTAL, &portal);
            base_array_push(&entry->doors,
                            (EditLevelDoor){name.text, is_portal, portal.level, portal.start,
                                            orr_entity_id(world, *node)});
        }
    }
    base_array_free(&nodes);
}

static EditLevelEntry *find(const EditLevelList *list, OrrName path) {
    BASE_EACH (entry, &list->files) {
        if (entry->path == path) {
            return entry;
        }
    }
    return NULL;
}

static bool read_project(EditLevelList *list, AssetProject *project) {
    Arena arena = {0};
    AssetList files = asset_catalog_list(asset_project_catalog(project), &arena);
    const char *first = asset_project_start_scene(project, NULL);
    double deadline = base_time_now() + SECONDS_AN_UPDATE;
    EditLevelList fresh = {0};
    bool is_complete = true;
    for (const AssetInfo *file = files.items; file && file < files.items + files.count; file++) {
        if (!base_path_has_any_extension(file->path, ".gltf .glb")) {
            continue;
        }
        EditLevelEntry entry = {orr_name(asset_project_short_path(project, file->path))};
        EditLevelEntry *old = find(list, entry.path);
        if (old) {
            entry = *old;
            *old = (EditLevelEntry){0};
        }
        if (entry.hash != file->hash && is_complete) {
            read_file(&entry, project, file);
            is_complete = base_time_now() < deadline;
        }
        BASE_EACH (door, &entry.doors) {
            if (door->level) {
                door->level =
                    asset_catalog_follow(asset_project_catalog(project), file->path, door->level);
            }
        }
        entry.is_level |= first && strcmp(first, file->path) == 0;
        base_array_push(&fresh.files, entry);
    }
    edit_level_list_free(list);
    *list = fresh;
    base_arena_free(&arena);
    return is_complete;
}

bool edit_level_list_update(EditLevelList *list, EditDocument *document) {
    AssetProject *project = edit_document_project(document);
    uint64_t revision = asset_catalog_revision(asset_project_catalog(project)) + 1;
    if (list->revision != revision && read_project(list, project)) {
        list->revision = revision;
    }
    const char *path = edit_document_path(document);
    EditLevelEntry *open =
        path ? find(list, orr_name(asset_project_short_path(project, path))) : NULL;
    if (open) {
        read_world(open, edit_document_world(document));
    }
    return list->revision != revision;
}

void edit_level_list_free(EditLevelList *list) {
    BASE_EACH (entry, &list->files) {
        base_array_free(&entry->doors);
    }
    base_array_free(&list->files);
    list->revision = 0;
}

const char *edit_level_list_check(const EditLevelList *list, const EditLevelEntry *from,
                                  const EditLevelDoor *portal) {
    const EditLevelEntry *to = orr_name_length(portal->level) ? find(list, portal->level) : from;
    if (!to) {
        return "Its level is missing";
    }
    bool is_named = orr_name_length(portal->start);
    BASE_EACH (door, &to->doors) {
        if (!door->is_portal && (!is_named || door->name == portal->start)) {
            return NULL;
        }
    }
    return is_named ? "Its level has no player start of that name"
                    : "Its level has no player start";
}

bool edit_level_create(AssetProject *project, const char *path, OrrError *error) {
    static const char script[] = "brush /Floor box add\n"
                                 "set /Floor transform.translation 0 -0.25 0\n"
                                 "set /Floor transform.scale 24 0.5 24\n"
                                 "place \"/Player Start\" player-start\n";
    EditDocument *document = edit_document_open(&(EditDocumentDesc){.project = project}, error);
    if (!document) {
        return false;
    }
    OrrWorld *world = edit_document_world(document);
    OrrLevelSettings settings;
    scene_read(world, ORR_NO_ENTITY, SCENE_LEVEL_SETTINGS, &settings);
    const char *file = base_path_name(path);
    settings.title = orr_name_sized(file, strlen(file) - strlen(base_path_extension(file)));
    orr_entity_set(world, scene_active(world), SCENE_LEVEL_SETTINGS, &settings);
    orr_entity_set(world, scene_active(world), SCENE_SKY, NULL);
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    bool made = edit_execute(document, &(EditCommand){EDIT_SCRIPT, .text = script, .table = table},
                             error) &&
                edit_document_save(document, path, true, error);
    script_table_destroy(table);
    edit_document_close(document);
    return made;
}

/// The files that a project has besides its scenes.
#include "asset/project.h"
#include "asset/package.h"
#include "asset/package_format.h"
#include "asset/sidecar.h"
#include "base/hash.h"
#include "base/path.h"
#include "fuzz/fuzz.h"
#include "inspect/model.h"
#include "link/schemas.h"
#include "scene/library.h"

#include <orrery/game.h>

bool fuzz_project(char *data, size_t size) {
    fuzz_empty_folder("game");
    fuzz_write("game/" ASSET_PROJECT_FILE, data, size);
    OrrError error;
    AssetProject *project = asset_project_open(&(AssetProjectDesc){"game"}, &error);
    if (project) {
        asset_project_start_scene(project, &error);
        asset_project_derived_settings(project);
        asset_project_unmount(project, "game/a.orrpack", &error);
    }
    asset_project_release(project);
    return project;
}

void sow_project(FuzzSeeds *seeds) {
    OrrError error;
    FUZZ_REQUIRE(asset_project_create("new", &error), &error);
    fuzz_sow_file(seeds, "new/" ASSET_PROJECT_FILE);
    fuzz_sow_text(seeds, "{\"version\":1.0,\"textures\":\"cached\",\"levels_of_detail\":false,"
                         "\"packages\":[\"a.orrpack\"]}");
}

/// What is written must read back.
bool fuzz_sidecar(char *data, size_t size) {
    AssetSidecar sidecar, again = {0};
    OrrError error;
    Buffer text = {0};
    bool parsed = asset_sidecar_parse(&sidecar, data, size, &error);
    if (parsed) {
        asset_sidecar_format(&sidecar, &text);
        FUZZ_REQUIRE(asset_sidecar_parse(&again, text.data, text.size, &error), &error);
        BASE_ASSERT(again.id == sidecar.id);
    }
    base_array_free(&sidecar.uses);
    base_array_free(&again.uses);
    base_buffer_free(&text);
    return parsed;
}

void sow_sidecar(FuzzSeeds *seeds) {
    AssetSidecar sidecar = {0x1234, 0x5678, orr_name("{\"settings\":{\"scale\":2}}")};
    base_array_push(&sidecar.uses, (AssetUse){orr_name("a b.png"), 0x9abc});
    base_array_push(seeds, (Buffer){0});
    asset_sidecar_format(&sidecar, &base_array_last(seeds));
    base_array_free(&sidecar.uses);
}

static void mend_package(char *data, size_t size) {
    PackageHeader header;
    if (size >= sizeof header) {
        memcpy(&header, data, sizeof header);
        size_t start = BASE_MIN(header.table_offset, size);
        header.table_hash = base_hash(data + start, size - start, header.count);
        memcpy(data, &header, sizeof header);
    }
}

static void read_folder(AssetPackage *package, Arena *arena, const char *folder) {
    FolderListing listing;
    OrrError error;
    FUZZ_REQUIRE(asset_package_list(package, arena, folder, &listing, &error), &error);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = base_path_join(arena, folder, listing.entries[i].name);
        FileInfo info = asset_package_info(package, name);
        Buffer contents = {0};
        if (info.is_folder) {
            read_folder(package, arena, name);
        } else if (info.size < 1 << 20) {
            asset_package_read(package, name, &contents, &error);
        }
        base_buffer_free(&contents);
    }
}

bool fuzz_package(char *data, size_t size) {
    mend_package(data, size);
    Arena arena = {0};
    OrrError error;
    AssetPackage *package = asset_package_open(fuzz_write("a.orrpack", data, size), &error);
    if (package) {
        read_folder(package, &arena, "");
    }
    bool is_whole = package && !asset_package_damage(package);
    asset_package_release(package);
    base_arena_free(&arena);
    return is_whole;
}

void sow_package(FuzzSeeds *seeds) {
    AssetPackageFile files[] = {{"a/b/c"}, {"a/d"}, {"a.e"}};
    for (size_t i = 0; i < ORR_COUNT(files); i++) {
        base_buffer_format(&files[i].contents, "%*zu", (int)i * 90, i);
    }
    OrrError error;
    AssetPackageDesc desc = {"seed.orrpack", files, ORR_COUNT(files)};
    FUZZ_REQUIRE(asset_package_write_files(&desc, &error), &error);
    fuzz_sow_file(seeds, desc.path);
}

bool fuzz_archetypes(char *data, size_t size) {
    EditDocument *document =
        fuzz_document("create /crate plane; create /crate/lamp spot-light; create /eye camera");
    InspectModel *model =
        inspect_model_create(edit_document_world(document), fuzz_write(INSPECT_FILE, data, size));
    inspect_model_update(model);
    bool usable = !inspect_file_problem(model);
    inspect_model_destroy(model);
    edit_document_close(document);
    return usable;
}

void sow_archetypes(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds,
                  "{\"version\":1,\"archetypes\":[{\"name\":\"Lamp\",\"features\":[\"light\"],"
                  "\"pattern\":\"*l?m*\",\"icon\":\"ghost\",\"family\":\"Props\","
                  "\"color\":\"#f2696e\",\"priority\":1}],\"internal\":{\"camera\":true}}");
}

bool fuzz_schemas(char *data, size_t size) {
    (void)size;
    Arena arena = {0};
    OrrError error;
    OrrRegistry *registry = world_registry_create();
    bool registered = link_schemas_register(&arena, data, registry, &error);
    OrrWorld *world = world_create(&(WorldDesc){registry, .seed = 1});
    OrrEntity entity = orr_entity_create(world, NULL);
    for (OrrComponent each = 1; each <= world_registry_count(registry); each++) {
        orr_entity_set(world, entity, each, NULL);
    }
    fuzz_read_world(world);
    world_destroy(world);
    world_registry_destroy(registry);
    base_arena_free(&arena);
    return registered;
}

void sow_schemas(FuzzSeeds *seeds) {
    static const char *const moods[] = {"calm", "cross", NULL};
    typedef struct Thing {
        OrrEntity friend;
        OrrBlob *route;
        float size;
        uint32_t mood;
    } Thing;
    static const OrrField fields[] = {
        ORR_FIELD(Thing, friend, ORR_ENTITY, .refers_to = "thing", .storage = ORR_RUNTIME),
        ORR_FIELD(Thing, route, ORR_VEC3, .list = true, .help = "Where it goes"),
        ORR_FIELD(Thing, size, ORR_F32, .min = 1, .max = 9, .unit = "m", .when = "mood=calm"),
        ORR_FIELD(Thing, mood, ORR_ENUM, .options = moods),
    };
    static const Thing defaults = {.size = 2};
    OrrRegistry *registry = world_registry_create();
    OrrError error;
    OrrComponentDesc thing = {"thing", ORR_FIELDS(Thing, fields), .defaults = &defaults};
    FUZZ_REQUIRE(world_registry_add(registry, &thing, &error), &error);
    base_array_push(seeds, (Buffer){0});
    link_schemas_write(registry, 1, &base_array_last(seeds));
    world_registry_destroy(registry);
}

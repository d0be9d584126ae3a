#include "edit/terrain.h"

#include "base/hash.h"
#include "base/path.h"
#include "edit/action.h"
#include "edit/check.h"

#include <string.h>

static const struct {
    const char *name;
    float color[3];
} first_layers[SCENE_TERRAIN_LAYERS] = {
    {"grass", {0.08f, 0.125f, 0.03f}},
    {"rock", {0.135f, 0.12f, 0.1f}},
    {"dirt", {0.15f, 0.088f, 0.04f}},
    {"sand", {0.45f, 0.35f, 0.18f}},
};

static OrrEntity create_layer(EditAction *action, size_t layer) {
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(action->world), SCENE_MATERIAL);
    SceneMaterial material = *(const SceneMaterial *)desc->defaults;
    memcpy(material.base_color, first_layers[layer].color, sizeof first_layers[layer].color);
    material.metallic = 0;
    OrrName name = edit_names_unique(action->document->names, first_layers[layer].name);
    return scene_create_in(action->world, SCENE_MATERIALS, orr_name_text(name),
                           (OrrValue){SCENE_MATERIAL, &material});
}

static bool run_create(EditAction *action) {
    const EditCommand *command = action->command;
    LevelTerrainDesc desc = *(const LevelTerrainDesc *)command->value;
    AssetImage image = {0};
    if (command->text && !asset_image_load(command->text, &image, action->error)) {
        return false;
    }
    desc.heightmap = command->text ? &image : NULL;
    OrrName name = command->name ? orr_name(command->name)
                                 : edit_names_unique(action->document->names, "Terrain");
    OrrEntity node =
        edit_check_name(name, action->error) ? edit_place_node(action, name) : ORR_NO_ENTITY;
    OrrEntity layers[SCENE_TERRAIN_LAYERS];
    for (size_t i = 0; i < SCENE_TERRAIN_LAYERS; i++) {
        layers[i] = create_layer(action, i);
    }
    bool done =
        node.index && level_terrain_generate(action->world, node, &desc, layers, action->error);
    asset_image_free(&image);
    return done;
}

EditCommand edit_terrain_create(const LevelTerrainDesc *desc, const char *heightmap) {
    static const EditOperation operation = {"Create", run_create};
    return (EditCommand){EDIT_OPERATE, .text = heightmap, .value = desc, .value_size = sizeof *desc,
                         .operation = &operation};
}

static bool scatter(EditAction *action, const LevelStroke *stroke, const SceneGround *ground) {
    const char *file = action->command->text;
    if (!file) {
        return orr_fail(action->error, "choose a prefab to scatter");
    }
    // Each prefab has places of its own, so that several mix on the same ground.
    const char *stem = base_path_name(file);
    LevelPlantings plantings = {0};
    bool done = level_scatter_plan(stroke, ground, base_hash(stem, strlen(stem), 0), &plantings,
                                   action->error);
    PrefabHost host = edit_prefab_host(action->document);
    for (size_t i = 0; done && i < plantings.count; i++) {
        OrrName name = edit_name_after_file(action->document->names, file);
        OrrEntity node =
            scene_create_node(action->world, plantings.items[i].tile, orr_name_text(name));
        orr_entity_set(action->world, node, SCENE_TRANSFORM, &plantings.items[i].transform);
        done = prefab_instantiate(&host, node, file, action->error);
    }
    base_array_free(&plantings);
    return done;
}

static bool clear(const EditAction *action, const LevelStroke *stroke, const SceneGround *ground) {
    EditAction deletion = {action->document, action->world, action->command,
                           .error = action->error};
    level_scatter_find(stroke, ground, &deletion.targets);
    bool done = edit_run_delete(&deletion);
    base_array_free(&deletion.targets);
    return done;
}

static bool run_stroke(EditAction *action) {
    const LevelStroke *stroke = action->command->value;
    OrrEntity terrain = action->targets.items[0];
    SceneGround ground = scene_ground(action->world, terrain);
    if (!ground.rows) {
        return edit_refuse(action->world, terrain, action->error, "is not a terrain");
    }
    if (!level_stroke_check(stroke, action->error)) {
        return false;
    }
    if (stroke->tool == LEVEL_TERRAIN_SCATTER) {
        return scatter(action, stroke, &ground);
    }
    if (stroke->tool == LEVEL_TERRAIN_CLEAR) {
        return clear(action, stroke, &ground);
    }
    if (orr_entity_get(action->world, terrain, SCENE_PREFAB_PART)) { // Samples can't be overrides.
        return edit_refuse(action->world, terrain, action->error,
                           "belongs to a prefab: open that, or unpack the instance");
    }
    level_stroke_apply(stroke, action->world, terrain);
    return true;
}

EditCommand edit_terrain_stroke(const OrrEntity *terrain, const LevelStroke *stroke,
                                const char *prefab) {
    static const EditOperation operations[LEVEL_TERRAIN_TOOL_COUNT] = {
        [LEVEL_TERRAIN_RAISE] = {"Sculpt", run_stroke, .needs_targets = true},
        [LEVEL_TERRAIN_SMOOTH] = {"Smooth", run_stroke, .needs_targets = true},
        [LEVEL_TERRAIN_FLATTEN] = {"Flatten", run_stroke, .needs_targets = true},
        [LEVEL_TERRAIN_PAINT] = {"Paint", run_stroke, .needs_targets = true},
        [LEVEL_TERRAIN_CUT] = {"Cut holes in", run_stroke, .needs_targets = true},
        [LEVEL_TERRAIN_FILL] = {"Fill holes in", run_stroke, .needs_targets = true},
        [LEVEL_TERRAIN_SCATTER] = {"Scatter on", run_stroke, .needs_targets = true,
                                   .keeps_prefabs_sound = true},
        [LEVEL_TERRAIN_CLEAR] = {"Clear", run_stroke, .needs_targets = true},
    };
    BASE_ASSERT(stroke->tool < LEVEL_TERRAIN_TOOL_COUNT);
    return (EditCommand){EDIT_OPERATE,
                         terrain,
                         1,
                         .text = prefab,
                         .value = stroke,
                         .value_size = sizeof *stroke,
                         .operation = &operations[stroke->tool]};
}

/// The things that the Create menu offers.
#include "base/math.h"
#include "edit/action.h"
#include "edit/check.h"
#include "edit/effects.h"
#include "edit/hud.h"
#include "hud/presets.h"
#include "scene/lighting.h"
#include "scene/materials.h"
#include "scene/pieces.h"

#include <stdio.h>

_Static_assert(EDIT_PLANE - EDIT_CUBE + 1 == SCENE_SHAPE_COUNT, "each shape is an object");

static const char *const titles[EDIT_FIRST_HUD] = {
    "Empty",      "Cube",
    "Sphere",     "Cylinder",
    "Cone",       "Capsule",
    "Plane",      "Point light",
    "Spot light", "Directional light",
    "Camera",     "Sky",
    "Fog",        "Reflection probe",
    "Decal",      "Water",
    "Billboard",  "Particles",
    "Fire",       "Smoke",
    "Sparks",     "Rain",
    "Snow",       "Material",
};

static const char *title_of(EditObject object) {
    return object < EDIT_FIRST_HUD
               ? titles[object]
               : hud_preset_info((OrrHudPreset)(object - EDIT_FIRST_HUD))->title;
}

/// glTF's default material is rough metal, which is black in most light. This is a pale plastic.
static OrrEntity create_material(OrrWorld *world, const char *name) {
    SceneMaterial material;
    scene_read(world, ORR_NO_ENTITY, SCENE_MATERIAL, &material);
    glm_vec3_fill(material.base_color, 0.8f);
    material.metallic = 0;
    material.roughness = 0.5f;
    return scene_create_in(world, SCENE_MATERIALS, name, (OrrValue){SCENE_MATERIAL, &material});
}

static bool is_named(const OrrWorld *world, OrrEntity entity, OrrName name) {
    const SceneName *own = orr_entity_get(world, entity, SCENE_NAME);
    return own && own->text == name;
}

/// What shapes share is known by its name, so that it is found again in a reopened file.
static bool find_shared(EditDocument *document, SceneLibrary library, const char *text,
                        OrrEntity *remembered) {
    const OrrWorld *world = document->world;
    OrrName name = orr_name(text);
    if (is_named(world, *remembered, name)) {
        return true;
    }
    *remembered = edit_names_used(document->names, name)
                      ? orr_entity_last_child(world, scene_library(world, library))
                      : ORR_NO_ENTITY;
    while (remembered->index && !is_named(world, *remembered, name)) {
        *remembered = orr_entity_previous_sibling(world, *remembered);
    }
    return remembered->index;
}

static OrrEntity shape_model(EditDocument *document, SceneShape shape) {
    char name[32];
    snprintf(name, sizeof name, "builtin_%s", scene_shape_name(shape));
    OrrEntity *model = &document->shape_models[shape];
    if (find_shared(document, SCENE_MODELS, name, model)) {
        return *model;
    }
    OrrEntity *material = &document->default_material;
    if (!find_shared(document, SCENE_MATERIALS, "default", material)) {
        *material = create_material(document->world, "default");
    }
    *model = scene_shape_create(document->world, shape, *material);
    orr_entity_set(document->world, *model, SCENE_NAME, &(SceneName){orr_name(name)});
    return *model;
}

static void add_light(OrrWorld *world, OrrEntity node, SceneLightType type, float intensity) {
    SceneLight light;
    scene_read(world, ORR_NO_ENTITY, SCENE_LIGHT, &light);
    light.type = type;
    light.intensity = intensity;
    orr_entity_set(world, node, SCENE_LIGHT, &light);
}

/// Tips a node, which faces -Z, towards the ground.
static void tip_down(OrrWorld *world, OrrEntity node, float degrees) {
    SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
    transform.rotation[0] = -sinf(glm_rad(degrees) / 2);
    transform.rotation[3] = cosf(glm_rad(degrees) / 2);
    orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
}

static void add_decal(OrrWorld *world, OrrEntity node) {
    SceneDecal decal;
    scene_read(world, ORR_NO_ENTITY, SCENE_DECAL, &decal);
    decal.material = create_material(world, "decal");
    orr_entity_set(world, node, SCENE_DECAL, &decal);
}

static void furnish(EditDocument *document, OrrEntity node, EditObject object) {
    OrrWorld *world = document->world;
    switch (object) {
    case EDIT_CUBE:
    case EDIT_SPHERE:
    case EDIT_CYLINDER:
    case EDIT_CONE:
    case EDIT_CAPSULE:
    case EDIT_PLANE:
        orr_entity_set(world, node, SCENE_MESH,
                       &(SceneMesh){shape_model(document, (SceneShape)(object - EDIT_CUBE))});
        break;
    case EDIT_POINT_LIGHT:
        add_light(world, node, SCENE_POINT, 10);
        break;
    case EDIT_SPOT_LIGHT:
        add_light(world, node, SCENE_SPOT, 30);
        tip_down(world, node, 90);
        break;
    case EDIT_DIRECTIONAL_LIGHT:
        add_light(world, node, SCENE_DIRECTIONAL, 3);
        tip_down(world, node, 50);
        break;
    case EDIT_CAMERA:
        orr_entity_set(world, node, SCENE_CAMERA, NULL);
        break;
    case EDIT_SKY:
        orr_entity_set(world, node, SCENE_SKY, NULL);
        break;
    case EDIT_FOG:
        orr_entity_set(world, node, SCENE_FOG, NULL);
        break;
    case EDIT_REFLECTION_PROBE:
        orr_entity_set(world, node, SCENE_REFLECTION_PROBE, NULL);
        break;
    case EDIT_DECAL:
        add_decal(world, node);
        break;
    case EDIT_WATER:
    case EDIT_BILLBOARD:
    case EDIT_PARTICLES:
    case EDIT_FIRE:
    case EDIT_SMOKE:
    case EDIT_SPARKS:
    case EDIT_RAIN:
    case EDIT_SNOW:
        edit_furnish_effect(world, node, object);
        break;
    case EDIT_EMPTY:
    case EDIT_MATERIAL:
    case EDIT_FIRST_HUD:
    case EDIT_LAST_HUD:
    case EDIT_OBJECT_COUNT:
        break;
    }
}

static void make_material(EditAction *action, OrrName name) {
    OrrEntity material = create_material(action->world, orr_name_text(name));
    base_array_push(&action->made, material);
    BASE_EACH (target, &action->targets) {
        const ScenePrimitive *old = orr_entity_get(action->world, *target, SCENE_PRIMITIVE);
        if (old) {
            ScenePrimitive primitive = *old;
            primitive.material = material;
            orr_entity_set(action->world, *target, SCENE_PRIMITIVE, &primitive);
        }
    }
}

static bool is_in_canvas(const OrrWorld *world, OrrEntity node) {
    while (node.index && !orr_entity_get(world, node, SCENE_HUD_CANVAS)) {
        node = orr_entity_parent(world, node);
    }
    return node.index;
}

/// A script says just where an element goes. One from a menu must show, so it may bring a canvas.
static bool make_hud_node(EditAction *action, OrrName name) {
    const EditCommand *command = action->command;
    OrrWorld *world = action->world;
    bool needs_canvas = !command->text && command->object > EDIT_FIRST_HUD + (int)ORR_NEW_MENU &&
                        !is_in_canvas(world, command->parent);
    OrrEntity node = edit_place_node(
        action, needs_canvas ? edit_names_unique(action->document->names, "Canvas") : name);
    if (node.index && needs_canvas) {
        edit_hud_furnish(world, node, EDIT_FIRST_HUD + (int)ORR_NEW_CANVAS, NULL);
        node = scene_create_node(world, node, orr_name_text(name));
        base_array_last(&action->made) = node;
    }
    if (node.index) {
        edit_hud_furnish(world, node, command->object,
                         command->text ? command->text : title_of(command->object));
    }
    return node.index;
}

bool edit_run_create(EditAction *action) {
    const EditCommand *command = action->command;
    BASE_ASSERT(command->object < EDIT_OBJECT_COUNT);
    OrrEntity model = action->targets.count ? action->targets.items[0] : ORR_NO_ENTITY;
    bool has_model =
        command->object == EDIT_EMPTY && orr_entity_get(action->world, model, SCENE_MODEL);
    SceneLabel storage;
    const char *label =
        has_model ? scene_label(action->world, model, &storage) : title_of(command->object);
    EditNames *names = action->document->names;
    OrrName name = command->text ? orr_name(command->text)
                   : has_model   ? edit_names_for_node(names, label)
                                 : edit_names_unique(names, label);
    if (!edit_check_name(name, action->error)) {
        return false;
    }
    if (command->object == EDIT_MATERIAL) {
        make_material(action, name);
        return true;
    }
    if (command->object >= EDIT_FIRST_HUD) {
        return make_hud_node(action, name);
    }
    OrrEntity node = edit_place_node(action, name);
    if (has_model) {
        orr_entity_set(action->world, node, SCENE_MESH, &(SceneMesh){model});
    } else if (node.index) {
        furnish(action->document, node, command->object);
    }
    return node.index;
}

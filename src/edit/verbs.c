#include "edit/verbs.h"

#include "base/math.h"
#include "edit/brushes.h"
#include "edit/hud.h"
#include "edit/inspect.h"
#include "edit/keys/keyer.h"
#include "edit/pieces.h"
#include "edit/terrain.h"
#include "edit/verb.h"
#include "hud/presets.h"

#include <inttypes.h>
#include <string.h>

static const char *const object_words[EDIT_FIRST_HUD] = {
    "empty",      "cube",
    "sphere",     "cylinder",
    "cone",       "capsule",
    "plane",      "point-light",
    "spot-light", "directional-light",
    "camera",     "sky",
    "fog",        "reflection-probe",
    "decal",      "water",
    "billboard",  "particles",
    "fire",       "smoke",
    "sparks",     "rain",
    "snow",       "material",
};

static const char *word_of(size_t object) {
    return object < EDIT_FIRST_HUD ? object_words[object]
                                   : hud_preset_info((OrrHudPreset)(object - EDIT_FIRST_HUD))->name;
}

static EditDocument *document_of(const ScriptCall *call) {
    return call->context;
}

/// For rows whose variant is a kind of command that needs nothing more.
static bool run_plain(const ScriptCall *call) {
    return edit_verb_send(call, &(EditCommand){(EditKind)call->row->variant});
}

/// Likewise, for those that need only targets.
static bool run_on_targets(const ScriptCall *call) {
    return edit_verb_submit(call, &(EditCommand){(EditKind)call->row->variant}, 0,
                            call->argument_count);
}

static bool run_select_none(const ScriptCall *call) {
    return edit_verb_send(call, &(EditCommand){EDIT_SELECT});
}

static bool read_object(const char *word, EditObject *object, OrrError *error) {
    word = strcmp(word, "light") == 0 ? object_words[EDIT_POINT_LIGHT] : word;
    for (*object = 0; *object < EDIT_OBJECT_COUNT; ++*object) {
        if (strcmp(word, word_of(*object)) == 0) {
            return true;
        }
    }
    Buffer kinds = {0};
    for (size_t i = 0; i < EDIT_OBJECT_COUNT; i++) {
        base_buffer_format(&kinds, "%s, ", word_of(i));
    }
    orr_fail(error, "\"%s\" is not a kind; there are %sand light", word, base_buffer_text(&kinds));
    base_buffer_free(&kinds);
    return false;
}

static bool read_kind(const ScriptCall *call, EditCommand *command) {
    OrrEntity materials = scene_library(document_of(call)->world, SCENE_MATERIALS);
    bool among_materials = orr_entity_equal(command->parent, materials);
    command->object = among_materials ? EDIT_MATERIAL : EDIT_EMPTY;
    if (call->argument_count > 1 &&
        !read_object(call->arguments[1], &command->object, call->error)) {
        return false;
    }
    return among_materials == (command->object == EDIT_MATERIAL) ||
           orr_fail(call->error, "a material, and nothing else, has a path like material:NAME");
}

static bool run_create(const ScriptCall *call) {
    Buffer name = {0};
    EditCommand command = {EDIT_CREATE};
    command.parent =
        edit_path_find_parent(document_of(call)->world, call->arguments[0], &name, call->error);
    command.text = base_buffer_text(&name);
    bool done = command.parent.index && read_kind(call, &command) && edit_verb_send(call, &command);
    base_buffer_free(&name);
    return done;
}

/// The host picks a point on a surface. Shapes stand on it, and lights and cameras hang above it.
static const float spawn_heights[EDIT_OBJECT_COUNT] = {
    [EDIT_CUBE] = 0.5f,     [EDIT_SPHERE] = 0.5f,
    [EDIT_CYLINDER] = 0.5f, [EDIT_CONE] = 0.5f,
    [EDIT_CAPSULE] = 1,     [EDIT_POINT_LIGHT] = 1,
    [EDIT_SPOT_LIGHT] = 2,  [EDIT_DIRECTIONAL_LIGHT] = 2,
    [EDIT_CAMERA] = 1,      [EDIT_REFLECTION_PROBE] = 1.5f,
    [EDIT_WATER] = 0.3f,    [EDIT_BILLBOARD] = 0.5f,
    [EDIT_RAIN] = 10,       [EDIT_SNOW] = 10,
};

static bool run_create_object(const ScriptCall *call) {
    const EditHost *host = &document_of(call)->host;
    vec3s position = GLMS_VEC3_ZERO;
    if (host->spawn_position) {
        position = host->spawn_position(host->user);
        position.y += spawn_heights[call->row->variant];
    }
    return edit_verb_send(call, &(EditCommand){EDIT_CREATE, .position = &position,
                                               .object = (EditObject)call->row->variant});
}

static bool run_rename(const ScriptCall *call) {
    return edit_verb_submit(call, &(EditCommand){EDIT_RENAME, .text = call->arguments[1]}, 0, 1);
}

static bool run_reparent(const ScriptCall *call) {
    EditCommand command = {EDIT_REPARENT};
    size_t last = call->argument_count - 1;
    return edit_verb_entity(call, last, &command.parent) &&
           edit_verb_submit(call, &command, 0, last);
}

static bool run_reorder(const ScriptCall *call) {
    EditCommand command = {EDIT_REPARENT};
    size_t last = call->argument_count - 1;
    if (!edit_verb_entity(call, last, &command.before)) {
        return false;
    }
    command.parent = orr_entity_parent(document_of(call)->world, command.before);
    return edit_verb_submit(call, &command, 0, last);
}

static bool run_paste(const ScriptCall *call) {
    const EditDocument *document = document_of(call);
    EditCommand command = {EDIT_PASTE};
    OrrEntity active = edit_selection_active(document->selection);
    if (call->interactive && edit_is_node(document->world, active)) {
        command.parent = orr_entity_parent(document->world, active);
    }
    return (call->argument_count == 0 || edit_verb_entity(call, 0, &command.parent)) &&
           edit_verb_send(call, &command);
}

static bool run_import(const ScriptCall *call) {
    EditCommand command = {EDIT_IMPORT, .text = call->arguments[0]};
    return (call->argument_count == 1 || edit_verb_entity(call, 1, &command.parent)) &&
           edit_verb_send(call, &command);
}

/// Every target follows the last, so that a mixed selection ends up alike.
static bool run_toggle(const ScriptCall *call) {
    const EditDocument *document = document_of(call);
    OrrEntity leader = edit_selection_active(document->selection);
    if (!call->interactive && !edit_verb_entity(call, call->argument_count - 1, &leader)) {
        return false;
    }
    const SceneVisibility *visibility = orr_entity_get(document->world, leader, SCENE_VISIBILITY);
    EditCommand command = {(EditKind)call->row->variant};
    command.on = command.kind == EDIT_SET_VISIBLE
                     ? visibility && !visibility->visible
                     : !orr_entity_get(document->world, leader, SCENE_LOCKED);
    return edit_verb_submit(call, &command, 0, call->argument_count);
}

static bool run_begin(const ScriptCall *call) {
    return edit_verb_send(call, &(EditCommand){EDIT_BEGIN_STEP, .label = call->arguments[0]});
}

static bool run_save(const ScriptCall *call) {
    EditCommand command = {EDIT_SAVE};
    for (size_t i = 0; i < call->argument_count; i++) {
        if (strcmp(call->arguments[i], "--force") == 0) {
            command.on = true;
        } else if (command.text) {
            return orr_fail(call->error, "it takes one file; quote a name that has spaces");
        } else {
            command.text = call->arguments[i];
        }
    }
    return edit_verb_send(call, &command);
}

static bool run_tree(const ScriptCall *call) {
    OrrEntity root = scene_active(document_of(call)->world);
    if (call->argument_count && !edit_verb_entity(call, 0, &root)) {
        return false;
    }
    edit_path_print_tree(document_of(call)->world, root, NULL, call);
    return true;
}

static bool run_hash(const ScriptCall *call) {
    const OrrWorld *world = document_of(call)->world;
    base_buffer_format(call->output, "%016" PRIx64 "\n", prefab_hash(world));
    return true;
}

static bool has_selection(const ScriptCall *call) {
    return edit_selection_count(document_of(call)->selection) > 0;
}

static bool has_node_selected(const ScriptCall *call) {
    const EditDocument *document = document_of(call);
    return edit_is_node(document->world, edit_selection_active(document->selection));
}

static bool can_undo(const ScriptCall *call) {
    return edit_history_position(document_of(call)->history) > 0;
}

static bool can_redo(const ScriptCall *call) {
    const EditHistory *history = document_of(call)->history;
    return edit_history_position(history) < edit_history_count(history);
}

static void complete_create(const ScriptCall *call, ScriptCompletions *completions) {
    if (call->argument_count == 0) {
        edit_verb_complete_paths(call, completions);
    }
    for (size_t i = 0; call->argument_count == 1 && i < EDIT_OBJECT_COUNT; i++) {
        script_offer(completions, word_of(i));
    }
}

#define ON_PATHS(kind) .usage = "PATH...", .complete = edit_verb_complete_paths, .variant = (kind)

static const ScriptRow edit_menu[] = {
    {"undo", "Undo", "Edit", 0, "undo", "Ctrl+Z", .help = "Takes back the last step.",
     .run = run_plain, .enabled = can_undo, .variant = EDIT_UNDO},
    {"redo", "Redo", "Edit", 1, "redo", "Ctrl+Shift+Z", .help = "Repeats the step last undone.",
     .run = run_plain, .enabled = can_redo, .variant = EDIT_REDO},
    {"cut", "Cut", "Edit", 100, "content-cut", "Ctrl+X", ON_PATHS(EDIT_CUT),
     .help = "Copies to the clipboard, and deletes.", .run = run_on_targets,
     .enabled = has_selection},
    {"copy", "Copy", "Edit", 101, "content-copy", "Ctrl+C", ON_PATHS(EDIT_COPY),
     .help = "Copies to the clipboard, with models, materials and animation.",
     .run = run_on_targets, .enabled = has_selection},
    {"paste", "Paste", "Edit", 102, "content-paste", "Ctrl+V", "[PARENT]",
     "Adds what was copied, in this editor or another.", run_paste,
     .complete = edit_verb_complete_paths},
    {"duplicate", "Duplicate", "Edit", 103, "content-duplicate", "Ctrl+D", ON_PATHS(EDIT_DUPLICATE),
     .help = "Puts a copy, with a new name, after each original.", .run = run_on_targets,
     .enabled = has_selection},
    {"delete", "Delete", "Edit", 104, "delete", "Delete", ON_PATHS(EDIT_DELETE),
     .help = "Deletes entities and all below them.", .run = run_on_targets,
     .enabled = has_selection},
    {"group", "Group", "Edit", 200, "group", "Ctrl+G", ON_PATHS(EDIT_GROUP),
     .help = "Puts nodes under a new one at their centre.", .run = run_on_targets,
     .enabled = has_node_selected},
    {"toggle-visible", "Hide or Show", "Edit", 201, "eye", "H", ON_PATHS(EDIT_SET_VISIBLE),
     .help = "Hides nodes, or shows them again.", .run = run_toggle, .enabled = has_node_selected},
    {"toggle-locked", "Lock or Unlock", "Edit", 202, "lock", "Ctrl+L", ON_PATHS(EDIT_SET_LOCKED),
     .help = "Stops the viewport picking and moving nodes, or lets it again.", .run = run_toggle,
     .enabled = has_node_selected},
    {"fit-collider", "Fit Collider", "Edit", 203, "cube-unfolded", ON_PATHS(EDIT_FIT_COLLIDER),
     .help = "Sizes each node's collider to its mesh, adding a box if need be.",
     .run = run_on_targets, .enabled = has_node_selected},
    {"select-all", "Select All", "Edit", 300, "select-all", "Ctrl+A",
     .help = "Selects every node of the scene.", .run = run_plain, .variant = EDIT_SELECT_ALL},
    {"select-none", "Select None", "Edit", 301, "select-off", "Ctrl+Shift+A",
     .help = "Clears the selection.", .run = run_select_none, .enabled = has_selection},
};

#define MAKES(object, about) .help = (about), .run = run_create_object, .variant = (object)

static const ScriptRow create_menu[] = {
    {"create-empty", "Empty", "Create", 0, "vector-point", "Ctrl+Shift+N",
     MAKES(EDIT_EMPTY, "Creates a node with nothing in it.")},
    {"create-cube", "Cube", "Create", 100, "cube-outline", MAKES(EDIT_CUBE, "Creates a cube.")},
    {"create-sphere", "Sphere", "Create", 101, "checkbox-blank-circle-outline",
     MAKES(EDIT_SPHERE, "Creates a sphere.")},
    {"create-cylinder", "Cylinder", "Create", 102, "database",
     MAKES(EDIT_CYLINDER, "Creates a cylinder.")},
    {"create-cone", "Cone", "Create", 103, "triangle-outline", MAKES(EDIT_CONE, "Creates a cone.")},
    {"create-capsule", "Capsule", "Create", 104, "pill", MAKES(EDIT_CAPSULE, "Creates a capsule.")},
    {"create-plane", "Plane", "Create", 105, "checkbox-blank-outline",
     MAKES(EDIT_PLANE, "Creates a flat square.")},
    {"create-point-light", "Point Light", "Create", 200, "lightbulb-outline",
     MAKES(EDIT_POINT_LIGHT, "Creates a light that shines all round.")},
    {"create-spot-light", "Spot Light", "Create", 201, "spotlight-beam",
     MAKES(EDIT_SPOT_LIGHT, "Creates a light that shines in a cone.")},
    {"create-directional-light", "Directional Light", "Create", 202, "white-balance-sunny",
     MAKES(EDIT_DIRECTIONAL_LIGHT, "Creates a light like the sun.")},
    {"create-sky", "Sky", "Create", 210, "weather-partlycloudy",
     MAKES(EDIT_SKY, "Creates a sky with a time of day, or from a picture.")},
    {"create-fog", "Fog", "Create", 211, "weather-fog", MAKES(EDIT_FOG, "Creates height fog.")},
    {"create-reflection-probe", "Reflection Probe", "Create", 212, "google-circles-group",
     MAKES(EDIT_REFLECTION_PROBE, "Creates a box whose surfaces reflect their surroundings.")},
    {"create-camera", "Camera", "Create", 300, "video", MAKES(EDIT_CAMERA, "Creates a camera.")},
    {"create-decal", "Decal", "Create", 310, "sticker",
     MAKES(EDIT_DECAL, "Creates a box that projects a new material onto what is in it.")},
    {"create-water", "Water", "Create/Effects", 320, "water",
     MAKES(EDIT_WATER, "Creates a water surface.")},
    {"create-billboard", "Billboard", "Create/Effects", 321, "image-area",
     MAKES(EDIT_BILLBOARD, "Creates a picture that turns to the camera.")},
    {"create-particles", "Particles", "Create/Effects", 322, "blur",
     MAKES(EDIT_PARTICLES, "Creates a plain particle emitter.")},
    {"create-fire", "Fire", "Create/Effects", 323, "fire",
     MAKES(EDIT_FIRE, "Creates flames, and their light.")},
    {"create-smoke", "Smoke", "Create/Effects", 324, "cloud-outline",
     MAKES(EDIT_SMOKE, "Creates a plume of smoke.")},
    {"create-sparks", "Sparks", "Create/Effects", 325, "flash",
     MAKES(EDIT_SPARKS, "Creates a fountain of sparks.")},
    {"create-rain", "Rain", "Create/Effects", 326, "weather-pouring",
     MAKES(EDIT_RAIN, "Creates rain that falls from a box.")},
    {"create-snow", "Snow", "Create/Effects", 327, "weather-snowy",
     MAKES(EDIT_SNOW, "Creates snow that falls from a box.")},
    {"create-material", "Material", "Create", 400, "palette",
     MAKES(EDIT_MATERIAL, "Creates a material in the library.")},
};

static const ScriptRow script_only[] = {
    {"create", .usage = "PATH [KIND]", .run = run_create, .complete = complete_create,
     .help = "Makes an empty entity, or a cube, light, button and so on, last among its siblings."},
    {"rename", .usage = "PATH NAME", .help = "Gives an entity another name.", .run = run_rename,
     .complete = edit_verb_complete_paths},
    {"reparent", .usage = "PATH... PARENT", .run = run_reparent,
     .complete = edit_verb_complete_paths,
     .help = "Appends nodes to a parent in tree order, keeping their world transforms."},
    {"reorder", .usage = "PATH... SIBLING", .run = run_reorder,
     .complete = edit_verb_complete_paths,
     .help = "Moves nodes to just ahead of another, keeping their world transforms."},
    {"select", ON_PATHS(EDIT_SELECT), .help = "Replaces the selection.", .run = run_on_targets},
    {"import", .usage = "FILE [PARENT]", .run = run_import, .complete = edit_verb_complete_paths,
     .help = "Adds a glTF, OBJ, FBX or .blend file's scene, under a node named after it."},
    {"begin", .usage = "NAME", .help = "Makes the commands up to \"end\" one undo step.",
     .run = run_begin},
    {"end", .help = "Completes the step that \"begin\" started.", .run = run_plain,
     .variant = EDIT_END_STEP},
    {"save", .usage = "[FILE] [--force]", .run = run_save,
     .help = "Saves the scene. --force overwrites a file that another program has changed."},
    {"tree", .usage = "[PATH]",
     .help = "Prints the path of everything in the scene, or below PATH.", .run = run_tree,
     .complete = edit_verb_complete_paths},
    {"hash", .help = "Prints a digest of the hierarchy and its values.", .run = run_hash},
};

void edit_register_verbs(ScriptTable *table) {
    script_table_add(table, script_only, ORR_COUNT(script_only), NULL);
    edit_register_find(table);
    edit_register_field_verbs(table);
    edit_register_key_verbs(table);
    edit_register_prefab_verbs(table);
    edit_register_brush_verbs(table);
    edit_register_recording_verbs(table);
    edit_register_terrain_verbs(table);
    script_table_add(table, edit_menu, ORR_COUNT(edit_menu), NULL);
    script_table_add(table, create_menu, ORR_COUNT(create_menu), NULL);
    edit_register_piece_verbs(table);
    edit_register_hud_verbs(table);
}

#include "editor/library/commands.h"

#include "edit/command.h"
#include "editor/library/users.h"
#include "editor/panel.h"
#include "scene/library.h"
#include "world/field.h"

enum { USERS, TARGETS };

static bool has_selection(const ScriptCall *call) {
    return edit_selection_count(edit_document_selection(call->context)) > 0;
}

static bool select_related(const ScriptCall *call) {
    OrrWorld *world = edit_document_world(call->context);
    EditSelection *selection = edit_document_selection(call->context);
    const OrrEntity *selected = edit_selection_entities(selection);
    bool users = call->row->variant == USERS;
    EntityArray found = {0};
    if (users) {
        library_find_users(world, selected, edit_selection_count(selection), &found);
    } else {
        library_find_targets(world, selected, edit_selection_count(selection), &found);
    }
    Editor *editor = editor_call_panel(call)->editor;
    if (found.count) {
        edit_selection_change(selection, EDIT_SELECT_REPLACE, found.items, found.count);
        editor_reveal(editor, base_array_last(&found));
    } else {
        editor_notify(editor, NOTICE_INFO, "%s",
                      users ? "Nothing uses the selection" : "The selection refers to nothing");
    }
    base_array_free(&found);
    return true;
}

static OrrEntity selected_scene(const ScriptCall *call) {
    OrrEntity active = edit_selection_active(edit_document_selection(call->context));
    bool is_scene = orr_entity_get(edit_document_world(call->context), active, SCENE_SCENE);
    return is_scene ? active : ORR_NO_ENTITY;
}

static bool can_activate(const ScriptCall *call) {
    OrrEntity scene = selected_scene(call);
    return scene.index &&
           !orr_entity_equal(scene, scene_active(edit_document_world(call->context)));
}

static bool activate_scene(const ScriptCall *call) {
    const OrrWorld *world = edit_document_world(call->context);
    OrrEntity scene = selected_scene(call), root = scene_root(world);
    if (!scene.index) {
        return orr_fail(call->error, "select a scene first");
    }
    const OrrComponentDesc *document = orr_registry_get(orr_world_registry(world), SCENE_DOCUMENT);
    EditCommand command = {EDIT_SET,
                           &root,
                           1,
                           .component = SCENE_DOCUMENT,
                           .field = world_field_find(document, "scene"),
                           .value = &scene,
                           .label = "Switch scene"};
    if (call->interactive) {
        edit_post(call->context, &command);
        return true;
    }
    return edit_execute(call->context, &command, call->error);
}

const ScriptRow library_commands[LIBRARY_COMMAND_COUNT] = {
    {"select-users", "Select Users", .icon = "link-variant",
     .help = "Selects what refers to the selection, such as the nodes that draw a model",
     .run = select_related, .enabled = has_selection, .variant = USERS},
    {"select-targets", "Select Targets", .icon = "arrow-right",
     .help = "Selects what the selection refers to, such as a skin's joints", .run = select_related,
     .enabled = has_selection, .variant = TARGETS},
    {"activate-scene", "Make Scene Active", .icon = "earth",
     .help = "Shows the selected scene, and makes it the one that the file opens with",
     .run = activate_scene, .enabled = can_activate},
};

/// The rows that place and link zones and gameplay pieces, and the one that breaks a mesh.
#include "base/math.h"
#include "edit/pieces.h"
#include "edit/verb.h"

#include <stdlib.h>
#include <string.h>

static bool read_kind(const char *word, uint32_t *kind, OrrError *error) {
    for (*kind = 0; *kind < edit_piece_kind_count; ++*kind) {
        if (strcmp(word, edit_piece_kinds[*kind].word) == 0) {
            return true;
        }
    }
    Buffer words = {0};
    for (size_t i = 0; i < edit_piece_kind_count; i++) {
        base_buffer_format(&words, "%s%s", i ? ", " : "", edit_piece_kinds[i].word);
    }
    orr_fail(error, "\"%s\" is not a piece; there are %s", word, base_buffer_text(&words));
    base_buffer_free(&words);
    return false;
}

static bool run_place(const ScriptCall *call) {
    EditPiece piece = {.file = call->argument_count > 2 ? orr_name(call->arguments[2]) : 0,
                       .start = call->argument_count > 3 ? orr_name(call->arguments[3]) : 0};
    EditCommand command = {EDIT_OPERATE, .operation = &edit_place_piece, .value = &piece,
                           .value_size = sizeof piece};
    return read_kind(call->arguments[1], &piece.kind, call->error) &&
           edit_verb_submit_at(call, command, 0);
}

static bool run_create(const ScriptCall *call) {
    const EditHost *host = &((const EditDocument *)call->context)->host;
    EditPiece piece = {(uint32_t)call->row->variant};
    const EditPieceKind *kind = &edit_piece_kinds[piece.kind];
    vec3s position = host->spawn_position ? host->spawn_position(host->user) : GLMS_VEC3_ZERO;
    position.y += kind->component == SCENE_ITEM_PICKUP ? EDIT_PICKUP_HEIGHT : kind->size.y / 2;
    return edit_verb_submit(call,
                            &(EditCommand){EDIT_OPERATE, .operation = &edit_place_piece,
                                           .position = &position, .value = &piece,
                                           .value_size = sizeof piece},
                            0, 0);
}

static bool run_link(const ScriptCall *call) {
    const EditOperation *operation = call->row->variant ? &edit_unlink_path : &edit_link_path;
    return edit_verb_submit(call, &(EditCommand){EDIT_OPERATE, .operation = operation}, 0,
                            call->argument_count);
}

static bool run_break(const ScriptCall *call) {
    EditCommand command = {EDIT_OPERATE, .operation = &edit_break_convex};
    if (call->argument_count > 1) {
        char *end;
        command.index = strtoul(call->arguments[1], &end, 10);
        if (*end || command.index < 1 || command.index > 256) {
            return orr_fail(call->error, "the most hulls must be from 1 to 256, not \"%s\"",
                            call->arguments[1]);
        }
    }
    return edit_verb_submit(call, &command, 0, BASE_MIN(call->argument_count, 1));
}

static bool has_selected(const ScriptCall *call, OrrComponent component) {
    const EditDocument *document = call->context;
    return orr_entity_get(document->world, edit_selection_active(document->selection), component);
}

static bool has_node(const ScriptCall *call) {
    return has_selected(call, SCENE_TRANSFORM);
}

static bool has_path_node(const ScriptCall *call) {
    return has_selected(call, SCENE_PATH_NODE);
}

static const ScriptRow rows[] = {
    {"place", .usage = "PATH KIND [FILE] [START]", .run = run_place,
     .complete = edit_verb_complete_paths,
     .help = "Makes a zone or a gameplay piece. FILE is its prefab, level or sound."},
    {"break-convex", "Break into Convex Colliders", "Edit", 204, "puzzle", .usage = "PATH [MOST]",
     .help = "Gives a concave mesh several convex colliders, as a dynamic body needs.",
     .run = run_break, .enabled = has_node, .complete = edit_verb_complete_paths},
    {"link-path", "Link in Order", "Edit/Path", 205, "link-variant", .usage = "PATH...",
     .help = "Makes each path node lead to the next. The first may be a pawn or a follower.",
     .run = run_link, .enabled = has_path_node, .complete = edit_verb_complete_paths},
    {"unlink-path", "Unlink", "Edit/Path", 206, "link-variant-off", .usage = "PATH...",
     .help = "Removes the links between path nodes, or all those of a single one.", .run = run_link,
     .enabled = has_path_node, .complete = edit_verb_complete_paths, .variant = 1},
};

void edit_register_piece_verbs(ScriptTable *table) {
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
    Buffer name = {0};
    for (int i = 0; i < (int)edit_piece_kind_count; i++) {
        const EditPieceKind *kind = &edit_piece_kinds[i];
        bool is_zone = kind->size.x > 0 && kind->component != SCENE_LEVEL_PORTAL;
        name.size = 0;
        base_buffer_format(&name, "create-%s%s", kind->word, is_zone ? "-zone" : "");
        ScriptRow row = {orr_name_text(orr_name(base_buffer_text(&name))),
                         kind->title,
                         is_zone ? "Create/Zone" : "Create/Gameplay",
                         360 + i,
                         kind->icon,
                         .help = kind->help,
                         .run = run_create,
                         .variant = i};
        script_table_add(table, &row, 1, NULL);
    }
    base_buffer_free(&name);
}

/// Starting a player, following it and stopping it.
#include "editor/profiler/profiler.h"
#include "editor/shell/shell.h"
#include "editor/viewport/game.h"
#include "ui/fields.h"
#include "world/wire.h"

/// In seconds. A player that is stuck sends nothing to wake the editor.
static const double poll_interval = 0.25;

Play *editor_play(const Editor *editor) {
    return (Play *)&editor->play;
}

bool play_is_switching(const Editor *editor) {
    return editor->play.switching;
}

bool play_is_ticking(const Editor *editor) {
    return editor->play.stage == PLAY_RUNNING && !editor->play.paused;
}

OrrEntity play_camera(const Editor *editor) {
    const Play *play = &editor->play;
    return orr_entity_find(edit_document_world(editor->document),
                           play->document ? play->status.camera : 0);
}

void play_show_lines(const Editor *editor, RenderSettings *settings) {
    settings->lines = editor->play.lines.items;
    settings->line_count = editor->play.lines.count;
}

void play_wake(void *user) {
    const Editor *editor = user;
    if (editor->window) {
        platform_window_wake(editor->window);
    }
}

float play_scale(const Play *play) {
    return play->scale > 0 ? play->scale : 1;
}

void play_set_pace(Play *play, bool paused, float scale) {
    play->paused = paused;
    play->scale = scale;
    if (play->session) {
        LinkPace pace = {play_scale(play), paused};
        link_session_send(play->session, LINK_PACE, &pace, sizeof pace);
    }
}

void play_switch(Editor *editor, EditDocument *document, Renderer *renderer,
                 void (*between)(Editor *editor)) {
    editor->play.switching = true;
    shell_panels_close_document(editor);
    edit_drain(editor->document); // Closing cancels a drag.
    if (between) {
        between(editor);
    } else {
        shell_imports_cancel(editor);
        shell_textures_forget(editor);
        edit_mirror_carry_selection(editor->document, document);
    }
    editor->document = document;
    editor->renderer = renderer;
    editor->revealed = editor->to_reveal = ORR_NO_ENTITY;
    shell_panels_open_document(editor);
    editor->play.switching = false;
    editor_request_redraw(editor);
}

/// Shows the document or a new mirror, and closes the last mirror.
static void show(Editor *editor, EditDocument *document, Renderer *renderer) {
    EditDocument *last = editor->document;
    Renderer *last_renderer = editor->renderer;
    play_switch(editor, document, renderer, NULL);
    if (edit_mirror_origin(last)) {
        edit_mirror_list_edits(last, &editor->play.edits);
        render_destroy(last_renderer);
        edit_document_close(last);
    }
}

static void forget_edits(Play *play) {
    edit_played_free(&play->edits);
    base_array_free(&play->keeping);
}

static void end(Editor *editor) {
    Play *play = &editor->play;
    if (play->document) {
        show(editor, play->document, play->renderer);
    }
    if (play->session && editor->window) {
        platform_window_use_gamepads(editor->window, false);
    }
    link_session_destroy(play->session);
    base_buffer_free(&play->schemas);
    base_array_free(&play->lines);
    *play = (Play){
        .code = play->code, .scale = play->scale, .edits = play->edits, .keeping = play->keeping};
    base_array_resize(&play->keeping, play->edits.count);
}

void play_leave_document(Editor *editor) {
    Play *play = &editor->play;
    end(editor);
    forget_edits(play);
    play->code.schemas_due = play->code.product && play->code.product->schemas.size;
}

static void stop(Editor *editor) {
    Play *play = &editor->play;
    bool played = play->document, hid_scene = play->hid_scene;
    end(editor);
    if (played && play->edits.count) {
        if (!ui_dock_is_open(editor->dock, PLAY_EDITS_PANEL_NAME) &&
            ui_dock_is_open(editor->dock, "Console")) {
            ui_dock_place(editor->dock, PLAY_EDITS_PANEL_NAME, "Console", DOCK_CENTER, 0);
        }
        editor_show_panel(editor, PLAY_EDITS_PANEL_NAME);
    }
    if (hid_scene) {
        editor_show_panel(editor, "Scene");
    }
}

// Starting

void play_start(Editor *editor) {
    ui_stop_typing(editor->ui); // Or the field would keep the keys from the game.
    editor->play.stage = PLAY_BUILDING;
    play_code_request(&editor->play.code);
    editor_request_redraw(editor);
}

static OrrName name_of(const char *text) {
    return text ? orr_name(text) : 0;
}

static void launch(Editor *editor) {
    Play *play = &editor->play;
    const LinkBuild *build = play->code.product ? &play->code.product->build : &(LinkBuild){0};
    LinkSessionDesc desc = {play->code.root, build->module, build->preload, play_wake, editor};
    OrrError error;
    play->session = link_session_start(&desc, &error);
    if (!play->session) {
        base_log(LOG_ERROR, "The game can't start: %s", error.message);
        end(editor);
        return;
    }
    play->stage = PLAY_STARTING;
    play->module = name_of(build->module);
    play->preload = name_of(build->preload);
    const char *place = play->code.root ? play->code.root : edit_document_path(editor->document);
    if (place) {
        link_session_send(play->session, LINK_PLACE, place, strlen(place));
    }
    play_set_pace(play, play->paused, play->scale);
    Buffer stream = {.tag = MEMORY_DELTAS};
    WireWriter *writer = world_wire_writer_create(edit_document_world(editor->document));
    world_wire_begin(writer, &stream);
    world_wire_put_world(writer, &stream);
    world_wire_writer_destroy(writer);
    link_session_send(play->session, LINK_START, stream.data, stream.size);
    base_buffer_free(&stream);
    if (editor->window) {
        platform_window_use_gamepads(editor->window, true);
    }
}

// Following

static uint64_t send_edit(void *user, const void *edit, size_t size) {
    Play *play = user;
    link_session_send(play->session, LINK_EDIT, edit, size);
    return ++play->edits_sent;
}

static void begin_showing(Editor *editor) {
    Play *play = &editor->play;
    play->stage = PLAY_RUNNING;
    play->document = editor->document;
    play->renderer = editor->renderer;
    forget_edits(play);
    if (play->status.camera) {
        bool showed_scene = ui_dock_is_visible(editor->dock, "Scene");
        editor_show_panel(editor, VIEWPORT_GAME_PANEL_NAME);
        play->hid_scene = showed_scene && !ui_dock_is_visible(editor->dock, "Scene");
    }
}

static bool take_world(Editor *editor, const LinkMessage *message, OrrError *error) {
    Play *play = &editor->play;
    if (message->size < sizeof play->status || (message->kind == LINK_DELTA && !play->document)) {
        return orr_fail(error, "it sent a message out of turn");
    }
    memcpy(&play->status, message->data, sizeof play->status);
    const char *stream = message->data + sizeof play->status;
    size_t size = message->size - sizeof play->status;
    if (message->kind == LINK_DELTA) {
        return edit_mirror_apply(editor->document, stream, size, error);
    }
    EditMirrorDesc desc = {play->document ? play->document : editor->document,
                           base_buffer_text(&play->schemas),
                           stream,
                           size,
                           send_edit,
                           play};
    EditDocument *mirror = edit_mirror_open(&desc, error);
    if (mirror && !play->document) {
        begin_showing(editor);
    }
    if (mirror) {
        show(editor, mirror, render_create(editor->device, edit_document_world(mirror)));
    }
    return mirror;
}

static bool take_message(Editor *editor, const LinkMessage *message, OrrError *error) {
    Play *play = &editor->play;
    if (message->kind == LINK_KEYFRAME || message->kind == LINK_DELTA) {
        return take_world(editor, message, error);
    }
    if (message->kind == LINK_PROFILE) {
        return profiler_take_game_events(editor, message->data, message->size, error);
    }
    if (message->kind == LINK_SCHEMAS) {
        if (play->schemas.size) {
            editor_notify(editor, NOTICE_INFO,
                          "The game's components have changed. Values carry over by field name.");
        }
        base_buffer_set_text(&play->schemas, message->data);
    } else if (message->kind == LINK_LINES) {
        size_t count = message->size / sizeof(RenderLine);
        base_array_resize(&play->lines, count);
        for (size_t i = 0; i < count; i++) {
            memcpy(&play->lines.items[i], message->data + i * sizeof(RenderLine),
                   sizeof(RenderLine));
        }
    } else if (message->kind == LINK_RELOADED) {
        play->reloads++;
        editor_notify(editor, NOTICE_SUCCESS, "Reloaded the game's code");
    } else {
        return orr_fail(error, "it sent a message of kind %u", message->kind);
    }
    return true;
}

static void offer_new_code(Editor *editor) {
    Play *play = &editor->play;
    const LinkBuild *build = play->code.product ? &play->code.product->build : NULL;
    if (!build || !build->module || name_of(build->module) == play->module) {
        return;
    }
    play->module = name_of(build->module);
    if (build->preload && name_of(build->preload) != play->preload) {
        base_log(LOG_WARNING, "AddressSanitizer can't join a running game. Stop, and play again.");
    } else {
        link_session_send(play->session, LINK_CODE, build->module, strlen(build->module));
    }
}

static void follow(Editor *editor) {
    Play *play = &editor->play;
    offer_new_code(editor);
    LinkState state = link_session_poll(play->session);
    OrrError error;
    bool sound = true, any = false;
    for (LinkMessage message; sound && link_session_next(play->session, &message); any = true) {
        sound = take_message(editor, &message, &error);
    }
    bool is_whole =
        !any || !play->document || edit_mirror_settle(editor->document, play->status.edits, &error);
    if (!sound || !is_whole) {
        link_session_reject(play->session, error.message);
        state = LINK_FAILED;
    }
    if (state != play->state && (state == LINK_STUCK || state == LINK_FAILED)) {
        base_log(state == LINK_STUCK ? LOG_WARNING : LOG_ERROR, "%s",
                 link_session_report(play->session));
    }
    play->state = state;
    if (state == LINK_FAILED && play->document && is_whole) {
        play->stage = PLAY_ENDED;
    } else if (state == LINK_FAILED) {
        stop(editor);
    } else if (state == LINK_FINISHED) {
        editor_notify(editor, NOTICE_INFO, "The game has quit");
        stop(editor);
    }
}

static void keep_edits(Editor *editor) {
    Play *play = &editor->play;
    for (size_t i = 0; i < play->keeping.count; i++) {
        const EditPlayed *edit = &play->edits.items[i];
        if (play->keeping.items[i] == PLAY_TO_KEEP) {
            OrrError error;
            bool kept = edit_played_keep(editor->document, edit, &error);
            play->keeping.items[i] = kept ? PLAY_KEPT : PLAY_LISTED;
            if (!kept) {
                base_log(LOG_ERROR, "\"%s\" can't be kept: %s", edit->name, error.message);
            }
        }
    }
}

void play_update(Editor *editor) {
    Play *play = &editor->play;
    if (play->stop_wanted) {
        stop(editor);
    }
    play_code_update(editor);
    keep_edits(editor);
    LinkWorkshop *workshop = play->code.workshop;
    if (play->stage == PLAY_BUILDING && !(workshop && link_workshop_is_busy(workshop))) {
        if (play->code.broken) {
            end(editor);
        } else {
            launch(editor);
        }
    }
    if (play->stage == PLAY_STARTING || play->stage == PLAY_RUNNING) {
        follow(editor);
        ui_request_frame(editor->ui, poll_interval);
    }
    play_input_update(editor);
}

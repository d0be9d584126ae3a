/// Starting a player, following it and stopping it.
#include "edit/keys/keys.h"
#include "editor/shell/shell.h"
#include "editor/viewport/game.h"
#include "link/publisher.h"
#include "scene/hud.h"
#include "scene/library.h"
#include "ui/fields.h"
#include "world/field.h"

/// In seconds. A player that is stuck sends nothing to wake the editor.
static const double poll_interval = 0.25;

Play *editor_play(const Editor *editor) {
    return (Play *)&editor->play;
}

bool play_is_switching(const Editor *editor) {
    return editor->play.switching;
}

bool play_is_ticking(const Editor *editor) {
    return editor->play.document && !editor->play.paused;
}

/// The game keeps these in a component of the root, so each tick has its own. May be NULL.
static const void *game_member(const OrrWorld *world, const char *name, OrrType type) {
    const OrrRegistry *registry = orr_world_registry(world);
    OrrComponent game = orr_registry_find(registry, "game");
    const char *value = orr_entity_get(world, scene_root(world), game);
    const OrrField *field = value ? world_field_find(orr_registry_get(registry, game), name) : NULL;
    return field && field->type == type && !field->list ? value + field->offset : NULL;
}

static OrrEntity camera_of(const OrrWorld *world) {
    const OrrEntity *chosen = game_member(world, "camera", ORR_ENTITY);
    OrrEntity camera = chosen ? *chosen : ORR_NO_ENTITY;
    return orr_entity_get(world, camera, SCENE_CAMERA) ? camera : ORR_NO_ENTITY;
}

OrrEntity play_camera(const Editor *editor) {
    return editor->play.document ? camera_of(edit_document_world(editor->document)) : ORR_NO_ENTITY;
}

uint64_t play_unpaused_ticks(const Editor *editor) {
    const uint32_t *paused =
        game_member(edit_document_world(editor->document), "paused_ticks", ORR_U32);
    uint64_t shown = play_timeline(editor).shown;
    return shown - BASE_MIN(shown, paused ? *paused : 0);
}

void play_show_lines(const Editor *editor, RenderSettings *settings) {
    settings->lines = editor->play.lines.items;
    settings->line_count = editor->play.past.shown ? 0 : editor->play.lines.count;
}

float play_scale(const Play *play) {
    return play->scale > 0 ? play->scale : 1;
}

void play_send_pace(Play *play) {
    if (play->session) {
        LinkPace pace = {play_scale(play), play->paused};
        link_session_send(play->session, LINK_PACE, &pace, sizeof pace);
    }
}

void play_set_pace(Play *play, bool paused, float scale) {
    play->paused = paused;
    play->scale = scale;
    play->was_hit &= paused;
    play->past.resume_wanted =
        !paused && play_is_live(play) && (play->past.shown || play->past.seek_wanted);
    if (!play->past.resume_wanted) {
        play_send_pace(play);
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

static void forget_last(Play *play) {
    link_recording_destroy(play->last);
    play->last = NULL;
}

static void end(Editor *editor) {
    Play *play = &editor->play;
    if (play->document) {
        show(editor, play->document, play->renderer);
        play->last = play->recording;
    } else {
        link_recording_destroy(play->recording);
    }
    if (play->session && editor->window) {
        platform_window_use_gamepads(editor->window, false);
    }
    link_session_destroy(play->session);
    play_forget_past(play);
    base_buffer_free(&play->schemas);
    base_array_free(&play->lines);
    *play = (Play){.code = play->code,
                   .scale = play->scale,
                   .edits = play->edits,
                   .keeping = play->keeping,
                   .to_show = play->to_show,
                   .last = play->last,
                   .to_attach = play->to_attach,
                   .breakpoints = play->breakpoints};
    base_array_resize(&play->keeping, play->edits.count);
}

void play_leave_document(Editor *editor) {
    Play *play = &editor->play;
    end(editor);
    forget_edits(play);
    forget_last(play);
    play->code.schemas_due = play->code.product && play->code.product->schemas.size;
}

void play_destroy(Play *play) {
    play_code_close(&play->code);
    link_recording_destroy(play->to_show);
    base_array_free(&play->breakpoints);
}

static void stop(Editor *editor) {
    Play *play = &editor->play;
    bool played = play->document;
    const char *covered = play->covered;
    end(editor);
    if (played && play->edits.count) {
        if (!ui_dock_is_open(editor->dock, PLAY_EDITS_PANEL_NAME) &&
            ui_dock_is_open(editor->dock, "Console")) {
            ui_dock_place(editor->dock, PLAY_EDITS_PANEL_NAME, "Console", DOCK_CENTER, 0);
        }
        editor_show_panel(editor, PLAY_EDITS_PANEL_NAME);
    }
    if (covered) {
        editor_show_panel(editor, covered);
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
    LinkSessionDesc desc = {play->code.root, build->module, build->preload, shell_wake, editor};
    OrrError error;
    play->session = link_session_start(&desc, &error);
    if (!play->session) {
        base_log(LOG_ERROR, "The game can't start: %s", error.message);
        end(editor);
        return;
    }
    play->stage = PLAY_STARTING;
    play->source = PLAY_LAUNCHED;
    play->recording = link_recording_create(NULL, editor->jobs);
    play->module = name_of(build->module);
    play->preload = name_of(build->preload);
    const char *place = play->code.root ? play->code.root : edit_document_path(editor->document);
    if (place) {
        link_session_send(play->session, LINK_PLACE, place, strlen(place));
    }
    play_set_pace(play, play->paused, play->scale);
    Buffer stream = {.tag = MEMORY_DELTAS};
    edit_playhead_stop(editor->document);
    link_put_world(edit_document_world(editor->document), &stream);
    link_session_send(play->session, LINK_START, stream.data, stream.size);
    base_buffer_free(&stream);
    play_send_breakpoints(play);
    if (editor->window) {
        platform_window_use_gamepads(editor->window, true);
    }
}

static void attach(Editor *editor, int process) {
    Play *play = &editor->play;
    OrrError error;
    LinkSession *session = link_session_attach(
        process, &(LinkSessionDesc){.wake = shell_wake, .user = editor}, &error);
    if (!session) {
        base_log(LOG_ERROR, "%s", error.message);
        return;
    }
    stop(editor);
    play->session = session;
    play->stage = PLAY_STARTING;
    play->source = PLAY_ATTACHED;
    play->recording = link_recording_create(NULL, editor->jobs);
    play->module = name_of(play->code.product ? play->code.product->build.module : NULL);
    play_send_pace(play);
    play_send_breakpoints(play);
}

static void change_source(Editor *editor) {
    Play *play = &editor->play;
    if (play->to_attach) {
        attach(editor, play->to_attach);
        play->to_attach = 0;
    }
    if (play->to_show) {
        stop(editor);
        play->stage = PLAY_ENDED;
        play->source = PLAY_FILE;
        play->paused = true;
        play->recording = play->to_show;
        play->past.shown = !link_recording_span(play->recording).at_end;
        play->to_show = NULL;
    }
}

// Following

/// Unless it would have nothing to show.
static void show_game_view(Editor *editor, OrrWorld *world) {
    if (camera_of(world).index ||
        orr_query_next(world, &(OrrQuery){{{SCENE_HUD_CANVAS}}}, &(OrrRows){0})) {
        const char *front = ui_dock_is_visible(editor->dock, "Scene") ? "Scene" : "Game UI";
        bool showed = ui_dock_is_visible(editor->dock, front);
        editor_show_panel(editor, VIEWPORT_GAME_PANEL_NAME);
        editor->play.covered = showed && !ui_dock_is_visible(editor->dock, front) ? front : NULL;
    }
}

void play_show_mirror(Editor *editor, EditDocument *mirror) {
    Play *play = &editor->play;
    if (!play->document) {
        play->stage = play->session ? PLAY_RUNNING : PLAY_ENDED;
        play->document = editor->document;
        play->renderer = editor->renderer;
        forget_last(play);
        if (play->session) { // Looking at a recording must not cost the edits of the last play.
            forget_edits(play);
        }
        show_game_view(editor, edit_document_world(mirror));
    }
    show(editor, mirror, render_create(editor->device, edit_document_world(mirror)));
}

/// One that was attached to may be of another project.
static bool is_own_game(const Play *play) {
    const char *place = link_recording_place(play->recording), *root = play->code.root;
    size_t length = root ? strlen(root) : 0;
    return play->source == PLAY_LAUNCHED ||
           (root && strncmp(place, root, length) == 0 && (!place[length] || place[length] == '/'));
}

static void offer_new_code(Editor *editor) {
    Play *play = &editor->play;
    const LinkBuild *build = play->code.product ? &play->code.product->build : NULL;
    if (!build || !is_own_game(play) || !build->module || name_of(build->module) == play->module) {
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
        sound = play_take_message(editor, &message, &error);
    }
    bool is_news = state != play->state;
    play->state = state;
    bool is_whole = play_show_tick(editor, any, &error);
    if (!sound || !is_whole) {
        link_session_reject(play->session, error.message);
        state = play->state = LINK_FAILED;
        is_news = true;
    }
    if (is_news && (state == LINK_STUCK || state == LINK_FAILED)) {
        bool is_mild = state == LINK_STUCK || play->source == PLAY_ATTACHED;
        base_log(is_mild ? LOG_WARNING : LOG_ERROR, "%s", link_session_report(play->session));
    }
    if (state == LINK_FAILED && play->document && is_whole) {
        play->stage = PLAY_ENDED;
        play->paused = true;
        play->past.resuming = false;
        if (play->source == PLAY_LAUNCHED) {
            link_recording_mark(play->recording, LINK_MARK_CRASH,
                                link_session_report(play->session));
        }
    } else if (state == LINK_FAILED) {
        stop(editor);
    } else if (state == LINK_FINISHED) {
        editor_notify(editor, NOTICE_INFO, "The game has quit. The Play menu has its recording.");
        stop(editor);
    }
}

static void keep_edits(Editor *editor) {
    Play *play = &editor->play;
    EditDocument *document = play->document ? play->document : editor->document;
    for (size_t i = 0; i < play->keeping.count; i++) {
        const EditPlayed *edit = &play->edits.items[i];
        if (play->keeping.items[i] == PLAY_TO_KEEP) {
            OrrError error;
            bool kept = edit_played_keep(document, edit, &error);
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
    if (!editor_is_loading(editor)) {
        change_source(editor);
    }
    OrrError error;
    if (play->stage == PLAY_STARTING || play->stage == PLAY_RUNNING) {
        follow(editor);
        ui_request_frame(editor->ui, poll_interval);
    } else if (play->stage == PLAY_ENDED && !play_show_tick(editor, !play->document, &error)) {
        base_log(LOG_ERROR, "That tick of the game can't be shown: %s.", error.message);
        stop(editor);
    }
    play_input_update(editor);
}

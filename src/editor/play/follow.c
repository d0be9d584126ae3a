/// A player's messages go into the recording, and the mirror shows a tick of that: the last,
/// unless the user has gone back.
#include "base/system.h"
#include "editor/profiler/profiler.h"
#include "editor/shell/shell.h"
#include "link/publisher.h"
#include "runtime/runtime.h"

#include <math.h>

/// The most of a frame that catching up with the game may take, in seconds.
static const double catching_up_time = 0.02;
/// With this much still to play, the mirror skips ahead to a new keyframe.
enum { MOST_BYTES_BEHIND = 64 << 20 };

bool play_is_live(const Play *play) {
    return play->stage == PLAY_RUNNING;
}

// Edits

static void drop_held_edits(Play *play) {
    BASE_EACH (edit, &play->past.held) {
        base_buffer_free(edit);
    }
    base_array_free(&play->past.held);
}

/// One that is made in the past waits, until the game resumes from there or the user seeks again.
static uint64_t send_edit(void *user, const void *edit, size_t size) {
    Play *play = editor_play(user);
    link_recording_note_edit(play->recording);
    if (!play_is_live(play) || (play->past.shown && !play->past.resuming)) {
        base_array_push(&play->past.held, (Buffer){0});
        base_buffer_append(&base_array_last(&play->past.held), edit, size);
        return play->edits_sent + play->past.held.count;
    }
    link_session_send(play->session, LINK_EDIT, edit, size);
    return ++play->edits_sent;
}

void play_forget_past(Play *play) {
    drop_held_edits(play);
    base_buffer_free(&play->past.to_save);
}

// Showing

static bool seek(Editor *editor, uint64_t tick, OrrError *error) {
    Play *play = &editor->play;
    drop_held_edits(play);
    edit_mirror_leave_tick(editor->document, true);
    play->past.seek_wanted = false;
    bool sought = link_recording_seek(play->recording, tick, error);
    play->past.shown = !link_recording_span(play->recording).at_end;
    return sought;
}

/// For a script. The document can't be replaced under it, so some seeks wait for play_update.
static bool seek_now(void *user, uint64_t tick, bool at_once, OrrError *error) {
    Editor *editor = user;
    Play *play = &editor->play;
    play_seek(editor, tick);
    if (play->past.resuming ||
        link_recording_world_at(play->recording, tick) != edit_document_world(editor->document)) {
        return !at_once ||
               orr_fail(error, "%s, so give the commands after it on a line of their own",
                        play->past.resuming ? "the game is still resuming"
                                            : "the game had other components then");
    }
    return seek(editor, tick, error) && edit_mirror_settle(editor->document, 0, error);
}

/// Makes the panels' document one of the recording's world, and fit to read.
static bool settle(Editor *editor, OrrError *error) {
    Play *play = &editor->play;
    OrrWorld *world = link_recording_world(play->recording);
    if (world && world != edit_document_world(editor->document)) {
        EditMirrorDesc desc = {play->document ? play->document : editor->document, play->recording,
                               send_edit, seek_now, editor};
        EditDocument *mirror = edit_mirror_open(&desc, error);
        if (mirror) {
            play_show_mirror(editor, mirror);
        }
        return mirror;
    }
    bool is_current = link_recording_span(play->recording).at_end && !play->past.resuming;
    return !world ||
           edit_mirror_settle(editor->document, is_current ? play->status.edits : 0, error);
}

static bool resume(Editor *editor, OrrError *error) {
    Play *play = &editor->play;
    LinkSpan span = link_recording_span(play->recording);
    // Without the edits, which follow under their own name.
    edit_mirror_leave_tick(editor->document, false);
    if (!link_recording_seek(play->recording, span.shown, error)) {
        return false;
    }
    link_recording_note_edit(play->recording);
    Buffer message = {.tag = MEMORY_DELTAS};
    play->past.from = (LinkResume){span.shown, span.era};
    base_buffer_append(&message, &play->past.from, sizeof play->past.from);
    link_put_world(link_recording_world(play->recording), &message);
    link_session_send(play->session, LINK_RESUME, message.data, message.size);
    base_buffer_free(&message);
    play->past.resuming = true;
    BASE_EACH (edit, &play->past.held) {
        send_edit(editor, edit->data, edit->size);
    }
    drop_held_edits(play);
    return true;
}

static void save(Editor *editor) {
    Play *play = &editor->play;
    const char *path = base_buffer_text(&play->past.to_save);
    OrrError error;
    edit_mirror_leave_tick(editor->document, false);
    if (link_recording_save(play->recording, path, &error)) {
        editor_notify(editor, NOTICE_SUCCESS, "Saved the recording to %s", path);
    } else {
        base_log(LOG_ERROR, "%s", error.message);
    }
    link_recording_note_edit(play->recording);
    base_buffer_free(&play->past.to_save);
}

/// With no game to run, Play goes through the recording.
static void play_back(Editor *editor) {
    Play *play = &editor->play;
    double now = base_time_now();
    double seconds = play->past.clock > 0 ? BASE_MIN(now - play->past.clock, 0.25) : 0;
    bool plays = play->stage == PLAY_ENDED && !play->paused;
    LinkSpan span = link_recording_span(play->recording);
    if (plays && span.at_end && play->past.clock > 0) {
        play->paused = true;
    } else if (plays) {
        play->past.owed += seconds * RUNTIME_TICK_RATE * play_scale(play);
        uint64_t from = play->past.clock > 0 ? play->past.tick : span.shown;
        play->past.tick = span.at_end ? span.first : from + (uint64_t)play->past.owed;
        play->past.owed -= floor(play->past.owed);
        play->past.seek_wanted = play->past.tick != span.shown;
        editor_request_redraw(editor);
    }
    play->past.clock = plays && !play->paused ? now : 0;
}

static bool catch_up(Editor *editor, OrrError *error) {
    Play *play = &editor->play;
    bool edited = play->document && edit_mirror_has_edits(editor->document);
    bool is_over = play->state == LINK_FAILED;
    if (!link_recording_follow(play->recording, is_over ? INFINITY : catching_up_time, edited,
                               error)) {
        return false;
    }
    LinkSpan span = link_recording_span(play->recording);
    if (span.bytes_ahead > MOST_BYTES_BEHIND && play->past.skipped_era != span.era) {
        play->past.skipped_era = span.era;
        link_session_send(play->session, LINK_SKIP, NULL, 0);
    }
    if (span.bytes_ahead) {
        editor_request_redraw(editor);
    }
    return true;
}

bool play_show_tick(Editor *editor, bool has_news, OrrError *error) {
    Play *play = &editor->play;
    PlayPast *past = &play->past;
    play_back(editor);
    if (past->seek_wanted && !past->resuming &&
        !(seek(editor, past->tick, error) && settle(editor, error))) {
        return false;
    }
    bool sound = true;
    if (past->resume_wanted) {
        past->resume_wanted = false;
        has_news = true;
        sound = !past->shown || past->resuming || resume(editor, error);
        play_send_pace(play);
    }
    for (; play_is_live(play) && past->system_steps; past->system_steps--) {
        link_session_send(play->session, LINK_STEP_SYSTEM, NULL, 0);
    }
    if (past->to_save.size) {
        save(editor);
        has_news = true;
    }
    if (sound && !past->shown && !link_recording_span(play->recording).at_end) {
        sound = catch_up(editor, error);
        has_news = true;
    }
    if (!sound || (has_news && !settle(editor, error))) {
        return false;
    }
    if (play->source != PLAY_FILE) {
        link_recording_trim(play->recording, play_timeline(editor).budget);
    }
    return true;
}

// Messages

static bool take_record(Editor *editor, const LinkMessage *message, OrrError *error) {
    Play *play = &editor->play;
    if (message->kind == LINK_RESUMED) { // It cuts the recording, which must keep what is shown.
        if (!play->past.resuming || message->size != sizeof(LinkResume) ||
            memcmp(message->data, &play->past.from, sizeof(LinkResume)) != 0) {
            return orr_fail(error, "it sent a message out of turn");
        }
        play->past.resuming = play->past.shown = false;
    }
    if (!link_recording_take(play->recording, message, error)) {
        return false;
    }
    if (message->kind == LINK_KEYFRAME || message->kind == LINK_DELTA) {
        memcpy(&play->status, message->data, sizeof play->status);
    } else if (message->kind == LINK_RELOADED) {
        play->reloads++;
        editor_notify(editor, NOTICE_SUCCESS, "Reloaded the game's code");
    } else if (message->kind == LINK_SCHEMAS) {
        if (play->schemas.size && strcmp(base_buffer_text(&play->schemas), message->data) != 0) {
            editor_notify(editor, NOTICE_INFO,
                          "The game's components have changed. Values carry over by field name.");
        }
        base_buffer_set_text(&play->schemas, message->data);
    }
    return true;
}

static void mark_hit(Editor *editor) {
    const LinkBreakpoint *hit = play_breakpoint_hit(editor);
    if (hit) {
        link_recording_mark(editor->play.recording, LINK_MARK_BREAKPOINT,
                            hit->query[0] ? ui_format(editor->ui, "Began to match %s", hit->query)
                                          : ui_format(editor->ui, "%s%s%s changed", hit->component,
                                                      hit->field[0] ? "." : "", hit->field));
    }
}

bool play_take_message(Editor *editor, const LinkMessage *message, OrrError *error) {
    Play *play = &editor->play;
    if (link_recording_wants(message->kind)) {
        return take_record(editor, message, error);
    }
    if (message->kind == LINK_PROFILE) {
        return profiler_take_game_events(editor, message->data, message->size, error);
    }
    if (message->kind == LINK_LINES) {
        size_t count = message->size / sizeof(RenderLine);
        base_array_resize(&play->lines, count);
        for (size_t i = 0; i < count; i++) {
            memcpy(&play->lines.items[i], message->data + i * sizeof(RenderLine),
                   sizeof(RenderLine));
        }
    } else if (message->kind == LINK_BROKE && message->size == sizeof play->hit) {
        memcpy(&play->hit, message->data, sizeof play->hit);
        play->was_hit = play->paused = true;
        mark_hit(editor);
    } else {
        return orr_fail(error, "it sent a message of kind %u", message->kind);
    }
    return true;
}

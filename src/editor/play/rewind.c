/// What panels ask for. play_update does it.
#include "editor/shell/shell.h"

PlayTimeline play_timeline(const Editor *editor) {
    const Play *play = &editor->play;
    if (!play->document) {
        return (PlayTimeline){PLAY_NO_SOURCE};
    }
    LinkSpan span = link_recording_span(play->recording);
    uint64_t shown =
        play->past.seek_wanted ? BASE_CLAMP(play->past.tick, span.first, span.last) : span.shown;
    return (PlayTimeline){
        .source = play->source,
        .live = play_is_live(play),
        .paused = play->paused,
        .in_past = play->past.seek_wanted ? shown < span.last : play->past.shown,
        .first = span.first,
        .last = span.last,
        .shown = shown,
        .bytes = span.bytes,
        .budget = (size_t)base_cvar_int(editor->preferences.values, "recording.memory") << 20,
    };
}

const LinkRecording *play_recording(const Editor *editor) {
    return editor->play.document ? editor->play.recording : NULL;
}

void play_seek(Editor *editor, uint64_t tick) {
    Play *play = &editor->play;
    if (!play->document) {
        return;
    }
    play->past.resume_wanted = false;
    if (!play->paused) {
        play_set_pace(play, true, play->scale);
    }
    play->past.seek_wanted = true;
    play->past.tick = tick;
    editor_request_redraw(editor);
}

static void show_recording(Editor *editor, LinkRecording *recording) {
    link_recording_destroy(editor->play.to_show);
    editor->play.to_show = recording;
    editor_request_redraw(editor);
}

bool play_has_last_recording(const Editor *editor) {
    return editor->play.last;
}

bool play_show_last_recording(Editor *editor, OrrError *error) {
    Play *play = &editor->play;
    if (!play->last) {
        return orr_fail(error, "there is none: a recording is kept from its end to the next play");
    }
    if (!link_recording_show_end(play->last, error)) {
        return false;
    }
    show_recording(editor, play->last);
    play->last = NULL;
    return true;
}

void play_open_recording(Editor *editor, const char *path) {
    OrrError error;
    LinkRecording *recording = link_recording_open(path, editor->jobs, &error);
    if (recording) {
        show_recording(editor, recording);
    } else {
        base_log(LOG_ERROR, "%s", error.message);
    }
}

void play_save_recording(Editor *editor, const char *path) {
    if (editor->play.document) {
        base_buffer_set_text(&editor->play.past.to_save, path);
        editor_request_redraw(editor);
    } else {
        base_log(LOG_ERROR, "There is no recording to save. Play makes one.");
    }
}

void play_attach(Editor *editor, int process) {
    editor->play.to_attach = process;
    editor_request_redraw(editor);
}

const LinkBreakpoint *play_breakpoints(const Editor *editor, size_t *count) {
    *count = editor->play.breakpoints.count;
    return editor->play.breakpoints.items;
}

void play_send_breakpoints(Play *play) {
    if (play->session) {
        link_session_send(play->session, LINK_BREAKPOINTS, play->breakpoints.items,
                          play->breakpoints.count * sizeof(LinkBreakpoint));
    }
}

void play_set_breakpoint(Editor *editor, size_t index, const LinkBreakpoint *breakpoint) {
    Play *play = &editor->play;
    BASE_ASSERT(index <= play->breakpoints.count);
    LinkBreakpoint copy = *breakpoint;
    base_array_resize(&play->breakpoints, BASE_MAX(play->breakpoints.count, index + 1));
    play->breakpoints.items[index] = copy;
    play_send_breakpoints(play);
}

void play_remove_breakpoint(Editor *editor, size_t index) {
    Play *play = &editor->play;
    base_array_remove(&play->breakpoints, index);
    play->was_hit &= play->hit != index;
    play->hit -= play->hit > index;
    play_send_breakpoints(play);
}

const LinkBreakpoint *play_breakpoint_hit(const Editor *editor) {
    const Play *play = &editor->play;
    return play->was_hit && play->hit < play->breakpoints.count
               ? &play->breakpoints.items[play->hit]
               : NULL;
}

void play_enable_system(Editor *editor, const char *name, bool enabled) {
    if (play_is_live(&editor->play)) {
        Buffer message = {0};
        base_buffer_append(&message, &(uint8_t){enabled}, 1);
        base_buffer_append_text(&message, name);
        link_session_send(editor->play.session, LINK_ENABLE, message.data, message.size);
        base_buffer_free(&message);
    }
}

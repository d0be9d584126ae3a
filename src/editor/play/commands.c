/// The Play menu.
#include "base/number.h"
#include "editor/shell/shell.h"

#include <stdlib.h>

static const float slowest = 0.01f, fastest = 16;

static Play *play_of(const ScriptCall *call) {
    return editor_play(call->row->user);
}

static bool is_active(const ScriptCall *call) {
    return play_of(call)->stage != PLAY_IDLE;
}

static bool is_running(const ScriptCall *call) {
    return play_of(call)->stage == PLAY_RUNNING;
}

static bool require_running(const ScriptCall *call) {
    return is_running(call) || orr_fail(call->error, "no game is running");
}

static void build(Editor *editor) {
    editor->play.code.asked = true;
    play_code_request(&editor->play.code);
}

static bool answer_play(Editor *editor, const Answer *answer) {
    if (answer->button == 1) {
        play_code_trust(editor);
        play_start(editor);
    }
    return true;
}

static bool answer_build(Editor *editor, const Answer *answer) {
    if (answer->button == 1) {
        play_code_trust(editor);
        build(editor);
    }
    return true;
}

static bool run_play(const ScriptCall *call) {
    Editor *editor = call->row->user;
    Play *play = play_of(call);
    if (is_active(call)) {
        play_set_pace(play, false, play->scale);
    } else if (play_code_needs_trust(&play->code)) {
        play_code_ask_for_trust(editor, "Trust and Play", answer_play);
    } else {
        play_start(editor);
    }
    return true;
}

static bool is_paused(const ScriptCall *call) {
    return play_of(call)->paused;
}

static bool run_pause(const ScriptCall *call) {
    play_set_pace(play_of(call), !is_paused(call), play_of(call)->scale);
    return true;
}

static bool can_step(const ScriptCall *call) {
    PlayTimeline timeline = play_timeline(call->row->user);
    return timeline.live || timeline.shown < timeline.last;
}

/// In the past it shows the next tick that was recorded, and runs nothing.
static bool run_step(const ScriptCall *call) {
    Play *play = play_of(call);
    PlayTimeline timeline = play_timeline(call->row->user);
    if (timeline.in_past) {
        play_seek(call->row->user, timeline.shown + 1);
    } else if (require_running(call)) {
        play_set_pace(play, true, play->scale);
        play->was_hit = false;
        link_session_send(play->session, LINK_STEP, NULL, 0);
    }
    return timeline.in_past || timeline.live;
}

static bool can_step_back(const ScriptCall *call) {
    PlayTimeline timeline = play_timeline(call->row->user);
    return timeline.shown > timeline.first;
}

static bool run_step_back(const ScriptCall *call) {
    if (!can_step_back(call)) {
        return orr_fail(call->error, "no earlier tick is recorded");
    }
    play_seek(call->row->user, play_timeline(call->row->user).shown - 1);
    return true;
}

static bool run_step_system(const ScriptCall *call) {
    Play *play = play_of(call);
    if (!require_running(call)) {
        return false;
    }
    play_set_pace(play, true, play->scale);
    play->was_hit = false;
    play->past.resume_wanted = true;
    play->past.system_steps++;
    editor_request_redraw(call->row->user);
    return true;
}

static bool run_open_recording(const ScriptCall *call) {
    play_open_recording(call->row->user, call->arguments[0]);
    return true;
}

static bool run_save_recording(const ScriptCall *call) {
    play_save_recording(call->row->user, call->arguments[0]);
    return true;
}

static bool run_attach(const ScriptCall *call) {
    Arena arena = {0};
    size_t count, matches = 0;
    const DoorEntry *games = platform_doors_list(&arena, &count);
    const char *listed = "";
    int process = 0;
    for (size_t i = 0; i < count; i++) {
        const char *number = base_arena_format(&arena, "%d", games[i].process);
        listed =
            base_arena_format(&arena, "%s%s%s (%s)", listed, i ? ", " : "", number, games[i].title);
        if (!call->argument_count || strcmp(call->arguments[0], number) == 0) {
            process = games[i].process;
            matches++;
        }
    }
    if (matches == 1) {
        play_attach(call->row->user, process);
    } else if (count) {
        orr_fail(call->error, "give the process id of one of these: %s", listed);
    } else {
        orr_fail(call->error, "no game is running on its own. Start one with orrery play");
    }
    base_arena_free(&arena);
    return matches == 1;
}

static bool run_stop(const ScriptCall *call) {
    play_of(call)->stop_wanted = is_active(call);
    editor_request_redraw(call->row->user);
    return true;
}

static bool run_time_scale(const ScriptCall *call) {
    char *end;
    float scale = base_parse_float(call->arguments[0], &end);
    if (*end || !(scale >= slowest && scale <= fastest)) {
        return orr_fail(call->error, "expected a number from %g to %g", (double)slowest,
                        (double)fastest);
    }
    play_set_pace(play_of(call), is_paused(call), scale);
    return true;
}

static bool can_keep(const ScriptCall *call) {
    return edit_mirror_origin(call->context) &&
           edit_selection_count(edit_document_selection(call->context));
}

static bool run_keep(const ScriptCall *call) {
    if (!can_keep(call)) {
        return orr_fail(call->error, "select something during play");
    }
    EditSelection *selection = edit_document_selection(call->context);
    size_t count = edit_selection_count(selection);
    if (!edit_mirror_keep_entities(call->context, edit_selection_entities(selection), count,
                                   call->error)) {
        return false;
    }
    editor_notify(call->row->user, NOTICE_SUCCESS, "The scene will have %s now",
                  count == 1 ? "it as it is" : "them as they are");
    return true;
}

static bool has_project(const ScriptCall *call) {
    return play_of(call)->code.root;
}

static bool run_build(const ScriptCall *call) {
    const PlayCode *code = &play_of(call)->code;
    if (!code->root || !link_project_has_code(code->root)) {
        return orr_fail(call->error,
                        "there is no game code: it goes in a project's " LINK_SOURCE_FOLDER
                        " folder");
    }
    if (code->workshop) {
        build(call->row->user);
    } else {
        play_code_ask_for_trust(call->row->user, "Trust and Build", answer_build);
    }
    return true;
}

static bool run_debug(const ScriptCall *call) {
    Editor *editor = call->row->user;
    if (!require_running(call)) {
        return false;
    }
    const char *line =
        ui_format(editor->ui, "gdb -p %d", link_session_process(editor->play.session));
    ui_set_clipboard(editor->ui, line);
    editor_notify(editor, NOTICE_INFO, "Copied \"%s\". Paste it into a terminal.", line);
    return true;
}

static bool run_game(const ScriptCall *call) {
    if (!require_running(call)) {
        return false;
    }
    Buffer line = {0};
    for (size_t i = 0; i < call->argument_count; i++) {
        base_buffer_append_text(&line, i ? " \"" : "\"");
        for (const char *c = call->arguments[i]; *c; c++) {
            base_buffer_format(&line, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
        }
        base_buffer_append_text(&line, "\"");
    }
    link_session_send(play_of(call)->session, LINK_COMMAND, line.data, line.size);
    base_buffer_free(&line);
    return true;
}

static const ScriptRow rows[] = {
    {"play", "Play", "Play", 100, "play", "F5", .help = "Run the game from the scene as it is",
     .run = run_play, .checked = is_active},
    {"pause", "Pause", "Play", 101, "pause", "F7",
     .help = "Hold the game between ticks. Before Play, hold it ahead of its first",
     .run = run_pause, .checked = is_paused},
    {"step", "Step", "Play", 102, "step-forward", "F10",
     .help = "Run one tick, and pause. In the past, show the next", .run = run_step,
     .enabled = can_step},
    {"step-back", "Step Back", "Play", 103, "step-backward", "Shift+F10",
     .help = "Show the tick before", .run = run_step_back, .enabled = can_step_back},
    {"step-system", "Step One System", "Play", 104, "debug-step-into", "Ctrl+F10",
     .help = "Run the next system of the tick, and pause", .run = run_step_system,
     .enabled = is_running},
    {"stop", "Stop", "Play", 105, "stop", "F8", .help = "End the game, and go back to the scene",
     .run = run_stop, .enabled = is_active},
    {"keep-entity", "Keep as It Is Now", "Play", 200, "pin",
     .help = "Give the scene the selection's present values, as an undo step", .run = run_keep,
     .enabled = can_keep},
    {"build", "Build Code", "Play", 300, "wrench", "Ctrl+B",
     .help = "Compile the project's game code. Saving a source does so too", .run = run_build,
     .enabled = has_project},
    {"debug", "Copy gdb Command", "Play", 301, "bug",
     .help = "Copy the command that attaches gdb to the game", .run = run_debug,
     .enabled = is_running},
    {"attach", .usage = "[PROCESS]", .help = "Follows a game that runs on its own.",
     .run = run_attach},
    {"open-recording", .usage = "FILE", .help = "Shows a recording.", .run = run_open_recording},
    {"save-recording", .usage = "FILE", .help = "Saves the ticks that are recorded.",
     .run = run_save_recording},
    {"time-scale", .usage = "SCALE", .help = "Sets how fast the game's time passes.",
     .run = run_time_scale},
    {"game", .usage = "WORD...",
     .help = "Runs a command of the game's, or shows or sets one of its variables. Try: game help",
     .run = run_game},
};

void play_add_commands(Editor *editor) {
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}

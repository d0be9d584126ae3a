/// The Profiler panel: recording the editor and its game, and the frame round the views.
#include "editor/play/play.h"
#include "editor/profiler/profiler.h"
#include "editor/profiler/state.h"
#include "ui/widgets.h"

#include <math.h>

enum { GRAPH_HEIGHT = 64, ROOM_FOR_GRAPH = 170 };
/// Past either limit, the oldest quarter of a recording goes.
enum { MOST_ENTRIES = 1 << 20, MOST_SECONDS = 120 };

static const double refresh_interval = 0.2;

typedef enum View { VIEW_TIMELINE, VIEW_ZONES, VIEW_MEMORY } View;

static const char *const view_names[] = {"Timeline", "Zones", "Memory", NULL};
const char *const profiler_process_names[] = {"Editor", "Game", NULL};

const char *profiler_time_text(Ui *ui, double seconds) {
    bool is_short = fabs(seconds) < 1e-4, is_long = fabs(seconds) >= 1;
    double amount = seconds * (is_short ? 1e6 : is_long ? 1 : 1e3);
    return ui_format(ui, "%.*f %s", fabs(amount) < 10 && !is_short ? 2 : 1, amount,
                     is_short  ? "µs"
                     : is_long ? "s"
                               : "ms");
}

void profiler_look_at(Profiler *profiler, Span span) {
    double margin = fmax((span.end - span.start) / 12, 1e-6);
    profiler->start = span.start - margin;
    profiler->end = span.end + margin;
}

// Recording

static void add(Recording *recording, const ProfileEventArray *events) {
    base_recording_add(recording, events);
    double length = recording->end - recording->start;
    if (recording->size > MOST_ENTRIES || length > MOST_SECONDS) {
        base_recording_trim(recording, recording->end - fmin(length, MOST_SECONDS) * 0.75);
    }
}

static void collect(Profiler *profiler) {
    ProfileEventArray events = {0};
    base_profile_take(&events);
    add(&profiler->recordings[PROCESS_EDITOR], &events);
    base_array_free(&events);
}

bool profiler_take_game_events(Editor *editor, const char *bytes, size_t size, OrrError *error) {
    Profiler *profiler = editor_find_panel(editor, "Profiler")->state;
    ProfileEventArray events = {0};
    bool sound = base_events_decode(bytes, size, &events, error);
    if (sound && profiler->recording) {
        Recording *game = &profiler->recordings[PROCESS_GAME];
        profiler->process = game->size || profiler->held ? profiler->process : PROCESS_GAME;
        add(game, &events);
    }
    base_array_free(&events);
    return sound;
}

static void clear(Profiler *profiler) {
    collect(profiler);
    for (size_t i = 0; i < PROCESS_COUNT; i++) {
        base_recording_free(&profiler->recordings[i]);
    }
    base_array_free(&profiler->zones.rows);
    profiler->zones.digest = 0;
    profiler->process = PROCESS_EDITOR;
    profiler->held = false;
    profiler->frame = (Span){0};
}

static void destroy(Panel *panel) {
    Profiler *profiler = panel->state;
    if (profiler->recording) {
        base_profile_record(false);
    }
    clear(profiler);
    base_free(profiler->last_leaks);
}

static void tell_player(Panel *panel) {
    Profiler *profiler = panel->state;
    LinkSession *session = editor_play(panel->editor)->session;
    int player = session && profiler->recording ? link_session_process(session) : 0;
    if (session && player != profiler->player) {
        link_session_send(session, LINK_PROFILE, &(char){player != 0}, 1);
    }
    profiler->player = player;
}

static void update(Panel *panel) {
    Profiler *profiler = panel->state;
    tell_player(panel);
    if (profiler->recording) {
        collect(profiler);
        ui_request_frame(panel->ui, refresh_interval);
    }
}

// Commands

static Profiler *profiler_of(const ScriptCall *call) {
    return editor_call_panel(call)->state;
}

static bool is_recording(const ScriptCall *call) {
    return profiler_of(call)->recording;
}

static bool has_events(const ScriptCall *call) {
    return profiler_of(call)->recordings[PROCESS_EDITOR].size;
}

static bool run_record(const ScriptCall *call) {
    Profiler *profiler = profiler_of(call);
    profiler->recording = !profiler->recording;
    base_profile_record(profiler->recording);
    (profiler->recording ? clear : collect)(profiler);
    editor_request_redraw(editor_call_panel(call)->editor);
    return true;
}

static bool run_clear(const ScriptCall *call) {
    clear(profiler_of(call));
    editor_request_redraw(editor_call_panel(call)->editor);
    return true;
}

static bool write_trace(const Profiler *profiler, const char *path, OrrError *error) {
    return base_recordings_export(profiler->recordings, profiler_process_names, PROCESS_COUNT, path,
                                  error);
}

static void export_to(Editor *editor, void *profiler, const char *path) {
    OrrError error;
    if (write_trace(profiler, path, &error)) {
        editor_notify(editor, NOTICE_SUCCESS, "Wrote %s. Open it at ui.perfetto.dev.", path);
    } else {
        editor_notify(editor, NOTICE_ERROR, "%s", error.message);
    }
}

static bool run_export(const ScriptCall *call) {
    if (!has_events(call)) {
        return orr_fail(call->error, "the profiler has recorded nothing");
    }
    if (call->argument_count) {
        return write_trace(profiler_of(call), call->arguments[0], call->error);
    }
    editor_choose_path(editor_call_panel(call)->editor,
                       &(PathRequest){"Export Trace", "Export", ".json", .chosen = export_to,
                                      .user = profiler_of(call), .new_name = "trace.json",
                                      .may_replace = true});
    return true;
}

static const ScriptRow commands[] = {
    {"profile-record", "Record Profile", .icon = "record",
     .help = "Start or stop recording the editor and the game", .run = run_record,
     .checked = is_recording},
    {"profile-clear", "Clear Profile", .icon = "delete-sweep", .help = "Forget what was recorded",
     .run = run_clear, .enabled = has_events},
    {"profile-export", "Export Profile...", .icon = "export", .usage = "[FILE]",
     .help = "Write the recording as a Chrome trace, which Perfetto opens", .run = run_export,
     .enabled = has_events},
};

// Drawing

static View draw_toolbar(Panel *panel) {
    Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    UiButton record = {profiler->recording ? "stop" : "record",
                       profiler->recording ? "Stop" : "Record", .color = UI_COLOR_ERROR,
                       .on = profiler->recording};
    if (ui_button_with(ui, "Record", record)) {
        editor_invoke(panel->editor, "profile-record");
    }
    ui_same_line(ui);
    editor_tool_button(panel->editor, "profile-clear");
    ui_same_line(ui);
    editor_tool_button(panel->editor, "profile-export");
    ui_divider(ui);
    int view = (int)base_cvar_int(panel->settings, "profiler.view");
    if (ui_segments(ui, "View", &view, view_names, NULL)) {
        base_cvar_set(panel->settings, "profiler.view", view);
    }
    if (profiler->recordings[PROCESS_GAME].size) {
        ui_divider(ui);
        if (ui_segments(ui, "Process", &profiler->process, profiler_process_names, NULL)) {
            profiler->frame = (Span){0};
            profiler->scroll = 0;
        }
    }
    if (profiler->held && view != VIEW_MEMORY) {
        ui_divider(ui);
        if (ui_button(ui, view == VIEW_ZONES ? "All Frames" : "Latest Frame")) {
            profiler->held = false;
            profiler->frame = (Span){0};
        }
    }
    ui_end_region(ui);
    return (View)view;
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    View view = draw_toolbar(panel);
    UiRect rect = ui_available(ui);
    const SpanArray *frames = &profiler->recordings[profiler->process].frames;
    if (view == VIEW_MEMORY) {
        profiler_draw_memory(panel, rect);
    } else if (!frames->count) {
        if (ui_empty_state(ui, "speedometer", "Nothing is recorded",
                           "Record while you edit or play, to see where each frame's time goes.",
                           profiler->recording ? NULL : "Start Recording")) {
            editor_invoke(panel->editor, "profile-record");
        }
    } else {
        if (!profiler->held) {
            profiler_look_at(profiler, base_array_last(frames));
        }
        float height = rect.height < ROOM_FOR_GRAPH ? GRAPH_HEIGHT * 5 / 8 : GRAPH_HEIGHT;
        profiler_draw_frames(panel, ui_cut_top(&rect, height));
        ui_cut_top(&rect, UI_GAP);
        (view == VIEW_ZONES ? profiler_draw_zones : profiler_draw_timeline)(panel, rect);
    }
    return true;
}

static const CvarDesc settings[] = {{"profiler.view", CVAR_INTEGER, .max = VIEW_MEMORY}};

const PanelDesc editor_profiler_panel = {
    .name = "Profiler",
    .icon = "speedometer",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Profiler),
    .destroy = destroy,
    .update = update,
    .draw = draw,
    .commands = commands,
    .command_count = ORR_COUNT(commands),
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};

/// The Play menu's rows for recordings, and for games that run on their own.
#include "base/path.h"
#include "editor/timeline/state.h"
#include "ui/popup.h"
#include "ui/widgets.h"

/// How often the dialog looks for games, in seconds.
static const double listing_interval = 1;

static Editor *editor_of(const ScriptCall *call) {
    return editor_call_panel(call)->editor;
}

static bool is_recorded(const ScriptCall *call) {
    return play_recording(editor_of(call));
}

static void save_to(Editor *editor, void *user, const char *path) {
    (void)user;
    play_save_recording(editor, path);
}

static bool run_save(const ScriptCall *call) {
    if (!is_recorded(call)) {
        return orr_fail(call->error, "nothing is recorded");
    }
    editor_choose_path(editor_of(call),
                       &(PathRequest){"Save Recording", "Save", LINK_RECORDING_EXTENSION,
                                      .chosen = save_to, .may_replace = true,
                                      .new_name = "recording" LINK_RECORDING_EXTENSION});
    return true;
}

static void open_from(Editor *editor, void *user, const char *path) {
    (void)user;
    play_open_recording(editor, path);
}

static bool run_open(const ScriptCall *call) {
    editor_choose_path(
        editor_of(call),
        &(PathRequest){"Open Recording", "Open", LINK_RECORDING_EXTENSION, .chosen = open_from});
    return true;
}

static bool has_last(const ScriptCall *call) {
    return play_has_last_recording(editor_of(call));
}

static bool run_show_last(const ScriptCall *call) {
    return play_show_last_recording(editor_of(call), call->error);
}

static bool run_attach(const ScriptCall *call) {
    TimelineDoors *doors = &timeline_state(editor_of(call))->doors;
    doors->open = true;
    doors->listed_at = -listing_interval;
    editor_request_redraw(editor_of(call));
    return true;
}

static bool can_go_live(const ScriptCall *call) {
    PlayTimeline timeline = play_timeline(editor_of(call));
    return timeline.live && timeline.in_past;
}

static bool run_go_live(const ScriptCall *call) {
    Editor *editor = editor_of(call);
    if (!play_timeline(editor).live) {
        return orr_fail(call->error, "no game is running");
    }
    play_seek(editor, UINT64_MAX);
    editor_invoke(editor, "play");
    return true;
}

const ScriptRow timeline_commands[] = {
    {"go-live", "Back to Live", "Play", 150, "fast-forward", "Shift+F5",
     .help = "Leave the past, and carry on from the newest tick", .run = run_go_live,
     .enabled = can_go_live},
    {"save-recording-as", "Save Recording…", "Play", 400, "content-save",
     .help = "Write every recorded tick to a file that opens without the game's code",
     .run = run_save, .enabled = is_recorded},
    {"open-recording-file", "Open Recording…", "Play", 401, "folder-outline",
     .help = "Look through a recording that was saved", .run = run_open},
    {"show-last-recording", "Show Last Recording", "Play", 402, "history",
     .help = "Look through the game that has just stopped or quit", .run = run_show_last,
     .enabled = has_last},
    {"attach-to-game", "Attach to Game…", "Play", 403, "lan-connect",
     .help = "Record and inspect a game that is running on its own", .run = run_attach},
};

void timeline_attach_dialog(Editor *editor, TimelineDoors *doors) {
    Ui *ui = editor_ui(editor);
    if (!ui_begin_dialog(ui, "Attach to Game", &doors->open, (UiDialog){.width = 440})) {
        return;
    }
    if (ui_time(ui) >= doors->listed_at + listing_interval) {
        base_arena_reset(&doors->arena);
        doors->entries = platform_doors_list(&doors->arena, &doors->count);
        doors->listed_at = ui_time(ui);
    }
    ui_request_frame(ui, listing_interval);
    ui_note(ui, doors->count ? "Choose a game. Recording starts now, and Stop leaves it running."
                             : "No game is running on its own. Start one with \"orrery play "
                               "PROJECT\", and it will be listed here.");
    for (size_t i = 0; i < doors->count; i++) {
        const DoorEntry *entry = &doors->entries[i];
        UiRow row = {(uint64_t)entry->process, "gamepad-variant",
                     .detail = ui_format(ui, "process %d", entry->process)};
        if (ui_row(ui, base_path_name(entry->title), row).item.clicked) {
            play_attach(editor, entry->process);
            timeline_raise(editor, TIMELINE_PANEL_NAME);
            ui_close_popup(ui);
        }
    }
    if (ui_dialog_buttons(ui, (const char *const[]){"Cancel", NULL}, -1) == 0) {
        ui_close_popup(ui);
    }
    ui_end_dialog(ui);
}

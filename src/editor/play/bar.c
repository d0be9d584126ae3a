/// The buttons on the toolbar, and the banner that says what the game is doing.
#include "editor/shell/banner.h"
#include "editor/shell/shell.h"
#include "editor/timeline/timeline.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <inttypes.h>

void play_tools(Editor *editor) {
    static const char *const commands[] = {"play", "pause", "step", "stop"};
    static const float scales[] = {0.1f, 0.25f, 0.5f, 1, 2, 4};
    Ui *ui = editor->ui;
    Play *play = &editor->play;
    for (size_t i = 0; i < ORR_COUNT(commands); i++) {
        editor_tool_button(editor, commands[i]);
        ui_same_line(ui);
    }
    UiButton button = {.text = ui_format(ui, "%g×", (double)play_scale(play)),
                       .kind = UI_BUTTON_FLAT,
                       .on = play_scale(play) != 1};
    if (ui_button_with(ui, "Time Scale", button)) {
        ui_open_popup(ui, "Time Scales");
    }
    ui_tooltip(ui, "How fast the game's time passes", 0);
    if (ui_begin_popup(ui, "Time Scales", 0)) {
        for (size_t i = 0; i < ORR_COUNT(scales); i++) {
            if (ui_menu_item(ui, ui_format(ui, "%g×", (double)scales[i]),
                             (UiMenuItem){.checked = scales[i] == play_scale(play)})) {
                play_set_pace(play, play->paused, scales[i]);
            }
        }
        ui_end_popup(ui);
    }
}

typedef struct Banner {
    const char *icon;
    UiColor color;
    const char *text;
} Banner;

static Banner describe_running(const Editor *editor) {
    const Play *play = &editor->play;
    const char *note = "Changes last until you stop.";
    if (play->past.shown) {
        return (Banner){
            "history", UI_COLOR_WARNING,
            "This is the past. Play goes on from here, and drops the ticks that follow."};
    }
    if (play_breakpoint_hit(editor)) {
        note = "A breakpoint was hit.";
    } else if (play->source == PLAY_ATTACHED) {
        note = "The game runs on its own, and goes on when you detach.";
    } else if (play->input.captured) {
        note = "Escape releases the mouse.";
    } else if (play->code.broken) {
        note = "The code doesn't build, so its last version is running.";
    } else if (play->status.wants_mouse && !play->paused) {
        note = "Click in the Game view to give it the mouse.";
    }
    return (Banner){play->paused ? "pause" : "play",
                    play->paused ? UI_COLOR_ACCENT : UI_COLOR_SUCCESS,
                    ui_format(editor->ui, "%s. %s", play->paused ? "Paused" : "Playing", note)};
}

static Banner describe_file(const Editor *editor) {
    size_t count;
    const LinkMark *marks = link_recording_marks(editor->play.recording, &count);
    const char *ending = count && marks[count - 1].kind == LINK_MARK_CRASH ? marks[count - 1].text
                                                                           : "No game is running.";
    return (Banner){
        "history", UI_COLOR_WARNING,
        ui_format(editor->ui, "This is a recording. %.*s", (int)strcspn(ending, "\n"), ending)};
}

static Banner describe(const Editor *editor) {
    const Play *play = &editor->play;
    const char *report = play->session ? link_session_report(play->session) : "";
    int length = (int)strcspn(report, "\n");
    if (play->state == LINK_STUCK) {
        return (Banner){"timer-sand", UI_COLOR_WARNING,
                        ui_format(editor->ui, "%.*s", length, report)};
    }
    switch (play->stage) {
    case PLAY_IDLE:
        break;
    case PLAY_BUILDING:
    case PLAY_STARTING:
        return (Banner){"timer-sand", UI_COLOR_ACCENT, "Starting the game…"};
    case PLAY_RUNNING:
        return describe_running(editor);
    case PLAY_ENDED:
        if (play->source == PLAY_FILE) {
            return describe_file(editor);
        }
        return (Banner){"alert-circle", UI_COLOR_ERROR,
                        ui_format(editor->ui, "%.*s This is its %s.", length, report,
                                  play->past.shown ? "past" : "last state")};
    }
    return (Banner){"shield-outline", UI_COLOR_WARNING,
                    "This project has game code. None of it is built or run until you trust it."};
}

static void buttons(Editor *editor, UiRect *room) {
    Ui *ui = editor->ui;
    Play *play = &editor->play;
    if (play->stage == PLAY_IDLE) {
        play->code.offered = !shell_banner_button(ui, room, "Not Now");
        if (shell_banner_button(ui, room, "Trust and Build")) {
            play_code_trust(editor);
        }
        return;
    }
    if (shell_banner_button(ui, room,
                            play->source == PLAY_FILE       ? "Close"
                            : play->source == PLAY_ATTACHED ? "Detach"
                                                            : "Stop")) {
        editor_invoke(editor, "stop");
    }
    if (play->source == PLAY_LAUNCHED && (play->stage == PLAY_ENDED || play->state == LINK_STUCK) &&
        shell_banner_button(ui, room, "Backtrace")) {
        editor_show_panel(editor, "Console");
    }
    if (play->document && !ui_dock_is_visible(editor->dock, TIMELINE_PANEL_NAME) &&
        shell_banner_button(ui, room, "Show Timeline")) {
        timeline_raise(editor, TIMELINE_PANEL_NAME);
    }
    if (play->document && edit_selection_count(edit_document_selection(editor->document)) &&
        shell_banner_button(ui, room, "Keep as It Is Now")) {
        editor_invoke(editor, "keep-entity");
    }
}

static void timings(Editor *editor, UiRect *room) {
    const LinkStatus *status = &editor->play.status;
    PlayTimeline timeline = play_timeline(editor);
    const char *text =
        timeline.live && !timeline.in_past
            ? ui_format(editor->ui, "tick %" PRIu64 " · %.1f ms + %.1f ms to record",
                        timeline.shown, status->tick_seconds * 1e3, status->link_seconds * 1e3)
            : ui_format(editor->ui, "tick %" PRIu64 " of %" PRIu64, timeline.shown, timeline.last);
    float width = ui_text_width(editor->ui, text, UI_FONT_SMALL) + 2 * UI_PADDING;
    if (width < room->width / 3) {
        UiRect rect = ui_cut_right(room, width);
        ui_draw_text(editor->ui, rect, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
        ui_report(editor->ui, "Timings", rect, text, UI_STATE_STATIC);
    }
}

void play_banner(Editor *editor, UiRect *area) {
    const Play *play = &editor->play;
    if (play->stage == PLAY_IDLE && !play->code.offered) {
        return;
    }
    Ui *ui = editor->ui;
    Banner banner = describe(editor);
    UiRect room = shell_banner_begin(ui, "Banner", area, banner.color, 0.28f);
    buttons(editor, &room);
    if (play->document) {
        timings(editor, &room);
    }
    shell_banner_end(ui, room, banner.icon, banner.color, banner.text);
}

/// The Frame Debugger panel: capturing a frame, and stepping through its passes.
#include "editor/frame_debugger/state.h"
#include "editor/shell/wording.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

enum { LIST_WIDTH = 210, STATE_WIDTH = 300, ROOM_FOR_ALL = 720, ROOM_FOR_TWO = 520 };

static void forget(Panel *panel) {
    FrameDebugger *debugger = panel->state;
    gpu_capture_destroy(panel->gpu, debugger->capture);
    gpu_texture_destroy(panel->gpu, debugger->view.picture);
    debugger->capture = NULL;
    debugger->waiting = false;
    debugger->view = (ImageView){0};
}

static void choose(FrameDebugger *debugger, size_t pass) {
    debugger->pass = pass;
    ui_list_reveal(&debugger->list, pass);
    frame_debugger_follow_pass(&debugger->view, &debugger->capture->passes.items[pass]);
}

/// The last that made a picture of the scene.
static size_t first_choice(const GpuCapture *capture) {
    for (size_t i = capture->passes.count; i-- > 0;) {
        const GpuCapturedPass *pass = &capture->passes.items[i];
        if (pass->images.count && strcmp(pass->name, "interface") != 0) {
            return i;
        }
    }
    return 0;
}

static void update(Panel *panel) {
    FrameDebugger *debugger = panel->state;
    GpuCapture *capture = gpu_capture_take(panel->gpu);
    if (capture) {
        forget(panel);
        debugger->capture = capture;
        if (capture->passes.count) {
            choose(debugger, first_choice(capture));
        }
    }
    if (gpu_is_capturing(panel->gpu)) {
        render_outdate_views(panel->renderer);
    }
    if (debugger->waiting) {
        editor_request_redraw(panel->editor);
    }
}

// Commands

static bool run_capture(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    FrameDebugger *debugger = panel->state;
    if (!debugger->waiting) {
        forget(panel);
        debugger->waiting = true;
        gpu_capture_request(panel->gpu);
    }
    if (!ui_dock_is_open(editor_dock(panel->editor), panel->name)) {
        editor_show_panel(panel->editor, panel->name);
    }
    editor_request_redraw(panel->editor);
    return true;
}

static const ScriptRow commands[] = {
    {"capture-frame", "Capture Frame", .icon = "camera-iris",
     .help = "Record every GPU pass of the next frame, for the Frame Debugger", .run = run_capture},
};

// Drawing

static const char *time_text(Ui *ui, double seconds) {
    return ui_format(ui, "%.*f ms", seconds < 1e-3 ? 3 : 2, seconds * 1e3);
}

static void step_button(Panel *panel, const char *label, const char *icon, size_t to) {
    FrameDebugger *debugger = panel->state;
    ui_same_line(panel->ui);
    ui_begin_disabled(panel->ui, to >= debugger->capture->passes.count);
    if (ui_icon_button(panel->ui, label, icon)) {
        choose(debugger, to);
    }
    ui_end_disabled(panel->ui);
}

/// Returns whether the capture is still there.
static bool draw_toolbar(Panel *panel) {
    FrameDebugger *debugger = panel->state;
    const GpuCapture *capture = debugger->capture;
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    bool again = ui_button_with(ui, "Capture", (UiButton){"camera-iris"});
    ui_same_line(ui);
    bool discards = ui_icon_button(ui, "Discard", "delete-sweep");
    step_button(panel, "Previous Pass", "step-backward", debugger->pass - 1);
    step_button(panel, "Next Pass", "step-forward", debugger->pass + 1);
    ui_same_line(ui);
    double seconds = 0;
    BASE_EACH (pass, &capture->passes) {
        seconds += pass->seconds;
    }
    const char *text = ui_format(ui, "%s%s, %s, %s of images",
                                 shell_count_text(ui, capture->passes.count, " pass", " passes"),
                                 capture->passes_left_out ? " (the first)" : "",
                                 time_text(ui, seconds), shell_size_text(ui, capture->bytes));
    UiRect rect = ui_allocate(ui, -UI_GAP, UI_ROW_HEIGHT);
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_RIGHT});
    ui_report(ui, "Summary", rect, text, UI_STATE_STATIC | UI_STATE_VALUE);
    ui_end_region(ui);
    if (again) {
        editor_invoke(panel->editor, "capture-frame");
    } else if (discards) {
        forget(panel);
        editor_request_redraw(panel->editor);
    }
    return debugger->capture;
}

static const char *icon_of(const GpuCapturedPass *pass) {
    bool draws = pass->images.count && pass->images.items[0].role <= GPU_ROLE_DEPTH;
    return draws ? "image" : pass->runs.count ? "chip" : "content-copy";
}

static void draw_passes(Panel *panel, UiRect rect) {
    FrameDebugger *debugger = panel->state;
    const GpuCapture *capture = debugger->capture;
    Ui *ui = panel->ui;
    size_t chosen = debugger->pass;
    if (ui_has_keyboard(ui) && ui_list_navigate(&debugger->list, ui_pending_key(ui), &chosen)) {
        ui_consume_key(ui);
        choose(debugger, BASE_MIN(chosen, capture->passes.count - 1));
    }
    double longest = 1e-9;
    BASE_EACH (pass, &capture->passes) {
        longest = fmax(longest, pass->seconds);
    }
    ui_push_name(ui, "Passes");
    ui_next_rect(ui, rect);
    ui_begin_list(ui, "Rows", &debugger->list, capture->passes.count);
    for (size_t i = debugger->list.first; i < debugger->list.end; i++) {
        const GpuCapturedPass *pass = &capture->passes.items[i];
        UiRect line = ui_list_row_rect(ui, &debugger->list, i);
        UiRow row = {i + 1, icon_of(pass), .detail = time_text(ui, pass->seconds),
                     .selected = i == debugger->pass};
        ui_next_rect(ui, line);
        if (ui_row(ui, pass->name, row).item.pressed) {
            choose(debugger, i);
            editor_request_redraw(panel->editor);
        }
        UiRect bar = ui_rect_inset(ui_cut_bottom(&line, 2), UI_GAP, 0);
        bar.width *= (float)(pass->seconds / longest);
        ui_draw_rect(ui, bar, ui_color_fade(UI_COLOR_WARNING, 0.7f), 0);
    }
    ui_end_list(ui);
    ui_pop_id(ui);
}

static void draw_pass(Panel *panel, UiRect rect) {
    FrameDebugger *debugger = panel->state;
    const GpuCapturedPass *pass = &debugger->capture->passes.items[debugger->pass];
    if (!pass->images.count) {
        frame_debugger_draw_state(panel, pass, rect);
    } else if (rect.width >= ROOM_FOR_ALL) {
        frame_debugger_draw_state(panel, pass, ui_cut_right(&rect, STATE_WIDTH));
        frame_debugger_draw_image(panel, pass, rect);
    } else {
        ui_next_rect(panel->ui, ui_rect_inset(ui_cut_top(&rect, UI_BAR_HEIGHT), UI_GAP, UI_GAP));
        ui_segments(panel->ui, "Show", &debugger->tab, (const char *[]){"Images", "State", NULL},
                    NULL);
        (debugger->tab ? frame_debugger_draw_state : frame_debugger_draw_image)(panel, pass, rect);
    }
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    FrameDebugger *debugger = panel->state;
    Ui *ui = panel->ui;
    if (!debugger->capture || !debugger->capture->passes.count) {
        const char *title = debugger->waiting   ? "Capturing…"
                            : debugger->capture ? "Nothing was drawn"
                                                : "No frame is captured";
        if (ui_empty_state(ui, "camera-iris", title,
                           "Capture a frame to step through its passes. Keep a Scene or Game view "
                           "showing beside this panel.",
                           debugger->waiting ? NULL : "Capture")) {
            editor_invoke(panel->editor, "capture-frame");
        }
    } else if (draw_toolbar(panel)) {
        bool stacked = ui_available(ui).width < ROOM_FOR_TWO;
        UiRect panes[2];
        float *size = stacked ? &debugger->list_height : &debugger->list_width;
        *size = *size > 0 ? *size : stacked ? roundf(ui_available(ui).height / 4) : LIST_WIDTH;
        ui_split(ui, "Split", stacked, size, panes);
        draw_passes(panel, panes[0]);
        draw_pass(panel, panes[1]);
    }
    return true;
}

const PanelDesc editor_frame_debugger_panel = {
    .name = "Frame Debugger",
    .icon = "camera-iris",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(FrameDebugger),
    .close_document = forget,
    .update = update,
    .draw = draw,
    .commands = commands,
    .command_count = ORR_COUNT(commands),
};

#include "editor/shell/shell.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

enum {
    MOST_SHOWN = 4, ///< The console has the rest.
    CARD_WIDTH = 380,
    MOST_LINES = 6,
};

typedef struct NoticeStyle {
    const char *icon;
    UiColor color;
    LogLevel level;
} NoticeStyle;

static const NoticeStyle styles[] = {
    [NOTICE_INFO] = {"information-outline", UI_COLOR_ACCENT, LOG_INFO},
    [NOTICE_SUCCESS] = {"check-circle", UI_COLOR_SUCCESS, LOG_INFO},
    [NOTICE_WARNING] = {"alert", UI_COLOR_WARNING, LOG_WARNING},
    [NOTICE_ERROR] = {"alert-circle", UI_COLOR_ERROR, LOG_ERROR},
};

static void dismiss(Notices *notices, size_t index) {
    base_free(notices->shown.items[index].text);
    base_array_remove(&notices->shown, index);
}

void shell_notices_destroy(Notices *notices) {
    while (notices->shown.count) {
        dismiss(notices, 0);
    }
    base_array_free(&notices->shown);
}

static void show(Notices *notices, NoticeKind kind, const char *text) {
    size_t least_grave = 0;
    for (size_t i = 0; i < notices->shown.count; i++) {
        Notice *notice = &notices->shown.items[i];
        if (notice->kind == kind && strcmp(notice->text, text) == 0) {
            notice->repeats++;
            notice->expires = 0;
            return;
        }
        least_grave = notice->kind < notices->shown.items[least_grave].kind ? i : least_grave;
    }
    if (notices->shown.count == MOST_SHOWN) {
        dismiss(notices, least_grave);
    }
    base_array_push(&notices->shown,
                    (Notice){kind, base_string_copy(text), 1, ++notices->next_serial});
}

void editor_notify(Editor *editor, NoticeKind kind, const char *format, ...) {
    Buffer text = {0};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&text, format, list);
    va_end(list);
    shell_notices_collect(editor); // What was logged earlier goes first.
    console_log_add(&editor->log, styles[kind].level, base_buffer_text(&text));
    show(&editor->notices, kind, base_buffer_text(&text));
    base_buffer_free(&text);
    editor_request_redraw(editor);
}

static void on_message(void *user, LogLevel level, const char *message) {
    Editor *editor = user;
    // Someone who is typing in the console reads the answer there.
    if (level >= LOG_WARNING && !shell_is_typing_in_console(editor)) {
        show(&editor->notices, level == LOG_ERROR ? NOTICE_ERROR : NOTICE_WARNING, message);
    }
}

void shell_notices_collect(Editor *editor) {
    editor->log.limit = (size_t)base_cvar_int(editor->preferences.values, "console.memory") << 20;
    console_log_collect(&editor->log, on_message, editor);
}

/// Returns whether it was dismissed.
static bool card(Editor *editor, const Notice *notice) {
    Ui *ui = editor->ui;
    NoticeStyle style = styles[notice->kind];
    const char *text = notice->text;
    if (notice->repeats > 1 && style.level >= LOG_WARNING) {
        text = ui_format(ui, "%s (×%zu)", text, notice->repeats);
    }
    float text_width = ui_available(ui).width - 2 * (UI_ROW_HEIGHT + UI_GAP);
    float text_height = ui_text_height(ui, text, UI_FONT_BODY, text_width);
    float margin = (UI_ROW_HEIGHT - UI_LINE_HEIGHT) / 2.0f;
    UiRect rect =
        ui_allocate(ui, 0, BASE_MIN(text_height, MOST_LINES * UI_LINE_HEIGHT) + 2 * margin);
    bool clicked = ui_area(ui, "Message", rect).clicked;
    ui_describe(ui, text, 0);
    UiRect line = {rect.x, rect.y, rect.width, UI_ROW_HEIGHT};
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&line, UI_ROW_HEIGHT)), style.icon, 18,
                 style.color);
    UiRect body = ui_rect_inset(rect, UI_ROW_HEIGHT + UI_GAP, margin);
    ui_push_clip(ui, body);
    ui_draw_text(ui, body, text, (UiTextStyle){.wrap = true});
    ui_pop_clip(ui);
    if (clicked && style.level >= LOG_WARNING) {
        editor_show_panel(editor, "Console");
    }
    ui_next_rect(ui, ui_cut_right(&line, UI_ROW_HEIGHT));
    return ui_icon_button(ui, "Dismiss", "close") || clicked;
}

void shell_notices_build(Editor *editor, UiRect area) {
    Ui *ui = editor->ui;
    Notices *notices = &editor->notices;
    double seconds = base_cvar_number(editor->preferences.values, "ui.notification_time");
    area = ui_rect_inset(area, 1.5f * UI_PADDING, 1.5f * UI_PADDING);
    UiPoint corner = {area.x + area.width, area.y + area.height};
    for (size_t i = notices->shown.count; i--;) {
        Notice *notice = &notices->shown.items[i];
        double fresh = ui_time(ui) + seconds * (notice->kind >= NOTICE_WARNING ? 3 : 1);
        if (notice->expires == 0) {
            notice->expires = fresh;
        } else if (notice->expires <= ui_time(ui)) {
            dismiss(notices, i);
            continue;
        }
        ui_push_id(ui, notice->serial);
        ui_begin_overlay(ui, "Notification", corner, (UiPoint){1, 1},
                         BASE_MIN(CARD_WIDTH, area.width));
        bool dismissed = card(editor, notice);
        notice->expires = ui_region_hovered(ui) ? fresh : notice->expires;
        corner.y -= ui_end_overlay(ui) + UI_PADDING;
        ui_pop_id(ui);
        ui_request_frame(ui, dismissed ? 0 : notice->expires - ui_time(ui));
        if (dismissed) {
            dismiss(notices, i);
        }
    }
}

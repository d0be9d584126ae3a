/// Cells and words that the panels have in common.
#include "editor/inspector/labels.h"
#include "editor/timeline/state.h"
#include "runtime/runtime.h"
#include "ui/widgets.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void timeline_cell(Ui *ui, UiRect *row, float width, const char *label, const char *text,
                   UiTextStyle style) {
    UiRect rect = ui_cut_left(row, fminf(width, row->width));
    if (rect.width > 2 * UI_PADDING) {
        rect.width -= UI_PADDING;
        ui_draw_text(ui, rect, text, style);
        if (label) {
            ui_report(ui, label, rect, text, UI_STATE_STATIC | UI_STATE_VALUE);
        }
    }
}

const char *timeline_clock_text(Ui *ui, uint64_t ticks) {
    uint64_t seconds = ticks / RUNTIME_TICK_RATE;
    return ui_format(ui, "%" PRIu64 ":%02" PRIu64 ".%02" PRIu64, seconds / 60, seconds % 60,
                     ticks % RUNTIME_TICK_RATE * 100 / RUNTIME_TICK_RATE);
}

const char *timeline_jump_text(Ui *ui, const LinkChange *change) {
    double jump = timeline_jump(change);
    if (isinf(jump)) {
        return "∞";
    }
    if (fabs(jump) >= 100 && fabs(jump) < 1e6) {
        return ui_format(ui, "%+.0f", jump);
    }
    return jump == 0 ? "" : ui_format(ui, "%+.3g", jump);
}

const char *timeline_value_text(const Panel *panel, const LinkValue *value) {
    enum { MOST_BYTES = 200 };
    Ui *ui = panel->ui;
    OrrEntity entity = orr_entity_find(panel->world, value->entity);
    if (entity.index) {
        return inspector_entity_name(ui, panel->world, entity);
    }
    if (value->number_count > 1) {
        const char *text = "";
        for (uint32_t i = 0; i < value->number_count; i++) {
            // So small a part is mostly rounding, and its digits would crowd out the others.
            int digits = fabs(value->numbers[i]) < 1e-4 ? 1 : 5;
            text = ui_format(ui, "%s%s%.*g", text, i ? ", " : "", digits, value->numbers[i]);
        }
        return text;
    }
    const char *text = link_value_text(value);
    size_t length = strlen(text);
    bool quoted = length > 2 && text[0] == '"';
    length = BASE_MIN(length - (quoted ? 2 : 0), MOST_BYTES);
    return ui_format(ui, "%.*s", (int)length, text + quoted);
}

bool timeline_lacks_recording(const Panel *panel, const char *hint) {
    if (play_recording(panel->editor)) {
        return false;
    }
    if (ui_empty_state(panel->ui, panel->desc->icon, "No game is running", hint, "Play")) {
        editor_invoke(panel->editor, "play");
    }
    return true;
}

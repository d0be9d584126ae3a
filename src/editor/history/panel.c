/// The History panel: a row for the start, and one for the document as each step leaves it.
#include "editor/panel.h"
#include "edit/history.h"
#include "editor/shell/wording.h"
#include "ui/list.h"
#include "ui/widgets.h"

/// A step whose children show.
typedef struct OpenStep {
    uint64_t serial;
    size_t position; ///< One more than its index, as of this frame.
    size_t child_count;
} OpenStep;

typedef struct History {
    UiList list;
    BASE_ARRAY(OpenStep) open; ///< Oldest first. Each took a click, so there are few.
    size_t shown_position;     ///< What the list last scrolled to,
    uint64_t shown_serial;     ///< which forgetting old steps can change in place.
} History;

/// What a row stands for. Position zero is the start, and so is `child` for a step's own row.
typedef struct Line {
    size_t position;
    size_t child;
} Line;

static void close_document(Panel *panel) {
    History *view = panel->state;
    base_array_free(&view->open);
    *view = (History){0};
}

/// Zero if the step was forgotten, or was undone and replaced. Serials ascend.
static size_t position_of(const EditHistory *history, uint64_t serial) {
    size_t low = 0, high = edit_history_count(history);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint64_t found = edit_history_step(history, middle).serial;
        if (found == serial) {
            return middle + 1;
        }
        low = found < serial ? middle + 1 : low;
        high = found < serial ? high : middle;
    }
    return 0;
}

static void locate_open_steps(History *view, const EditHistory *history) {
    for (size_t i = view->open.count; i-- > 0;) {
        OpenStep *step = &view->open.items[i];
        step->position = position_of(history, step->serial);
        if (step->position) {
            step->child_count = edit_history_step(history, step->position - 1).child_count;
        } else {
            base_array_remove(&view->open, i);
        }
    }
}

static size_t row_of(const History *view, size_t position) {
    size_t row = position;
    BASE_EACH (step, &view->open) {
        row += step->position < position ? step->child_count : 0;
    }
    return row;
}

static Line line_at(const History *view, size_t row) {
    BASE_EACH (step, &view->open) {
        if (row <= step->position) {
            break;
        }
        if (row <= step->position + step->child_count) {
            return (Line){step->position, row - step->position};
        }
        row -= step->child_count;
    }
    return (Line){row, 0};
}

static bool is_open(const History *view, size_t position) {
    return row_of(view, position + 1) > row_of(view, position) + 1;
}

static void set_open(Panel *panel, size_t position, bool open) {
    History *view = panel->state;
    if (!position || is_open(view, position) == open) {
        return;
    }
    EditStep step = edit_history_step(edit_document_history(panel->document), position - 1);
    size_t index = 0;
    while (index < view->open.count && view->open.items[index].position < position) {
        index++;
    }
    if (!open) {
        base_array_remove(&view->open, index);
    } else if (step.child_count) {
        base_array_insert(&view->open, index, (OpenStep){step.serial, position, step.child_count});
        size_t shown = BASE_MIN(step.child_count, view->list.page / 2);
        ui_list_reveal(&view->list, row_of(view, position) + shown);
    }
    editor_request_redraw(panel->editor);
}

static void jump(Panel *panel, size_t position) {
    edit_post(panel->document, &(EditCommand){EDIT_JUMP, .index = position});
}

static void draw_saved_mark(Ui *ui, const char *label, UiRect row) {
    UiRect rect = ui_cut_right(&row, UI_ROW_HEIGHT);
    ui_draw_icon(ui, ui_rect_center(rect), "content-save", UI_ICON_SIZE - 2, UI_COLOR_SUCCESS);
    ui_push_name(ui, label);
    ui_report(ui, "Saved", rect, NULL, 0);
    ui_pop_id(ui);
}

/// Returns whether its arrow was pressed.
static bool draw_line(Panel *panel, Line line, UiRect rect) {
    Ui *ui = panel->ui;
    const EditHistory *history = edit_document_history(panel->document);
    size_t current = edit_history_position(history);
    EditStep step = {.name = "Start", .saved = edit_history_starts_saved(history)};
    UiRow row = {.id = line.child + 1, .fold = UI_FOLD_LEAF, .reserved = UI_ROW_HEIGHT - UI_GAP};
    if (line.position) {
        step = edit_history_step(history, line.position - 1);
    }
    if (line.child) {
        step = (EditStep){.name = step.children[line.child - 1], .serial = step.serial};
        row.depth = 1;
        row.color = UI_COLOR_TEXT_DIM;
    } else if (line.position) {
        row.detail = shell_size_text(ui, step.bytes);
    }
    if (step.child_count) {
        row.fold = is_open(panel->state, line.position) ? UI_FOLD_OPEN : UI_FOLD_CLOSED;
    }
    row.color = line.position > current ? UI_COLOR_TEXT_FAINT : row.color;
    row.selected = line.position == current && !line.child;

    ui_push_id(ui, line.position);
    ui_next_rect(ui, rect);
    UiRowResult result = ui_row(ui, step.name, row);
    if (step.saved && edit_document_path(panel->document)) {
        ui_tooltip(ui, "The saved file holds the scene as it is at this point", 0);
        draw_saved_mark(ui, step.name, rect);
    }
    ui_pop_id(ui);
    if (result.item.clicked && !result.toggled) {
        jump(panel, line.position);
    }
    return result.toggled;
}

/// The keys move by steps, and pass over the rows of children.
static void read_keys(Panel *panel, size_t count, size_t position) {
    const History *view = panel->state;
    Chord key = ui_has_keyboard(panel->ui) ? ui_pending_key(panel->ui) : 0;
    UiList steps = {.count = count + 1, .page = view->list.page};
    if (key == KEY_LEFT || key == KEY_RIGHT) {
        set_open(panel, position, key == KEY_RIGHT);
        ui_consume_key(panel->ui);
    } else if (ui_list_navigate(&steps, key, &position)) {
        jump(panel, position);
        ui_consume_key(panel->ui);
    }
}

static void draw_toolbar(Panel *panel, const EditHistory *history) {
    Ui *ui = panel->ui;
    size_t count = edit_history_count(history);
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    editor_tool_button(panel->editor, "undo");
    ui_same_line(ui);
    editor_tool_button(panel->editor, "redo");
    ui_same_line(ui);
    const char *text = ui_format(ui, "%s, %s of %s", shell_count_text(ui, count, " step", " steps"),
                                 shell_size_text(ui, edit_history_bytes(history)),
                                 shell_size_text(ui, edit_history_limit(history)));
    UiRect rect = ui_allocate(ui, -UI_GAP, UI_ROW_HEIGHT);
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_RIGHT});
    ui_area(ui, "Memory", rect);
    ui_describe(ui, text, UI_STATE_STATIC);
    ui_tooltip(ui, "The oldest steps are forgotten when the history outgrows its memory", 0);
    ui_end_region(ui);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    History *view = panel->state;
    Ui *ui = panel->ui;
    const EditHistory *history = edit_document_history(panel->document);
    size_t count = edit_history_count(history), position = edit_history_position(history);
    if (!count) {
        ui_empty_state(ui, "history", "No changes yet",
                       "Each edit is listed here. Click one to go back to it.", NULL);
        return true;
    }
    draw_toolbar(panel, history);
    locate_open_steps(view, history);
    read_keys(panel, count, position);

    uint64_t serial = position ? edit_history_step(history, position - 1).serial : 0;
    if (position != view->shown_position || serial != view->shown_serial) {
        view->shown_position = position;
        view->shown_serial = serial;
        ui_list_reveal(&view->list, row_of(view, position));
    }
    size_t toggled = 0; // Waits for the end of the list, whose rows it renumbers.
    ui_begin_list(ui, "Steps", &view->list, row_of(view, count + 1));
    for (size_t row = view->list.first; row < view->list.end; row++) {
        Line line = line_at(view, row);
        if (draw_line(panel, line, ui_list_row_rect(ui, &view->list, row))) {
            toggled = line.position;
        }
    }
    ui_end_list(ui);
    set_open(panel, toggled, !is_open(view, toggled));
    return true;
}

const PanelDesc editor_history_panel = {
    .name = "History",
    .icon = "history",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(History),
    .close_document = close_document,
    .draw = draw,
};

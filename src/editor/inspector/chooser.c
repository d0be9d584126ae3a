#include "editor/inspector/chooser.h"

#include "editor/inspector/labels.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum { WIDTH = 300, MOST_ROWS = 10 };

bool inspector_chooser_begin(InspectorChooser *chooser, Ui *ui, const char *label,
                             const char *hint) {
    if (!ui_begin_popup(ui, label, WIDTH)) {
        return false;
    }
    bool appearing = ui_popup_appearing(ui);
    if (appearing) {
        chooser->search.size = 0;
        ui_focus_next(ui);
    }
    UiTextField field = {.hint = hint, .icon = "magnify", .keeps_focus = true};
    UiEdit edit = ui_text_field(ui, "Search", &chooser->search, field);
    if (appearing || edit.changed) {
        chooser->list = (UiList){0};
        chooser->row = 0;
    }
    chooser->key = edit.submitted ? KEY_ENTER : edit.key;
    if (edit.escaped) {
        ui_close_popup(ui);
    }
    return true;
}

size_t inspector_chooser_rows(InspectorChooser *chooser, Ui *ui, size_t count,
                              InspectorChoice (*describe)(void *user, size_t row), void *user) {
    if (count == 0) {
        ui_note(ui, chooser->search.size ? "Nothing matches." : "There is nothing to choose.");
        return INSPECTOR_NO_ROW;
    }
    UiList *list = &chooser->list;
    ui_list_navigate(list, chooser->key, &chooser->row);
    size_t chosen =
        chooser->key == KEY_ENTER && chooser->row < count ? chooser->row : INSPECTOR_NO_ROW;
    ui_next_rect(ui, ui_allocate(ui, 0, (float)BASE_MIN(count, MOST_ROWS) * UI_ROW_HEIGHT));
    ui_begin_list(ui, "Choices", list, count);
    for (size_t row = list->first; row < list->end; row++) {
        InspectorChoice choice = describe(user, row);
        choice.row.id = row + 1;
        choice.row.selected = row == chooser->row;
        if (inspector_named_row(ui, ui_list_row_rect(ui, list, row), choice.label, choice.row,
                                choice.thumbnail)
                .clicked) {
            chosen = row;
        }
        if (choice.help) {
            ui_tooltip(ui, choice.help, 0);
        }
    }
    ui_end_list(ui);
    if (chosen != INSPECTOR_NO_ROW) {
        ui_close_popup(ui);
    }
    return chosen;
}

#include "base/fuzzy.h"
#include "base/path.h"
#include "editor/shell/shell.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <math.h>
#include <stdlib.h>

enum { ROW_HEIGHT = 28, MOST_ROWS = 12, ICON_WIDTH = 22, KEYS_WIDTH = 110 };

/// Exactly one of `row`, `workspace` and `path` is set.
typedef struct Choice {
    const char *title, *group, *icon, *help;
    const ScriptRow *row;
    const char *workspace;
    const char *path;
    bool disabled;
    int score;
    size_t recency; ///< Higher was used later, and zero never.
    size_t sequence;
} Choice;

typedef struct Choices {
    Choice *items;
    size_t count;
} Choices;

void shell_palette_open(Palette *palette) {
    palette->open = true;
    palette->search.size = 0;
    palette->current = 0;
    palette->list = (UiList){.row_height = ROW_HEIGHT};
}

void shell_palette_destroy(Palette *palette) {
    base_buffer_free(&palette->search);
    base_array_free(&palette->used);
}

static size_t recency_of(const Palette *palette, const ScriptRow *row) {
    size_t place = palette->used.count;
    while (place && palette->used.items[place - 1] != row) {
        place--;
    }
    return place;
}

/// The title is tried alone and after its group, so that "cube" and "create cube" both work.
/// Then come those words in another order, as in "debug workspace", and last the help's.
static void offer(Editor *editor, Choices *choices, Choice choice) {
    const char *search = base_buffer_text(&editor->palette.search);
    const char *whole = ui_format(editor->ui, "%s %s", choice.group, choice.title);
    int alone = base_fuzzy_score(search, choice.title);
    int grouped = base_fuzzy_score(search, whole) * 3 / 4;
    choice.score = BASE_MAX(alone, grouped);
    if (!choice.score && base_fuzzy_has_words(search, whole)) {
        choice.score = 2;
    } else if (!choice.score && base_fuzzy_has_words(search, choice.help)) {
        choice.score = 1;
    }
    if (choice.score) {
        choice.sequence = choices->count;
        choices->items[choices->count++] = choice;
    }
}

static int compare_choices(const void *first, const void *second) {
    const Choice *a = first;
    const Choice *b = second;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    if (a->disabled != b->disabled) {
        return a->disabled ? 1 : -1;
    }
    if (a->recency != b->recency) {
        return a->recency > b->recency ? -1 : 1;
    }
    return a->sequence < b->sequence ? -1 : 1;
}

static Choices gather(Editor *editor) {
    size_t most =
        editor->commands.bindings.count + editor->workspaces.all.count + editor->recent.count;
    Choices choices = {BASE_ARENA_NEW(ui_arena(editor->ui), Choice, most)};
    BASE_EACH (binding, &editor->commands.bindings) {
        const ScriptRow *row = binding->row;
        offer(editor, &choices,
              (Choice){row->title, shell_binding_group(editor, binding),
                       script_row_checked(row, editor->document) ? "check" : row->icon, row->help,
                       .row = row, .disabled = !script_row_enabled(row, editor->document),
                       .recency = recency_of(&editor->palette, row)});
    }
    BASE_EACH (workspace, &editor->workspaces.all) {
        offer(editor, &choices,
              (Choice){workspace->name, "Workspace", "view-quilt", "Switch to this workspace",
                       .workspace = workspace->name});
    }
    BASE_EACH (path, &editor->recent) {
        offer(editor, &choices,
              (Choice){base_path_name(*path), "Open Recent", "file-outline", *path, .path = *path});
    }
    qsort(choices.items, choices.count, sizeof *choices.items, compare_choices);
    return choices;
}

static void run(Editor *editor, const Choice *choice) {
    Palette *palette = &editor->palette;
    palette->open = false;
    if (choice->workspace) {
        shell_workspace_switch(editor, choice->workspace, NULL);
    } else if (choice->path) {
        editor_open(editor, choice->path);
    } else {
        if (choice->recency) {
            base_array_remove(&palette->used, choice->recency - 1);
        }
        base_array_push(&palette->used, choice->row);
        shell_invoke(editor, choice->row);
    }
}

/// Returns the one that was clicked, or NULL.
static const Choice *choice_list(Editor *editor, Choices choices) {
    Ui *ui = editor->ui;
    Palette *palette = &editor->palette;
    const Choice *clicked = NULL;
    ui_begin_list(ui, "Commands", &palette->list, choices.count);
    for (size_t i = palette->list.first; i < palette->list.end; i++) {
        const Choice *choice = &choices.items[i];
        UiRect rect = ui_list_row_rect(ui, &palette->list, i);
        UiRow row = {
            .id = i + 1,
            .icon = choice->icon,
            .indent = choice->icon ? 0 : ICON_WIDTH,
            .icon_color = choice->disabled ? UI_COLOR_TEXT_FAINT : 0,
            .color = choice->disabled ? UI_COLOR_TEXT_FAINT : 0,
            .detail = choice->group,
            .reserved = KEYS_WIDTH,
            .selected = i == palette->current,
        };
        ui_next_rect(ui, rect);
        clicked = ui_row(ui, choice->title, row).item.clicked ? choice : clicked;
        ui_describe(ui, choice->group, choice->disabled ? UI_STATE_DISABLED : 0);
        Chord chord = choice->row ? editor_shortcut(editor, choice->row->name) : 0;
        ui_draw_text(ui, ui_rect_inset(rect, UI_PADDING, 0), platform_chord_name(chord).text,
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT, UI_ALIGN_RIGHT});
    }
    ui_end_list(ui);
    return clicked;
}

void shell_palette_dialog(Editor *editor) {
    Ui *ui = editor->ui;
    Palette *palette = &editor->palette;
    if (!ui_begin_dialog(ui, "Palette", &palette->open, (UiDialog){600, .palette = true})) {
        return;
    }
    if (!ui_is_typing(ui)) {
        ui_focus_next(ui);
    }
    UiTextField field = {.hint = "Type a command", .icon = "magnify", .keeps_focus = true};
    UiEdit edit = ui_text_field(ui, "Search", &palette->search, field);
    if (edit.changed) {
        palette->current = 0;
        ui_list_reveal(&palette->list, 0);
    }
    Choices choices = gather(editor);
    ui_list_navigate(&palette->list, edit.key, &palette->current);
    const Choice *chosen = NULL;
    if (choices.count) {
        palette->current = BASE_MIN(palette->current, choices.count - 1);
        const Choice *current = &choices.items[palette->current];
        size_t fitting = (size_t)fmaxf(ui_screen(ui).height * 0.6f / ROW_HEIGHT, 1);
        size_t rows = BASE_MIN(choices.count, BASE_MIN(fitting, MOST_ROWS));
        UiRect room = ui_allocate(ui, 0, (float)rows * ROW_HEIGHT + UI_ROW_HEIGHT);
        ui_draw_text(ui, ui_rect_inset(ui_cut_bottom(&room, UI_ROW_HEIGHT), UI_PADDING, 0),
                     current->help, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
        ui_next_rect(ui, room);
        chosen = choice_list(editor, choices);
        chosen = edit.submitted ? current : chosen;
    } else {
        ui_note(ui, "No command matches. Try fewer letters.");
    }
    ui_end_dialog(ui);
    if (chosen && !chosen->disabled) {
        run(editor, chosen);
    }
}

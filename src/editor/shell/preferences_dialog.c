#include "base/fuzzy.h"
#include "editor/shell/shell.h"
#include "ui/fields.h"
#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

enum { PAGES_WIDTH = 180, CONTROL_WIDTH = 170, ENTRY_PADDING = 5 };

/// One line of the dialog: a variable, or the shortcut of a command.
typedef struct Entry {
    const char *page, *group;
    const char *title, *help;
    const CvarDesc *variable;
    const Binding *binding;
} Entry;

typedef struct Entries {
    Entry *items;
    size_t count;
} Entries;

void shell_preferences_open(Editor *editor, const char *page) {
    Preferences *preferences = &editor->preferences;
    preferences->dialog_open = true;
    preferences->search.size = 0;
    if (page || !preferences->page.size) {
        base_buffer_set_text(&preferences->page, page ? page : "Interface");
    }
}

static Entry variable_entry(Ui *ui, const CvarDesc *variable) {
    size_t length = strcspn(variable->category, "/");
    const char *rest = variable->category + length;
    return (Entry){
        .page = base_arena_copy(ui_arena(ui), variable->category, length),
        .group = *rest ? rest + 1 : "",
        .title = variable->title ? variable->title : variable->name,
        .help = variable->help ? variable->help : "",
        .variable = variable,
    };
}

static Entry binding_entry(Editor *editor, const Binding *binding) {
    return (Entry){
        .page = SHELL_KEYS_PAGE,
        .group = shell_binding_group(editor, binding),
        .title = binding->row->title,
        .help = binding->row->help,
        .variable = base_cvars_find(editor->preferences.values, binding->variable),
        .binding = binding,
    };
}

/// Puts the entry after the last of its group, or else of its page, so that both stay together.
static void insert(Entries *entries, Entry entry) {
    size_t after_page = entries->count;
    size_t after_group = 0;
    for (size_t i = 0; i < entries->count; i++) {
        if (strcmp(entries->items[i].page, entry.page) == 0) {
            after_page = i + 1;
            after_group = strcmp(entries->items[i].group, entry.group) == 0 ? i + 1 : after_group;
        }
    }
    size_t place = after_group ? after_group : after_page;
    base_array_open(entries->items, &entries->count, place, sizeof entry);
    entries->items[place] = entry;
}

static bool matches(Ui *ui, const Entry *entry, const char *search) {
    ChordName keys = platform_chord_name(entry->binding ? entry->binding->chord : 0);
    return base_fuzzy_has_words(search, ui_format(ui, "%s %s %s %s %s %s", entry->page,
                                                  entry->group, entry->title, entry->help,
                                                  entry->variable->name, keys.text));
}

/// Those that match the search, in the order shown.
static Entries gather(Editor *editor) {
    Ui *ui = editor->ui;
    Cvars *values = editor->preferences.values;
    const char *search = base_buffer_text(&editor->preferences.search);
    Entries entries = {BASE_ARENA_NEW(ui_arena(ui), Entry, base_cvars_count(values))};
    for (size_t i = 0; i < base_cvars_count(values); i++) {
        const CvarDesc *variable = base_cvars_at(values, i);
        if (variable->category) {
            Entry entry = variable_entry(ui, variable);
            if (matches(ui, &entry, search)) {
                insert(&entries, entry);
            }
        }
    }
    BASE_EACH (binding, &editor->commands.bindings) {
        Entry entry = binding_entry(editor, binding);
        if (matches(ui, &entry, search)) {
            insert(&entries, entry);
        }
    }
    return entries;
}

static void number_control(Ui *ui, Cvars *values, const Entry *entry) {
    const CvarDesc *variable = entry->variable;
    double value = base_cvar_number(values, variable->name);
    UiNumber number = {
        .min = variable->min,
        .max = variable->max,
        .speed = fmax(fabs(variable->value), 0.1) / 100,
        .integer = variable->type == CVAR_INTEGER,
        .unit = variable->unit,
    };
    UiEdit edit = ui_number(ui, entry->title, &value, number);
    if (edit.changed || edit.cancelled) {
        base_cvar_set(values, variable->name, value);
    }
}

static void variable_control(Ui *ui, Cvars *values, const Entry *entry, UiRect rect) {
    const char *name = entry->variable->name;
    ui_next_rect(ui, rect);
    switch (entry->variable->type) {
    case CVAR_NUMBER:
    case CVAR_INTEGER:
        number_control(ui, values, entry);
        break;
    case CVAR_BOOL: {
        int on = base_cvar_bool(values, name);
        if (ui_segments(ui, entry->title, &on, (const char *const[]){"Off", "On", NULL}, NULL)) {
            base_cvar_set(values, name, on);
        }
        break;
    }
    case CVAR_CHOICE: {
        int index = base_cvar_int(values, name);
        if (ui_combo(ui, entry->title, &index, entry->variable->choices)) {
            base_cvar_set(values, name, index);
        }
        break;
    }
    case CVAR_TEXT: {
        Buffer text = {0};
        base_cvar_format(values, name, &text);
        UiEdit edit = ui_text_field(ui, entry->title, &text, (UiTextField){0});
        if (edit.changed || edit.cancelled) {
            base_cvar_set_text(values, name, base_buffer_text(&text));
        }
        base_buffer_free(&text);
        break;
    }
    }
}

static void entry_controls(Editor *editor, const Entry *entry, UiRect rect) {
    Ui *ui = editor->ui;
    Cvars *values = editor->preferences.values;
    const char *name = entry->variable->name;
    UiRect reset = ui_cut_right(&rect, UI_ROW_HEIGHT);
    rect.width -= UI_GAP;
    if (entry->binding) {
        Chord chord = entry->binding->chord;
        ui_next_rect(ui, rect);
        if (ui_chord_field(ui, entry->title, &chord)) {
            base_cvar_set_text(values, name, platform_chord_name(chord).text);
        }
    } else {
        variable_control(ui, values, entry, rect);
    }
    if (!base_cvar_is_default(values, name)) {
        ui_push_name(ui, entry->title);
        ui_next_rect(ui, reset);
        if (ui_icon_button(ui, "Reset to Default", "backup-restore")) {
            base_cvar_reset(values, name);
        }
        ui_pop_id(ui);
    }
}

/// A variable has its help beneath its title. A shortcut has a line there only for a conflict.
static void entry_line(Editor *editor, const Entry *entry) {
    Ui *ui = editor->ui;
    const Binding *rival = entry->binding ? shell_binding_rival(editor, entry->binding) : NULL;
    const char *note = entry->binding ? "" : entry->help;
    if (rival) {
        note = ui_format(ui, "Conflicts with %s: %s", shell_binding_group(editor, rival),
                         rival->row->title);
    }
    float controls_width = CONTROL_WIDTH + UI_GAP + UI_ROW_HEIGHT;
    float text_width = ui_available(ui).width - controls_width - UI_PADDING;
    float note_height = *note ? ui_text_height(ui, note, UI_FONT_SMALL, text_width) : 0;
    UiRect rect = ui_allocate(ui, 0, UI_ROW_HEIGHT + note_height + (*note ? ENTRY_PADDING : 0));
    UiRect line = ui_cut_top(&rect, UI_ROW_HEIGHT);
    ui_push_id(ui, (uintptr_t)entry->variable->name);
    entry_controls(editor, entry, ui_cut_right(&line, controls_width));
    ui_pop_id(ui);
    ui_draw_text(ui, line, entry->title, (UiTextStyle){0});
    UiRect below = {rect.x, rect.y - 2, text_width, note_height};
    UiColor color = rival ? UI_COLOR_WARNING : UI_COLOR_TEXT_DIM;
    ui_draw_text(ui, below, note, (UiTextStyle){UI_FONT_SMALL, color, .wrap = true});
    if (rival) {
        ui_push_name(ui, entry->title);
        ui_report(ui, "Conflict", below, note, UI_STATE_STATIC);
        ui_pop_id(ui);
    }
}

static bool starts_page(Entries entries, size_t index) {
    return index == 0 || strcmp(entries.items[index].page, entries.items[index - 1].page) != 0;
}

static void page_list(Editor *editor, Entries entries) {
    Preferences *preferences = &editor->preferences;
    bool searching = preferences->search.size > 0;
    for (size_t i = 0; i < entries.count; i++) {
        const char *page = entries.items[i].page;
        bool selected = !searching && strcmp(page, base_buffer_text(&preferences->page)) == 0;
        if (starts_page(entries, i) &&
            ui_row(editor->ui, page, (UiRow){.selected = selected}).item.clicked) {
            base_buffer_set_text(&preferences->page, page);
            preferences->search.size = 0;
        }
    }
}

/// While searching, the matches of every page show together.
static void entry_list(Editor *editor, Entries entries) {
    Ui *ui = editor->ui;
    Preferences *preferences = &editor->preferences;
    if (!entries.count) {
        ui_empty_state(ui, "magnify", "No preference matches", "Try fewer or shorter words.", NULL);
    }
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (!preferences->search.size &&
            strcmp(entry->page, base_buffer_text(&preferences->page)) != 0) {
            continue;
        }
        if (starts_page(entries, i)) {
            ui_text_styled(ui, entry->page, (UiTextStyle){.font = UI_FONT_TITLE});
            if (entry->binding) {
                ui_note(ui, "Click a shortcut and press the new keys. Backspace clears it.");
            }
        }
        if (*entry->group &&
            (starts_page(entries, i) || strcmp(entry->group, entry[-1].group) != 0)) {
            ui_space(ui, UI_GAP);
            ui_heading(ui, entry->group);
        }
        entry_line(editor, entry);
    }
}

void shell_preferences_dialog(Editor *editor) {
    Ui *ui = editor->ui;
    Preferences *preferences = &editor->preferences;
    if (!ui_begin_dialog(ui, "Preferences", &preferences->dialog_open, (UiDialog){800, 540})) {
        return;
    }
    if (ui_popup_appearing(ui)) {
        ui_focus_next(ui);
    }
    ui_search_field(ui, "Search", &preferences->search, "Search preferences and shortcuts");
    Entries entries = gather(editor);
    ui_begin_region(ui, "Pages", PAGES_WIDTH, 0, UI_REGION_SUNKEN | UI_REGION_PADDED);
    page_list(editor, entries);
    ui_end_region(ui);
    ui_same_line(ui);
    // Each page has a region of its own, and so its own scroll position.
    const char *page = preferences->search.size ? "Matches" : base_buffer_text(&preferences->page);
    ui_begin_region(ui, ui_format(ui, "%s Page", page), 0, 0, UI_REGION_PADDED);
    entry_list(editor, entries);
    ui_end_region(ui);
    ui_end_dialog(ui);
}

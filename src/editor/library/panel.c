// The Library panel: the document's materials, models, textures, images, skins and clips.

#include "editor/inspector/labels.h"
#include "editor/library/commands.h"
#include "editor/library/details.h"
#include "editor/library/rows.h"
#include "editor/material/preview.h"
#include "editor/panels.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum { NARROWEST_COLUMN = 220, KIND_BUTTON_WIDTH = 30 };

typedef struct Library {
    LibraryRows rows;
    Buffer search;
    UiList list;
    size_t cursor, anchor;      ///< Rows: where the keyboard is, and where a range starts.
    uint64_t selection_version; ///< As the panel last saw or left it.
} Library;

static void open_document(Panel *panel) {
    Library *library = panel->state;
    *library = (Library){.cursor = SIZE_MAX, .anchor = SIZE_MAX};
    library_rows_open(&library->rows, panel->world);
}

static void close_document(Panel *panel) {
    Library *library = panel->state;
    library_rows_close(&library->rows);
    base_buffer_free(&library->search);
}

/// Scrolls to an object that was selected elsewhere, or just made.
static void follow_selection(Panel *panel) {
    Library *library = panel->state;
    if (library->selection_version == edit_selection_version(panel->selection)) {
        return;
    }
    library->selection_version = edit_selection_version(panel->selection);
    size_t row = library_rows_expose(&library->rows, edit_selection_active(panel->selection));
    library->cursor = library->anchor = row;
    if (row != SIZE_MAX) {
        ui_list_reveal(&library->list, library_rows_line_of(&library->rows, row));
    }
}

static void select_row(Panel *panel, size_t row, uint32_t modifiers) {
    Library *library = panel->state;
    if (!(modifiers & MOD_SHIFT) || library->anchor >= library_rows_count(&library->rows)) {
        library->anchor = row;
    }
    library->cursor = row;
    EntityArray entities = {0};
    for (size_t at = library->anchor;; at = at < row ? at + 1 : at - 1) {
        OrrEntity entity = library_rows_at(&library->rows, at).entity;
        if (entity.index) {
            base_array_push(&entities, entity);
        }
        if (at == row) {
            break;
        }
    }
    EditSelectMode mode = !(modifiers & MOD_CTRL) ? EDIT_SELECT_REPLACE
                          : modifiers & MOD_SHIFT ? EDIT_SELECT_ADD
                                                  : EDIT_SELECT_TOGGLE;
    if (entities.count) {
        edit_selection_change(panel->selection, mode, entities.items, entities.count);
    }
    base_array_free(&entities);
    library->selection_version = edit_selection_version(panel->selection);
    editor_request_redraw(panel->editor);
}

/// Returns the row that the key leads to, or SIZE_MAX.
static size_t navigate(Library *library, Chord key) {
    const LibraryRows *rows = &library->rows;
    size_t line = library_rows_line_of(rows, library->cursor);
    LibraryLine from = library_rows_line(rows, line);
    size_t column = from.count ? library->cursor - from.first : 0;
    if ((key & ~MOD_SHIFT) == KEY_LEFT && column > 0) {
        return library->cursor - 1;
    }
    if ((key & ~MOD_SHIFT) == KEY_RIGHT && column + 1 < from.count) {
        return library->cursor + 1;
    }
    if (!ui_list_navigate(&library->list, key, &line)) {
        return SIZE_MAX;
    }
    LibraryLine to = library_rows_line(rows, line);
    return to.count ? to.first + BASE_MIN(column, to.count - 1) : SIZE_MAX;
}

static void take_key(Panel *panel, Chord key) {
    Library *library = panel->state;
    LibraryRow current = library_rows_at(&library->rows, library->cursor);
    size_t row = navigate(library, key);
    if (row != SIZE_MAX) {
        select_row(panel, row, key & MOD_SHIFT);
    } else if (current.group && !current.entity.index && (key == KEY_LEFT || key == KEY_RIGHT)) {
        current.group->folded = key == KEY_LEFT;
    } else {
        return;
    }
    ui_consume_key(panel->ui);
}

static void start_over(Library *library) {
    library->list.scroll = 0;
    library->cursor = library->anchor = SIZE_MAX;
}

static void create_material(Panel *panel) {
    Library *library = panel->state;
    library->search.size = 0;
    if (library->rows.only && library->rows.only->kind != SCENE_MATERIAL) {
        library->rows.only = NULL;
    }
    edit_post(panel->document, &(EditCommand){EDIT_CREATE, .object = EDIT_MATERIAL});
}

static void kind_filter(Panel *panel, UiRect rect) {
    Library *library = panel->state;
    LibraryRows *rows = &library->rows;
    const OrrWorld *world = panel->world;
    const char *names[LIBRARY_GROUP_COUNT + 2] = {"Everything"};
    const char *icons[LIBRARY_GROUP_COUNT + 1] = {"library-books"};
    for (size_t i = 0; i < LIBRARY_GROUP_COUNT; i++) {
        OrrComponent kind = rows->groups[i].kind;
        const char *name = inspector_entity_name(panel->ui, world, library_of_kind(world, kind));
        names[i + 1] = ui_format(panel->ui, "Only %s", name);
        icons[i + 1] = orr_registry_get(orr_world_registry(world), kind)->icon;
    }
    int index = rows->only ? (int)(rows->only - rows->groups) + 1 : 0;
    ui_next_rect(panel->ui, rect);
    if (ui_segments(panel->ui, "Kind", &index, names, icons)) {
        rows->only = index ? &rows->groups[index - 1] : NULL;
        start_over(library);
    }
}

/// Returns the key that the search field passed on.
static Chord toolbar(Panel *panel) {
    Library *library = panel->state;
    Ui *ui = panel->ui;
    float filter_width = (LIBRARY_GROUP_COUNT + 1) * KIND_BUTTON_WIDTH;
    UiRect bar = ui_rect_inset(ui_allocate(ui, 0, UI_BAR_HEIGHT - UI_GAP), UI_GAP, 0);
    ui_cut_top(&bar, UI_GAP);
    if (bar.width >= 2 * filter_width) {
        kind_filter(panel, ui_cut_left(&bar, filter_width));
        ui_cut_left(&bar, UI_GAP);
    } else {
        kind_filter(panel, ui_rect_inset(ui_allocate(ui, 0, UI_ROW_HEIGHT), UI_GAP, 0));
    }
    ui_next_rect(ui, ui_cut_right(&bar, UI_ROW_HEIGHT));
    if (ui_icon_button(ui, "New Material", "plus")) {
        create_material(panel);
    }
    ui_cut_right(&bar, UI_GAP);
    ui_next_rect(ui, bar);
    UiEdit edit = ui_search_field(ui, "Search", &library->search, "Search");
    if (edit.changed) {
        start_over(library);
    }
    return edit.key;
}

/// Returns whether it was clicked to fold or unfold.
static bool heading_row(Panel *panel, UiRect rect, const LibraryGroup *group, bool current) {
    Library *library = panel->state;
    Ui *ui = panel->ui;
    OrrEntity holder = library_of_kind(panel->world, group->kind);
    UiRow row = {.id = world_entity_key(holder),
                 .font = UI_FONT_BOLD,
                 .detail = inspector_number(ui, group->catalog.entities.count),
                 .fold = group->folded && !library->rows.searching ? UI_FOLD_CLOSED : UI_FOLD_OPEN,
                 .current = current};
    ui_next_rect(ui, rect);
    UiRowResult result = ui_row(ui, inspector_entity_name(ui, panel->world, holder), row);
    return !library->rows.searching && (result.toggled || result.item.clicked);
}

/// A material's icon takes its colour, lightened enough to show.
static UiColor icon_color(const OrrWorld *world, OrrEntity entity) {
    const SceneMaterial *material = orr_entity_get(world, entity, SCENE_MATERIAL);
    return material ? ui_color_mix(ui_color_from_linear(material->base_color, 1), UI_COLOR_TEXT_DIM,
                                   0.25f)
                    : 0;
}

/// Returns whether it was right-clicked.
static bool object_row(Panel *panel, UiRect rect, OrrEntity entity, size_t index) {
    const Library *library = panel->state;
    Ui *ui = panel->ui;
    const char *name = inspector_entity_name(ui, panel->world, entity);
    UiRow row = {.id = world_entity_key(entity),
                 .icon = inspector_entity_icon(panel->world, entity),
                 .icon_color = icon_color(panel->world, entity),
                 .detail = library_summary(ui, panel->world, entity),
                 .indent = library->rows.only ? 0 : UI_PADDING,
                 .selected = edit_selection_has(panel->selection, entity)};
    UiItem item = inspector_named_row(ui, rect, name, row, material_thumbnail(panel, entity));
    EditorDrag drag = {entity};
    ui_drag_source(ui, EDITOR_DRAG_ENTITY, &drag, sizeof drag, row.icon, name);
    if (item.hovered) {
        editor_set_hint(panel->editor, "Click to inspect, or drag onto a slot or into the Scene");
    }
    // Selecting waits for the release, so that a drag leaves the slot that it is meant for showing.
    if (item.clicked) {
        select_row(panel, index, ui_modifiers(ui));
    } else if (item.right_clicked && !row.selected) {
        select_row(panel, index, 0);
    }
    if (item.double_clicked) {
        editor_show_panel(panel->editor, "Inspector");
    }
    return item.right_clicked;
}

static void object_menu(Panel *panel) {
    if (ui_begin_popup(panel->ui, "Object", 0)) {
        editor_menu_item(panel->editor, "select-users");
        ui_separator(panel->ui);
        editor_menu_item(panel->editor, "duplicate");
        editor_menu_item(panel->editor, "delete");
        ui_end_popup(panel->ui);
    }
}

static void list_rows(Panel *panel) {
    Library *library = panel->state;
    Ui *ui = panel->ui;
    UiList *list = &library->list;
    LibraryRows *rows = &library->rows;
    LibraryGroup *toggled = NULL;
    bool wants_menu = false;
    ui_begin_list(ui, "Objects", list, library_rows_line_count(rows));
    for (size_t number = list->first; number < list->end; number++) {
        LibraryLine line = library_rows_line(rows, number);
        UiRect rect = ui_list_row_rect(ui, list, number);
        float width = floorf(rect.width / (float)rows->columns);
        for (size_t index = line.first; index < line.first + line.count; index++) {
            LibraryRow row = library_rows_at(rows, index);

            if (row.entity.index) {
                wants_menu |= object_row(panel, ui_cut_left(&rect, width), row.entity, index);
            } else if (heading_row(panel, rect, row.group, index == library->cursor)) {
                toggled = row.group;
            }
        }
    }
    ui_end_list(ui);
    if (toggled) {
        toggled->folded = !toggled->folded;
        library->cursor = library->anchor = SIZE_MAX;
        editor_request_redraw(panel->editor);
    }
    if (wants_menu) {
        ui_open_popup_at(ui, "Object", ui_mouse(ui)->position);
    }
    object_menu(panel);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Library *library = panel->state;
    Ui *ui = panel->ui;
    Chord key = toolbar(panel);
    library->rows.columns = (size_t)fmaxf(ui_available(ui).width / NARROWEST_COLUMN, 1);
    library_rows_update(&library->rows, base_buffer_text(&library->search));
    follow_selection(panel);
    take_key(panel, ui_has_keyboard(ui) ? ui_pending_key(ui) : key);
    if (library_rows_count(&library->rows) > 0) {
        list_rows(panel);
    } else if (library->rows.searching) {
        ui_empty_state(ui, "magnify", "Nothing matches", "Try fewer or shorter words.", NULL);
    } else if (ui_empty_state(
                   ui, "library-books",
                   library->rows.only ? "There are none of these" : "The library is empty",
                   "Models, materials and textures that you import or create appear here.",
                   "Import…")) {
        editor_invoke(panel->editor, "import-file");
    }
    return true;
}

const PanelDesc editor_library_panel = {
    .name = "Library",
    .icon = "library-books",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Library),
    .open_document = open_document,
    .close_document = close_document,
    .draw = draw,
    .commands = library_commands,
    .command_count = LIBRARY_COMMAND_COUNT,
};

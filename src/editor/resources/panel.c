// The Resources panel: what is loaded, how much it holds, and who uses it.

#include "editor/project/panel.h"
#include "base/path.h"
#include "base/system.h"
#include "editor/inspector/labels.h"
#include "editor/library/users.h"
#include "editor/panels.h"
#include "editor/project/kinds.h"
#include "editor/resources/table.h"
#include "editor/shell/wording.h"
#include "gltf/links.h"
#include "prefab/shelf.h"
#include "ui/fields.h"
#include "ui/widgets.h"
#include "world/watch.h"

enum { NARROWEST_NAME = 150, USERS_WIDTH = 160, ROOM_FOR_USERS = 520, SEARCH_WIDTH = 220 };
/// After gathering, the panel waits this many times as long before it gathers again.
static const double patience = 20;

static const struct {
    const char *title;
    float width;
    bool numeric;
} columns[RESOURCE_COLUMN_COUNT] = {
    {"Name"}, {"Type", 70}, {"Id", 120}, {"State", 54}, {"Refs", 48, true}, {"Memory", 72, true},
};

typedef struct Resources {
    ResourceTable table;
    bool gathered, arranged;
    uint64_t version; ///< The sum of the world's, the loader's and the catalog's.
    double next_gathering;
    Buffer search;
    UiList list, user_list;

    uint64_t selected_id;
    bool users_found;
    EntityArray user_entities;
    BASE_ARRAY(const char *) user_files;
} Resources;

static void close_document(Panel *panel) {
    Resources *resources = panel->state;
    resources_free(&resources->table);
    base_buffer_free(&resources->search);
    base_array_free(&resources->user_entities);
    base_array_free(&resources->user_files);
    *resources = (Resources){0};
}

static void catch_up(Panel *panel) {
    Resources *resources = panel->state;
    uint64_t version = world_version(panel->world) +
                       asset_loader_revision(asset_project_assets(panel->project)) +
                       asset_catalog_revision(asset_project_catalog(panel->project));
    double wait = resources->next_gathering - ui_time(panel->ui);
    if (resources->gathered && version != resources->version && wait > 0) {
        ui_request_frame(panel->ui, wait);
    } else if (!resources->gathered || version != resources->version) {
        double start = base_time_now();
        resources_gather(&resources->table, panel->project, panel->world);
        resources->next_gathering = ui_time(panel->ui) + (base_time_now() - start) * patience;
        resources->version = version;
        resources->gathered = true;
        resources->arranged = resources->users_found = false;
    }
    if (!resources->arranged) {
        resources->arranged = true;
        resources_arrange(&resources->table, base_buffer_text(&resources->search),
                          (ResourceColumn)base_cvar_int(panel->settings, "resources.sort"),
                          base_cvar_bool(panel->settings, "resources.descending"));
    }
}

/// A narrow table leaves out the id, and then the state. Those get no width.
static void cut_cells(UiRect row, UiRect cells[RESOURCE_COLUMN_COUNT]) {
    float spare = row.width - NARROWEST_NAME;
    for (size_t i = 0; i < RESOURCE_COLUMN_COUNT; i++) {
        spare -= columns[i].width;
    }
    for (size_t i = RESOURCE_COLUMN_COUNT - 1; i > RESOURCE_NAME; i--) {
        bool hidden = (i == RESOURCE_ID && spare < 0) ||
                      (i == RESOURCE_STATE && spare + columns[RESOURCE_ID].width < 0);
        cells[i] = ui_cut_right(&row, hidden ? 0 : columns[i].width);
    }
    cells[RESOURCE_NAME] = row;
}

static void heading(Panel *panel, UiRect rect, int column) {
    Resources *resources = panel->state;
    Ui *ui = panel->ui;
    bool sorted = base_cvar_int(panel->settings, "resources.sort") == column;
    bool descending = base_cvar_bool(panel->settings, "resources.descending");
    UiItem item = ui_area(ui, columns[column].title, rect);
    ui_describe(ui, !sorted ? "" : descending ? "descending" : "ascending", 0);
    if (item.hovered) {
        ui_draw_rect(ui, rect, UI_COLOR_HOVER, 0);
    }
    if (item.clicked) {
        base_cvar_set(panel->settings, "resources.sort", column);
        base_cvar_set(panel->settings, "resources.descending",
                      sorted ? !descending : columns[column].numeric);
        resources->arranged = false;
        editor_request_redraw(panel->editor);
    }
    bool right = columns[column].numeric;
    rect = ui_rect_inset(rect, UI_GAP, 0);
    ui_draw_text(ui, rect, columns[column].title,
                 (UiTextStyle){UI_FONT_SMALL, sorted ? UI_COLOR_TEXT : UI_COLOR_TEXT_DIM,
                               right ? UI_ALIGN_RIGHT : UI_ALIGN_LEFT});
    float past = ui_text_width(ui, columns[column].title, UI_FONT_SMALL) + UI_PADDING;
    UiPoint arrow = {right ? rect.x + rect.width - past : rect.x + past, ui_rect_center(rect).y};
    if (sorted) {
        ui_draw_icon(ui, arrow, descending ? "menu-down" : "menu-up", UI_ICON_SIZE, UI_COLOR_TEXT);
    }
}

static void select_resource(Panel *panel, const Resource *resource) {
    Resources *resources = panel->state;
    resources->selected_id = resource->id;
    resources->users_found = false;
    editor_request_redraw(panel->editor);
}

static void go_to(Panel *panel, const char *path, OrrEntity entity) {
    if (path) {
        project_show_file(panel->editor, path);
    } else if (orr_entity_alive(panel->world, entity)) {
        edit_post(panel->document, &(EditCommand){EDIT_SELECT, .targets = &entity,
                                                  .target_count = 1, .mode = EDIT_SELECT_REPLACE});
        editor_reveal(panel->editor, entity);
    }
}

static void resource_row(Panel *panel, const Resource *resource, UiRect rect) {
    const Resources *resources = panel->state;
    Ui *ui = panel->ui;
    UiRect cells[RESOURCE_COLUMN_COUNT];
    cut_cells(rect, cells);
    UiRow row = {.icon = resource->error ? "alert" : resource->icon,
                 .icon_color = resource->error ? UI_COLOR_ERROR : 0,
                 .reserved = rect.width - cells[RESOURCE_NAME].width,
                 .selected = resource->id == resources->selected_id};
    ui_next_rect(ui, rect);
    UiItem item = ui_row(ui, resource->name, row).item;
    if (resource->error) {
        ui_tooltip(ui, resource->error, 0);
    }
    if (item.double_clicked) {
        go_to(panel, resource->path, resource->entity);
    } else if (item.pressed) {
        select_resource(panel, resource);
    }
    const char *const texts[RESOURCE_COLUMN_COUNT] = {
        [RESOURCE_TYPE] = inspector_title(ui, resource->type),
        [RESOURCE_ID] = asset_id_format(ui_arena(ui), resource->id),
        [RESOURCE_STATE] = resources_state_name(resource->state),
        [RESOURCE_REFERENCES] = inspector_number(ui, resource->references),
        [RESOURCE_MEMORY] = shell_size_text(ui, resource->memory),
    };
    ui_push_name(ui, resource->name);
    for (size_t i = RESOURCE_TYPE; i < RESOURCE_COLUMN_COUNT; i++) {
        bool failed = i == RESOURCE_STATE && resource->state == ORR_ASSET_FAILED;
        UiTextStyle style = {UI_FONT_SMALL, failed ? UI_COLOR_ERROR : UI_COLOR_TEXT_DIM,
                             columns[i].numeric ? UI_ALIGN_RIGHT : UI_ALIGN_LEFT};
        if (cells[i].width > 0) {
            ui_draw_text(ui, ui_rect_inset(cells[i], UI_GAP, 0), texts[i], style);
            ui_report(ui, columns[i].title, cells[i], texts[i], UI_STATE_STATIC | UI_STATE_VALUE);
        }
    }
    ui_pop_id(ui);
}

static size_t selected_row(const Resources *resources) {
    for (size_t i = 0; resources->selected_id && i < resources->table.rows.count; i++) {
        if (resources->table.rows.items[i]->id == resources->selected_id) {
            return i;
        }
    }
    return SIZE_MAX;
}

static void table(Panel *panel, UiRect rect) {
    Resources *resources = panel->state;
    Ui *ui = panel->ui;
    UiList *list = &resources->list;
    Chord key = ui_has_keyboard(ui) ? ui_pending_key(ui) : 0;
    size_t row = key ? selected_row(resources) : SIZE_MAX;
    if (ui_list_navigate(list, key, &row) && row < resources->table.rows.count) {
        ui_consume_key(ui);
        select_resource(panel, resources->table.rows.items[row]);
    }
    UiRect top = ui_cut_top(&rect, UI_ROW_HEIGHT - UI_GAP);
    ui_next_rect(ui, rect);
    ui_begin_list(ui, "Rows", list, resources->table.rows.count);
    UiRect line = ui_list_row_rect(ui, list, 0);
    for (size_t i = list->first; i < list->end; i++) {
        ui_push_id(ui, i + 1);
        resource_row(panel, resources->table.rows.items[i], ui_list_row_rect(ui, list, i));
        ui_pop_id(ui);
    }
    ui_end_list(ui);
    ui_draw_rect(ui, top, UI_COLOR_HEADER, 0);
    UiRect cells[RESOURCE_COLUMN_COUNT];
    cut_cells((UiRect){line.x, top.y, line.width, top.height}, cells);
    ui_push_name(ui, "Sort");
    for (int i = 0; i < RESOURCE_COLUMN_COUNT; i++) {
        if (cells[i].width > 0) {
            heading(panel, cells[i], i);
        }
    }
    ui_pop_id(ui);
}

static void find_users(Panel *panel, const Resource *resource) {
    Resources *resources = panel->state;
    resources->users_found = true;
    resources->user_entities.count = resources->user_files.count = 0;
    if (resource && !resource->path) {
        library_find_users(panel->world, &resource->entity, 1, &resources->user_entities);
    } else if (resource) {
        if (resource->entity.index) {
            prefab_list_instances(panel->world, resource->entity, &resources->user_entities);
        }
        const GltfFile *file = edit_document_file(panel->document);
        for (size_t i = 0; i < gltf_link_count(file); i++) {
            const GltfLink *link = gltf_link_at(file, i);
            if (link->id == resource->id && orr_entity_alive(panel->world, link->image)) {
                base_array_push(&resources->user_entities, link->image);
            }
        }
        AssetList files = asset_catalog_users(asset_project_catalog(panel->project),
                                              ui_arena(panel->ui), resource->path);
        for (size_t i = 0; i < files.count; i++) {
            base_array_push(&resources->user_files, files.items[i].path);
        }
    }
}

static void users(Panel *panel, UiRect rect) {
    Resources *resources = panel->state;
    Ui *ui = panel->ui;
    if (!resources->users_found) {
        size_t row = selected_row(resources);
        find_users(panel, row == SIZE_MAX ? NULL : resources->table.rows.items[row]);
    }
    size_t entities = resources->user_entities.count;
    size_t count = entities + resources->user_files.count;
    UiRect top = ui_cut_top(&rect, UI_ROW_HEIGHT - UI_GAP);
    ui_draw_rect(ui, top, UI_COLOR_HEADER, 0);
    ui_draw_text(ui, ui_rect_inset(top, UI_PADDING, 0), "Used by",
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    if (!count) {
        ui_draw_text(ui, ui_rect_inset(ui_cut_top(&rect, UI_ROW_HEIGHT), UI_PADDING, 0),
                     resources->selected_id ? "Nothing" : "Select a resource",
                     (UiTextStyle){.color = UI_COLOR_TEXT_FAINT});
        return;
    }
    ui_push_name(ui, "Users");
    ui_next_rect(ui, rect);
    ui_begin_list(ui, "Rows", &resources->user_list, count);
    for (size_t i = resources->user_list.first; i < resources->user_list.end; i++) {
        const char *path = i < entities ? NULL : resources->user_files.items[i - entities];
        OrrEntity entity = path ? ORR_NO_ENTITY : resources->user_entities.items[i];
        if (!path && !orr_entity_alive(panel->world, entity)) {
            continue;
        }
        UiRow row = {.id = i + 1,
                     .icon = path ? project_look(project_kind_of_file(path)).icon
                                  : inspector_entity_icon(panel->world, entity)};
        ui_next_rect(ui, ui_list_row_rect(ui, &resources->user_list, i));
        if (ui_row(ui,
                   path ? base_path_name(path) : inspector_entity_name(ui, panel->world, entity),
                   row)
                .item.clicked) {
            go_to(panel, path, entity);
        }
    }
    ui_end_list(ui);
    ui_pop_id(ui);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Resources *resources = panel->state;
    Ui *ui = panel->ui;
    UiRect bar = ui_rect_inset(ui_allocate(ui, 0, UI_BAR_HEIGHT), UI_GAP, UI_GAP);
    ui_next_rect(ui, ui_cut_left(&bar, floorf(fminf(SEARCH_WIDTH, bar.width / 2))));
    if (ui_search_field(ui, "Search", &resources->search, "Name, type or id").changed) {
        resources->arranged = false;
        resources->list.scroll = 0;
    }
    catch_up(panel);
    const char *total =
        ui_format(ui, "%s  ·  %s", inspector_count(ui, resources->table.all.count, "resource"),
                  shell_size_text(ui, resources->table.memory));
    bar.width -= UI_GAP;
    ui_draw_text(ui, bar, total, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_RIGHT});
    ui_report(ui, "Total", bar, total, UI_STATE_STATIC);
    if (!resources->table.all.count) {
        ui_empty_state(ui, "memory", "Nothing is loaded",
                       "The models, materials, images and sounds in use are listed here.", NULL);
        return true;
    }
    UiRect room = ui_available(ui);
    bool beside = room.width >= ROOM_FOR_USERS;
    users(panel, beside ? ui_cut_right(&room, USERS_WIDTH)
                        : ui_cut_bottom(&room, floorf(room.height / 3)));
    ui_draw_rect(ui, ui_cut_right(&room, beside), UI_COLOR_WINDOW, 0);
    table(panel, room);
    return true;
}

static const CvarDesc settings[] = {
    {"resources.sort", CVAR_INTEGER, .value = RESOURCE_MEMORY, .max = RESOURCE_COLUMN_COUNT - 1},
    {"resources.descending", CVAR_BOOL, .value = true},
};

const PanelDesc editor_resources_panel = {
    .name = "Resources",
    .icon = "memory",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Resources),
    .close_document = close_document,
    .draw = draw,
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};

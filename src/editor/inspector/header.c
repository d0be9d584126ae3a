#include "editor/inspector/header.h"

#include "base/fuzzy.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "scene/library.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum { CHEVRON_WIDTH = 12, CRUMB_PADDING = 4, WIDEST_CRUMB = 110 };

static bool is_library(const OrrWorld *world, OrrEntity entity) {
    return orr_entity_id(world, entity) <= SCENE_LAST_RESERVED_ID;
}

static void name_row(InspectorForm *form) {
    Ui *ui = form->ui;
    InspectorSubject *subject = &form->subject;
    UiRect row = ui_allocate(ui, 0, UI_ROW_HEIGHT);
    UiRect icon = ui_cut_left(&row, UI_ROW_HEIGHT + UI_GAP);
    ui_draw_icon(ui, ui_rect_center(icon),
                 subject->count > 1 ? "checkbox-multiple-blank-outline"
                                    : inspector_entity_icon(subject->world, subject->active),
                 UI_ICON_SIZE + 2, UI_COLOR_ACCENT);
    const char *label = inspector_entity_name(ui, subject->world, subject->active);
    ui_next_rect(ui, row);
    if (!inspector_subject_shares(subject, SCENE_NAME) ||
        is_library(subject->world, subject->active)) {
        ui_value(ui, "Name", inspector_title(ui, label));
        return;
    }
    InspectorPlace place = inspector_place(subject, SCENE_NAME, "text");
    const OrrName *name = inspector_place_value(&place, subject->active);
    UiTextField field = {.font = UI_FONT_BOLD, .mixed = inspector_place_mixed(&place)};
    field.hint = field.mixed ? NULL : label;
    base_buffer_set_text(&form->text, field.mixed ? "" : orr_name_text(*name));
    ui_push_id(ui, world_entity_key(subject->active));
    UiEdit edit = ui_text_field(ui, "Name", &form->text, field);
    ui_pop_id(ui);
    // Clearing the field is a step on the way to a new name. Left at that, it changes nothing.
    edit.cancelled |= edit.changed && form->text.size == 0;
    EditCommand rename = {EDIT_RENAME, .text = base_buffer_text(&form->text)};
    inspector_follow(form, &place, edit, rename);
}

static void find_ancestors(InspectorAncestors *ancestors, const OrrWorld *world, OrrEntity of) {
    if (orr_entity_equal(ancestors->of, of) && ancestors->world_version == world_version(world)) {
        return;
    }
    ancestors->of = of;
    ancestors->world_version = world_version(world);
    ancestors->entities.count = 0;
    OrrEntity root = scene_root(world), scenes = scene_library(world, SCENE_SCENES);
    bool is_scene = orr_entity_get(world, of, SCENE_SCENE);
    for (OrrEntity above = orr_entity_parent(world, of); above.index;
         above = orr_entity_parent(world, above)) {
        if (!orr_entity_equal(above, root) && (is_scene || !orr_entity_equal(above, scenes))) {
            base_array_push(&ancestors->entities, above);
        }
    }
}

static float crumb_width(Ui *ui, const char *text) {
    return fminf(ceilf(ui_text_width(ui, text, UI_FONT_SMALL)), WIDEST_CRUMB) + 2 * CRUMB_PADDING;
}

/// Takes its room, and a chevron's, from the left of `row`. Returns whether it was clicked.
static bool crumb(Ui *ui, UiRect *row, const char *label, const char *text, bool clickable) {
    UiRect rect = ui_cut_left(row, fminf(crumb_width(ui, text), row->width - CHEVRON_WIDTH));
    UiItem item = ui_area(ui, label, rect);
    bool lit = clickable && item.hovered;
    if (lit) {
        ui_draw_rect(ui, rect, UI_COLOR_HOVER, UI_RADIUS);
    }
    UiTextStyle style = {UI_FONT_SMALL, lit ? UI_COLOR_TEXT : UI_COLOR_TEXT_DIM};
    if (!ui_draw_text(ui, ui_rect_inset(rect, CRUMB_PADDING, 0), text, style)) {
        ui_tooltip(ui, text, 0);
    }
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(row, CHEVRON_WIDTH)), "chevron-right",
                 CHEVRON_WIDTH, UI_COLOR_TEXT_FAINT);
    return clickable && item.clicked;
}

static void ancestor_crumb(InspectorForm *form, UiRect *row, OrrEntity entity) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    const char *name = inspector_entity_name(ui, world, entity);
    ui_push_id(ui, world_entity_key(entity));
    if (crumb(ui, row, name, name, !is_library(world, entity))) {
        inspector_go_to(form, entity);
    }
    ui_pop_id(ui);
}

typedef struct AncestorList {
    InspectorForm *form;
    EntityArray matches;
} AncestorList;

static InspectorChoice describe_ancestor(void *user, size_t row) {
    const AncestorList *list = user;
    const OrrWorld *world = list->form->panel->world;
    OrrEntity entity = list->matches.items[row];
    return (InspectorChoice){inspector_entity_name(list->form->ui, world, entity),
                             .row.icon = inspector_entity_icon(world, entity)};
}

static void ancestors_popup(InspectorForm *form, const EntityArray *ancestors) {
    InspectorChooser *chooser = &form->chooser;
    const OrrWorld *world = form->panel->world;
    if (!inspector_chooser_begin(chooser, form->ui, "Ancestors", "Find an ancestor")) {
        return;
    }
    AncestorList list = {form};
    const char *search = base_buffer_text(&chooser->search);
    BASE_EACH (entity, ancestors) {
        SceneLabel storage;
        if (!is_library(world, *entity) &&
            base_fuzzy_has_words(search, scene_label(world, *entity, &storage))) {
            base_array_push(&list.matches, *entity);
        }
    }
    size_t row =
        inspector_chooser_rows(chooser, form->ui, list.matches.count, describe_ancestor, &list);
    if (row != INSPECTOR_NO_ROW) {
        inspector_go_to(form, list.matches.items[row]);
    }
    base_array_free(&list.matches);
    ui_end_popup(form->ui);
}

/// How many of the nearest ancestors fit in `room`, leaving the farthest aside.
static size_t count_fitting(InspectorForm *form, const EntityArray *ancestors, float room) {
    size_t count = 0;
    for (; count + 1 < ancestors->count; count++) {
        const char *name =
            inspector_entity_name(form->ui, form->panel->world, ancestors->items[count]);
        room -= crumb_width(form->ui, name) + CHEVRON_WIDTH;
        if (room < 0) {
            break;
        }
    }
    return count;
}

/// The root and the nearest ancestors. Those that don't fit are behind an ellipsis.
static void breadcrumb(InspectorForm *form, UiRect row, const EntityArray *ancestors) {
    Ui *ui = form->ui;
    ui_push_name(ui, "Path");
    ancestor_crumb(form, &row, base_array_last(ancestors));
    size_t shown = count_fitting(form, ancestors, row.width);
    if (shown + 1 < ancestors->count) {
        if (crumb(ui, &row, "More", "…", true)) {
            ui_open_popup(ui, "Ancestors");
        }
        ancestors_popup(form, ancestors);
        shown = count_fitting(form, ancestors, row.width);
    }
    while (shown-- > 0) {
        ancestor_crumb(form, &row, ancestors->items[shown]);
    }
    ui_pop_id(ui);
}

void inspector_header(InspectorForm *form, InspectorAncestors *ancestors) {
    Ui *ui = form->ui;
    const InspectorSubject *subject = &form->subject;
    UiRect row = ui_allocate(ui, 0, UI_LINE_HEIGHT + 2);
    if (form->trail.count) {
        ui_next_rect(ui, ui_cut_left(&row, UI_ROW_HEIGHT + UI_GAP));
        if (ui_icon_button(ui, "Back", "arrow-left")) {
            inspector_go_back(form);
        }
    }
    if (subject->count > 1) {
        const char *count = ui_format(ui, "%s selected", inspector_number(ui, subject->count));
        ui_draw_text(ui, ui_rect_inset(row, CRUMB_PADDING, 0), count,
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
        ui_report(ui, "Selection", row, count, 0);
    } else {
        find_ancestors(ancestors, subject->world, subject->active);
        if (ancestors->entities.count) {
            breadcrumb(form, row, &ancestors->entities);
        }
    }
    name_row(form);
}

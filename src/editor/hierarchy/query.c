/// The Filter and Highlight boxes, with their completion and help.
#include "editor/hierarchy/hierarchy.h"
#include "editor/hierarchy/terms.h"
#include "inspect/typing.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_OFFERS_SHOWN = 8 };
#define OFFERS_WIDTH 300.0f
#define HELP_WIDTH 560.0f

// Terms

void editor_hierarchy_toggle_term(Panel *panel, EditLens lens, const char *term) {
    Hierarchy *hierarchy = panel->state;
    inspect_query_toggle_term(&hierarchy->boxes[lens].text, term);
    hierarchy->filter_changed |= lens == EDIT_FILTER;
    editor_request_redraw(panel->editor);
}

void editor_filter_toggle(Editor *editor, const char *term) {
    editor_hierarchy_toggle_term(editor_find_panel(editor, HIERARCHY_PANEL_NAME), EDIT_FILTER,
                                 term);
}

const char *editor_filter_text(const Editor *editor) {
    const Hierarchy *hierarchy = editor_find_panel(editor, HIERARCHY_PANEL_NAME)->state;
    return base_buffer_text(&hierarchy->boxes[EDIT_FILTER].text);
}

bool editor_filter_has(const Editor *editor, const char *term) {
    return inspect_query_has_term(editor_filter_text(editor), term);
}

static const InspectSearch *active_search(const Editor *editor, EditLens lens) {
    Panel *panel = editor_find_panel(editor, HIERARCHY_PANEL_NAME);
    const Hierarchy *hierarchy = panel->state;
    if (!hierarchy->boxes[lens].text.size) {
        return NULL;
    }
    editor_hierarchy_update_rows(panel); // It may be closed, and so behind.
    const InspectSearch *search = edit_rows_search(hierarchy->rows, lens);
    return inspect_search_is_active(search) ? search : NULL;
}

const InspectSearch *editor_filter(const Editor *editor) {
    return active_search(editor, EDIT_FILTER);
}

const InspectSearch *editor_highlight(const Editor *editor) {
    return active_search(editor, EDIT_HIGHLIGHT);
}

/// A closed row stays lit for what is inside it, so that the way to each match shows.
bool editor_hierarchy_is_dimmed(const Panel *panel, EditItem item) {
    const Hierarchy *hierarchy = panel->state;
    const InspectSearch *search = edit_rows_search(hierarchy->rows, EDIT_HIGHLIGHT);
    if (!inspect_search_is_active(search) ||
        (!item.archetype && inspect_search_matches(search, item.entity))) {
        return false;
    }
    bool hides = item.archetype || !edit_rows_is_expanded(hierarchy->rows, item) ||
                 (edit_rows_contents(hierarchy->rows, item).tucked &&
                  !edit_rows_is_chip_open(hierarchy->rows, item.entity));
    return !hides || !edit_rows_lit_count(hierarchy->rows, item);
}

// Completion

/// For the last term. An offer of just what is there already is none.
static InspectOffers offers_for(Panel *panel, const QueryBox *box) {
    const Hierarchy *hierarchy = panel->state;
    const char *text = base_buffer_text(&box->text);
    InspectOffers offers =
        inspect_complete(hierarchy->model, text, box->text.size, ui_arena(panel->ui));
    bool is_whole = offers.count == 1 && strcasecmp(offers.items[0].text, text + offers.start) == 0;
    return offers.start == offers.end || is_whole ? (InspectOffers){0} : offers;
}

/// A bare word is most likely a name, whose matches a list would cover.
static bool wants_list(const QueryBox *box, InspectOffers offers) {
    return offers.count && strpbrk(base_buffer_text(&box->text) + offers.start, ":.");
}

/// What the offer would add to the text, if that is all it does.
static const char *rest_of(const QueryBox *box, InspectOffers offers, size_t index) {
    size_t typed = offers.end - offers.start;
    bool extends = index < offers.count &&
                   strncasecmp(offers.items[index].text, box->text.data + offers.start, typed) == 0;
    return extends ? offers.items[index].text + typed : NULL;
}

static const char *completed(Ui *ui, const QueryBox *box, InspectOffers offers, size_t index) {
    const char *text = base_buffer_text(&box->text), *offer = offers.items[index].text;
    bool goes_on = strchr(":.=<>", offer[strlen(offer) - 1]);
    return ui_format(ui, "%.*s%s%s%s", (int)offers.start, text, offer, goes_on ? "" : " ",
                     text + offers.end);
}

/// Returns one more than the offer that was pressed, or zero.
static size_t draw_offers(Ui *ui, const QueryBox *box, InspectOffers offers, UiRect field) {
    size_t first = box->choice > MOST_OFFERS_SHOWN ? box->choice - MOST_OFFERS_SHOWN : 0;
    size_t end = BASE_MIN(first + MOST_OFFERS_SHOWN, offers.count), pressed = 0;
    ui_begin_overlay(ui, "Completions", (UiPoint){field.x, field.y + field.height + 2},
                     (UiPoint){0}, fmaxf(field.width, OFFERS_WIDTH));
    UiRect rect = ui_allocate(ui, 0, (float)(end - first) * UI_ROW_HEIGHT);
    for (size_t i = first; i < end; i++) {
        const InspectOffer *offer = &offers.items[i];
        UiRow row = {.id = i + 1,
                     .icon = editor_kind_icon(offer->icon, 0).name,
                     .detail = offer->detail,
                     .selected = box->choice == i + 1};
        ui_next_rect(ui, ui_cut_top(&rect, UI_ROW_HEIGHT));
        pressed = ui_row(ui, offer->text, row).item.pressed ? i + 1 : pressed;
    }
    if (end < offers.count) {
        ui_text_styled(ui, ui_format(ui, "and %zu more", offers.count - end),
                       (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT, UI_ALIGN_CENTER});
    }
    ui_end_overlay(ui);
    return pressed;
}

/// Tab takes an offer, and so does Enter once the arrow keys have chosen one. Returns whether the
/// key was for the offers.
static bool complete(Panel *panel, QueryBox *box, UiEdit edit) {
    Ui *ui = panel->ui;
    UiRect field = ui_last_item(ui).rect;
    // A press on the list ends the typing a frame before it arrives, so the list outstays that.
    bool shows = edit.active || (box->offering && (edit.left || ui_mouse(ui)->pressed[MOUSE_LEFT]));
    if (edit.left) {
        editor_request_redraw(panel->editor);
    }
    InspectOffers offers = shows ? offers_for(panel, box) : (InspectOffers){0};
    box->choice = edit.changed ? 0 : BASE_MIN(box->choice, offers.count);
    box->offering = wants_list(box, offers);
    bool moves = box->offering && (edit.key == KEY_DOWN || edit.key == KEY_UP);
    if (moves) {
        size_t step = edit.key == KEY_DOWN ? 1 : offers.count;
        box->choice = (box->choice + step) % (offers.count + 1);
    }
    if (offers.count && (edit.key == KEY_TAB || (edit.submitted && box->choice))) {
        ui_replace_text(ui, &box->text, completed(ui, box, offers, BASE_MAX(box->choice, 1) - 1));
        box->choice = 0;
        return true;
    }
    size_t pressed = box->offering ? draw_offers(ui, box, offers, field) : 0;
    if (pressed) {
        ui_replace_text(ui, &box->text, completed(ui, box, offers, pressed - 1));
        box->focus = box->resume = true;
        editor_request_redraw(panel->editor);
    }
    return moves;
}

// The boxes

Chord editor_hierarchy_query_box(Panel *panel, EditLens lens) {
    Hierarchy *hierarchy = panel->state;
    QueryBox *box = &hierarchy->boxes[lens];
    Ui *ui = panel->ui;
    const char *label = lens == EDIT_FILTER ? "Filter" : "Highlight";
    const char *before = ui_format(ui, "%s", base_buffer_text(&box->text));
    InspectOffers offers =
        *before && ui_is_typing(ui) ? offers_for(panel, box) : (InspectOffers){0};
    UiTextField field = {.hint = label,
                         .icon = lens == EDIT_FILTER ? "filter-variant" : "marker",
                         .completion = rest_of(box, offers, BASE_MAX(box->choice, 1) - 1),
                         .invalid = !offers.count &&
                                    inspect_search_problem(edit_rows_search(hierarchy->rows, lens)),
                         .clearable = true,
                         .keeps_focus = true,
                         .keeps_tab = offers.count > 0};
    if (box->focus) {
        ui_focus_next(ui);
    }
    UiEdit edit = ui_text_field(ui, label, &box->text, field);
    if (box->focus && box->resume) {
        ui_replace_text(ui, &box->text, before);
    }
    box->focus = box->resume = false;
    if (edit.escaped) {
        base_buffer_free(&box->text);
    }
    bool taken = complete(panel, box, edit);
    if (strcmp(before, base_buffer_text(&box->text)) != 0) {
        hierarchy->filter_changed |= lens == EDIT_FILTER;
        editor_request_redraw(panel->editor);
    }
    return taken ? 0 : edit.submitted ? KEY_ENTER : edit.key == KEY_DOWN ? KEY_DOWN : 0;
}

void editor_hierarchy_query_help(Panel *panel) {
    Ui *ui = panel->ui;
    if (ui_icon_button(ui, "Query Help", "help-circle-outline")) {
        ui_open_popup(ui, "Queries");
    }
    if (!ui_begin_popup(ui, "Queries", HELP_WIDTH)) {
        return;
    }
    ui_heading(ui, "Queries");
    ui_note(ui, "The Filter hides what doesn't match, and the Highlight dims it. A node must match "
                "every term. Tab completes one.");
    ui_separator(ui);
    float example_width = 0;
    for (const InspectHelp *help = inspect_help; help->example; help++) {
        example_width =
            fmaxf(example_width, ui_text_width(ui, help->example, UI_FONT_MONO) + 2 * UI_PADDING);
    }
    for (const InspectHelp *help = inspect_help; help->example; help++) {
        float width = ui_available(ui).width - example_width;
        UiRect row = ui_allocate(ui, 0, ui_text_height(ui, help->meaning, UI_FONT_BODY, width));
        ui_report(ui, help->example, row, help->meaning, UI_STATE_STATIC);
        UiRect example = ui_cut_left(&row, example_width);
        example.height = UI_LINE_HEIGHT;
        ui_draw_text(ui, example, help->example, (UiTextStyle){UI_FONT_MONO});
        ui_draw_text(ui, row, help->meaning,
                     (UiTextStyle){.color = UI_COLOR_TEXT_DIM, .wrap = true});
    }
    ui_end_popup(ui);
}

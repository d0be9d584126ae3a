/// A card for each archetype, which switches its term in the hierarchy's Filter.
#include "editor/hierarchy/terms.h"
#include "editor/overview/overview.h"
#include "editor/shell/wording.h"
#include "ui/plot.h"
#include "ui/widgets.h"

#include <math.h>

enum { CARDS_PER_PAGE = 12, CARD_WIDTH = 132, CARD_HEIGHT = 52, SECONDS_BETWEEN_SORTS = 2 };

/// In a game, one that has just died out keeps its card for as long as its sparkline shows that.
static bool deserves_card(const InspectModel *model, uint32_t number) {
    const InspectArchetype *archetype = inspect_archetype(model, number);
    bool deserves = archetype->count || archetype->declared;
    uint32_t tick;
    if (!deserves && inspect_tick(model, &tick)) {
        InspectSeries series = inspect_series(model, number);
        for (size_t i = 0; i < INSPECT_SAMPLES; i++) {
            deserves |= series.values[i] > 0;
        }
    }
    return deserves;
}

/// Those that the user has named come first, unless they have no nodes.
static uint64_t weight_of(const InspectModel *model, uint32_t number) {
    const InspectArchetype *archetype = inspect_archetype(model, number);
    return (uint64_t)(archetype->declared && archetype->count) << 32 | archetype->count;
}

static void sort(const InspectModel *model, Cards *cards) {
    size_t room = (cards->pages + 1) * CARDS_PER_PAGE;
    IndexArray *shown = &cards->shown;
    shown->count = cards->left_out = 0;
    for (uint32_t number = 1; number <= inspect_archetype_count(model); number++) {
        if (!deserves_card(model, number)) {
            continue;
        }
        uint64_t weight = weight_of(model, number);
        size_t place = shown->count;
        while (place && weight_of(model, shown->items[place - 1]) < weight) {
            place--;
        }
        base_array_insert(shown, place, number);
        if (shown->count > room) {
            shown->count--;
            cards->left_out++;
        }
    }
}

/// While a game runs, cards change places only now and then, and never under the mouse.
static void keep_sorted(Panel *panel, const InspectModel *model, Cards *cards) {
    uint32_t tick;
    double wait = cards->sorted_at + SECONDS_BETWEEN_SORTS - ui_time(panel->ui);
    bool is_new = cards->epoch != inspect_epoch(model);
    if (!is_new && cards->revision == inspect_revision(model)) {
        return;
    }
    bool must_hold = wait > 0 || ui_region_hovered(panel->ui);
    if (!is_new && inspect_tick(model, &tick) && must_hold) {
        ui_request_frame(panel->ui, wait > 0 ? wait : SECONDS_BETWEEN_SORTS);
        return;
    }
    sort(model, cards);
    cards->epoch = inspect_epoch(model);
    cards->revision = inspect_revision(model);
    cards->sorted_at = ui_time(panel->ui);
}

static const char *describe(Ui *ui, const InspectModel *model, const InspectArchetype *archetype) {
    const char *features = "";
    for (uint32_t i = 0; i < archetype->set->feature_count; i++) {
        features = ui_format(ui, "%s%s%s", features, i ? ", " : "",
                             inspect_feature(model, archetype->set->features[i])->name);
    }
    return ui_format(ui, "%s (%s): %s\nClick to filter the hierarchy", archetype->name,
                     archetype->declared ? "declared" : "inferred",
                     *features ? features : "no features");
}

static void draw_card(Panel *panel, const InspectModel *model, uint32_t number, UiRect rect) {
    Ui *ui = panel->ui;
    const InspectArchetype *archetype = inspect_archetype(model, number);
    bool on = editor_filter_has(panel->editor, archetype->term);
    const char *count = shell_count_text(ui, archetype->count, "", "");
    UiItem item = ui_area(ui, archetype->name, rect);
    ui_describe(ui, count, on ? UI_STATE_SELECTED : 0);
    if (item.hovered) {
        ui_tooltip(ui, describe(ui, model, archetype), 0);
    }
    if (item.clicked) {
        editor_filter_toggle(panel->editor, archetype->term);
    }
    if (!item.visible) {
        return;
    }
    ui_draw_rect(ui, rect, on ? UI_COLOR_SELECTION : UI_COLOR_HEADER, UI_RADIUS);
    if (on || item.hovered) {
        ui_draw_outline(ui, rect, on ? UI_COLOR_ACCENT : UI_COLOR_TEXT_FAINT, UI_RADIUS, 1);
    }
    float opacity = archetype->count ? 1 : 0.5f;
    NodeIcon icon = editor_kind_icon(archetype->icon, archetype->color);
    UiColor color = ui_color_fade(icon.color, opacity);
    UiRect body = ui_rect_inset(rect, UI_PADDING, UI_GAP), top = ui_cut_top(&body, 22);
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&top, UI_ICON_SIZE)), icon.name, UI_ICON_SIZE,
                 color);
    ui_cut_left(&top, UI_GAP + 2);
    UiTextStyle ink = {archetype->declared ? UI_FONT_BOLD : UI_FONT_BODY,
                       ui_color_fade(UI_COLOR_TEXT, opacity)};
    ui_draw_text(ui, top, archetype->name, ink);
    float width = BASE_MAX(ui_text_width(ui, count, UI_FONT_BODY) + UI_PADDING, 44);
    ui_draw_text(ui, ui_cut_left(&body, width), count, (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    InspectSeries series = inspect_series(model, number);
    ui_sparkline(ui, ui_rect_inset(body, 0, 3), series.values, INSPECT_SAMPLES, color);
}

void overview_cards(Panel *panel, const InspectModel *model, Cards *cards) {
    Ui *ui = panel->ui;
    keep_sorted(panel, model, cards);
    float room = ui_available(ui).width + UI_GAP;
    size_t columns = (size_t)BASE_MAX(room / (CARD_WIDTH + UI_GAP), 1);
    UiRect line = {0};
    for (size_t i = 0; i < cards->shown.count; i++) {
        line = i % columns ? line : ui_allocate(ui, 0, CARD_HEIGHT);
        UiRect rect = ui_cut_left(&line, floorf(room / (float)columns));
        rect.width -= UI_GAP;
        ui_push_id(ui, cards->shown.items[i]);
        draw_card(panel, model, cards->shown.items[i], rect);
        ui_pop_id(ui);
    }
    if (!cards->left_out && !cards->pages) {
        return;
    }
    UiButton button = {.kind = UI_BUTTON_FLAT,
                       .icon = cards->left_out ? "chevron-down" : "chevron-up"};
    button.text =
        cards->left_out ? shell_count_text(ui, cards->left_out, " more", " more") : "Fewer";
    if (ui_button_with(ui, "More", button)) {
        cards->pages = cards->left_out ? 2 * cards->pages + 1 : 0;
        sort(model, cards);
        editor_request_redraw(panel->editor);
    }
}

/// Placing widgets, and the regions that scroll them.
#include "ui/internal.h"

#include <math.h>

#define SMALLEST_PANE 80.0f
#define SMALLEST_THUMB 24.0f

UiRect ui_cut_left(UiRect *rect, float width) {
    width = fmaxf(fminf(width, rect->width), 0);
    UiRect strip = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return strip;
}

UiRect ui_cut_right(UiRect *rect, float width) {
    width = fmaxf(fminf(width, rect->width), 0);
    rect->width -= width;
    return (UiRect){rect->x + rect->width, rect->y, width, rect->height};
}

UiRect ui_cut_top(UiRect *rect, float height) {
    height = fmaxf(fminf(height, rect->height), 0);
    UiRect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return strip;
}

UiRect ui_cut_bottom(UiRect *rect, float height) {
    height = fmaxf(fminf(height, rect->height), 0);
    rect->height -= height;
    return (UiRect){rect->x, rect->y + rect->height, rect->width, height};
}

UiRect ui_rect_intersect(UiRect a, UiRect b) {
    float x = BASE_MAX(a.x, b.x);
    float y = BASE_MAX(a.y, b.y);
    float right = BASE_MIN(a.x + a.width, b.x + b.width);
    float bottom = BASE_MIN(a.y + a.height, b.y + b.height);
    return (UiRect){x, y, BASE_MAX(right - x, 0), BASE_MAX(bottom - y, 0)};
}

UiRect ui_available(const Ui *ui) {
    const Layout *layout = ui->scope->layout;
    float scroll = layout->memory ? layout->memory->scroll : 0;
    // Measured as if unscrolled, or what fills the space would grow as it scrolled.
    float bottom = layout->rect.y + layout->rect.height - layout->padding.y - scroll;
    UiPoint cursor = layout->cursor;
    return (UiRect){cursor.x, cursor.y, fmaxf(layout->right - cursor.x, 0),
                    fmaxf(bottom - cursor.y, 0)};
}

float ui_fill_width(const Ui *ui) {
    if (ui->next.has_rect) {
        return ui->next.rect.width;
    }
    return ui->next.width > 0 ? ui->next.width : fmaxf(ui_available(ui).width + ui->next.width, 0);
}

UiRect ui_place(Ui *ui, float width, float height) {
    float asked = ui->next.width;
    ui->next.width = 0;
    if (ui->next.has_rect) {
        ui->next.has_rect = false;
        return ui->next.rect;
    }
    Layout *layout = ui->scope->layout;
    UiRect rect = ui_available(ui);
    if (asked != 0 || width <= 0) {
        rect.width = asked > 0 ? asked : fmaxf(rect.width + (asked < 0 ? asked : width), 0);
    } else {
        rect.width = fminf(width, fmaxf(rect.width, UI_ROW_HEIGHT));
    }
    rect.height = height;

    float line_height = layout->continues_line ? fmaxf(layout->line.height, height) : height;
    layout->line = (UiRect){rect.x, rect.y, rect.width, line_height};
    layout->continues_line = false;
    layout->cursor = (UiPoint){layout->left, rect.y + line_height + layout->gap};
    layout->content_bottom = fmaxf(layout->content_bottom, rect.y + height);
    return rect;
}

UiRect ui_allocate(Ui *ui, float width, float height) {
    return ui_place(ui, width, height > 0 ? height : fmaxf(ui_available(ui).height + height, 0));
}

void ui_same_line(Ui *ui) {
    Layout *layout = ui->scope->layout;
    if (layout->line.height > 0) {
        layout->cursor = (UiPoint){layout->line.x + layout->line.width + UI_GAP, layout->line.y};
        layout->continues_line = true;
    }
}

void ui_same_line_right(Ui *ui, float width) {
    Layout *layout = ui->scope->layout;
    ui_same_line(ui);
    layout->cursor.x = fmaxf(layout->cursor.x, layout->right - width);
}

void ui_next_width(Ui *ui, float width) {
    ui->next.width = width;
}

void ui_next_rect(Ui *ui, UiRect rect) {
    ui->next.rect = rect;
    ui->next.has_rect = true;
}

void ui_move_to(Ui *ui, UiPoint position) {
    Layout *layout = ui->scope->layout;
    layout->cursor = position;
    layout->line = (UiRect){0};
    layout->continues_line = false;
}

void ui_space(Ui *ui, float height) {
    ui->scope->layout->cursor.y += height;
}

void ui_indent(Ui *ui, float amount) {
    ui->scope->layout->left += amount;
    ui->scope->layout->cursor.x += amount;
}

void ui_separator(Ui *ui) {
    UiRect rect = ui_place(ui, 0, 1 + 2 * (UI_GAP - ui->scope->layout->gap));
    rect.y += (rect.height - 1) / 2;
    rect.height = 1;
    ui_draw_rect(ui, rect, UI_COLOR_BORDER, 0);
}

void ui_divider(Ui *ui) {
    ui_same_line(ui);
    UiRect rect = ui_place(ui, 1 + 2 * UI_GAP, UI_ROW_HEIGHT);
    ui_draw_rect(ui, ui_rect_inset(rect, UI_GAP, UI_GAP), UI_COLOR_BORDER, 0);
    ui_same_line(ui);
}

double ui_scroll_bar(Ui *ui, UiRect view, double scroll, double length) {
    double range = length - view.height;
    UiRect track = ui_rect_inset(ui_cut_right(&view, SCROLL_BAR_WIDTH), 0, 2);
    float size = fmaxf((float)(track.height * view.height / length), SMALLEST_THUMB);
    size = fminf(size, track.height);
    float travel = fmaxf(track.height - size, 1);

    LastItem last = ui->last;
    ui_push_scope(ui, ui_pop_scope)->disabled = false;
    UiItem item = ui_area(ui, "Scroll bar", track);
    float mouse = ui->mouse.position.y - track.y;
    if (item.pressed) {
        float along = mouse - (float)(travel * scroll / range);
        ui->grab.y = along >= 0 && along <= size ? along : size / 2;
    }
    // A press on the thumb alone must not round the position to the nearest of its pixels.
    bool moves = ui->mouse.dragged[MOUSE_LEFT] || ui->grab.y == size / 2;
    if (item.held && item.button == MOUSE_LEFT && moves) {
        scroll = range * BASE_CLAMP((double)(mouse - ui->grab.y) / travel, 0, 1);
    }
    UiRect thumb = {track.x + 2, track.y + (float)(travel * scroll / range), track.width - 4, size};
    ui_draw_rect(ui, thumb, item.hovered || item.held ? 0xffffff55u : 0xffffff28u, 3);
    ui_pop_scope(ui);
    ui->last = last;
    return scroll;
}

static bool overflows(float content_height, UiRect rect) {
    return content_height > rect.height + 0.5f;
}

void ui_open_layout(Ui *ui, UiRect rect, UiPoint padding, bool scrolls) {
    Scope *scope = ui->scope;
    Layout *layout = BASE_ARENA_NEW(&ui->arena, Layout, 1);
    *layout = (Layout){.id = scope->id,
                       .memory = scrolls ? ui_memory(ui, scope->id) : NULL,
                       .rect = rect,
                       .padding = padding,
                       .left = rect.x + padding.x,
                       .right = rect.x + rect.width - padding.x,
                       .gap = UI_GAP,
                       .cursor = {rect.x + padding.x, rect.y + padding.y}};
    Memory *memory = layout->memory;
    bool scrolling = memory && overflows(memory->content_size.y, rect);
    if (scrolling) {
        float wheel = ui->hover.wheel == layout->id ? ui->mouse.wheel.y : 0;
        memory->scroll = BASE_CLAMP(memory->scroll - wheel * WHEEL_STEP, 0,
                                    memory->content_size.y - rect.height);
        layout->cursor.y -= memory->scroll;
        layout->right = fminf(layout->right, rect.x + rect.width - SCROLL_BAR_WIDTH - 2);
    } else if (memory) {
        memory->scroll = 0;
    }
    layout->content_bottom = layout->cursor.y;
    scope->layout = layout;
    scope->property = NULL;
    scope->clip = ui_rect_intersect(scope->clip, rect);
    ui_add_hit(ui, (Hit){layout->id, rect, .is_region = true, .takes_wheel = scrolling});
}

UiPoint ui_close_layout(Ui *ui) {
    const Layout *layout = ui->scope->layout;
    Memory *memory = layout->memory;
    UiPoint size = {layout->wanted_width + 2 * layout->padding.x,
                    layout->content_bottom + layout->padding.y - layout->rect.y};
    if (!memory) {
        return size;
    }
    size.y += memory->scroll;
    bool scrolling = overflows(size.y, layout->rect);
    float most = fmaxf(size.y - layout->rect.height, 0);
    float scroll = BASE_CLAMP(memory->scroll + layout->scroll_by, 0, most);
    if (scrolling) {
        scroll = (float)ui_scroll_bar(ui, layout->rect, scroll, size.y);
    }
    if (scrolling != overflows(memory->content_size.y, layout->rect) ||
        fabsf(scroll - memory->scroll) > 0.5f) {
        ui_request_frame(ui, 0);
    }
    memory->scroll = scroll;
    memory->content_size = size;
    return size;
}

void ui_enter_region(Ui *ui, const char *label, UiRect rect, uint32_t flags) {
    if (flags & UI_REGION_SUNKEN) {
        ui_draw_rect(ui, rect, UI_COLOR_FIELD, UI_RADIUS);
    }
    ui_push_scope(ui, ui_end_region);
    ui_name_scope(ui, label);
    float padding = flags & UI_REGION_PADDED ? UI_PADDING
                    : flags & UI_REGION_BAR  ? (float)UI_GAP
                                             : 0;
    ui_open_layout(ui, rect, (UiPoint){padding, padding},
                   !(flags & (UI_REGION_FIXED | UI_REGION_BAR)));
}

void ui_begin_region(Ui *ui, const char *label, float width, float height, uint32_t flags) {
    UiRect rect = ui_allocate(ui, width, height);
    ui_report(ui, label, rect, NULL, UI_STATE_CONTAINER);
    ui_enter_region(ui, label, rect, flags);
}

void ui_end_region(Ui *ui) {
    const Layout *layout = ui->scope->layout;
    ui_close_layout(ui);
    ui_pop_scope(ui);
    ui_passive_item(ui, layout->id, NULL, layout->rect);
}

void ui_reveal_item(Ui *ui) {
    Layout *layout = ui->scope->layout;
    UiRect item = ui->last.item.rect;
    float above = item.y - layout->padding.y - layout->rect.y;
    float below = item.y + item.height + layout->padding.y - layout->rect.y - layout->rect.height;
    layout->scroll_by = above < 0 ? above : fmaxf(fminf(below, above), 0);
}

bool ui_region_hovered(const Ui *ui) {
    return ui_mouse_over(ui, ui->scope->layout->rect);
}

float ui_splitter(Ui *ui, const char *label, UiRect bar, bool stacked) {
    UiItem item = ui_area(ui, label, bar);
    float offset = stacked ? ui->mouse.position.y - bar.y : ui->mouse.position.x - bar.x;
    bool held = item.held && item.button == MOUSE_LEFT;
    ui->grab.x = item.pressed ? offset : ui->grab.x;
    if (item.hovered || held) {
        ui->cursor = stacked ? CURSOR_RESIZE_Y : CURSOR_RESIZE_X;
        ui_draw_rect(ui, ui_rect_inset(bar, 1, 1), ui_color_fade(UI_COLOR_ACCENT, held ? 1 : 0.6f),
                     1);
    }
    return held ? offset - ui->grab.x : 0;
}

void ui_split(Ui *ui, const char *label, bool stacked, float *first_size, UiRect panes[2]) {
    UiRect (*cut)(UiRect *, float) = stacked ? ui_cut_top : ui_cut_left;
    UiRect rest = ui_allocate(ui, 0, 0);
    float room = (stacked ? rest.height : rest.width) - UI_GAP;
    float least = fminf(SMALLEST_PANE, room / 2);
    float size = BASE_CLAMP(*first_size, least, room - least);
    panes[0] = cut(&rest, size);
    UiRect bar = cut(&rest, UI_GAP);
    panes[1] = rest;
    float moved = ui_splitter(ui, label, bar, stacked);
    if (moved != 0) {
        *first_size = BASE_CLAMP(size + moved, least, room - least);
    }
}

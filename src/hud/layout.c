/// Sizes go up the tree and rectangles come down it: first across, and then, once it is known
/// where text wraps, downwards.
#include "hud/state.h"

/// The width that wrapping text asks for, at most, in ems.
#define READABLE_WIDTH 24

typedef struct Item {
    HudParts parts;
    float wanted; ///< On the axis that is being laid out.
} Item;

typedef struct Layout {
    Hud *hud;
    HudBox *boxes;
    Item *items;
    int axis;
} Layout;

HudRect hud_rect_intersect(HudRect a, HudRect b) {
    HudRect both;
    for (int axis = 0; axis < 2; axis++) {
        both.at[axis] = fmaxf(a.at[axis], b.at[axis]);
        float end = fminf(a.at[axis] + a.size[axis], b.at[axis] + b.size[axis]);
        both.size[axis] = fmaxf(end - both.at[axis], 0);
    }
    return both;
}

HudRect hud_rect_inset(HudRect rect, float x, float y) {
    return (HudRect){{rect.at[0] + x, rect.at[1] + y},
                     {fmaxf(rect.size[0] - 2 * x, 0), fmaxf(rect.size[1] - 2 * y, 0)}};
}

static bool runs_along(const HudParts *parts, int axis) {
    return parts->layout && parts->layout->direction == (axis ? ORR_HUD_COLUMN : ORR_HUD_ROW);
}

static bool scrolls(const HudParts *parts) {
    return parts->layout && parts->layout->scrolls;
}

/// A modal window takes no place in its canvas's row or column.
static bool stands_apart(const HudParts *parts) {
    return parts->window && parts->window->modal;
}

// Measuring

static float measure_label(const Layout *layout, uint32_t index) {
    const HudParts *parts = &layout->items[index].parts;
    if (!parts->label ||
        (layout->axis ? !!parts->window : hud_is_kind(parts, ORR_WIDGET_TEXT_BOX))) {
        return 0;
    }
    float width =
        layout->axis ? layout->boxes[index].content.size[0] : READABLE_WIDTH * hud_em(parts);
    HudTextDesc desc = hud_label_desc(layout->hud, parts, width);
    HudTextMetrics metrics = hud_text_metrics(hud_text_layout(hud_text(layout->hud), &desc));
    float room_for_cross = parts->window ? 3 * hud_em(parts) : 0;
    return layout->axis ? ceilf(metrics.height) : ceilf(metrics.width) + room_for_cross;
}

/// Children that share a line's spare room each need their share to be as much as they want.
static float measure_children(const Layout *layout, uint32_t index) {
    const HudParts *parts = &layout->items[index].parts;
    float largest = 0, fixed = 0, shares = 0, share = 0, gap = 0;
    HUD_EACH_CHILD (child, layout->boxes, index) {
        const Item *item = &layout->items[child];
        float fill = item->parts.element->fill[layout->axis];
        float size = fill > 0 ? item->parts.element->size[layout->axis] : item->wanted;
        largest = fmaxf(largest, item->wanted);
        fixed += gap + size;
        gap = parts->layout ? parts->layout->gap : 0;
        if (fill > 0) {
            shares += fill;
            share = fmaxf(share, (item->wanted - size) / fill);
        }
    }
    return runs_along(parts, layout->axis) ? fixed + shares * share : largest;
}

static float measure(const Layout *layout, uint32_t index) {
    const HudParts *parts = &layout->items[index].parts;
    int axis = layout->axis;
    float size = parts->element->size[axis];
    bool fills = parts->element->fill[axis] > 0;
    if (size != 0 && !fills) {
        return fmaxf(size, 0);
    }
    float insets[2];
    hud_insets(parts, axis, insets);
    float contents = fmaxf(measure_label(layout, index), hud_least_size(parts, axis));
    if (!(fills && scrolls(parts) && runs_along(parts, axis))) {
        contents = fmaxf(contents, measure_children(layout, index));
    }
    return fmaxf(contents + insets[0] + insets[1], size);
}

// Arranging

/// Puts a child at its anchor in its parent's content.
static void anchor(const Layout *layout, uint32_t child, const HudRect *content) {
    const Item *item = &layout->items[child];
    const OrrHudElement *element = item->parts.element;
    int axis = layout->axis;
    float room = content->size[axis];
    float size = element->fill[axis] > 0
                     ? fmaxf(element->fill[axis] * room + element->size[axis], 0)
                     : item->wanted;
    // What is too big for a scroll container must start where scrolling can reach it.
    bool scrolled = scrolls(&layout->items[layout->boxes[child].parent].parts);
    float spare = scrolled ? fmaxf(room - size, 0) : room - size;
    HudRect *rect = &layout->boxes[child].rect;
    rect->at[axis] = content->at[axis] + element->anchor[axis] * spare + element->offset[axis];
    rect->size[axis] = size;
}

static void line_up(const Layout *layout, uint32_t index) {
    const OrrHudLayout *line = layout->items[index].parts.layout;
    const HudRect *content = &layout->boxes[index].content;
    int axis = layout->axis;
    float spare = content->size[axis] + line->gap, shares = 0;
    HUD_EACH_CHILD (child, layout->boxes, index) {
        const Item *item = &layout->items[child];
        float fill = fmaxf(item->parts.element->fill[axis], 0);
        if (!stands_apart(&item->parts)) {
            spare -= line->gap + (fill > 0 ? item->parts.element->size[axis] : item->wanted);
            shares += fill;
        }
    }
    spare = fmaxf(spare, 0);
    float at = content->at[axis] + (shares > 0 ? 0 : spare * line->justify);
    HUD_EACH_CHILD (child, layout->boxes, index) {
        const Item *item = &layout->items[child];
        const OrrHudElement *element = item->parts.element;
        if (stands_apart(&item->parts)) {
            continue;
        }
        float size = item->wanted;
        if (element->fill[axis] > 0) {
            float share = element->size[axis] + spare * element->fill[axis] / shares;
            size = fmaxf(share, line->scrolls ? size : 0);
        }
        HudBox *box = &layout->boxes[child];
        box->rect.at[axis] = at + element->offset[axis];
        box->rect.size[axis] = size;
        box->in_line = true;
        at += size + line->gap;
    }
}

static void scroll_children(const Layout *layout, uint32_t index) {
    const HudParts *parts = &layout->items[index].parts;
    HudBox *box = &layout->boxes[index];
    int axis = layout->axis;
    HUD_EACH_CHILD (child, layout->boxes, index) {
        const HudRect *rect = &layout->boxes[child].rect;
        float end = rect->at[axis] + rect->size[axis] - box->content.at[axis];
        box->extent[axis] = fmaxf(box->extent[axis], end);
    }
    if (scrolls(parts)) {
        box->scroll[axis] =
            hud_clamp(parts->layout->scroll[axis], 0, hud_scroll_range(box, parts, axis));
        HUD_EACH_CHILD (child, layout->boxes, index) {
            layout->boxes[child].rect.at[axis] -= box->scroll[axis];
        }
    }
}

/// The box has its own rectangle by now, and gives its children theirs.
static void arrange(const Layout *layout, uint32_t index) {
    const HudParts *parts = &layout->items[index].parts;
    HudBox *box = &layout->boxes[index];
    int axis = layout->axis;
    float insets[2];
    hud_insets(parts, axis, insets);
    box->content.at[axis] = box->rect.at[axis] + insets[0];
    box->content.size[axis] = fmaxf(box->rect.size[axis] - insets[0] - insets[1], 0);
    HUD_EACH_CHILD (child, layout->boxes, index) {
        anchor(layout, child, &box->content);
    }
    if (runs_along(parts, axis)) {
        line_up(layout, index);
    }
    scroll_children(layout, index);
}

static HudRect clip_within(const HudBox *box, const HudParts *parts) {
    HudRect inside = box->rect;
    if (parts->window) {
        float title = hud_title_bar(box, parts).size[1];
        inside.at[1] += title;
        inside.size[1] -= title;
    }
    return scrolls(parts) ? hud_rect_intersect(box->clip, inside) : box->clip;
}

void hud_lay_out(Hud *hud) {
    uint32_t count = (uint32_t)hud->boxes.count;
    HudBox *boxes = hud->boxes.items;
    Layout layout = {hud, boxes, base_alloc(MEMORY_GENERAL, (count + 1) * sizeof(Item))};
    for (uint32_t i = 0; i < count; i++) {
        layout.items[i].parts = hud_parts(hud, &boxes[i]);
    }
    for (layout.axis = 0; layout.axis < 2; layout.axis++) {
        for (uint32_t i = count; i-- > 0;) {
            layout.items[i].wanted = boxes[i].canvas == i ? 0 : measure(&layout, i);
        }
        for (uint32_t i = 0; i < count; i++) {
            arrange(&layout, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t parent = boxes[i].parent;
        boxes[i].clip =
            parent == i ? boxes[i].rect : clip_within(&boxes[parent], &layout.items[parent].parts);
    }
    base_free(layout.items);
}

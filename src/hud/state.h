/// What a Hud holds, and what this folder's files ask of each other.
#pragma once

#include "base/map.h"
#include "hud/input.h"
#include "world/watch.h"

struct Hud {
    OrrWorld *world;
    AssetProject *project;
    HudText *text;
    HudStrings *strings;
    WorldWatch *looks, *tree, *states; ///< Only once a canvas has shown.

    float view[2], zoom;
    OrrEntity revealed;
    bool is_stale;
    OrrName language; ///< The last that the world asked for.
    uint64_t world_version, strings_version, atlas_version;
    uint64_t revision, painted;

    EntityArray canvases; ///< Those that show, from back to front.
    HudBoxes boxes;
    /// For each entity's index, its box. Nodes that lie between boxes have HUD_NO_BOX.
    Map places;
    HudQuads quads;
};

#define HUD_NO_BOX UINT32_MAX

/// Loops over the indices of a box's children.
#define HUD_EACH_CHILD(child, boxes, parent)                                                       \
    for (uint32_t child = (parent) + 1; (child) < (boxes)[parent].end; (child) = (boxes)[child].end)

/// An entity's components, or NULL for those that it lacks. Valid until a structural change.
typedef struct HudParts {
    const OrrHudCanvas *canvas; ///< That it is on.
    const OrrHudElement *element;
    const OrrHudLayout *layout;
    const OrrHudPanel *panel;
    const OrrHudImage *image;
    const OrrHudLabel *label;
    const OrrHudWidget *widget;
    const OrrHudWindow *window;
    const OrrHudDrag *drag;
} HudParts;

static inline uint32_t hud_index(const Hud *hud, const HudBox *box) {
    return (uint32_t)(box - hud->boxes.items);
}

static inline bool hud_is_kind(const HudParts *parts, OrrHudWidgetKind kind) {
    return parts->widget && parts->widget->kind == kind;
}

/// Unlike BASE_CLAMP, it turns a NaN into a bound. `low` wins if the bounds cross.
static inline float hud_clamp(float value, float low, float high) {
    return fmaxf(fminf(value, high), low);
}

// boxes.c

/// Lists the canvases that show. Returns whether the list is another than it was.
bool hud_find_canvases(Hud *hud);
/// Makes a box for all that shows on them, as yet without its rectangles.
void hud_collect_boxes(Hud *hud);

// layout.c

void hud_lay_out(Hud *hud);
HudRect hud_rect_intersect(HudRect a, HudRect b);
HudRect hud_rect_inset(HudRect rect, float x, float y);

// parts.c: where the pieces of a widget are, for layout, painting and the pointer alike.

/// The gap beside a scroll container's contents, which its bar is in.
#define HUD_GUTTER 14.0f

HudParts hud_parts(const Hud *hud, const HudBox *box);
/// The size of the element's text, which its widget is in proportion to.
float hud_em(const HudParts *parts);
/// The room between the element's edges and its contents: before them and after, on an axis.
void hud_insets(const HudParts *parts, int axis, float insets[2]);
/// The smallest size of a widget's contents.
float hud_least_size(const HudParts *parts, int axis);
HudRect hud_title_bar(const HudBox *box, const HudParts *parts);
HudRect hud_close_button(const HudBox *box, const HudParts *parts);
/// The box of a checkbox, or the circle of a radio button.
HudRect hud_check_mark(const HudBox *box, const HudParts *parts);
/// What the middle of a slider's knob travels along.
HudRect hud_slider_track(const HudBox *box, const HudParts *parts);
/// How far a slider or a bar is along its range, from 0 to 1.
float hud_fraction(const OrrHudWidget *widget);
/// How far a box can scroll. Zero unless it is a scroll container.
float hud_scroll_range(const HudBox *box, const HudParts *parts, int axis);
HudRect hud_scroll_track(const HudBox *box, int axis);
HudRect hud_scroll_thumb(const HudBox *box, int axis);

/// For an element with a label. `width` is what it wraps at, if it wraps.
HudTextDesc hud_label_desc(Hud *hud, const HudParts *parts, float width);
/// Where its lines are aligned and centred.
HudRect hud_label_area(const HudBox *box, const HudParts *parts);

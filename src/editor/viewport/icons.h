/// Icons for nodes that have nothing else to click on, and what a click on a picture selects. The
/// Scene and Game views share both.
#pragma once

#include "editor/viewport/lens.h"
#include "editor/viewport/picture.h"
#include "editor/viewport/roster.h"
#include "inspect/search.h"

/// That of the renderer's outlines.
#define VIEWPORT_SELECTED_COLOR 0xffad40ffu

typedef struct ViewportIcon {
    OrrEntity node;
    UiPoint point;
    float depth;
    bool covered; ///< A marker that would lie mostly under a nearer one, and so isn't drawn.
} ViewportIcon;

typedef struct ViewportIconsDesc {
    const Panel *panel;
    ViewportLens lens;
    UiRect rect;
    const EntityArray *nodes; ///< Lights and cameras to show. May be NULL.
    bool markers;             ///< Shows every node that has no mesh instead.
} ViewportIconsDesc;

/// A zeroed one is ready to use.
typedef struct ViewportIcons {
    ViewportIconsDesc desc;                  ///< Of the last update.
    BASE_ARRAY(ViewportIcon) shown;          ///< Farthest first.
    ViewportRoster meshless;                 ///< Open while there are markers.
    const InspectSearch *filter, *highlight; ///< Hide and dim markers. Either may be NULL.
    size_t cursor;                           ///< The next node to consider.
    size_t unseen;                           ///< How many haven't been since the last change.
    uint64_t seen_version;
} ViewportIcons;

// icons.c

void viewport_icons_update(ViewportIcons *icons, const ViewportIconsDesc *desc);
/// Call it before the world is destroyed.
void viewport_icons_free(ViewportIcons *icons);
/// Observers see each as "Icons/name".
void viewport_icons_draw(const ViewportIcons *icons, OrrEntity hovered);
/// Both pass over locked nodes.
OrrEntity viewport_icon_at(const ViewportIcons *icons, UiPoint point);
void viewport_icons_within(const ViewportIcons *icons, UiRect rect, EntityArray *nodes);

// select.c

/// The prefab instance that a node is a part of, unless that or something in it is active.
OrrEntity viewport_closed_instance(const Panel *panel, OrrEntity node);
/// Completes a click, with the modifiers that are held.
void viewport_select_at(const Panel *panel, ViewportPicture *picture, const ViewportIcons *icons,
                        UiPoint point);

/// Which icon stands for a node, in every panel.
#pragma once

#include "ui/draw.h"
#include "world/world.h"

/// Stands for a kind of thing that has no icon of its own.
#define EDITOR_NO_ICON "puzzle"

typedef struct NodeIcon {
    const char *name;
    UiColor color;
} NodeIcon;

/// A node doesn't know whether a skin uses it, so the caller says.
NodeIcon editor_node_icon(const OrrWorld *world, OrrEntity node, bool is_joint);
/// For a feature or an archetype, whose icon is the user's and may not exist. `rgb` is 0xRRGGBB.
NodeIcon editor_kind_icon(const char *name, uint32_t rgb);

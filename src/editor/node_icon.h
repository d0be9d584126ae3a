/// Which icon stands for a node, in every panel.
#pragma once

#include "ui/draw.h"
#include "world/world.h"

typedef struct NodeIcon {
    const char *name;
    UiColor color;
} NodeIcon;

/// A node doesn't know whether a skin uses it, so the caller says.
NodeIcon editor_node_icon(const OrrWorld *world, OrrEntity node, bool is_joint);

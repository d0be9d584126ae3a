/// The inside of a Dock. A closed panel keeps its tab, hidden, and a part of the tree with no
/// open tab takes no room: so reopening restores the layout exactly.
#pragma once

#include "base/array.h"
#include "ui/dock.h"

typedef struct DockTab {
    OrrName panel;
    bool open;
} DockTab;

/// A split if it has children, and otherwise a stack of tabs.
typedef struct DockNode {
    struct DockNode *parent;
    struct DockNode *children[2];
    bool vertical; ///< The first child is above the second.
    float share;   ///< The first child's.
    BASE_ARRAY(DockTab) tabs;
    OrrName front; ///< An open tab, if there is one.
} DockNode;

typedef struct DockWindow {
    DockNode *root; ///< NULL only in the main window.
    UiRect rect;    ///< With no width, it is yet to be centred on the screen.
} DockWindow;

struct Dock {
    BASE_ARRAY(DockWindow) windows; ///< The main one, and then floating ones from back to front.
    OrrName focused;
    uint64_t revision;
};

DockNode *ui_dock_node_create(DockNode *parent);
bool ui_dock_node_shows(const DockNode *node);
/// The stack that has the panel's tab, open or closed, or NULL.
DockNode *ui_dock_find(const Dock *dock, OrrName panel);
/// Moves a panel into `target`'s stack, ahead of the tab `before`, or last if that is zero.
void ui_dock_stack(Dock *dock, OrrName panel, OrrName target, OrrName before);
/// Also raises its window.
void ui_dock_focus(Dock *dock, OrrName panel);

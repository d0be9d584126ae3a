/// One frame's view of a dock. It is a copy, since panels may change the dock as they are built.
#pragma once

#include "ui/dock_tree.h"
#include "ui/internal.h"

#define TAB_BAR_HEIGHT 28.0f
#define TAB_DRAG_TYPE "dock tab"

typedef struct TabView {
    OrrName panel;
    DockPanelInfo info;
    UiRect rect;
} TabView;

typedef struct StackView {
    UiRect rect;
    uint32_t layer;
    TabView *tabs; ///< The open ones.
    size_t tab_count;
    const TabView *front;
} StackView;

typedef struct DockView {
    Ui *ui;
    Dock *dock;
    const DockHost *host;
    UiRect rect;
    BASE_ARRAY(StackView) stacks;
} DockView;

/// Previews where the tab that is being dragged would go, and puts it there when it is let go.
void ui_dock_drop_tab(const DockView *view);
/// Where a panel floats when it is torn from `stack` with its tab at `position`.
UiRect ui_dock_torn_rect(const StackView *stack, UiPoint position);

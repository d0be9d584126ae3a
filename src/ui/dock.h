/// Where panels are: a tree of splits whose leaves are stacks of tabs, and floating windows that
/// each hold such a tree. Panels are known by name. This is the model, which needs no Ui.
#pragma once

#include "base/buffer.h"
#include "ui/ui.h"

typedef struct Dock Dock;

typedef enum DockSide { DOCK_CENTER, DOCK_LEFT, DOCK_RIGHT, DOCK_TOP, DOCK_BOTTOM } DockSide;

Dock *ui_dock_create(void);
void ui_dock_destroy(Dock *dock);

/// Opens or moves a panel: to the end of `target`'s stack, or to one side of it with `share` of
/// its room. A NULL or closed target is the whole main area.
///
///     ui_dock_place(dock, "Viewport", NULL, DOCK_CENTER, 0);
///     ui_dock_place(dock, "Inspector", NULL, DOCK_RIGHT, 0.25f);
///     ui_dock_place(dock, "History", "Inspector", DOCK_CENTER, 0);
void ui_dock_place(Dock *dock, const char *panel, const char *target, DockSide side, float share);
void ui_dock_float(Dock *dock, const char *panel, UiRect rect);
/// Remembers the place.
void ui_dock_close(Dock *dock, const char *panel);
/// Brings a panel to the front and focuses it. A closed one returns to where it last was, and
/// one that was never open floats.
void ui_dock_show(Dock *dock, const char *panel);

bool ui_dock_is_open(const Dock *dock, const char *panel);
/// Open, and the front tab of its stack.
bool ui_dock_is_visible(const Dock *dock, const char *panel);
/// The panel that has the keyboard, or NULL.
const char *ui_dock_focused(const Dock *dock);
/// The open panels by index, then NULL.
const char *ui_dock_panel(const Dock *dock, size_t index);
/// Goes up with each change that is worth saving.
uint64_t ui_dock_revision(const Dock *dock);

/// Appends versioned JSON.
void ui_dock_save(const Dock *dock, Buffer *json);
/// Leaves the dock as it was on failure.
bool ui_dock_load(Dock *dock, const char *json, size_t size, OrrError *error);

// The view

typedef struct DockPanelInfo {
    const char *title; ///< NULL is the panel's name.
    const char *icon;
    uint32_t flags; ///< UiRegionFlags, for its contents.
} DockPanelInfo;

typedef struct DockHost {
    void *user;
    DockPanelInfo (*describe)(void *user, const char *panel);
    /// Builds a visible panel's contents. Whatever it leaves open is unwound. It may change the
    /// dock, but not destroy it.
    void (*build)(void *user, Ui *ui, const char *panel);
} DockHost;

/// Shows the dock in `rect` and lets the user rearrange it. Observers see contents under their
/// panel's name, tabs as "Tabs/name" and "Tabs/name/Close", and whole panels as "Panels/name".
void ui_dock(Ui *ui, Dock *dock, UiRect rect, const DockHost *host);

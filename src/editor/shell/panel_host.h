/// The panels that exist: their lifetimes, their failures, and their place in the dock.
#pragma once

#include "editor/panel.h"

typedef struct HostedPanel {
    Panel panel;
    uint64_t focused_at; ///< Higher had the focus later.
    UiRect rect;         ///< Where it was last drawn, and:
    uint64_t drawn_at;   ///< Higher is further to the front.
    bool failed;
    bool reset_wanted;
    OrrError error;
} HostedPanel;

typedef struct PanelHost {
    BASE_ARRAY(HostedPanel *) all; ///< The first of a kind comes before the others.
    uint64_t clock;
    /// While a panel is maximised, this dock holds just that one and shows in place of the
    /// editor's.
    Dock *solo;
    uint64_t revision_under_solo;
} PanelHost;

/// Adds the kinds' commands, preferences and first panels. `kinds` ends in NULL.
void shell_panels_add_kinds(Editor *editor, const PanelDesc *const *kinds);
/// Runs each `create`, which can rely on the preferences being loaded.
void shell_panels_start(Editor *editor);
void shell_panels_destroy(Editor *editor);

void shell_panels_open_document(Editor *editor);
void shell_panels_close_document(Editor *editor);

/// Makes the panels that the dock names and ends the extra ones that it doesn't. Closes tabs
/// that name no kind.
void shell_panels_match_dock(Editor *editor);
void shell_panels_update(Editor *editor);
void shell_panels_build(Editor *editor, UiRect rect);

/// Offers a dropped file to the panel at the point. Returns whether that took it.
bool shell_panels_take_file(Editor *editor, UiPoint point, const char *path);

/// The focused panel fills the window until this ends it, or another panel is wanted.
void shell_panels_maximise(Editor *editor, bool on);

/// NULL if none has the focus.
Panel *shell_focused_panel(const Editor *editor);
bool shell_is_typing_in_console(const Editor *editor);

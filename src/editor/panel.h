/// What a panel is, and what it may ask of the editor. Panels read, draw and post commands.
///
/// Each frame drains the command queue, updates the renderer, calls every panel's `update` and
/// then the visible ones' `draw`. So the world holds still through both, a panel may draw its
/// render views there, and what it posts shows on the next frame, which follows at once.
#pragma once

#include "edit/command.h"
#include "editor/editor.h"

/// The editor fills this in and keeps it current. A panel's address never changes.
struct Panel {
    const PanelDesc *desc;
    const char *name; ///< On its tab: "Scene", "Scene 2".
    void *state;      ///< `state_size` bytes, zeroed before `create`.
    /// The first panel of its kind. That exists even while closed, so it can hold what they share.
    Panel *first;
    bool visible; ///< It is the front tab of its stack.
    bool focused;
    const char *title; ///< The panel may set this, to show on its tab in place of the name.

    Editor *editor;
    Ui *ui;
    Gpu *gpu;
    RenderDevice *device;
    Jobs *jobs;         ///< May be NULL.
    Cvars *preferences; ///< The user's, with those that every kind of panel declares.
    Cvars *settings;    ///< This panel's own. Switching workspace changes them, so read them anew.

    // Set from `open_document` to `close_document`, outside which only `create` and `destroy` run.
    EditDocument *document;
    AssetProject *project; ///< The next document may have another.
    OrrWorld *world;
    EditSelection *selection;
    Renderer *renderer;
};

/// A kind of panel. Only `name`, `icon` and `draw` are required. Add it to editor/panels.c.
///
/// Resetting a panel closes the document for it, destroys it, and starts it again.
struct PanelDesc {
    const char *name;
    const char *icon;
    uint32_t flags; ///< UiRegionFlags, for its contents.
    bool multiple;  ///< The Window menu can open more of them.
    size_t state_size;

    void (*create)(Panel *panel);
    void (*destroy)(Panel *panel);
    /// The place to make, and to destroy, watches and render views.
    void (*open_document)(Panel *panel);
    void (*close_document)(Panel *panel);
    /// Every frame, even while hidden or closed. It builds no widgets. Call render_update again
    /// after changing highlights.
    void (*update)(Panel *panel);
    /// After a failure the panel shows the error and a Reset button, and isn't updated or drawn.
    bool (*draw)(Panel *panel, OrrError *error);
    /// Where the Create menu and imports put things, in world space. The editor asks the panel
    /// with this function that last had the focus.
    vec3s (*spawn_position)(Panel *panel);
    /// Offers a file that was dropped on the panel from outside. One that isn't taken is opened.
    bool (*drop_file)(Panel *panel, const char *path);

    /// Rows for the command table, whose handlers find their panel with editor_call_panel. A
    /// `menu` of "View" or "Edit", say, puts one in the menu bar.
    const ScriptRow *commands;
    size_t command_count;
    /// Adds rows that aren't known until it runs to editor_commands, with `first` as their user.
    void (*add_commands)(Panel *first);
    /// Like `commands`, but their shortcuts apply only while such a panel has the focus, and then
    /// win.
    const ScriptRow *focus_commands;
    size_t focus_command_count;

    const CvarDesc *preferences; ///< Saved for the user.
    size_t preference_count;
    const CvarDesc *settings; ///< Saved with the workspace, for each panel of the kind.
    size_t setting_count;
};

// Commands

/// For a panel's row: the panel of that kind that last had the focus, or else the first.
Panel *editor_call_panel(const ScriptCall *call);
/// Runs a row of the table as its menu item would. Useful ones of the editor's own are
/// "import-file", "open-file" and "preferences".
void editor_invoke(Editor *editor, const char *command);
/// What the user has bound the row to, or zero. For tooltips.
Chord editor_shortcut(const Editor *editor, const char *command);
/// Each builds a widget from the row's title, icon, shortcut and state, which runs the row.
void editor_menu_item(Editor *editor, const char *command);
void editor_tool_button(Editor *editor, const char *command);
/// A menu item for each, or for NULL a separator.
void editor_menu_list(Editor *editor, const char *const *commands, size_t count);
/// Builds the items and submenus of a menu such as "Create", into the open popup.
void editor_menu_items(Editor *editor, const char *menu);

// The rest of the editor

typedef enum NoticeKind { NOTICE_INFO, NOTICE_SUCCESS, NOTICE_WARNING, NOTICE_ERROR } NoticeKind;

/// Shows a notification and logs it. Warnings and errors given to base_log are shown too.
void editor_notify(Editor *editor, NoticeKind kind, const char *format, ...) ORR_PRINTF(3, 4);
/// Shows a hint in the status bar for this frame, such as what the mouse buttons do.
void editor_set_hint(Editor *editor, const char *text);
/// Asks for another frame. Nothing is drawn while nothing happens, so animations ask on each.
void editor_request_redraw(Editor *editor);
/// Shows work in the status bar for this frame, unless other work is shown. With no total, its
/// length is unknown.
void editor_report_progress(Editor *editor, const char *text, size_t done, size_t total);

/// Brings a panel that is open to the front, and leaves the focus where it is.
void editor_raise_panel(Editor *editor, const char *name);
/// Opens a panel if it is closed, brings it to the front and focuses it.
void editor_show_panel(Editor *editor, const char *name);
/// What a click on a picture does with the modifiers that are held: Ctrl toggles, and Shift adds.
EditSelectMode editor_select_mode(const Ui *ui);
/// Asks whichever panels list the entity to scroll to it.
void editor_reveal(Editor *editor, OrrEntity entity);
/// For `update`: what was asked for during the last frame, or none.
OrrEntity editor_revealed(const Editor *editor);

// Files

typedef struct PathRequest {
    const char *title, *verb; ///< Of the dialog, and on its button.
    const char *extensions;   ///< Parted by spaces. NULL lists every file.
    bool folders;             ///< A folder will do.
    const char *start;        ///< The folder to show. It may be NULL, and needn't last.
    void (*chosen)(Editor *editor, void *user, const char *path);
    void *user;
    const char *new_name; ///< Asks for a scene file to write, and suggests this name.
    bool may_replace;     ///< That may be a file which exists, if the user agrees.
} PathRequest;

/// Opens the file dialog, which copies `title` and `new_name`. Cancelling doesn't call `chosen`.
void editor_choose_path(Editor *editor, const PathRequest *request);
/// Closes it, if it was opened with this `user`.
void editor_forget_path_request(Editor *editor, const void *user);

/// Where the Create menu would put something.
vec3s editor_spawn_position(Editor *editor);
/// Posts the command, which has no targets, with each path as its `text`, as one step. Models that
/// need it are first imported on another thread, and the user is asked about their lost textures.
void editor_place_files(Editor *editor, const char *const *paths, size_t count,
                        const EditCommand *command);
/// Imports a model again, passing over the cache.
void editor_reimport(Editor *editor, const char *path);

// Drag and drop

/// The type of a drag whose data is an EditorDrag, for ui_drag_source and ui_drop_target.
#define EDITOR_DRAG_ENTITY "entity"

/// Nodes or library objects. They may have been destroyed since the drag began.
typedef struct EditorDrag {
    OrrEntity entity; ///< The one that was picked up.
    bool selection;   ///< The whole selection comes with it.
} EditorDrag;

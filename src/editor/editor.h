/// The editor as a whole, for the program, benchmarks and tests. Panels include editor/panel.h.
#pragma once

#include "base/cvar.h"
#include "edit/document.h"
#include "render/render.h"
#include "script/table.h"
#include "ui/dock.h"

typedef struct Editor Editor;
typedef struct Panel Panel;
typedef struct PanelDesc PanelDesc;
typedef struct UiPainter UiPainter;

/// Zeroed fields take their defaults.
typedef struct EditorDesc {
    const char *path;   ///< The scene or project to open. NULL starts with an empty scene.
    bool opens_sample;  ///< Starts on the user's copy of `sample` instead.
    bool launcher;      ///< Starts by listing recent projects.
    const char *sample; ///< A project that the launcher offers a copy of. May be NULL.
    bool headless;      ///< No window: frames are painted off screen.
    bool null_gpu;      ///< Nothing is drawn, and no driver is needed. Implies `headless`.
    /// Must outlive the editor. With NULL there are no threads, and a file opens within a frame.
    Jobs *jobs;
    uint32_t width, height; ///< Of the window, in points. Zero is as it last was.
    /// Holds preferences and workspaces. NULL is Orrery's folder in the user's configuration.
    const char *config_folder;
    bool no_journal;                  ///< Edits aren't recorded for recovery.
    const PanelDesc *const *panels;   ///< Kinds to add to the built-in ones. Ends in NULL.
    struct LinkRecording **recording; ///< One to show. The editor takes it, and leaves NULL.
} EditorDesc;

/// Opens a window and returns when the user quits. Fails if there is no display or no Vulkan, or
/// if there is no file at `path`.
bool editor_run(const EditorDesc *desc, OrrError *error);

/// With threads the scene may still be loading on return: see editor_is_loading.
Editor *editor_create(const EditorDesc *desc, OrrError *error);
/// Saves preferences and workspaces, and discards unsaved edits. Accepts NULL.
void editor_destroy(Editor *editor);

void editor_push_event(Editor *editor, const Event *event);
/// Drains the command queue, updates the renderer and builds the interface. The frame's scale is
/// the display's, which the user's own multiplies.
void editor_frame(Editor *editor, const UiFrame *frame);
/// Paints the last frame to the window or off screen, unless it looks like the one before, and
/// sends the GPU its work.
void editor_paint(Editor *editor);
/// When the next frame is due if no event comes, on the frames' clock. Infinite while idle.
double editor_next_frame_time(const Editor *editor);

/// Opens a file or a project as File > Open does, asking first if there are unsaved changes.
void editor_open(Editor *editor, const char *path);
bool editor_is_loading(const Editor *editor);
/// Whether other threads have work in hand for it, such as thumbnails or an import.
bool editor_is_working(const Editor *editor);
/// Whether the user has quit, and answered any question that raised.
bool editor_has_quit(const Editor *editor);
/// What the window's title bar says.
const char *editor_title(const Editor *editor);

/// Never NULL. These two are replaced when another scene opens, and by a mirror during play.
EditDocument *editor_document(const Editor *editor);
Renderer *editor_renderer(const Editor *editor);
/// The document's, which is watched. Outside a project it is a stand-in.
AssetProject *editor_project(const Editor *editor);

Ui *editor_ui(const Editor *editor);
Gpu *editor_gpu(const Editor *editor);
bool editor_has_null_gpu(const Editor *editor);
UiPainter *editor_painter(const Editor *editor);
Dock *editor_dock(const Editor *editor);
ScriptTable *editor_commands(const Editor *editor);
Cvars *editor_preferences(const Editor *editor);
/// By the name on its tab, or NULL.
Panel *editor_find_panel(const Editor *editor, const char *name);

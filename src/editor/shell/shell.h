/// The editor's state, for the files that make up its shell. Panels never see it.
#pragma once

#include "asset/project.h"
#include "editor/console/log.h"
#include "editor/effects/preview.h"
#include "editor/launcher/launcher.h"
#include "editor/panel.h"
#include "editor/play/play.h"
#include "editor/shell/build.h"
#include "editor/shell/commands.h"
#include "editor/shell/file_dialog.h"
#include "editor/shell/files.h"
#include "editor/shell/graphics.h"
#include "editor/shell/imports.h"
#include "editor/shell/loading.h"
#include "editor/shell/notices.h"
#include "editor/shell/palette.h"
#include "editor/shell/panel_host.h"
#include "editor/shell/preferences.h"
#include "editor/shell/question.h"
#include "editor/shell/recent.h"
#include "editor/shell/window.h"
#include "editor/shell/wording.h"
#include "editor/shell/workspaces.h"
#include "platform/window.h"
#include "render/reload.h"

/// Work that the status bar shows.
typedef struct Progress {
    const char *text; ///< NULL if there is none.
    size_t done, total;
    void (*cancel)(Editor *editor); ///< May be NULL.
} Progress;

struct Editor {
    Arena arena; ///< For what lasts as long as the editor.
    const char *config_folder;
    Jobs *jobs;
    size_t busy_tasks;
    const char *sample;
    bool null_gpu;
    bool journal;
    bool quit;

    Window *window; ///< NULL when headless.
    Gpu *gpu;
    RenderDevice *device;
    RenderReloader *shader_reloader;
    Ui *ui;
    UiPainter *painter;
    GpuTexture off_screen;
    uint64_t painted; ///< The digest of the frame on the screen, or zero.
    UiFrame frame;    ///< The last one.
    float user_scale;
    bool fullscreen;
    bool gpu_failed;
    Graphics graphics;
    Buffer title;

    EditDocument *document;
    Renderer *renderer;

    ConsoleLog log;
    Commands commands;
    Preferences preferences;
    PanelHost panels;
    Dock *dock;
    Workspaces workspaces;
    Files files;
    Loading loading;
    RecentFiles recent;
    Notices notices;
    QuestionStack questions;
    FileDialog file_dialog;
    Palette palette;
    Play play;
    Launcher launcher;
    Imports imports;
    GameBuild build;
    EffectsPreview effects;

    const char *hint;  ///< For this frame's status bar.
    Progress progress; ///< Likewise.
    OrrEntity revealed, to_reveal;
};

/// Makes `document` the one that is edited, and closes the last. NULL only closes.
void shell_set_document(Editor *editor, EditDocument *document);
/// How the editor opens every project.
AssetProjectDesc shell_project_desc(Editor *editor, const char *path);
/// How the editor opens every document. It leaves `project` to the caller.
EditDocumentDesc shell_document_desc(Editor *editor, const char *path);
/// Has the main loop run a frame. `user` is the editor. Safe on any thread.
void shell_wake(void *user);
/// The file's name, or "Untitled".
const char *shell_document_name(const Editor *editor);

/// Builds the menu bar and toolbar along the top of `area`, and takes their room out of it.
void shell_top_bars(Editor *editor, UiRect *area);
/// Likewise along the bottom, but after the panels, so that it can show their hints.
void shell_status_bar(Editor *editor, UiRect rect);
void shell_menu_bar(Editor *editor);

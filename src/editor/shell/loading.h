/// Opening a document off the main thread, and recovering work into it. The document that is
/// being edited stays until its successor has opened.
#pragma once

#include "edit/recovery.h"
#include "editor/editor.h"

typedef struct LoadRequest {
    const char *path; ///< NULL is an empty scene.
    bool untitled;
    bool at_start; ///< If it is untitled, looks for any abandoned work.
    bool recovers; ///< Replays the journal that was offered.
} LoadRequest;

typedef struct Load Load;

typedef struct Loading {
    Load *current;
    BASE_ARRAY(Load *) cancelled; ///< Still running, and thrown away when they end.
    Arena offer_arena;
    EditRecovery offer; ///< The journal that the user is being asked about.
    bool awaits_build;  ///< It needs components that the game's code has yet to describe.
} Loading;

/// A failure is reported. Call it where the document may change: before any panel's update.
void shell_load(Editor *editor, const LoadRequest *request);
/// Its two halves. The first needs only the window, so the editor can be made between them.
void shell_load_begin(Editor *editor, const LoadRequest *request);
void shell_load_await(Editor *editor);
/// Makes a document that has finished opening the current one.
void shell_loading_update(Editor *editor);
void shell_loading_dialog(Editor *editor);
void shell_loading_cancel(Loading *loading);
/// Waits for the loads that are running.
void shell_loading_destroy(Loading *loading);

/// Asks about the newest abandoned journal of the document's file or, while it has none, of any
/// untitled or recent scene.
void shell_offer_recovery(Editor *editor);
/// Replays the journal that was offered into the document. It may first wait for the game's code.
void shell_recover(Editor *editor);
/// Ends that wait.
void shell_recovery_update(Editor *editor);

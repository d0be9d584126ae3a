/// The File menu: leaving a document, saving it, and noticing that its file has changed.
///
/// Requests wait for shell_files_update, which follows the drain. So a save holds every edit made
/// before it, and no document closes under a panel or a script that is using it.
#pragma once

#include "base/file.h"
#include "editor/editor.h"

typedef enum Destination { TO_NOWHERE, TO_NEW_SCENE, TO_FILE, TO_RECOVERY, TO_QUIT } Destination;

typedef enum DepartureStage {
    DEPARTURE_REQUESTED,
    DEPARTURE_ASKING, ///< About unsaved changes. A successful save confirms it.
    DEPARTURE_CONFIRMED,
} DepartureStage;

typedef struct Departure {
    Destination to;
    DepartureStage stage;
    Buffer path;
} Departure;

typedef struct SaveRequest {
    bool pending;
    bool force;  ///< The user has agreed to overwrite what another program wrote.
    Buffer path; ///< Empty is the document's own.
} SaveRequest;

typedef struct Files {
    Departure departure;
    SaveRequest save;
    bool stopped_typing;
    EditDiskState disk; ///< What the banner shows.
    bool keeping_mine;  ///< The user has dismissed the banner for the file as it is in:
    FileInfo dismissed;
    Buffer unprotected; ///< Why unsaved edits wouldn't survive a crash. Empty if they would.
} Files;

void shell_add_file_commands(Editor *editor);
/// Those that choose or open a file (prefabs.c).
void shell_add_prefab_commands(Editor *editor);
void shell_files_destroy(Files *files);
void shell_files_update(Editor *editor);

void shell_depart(Editor *editor, Destination to, const char *path);
/// Cancels a departure that was waiting for a save.
void shell_stay(Editor *editor);
/// NULL is the document's own path, or one that the user is asked for.
void shell_save(Editor *editor, const char *path, bool force);

/// Looks at the document's file and journal. Returns whether a banner has to change.
bool shell_check_disk(Editor *editor);
/// Builds the banners, if there are any, along the top of `area`, and takes their room out of it.
void shell_disk_banner(Editor *editor, UiRect *area);

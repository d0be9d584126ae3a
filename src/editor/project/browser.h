/// The Project panel's state, for the files that make it up. Every path in it is interned.
#pragma once

#include "asset/files.h"
#include "editor/project/copy.h"
#include "editor/project/drop.h"
#include "editor/project/index.h"
#include "editor/project/listen.h"
#include "editor/project/thumbnails.h"
#include "ui/list.h"

typedef BASE_ARRAY(const char *) ProjectPathArray;

/// One file's part in something that the user did, which can be taken back.
typedef struct ProjectChange {
    const char *from;     ///< NULL if it was created.
    const char *to;       ///< NULL if it was deleted.
    AssetTrashed trashed; ///< If it was deleted.
    const char *verb;     ///< Only the first change of a step has one: "Delete".
    size_t position;      ///< Of the scene's history, to tell which Undo means.
} ProjectChange;

typedef enum ProjectDialog { PROJECT_NO_DIALOG, PROJECT_NAMING, PROJECT_DELETING } ProjectDialog;

/// The choices of the setting "project.details".
enum { PROJECT_DETAILS_IF_ROOM, PROJECT_DETAILS_ON, PROJECT_DETAILS_OFF };

/// It lasts as long as the project is open, through changes of scene.
typedef struct ProjectBrowser {
    Panel *panel;
    AssetProject *project; ///< Retained. NULL while there is only a stand-in.
    ProjectThumbnails *thumbnails;
    ProjectListener listener;
    ProjectCopier copier;

    ProjectIndex index;
    ProjectIndex next_index; ///< The task's.
    EditorTask indexing;
    bool index_stale;

    Map unfolded; ///< By the address of a folder's path.
    IndexArray tree_rows;
    bool tree_stale;
    bool tree_follows; ///< It is to scroll to the folder that shows.
    UiList tree;

    const char *folder;
    Buffer search;
    uint32_t kinds; ///< A bit for each ProjectKind to show. Zero shows all.
    IndexArray shown;
    bool shown_stale;
    UiList grid;
    size_t columns;

    Map selected;       ///< By the address of a path.
    const char *cursor; ///< Where the keyboard is, and what the details are of.
    const char *anchor; ///< Where a range starts.
    bool cursor_wanted; ///< It is to be scrolled to, once the index has it.
    bool menu_wanted;

    BASE_ARRAY(ProjectChange) changes;

    ProjectDialog dialog;
    ProjectKind naming_kind;   ///< What is being created, if `subjects` is empty.
    ProjectPathArray subjects; ///< What is being renamed or deleted.
    ProjectPathArray users;    ///< Of those.
    Buffer name;
    OrrError name_error;

    bool details_show;
    const char *details_of; ///< The next three are kept for this file, until the index changes.
    ProjectPathArray details_users;
    OrrAssetId details_id;
    bool details_combined;
} ProjectBrowser;

// select.c

/// Brings `shown` and `tree_rows` up to date with the index and with what the user has asked for.
void project_refresh_lists(ProjectBrowser *browser);
void project_go_to(ProjectBrowser *browser, const char *folder);
/// Goes to its folder, and selects it as soon as it is listed.
void project_reveal(ProjectBrowser *browser, const char *path);
/// As a click with these MOD_ bits would.
void project_select(ProjectBrowser *browser, const char *path, uint32_t modifiers);
void project_select_none(ProjectBrowser *browser);
bool project_is_selected(const ProjectBrowser *browser, const char *path);
/// Lasts for the frame. It starts with `first`, and has nothing whose folder it also has.
ProjectPaths project_selection(const ProjectBrowser *browser, const char *first);
/// The item at the cursor, if that is selected. Otherwise NULL.
const ProjectItem *project_current(const ProjectBrowser *browser);
/// Its place in `shown`, or SIZE_MAX.
size_t project_place_of(const ProjectBrowser *browser, const char *path);

// changes.c. Each reports its own failures.

bool project_create(ProjectBrowser *browser, ProjectKind kind, const char *name, OrrError *error);
bool project_rename(ProjectBrowser *browser, const char *path, const char *name, OrrError *error);
void project_delete(ProjectBrowser *browser, ProjectPaths paths);
/// Answers a drag of files over the last widget, which stands for `folder`.
void project_offer_move(ProjectBrowser *browser, const ProjectItem *folder, UiRect mark);
/// Notes files that have been copied in, as one step.
void project_note_added(ProjectBrowser *browser, ProjectPaths paths);
/// What the last step was, such as "Delete", or NULL.
const char *project_undo_verb(const ProjectBrowser *browser);
void project_undo(ProjectBrowser *browser);
void project_set_mounted(ProjectBrowser *browser, const char *package, bool mounted);

// dialogs.c

void project_ask_to_create(ProjectBrowser *browser, ProjectKind kind);
void project_ask_to_rename(ProjectBrowser *browser, const ProjectItem *item);
/// Deletes the selection at once, unless something uses it.
void project_ask_to_delete(ProjectBrowser *browser);
void project_dialogs(ProjectBrowser *browser);

// menus.c

/// What a double click does.
void project_open_item(ProjectBrowser *browser, const ProjectItem *item);
/// Whether files can be put in it.
bool project_is_writable(const ProjectItem *folder);
/// Whether it can be renamed, moved or deleted.
bool project_is_movable(const ProjectItem *item);
void project_set_combined(ProjectBrowser *browser, const char *path, bool combined);
/// The items for making things in the folder that shows.
void project_add_menu(ProjectBrowser *browser);
void project_context_menu(ProjectBrowser *browser);

// The parts of the panel.

void project_toolbar(ProjectBrowser *browser, UiRect rect);
void project_tree(ProjectBrowser *browser, UiRect rect);
void project_grid(ProjectBrowser *browser, UiRect rect);
void project_take_keys(ProjectBrowser *browser);
void project_details(ProjectBrowser *browser, UiRect rect);
/// Lets the last widget, which shows the item, be dragged.
void project_drag_source(ProjectBrowser *browser, const ProjectItem *item);

/// What the parts of the Hierarchy panel share. Private to this folder.
#pragma once

#include "base/map.h"
#include "edit/filter.h"
#include "editor/node_icon.h"
#include "editor/panel.h"
#include "ui/list.h"

/// How the rows on screen are indented.
typedef struct Indent {
    uint32_t skipped; ///< Levels that are left out on the left.
    float step;       ///< Points a level.
} Indent;

/// Remembers whether the drag may drop into a parent, as asking costs the whole selection.
typedef struct DropCheck {
    OrrEntity dragged, parent;
    uint64_t world_version, selection_version;
    bool allowed;
    OrrError reason;
} DropCheck;

/// The panel's state, which starts afresh with each document.
typedef struct Hierarchy {
    EditRows *rows;
    EditFilter *filter;
    UiList list;
    Indent indent;
    WorldWatch *skins;
    Map joints; ///< The nodes that skins use, by entity key.

    OrrEntity cursor;           ///< Where the arrow keys start from.
    size_t cursor_row;          ///< Stands in for the cursor once that is deleted.
    OrrEntity anchor;           ///< The other end of a range that Shift selects.
    uint64_t selection_version; ///< As the panel last saw it.
    OrrEntity to_reveal;        ///< Scrolled to on the next frame.

    Buffer query;
    bool focus_search;
    bool scroll_to_best; ///< Once the query has been read.

    OrrEntity renaming;
    Buffer name;
    bool focus_name;

    bool open_menu;
    UiPoint menu_position;
    OrrEntity menu_entity; ///< None for the background.

    DropCheck drop;
    OrrEntity lingered; ///< The row that a drag is resting on.
    double linger_start;

    Buffer expanded; ///< The ids of the open rows, on their way into play or out of it.
} Hierarchy;

typedef enum DoubleClick { DOUBLE_CLICK_RENAMES, DOUBLE_CLICK_FRAMES } DoubleClick;
#define HIERARCHY_DOUBLE_CLICK "hierarchy.double_click"

// select.c

/// Selects as a click on the row does, with those MOD_ bits held.
void editor_hierarchy_select(Panel *panel, OrrEntity entity, uint32_t modifiers);
/// Catches up with a selection that was made elsewhere, and scrolls to `to_reveal`.
void editor_hierarchy_follow(Panel *panel);
/// Empties the search box if the search hides the entity, and scrolls to it.
void editor_hierarchy_reveal(Panel *panel, OrrEntity entity);
void editor_hierarchy_clear_search(Panel *panel);
/// With Shift or Alt among the modifiers, the whole subtree follows.
void editor_hierarchy_fold(Panel *panel, OrrEntity entity, bool expanded, uint32_t modifiers);
void editor_hierarchy_read_keys(Panel *panel);

// icons.c

/// Lists the joints again if a skin has changed.
void editor_hierarchy_update_joints(Panel *panel);
NodeIcon editor_hierarchy_icon(const Panel *panel, OrrEntity entity);

// tree.c

void editor_hierarchy_draw_tree(Panel *panel);
/// How far from the list's left edge the rows of that depth start.
float editor_hierarchy_indent(const Hierarchy *hierarchy, uint32_t depth);
void editor_hierarchy_begin_rename(Panel *panel, OrrEntity entity);
/// Keeps what was typed, if a rename is under way.
void editor_hierarchy_end_rename(Panel *panel);

// drop.c. Each follows the widget that takes the drop.

void editor_hierarchy_drop_on_row(Panel *panel, EditRow row, size_t number, UiRect rect);
/// The drop goes last in the scene, and a line along the top of `rect` says so.
void editor_hierarchy_drop_at_end(Panel *panel, UiRect rect);

// menu.c

/// Asks for the context menu of an entity, or with none of the background.
void editor_hierarchy_open_menu(Panel *panel, OrrEntity entity, UiPoint position);
void editor_hierarchy_draw_menu(Panel *panel);

enum { HIERARCHY_COMMAND_COUNT = 5, HIERARCHY_FOCUS_COMMAND_COUNT = 2 };
extern const ScriptRow editor_hierarchy_commands[HIERARCHY_COMMAND_COUNT];
extern const ScriptRow editor_hierarchy_focus_commands[HIERARCHY_FOCUS_COMMAND_COUNT];

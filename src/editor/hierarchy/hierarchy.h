/// What the parts of the Hierarchy panel share. Private to this folder.
#pragma once

#include "edit/rows.h"
#include "editor/node_icon.h"
#include "editor/panel.h"
#include "ui/list.h"

#define HIERARCHY_PANEL_NAME "Hierarchy"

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

/// The Filter or the Highlight.
typedef struct QueryBox {
    Buffer text;
    bool focus;    ///< It takes the keyboard on the next frame.
    bool resume;   ///< And then its text isn't selected.
    bool offering; ///< Completions showed on the last frame.
    size_t choice; ///< One more than the completion that the arrow keys have reached.
} QueryBox;

/// An entity that is pinned or was selected lately. It may be gone, and may come back.
typedef struct Mention {
    OrrId id;
    OrrName label;
} Mention;

typedef BASE_ARRAY(Mention) MentionArray;

/// The panel's state, which starts afresh with each document.
typedef struct Hierarchy {
    // These last into play and out of it.
    QueryBox boxes[EDIT_LENS_COUNT];
    MentionArray pinned, recent;
    UiList list;
    Map open; ///< On its way: see edit_rows_save.

    InspectModel *model;
    EditRows *rows;
    Indent indent;
    BASE_ARRAY(EditRow) drawn; ///< On the last frame, from `list.first` on.
    UiList pinned_list;
    Map on_rail; ///< The features that have had a node.
    float rail_scroll;
    WorldWatch *skins;
    Map joints; ///< The nodes that skins use, by entity key.

    EditItem cursor;            ///< Where the arrow keys start from.
    size_t cursor_row;          ///< Stands in for the cursor once that is deleted.
    EditItem anchor;            ///< The other end of a range that Shift selects.
    uint64_t selection_version; ///< As the panel last saw it.
    OrrEntity to_reveal;        ///< Scrolled to on the next frame.
    bool filter_changed;
    OrrEntity followed; ///< The active node, if its row was drawn on the last frame.
    EditItem holder;    ///< What that row was under.

    OrrEntity renaming;
    Buffer name;
    bool focus_name;

    bool open_menu;
    UiPoint menu_position;
    EditItem menu_item; ///< None for the background.

    DropCheck drop;
    EditItem lingered; ///< The row that a drag is resting on.
    double linger_start;
} Hierarchy;

typedef enum DoubleClick { DOUBLE_CLICK_RENAMES, DOUBLE_CLICK_FRAMES } DoubleClick;
#define HIERARCHY_DOUBLE_CLICK "hierarchy.double_click"

// panel.c

/// Gives the rows the panel's settings and queries, and updates them.
void editor_hierarchy_update_rows(Panel *panel);

// select.c

/// Selects as a click on the row does, with those MOD_ bits held.
void editor_hierarchy_select(Panel *panel, EditItem item, uint32_t modifiers);
/// For a merged row, whether its members are. Of a large one it asks only the last few hundred.
bool editor_hierarchy_is_selected(const Panel *panel, EditItem item);
/// Catches up with a selection that was made elsewhere, and scrolls to `to_reveal`.
void editor_hierarchy_follow(Panel *panel);
/// Empties the Filter if that hides the entity, and scrolls to it.
void editor_hierarchy_reveal(Panel *panel, OrrEntity entity);
void editor_hierarchy_clear_filter(Panel *panel);
/// With Shift or Alt among the modifiers, the whole subtree follows.
void editor_hierarchy_fold(Panel *panel, EditItem item, bool expanded, uint32_t modifiers);
void editor_hierarchy_read_keys(Panel *panel);

// query.c

/// Returns the key that took the keyboard on to the tree, Enter or Down, or else zero.
Chord editor_hierarchy_query_box(Panel *panel, EditLens lens);
void editor_hierarchy_query_help(Panel *panel);
void editor_hierarchy_toggle_term(Panel *panel, EditLens lens, const char *term);
/// Whether the Highlight is on, and matches nothing at or below the item.
bool editor_hierarchy_is_dimmed(const Panel *panel, EditItem item);

// features.c

/// Takes its room off the left of `rect`, unless the scene has no features.
void editor_hierarchy_draw_rail(Panel *panel, UiRect *rect);
/// As many as fit, from the right of `room`. One that has the row's own `icon` is left out.
void editor_hierarchy_draw_badges(Panel *panel, EditItem item, UiRect room, const char *icon,
                                  float opacity);

// shortlist.c

void editor_hierarchy_note_recent(Panel *panel);
void editor_hierarchy_recent_button(Panel *panel);
bool editor_hierarchy_is_pinned(const Panel *panel, OrrEntity entity);
void editor_hierarchy_toggle_pinned(Panel *panel, OrrEntity entity);
void editor_hierarchy_draw_pinned(Panel *panel);

// icons.c

/// Lists the joints again if a skin has changed.
void editor_hierarchy_update_joints(Panel *panel);
NodeIcon editor_hierarchy_icon(const Panel *panel, OrrEntity entity);

// tree.c

/// Scrolls so that a game's spawns and destroys don't move the rows that are being looked at.
void editor_hierarchy_hold_place(Panel *panel);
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

/// Asks for the context menu of a row, or with none of the background.
void editor_hierarchy_open_menu(Panel *panel, EditItem item, UiPoint position);
void editor_hierarchy_draw_menu(Panel *panel);

enum { HIERARCHY_COMMAND_COUNT = 11, HIERARCHY_FOCUS_COMMAND_COUNT = 2 };
extern const ScriptRow editor_hierarchy_commands[HIERARCHY_COMMAND_COUNT];
extern const ScriptRow editor_hierarchy_focus_commands[HIERARCHY_FOCUS_COMMAND_COUNT];

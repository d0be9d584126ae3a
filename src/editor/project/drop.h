/// Files that are dragged out of the Project panel, for the panels that take them.
#pragma once

#include "editor/panel.h"
#include "editor/project/kinds.h"

/// The type of a drag whose data is an array of interned paths, starting with the one picked up.
#define PROJECT_DRAG_FILES "files"

typedef struct ProjectPaths {
    const char *const *items; ///< Last until the next drag begins.
    size_t count;
} ProjectPaths;

/// The files that are being dragged over the last widget. There may be none.
ProjectPaths project_drop_target(Ui *ui);

/// Answers a drag of files onto a place in the scene, which is `place`'s parent, `before` and
/// position. It refuses what isn't a model or a scene, and otherwise outlines `mark` and, on the
/// drop, makes an instance of each. Returns whether the drop would be taken.
bool project_offer_instances(Panel *panel, ProjectPaths files, UiRect mark, EditCommand place);

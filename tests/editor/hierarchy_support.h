/// What the tests of the Hierarchy panel share.
#pragma once

#include "editor/harness.h"

/// An editor whose Hierarchy panel has the focus, after running `script`.
Harness *hierarchy_open(const char *script);
/// The same with this scene, all expanded and with nothing selected:
///
///     room > (table > cup, chair), sun, eye
Harness *hierarchy_open_room(void);

/// Whether the panel has a row with this label.
bool hierarchy_shows(Harness *harness, const char *label);
/// The names of the selected entities in alphabetical order, with spaces between.
const char *hierarchy_selected(Harness *harness);
/// The paths of the scene's nodes, with spaces between.
const char *hierarchy_tree(Harness *harness);
/// Appends nodes called "node 0" and so on to the scene: as siblings, or each under the last.
void hierarchy_add_nodes(Harness *harness, int count, bool nested);

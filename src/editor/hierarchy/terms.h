/// The Hierarchy panel's Filter and Highlight, for other panels.
#pragma once

#include "editor/editor.h"
#include "inspect/search.h"

/// Takes a term, such as "arch:Coin", out of the Filter if it is there, and otherwise adds it.
void editor_filter_toggle(Editor *editor, const char *term);
bool editor_filter_has(const Editor *editor, const char *term);
/// Valid until the Filter changes.
const char *editor_filter_text(const Editor *editor);

/// What each matches now, or NULL while it is off.
const InspectSearch *editor_filter(const Editor *editor);
const InspectSearch *editor_highlight(const Editor *editor);

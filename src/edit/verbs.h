/// The rows of the command table that work on a document.
#pragma once

#include "script/table.h"

/// Calls to these rows take an EditDocument as their context, so one table serves every document.
///
/// The Edit menu gets undo, redo, cut, copy, paste, duplicate, delete, group, select-all,
/// select-none, toggle-visible and toggle-locked, and the Create menu gets create-empty,
/// create-cube and so on. Invoked from there, a row posts its command on the current selection.
/// `save`, `import` and `rename` have no menu item, since they may need to ask for something.
void edit_register_verbs(ScriptTable *table);

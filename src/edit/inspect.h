/// The debugger's model of a document, be that a scene, a game's mirror or a recording.
#pragma once

#include "edit/document.h"
#include "inspect/model.h"
#include "script/table.h"

/// Made on first use, and up to date on each return. It lasts until the document closes.
InspectModel *edit_document_model(EditDocument *document);

/// Prints the path of each node that matches, depth first, or with `counts` their number. A term
/// that can match nothing logs a warning.
void edit_find(EditDocument *document, const char *query, bool counts, const ScriptCall *call);
/// Adds `find`.
void edit_register_find(ScriptTable *table);

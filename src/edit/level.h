/// A document's generated geometry. See level/level.h.
#pragma once

#include "edit/document.h"
#include "level/level.h"

/// Up to date between commands. NULL for a mirror.
Level *edit_document_level(const EditDocument *document);
/// For edit/ alone, after the world has changed outside a command. Leaves the world as it is.
void edit_level_catch_up(EditDocument *document);

/// The debugger's model of a document, be that a scene, a game's mirror or a recording.
#pragma once

#include "edit/document.h"
#include "inspect/model.h"

/// Made on first use, and up to date on each return. It lasts until the document closes.
InspectModel *edit_document_model(EditDocument *document);

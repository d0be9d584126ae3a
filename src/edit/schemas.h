/// The components of a project's game, in a document that never sees the game's code.
///
/// A document opens with those of the last build. Data for any others is kept as it is.
#pragma once

#include "edit/document.h"

/// Whether edit_schemas_update would change anything. `schemas` is as link/schemas.h writes it.
bool edit_schemas_differ(const EditDocument *document, const char *schemas);

/// Adds components and changes their fields, in the world and in the history. This is no edit.
/// Values carry over by name, those of a lost field wait in case it comes back, and a component
/// that the game has dropped stays. No command may be waiting, and nothing may hold a field.
bool edit_schemas_update(EditDocument *document, const char *schemas, OrrError *error);

/// Which names a world uses, so that finding a free one needs no search of the scene.
#pragma once

#include "world/world.h"

typedef struct EditNames EditNames;

EditNames *edit_names_create(OrrWorld *world);
void edit_names_destroy(EditNames *names);

bool edit_names_used(EditNames *names, OrrName name);
/// The one node that has the name. None if there is no such node, or several.
OrrEntity edit_names_only_node(EditNames *names, OrrName name);
/// An unused name that is `label` with a number: "crate.001" for "crate" or for "crate.007".
OrrName edit_names_numbered(EditNames *names, const char *label);
/// `label` itself if that is unused, or else a numbered one.
OrrName edit_names_unique(EditNames *names, const char *label);
/// Likewise, but a node may share its name with a model, a material and the like.
OrrName edit_names_for_node(EditNames *names, const char *label);

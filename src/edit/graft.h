/// Copies subtrees into a document, from its own world or another, with what they need.
///
/// A reference to something that was copied goes to the copy, and any other to the original if
/// the document has that. Failing both, a model, material, texture or image is brought along,
/// unless the document has one just like it. For edit/ alone.
#pragma once

#include "base/map.h"
#include "edit/state.h"
#include "world/reference.h"

typedef struct GraftCandidate {
    OrrEntity entity;
    size_t next; ///< One more than the index of another with its signature, or zero.
} GraftCandidate;

typedef struct EditGraft {
    EditDocument *document;
    const OrrWorld *from;
    WorldRemap *original; ///< The document's own counterpart of an entity of `from`. May be NULL.
    void *user;

    Map copies;       ///< From a copied entity to its copy.
    Map matches;      ///< From any other entity that has come up to what stands for it.
    EntityArray made; ///< Their references are those of `from` until the graft is finished.

    /// The last item that each library had at the start, or none once it has been catalogued.
    OrrEntity uncatalogued[SCENE_LIBRARY_COUNT];
    BASE_ARRAY(GraftCandidate) candidates;
    Map signatures; ///< To the first candidate, numbered as `next` is.
} EditGraft;

EditGraft edit_graft_begin(EditDocument *document, const OrrWorld *from, WorldRemap *original,
                           void *user);
OrrEntity edit_graft_tree(EditGraft *graft, OrrEntity root, WorldPlace place);
/// Just the one entity, without its children.
OrrEntity edit_graft_entity(EditGraft *graft, OrrEntity source, WorldPlace place);
/// What stands for an entity of `from` in the document, which it is brought to if need be.
OrrEntity edit_graft_resolve(EditGraft *graft, OrrEntity source);
/// After the trees: copies each channel, or the like, that refers to one of them.
void edit_graft_dependents(EditGraft *graft, const EntityArray *dependents);
/// The same for every entity in the libraries of `from`.
void edit_graft_all_dependents(EditGraft *graft);
/// Settles the references, and frees the graft.
void edit_graft_finish(EditGraft *graft);

/// A mirror: a document that shows a running game. Commands, the selection and undo work on it as
/// on any other, and each edit goes to the game too.
///
/// The document that is being played, its origin, is not touched. The mirror answers for that in
/// all that concerns its file, so saving during play saves the origin.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "edit/document.h"

typedef struct EditMirrorDesc {
    EditDocument *origin; ///< Must outlive the mirror.
    const char *schemas;  ///< As link/schemas.h writes them.
    const void *keyframe; ///< The game's world, in the wire form.
    size_t keyframe_size;
    /// Gives the game an edit in the wire form, and returns how many it has been given.
    uint64_t (*send)(void *user, const void *edit, size_t size);
    void *user;
} EditMirrorDesc;

/// Close it with edit_document_close.
EditDocument *edit_mirror_open(const EditMirrorDesc *desc, OrrError *error);
/// NULL for a document that is no mirror.
EditDocument *edit_mirror_origin(const EditDocument *document);

/// Takes the game's changes. Whether or not this fails, edit_mirror_settle must follow.
bool edit_mirror_apply(EditDocument *mirror, const void *delta, size_t size, OrrError *error);
/// Makes the mirror fit to read again. The game has had `edits` of those that were sent, and the
/// rest are laid over its world. Fails if that world is no longer a document's.
bool edit_mirror_settle(EditDocument *mirror, uint64_t edits, OrrError *error);

/// An edit that was made during play. It outlives its mirror.
typedef struct EditPlayed {
    char *name;
    Buffer changes;
} EditPlayed;

typedef BASE_ARRAY(EditPlayed) EditPlayedArray;

/// Appends the edits that are in effect, oldest first.
void edit_mirror_list_edits(EditDocument *mirror, EditPlayedArray *edits);
/// Empties the array and frees it.
void edit_played_free(EditPlayedArray *edits);
/// Makes the same edit to a document, as an undo step.
bool edit_played_keep(EditDocument *document, const EditPlayed *edit, OrrError *error);

/// Gives the origin, as one undo step, the present saved values of these entities and of those
/// below them.
bool edit_mirror_keep_entities(EditDocument *mirror, const OrrEntity *entities, size_t count,
                               OrrError *error);

/// Selects in `to` what is selected in `from`, going by ids.
void edit_mirror_carry_selection(const EditDocument *from, EditDocument *to);

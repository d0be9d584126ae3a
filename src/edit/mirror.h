/// A mirror: a document that shows a tick of a recording, such as the last of a running game.
/// Commands, the selection and undo work on it as on any other, and each edit is passed on.
///
/// The document that is being played, its origin, is not touched. The mirror answers for that in
/// all that concerns its file, so saving during play saves the origin.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "edit/document.h"
#include "link/recording.h"

typedef struct EditMirrorDesc {
    EditDocument *origin;     ///< Must outlive the mirror.
    LinkRecording *recording; ///< The mirror borrows the world that it shows now.
    /// Gives the game an edit in the wire form, and returns how many it has been given.
    uint64_t (*send)(void *user, const void *edit, size_t size);
    /// Does what the `seek` command asks. With `at_once`, other commands go on to read the world.
    bool (*seek)(void *user, uint64_t tick, bool at_once, OrrError *error);
    void *user;
} EditMirrorDesc;

/// Close it with edit_document_close.
EditDocument *edit_mirror_open(const EditMirrorDesc *desc, OrrError *error);
/// These two are NULL for a document that is no mirror.
EditDocument *edit_mirror_origin(const EditDocument *document);
LinkRecording *edit_mirror_recording(const EditDocument *document);
bool edit_mirror_ask_seek(EditDocument *mirror, uint64_t tick, bool at_once, OrrError *error);

/// Call it ahead of a seek, so that what is selected stays so, or comes back when it exists again.
/// With `forget_edits`, those that the game has yet to confirm are no longer laid over its world.
void edit_mirror_leave_tick(EditDocument *document, bool forget_edits);
/// Whether there are any such.
bool edit_mirror_has_edits(const EditDocument *mirror);
/// Makes the mirror fit to read after the recording has moved. The game has had `edits` of those
/// that were sent, and the rest are laid over its world. Fails if that world is no longer a
/// document's.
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

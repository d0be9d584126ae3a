/// The file that a document's steps are appended to. For edit/ alone: see recovery.h.
///
/// After a signature and a version come frames, each a size, a checksum and that many bytes. A
/// checksum is seeded with the one before it. The first frame is a JournalBase, the path of
/// its file and the ids of its entities. The rest are one stream of the wire form: its opening, and
/// then a frame for each step, with notes among them.
///
/// A journal normally builds on the document's file. When it can't, because that has changed or a
/// frame is missing, it is written again to stand alone: its opening then holds the whole world.
#pragma once

#include "asset/project.h"
#include "base/file.h"
#include "world/delta.h"

#define JOURNAL_SIGNATURE "ORRERYJ\n"
#define JOURNAL_EXTENSION ".journal"

enum { JOURNAL_VERSION = 1 };

typedef struct JournalStart {
    char signature[8];
    uint64_t version;
} JournalStart;

typedef struct JournalFrame {
    uint64_t size;
    uint64_t checksum;
} JournalFrame;

/// What the steps start from. A file needn't hold every id, so they are listed depth first,
/// for matching with the entities of the file when it is opened again.
typedef struct JournalBase {
    uint64_t file_hash;
    uint64_t shape; ///< From edit_journal_survey. Zero if it stands alone, and so lists no ids.
    uint64_t path_size;
} JournalBase;

/// A note is a frame that starts with this byte, as no record of the wire form does, and its kind.
enum { JOURNAL_NOTE = 0xff };

typedef enum JournalNoteKind {
    JOURNAL_COMPONENTS,    ///< The name of each that the editor knows, with a zero after it.
    JOURNAL_EARLIER_STEPS, ///< How many the opening holds, in 64 bits.
    JOURNAL_SAVING,        ///< The edit_journal_stamp of the file that a save is putting in place.
    JOURNAL_OUTSIDERS,     ///< The records of the images that are out of reach: asset/reach.h.
} JournalNoteKind;

/// Lists a document's entities depth first, and returns a hash of the shape of their tree.
uint64_t edit_journal_survey(const OrrWorld *world, EntityArray *entities);
/// Tells one version of a file from any other, without reading it.
uint64_t edit_journal_stamp(FileInfo file);
char *edit_journal_folder(Arena *arena);
/// How the names of a document's journals start. `path` is absolute, or NULL.
char *edit_journal_prefix(Arena *arena, const char *path);

/// Failing to write one is a warning, since editing can go on without. Each of these takes NULL.
typedef struct EditJournal EditJournal;

EditJournal *edit_journal_create(OrrWorld *world, const AssetProject *project);
/// Removes the file.
void edit_journal_destroy(EditJournal *journal);
/// Starts afresh from the world, which is what the file `source` holds, or with NULL is empty.
/// `path` is the document's, or NULL.
void edit_journal_restart(EditJournal *journal, const char *path, const char *source);
void edit_journal_append(EditJournal *journal, const WorldDelta *delta, WorldDirection direction);
void edit_journal_forget_schema(EditJournal *journal, OrrComponent component);
/// Call it just before a save puts `file` in place, so that a crash just after isn't taken for a
/// loss.
void edit_journal_note_save(EditJournal *journal, FileInfo file);
/// Waits until what was appended would outlive a power cut. Returns false if it wasn't written.
bool edit_journal_flush(EditJournal *journal);

/// Says that opening the source would no longer give what the steps start from.
void edit_journal_lose_base(EditJournal *journal);
/// Whether a crash now would lose steps, and it is time to try edit_journal_stand_alone.
bool edit_journal_needs_repair(const EditJournal *journal, const char *path);
/// Replaces it with one that holds the world as it is, which must have no open step.
void edit_journal_stand_alone(EditJournal *journal, const char *path, const char *source);
/// Why it can't be written, or NULL.
const char *edit_journal_failure(const EditJournal *journal);

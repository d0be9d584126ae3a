/// The file that a document's steps are appended to. For edit/ alone: see recovery.h.
///
/// After a signature and a version come frames, each a size, a checksum and that many bytes. A
/// checksum is seeded with the one before it. The first frame is a JournalBase, the path of
/// its file and the ids of its entities. The rest are one stream of the wire form: its opening, and
/// then a frame for each step.
#pragma once

#include "base/arena.h"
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
    uint64_t shape; ///< From edit_journal_survey.
    uint64_t path_size;
} JournalBase;

/// Lists a document's entities depth first, and returns a hash of the shape of their tree.
uint64_t edit_journal_survey(const OrrWorld *world, EntityArray *entities);
char *edit_journal_folder(Arena *arena);
/// How the names of a document's journals start. `path` is absolute, or NULL.
char *edit_journal_prefix(Arena *arena, const char *path);

/// Failing to write one is a warning, since editing can go on without. Each of these takes NULL.
typedef struct EditJournal EditJournal;

EditJournal *edit_journal_create(OrrWorld *world);
/// Removes the file.
void edit_journal_destroy(EditJournal *journal);
/// Starts afresh from the world, which is what the file `source` holds, or with NULL is empty.
/// `path` is the document's, or NULL.
void edit_journal_restart(EditJournal *journal, const char *path, const char *source);
void edit_journal_append(EditJournal *journal, const WorldDelta *delta, WorldDirection direction);
void edit_journal_forget_schema(EditJournal *journal, OrrComponent component);
/// Waits until what was appended would outlive a power cut. Returns false if it wasn't written.
bool edit_journal_flush(EditJournal *journal);

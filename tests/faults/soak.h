/// What the tests of this folder share. docs/testing.md has their long forms.
#pragma once

#include "edit/recovery.h"
#include "editor/play_support.h"

/// $ORRERY_SOAK_LENGTH, or else the length that suits every run of the tests.
uint64_t soak_length(uint64_t otherwise);
/// $ORRERY_SOAK_SEED, or else 1.
uint64_t soak_seed(void);
/// Zeroed memory that a forked child shares. It lasts until the program ends.
void *soak_share(size_t size);
/// Returns zero in the child, where a failed assertion aborts, and which can't outlive the test.
int soak_fork(void);

/// Opens a scene with no editor and no journal, or fails the test.
EditDocument *soak_open(const char *path);
uint64_t soak_hash(const EditDocument *document);
/// Runs script commands on it. `error` may be NULL.
bool soak_try(EditDocument *document, const char *script, OrrError *error);
/// Appends the pattern, with the path of some node for each @ and some number for each #.
void soak_fill(Buffer *text, const char *pattern, const OrrWorld *world, uint64_t *random);

/// The journal of the one editor that is running on `path`.
const char *soak_journal(Arena *arena, const char *path);
/// Ends the editor, and leaves its journal as a crash would have.
void soak_crash(Harness *harness);

#define _GNU_SOURCE
#include "faults/soak.h"

#include "base/hash.h"
#include "base/held_file.h"
#include "base/path.h"
#include "edit/journal.h"
#include "edit/path.h"
#include "edit/verbs.h"
#include "prefab/shelf.h"
#include "script/script.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 10) : otherwise;
}

uint64_t soak_length(uint64_t otherwise) {
    return setting("ORRERY_SOAK_LENGTH", otherwise);
}

uint64_t soak_seed(void) {
    return setting("ORRERY_SOAK_SEED", 1);
}

void *soak_share(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(memory != MAP_FAILED);
    return memory;
}

/// The handlers of the test and of cmocka are not for a child, which would go on to the next test.
static const int caught[] = {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGSYS};
static struct sigaction first_handlers[ORR_COUNT(caught)];

__attribute__((constructor)) static void remember_handlers(void) {
    for (size_t i = 0; i < ORR_COUNT(caught); i++) {
        sigaction(caught[i], NULL, &first_handlers[i]);
    }
}

int soak_fork(void) {
    test_path("");
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setenv("CMOCKA_TEST_ABORT", "1", true);
        for (size_t i = 0; i < ORR_COUNT(caught); i++) {
            sigaction(caught[i], &first_handlers[i], NULL);
        }
    }
    return child;
}

EditDocument *soak_open(const char *path) {
    OrrError error;
    EditDocument *document = edit_document_open(&(EditDocumentDesc){path}, &error);
    assert_ok(document, &error);
    return document;
}

uint64_t soak_hash(const EditDocument *document) {
    return prefab_hash(edit_document_world(document));
}

bool soak_try(EditDocument *document, const char *script, OrrError *error) {
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    bool done = script_run(&(ScriptDesc){table, document}, script, strlen(script),
                           error ? error : &(OrrError){0});
    script_table_destroy(table);
    return done;
}

static OrrEntity any_node(const OrrWorld *world, uint64_t *random) {
    OrrEntity scene = scene_active(world), chosen = scene;
    uint32_t seen = 0;
    for (OrrEntity each = scene; (each = orr_entity_walk(world, each, scene)).index;) {
        chosen = base_random_below(random, ++seen) == 0 ? each : chosen;
    }
    return chosen;
}

void soak_fill(Buffer *text, const char *pattern, const OrrWorld *world, uint64_t *random) {
    for (; *pattern; pattern++) {
        OrrEntity node = *pattern == '@' ? any_node(world, random) : ORR_NO_ENTITY;
        if (node.index) {
            base_buffer_append_text(text, "\"");
            edit_path_append(world, node, text);
            base_buffer_append_text(text, "\"");
        } else if (*pattern == '#') {
            base_buffer_format(text, "%u", 1 + base_random_below(random, 999));
        } else {
            base_buffer_append(text, pattern, 1);
        }
    }
}

const char *soak_journal(Arena *arena, const char *path) {
    const char *folder = edit_journal_folder(arena), *prefix = edit_journal_prefix(arena, path);
    FolderListing listing;
    base_folder_list(arena, folder, &listing, NULL);
    for (size_t i = 0; i < listing.count; i++) {
        const char *journal = base_path_join(arena, folder, listing.entries[i].name);
        if (strncmp(listing.entries[i].name, prefix, strlen(prefix)) == 0) {
            HeldFile *abandoned = base_held_claim(journal, NULL);
            if (!abandoned) {
                return journal;
            }
            base_held_release(abandoned);
        }
    }
    return NULL;
}

void soak_crash(Harness *harness) {
    const char *journal = soak_journal(test_arena(), edit_document_path(harness_document(harness)));
    assert_non_null(journal);
    Buffer contents = {0};
    assert_true(base_file_read(journal, &contents, NULL));
    harness_destroy(harness);
    assert_true(base_file_write(journal, contents.data, contents.size, NULL));
    base_buffer_free(&contents);
}

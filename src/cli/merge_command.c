#include "base/print.h"
#include "cli/commands.h"
#include "gltf/merge.h"
#include "platform/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_conflict(void *user, const char *message) {
    ++*(size_t *)user;
    base_print_message(stderr, "conflict: %s", message);
}

static bool ask_git(const char *const *arguments, Buffer *answer) {
    ProcessResult result;
    bool answered = platform_process_run(&(ProcessDesc){.arguments = arguments}, &result, NULL) &&
                    result.status == 0 && result.output.size;
    answer->size = 0;
    base_buffer_append(answer, base_buffer_text(&result.output), result.output.size);
    platform_process_result_free(&result);
    return answered;
}

/// Git doesn't say where the scene is. But the name holds a hash, so any file that ever had it
/// will do.
static bool recover_from_git(void *user, const char *name, Buffer *contents) {
    (void)user;
    Arena arena = {0};
    const char *pattern = base_arena_format(&arena, ":(top,glob)**/*%s", strrchr(name, '-'));
    bool found = ask_git((const char *[]){"git", "log", "--all", "--full-history", "-1", "-z",
                                          "--no-renames", "--no-show-signature", "--diff-filter=A",
                                          "--name-only", "--format=format:%H", "--", pattern, NULL},
                         contents);
    char *end_of_commit = found ? memchr(contents->data, '\n', contents->size) : NULL;
    if (end_of_commit) {
        *end_of_commit = ':';
        const char *blob = base_arena_copy(&arena, contents->data, contents->size);
        found = ask_git((const char *[]){"git", "cat-file", "--filters", blob, NULL}, contents);
    }
    base_arena_free(&arena);
    return found && end_of_commit;
}

static CliStatus merge(const CliArguments *arguments, OrrError *error) {
    const char **paths = arguments->operands.items;
    size_t conflicts = 0;
    GltfMergeDesc desc = {
        .base = paths[0],
        .ours = paths[1],
        .theirs = paths[2],
        .conflict = print_conflict,
        // Git runs the filters that a repository names, so it is asked only if it ran this.
        .recover = getenv("GIT_EXEC_PATH") ? recover_from_git : NULL,
        .user = &conflicts,
    };
    if (!gltf_merge(&desc, error)) {
        return CLI_FAILED;
    }
    if (conflicts) {
        orr_fail(error,
                 "%zu conflict%s. The scene has everything else merged, and our value where the "
                 "two differ",
                 conflicts, conflicts == 1 ? "" : "s");
    }
    return conflicts ? CLI_FAILED : CLI_DONE;
}

const CliCommand cli_merge_command = {
    .name = "merge",
    .usage = "BASE OURS THEIRS",
    .summary = "Merges scenes by entity and field into OURS, as a git merge driver.",
    .least_operands = 3,
    .most_operands = 3,
    .run = merge,
};

/// Running another program to its end. Safe on any thread.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#include <stdatomic.h>

/// Zeroed fields take their defaults.
typedef struct ProcessDesc {
    /// The program, which is looked for in PATH unless it has a slash, then its arguments, then
    /// NULL. No shell sees them.
    const char *const *arguments;
    const char *folder; ///< Its working folder. NULL is this process's.
    const void *input;  ///< Its standard input.
    size_t input_size;
    double time_limit;         ///< Seconds. Zero is none.
    size_t memory_limit;       ///< Resident bytes. Zero is none.
    const atomic_bool *cancel; ///< Setting it on another thread ends the program.
} ProcessDesc;

typedef struct ProcessResult {
    int status;
    Buffer output, errors; ///< All that it wrote to standard output and standard error.
} ProcessResult;

/// Succeeds if the program exits by itself, with any status. Otherwise the error says what became
/// of it: "blender crashed (Segmentation fault)". Free the result either way.
bool platform_process_run(const ProcessDesc *desc, ProcessResult *result, OrrError *error);
void platform_process_result_free(ProcessResult *result);

/// Runs the program at `arguments[0]` with this one's streams, and ends it if this one ends.
/// `setting` is a "NAME=VALUE" to add to its environment, or NULL. Succeeds as above.
bool platform_process_run_attached(const char *const *arguments, const char *setting, int *status,
                                   OrrError *error);

/// While it is on, Ctrl+C or a request to terminate ends the program that
/// platform_process_run_attached runs, and this one lives to finish its work.
void platform_interrupts_pass_on(bool on);

/// The path that running `program` would take, or NULL if there is no such program.
char *platform_program_find(Arena *arena, const char *program);

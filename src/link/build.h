/// Compiles a project's game code into a shared library. See docs/playing.md.
///
/// A build runs the compiler with the project's own flags, which can run anything. Start one only
/// for a project that the user has chosen to run.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/log.h"

#include <stdatomic.h>

/// Every C file under this folder of a project is part of its game.
#define LINK_SOURCE_FOLDER "src"

typedef struct LinkDiagnostic {
    LogLevel level;   ///< A compiler's note is LOG_INFO.
    const char *file; ///< From the project's root, if it is under it. NULL if it names none.
    unsigned line, column;
    const char *message;
} LinkDiagnostic;

typedef BASE_ARRAY(const char *) LinkWords;

typedef struct LinkBuild {
    Arena arena;
    /// The library, or NULL if the project has no code. Other code always has another path.
    const char *module;
    /// What LD_PRELOAD must hold for a process to load `module`, or NULL: a sanitizer's runtime.
    const char *preload;
    size_t compiled; ///< How many sources were out of date.
    Buffer output;   ///< What the compiler printed, for a terminal.
    BASE_ARRAY(LinkDiagnostic) diagnostics;
    LinkWords folders; ///< A change in any other folder makes no difference to the build.
} LinkBuild;

/// Whether there is anything to build. This only looks at files.
bool link_project_has_code(const char *root);

/// Compiles what has changed, and writes compile_commands.json. `root` is absolute, and `cancel`
/// may be NULL. Safe on any thread. Free the build either way.
bool link_build(const char *root, const atomic_bool *cancel, LinkBuild *build, OrrError *error);
void link_build_free(LinkBuild *build);

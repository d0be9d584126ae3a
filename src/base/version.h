/// The one way in which a stored format's version is checked. See docs/compatibility.md.
#pragma once

#include "base/core.h"

/// Fails, naming both, if `found` is past `newest`. The message follows a file's name and a colon.
static inline bool base_version_check(double found, int newest, OrrError *error) {
    return found <= newest ||
           orr_fail(error, "is of version %.15g, from a newer Orrery. This one reads version %d",
                    found, newest);
}

/// Fails only if the bytes are of its format, and of a newer version.
typedef bool VersionCheck(const void *data, size_t size, OrrError *error);

/// Fails, naming the file, if writing to `path` would replace what a newer Orrery wrote.
bool base_version_may_replace(const char *path, VersionCheck *check, OrrError *error);

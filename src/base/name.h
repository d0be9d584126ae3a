/// Interning many names. The rest is in <orrery/base.h>.
#pragma once

#include "base/core.h"

/// Whether it is none, or came from orr_name.
bool base_name_exists(OrrName name);

/// Makes room for `count` more.
void base_name_reserve(size_t count);

/// Text that is ready to be interned.
typedef struct NameText {
    const char *bytes; ///< NULL for no name.
    uint32_t length, hash;
} NameText;

NameText base_name_text(const char *bytes, size_t length);
/// Waiting for memory is most of what interning costs in a table of a million. Taking many names
/// at once overlaps the waits.
void base_name_intern(const NameText *texts, size_t count, OrrName *interned);

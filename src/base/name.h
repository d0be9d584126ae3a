/// Hints for interning many names. The rest is in <orrery/base.h>.
#pragma once

#include "base/core.h"

/// Whether it is none, or came from orr_name.
bool base_name_exists(OrrName name);

/// Makes room for `count` more.
void base_name_reserve(size_t count);

/// Waiting for memory is most of what interning costs in a table of a million. Fetching for many
/// names at once overlaps the waits. `hashes` come from base_name_hash.
void base_name_prefetch(const uint32_t *hashes, size_t count);
uint32_t base_name_hash(const char *text, size_t length);

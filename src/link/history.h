/// What a recording knows of one field, or of one entity's life: each change, and who made it.
#pragma once

#include "link/recording.h"

typedef struct LinkHistory LinkHistory;

typedef struct LinkValue {
    OrrBlob *text;     ///< JSON, but for nan and inf. NULL while there is no such field.
    double numbers[4]; ///< For plots: a number, a vector's parts, 0 or 1, or an option's index.
    uint32_t number_count;
    OrrId entity; ///< What a reference is to.
} LinkValue;

typedef enum LinkChangeKind {
    LINK_WRITTEN,
    LINK_ADDED,   ///< The component, or the entity with it. There is no old value.
    LINK_REMOVED, ///< Likewise. There is no new value.
    // Of an entity's life, with no values.
    LINK_SPAWNED,
    LINK_MOVED, ///< To another parent or among its siblings. `new_value.entity` is the parent.
    LINK_DESTROYED,
} LinkChangeKind;

typedef struct LinkChange {
    LinkChangeKind kind;
    uint64_t tick; ///< The first that shows it.
    /// A system's name, "engine:physics" and the like, "command:NAME", "edit" or "reload".
    const char *writer;
    LinkValue old_value, new_value;
} LinkChange;

/// The names are copied. With NULL for both, it is of the entity's life.
LinkHistory *link_history_create(OrrId entity, const char *component, const char *field);
/// Accepts NULL.
void link_history_destroy(LinkHistory *history);

/// Catches up with a recording, which may be another than last time, or NULL. It reads only what
/// is new, and returns false if `seconds` ran out first.
bool link_history_update(LinkHistory *history, const LinkRecording *recording, double seconds);
/// Oldest first. Valid until the next update.
const LinkChange *link_history_changes(const LinkHistory *history, size_t *count);
/// How many of them have happened by that tick.
size_t link_history_count_at(const LinkHistory *history, uint64_t tick);
/// The value that the tick shows, whether or not it ever changed.
const LinkValue *link_history_value_at(const LinkHistory *history, uint64_t tick);

/// "-" if there is no value.
const char *link_value_text(const LinkValue *value);

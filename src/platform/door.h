/// How a program that is already running lets another of the same user attach: a Unix socket, in
/// a folder that only that user can enter.
#pragma once

#include "base/arena.h"

typedef struct Door Door;

/// `title` is what lists call this program.
Door *platform_door_open(const char *title, OrrError *error);
/// Accepts NULL.
void platform_door_close(Door *door);

typedef struct DoorEntry {
    int process;
    const char *title;
} DoorEntry;

/// The programs that have one open. It reads a folder, so don't ask on every frame.
DoorEntry *platform_doors_list(Arena *arena, size_t *count);

// For platform/child.h. Each returns a connected socket, or -1.

/// Never waits for a visitor. `memory` gets the descriptor that one has brought.
int platform_door_answer(Door *door, int *memory);
int platform_door_knock(int process, int memory, OrrError *error);

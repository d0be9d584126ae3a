/// A document and a command table, driven by script text.
#pragma once

#include "edit/command.h"
#include "edit/history.h"
#include "scene/library.h"
#include "support/test.h"

typedef struct Desk {
    EditDocument *document;
    OrrWorld *world;
    EditSelection *selection;
    EditHistory *history;
    ScriptTable *table;
    Buffer output;
    OrrError error;
} Desk;

/// `desc` may be NULL, for an untitled document.
Desk *desk_open(const EditDocumentDesc *desc);
void desk_close(Desk *desk);

/// Runs a script that must succeed, and returns what it printed.
const char *desk_run(Desk *desk, const char *format, ...) ORR_PRINTF(2, 3);
/// Runs a command that must fail and change nothing, and returns its error.
const char *desk_refuse(Desk *desk, const char *script);
void desk_execute(Desk *desk, const EditCommand *command);

OrrEntity desk_find(const Desk *desk, const char *path);
const OrrField *desk_field(const Desk *desk, OrrComponent component, const char *name);
uint64_t desk_hash(const Desk *desk);
/// A digest of every entity's id, in tree order. Unlike the hash, it tells twins apart.
uint64_t desk_order(const Desk *desk);
uint32_t desk_library_size(const Desk *desk, SceneLibrary library);

/// Writes a file, once, and returns its path. It holds /rig/hip/knee, a textured mesh /rig/body
/// skinned to those two joints and to /anchor, and a clip "walk" that moves knee and anchor.
const char *desk_rig_file(void);

/// Scenes and prefabs for the tests, each in a folder of its own.
#pragma once

#include "edit/desk.h"

/// Starts a new folder and makes it the working one. It holds cart.gltf: /body (a cube), with
/// /body/lid, /body/lid/lamp (a light) and /body/wheel below it.
void yard_enter(void);
/// Opens a file, or with NULL an untitled document.
Desk *yard_open(const char *path);
/// Runs a script on a file, or with NULL on an untitled document, and returns what it printed.
const char *yard_edit(const char *path, const char *script);
/// Saves as `path`, and checks that opening that gives the same hash and the same ids.
void yard_check_reopens(Desk *desk, const char *path);
/// The warnings of opening a file, a line each.
const char *yard_warnings(const char *path);
/// Writes a glTF file with these nodes and root nodes, as another tool would.
void yard_export(const char *path, const char *roots, const char *nodes);
size_t yard_count_changed_lines(const char *before, const char *after);

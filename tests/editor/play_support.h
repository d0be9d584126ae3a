/// An editor on a small project with game code, for the tests of play mode.
#pragma once

#include "editor/harness.h"
#include "editor/play/play.h"
#include "support/studio.h"

/// Runs frames until the condition holds.
#define PLAY_AWAIT(harness, condition) STUDIO_AWAIT(condition, driver_step((harness)->driver))

/// Writes the project's source. Its component "mover" has `members` and `fields`, which must
/// include `speed`, and each tick adds `speed * FACTOR` to X. The variable "fault" makes it fail.
void play_write_game(const char *project, const char *members, const char *fields, int factor);
/// The same, with just `speed` and a factor of one.
void play_write_plain_game(const char *project);
/// Makes a project with that game and a scene of /camera, /crate and /group/barrel. The crate has
/// a mover with a speed of 2. Returns its folder.
const char *play_make_project(const char *name);
/// Opens it and trusts it, and returns once its components are known.
Harness *play_open(const char *name);

/// Presses Play, and returns when the game is running. With `paused`, no tick has run.
void play_begin(Harness *harness, bool paused);
/// Presses Step, and waits for the tick.
void play_step(Harness *harness);
void play_stop(Harness *harness);
const char *play_console(const Harness *harness);
/// The document's own, even during play.
uint64_t play_document_hash(const Harness *harness);

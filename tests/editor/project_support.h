/// What the tests of the Project and Resources panels share: a small project, and waiting for it.
#pragma once

#include "asset/project.h"
#include "editor/inspector_support.h"

/// Makes a new project, and returns its root. Beside scenes/main.gltf it has:
///
///     art/red.png            8 by 4
///     art/props/crate.glb    one cube
///     art/props/lamp.glb     a cube and a sphere
///     beep.wav
const char *support_project(void);
/// An editor on it, with the Project panel in front.
Harness *support_open_project(HarnessDesc desc);

/// The absolute path of something in the editor's project.
const char *support_project_path(const Harness *harness, const char *name);
bool support_project_has(const Harness *harness, const char *name);
/// Has the catalog look at the disk, and runs frames until no other thread has work left.
void support_catch_up(Harness *harness);
/// The same, without looking.
void support_finish_work(Harness *harness);

/// Writes an 8 by 4 PNG of one colour, given as 0xRRGGBB.
void support_write_image(const char *path, uint32_t color);
/// Saves what a script builds in an empty scene.
void support_write_model(const char *path, const char *script);

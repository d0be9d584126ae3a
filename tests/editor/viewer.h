/// What the tests of the Scene and Game panels share.
#pragma once

#include "editor/harness.h"
#include "editor/viewport/view.h"

#define VEC(x, y, z) ((vec3s){{x, y, z}})

#define assert_near(a, b, tolerance) viewer_check_near(a, b, tolerance, __FILE__, __LINE__)
void viewer_check_near(vec3s a, vec3s b, float tolerance, const char *file, int line);

/// An editor that shows only the Scene panel, with no gliding, once the script has run. Nothing
/// is selected, and the camera is the default one.
Harness *viewer_open(const char *script, bool real_gpu);
Viewport *viewer_view(const Harness *harness);
/// Where a position shows in the first Scene panel.
UiPoint viewer_point(const Harness *harness, vec3s position);

SceneTransform viewer_transform(const Harness *harness, const char *path);
/// In world space.
vec3s viewer_position(const Harness *harness, const char *path);
/// The names of the selected entities in alphabetical order, with spaces between.
const char *viewer_selected(const Harness *harness);
void viewer_add_to_selection(Harness *harness, const char *path);
size_t viewer_step_count(const Harness *harness);
/// How many times a panel has drawn its picture.
unsigned long viewer_draws(const Harness *harness, const char *panel);

/// Presses, moves by that much and lets go, with a modifier key or KEY_NONE held.
void viewer_drag(Harness *harness, UiPoint from, UiPoint by, MouseButton button, Key modifier);
/// Takes a handle of the gizmo and moves the pointer as far as that offset in the world appears
/// to go, without letting go.
void viewer_pull(Harness *harness, const char *handle, vec3s offset);

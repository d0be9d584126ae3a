/// What the tests of the Scene and Game panels share.
#pragma once

#include "editor/harness.h"
#include "editor/viewport/view.h"

#define VEC(x, y, z) ((vec3s){{x, y, z}})

#define assert_near(a, b, tolerance) support_check_near(a, b, tolerance, __FILE__, __LINE__)
void support_check_near(vec3s a, vec3s b, float tolerance, const char *file, int line);

/// An editor that shows only the Scene panel, with no gliding, once the script has run. Nothing
/// is selected, and the camera is the default one.
Harness *support_open(const char *script, bool real_gpu);
Viewport *support_view(const Harness *harness);
/// Where a position shows in the first Scene panel.
UiPoint support_point(const Harness *harness, vec3s position);

SceneTransform support_transform(const Harness *harness, const char *path);
/// In world space.
vec3s support_position(const Harness *harness, const char *path);
/// The names of the selected entities in alphabetical order, with spaces between.
const char *support_selected(const Harness *harness);
void support_add_to_selection(Harness *harness, const char *path);
size_t support_step_count(const Harness *harness);
/// How many times a panel has drawn its picture.
unsigned long support_draws(const Harness *harness, const char *panel);

/// Presses, moves by that much and lets go, with a modifier key or KEY_NONE held.
void support_drag(Harness *harness, UiPoint from, UiPoint by, MouseButton button, Key modifier);
/// Takes a handle of the gizmo and moves the pointer as far as that offset in the world appears
/// to go, without letting go.
void support_pull(Harness *harness, const char *handle, vec3s offset);

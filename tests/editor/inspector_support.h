/// What the tests of the Inspector, Material and Library panels share.
#pragma once

#include "editor/harness.h"

#define assert_shows(harness, path, text)                                                          \
    assert_string_equal(driver_value((harness)->driver, path), text)
#define assert_gets(harness, what, json)                                                           \
    assert_string_equal(harness_run(harness, "get " what), json)

/// Writes a scene and returns its path. /room holds /room/crate and /room/barrel, which both
/// draw the model "box" with its two morph targets, and /room/sign, whose model "board" has a
/// "Paint" and a "Steel" part. Steel's occlusion, roughness and metalness are packed in the 8 by 4
/// image "packed.png".
const char *support_scene(void);

/// Adds the component "sample", which has a field of every type, to the editor's registry.
void support_register_sample(const Harness *harness);

size_t support_step_count(const Harness *harness);
/// Adds an entity to the selection, as the active one.
void support_select_too(Harness *harness, const char *path);
bool support_is_active(const Harness *harness, const char *path);
/// The first library object of that name.
OrrEntity support_object(const Harness *harness, OrrComponent kind, const char *name);

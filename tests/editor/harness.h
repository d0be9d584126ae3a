/// A headless editor to test, and a driver that uses it by label: see ui/driver.h.
///
///     Harness *harness = harness_create(&(HarnessDesc){.script = "create /crate cube"});
///     driver_click(harness->driver, "Hierarchy/crate");
///     driver_press(harness->driver, "Delete");
///     assert_string_equal(harness_run(harness, "tree"), "");
///     harness_destroy(harness);
#pragma once

#include "editor/panel.h"
#include "support/test.h"
#include "ui/driver.h"

/// Zeroed fields take their defaults.
typedef struct HarnessDesc {
    const char *path;       ///< A scene to open. NULL starts with an empty one.
    const char *script;     ///< Run once it is open. Its steps stay in the history.
    const char *panel;      ///< Brought to the front and focused.
    bool alone;             ///< That panel is the only one, and fills the window.
    bool real_gpu;          ///< Draws off screen, as picking and screenshots need. Much slower.
    uint32_t width, height; ///< In pixels: 1280 by 720.
    float scale;
    /// The rest of the editor's description. Without a `config_folder`, each editor gets a new one.
    EditorDesc editor;
    bool journal;
} HarnessDesc;

typedef struct Harness {
    Editor *editor;
    Driver *driver;
} Harness;

/// Returns once the scene is open and the interface has settled.
Harness *harness_create(const HarnessDesc *desc);
void harness_destroy(Harness *harness);

EditDocument *harness_document(const Harness *harness);
OrrWorld *harness_world(const Harness *harness);
EditSelection *harness_selection(const Harness *harness);
/// The entity at a script path such as "/room/crate", or a failed test.
OrrEntity harness_entity(const Harness *harness, const char *path);

/// Runs script commands, which must succeed, and then frames. Returns what they printed, less
/// the last newline, in test_arena.
const char *harness_run(Harness *harness, const char *script);
/// Replaces the selection with one entity, and runs frames.
void harness_select(Harness *harness, const char *path);
/// Runs frames until no scene is loading.
void harness_finish_loading(Harness *harness);

/// Saves a picture of the editor as $ORRERY_SCREENSHOTS/NAME.png, if that variable is set.
/// Setting it also gives every harness a real GPU.
void harness_screenshot(Harness *harness, const char *name);

/// A project in the scratch folder, and a shell to work on it with. Names are from its root.
#pragma once

#include "asset/project.h"
#include "base/system.h"
#include "support/test.h"

typedef struct Studio {
    const char *root;
    AssetProject *project; ///< NULL while closed.
    AssetCatalog *catalog;
    Jobs *jobs;
    OrrError error;
} Studio;

/// For cmocka_unit_test_setup_teardown: each test gets a new project, not yet open.
int studio_set_up(void **state);
int studio_tear_down(void **state);

#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, studio_set_up, studio_tear_down)

/// Closes it first if it is open.
void studio_open(Studio *studio, bool watch);
void studio_close(Studio *studio);

const char *studio_path(const Studio *studio, const char *name);
/// Runs a command in the root, which must succeed, and returns what it printed.
const char *studio_shell(const Studio *studio, const char *command);
bool studio_has(const Studio *studio, const char *name);
/// A 4 by 4 PNG of one colour, as 0xRRGGBB.
void studio_write_png(const Studio *studio, const char *name, uint32_t color);
/// Writes FOLDER/sign.gltf, an unlit square, with its sign.bin and a green sign.png.
void studio_write_sign(const Studio *studio, const char *folder);

/// As the catalog lists it, without making it look: zero if it has no such file.
OrrAssetId studio_id(const Studio *studio, const char *name);
/// The name of an asset, or "missing".
const char *studio_where(const Studio *studio, OrrAssetId id);
/// The warnings since the last call, a line each.
const char *studio_warnings(void);

/// Sleeps a little, and fails the test once a generous time has passed since `start`.
void studio_pause(double start);

/// Runs `step` until the condition holds.
#define STUDIO_AWAIT(condition, step)                                                              \
    for (double start = base_time_now(); (step), !(condition);) {                                  \
        studio_pause(start);                                                                       \
    }

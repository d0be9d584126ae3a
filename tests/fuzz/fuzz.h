/// A fuzz target gives one parser some bytes, and then uses whatever came of them. libfuzzer.c
/// drives the targets for tools/fuzz, and replay_test.c does in the ordinary builds.
///
/// To add one, write its two functions and list them in targets.c.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "edit/document.h"
#include "support/test.h"

typedef BASE_ARRAY(Buffer) FuzzSeeds;

/// Returns whether the parser took the bytes. A zero follows them. It may change them, as it does
/// to put a checksum right.
typedef bool FuzzRun(char *data, size_t size);
/// Adds inputs that the parser takes, made by the format's own writer if it has one.
typedef void FuzzSow(FuzzSeeds *seeds);

typedef struct FuzzTarget {
    const char *name;
    FuzzRun *run;
    FuzzSow *sow;
} FuzzTarget;

/// The last has no name.
extern const FuzzTarget fuzz_targets[];

/// Runs the target on a copy of the bytes.
bool fuzz_run(const FuzzTarget *target, const void *data, size_t size);

// media.c
FuzzRun fuzz_image, fuzz_heightmap, fuzz_sound, fuzz_meshopt, fuzz_draco;
FuzzSow sow_images, sow_dds, sow_ktx2, sow_wav, sow_qoa, sow_meshopt, sow_draco;
// text.c
FuzzRun fuzz_json, fuzz_bmfont, fuzz_table, fuzz_markup, fuzz_shader, fuzz_expression, fuzz_dock;
FuzzSow sow_json, sow_bmfont, sow_table, sow_markup, sow_shader, sow_expression, sow_dock;
// project.c
FuzzRun fuzz_project, fuzz_sidecar, fuzz_package, fuzz_archetypes, fuzz_schemas;
FuzzSow sow_project, sow_sidecar, sow_package, sow_archetypes, sow_schemas;
// scenes.c
FuzzRun fuzz_scene, fuzz_merge;
FuzzSow sow_gltf, sow_glb;
// editing.c
FuzzRun fuzz_script, fuzz_query, fuzz_clipboard, fuzz_journal;
FuzzSow sow_script, sow_query, sow_clipboard, sow_journal;
// link.c
FuzzRun fuzz_channel, fuzz_link, fuzz_recording, fuzz_profile;
FuzzSow sow_channel, sow_link, sow_recording, sow_profile;
// game.c
FuzzRun fuzz_wire, fuzz_saved_game, fuzz_input, fuzz_orders;
FuzzSow sow_wire, sow_saved_game, sow_input, sow_orders;

// mutate.c

/// Changes a value of the text, or of a GLB's JSON. Returns false if the input is neither.
bool fuzz_mutate_values(Buffer *input, uint64_t *random);

// sandbox.c

/// Moves to a scratch folder, and silences the log. Files below are named from that folder.
void fuzz_start(void);
/// Has the kernel refuse to start programs, or to write outside the scratch folder and `also`,
/// which may be NULL. Returns false if it can't.
bool fuzz_confine(const char *also);
/// Returns `name`.
const char *fuzz_write(const char *name, const void *data, size_t size);
/// Makes the folder, or removes all that is in it.
void fuzz_empty_folder(const char *name);

void fuzz_sow(FuzzSeeds *seeds, const void *data, size_t size);
void fuzz_sow_text(FuzzSeeds *seeds, const char *text);
void fuzz_sow_file(FuzzSeeds *seeds, const char *name);
void fuzz_seeds_free(FuzzSeeds *seeds);

/// For what must hold whatever the input.
#define FUZZ_REQUIRE(call, error) ((call) ? (void)0 : base_panic("%s: %s", #call, (error)->message))

// editing.c

/// Scripts that between them make one of nearly everything. The last is NULL.
extern const char *const fuzz_scripts[];

/// The engine's components. It lasts as long as the program.
const OrrRegistry *fuzz_registry(void);
/// Writes the files that those scripts name, and dot.png and data.bin of gltf/fixture.h.
void fuzz_write_assets(void);
/// A new document, after a script that must succeed.
EditDocument *fuzz_document(const char *script);
/// Visits every value, as an inspector or a save would.
void fuzz_read_world(const OrrWorld *world);

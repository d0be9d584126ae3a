#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

const FuzzTarget fuzz_targets[] = {
    {"image", fuzz_image, sow_images},
    {"dds", fuzz_image, sow_dds},
    {"ktx2", fuzz_image, sow_ktx2},
    {"heightmap", fuzz_heightmap, sow_dds},
    {"wav", fuzz_sound, sow_wav},
    {"qoa", fuzz_sound, sow_qoa},
    {"meshopt", fuzz_meshopt, sow_meshopt},
    {"draco", fuzz_draco, sow_draco},
    {"json", fuzz_json, sow_json},
    {"bmfont", fuzz_bmfont, sow_bmfont},
    {"table", fuzz_table, sow_table},
    {"markup", fuzz_markup, sow_markup},
    {"shader", fuzz_shader, sow_shader},
    {"expression", fuzz_expression, sow_expression},
    {"dock", fuzz_dock, sow_dock},
    {"project", fuzz_project, sow_project},
    {"sidecar", fuzz_sidecar, sow_sidecar},
    {"package", fuzz_package, sow_package},
    {"archetypes", fuzz_archetypes, sow_archetypes},
    {"schemas", fuzz_schemas, sow_schemas},
    {"gltf", fuzz_scene, sow_gltf},
    {"glb", fuzz_scene, sow_glb},
    {"merge", fuzz_merge, sow_gltf},
    {"script", fuzz_script, sow_script},
    {"query", fuzz_query, sow_query},
    {"clipboard", fuzz_clipboard, sow_clipboard},
    {"journal", fuzz_journal, sow_journal},
    {"channel", fuzz_channel, sow_channel},
    {"link", fuzz_link, sow_link},
    {"recording", fuzz_recording, sow_recording},
    {"profile", fuzz_profile, sow_profile},
    {"wire", fuzz_wire, sow_wire},
    {"saved-game", fuzz_saved_game, sow_saved_game},
    {"input", fuzz_input, sow_input},
    {"orders", fuzz_orders, sow_orders},
    {0},
};

bool fuzz_run(const FuzzTarget *target, const void *data, size_t size) {
    char *copy = calloc(size + 1, 1); // No larger, so that a sanitizer sees a read past the end.
    memcpy(copy, size ? data : "", size);
    bool taken = target->run(copy, size);
    free(copy);
    return taken;
}

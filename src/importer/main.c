/// orrery-importer, which Orrery runs for each OBJ or FBX file.
#include "importer/importer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("Usage: orrery-importer obj|fbx combine|keep MTL_BYTES <MTL_THEN_MODEL >DRAFT\n"
              "This is a part of Orrery. To convert a model, run \"orrery convert\".\n",
              stderr);
        return 2;
    }
    Buffer input = {0}, draft = {0};
    char block[1 << 16];
    for (size_t count; (count = fread(block, 1, sizeof block, stdin)) > 0;) {
        base_buffer_append(&input, block, count);
    }
    size_t materials_size = strtoull(argv[3], NULL, 10);
    materials_size = BASE_MIN(materials_size, input.size);
    ImporterRequest request = {
        .is_fbx = strcmp(argv[1], "fbx") == 0,
        .combine_meshes = strcmp(argv[2], "combine") == 0,
        .materials = base_buffer_text(&input),
        .materials_size = materials_size,
        .model = base_buffer_text(&input) + materials_size,
        .model_size = input.size - materials_size,
    };
    OrrError error = {"can't write the result"};
    bool done = importer_convert(&request, &draft, &error) &&
                fwrite(draft.data, 1, draft.size, stdout) == draft.size && fflush(stdout) == 0;
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    _Exit(!done); // Taking a large model apart would only keep the parent waiting.
}

#include "art.h"
#include "base/file.h"

#include <stdio.h>

int main(void) {
    OrrError error;
    if (!base_folder_create("models", &error) || !make_models(&error) ||
        !base_folder_create("textures", &error) || !make_textures(&error) || !make_skies(&error) ||
        !base_folder_create("sounds", &error) || !make_sounds(&error)) {
        fprintf(stderr, "error: %s\n", error.message);
        return 1;
    }
    return 0;
}

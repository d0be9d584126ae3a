/// Stand-ins for the tools that loading calls on in a project. `orrery pack` has done their work,
/// and with these defined the linker leaves the real ones out.
#include "import/import.h"
#include "render/shader.h"

/// The package holds an imported model as glTF, under its old name.
GltfFile *import_open(OrrWorld *world, const ImportDesc *desc, OrrError *error) {
    return gltf_open(world, &(GltfSource){desc->path, desc->project}, error);
}

bool render_shader_compile(RenderShader *shader, const char *file, const Buffer *glsl) {
    (void)glsl;
    shader->problem =
        base_arena_format(&shader->arena, "%s: the package has no code for this player", file);
    return false;
}

#include "cli/commands.h"
#include "cli/scene_file.h"

static CliStatus convert(const CliArguments *arguments, OrrError *error) {
    const char *in = arguments->operands.items[0], *out = arguments->operands.items[1];
    CliScene scene;
    if (!cli_scene_open(&scene, in, arguments->jobs, error)) {
        return CLI_FAILED;
    }
    cli_scene_log_warnings(&scene, in);
    bool saved = gltf_save(scene.file, scene.world, out, error);
    cli_scene_close(&scene);
    return saved ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_convert_command = {
    .name = "convert",
    .usage = "IN OUT",
    .summary = "Opens a scene and saves it as .gltf or .glb, as OUT ends.",
    .least_operands = 2,
    .most_operands = 2,
    .run = convert,
};

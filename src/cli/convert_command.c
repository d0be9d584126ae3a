#include "base/disk.h"
#include "cli/commands.h"
#include "cli/media_file.h"
#include "cli/scene_file.h"
#include "gltf/container.h"
#include "gltf/file.h"

static CliStatus convert_media(const CliArguments *arguments, OrrError *error) {
    float layer = 0;
    if (!cli_option_numbers(arguments, "--layer", ',', &layer, 1, error)) {
        return CLI_WRONG_USAGE;
    }
    if (layer < 0 || layer > 1e6f || layer != floorf(layer)) {
        orr_fail(error, "--layer takes a whole number, from 0");
        return CLI_WRONG_USAGE;
    }
    const char *const *paths = arguments->operands.items;
    return cli_media_convert(paths[0], paths[1], (uint32_t)layer, error) ? CLI_DONE : CLI_FAILED;
}

static bool flatten(const CliScene *scene, const char *out, OrrError *error) {
    FileInfo target = base_file_info(out);
    if (target.exists && scene->file->path && prefab_shelf(scene->world).index &&
        base_file_same_version(target, base_file_info(scene->file->path))) {
        return orr_fail(error, "%s: is the scene's own file, so export to another", out);
    }
    return prefab_export(scene->file, scene->world, scene->project, out, error);
}

static CliStatus convert(const CliArguments *arguments, OrrError *error) {
    const char *in = arguments->operands.items[0], *out = arguments->operands.items[1];
    if (cli_is_media(in)) {
        return convert_media(arguments, error);
    }
    if (!gltf_check_replaceable(out, error)) {
        return CLI_FAILED;
    }
    CliScene scene;
    bool combine = cli_option(arguments, "--combine-meshes");
    if (!(combine ? cli_scene_open_combined : cli_scene_open)(&scene, in, arguments->jobs, error)) {
        return CLI_FAILED;
    }
    cli_scene_log_warnings(&scene, in);
    bool saved = cli_option(arguments, "--flatten")
                     ? flatten(&scene, out, error)
                     : prefab_save(scene.file, scene.world, scene.project, out, error);
    cli_scene_close(&scene);
    return saved ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_convert_command = {
    .name = "convert",
    .usage = "IN OUT [--flatten]",
    .summary = "Saves a scene or model as .gltf or .glb, an image as .png, or a sound as .wav.",
    .options =
        (const CliOption[]){
            {"--flatten", NULL, "Bakes prefab instances in, for other tools."},
            {"--combine-meshes", NULL, "Makes one mesh of what is still in an OBJ, FBX or .blend."},
            {"--layer", "N", "The face or slice of a DDS or KTX2 image, from 0."},
            {0},
        },
    .least_operands = 2,
    .most_operands = 2,
    .run = convert,
};

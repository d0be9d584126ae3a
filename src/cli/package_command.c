#include "asset/package.h"
#include "asset/project.h"
#include "base/print.h"
#include "cli/commands.h"
#include "render/shader.h"

#include <inttypes.h>
#include <stdio.h>

static CliStatus make_package(const CliArguments *arguments, OrrError *error) {
    const char *folder = arguments->operands.items[0], *path = cli_option(arguments, "-o");
    if (!path) {
        orr_fail(error, "name the package with -o");
        return CLI_WRONG_USAGE;
    }
    // Opening the folder's project brings its sidecars up to date, and those are packed too.
    AssetProject *project =
        asset_project_open(&(AssetProjectDesc){folder, .jobs = arguments->jobs}, error);
    size_t count;
    bool done = project && asset_package_write(folder, path, render_shader_precompile,
                                               arguments->jobs, &count, error);
    asset_project_release(project);
    if (done) {
        base_print_message(stderr, "%s: %zu files in %" PRIu64 " bytes", path, count,
                           base_file_info(path).size);
    }
    return done ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_package_command = {
    .name = "package",
    .usage = "DIR -o FILE" ASSET_PACKAGE_EXTENSION,
    .summary = "Packs a folder into one compressed file, which a project can mount.",
    .options = (const CliOption[]){{"-o", "FILE", "The package to write."}, {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = make_package,
};

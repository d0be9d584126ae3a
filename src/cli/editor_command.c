#include "asset/project.h"
#include "cli/commands.h"
#include "editor/editor.h"
#include "link/starter.h"

static const CliOption options[] = {
    {"--size", "WxH", "The window's size in points. Without it, the last size."},
    {"--new", NULL, "Starts with an empty scene."},
    {"--sample", NULL, "Starts with your copy of the sample game."},
    {"--launcher", NULL, "Starts with the list of recent projects."},
    {NULL},
};

static CliStatus run_editor(const CliArguments *arguments, OrrError *error) {
    float size[2] = {0};
    if (!cli_option_numbers(arguments, "--size", 'x', size, 2, error)) {
        return CLI_WRONG_USAGE;
    }
    if (cli_option(arguments, "--size") &&
        (BASE_MIN(size[0], size[1]) < 320 || BASE_MAX(size[0], size[1]) > 16384)) {
        orr_fail(error, "--size takes a width and a height from 320 to 16384");
        return CLI_WRONG_USAGE;
    }
    bool empty = cli_option(arguments, "--new") != NULL;
    bool sample = cli_option(arguments, "--sample") != NULL;
    bool launcher = cli_option(arguments, "--launcher") != NULL;
    if (empty + sample + launcher + arguments->operands.count > 1) {
        orr_fail(error, "give only one of a file, --new, --sample and --launcher");
        return CLI_WRONG_USAGE;
    }
    Arena arena = {0};
    EditorDesc desc = {
        .sample = link_sample_find(&arena, "courtyard", sample ? error : NULL),
        .jobs = arguments->jobs,
        .width = (uint32_t)size[0],
        .height = (uint32_t)size[1],
    };
    if (arguments->operands.count) {
        desc.path = arguments->operands.items[0];
    } else if (sample) {
        desc.opens_sample = true;
    } else if (!empty && !launcher && asset_project_find_root(&arena, ".")) {
        desc.path = ".";
    } else {
        desc.launcher = !empty;
    }
    bool ran = (!sample || desc.sample) && editor_run(&desc, error);
    base_arena_free(&arena);
    return ran ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_editor_command = {
    .name = "",
    .usage = "[PROJECT or FILE]",
    .summary = "Opens the editor on a project or a scene. With neither, it opens the working "
               "folder's project, or else lists recent ones.",
    .options = options,
    .most_operands = 1,
    .run = run_editor,
};

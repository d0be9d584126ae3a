#include "asset/project.h"
#include "cli/commands.h"
#include "link/starter.h"

#include <stdio.h>
#include <string.h>

static CliStatus make_project(const CliArguments *arguments, OrrError *error) {
    const char *folder = arguments->operands.items[0];
    const char *template = cli_option(arguments, "--template");
    if (template && strcmp(template, "empty") != 0) {
        orr_fail(error, "there is no template \"%s\": the only one is \"empty\"", template);
        return CLI_WRONG_USAGE;
    }
    if (!asset_project_create(folder, error) || !link_project_add_starter(folder, error)) {
        return CLI_FAILED;
    }
    fprintf(stderr, "Made a project in %s\n", folder);
    return CLI_DONE;
}

const CliCommand cli_new_command = {
    .name = "new",
    .usage = "DIR [--template empty]",
    .summary = "Makes a project that is ready for git, in a new or empty folder.",
    .options =
        (const CliOption[]){
            {"--template", "NAME",
             "What it starts with. \"empty\" has one empty scene and a little code."},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .run = make_project,
};

#include "base/print.h"
#include "cli/commands.h"
#include "link/starter.h"

#include <stdio.h>
#include <string.h>

#define TEMPLATE_NAMES "empty|courtyard"

static const LinkTemplate *find_template(const char *name) {
    for (size_t i = 0; i < LINK_TEMPLATE_COUNT; i++) {
        if (!name || strcmp(name, link_templates[i].name) == 0) {
            return &link_templates[i];
        }
    }
    return NULL;
}

static CliStatus make_project(const CliArguments *arguments, OrrError *error) {
    const char *folder = arguments->operands.items[0];
    const char *name = cli_option(arguments, "--template");
    const LinkTemplate *template = find_template(name);
    if (!template) {
        orr_fail(error, "--template wants " TEMPLATE_NAMES ", not \"%s\"", name);
        return CLI_WRONG_USAGE;
    }
    if (!link_project_create(folder, template, error)) {
        return CLI_FAILED;
    }
    base_print_message(stderr, "Made a project in %s", folder);
    return CLI_DONE;
}

const CliCommand cli_new_command = {
    .name = "new",
    .usage = "DIR [--template " TEMPLATE_NAMES "]",
    .summary = "Makes a project that is ready for git, in a new or empty folder.",
    .options =
        (const CliOption[]){
            {"--template", TEMPLATE_NAMES,
             "An empty scene and a little code (the default), or the sample game."},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .run = make_project,
};

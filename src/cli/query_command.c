/// `orrery query`: lists the nodes of a scene that match a query.
#include "cli/commands.h"
#include "cli/scene_file.h"
#include "edit/inspect.h"
#include "script/script.h"

#include <stdio.h>

static CliStatus run(const CliArguments *arguments, OrrError *error) {
    const char *path = arguments->operands.items[0];
    EditDocument *document = cli_document_open(path, 0, arguments->jobs, error);
    if (!document) {
        return CLI_FAILED;
    }
    Buffer query = {0}, output = {0};
    for (size_t i = 1; i < arguments->operands.count; i++) {
        base_buffer_format(&query, "%s ", arguments->operands.items[i]);
    }
    ScriptCall call = {.output = &output,
                       .script = &(ScriptDesc){.print = cli_print, .user = stdout}};
    edit_find(document, base_buffer_text(&query), cli_option(arguments, "--count"), &call);
    script_flush(&call);
    base_buffer_free(&output);
    base_buffer_free(&query);
    edit_document_close(document);
    return CLI_DONE;
}

const CliCommand cli_query_command = {
    .name = "query",
    .usage = "FILE QUERY [--count]",
    .summary = "Prints the path of each node that matches, as in 'has:light light.range>5'.",
    .options =
        (const CliOption[]){
            {"--count", NULL, "Prints only their number."},
            {0},
        },
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .dashed_operands = true,
    .run = run,
};

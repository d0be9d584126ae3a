/// `orrery query`: lists the nodes of a scene that match a query.
#include "base/log.h"
#include "cli/commands.h"
#include "cli/scene_file.h"
#include "edit/inspect.h"
#include "script/script.h"

#include <stdio.h>

static CliStatus run(const CliArguments *arguments, OrrError *error) {
    const char *path = arguments->operands.items[0];
    AssetProject *project = cli_project_open(&path, arguments->jobs, error);
    EditDocumentDesc desc = {.path = path, .jobs = arguments->jobs, .project = project};
    EditDocument *document = project ? edit_document_open(&desc, error) : NULL;
    asset_project_release(project);
    if (!document) {
        return CLI_FAILED;
    }
    GltfTexts warnings = gltf_warnings(edit_document_file(document));
    for (size_t i = 0; i < warnings.count; i++) {
        base_log(LOG_WARNING, "%s: %s", path, warnings.items[i]);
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

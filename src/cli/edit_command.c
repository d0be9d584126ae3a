/// `orrery edit`: runs a script on a file, with no display.
#include "base/file.h"
#include "base/hash.h"
#include "cli/commands.h"
#include "cli/scene_file.h"
#include "edit/verbs.h"
#include "script/script.h"

#include <stdio.h>

static bool run_script(const CliArguments *arguments, const char *name, const Buffer *text,
                       OrrError *error) {
    const char *path = arguments->operands.count ? arguments->operands.items[0] : NULL;
    // A scene that a script makes from nothing is then the same each time, down to its ids.
    uint64_t seed = path ? 0 : base_hash(text->data, text->size, 0) | 1;
    EditDocument *document = cli_document_open(path, seed, arguments->jobs, error);
    if (!document) {
        return false;
    }
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    bool done = script_run(&(ScriptDesc){table, document, name, cli_print, stdout}, text->data,
                           text->size, error);
    script_table_destroy(table);
    edit_document_close(document);
    return done;
}

static CliStatus run(const CliArguments *arguments, OrrError *error) {
    const char *script = cli_option(arguments, "--script");
    if ((arguments->operands.count == 1) == (cli_option(arguments, "--new") != NULL)) {
        orr_fail(error, "give either a FILE or --new");
        return CLI_WRONG_USAGE;
    }
    if ((script != NULL) == (cli_option(arguments, "-c") != NULL)) {
        orr_fail(error, "give either -c or --script");
        return CLI_WRONG_USAGE;
    }
    Buffer text = cli_option_lines(arguments, "-c");
    bool done = (!script || base_file_read(script, &text, error)) &&
                run_script(arguments, script ? script : "-c", &text, error);
    base_buffer_free(&text);
    return done ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_edit_command = {
    .name = "edit",
    .usage = "(FILE | --new) (-c TEXT | --script FILE)",
    .summary = "Runs script commands on a scene, with no display. Only \"save\" writes anything.",
    .options =
        (const CliOption[]){
            {"--new", NULL, "Starts from an empty scene."},
            {"-c", "TEXT", "Commands to run. \"help\" lists them. It may be repeated."},
            {"--script", "FILE", "A file of commands to run."},
            {0},
        },
    .most_operands = 1,
    .run = run,
};

#include "base/print.h"
#include "cli/commands.h"
#include "pack/pack.h"

#include <stdio.h>

static void print_stage(void *last, const char *stage, size_t done, size_t total) {
    (void)done;
    (void)total;
    if (*(const char **)last != stage) {
        *(const char **)last = stage;
        fprintf(stderr, "%s\n", stage);
    }
}

static CliStatus pack(const CliArguments *arguments, OrrError *error) {
    const char *stage = NULL;
    PackDesc desc = {arguments->operands.items[0], cli_option(arguments, "-o"), arguments->jobs,
                     .progress = print_stage, .user = &stage};
    if (!desc.folder || !*desc.folder) {
        orr_fail(error, "name the folder to make with -o");
        return CLI_WRONG_USAGE;
    }
    PackResult result;
    bool done = pack_game(&desc, &result, error);
    base_print_text(stderr, result.output.data, result.output.size);
    if (done) {
        base_print_text(stdout, result.listing.data,
                        cli_option(arguments, "--list") ? result.listing.size : 0);
        base_print_message(
            stderr, "Packed %zu of %zu assets into %.1f MB, with %zu libraries: %.1f MB in all",
            result.asset_count, result.asset_count + result.unused_count,
            (double)result.package_size / 1e6, result.library_count,
            (double)result.total_size / 1e6);
        base_print_message(stderr, "Run it with %s", result.program);
    }
    pack_result_free(&result);
    return done ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_pack_command = {
    .name = "pack",
    .usage = "PROJECT -o DIR [--list]",
    .summary = "Makes a folder that runs the game on its own.",
    .options =
        (const CliOption[]){
            {"-o", "DIR", "A folder that is new, empty or was packed into before."},
            {"--list", NULL, "Prints each asset that is packed, its size and why it is."},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .run = pack,
};

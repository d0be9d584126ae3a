#include "base/file.h"
#include "base/leaks.h"
#include "base/print.h"
#include "base/profile.h"
#include "base/shortage.h"
#include "cli/commands.h"
#include "editor/profiler/profiler.h"

#include <stdio.h>
#include <string.h>

/// The first is the one that runs when no command is named.
static const CliCommand *const commands[] = {
    &cli_editor_command, &cli_new_command,     &cli_play_command,  &cli_trace_command,
    &cli_pack_command,   &cli_package_command, &cli_info_command,  &cli_convert_command,
    &cli_render_command, &cli_edit_command,    &cli_query_command, &cli_merge_command,
};

static void print_usage(FILE *stream, const char *lead, const CliCommand *command) {
    fprintf(stream, "%sorrery %s%s%s\n", lead, command->name, command->name[0] ? " " : "",
            command->usage);
}

static void print_options(const CliOption *options) {
    for (; options && options->name; options++) {
        int width = printf("  %s %s", options->name, options->value ? options->value : "");
        printf("%*s%s\n", BASE_MAX(26 - width, 1), "", options->help);
    }
}

static void print_help(const CliCommand *command) {
    print_usage(stdout, "Usage: ", command);
    printf("%s\n\nOptions:\n", command->summary);
    print_options(command->options);
    print_options(cli_common_options);
    if (command == commands[0]) {
        printf("\nOther commands, each with its own --help:\n");
        for (size_t i = 1; i < ORR_COUNT(commands); i++) {
            print_usage(stdout, "  ", commands[i]);
            printf("      %s\n", commands[i]->summary);
        }
    }
}

static void print_profile(void) {
    ZoneTotal totals[256];
    for (size_t i = 0, count = base_profile_totals(totals, ORR_COUNT(totals)); i < count; i++) {
        fprintf(stderr, "%-28s %10.2f ms in %llu calls\n", totals[i].name, totals[i].seconds * 1e3,
                (unsigned long long)totals[i].calls);
    }
    for (MemoryTag tag = 0; tag < MEMORY_TAG_COUNT; tag++) {
        MemoryUse use = base_memory_use(tag);
        fprintf(stderr, "%-28s %10.2f MiB at most\n", use.name, (double)use.peak_bytes / (1 << 20));
    }
}

static void print_error(const char *message) {
    base_print_message(stderr, "error: %s", message);
}

static CliStatus run(const CliCommand *command, CliArguments *arguments, OrrError *error) {
    if (cli_option(arguments, "--help")) {
        print_help(command);
        return CLI_DONE;
    }
    float threads = 0;
    if (!cli_option_numbers(arguments, "--threads", ',', &threads, 1, NULL) || threads < 0 ||
        threads > 1024) {
        orr_fail(error, "--threads wants a number up to 1024");
        return CLI_WRONG_USAGE;
    }
    bool profiles = cli_option(arguments, "--profile");
    base_profile_enable(profiles);
    base_shortage_prepare(print_error);
    base_shortage_blame(arguments->operands.count ? arguments->operands.items[0] : NULL);
    arguments->jobs = base_jobs_create((unsigned)threads);
    CliStatus status = command->run(arguments, error);
    base_jobs_destroy(arguments->jobs);
    if (profiles) {
        print_profile();
        base_profile_enable(false);
    }
    return status;
}

static void report_leaks(bool edited, bool profiled) {
    char *leaks = base_leaks_find();
    if (profiled) {
        fprintf(stderr, "leaked at exit: %s\n", leaks ? leaks : "nothing");
    }
    if (edited) {
        profiler_remember_leaks(leaks);
    }
    base_free(leaks);
}

static bool is_mistyped_command(const char *word) {
    return word[0] != '-' && !strpbrk(word, "./") && !base_file_info(word).exists;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("orrery %s\n", ORRERY_VERSION);
        return CLI_DONE;
    }
    const CliCommand *command = commands[0];
    int first = 1;
    for (size_t i = 0; argc > 1 && i < ORR_COUNT(commands); i++) {
        if (commands[i]->name[0] && strcmp(argv[1], commands[i]->name) == 0) {
            command = commands[i];
            first = 2;
        }
    }

    CliArguments arguments = {0};
    OrrError error = {0};
    bool parsed = cli_parse(command, argv + first, argc - first, &arguments, &error);
    if (!parsed && first == 1 && argc > 2 && is_mistyped_command(argv[1])) {
        orr_fail(&error, "there is no command \"%s\"", argv[1]);
    }
    CliStatus status = parsed ? run(command, &arguments, &error) : CLI_WRONG_USAGE;
    bool ran = status == CLI_DONE && !cli_option(&arguments, "--help");
    bool profiled = ran && cli_option(&arguments, "--profile");
    cli_arguments_free(&arguments);
    report_leaks(ran && command == &cli_editor_command, profiled);

    if (status == CLI_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        orr_fail(&error, "can't write to standard output");
        status = CLI_FAILED;
    }
    if (status != CLI_DONE) {
        print_error(error.message);
    }
    if (status == CLI_WRONG_USAGE) {
        print_usage(stderr, "Usage: ", command);
        fprintf(stderr, "Add --help for more.\n");
    }
    return (int)status;
}

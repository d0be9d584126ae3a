#include "faults/monkey.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static size_t find(MonkeyCounts *counts, const char *name) {
    size_t index = 0;
    while (index < counts->count && strcmp(counts->items[index].name, name) != 0) {
        index++;
    }
    if (index == counts->count) {
        assert_true(index < MONKEY_MOST_NAMES && strlen(name) < sizeof counts->items->name);
        memcpy(counts->items[counts->count++].name, name, strlen(name));
    }
    return index;
}

void monkey_count(MonkeyCounts *counts, const char *name, uint64_t amount) {
    counts->items[find(counts, name)].count += amount;
}

void monkey_note(Monkey *monkey, const char *format, ...) {
    MonkeyReport *report = monkey->report;
    char *line = report->trail[report->action_count % MONKEY_TRAIL];
    va_list list;
    va_start(list, format);
    vsnprintf(line, sizeof *report->trail, format, list);
    va_end(list);
    if (getenv("ORRERY_SOAK_TRACE")) {
        fprintf(stderr, "%6" PRIu64 " %s\n", report->action_count, line);
    }
}

static MonkeyCounts *commands;

// The linker sends calls of script_row_invoke to the second: see tests.cmake.
typedef bool Invoke(const ScriptTable *table, const ScriptRow *row, void *context, OrrError *error);
Invoke invoke __asm__("__real_script_row_invoke");
Invoke count_and_invoke __asm__("__wrap_script_row_invoke");

bool count_and_invoke(const ScriptTable *table, const ScriptRow *row, void *context,
                      OrrError *error) {
    monkey_count(commands, row->name, script_row_enabled(row, context));
    return invoke(table, row, context, error);
}

void monkey_watch_commands(Monkey *monkey) {
    commands = &monkey->report->commands;
    const ScriptTable *table = editor_commands(monkey->harness->editor);
    for (size_t i = 0; i < script_table_count(table); i++) {
        monkey_count(commands, script_table_row(table, i)->name, 0);
    }
}

void monkey_print_trail(const MonkeyReport *report) {
    uint64_t last = report->action_count;
    for (uint64_t i = last - BASE_MIN(last, MONKEY_TRAIL - 1); i <= last; i++) {
        printf("%6" PRIu64 " %s\n", i, report->trail[i % MONKEY_TRAIL]);
    }
}

static void print_counts(const char *title, const MonkeyCounts *counts) {
    printf("%s:", title);
    for (size_t i = 0; i < counts->count; i++) {
        printf("%s %s %" PRIu64, i ? "," : "", counts->items[i].name, counts->items[i].count);
    }
    printf("\n");
}

void monkey_print_coverage(const MonkeyReport *report) {
    print_counts("Actions", &report->actions);
    print_counts("Actions in each panel", &report->panels);
    print_counts("Outcomes", &report->outcomes);
    size_t run = 0;
    for (size_t i = 0; i < report->commands.count; i++) {
        run += report->commands.items[i].count > 0;
    }
    size_t missed = report->commands.count - run;
    printf("Commands: %zu of %zu tried", run, report->commands.count);
    for (size_t i = 0, listed = 0; missed < run && i < report->commands.count; i++) {
        if (!report->commands.items[i].count) {
            printf("%s %s", listed++ ? "," : ". Not", report->commands.items[i].name);
        }
    }
    printf(".\n");
}

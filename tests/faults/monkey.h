/// A user who does things at random, through input events alone.
#pragma once

#include "base/map.h"
#include "faults/soak.h"

enum { MONKEY_MOST_NAMES = 1024, MONKEY_TRAIL = 25 };

typedef struct MonkeyCount {
    char name[48];
    uint64_t count;
} MonkeyCount;

typedef struct MonkeyCounts {
    MonkeyCount items[MONKEY_MOST_NAMES];
    size_t count;
} MonkeyCounts;

/// What has been covered. It is shared between processes, so it outlasts a crash.
typedef struct MonkeyReport {
    MonkeyCounts actions, commands, panels, outcomes;
    char trail[MONKEY_TRAIL][160]; ///< The last actions.
    uint64_t action_count;
} MonkeyReport;

typedef struct Monkey {
    Harness *harness;
    const char *project;
    uint64_t random;
    MonkeyReport *report;
    Arena arena; ///< For one action.
    Map tried;   ///< How often, by the hash of a widget's or a command's name.
} Monkey;

// monkey_actions.c

void monkey_act(Monkey *monkey);
/// Runs frames until every event and command has been taken, and no build or start is awaited.
void monkey_settle(Monkey *monkey);

// monkey_report.c

/// Adds to a count. Adding zero lists the name as yet to be covered.
void monkey_count(MonkeyCounts *counts, const char *name, uint64_t amount);
/// Describes the action that is about to happen. With $ORRERY_SOAK_TRACE it is printed too.
void monkey_note(Monkey *monkey, const char *format, ...) ORR_PRINTF(2, 3);
/// Has each of the editor's commands counted when it runs, however it is reached.
void monkey_watch_commands(Monkey *monkey);
void monkey_print_trail(const MonkeyReport *report);
void monkey_print_coverage(const MonkeyReport *report);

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

/// Each action has a seed of its own, so that a replay which strays finds its way back.
void monkey_act(Monkey *monkey, uint64_t seed);

// monkey_input.c

/// A pointer, in points.
typedef struct Hand {
    UiPoint at;
    MouseButton button;
    uint32_t modifiers;
} Hand;

typedef struct Target {
    const char *name;
    UiRect rect; ///< The part that shows.
} Target;

typedef enum Aim { AT_ANYTHING, AT_A_VALUE, AT_A_CANVAS } Aim;

#define MONKEY_ANY(monkey, array) ((array)[monkey_roll(monkey, ORR_COUNT(array))])

uint32_t monkey_roll(Monkey *monkey, size_t limit);
Ui *monkey_ui(const Monkey *monkey);
uint64_t *monkey_tries(Monkey *monkey, const char *scope, const char *name);

/// Runs frames until every event has been taken.
void monkey_step(Monkey *monkey);
/// The same, and until no build or start of the game is awaited.
void monkey_settle(Monkey *monkey);

Chord monkey_any_shortcut(Monkey *monkey);
void monkey_press_chord(Monkey *monkey, Chord chord);
void monkey_press(Monkey *monkey, const char *name);
/// Replaces the text that is being typed, and presses Enter.
void monkey_enter(Monkey *monkey, const char *text);

Target monkey_aim(Monkey *monkey, Aim kind);
UiPoint monkey_point_in(Monkey *monkey, UiRect rect);
/// Aims, and notes the action.
Hand monkey_reach(Monkey *monkey, const char *verb, Aim kind);
/// Sends the event from where the hand is.
void monkey_use_hand(Monkey *monkey, const Hand *hand, Event event);
void monkey_move_hand(Monkey *monkey, Hand *hand, UiPoint to);
void monkey_click(Monkey *monkey, Hand hand, uint32_t clicks);
void monkey_drag(Monkey *monkey, Hand hand, UiPoint to);

// monkey_report.c

/// Adds to a count. Adding zero lists the name as yet to be covered.
void monkey_count(MonkeyCounts *counts, const char *name, uint64_t amount);
/// Describes the action that is about to happen. With $ORRERY_SOAK_TRACE it is printed too.
void monkey_note(Monkey *monkey, const char *format, ...) ORR_PRINTF(2, 3);
/// Lists the editor's commands, and has those counted that a menu, a key or the palette runs.
void monkey_watch_commands(Monkey *monkey);
void monkey_print_trail(const MonkeyReport *report);
void monkey_print_coverage(const MonkeyReport *report);

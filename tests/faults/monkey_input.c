/// The monkey's hands and eyes.
#include "base/hash.h"
#include "editor/panels.h"
#include "faults/monkey.h"

#include <math.h>

uint32_t monkey_roll(Monkey *monkey, size_t limit) {
    return base_random_below(&monkey->random, limit);
}

Ui *monkey_ui(const Monkey *monkey) {
    return editor_ui(monkey->harness->editor);
}

static uint64_t key_of(const char *scope, const char *name) {
    return base_hash(name, strlen(name), base_hash(scope, strlen(scope), 0)) | 1;
}

uint64_t *monkey_tries(Monkey *monkey, const char *scope, const char *name) {
    uint64_t key = key_of(scope, name);
    if (!base_map_find(&monkey->tried, key)) {
        base_map_put(&monkey->tried, key, 0);
    }
    return base_map_find(&monkey->tried, key);
}

// Events. The driver's own wait until nothing moves, which takes too many frames for this.

static bool is_waiting(const Monkey *monkey) {
    const Play *play = editor_play(monkey->harness->editor);
    return play->stage == PLAY_BUILDING ||
           (play->stage == PLAY_STARTING && play->state == LINK_RUNNING) ||
           (play->code.workshop && link_workshop_is_busy(play->code.workshop));
}

void monkey_step(Monkey *monkey) {
    do {
        driver_step(monkey->harness->driver);
    } while (ui_has_queued_events(monkey_ui(monkey)));
}

void monkey_settle(Monkey *monkey) {
    monkey_step(monkey);
    for (double start = base_time_now(); is_waiting(monkey); monkey_step(monkey)) {
        assert_true(base_time_now() < start + 300);
        base_time_sleep(0.02);
    }
}

static void push(Monkey *monkey, Event event) {
    editor_push_event(monkey->harness->editor, &event);
}

void monkey_press_chord(Monkey *monkey, Chord chord) {
    push(monkey, (Event){EVENT_KEY_DOWN, chord & MOD_ALL, chord & ~MOD_ALL});
    push(monkey, (Event){EVENT_KEY_UP, .key = chord & ~MOD_ALL});
    monkey_step(monkey);
}

void monkey_press(Monkey *monkey, const char *name) {
    monkey_press_chord(monkey, platform_chord_parse(name));
}

void monkey_enter(Monkey *monkey, const char *text) {
    monkey_press(monkey, "Ctrl+A");
    push(monkey, (Event){EVENT_TEXT, .text = text});
    monkey_step(monkey);
    monkey_press(monkey, "Enter");
}

void monkey_use_hand(Monkey *monkey, const Hand *hand, Event event) {
    float scale = base_cvar_float(editor_preferences(monkey->harness->editor), "ui.scale");
    event.x = hand->at.x * scale;
    event.y = hand->at.y * scale;
    event.button = hand->button;
    event.modifiers = hand->modifiers;
    push(monkey, event);
}

void monkey_move_hand(Monkey *monkey, Hand *hand, UiPoint to) {
    Event event = {EVENT_MOUSE_MOVE, .delta_x = to.x - hand->at.x, .delta_y = to.y - hand->at.y};
    hand->at = to;
    monkey_use_hand(monkey, hand, event);
    monkey_step(monkey);
}

void monkey_click(Monkey *monkey, Hand hand, uint32_t clicks) {
    monkey_move_hand(monkey, &hand, hand.at);
    for (uint32_t i = 1; i <= clicks; i++) {
        monkey_use_hand(monkey, &hand, (Event){EVENT_MOUSE_DOWN, .clicks = i});
        monkey_use_hand(monkey, &hand, (Event){EVENT_MOUSE_UP});
    }
    monkey_step(monkey);
}

Chord monkey_any_shortcut(Monkey *monkey) {
    const ScriptTable *table = editor_commands(monkey->harness->editor);
    Chord chord = 0;
    for (int tries = 0; !chord && tries < 50; tries++) {
        const ScriptRow *row =
            script_table_row(table, monkey_roll(monkey, script_table_count(table)));
        chord = editor_shortcut(monkey->harness->editor, row->name);
    }
    return chord;
}

/// Some drags are interrupted, by a key or by the window losing the focus.
void monkey_drag(Monkey *monkey, Hand hand, UiPoint to) {
    UiPoint from = hand.at;
    monkey_move_hand(monkey, &hand, from);
    monkey_use_hand(monkey, &hand, (Event){EVENT_MOUSE_DOWN, .clicks = 1});
    monkey_move_hand(monkey, &hand, (UiPoint){(from.x + to.x) / 2, (from.y + to.y) / 2});
    uint32_t upset = monkey_roll(monkey, 24);
    if (upset < 4) {
        monkey_press_chord(monkey, upset == 0   ? KEY_ESCAPE
                                   : upset == 1 ? MOD_CTRL | 'z'
                                                : monkey_any_shortcut(monkey));
    } else if (upset == 4) {
        push(monkey, (Event){EVENT_FOCUS_LOST});
        push(monkey, (Event){EVENT_FOCUS_GAINED});
    }
    monkey_move_hand(monkey, &hand, to);
    monkey_use_hand(monkey, &hand, (Event){EVENT_MOUSE_UP});
    monkey_step(monkey);
}

// Aiming

static UiRect visible_part(const UiReport *widget) {
    UiRect a = widget->rect, b = widget->clip;
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (UiRect){x, y, fminf(a.x + a.width, b.x + b.width) - x,
                    fminf(a.y + a.height, b.y + b.height) - y};
}

static void count_panel(Monkey *monkey, const char *scope) {
    for (const PanelDesc *const *kind = editor_built_in_panels; *kind; kind++) {
        size_t length = strlen((*kind)->name);
        if (strcspn(scope, "/") == length && strncmp(scope, (*kind)->name, length) == 0) {
            monkey_count(&monkey->report->panels, (*kind)->name, 1);
        }
    }
}

/// Half the time it stays in the focused panel, as work does.
Target monkey_aim(Monkey *monkey, Aim kind) {
    size_t count;
    const UiReport *widgets = driver_widgets(monkey->harness->driver, &count), *best = NULL;
    const char *focused = ui_dock_focused(editor_dock(monkey->harness->editor));
    const char *home = focused && monkey_roll(monkey, 2) ? focused : "";
    uint64_t draw = base_random(&monkey->random);
    double best_score = -1;
    for (const UiReport *widget = widgets; widget < widgets + count; widget++) {
        UiRect rect = visible_part(widget);
        if (widget->state & (UI_STATE_STATIC | UI_STATE_COVERED | UI_STATE_DISABLED) ||
            !(rect.width >= 1 && rect.height >= 1)) {
            continue;
        }
        bool suits = kind == AT_A_VALUE
                         ? *widget->value
                         : kind == AT_A_CANVAS && rect.height > 90 && rect.width > 90;
        // Luck goes by name, so that one widget more or less doesn't upset a replay.
        uint64_t luck = draw + key_of(widget->scope, widget->label) + (uint64_t)rect.y;
        double tries =
            kind == AT_A_CANVAS ? 0 : (double)*monkey_tries(monkey, widget->scope, widget->label);
        double score = 4.0 * suits + (strncmp(widget->scope, home, strlen(home)) == 0) +
                       (double)base_random_between(&luck, 0, 1) / (1 + 0.05 * tries);
        best = score > best_score ? widget : best;
        best_score = fmax(score, best_score);
    }
    if (!best) {
        return (Target){"nothing", ui_screen(monkey_ui(monkey))};
    }
    ++*monkey_tries(monkey, best->scope, best->label);
    count_panel(monkey, best->scope);
    return (Target){base_arena_format(&monkey->arena, "%s/%s", best->scope, best->label),
                    visible_part(best)};
}

/// Mostly near the middle, which is where a view has its selection and the gizmo.
UiPoint monkey_point_in(Monkey *monkey, UiRect rect) {
    float reach = monkey_roll(monkey, 2) ? 0.48f : 0.12f;
    float across = base_random_between(&monkey->random, 0.5f - reach, 0.5f + reach);
    float down = base_random_between(&monkey->random, 0.5f - reach, 0.5f + reach);
    return (UiPoint){rect.x + rect.width * across, rect.y + rect.height * down};
}

Hand monkey_reach(Monkey *monkey, const char *verb, Aim kind) {
    static const uint32_t modifiers[10] = {MOD_CTRL, MOD_SHIFT, MOD_ALT};
    Target target = monkey_aim(monkey, kind);
    Hand hand = {monkey_point_in(monkey, target.rect), MOUSE_LEFT, MONKEY_ANY(monkey, modifiers)};
    monkey_note(monkey, "%s %s at %.0f, %.0f with modifiers %x", verb, target.name,
                (double)hand.at.x, (double)hand.at.y, hand.modifiers >> 24);
    return hand;
}

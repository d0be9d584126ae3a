/// What the monkey can do. It leans towards the widgets and commands that it has tried least.
#include "base/hash.h"
#include "base/path.h"
#include "editor/panels.h"
#include "faults/monkey.h"
#include "script/script.h"
#include "ui/popup.h"

#include <math.h>

#define ANY(monkey, array) ((array)[roll(monkey, ORR_COUNT(array))])

static const char *const texts[] = {
    "",
    "0",
    "1",
    "-1",
    "2.5",
    "0.001",
    "64",
    "1e9",
    "-1e30",
    "nan",
    "2*3",
    "crate",
    "a b",
    "é/[1]",
    "%s##",
    "has:light",
    "{\"a\": 1}",
    "..",
    "~",
    "new.gltf",
    "new.glb",
    "main.gltf",
    "lamp.gltf",
    "sign/sign.gltf",
    "sign/sign.png",
    "run.orrec",
};

static const char *const keys[] = {
    "Enter",     "Enter",   "Escape",    "Tab",    "Shift+Tab", "Up",        "Down",
    "Down",      "Left",    "Right",     "Home",   "End",       "Page Down", "Shift+Down",
    "Alt+Right", "Ctrl+Up", "Backspace", "Delete", "Space",     "F2",        "Ctrl+A",
    "Ctrl+C",    "Ctrl+V",  "Ctrl+F",    "X",      "Y",
};

/// Commands that need arguments which make sense together. @ is a node, and # a number.
static const char *const lines[] = {
    "select @",
    "select @ @ @",
    "brush /b# box add",
    "brush /b# cylinder subtract",
    "push-face @ top 0.#",
    "clip @ 0 0 0 1 1 0",
    "split @ 0 0 0 1 0 0",
    "surface @ top scale 2 2",
    "terrain-raise /land 4 0.# 0,0",
    "terrain-paint /land 3 1 1 0,0 4,4",
    "terrain-cut /land 1 2,2",
    "terrain-scatter /land 3 lamp.gltf 2 0,0",
    "instantiate lamp.gltf /i#",
    "import sign/sign.gltf",
    "make-prefab p#.gltf @",
    "apply /lamp",
    "set /lamp/lamp/bulb light.intensity #",
    "reparent @ @",
    "add @ mover",
    "pose @ 1,0.#,0 turn=#",
    "key walk 0.# @ transform.translation",
    "scrub walk 0.#",
    "auto-key walk on",
    "scrub walk off",
    "seek #",
    "blame @",
    "save-recording run.orrec",
    "open-recording run.orrec",
    "game fault 1",
    "game fault 7",
    "time-scale 4",
};

static uint32_t roll(Monkey *monkey, size_t limit) {
    return base_random_below(&monkey->random, limit);
}

static Ui *ui_of(const Monkey *monkey) {
    return editor_ui(monkey->harness->editor);
}

static uint64_t *tries_of(Monkey *monkey, const char *scope, const char *name) {
    uint64_t key = base_hash(name, strlen(name), base_hash(scope, strlen(scope), 0)) | 1;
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

static void step(Monkey *monkey) {
    do {
        driver_step(monkey->harness->driver);
    } while (ui_has_queued_events(ui_of(monkey)));
}

void monkey_settle(Monkey *monkey) {
    step(monkey);
    for (double start = base_time_now(); is_waiting(monkey); step(monkey)) {
        assert_true(base_time_now() < start + 300);
        base_time_sleep(0.02);
    }
}

static void push(Monkey *monkey, Event event) {
    editor_push_event(monkey->harness->editor, &event);
}

static void press_chord(Monkey *monkey, Chord chord) {
    push(monkey, (Event){EVENT_KEY_DOWN, chord & MOD_ALL, chord & ~MOD_ALL});
    push(monkey, (Event){EVENT_KEY_UP, .key = chord & ~MOD_ALL});
    step(monkey);
}

static void press(Monkey *monkey, const char *name) {
    press_chord(monkey, platform_chord_parse(name));
}

static void enter(Monkey *monkey, const char *text) {
    press(monkey, "Ctrl+A");
    push(monkey, (Event){EVENT_TEXT, .text = text});
    step(monkey);
    press(monkey, "Enter");
}

/// A pointer, in points.
typedef struct Hand {
    UiPoint at;
    MouseButton button;
    uint32_t modifiers;
} Hand;

static void use_hand(Monkey *monkey, const Hand *hand, Event event) {
    float scale = base_cvar_float(editor_preferences(monkey->harness->editor), "ui.scale");
    event.x = hand->at.x * scale;
    event.y = hand->at.y * scale;
    event.button = hand->button;
    event.modifiers = hand->modifiers;
    push(monkey, event);
}

static void move_hand(Monkey *monkey, Hand *hand, UiPoint to) {
    Event event = {EVENT_MOUSE_MOVE, .delta_x = to.x - hand->at.x, .delta_y = to.y - hand->at.y};
    hand->at = to;
    use_hand(monkey, hand, event);
    step(monkey);
}

static void click_at(Monkey *monkey, Hand hand, uint32_t clicks) {
    move_hand(monkey, &hand, hand.at);
    for (uint32_t i = 1; i <= clicks; i++) {
        use_hand(monkey, &hand, (Event){EVENT_MOUSE_DOWN, .clicks = i});
        use_hand(monkey, &hand, (Event){EVENT_MOUSE_UP});
    }
    step(monkey);
}

static Chord any_shortcut(Monkey *monkey) {
    const ScriptTable *table = editor_commands(monkey->harness->editor);
    Chord chord = 0;
    for (int tries = 0; !chord && tries < 50; tries++) {
        const ScriptRow *row = script_table_row(table, roll(monkey, script_table_count(table)));
        chord = editor_shortcut(monkey->harness->editor, row->name);
    }
    return chord;
}

/// Some drags are interrupted, by a key or by the window losing the focus.
static void drag_to(Monkey *monkey, Hand hand, UiPoint to) {
    UiPoint from = hand.at;
    move_hand(monkey, &hand, from);
    use_hand(monkey, &hand, (Event){EVENT_MOUSE_DOWN, .clicks = 1});
    move_hand(monkey, &hand, (UiPoint){(from.x + to.x) / 2, (from.y + to.y) / 2});
    uint32_t upset = roll(monkey, 24);
    if (upset < 4) {
        press_chord(monkey, upset == 0   ? KEY_ESCAPE
                            : upset == 1 ? MOD_CTRL | 'z'
                                         : any_shortcut(monkey));
    } else if (upset == 4) {
        push(monkey, (Event){EVENT_FOCUS_LOST});
        push(monkey, (Event){EVENT_FOCUS_GAINED});
    }
    move_hand(monkey, &hand, to);
    use_hand(monkey, &hand, (Event){EVENT_MOUSE_UP});
    step(monkey);
}

// Aiming

typedef struct Target {
    const char *name;
    UiRect rect; ///< The part that shows.
} Target;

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

typedef enum Aim { AT_ANYTHING, AT_A_VALUE, AT_A_CANVAS } Aim;

/// Half the time it stays in the focused panel, as work does.
static Target aim(Monkey *monkey, Aim kind) {
    size_t count;
    const UiReport *widgets = driver_widgets(monkey->harness->driver, &count), *best = NULL;
    const char *focused = ui_dock_focused(editor_dock(monkey->harness->editor));
    const char *home = focused && roll(monkey, 2) ? focused : "";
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
        double score =
            4.0 * suits + (strncmp(widget->scope, home, strlen(home)) == 0) +
            (double)base_random_between(&monkey->random, 0, 1) /
                (kind == AT_A_CANVAS
                     ? 1
                     : 1 + 0.05 * (double)*tries_of(monkey, widget->scope, widget->label));
        best = score > best_score ? widget : best;
        best_score = fmax(score, best_score);
    }
    if (!best) {
        return (Target){"nothing", ui_screen(ui_of(monkey))};
    }
    ++*tries_of(monkey, best->scope, best->label);
    count_panel(monkey, best->scope);
    return (Target){base_arena_format(&monkey->arena, "%s/%s", best->scope, best->label),
                    visible_part(best)};
}

/// Mostly near the middle, which is where a view has its selection and the gizmo.
static UiPoint point_in(Monkey *monkey, UiRect rect) {
    float reach = roll(monkey, 2) ? 0.48f : 0.12f;
    float across = base_random_between(&monkey->random, 0.5f - reach, 0.5f + reach);
    float down = base_random_between(&monkey->random, 0.5f - reach, 0.5f + reach);
    return (UiPoint){rect.x + rect.width * across, rect.y + rect.height * down};
}

static Hand reach_for(Monkey *monkey, const char *verb, Aim kind) {
    static const uint32_t modifiers[10] = {MOD_CTRL, MOD_SHIFT, MOD_ALT};
    Target target = aim(monkey, kind);
    Hand hand = {point_in(monkey, target.rect), MOUSE_LEFT, ANY(monkey, modifiers)};
    monkey_note(monkey, "%s %s at %.0f, %.0f with modifiers %x", verb, target.name,
                (double)hand.at.x, (double)hand.at.y, hand.modifiers >> 24);
    return hand;
}

// Actions

static void click(Monkey *monkey) {
    click_at(monkey, reach_for(monkey, "click", roll(monkey, 8) ? AT_ANYTHING : AT_A_CANVAS), 1);
}

static void double_click(Monkey *monkey) {
    click_at(monkey, reach_for(monkey, "double-click", AT_ANYTHING), 2);
}

static void right_click(Monkey *monkey) {
    click_at(monkey, (Hand){reach_for(monkey, "right-click", AT_ANYTHING).at, MOUSE_RIGHT}, 1);
}

static void drag_and_drop(Monkey *monkey) {
    Target to = aim(monkey, roll(monkey, 3) ? AT_ANYTHING : AT_A_CANVAS);
    const char *verb = base_arena_format(&monkey->arena, "drag to %s from", to.name);
    Hand hand = reach_for(monkey, verb, AT_ANYTHING);
    drag_to(monkey, hand, point_in(monkey, to.rect));
}

static void nudge(Monkey *monkey, Hand hand) {
    float x = base_random_between(&monkey->random, -80, 80);
    drag_to(monkey, hand,
            (UiPoint){hand.at.x + x, hand.at.y + base_random_between(&monkey->random, -60, 60)});
}

static void drag_value(Monkey *monkey) {
    nudge(monkey, reach_for(monkey, "drag", AT_A_VALUE));
}

static void drag_in_view(Monkey *monkey) {
    static const MouseButton buttons[8] = {MOUSE_RIGHT, MOUSE_MIDDLE};
    Hand hand = reach_for(monkey, "drag in", AT_A_CANVAS);
    hand.button = ANY(monkey, buttons);
    if (roll(monkey, 3) == 0) {
        move_hand(monkey, &hand, hand.at);
        press(monkey, "F"); // Frames the selection.
    }
    nudge(monkey, hand);
}

static void scroll(Monkey *monkey) {
    Hand hand = reach_for(monkey, "scroll", AT_ANYTHING);
    move_hand(monkey, &hand, hand.at);
    use_hand(monkey, &hand, (Event){EVENT_WHEEL, .delta_y = (float)roll(monkey, 12) - 7});
}

static void fill(Monkey *monkey) {
    const char *text = ANY(monkey, texts);
    const char *verb = base_arena_format(&monkey->arena, "type \"%s\" in", text);
    if (ui_is_typing(ui_of(monkey))) {
        monkey_note(monkey, "%s the focused field", verb);
    } else {
        click_at(monkey, (Hand){reach_for(monkey, verb, AT_A_VALUE).at}, 1);
    }
    if (ui_is_typing(ui_of(monkey))) {
        enter(monkey, text);
    }
}

static void key(Monkey *monkey) {
    Chord chord = roll(monkey, 2) ? platform_chord_parse(ANY(monkey, keys)) : any_shortcut(monkey);
    monkey_note(monkey, "press %s", platform_chord_name(chord).text);
    press_chord(monkey, chord);
}

/// Backs out of menus, dialogs and fields, and takes the keyboard back from the game.
static void back_out(Monkey *monkey) {
    Ui *ui = ui_of(monkey);
    for (int i = 0; i < 4 && (ui_any_popup_open(ui) || ui_any_dialog_open(ui) || ui_is_typing(ui));
         i++) {
        press(monkey, "Escape");
        step(monkey);
    }
    if (editor_play(monkey->harness->editor)->input.open) {
        editor_show_panel(monkey->harness->editor, "Hierarchy");
        step(monkey);
        step(monkey);
    }
}

static bool start_typing(Monkey *monkey, const char *command) {
    back_out(monkey);
    press_chord(monkey, editor_shortcut(monkey->harness->editor, command));
    for (int i = 0; i < 4 && !ui_is_typing(ui_of(monkey)); i++) {
        step(monkey);
    }
    return ui_is_typing(ui_of(monkey));
}

static void search_palette(Monkey *monkey, const char *title) {
    monkey_note(monkey, "search the palette for \"%s\"", title);
    if (start_typing(monkey, "palette")) {
        enter(monkey, title);
    }
}

/// One for the palette, which must be enabled, or else one that takes arguments.
static const ScriptRow *choose_row(Monkey *monkey, bool titled) {
    const ScriptTable *table = editor_commands(monkey->harness->editor);
    const ScriptRow *best = NULL;
    for (int seen = 0; seen < 3;) {
        const ScriptRow *row = script_table_row(table, roll(monkey, script_table_count(table)));
        if (titled ? row->title && script_row_enabled(row, harness_document(monkey->harness))
                   : !row->title || row->usage) {
            uint64_t tries = *tries_of(monkey, "", row->name);
            best = !best || tries < *tries_of(monkey, "", best->name) ? row : best;
            seen++;
        }
    }
    ++*tries_of(monkey, "", best->name);
    return best;
}

static void palette(Monkey *monkey) {
    search_palette(monkey, choose_row(monkey, true)->title);
}

static void show_panel(Monkey *monkey) {
    size_t count = 0;
    while (editor_built_in_panels[count]) {
        count++;
    }
    const char *name = editor_built_in_panels[roll(monkey, count)]->name;
    if (ui_dock_is_open(editor_dock(monkey->harness->editor), name)) {
        monkey_note(monkey, "show %s", name);
        back_out(monkey);
        editor_show_panel(monkey->harness->editor, name);
    } else {
        search_palette(monkey, base_arena_format(&monkey->arena, "Window %s", name));
    }
}

/// Gives the row as many arguments as its usage has words, from what Tab would offer.
static void improvise(Monkey *monkey, const ScriptRow *row, Buffer *line) {
    static const char *const guesses[] = {"@", "@", "0.#", "1", "2", "-1", "1,1", "walk", "w#"};
    base_buffer_append_text(line, row->name);
    ScriptCompletions offers = {0};
    for (const char *word = row->usage; word; word = strchr(word + 1, ' ')) {
        if (word[*word == ' '] == '[' && roll(monkey, 2)) {
            break;
        }
        base_buffer_append_text(line, " ");
        script_complete(editor_commands(monkey->harness->editor), harness_document(monkey->harness),
                        base_buffer_text(line), &offers);
        bool wants_node = strncmp(word + strspn(word, " ["), "PATH", 4) == 0;
        if (!wants_node && offers.candidates.count) {
            base_buffer_append_text(line,
                                    offers.candidates.items[roll(monkey, offers.candidates.count)]);
        } else {
            soak_fill(line, wants_node ? "@" : ANY(monkey, guesses), harness_world(monkey->harness),
                      &monkey->random);
        }
    }
    script_completions_free(&offers);
}

static void console(Monkey *monkey) {
    Buffer line = {0};
    if (roll(monkey, 2)) {
        soak_fill(&line, ANY(monkey, lines), harness_world(monkey->harness), &monkey->random);
    } else {
        improvise(monkey, choose_row(monkey, false), &line);
    }
    monkey_note(monkey, "console: %s", base_buffer_text(&line));
    if (start_typing(monkey, "focus-console")) {
        enter(monkey, base_buffer_text(&line));
        press(monkey, "Escape");
    }
    base_buffer_free(&line);
}

static void undo_or_redo(Monkey *monkey) {
    const char *chord = roll(monkey, 3) ? "Ctrl+Z" : "Ctrl+Shift+Z";
    uint32_t count = 1 + roll(monkey, 3);
    monkey_note(monkey, "press %s %u times", chord, count);
    while (count--) {
        press(monkey, chord);
    }
}

static void play_or_stop(Monkey *monkey) {
    bool is_idle = editor_play(monkey->harness->editor)->stage == PLAY_IDLE;
    monkey_note(monkey, is_idle ? "play" : "stop");
    back_out(monkey);
    press(monkey, is_idle ? "F5" : "F8");
}

/// Changes the game's code, and sometimes its struct, or breaks it.
static void change_code(Monkey *monkey) {
    static const char *const structs[][2] = {
        {"float speed;", "FIELD(speed, ORR_F32)"},
        {"OrrEntity goal; float speed;", "FIELD(goal, ORR_ENTITY), FIELD(speed, ORR_F32)"},
        {"float speed; bool fast;", "FIELD(speed, ORR_F32), FIELD(fast, ORR_BOOL)"},
        {"float speed;", "FIELD(speed, ORR_F32)"},
        {"float speed;", "FIELD(speed, ORR_F32)"},
        {"mistake", ""},
    };
    if (editor_play(monkey->harness->editor)->stage == PLAY_IDLE && roll(monkey, 2)) {
        play_or_stop(monkey);
        monkey_settle(monkey);
    }
    const char *const *chosen = ANY(monkey, structs);
    monkey_note(monkey, "give the game's struct \"%s\"", chosen[0]);
    play_write_game(base_path_name(monkey->project), chosen[0], chosen[1], (int)roll(monkey, 3));
    Play *play = editor_play(monkey->harness->editor);
    uint64_t reloads = play->reloads;
    play_code_request(&play->code); // The watcher would too, but a while later.
    monkey_settle(monkey);
    for (int i = 0; i < 20 && play_is_live(play) && play->reloads == reloads; i++) {
        base_time_sleep(0.01);
        step(monkey);
    }
    monkey_count(&monkey->report->outcomes, "hot reloads", play->reloads > reloads);
}

static void drop_file(Monkey *monkey) {
    static const char *const files[] = {"sign/sign.png", "sign/sign.gltf", "main.gltf",
                                        "lamp.gltf"};
    const char *name = ANY(monkey, files);
    Hand hand =
        reach_for(monkey, base_arena_format(&monkey->arena, "drop %s on", name), AT_ANYTHING);
    use_hand(
        monkey, &hand,
        (Event){EVENT_DROP_FILE, .text = base_path_join(&monkey->arena, monkey->project, name)});
}

static void resize(Monkey *monkey) {
    static const uint32_t sizes[][2] = {{1280, 720}, {1920, 1080}, {1600, 900}, {640, 400}};
    const uint32_t *size = ANY(monkey, sizes);
    monkey_note(monkey, "resize to %u by %u", size[0], size[1]);
    if (roll(monkey, 3) == 0) {
        driver_resize(monkey->harness->driver, 40, 30, 1);
    }
    driver_resize(monkey->harness->driver, size[0], size[1], 1);
}

static void hover(Monkey *monkey) {
    Hand hand = reach_for(monkey, "hover over", AT_ANYTHING);
    move_hand(monkey, &hand, hand.at);
    driver_skip(monkey->harness->driver, 1.5);
}

static const struct {
    const char *name;
    void (*run)(Monkey *monkey);
    uint32_t weight;
    bool suits_popups; ///< While one is open, these are all that it does, most of the time.
} actions[] = {
    {"click", click, 280, true},
    {"double-click", double_click, 30},
    {"right-click", right_click, 50},
    {"drag and drop", drag_and_drop, 60},
    {"drag a value", drag_value, 50},
    {"drag in a view", drag_in_view, 80},
    {"scroll", scroll, 40, true},
    {"type", fill, 70, true},
    {"key", key, 90, true},
    {"hover", hover, 20},
    {"palette", palette, 80},
    {"show a panel", show_panel, 40},
    {"console", console, 70},
    {"undo or redo", undo_or_redo, 30},
    {"play or stop", play_or_stop, 8},
    {"change the code", change_code, 3},
    {"drop a file", drop_file, 2},
    {"resize", resize, 2},
};

void monkey_act(Monkey *monkey) {
    Ui *ui = ui_of(monkey);
    bool stays = (ui_any_popup_open(ui) || ui_any_dialog_open(ui)) && roll(monkey, 4);
    size_t chosen = 0;
    for (uint32_t i = 0, total = 0; i < ORR_COUNT(actions); i++) {
        if (!stays || actions[i].suits_popups) {
            total += actions[i].weight;
            chosen = roll(monkey, total) < actions[i].weight ? i : chosen;
        }
    }
    base_arena_reset(&monkey->arena);
    monkey_count(&monkey->report->actions, actions[chosen].name, 1);
    actions[chosen].run(monkey);
    monkey_settle(monkey);
    monkey->report->action_count++;
}

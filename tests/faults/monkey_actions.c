/// What the monkey can do. It leans towards the widgets and commands that it has tried least.
#include "base/hash.h"
#include "base/path.h"
#include "editor/panels.h"
#include "faults/monkey.h"
#include "script/script.h"
#include "ui/popup.h"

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

static void click(Monkey *monkey) {
    monkey_click(monkey,
                 monkey_reach(monkey, "click", monkey_roll(monkey, 8) ? AT_ANYTHING : AT_A_CANVAS),
                 1);
}

static void double_click(Monkey *monkey) {
    monkey_click(monkey, monkey_reach(monkey, "double-click", AT_ANYTHING), 2);
}

static void right_click(Monkey *monkey) {
    monkey_click(monkey, (Hand){monkey_reach(monkey, "right-click", AT_ANYTHING).at, MOUSE_RIGHT},
                 1);
}

static void drag_and_drop(Monkey *monkey) {
    Target to = monkey_aim(monkey, monkey_roll(monkey, 3) ? AT_ANYTHING : AT_A_CANVAS);
    const char *verb = base_arena_format(&monkey->arena, "drag to %s from", to.name);
    Hand hand = monkey_reach(monkey, verb, AT_ANYTHING);
    monkey_drag(monkey, hand, monkey_point_in(monkey, to.rect));
}

static void nudge(Monkey *monkey, Hand hand) {
    float x = base_random_between(&monkey->random, -80, 80);
    monkey_drag(
        monkey, hand,
        (UiPoint){hand.at.x + x, hand.at.y + base_random_between(&monkey->random, -60, 60)});
}

static void drag_value(Monkey *monkey) {
    nudge(monkey, monkey_reach(monkey, "drag", AT_A_VALUE));
}

static void drag_in_view(Monkey *monkey) {
    static const MouseButton buttons[8] = {MOUSE_RIGHT, MOUSE_MIDDLE};
    Hand hand = monkey_reach(monkey, "drag in", AT_A_CANVAS);
    hand.button = MONKEY_ANY(monkey, buttons);
    if (monkey_roll(monkey, 3) == 0) {
        monkey_move_hand(monkey, &hand, hand.at);
        monkey_press(monkey, "F"); // Frames the selection.
    }
    nudge(monkey, hand);
}

static void scroll(Monkey *monkey) {
    Hand hand = monkey_reach(monkey, "scroll", AT_ANYTHING);
    monkey_move_hand(monkey, &hand, hand.at);
    monkey_use_hand(monkey, &hand,
                    (Event){EVENT_WHEEL, .delta_y = (float)monkey_roll(monkey, 12) - 7});
}

static void fill(Monkey *monkey) {
    const char *text = MONKEY_ANY(monkey, texts);
    const char *verb = base_arena_format(&monkey->arena, "type \"%s\" in", text);
    if (ui_is_typing(monkey_ui(monkey))) {
        monkey_note(monkey, "%s the focused field", verb);
    } else {
        monkey_click(monkey, (Hand){monkey_reach(monkey, verb, AT_A_VALUE).at}, 1);
    }
    if (ui_is_typing(monkey_ui(monkey))) {
        monkey_enter(monkey, text);
    }
}

static void key(Monkey *monkey) {
    Chord chord = monkey_roll(monkey, 2) ? platform_chord_parse(MONKEY_ANY(monkey, keys))
                                         : monkey_any_shortcut(monkey);
    monkey_note(monkey, "press %s", platform_chord_name(chord).text);
    monkey_press_chord(monkey, chord);
}

/// Backs out of menus, dialogs and fields, and takes the keyboard back from the game.
static void back_out(Monkey *monkey) {
    Ui *ui = monkey_ui(monkey);
    for (int i = 0; i < 4 && (ui_any_popup_open(ui) || ui_any_dialog_open(ui) || ui_is_typing(ui));
         i++) {
        monkey_press(monkey, "Escape");
        monkey_step(monkey);
    }
    if (editor_play(monkey->harness->editor)->input.open) {
        editor_show_panel(monkey->harness->editor, "Hierarchy");
        monkey_step(monkey);
        monkey_step(monkey);
    }
}

static bool start_typing(Monkey *monkey, const char *command) {
    back_out(monkey);
    monkey_press_chord(monkey, editor_shortcut(monkey->harness->editor, command));
    for (int i = 0; i < 4 && !ui_is_typing(monkey_ui(monkey)); i++) {
        monkey_step(monkey);
    }
    return ui_is_typing(monkey_ui(monkey));
}

static void search_palette(Monkey *monkey, const char *title) {
    monkey_note(monkey, "search the palette for \"%s\"", title);
    if (start_typing(monkey, "palette")) {
        monkey_enter(monkey, title);
    }
}

/// One for the palette, which must be enabled, or else one that takes arguments.
static const ScriptRow *choose_row(Monkey *monkey, bool titled) {
    const ScriptTable *table = editor_commands(monkey->harness->editor);
    const ScriptRow *best = NULL;
    for (int seen = 0; seen < 3;) {
        const ScriptRow *row =
            script_table_row(table, monkey_roll(monkey, script_table_count(table)));
        if (titled ? row->title && script_row_enabled(row, harness_document(monkey->harness))
                   : !row->title || row->usage) {
            uint64_t tries = *monkey_tries(monkey, "", row->name);
            best = !best || tries < *monkey_tries(monkey, "", best->name) ? row : best;
            seen++;
        }
    }
    ++*monkey_tries(monkey, "", best->name);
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
    const char *name = editor_built_in_panels[monkey_roll(monkey, count)]->name;
    if (ui_dock_is_open(editor_dock(monkey->harness->editor), name)) {
        monkey_note(monkey, "show %s", name);
        back_out(monkey);
        editor_show_panel(monkey->harness->editor, name);
    } else {
        search_palette(monkey, base_arena_format(&monkey->arena, "Window %s", name));
    }
}

/// A likely value for a word of a row's usage, or NULL.
static const char *guess(const ScriptRow *row, const char *word) {
    static const char *const guesses[][2] = {
        {"PATH", "@"},      {"PARENT", "@"}, {"SIBLING", "@"},  {"CLIP", "walk"},
        {"SECONDS", "0.#"}, {"RADIUS", "3"}, {"METRES", "0.#"}, {"STRENGTH", "0.#"},
        {"X,Z", "1,0.#"},   {"NAME", "n#"},  {"KEYS", "0:1"},
    };
    if (strncmp(row->name, "terrain-", 8) == 0 && strncmp(word, "PATH", 4) == 0) {
        return "/land";
    }
    for (size_t i = 0; i < ORR_COUNT(guesses); i++) {
        if (strncmp(word, guesses[i][0], strlen(guesses[i][0])) == 0) {
            return guesses[i][1];
        }
    }
    return NULL;
}

/// Gives the row an argument for each word of its usage: a guess, what Tab offers, or anything.
static void improvise(Monkey *monkey, const ScriptRow *row, Buffer *line) {
    static const char *const wild[] = {"@", "0.#", "0", "1", "2", "-1", "1e9", "1,1", "w#"};
    base_buffer_append_text(line, row->name);
    ScriptCompletions offers = {0};
    for (const char *word = row->usage; word; word = strchr(word + 1, ' ')) {
        if (word[*word == ' '] == '[' && monkey_roll(monkey, 2)) {
            break;
        }
        base_buffer_append_text(line, " ");
        script_complete(editor_commands(monkey->harness->editor), harness_document(monkey->harness),
                        base_buffer_text(line), &offers);
        const char *likely = monkey_roll(monkey, 8) ? guess(row, word + strspn(word, " [")) : NULL;
        if (!likely && offers.candidates.count && monkey_roll(monkey, 4)) {
            base_buffer_append_text(
                line, offers.candidates.items[monkey_roll(monkey, offers.candidates.count)]);
        } else {
            soak_fill(line, likely ? likely : MONKEY_ANY(monkey, wild),
                      harness_world(monkey->harness), &monkey->random);
        }
    }
    script_completions_free(&offers);
}

static void console(Monkey *monkey) {
    Buffer line = {0};
    if (monkey_roll(monkey, 2)) {
        soak_fill(&line, MONKEY_ANY(monkey, lines), harness_world(monkey->harness),
                  &monkey->random);
    } else {
        improvise(monkey, choose_row(monkey, false), &line);
    }
    monkey_note(monkey, "console: %s", base_buffer_text(&line));
    if (start_typing(monkey, "focus-console")) {
        const char *text = base_buffer_text(&line);
        monkey_count(&monkey->report->commands,
                     base_arena_copy(&monkey->arena, text, strcspn(text, " ")), 1);
        monkey_enter(monkey, text);
        monkey_press(monkey, "Escape");
    }
    base_buffer_free(&line);
}

static void undo_or_redo(Monkey *monkey) {
    const char *chord = monkey_roll(monkey, 3) ? "Ctrl+Z" : "Ctrl+Shift+Z";
    uint32_t count = 1 + monkey_roll(monkey, 3);
    monkey_note(monkey, "press %s %u times", chord, count);
    while (count--) {
        monkey_press(monkey, chord);
    }
}

static void play_or_stop(Monkey *monkey) {
    bool is_idle = editor_play(monkey->harness->editor)->stage == PLAY_IDLE;
    monkey_note(monkey, is_idle ? "play" : "stop");
    back_out(monkey);
    monkey_press(monkey, is_idle ? "F5" : "F8");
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
    if (editor_play(monkey->harness->editor)->stage == PLAY_IDLE && monkey_roll(monkey, 2)) {
        play_or_stop(monkey);
        monkey_settle(monkey);
    }
    const char *const *chosen = MONKEY_ANY(monkey, structs);
    monkey_note(monkey, "give the game's struct \"%s\"", chosen[0]);
    play_write_game(base_path_name(monkey->project), chosen[0], chosen[1],
                    (int)monkey_roll(monkey, 3));
    Play *play = editor_play(monkey->harness->editor);
    uint64_t reloads = play->reloads;
    play_code_request(&play->code); // The watcher would too, but a while later.
    monkey_settle(monkey);
    for (int i = 0; i < 20 && play_is_live(play) && play->reloads == reloads; i++) {
        base_time_sleep(0.01);
        monkey_step(monkey);
    }
    monkey_count(&monkey->report->outcomes, "hot reloads", play->reloads > reloads);
}

static void drop_file(Monkey *monkey) {
    static const char *const files[] = {"sign/sign.png", "sign/sign.gltf", "main.gltf",
                                        "lamp.gltf"};
    const char *name = MONKEY_ANY(monkey, files);
    Hand hand =
        monkey_reach(monkey, base_arena_format(&monkey->arena, "drop %s on", name), AT_ANYTHING);
    monkey_use_hand(
        monkey, &hand,
        (Event){EVENT_DROP_FILE, .text = base_path_join(&monkey->arena, monkey->project, name)});
}

static void resize(Monkey *monkey) {
    static const uint32_t sizes[][2] = {{1280, 720}, {1920, 1080}, {1600, 900}, {640, 400}};
    const uint32_t *size = MONKEY_ANY(monkey, sizes);
    monkey_note(monkey, "resize to %u by %u", size[0], size[1]);
    if (monkey_roll(monkey, 3) == 0) {
        driver_resize(monkey->harness->driver, 40, 30, 1);
    }
    driver_resize(monkey->harness->driver, size[0], size[1], 1);
}

static void hover(Monkey *monkey) {
    Hand hand = monkey_reach(monkey, "hover over", AT_ANYTHING);
    monkey_move_hand(monkey, &hand, hand.at);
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

void monkey_act(Monkey *monkey, uint64_t seed) {
    monkey->random = seed;
    Ui *ui = monkey_ui(monkey);
    bool stays = (ui_any_popup_open(ui) || ui_any_dialog_open(ui)) && monkey_roll(monkey, 4);
    size_t chosen = 0;
    for (uint32_t i = 0, total = 0; i < ORR_COUNT(actions); i++) {
        if (!stays || actions[i].suits_popups) {
            total += actions[i].weight;
            chosen = monkey_roll(monkey, total) < actions[i].weight ? i : chosen;
        }
    }
    base_arena_reset(&monkey->arena);
    monkey_count(&monkey->report->actions, actions[chosen].name, 1);
    actions[chosen].run(monkey);
    monkey_settle(monkey);
    monkey->report->action_count++;
}

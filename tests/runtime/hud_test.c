#include "fixture.h"

#include "hud/input.h"
#include "runtime/input.h"

#include <string.h>

/// Changes one component of an entity, which the block sees as `it`.
#define EDIT(game, entity, NAME, Struct, ...)                                                      \
    do {                                                                                           \
        OrrWorld *world = orr_game_world(game);                                                    \
        const Struct *old = orr_entity_get(world, entity, ORR_HUD_##NAME);                         \
        Struct it = old ? *old : (Struct){0};                                                      \
        __VA_ARGS__;                                                                               \
        orr_entity_set(world, entity, ORR_HUD_##NAME, &it);                                        \
    } while (0)

static void register_actions(OrrGame *game) {
    orr_game_add_action(game, "fire", "MouseLeft");
    orr_game_add_action(game, "jump", "Space");
    orr_game_add_action(game, "walk", "W");
    orr_game_add_action(game, "pause", "Escape");
}

static OrrGame *start(void) {
    return fixture_start((RuntimeDesc){.code.entry = register_actions});
}

static void finish(OrrGame *game) {
    assert_int_equal(runtime_mistake_count(game), 0);
    runtime_destroy(game);
}

static OrrEntity node(OrrGame *game, const char *name) {
    return orr_node_find(game, ORR_NO_ENTITY, name);
}

/// Its text is its name.
static OrrEntity add(OrrGame *game, const char *parent, OrrHudPreset preset, const char *name) {
    return orr_hud_create(game, parent ? node(game, parent) : ORR_NO_ENTITY, preset, name, name);
}

static const HudBox *box(OrrGame *game, const char *name) {
    return hud_find(runtime_hud(game), node(game, name));
}

static const char *focus(OrrGame *game) {
    return orr_node_name(game, orr_hud_focus(game));
}

static float value(OrrGame *game, const char *name) {
    return orr_hud_value(game, node(game, name));
}

static void push(OrrGame *game, Event event) {
    runtime_input_push(game, &event);
}

/// To a place in the element, from (0, 0) to (1, 1).
static void point_at(OrrGame *game, const char *name, float x, float y) {
    HudRect rect = hud_rect_scale(box(game, name)->rect, box(game, name)->scale);
    push(game, (Event){EVENT_MOUSE_MOVE, .x = rect.at[0] + x * rect.size[0],
                       .y = rect.at[1] + y * rect.size[1]});
}

/// Runs until what is queued has been taken, and returns the events that arrive: "clicked:Play ".
static const char *run(OrrGame *game) {
    static const char *const names[] = {"clicked", "changed", "submitted",
                                        "closed",  "dropped", "go"};
    const char *heard = "";
    for (int tick = 0; tick < 10; tick++) {
        runtime_tick(game);
        for (size_t i = 0; i < ORR_COUNT(names); i++) {
            for (const OrrEvent *event = NULL; (event = orr_event_next(game, names[i], event));) {
                heard = base_arena_format(test_arena(), "%s%s:%s ", heard, names[i],
                                          orr_node_name(game, event->entity));
            }
        }
    }
    return heard;
}

static const char *drag(OrrGame *game, const char *from, float x, float y, const char *to,
                        float to_x, float to_y) {
    point_at(game, from, x, y);
    push(game, (Event){EVENT_MOUSE_DOWN});
    point_at(game, to, to_x, to_y);
    push(game, (Event){EVENT_MOUSE_UP});
    return run(game);
}

static const char *click(OrrGame *game, const char *name) {
    return drag(game, name, 0.5f, 0.5f, name, 0.5f, 0.5f);
}

static void set_control(OrrGame *game, const char *name, float to) {
    push(game,
         (Event){EVENT_CONTROL, .control = platform_control_parse(name, strlen(name)), .x = to});
}

static const char *tap(OrrGame *game, const char *control) {
    set_control(game, control, 1);
    set_control(game, control, 0);
    return run(game);
}

static const char *strike(OrrGame *game, Key key, uint32_t modifiers) {
    push(game, (Event){EVENT_KEY_DOWN, modifiers, key});
    push(game, (Event){EVENT_KEY_UP, modifiers, key});
    return run(game);
}

static const char *type(OrrGame *game, const char *text) {
    push(game, (Event){EVENT_TEXT, .text = text});
    return run(game);
}

static OrrGame *build_menu(OrrGame *game) {
    add(game, NULL, ORR_NEW_MENU, "Menu");
    add(game, "Menu", ORR_NEW_PANEL, "Panel");
    add(game, "Panel", ORR_NEW_BUTTON, "Play");
    add(game, "Panel", ORR_NEW_CHECKBOX, "Music");
    add(game, "Panel", ORR_NEW_ROW, "Row");
    add(game, "Row", ORR_NEW_RADIO, "Easy");
    add(game, "Row", ORR_NEW_RADIO, "Hard");
    add(game, "Panel", ORR_NEW_SLIDER, "Volume");
    add(game, "Panel", ORR_NEW_TEXT_BOX, "Name");
    return game;
}

static OrrGame *start_menu(void) {
    OrrGame *game = build_menu(start());
    runtime_tick(game);
    return game;
}

static void assert_rect(const HudBox *found, float x, float y, float width, float height) {
    assert_non_null(found);
    assert_float_equal(found->rect.at[0], x, 0.01f);
    assert_float_equal(found->rect.at[1], y, 0.01f);
    assert_float_equal(found->rect.size[0], width, 0.01f);
    assert_float_equal(found->rect.size[1], height, 0.01f);
}

TEST(anchors_keep_to_the_edges_of_any_view_and_rows_share_what_is_spare) {
    OrrGame *game = start();
    add(game, NULL, ORR_NEW_CANVAS, "Canvas");
    OrrEntity row = add(game, "Canvas", ORR_NEW_ROW, "Row");
    EDIT(game, row, ELEMENT, OrrHudElement,
         it = (OrrHudElement){{1, 1}, {-10, -20}, {-100, 50}, {0.5f, 0}, 1});
    add(game, "Row", ORR_NEW_IMAGE, "Fixed");
    orr_node_create(game, row, "Holder");
    OrrEntity one = add(game, "Holder", ORR_NEW_IMAGE, "One"),
              three = add(game, "Row", ORR_NEW_IMAGE, "Three");
    EDIT(game, one, ELEMENT, OrrHudElement, it = (OrrHudElement){.fill = {1, 1}, .opacity = 1});
    EDIT(game, three, ELEMENT, OrrHudElement, it = (OrrHudElement){.fill = {3, 1}, .opacity = 1});
    runtime_tick(game);
    assert_rect(box(game, "Row"), 730, 650, 540, 50);
    assert_rect(box(game, "One"), 836, 650, 106, 50);
    assert_rect(box(game, "Three"), 952, 650, 318, 50);

    push(game, (Event){EVENT_RESIZE, .x = 640, .y = 720});
    orr_hud_show(game, node(game, "Holder"), false);
    runtime_tick(game);
    assert_true(box(game, "Row")->scale == 0.5f && !box(game, "One"));
    assert_rect(box(game, "Three"), 836, 1370, 434, 50);
    finish(game);
}

TEST(a_panel_grows_round_its_wrapped_text) {
    OrrGame *game = start();
    add(game, NULL, ORR_NEW_CANVAS, "Canvas");
    add(game, "Canvas", ORR_NEW_PANEL, "Panel");
    OrrEntity text = add(game, "Panel", ORR_NEW_RICH_TEXT, "Text");
    runtime_tick(game);
    float line = box(game, "Text")->rect.size[1];
    orr_hud_set_text(game, text, "Some [b]%d[/b] words are far too many for one line of this", 12);
    runtime_tick(game);
    assert_in_range(box(game, "Text")->rect.size[1], 2 * line - 2, 2 * line);
    assert_true(box(game, "Panel")->rect.size[1] == box(game, "Text")->rect.size[1] + 40);
    finish(game);
}

TEST(only_a_change_to_the_interface_makes_it_work_again) {
    OrrGame *game = start_menu();
    Hud *hud = runtime_hud(game);
    hud_update(hud, 1280, 720);
    size_t quads = hud_quads(hud)->count;
    uint64_t revision = hud_update(hud, 1280, 720);
    orr_node_create(game, ORR_NO_ENTITY, "Rock");
    orr_hud_set_text(game, node(game, "Play"), "Play");
    run(game);
    assert_int_equal(hud_update(hud, 1280, 720), revision);
    orr_hud_set_text(game, node(game, "Play"), "Plays");
    assert_int_not_equal(hud_update(hud, 1280, 720), revision);
    assert_int_equal(hud_quads(hud)->count, quads + 1);
    orr_entity_destroy(orr_game_world(game), node(game, "Menu"));
    runtime_tick(game);
    assert_int_equal(hud_quads(hud)->count, 0);
    finish(game);
}

TEST(the_pointer_works_each_widget) {
    OrrGame *game = start_menu();
    assert_string_equal(click(game, "Play"), "clicked:Play ");
    assert_string_equal(drag(game, "Play", 0.5f, 0.5f, "Music", 0.5f, 0.5f), "");
    assert_string_equal(click(game, "Music"), "changed:Music ");
    assert_string_equal(click(game, "Hard"), "changed:Hard ");
    assert_true(value(game, "Music") == 1 && value(game, "Easy") == 0 && value(game, "Hard") == 1);
    drag(game, "Volume", 0.3f, 0.5f, "Panel", 2, 2);
    assert_true(value(game, "Volume") == 1);
    EDIT(game, node(game, "Play"), WIDGET, OrrHudWidget, it.event = orr_name("go"));
    assert_string_equal(click(game, "Play"), "go:Play ");
    OrrEntity veil = add(game, "Menu", ORR_NEW_IMAGE, "Veil");
    EDIT(game, veil, ELEMENT, OrrHudElement, it.fill[0] = it.fill[1] = 1);
    assert_string_equal(click(game, "Play"), "");
    EDIT(game, veil, ELEMENT, OrrHudElement, it.click_through = true);
    assert_string_equal(click(game, "Play"), "go:Play ");
    EDIT(game, node(game, "Panel"), ELEMENT, OrrHudElement, it.disabled = true);
    assert_string_equal(click(game, "Play"), "");
    finish(game);
}

TEST(keys_and_gamepads_move_the_focus) {
    OrrGame *game = start_menu();
    assert_string_equal(focus(game), "Play");
    assert_string_equal(tap(game, "GamepadA"), "clicked:Play ");
    tap(game, "Down");
    assert_string_equal(tap(game, "Space"), "changed:Music ");
    tap(game, "GamepadDown");
    orr_hud_set_focus(game, node(game, "Easy"));
    tap(game, "LeftStickX");
    assert_string_equal(focus(game), "Hard");
    tap(game, "Tab");
    assert_string_equal(tap(game, "Left"), "changed:Volume ");
    assert_float_equal(value(game, "Volume"), 0.45f, 1e-6f);
    set_control(game, "Left", 1);
    fixture_run(game, 100);
    set_control(game, "Left", 0);
    assert_true(value(game, "Volume") == 0);
    tap(game, "Down");
    tap(game, "Down");
    assert_string_equal(focus(game), "Play");
    EDIT(game, node(game, "Easy"), WIDGET, OrrHudWidget, it.order = 1);
    set_control(game, "Shift", 1);
    tap(game, "Tab");
    assert_string_equal(focus(game), "Easy");
    finish(game);
}

TEST(a_text_box_edits_whole_characters_up_to_its_limit) {
    OrrGame *game = start_menu();
    OrrEntity name = node(game, "Name");
    EDIT(game, name, WIDGET, OrrHudWidget, it.limit = 7);
    orr_hud_set_focus(game, name);
    assert_string_equal(type(game, "Zoë Åberg"), "changed:Name ");
    assert_string_equal(orr_hud_text(game, name), "Zoë Åbe");
    strike(game, KEY_LEFT, MOD_CTRL);
    strike(game, KEY_BACKSPACE, 0);
    strike(game, KEY_BACKSPACE, 0);
    strike(game, KEY_RIGHT, MOD_SHIFT);
    type(game, "-");
    assert_string_equal(orr_hud_text(game, name), "Zo-be");
    assert_string_equal(tap(game, "Enter"), "submitted:Name ");
    drag(game, "Name", 0.01f, 0.5f, "Name", 0.9f, 0.5f);
    Buffer copied = {0};
    hud_copy_selection(orr_game_world(game), &copied);
    assert_string_equal(base_buffer_text(&copied), "Zo-be");
    base_buffer_free(&copied);
    strike(game, 'x', MOD_CTRL);
    assert_string_equal(orr_hud_text(game, name), "");
    type(game, "a");
    strike(game, KEY_HOME, 0);
    strike(game, 'x', MOD_CTRL);
    assert_string_equal(orr_hud_text(game, name), "a");
    strike(game, KEY_DELETE, 0);
    assert_string_equal(orr_hud_text(game, name), "");
    drag(game, "Panel", -1, 0, "Panel", -1, 0);
    assert_false(runtime_is_typing(game));
    assert_string_equal(tap(game, "Enter"), "clicked:Play ");
    finish(game);
}

TEST(what_the_interface_takes_never_reaches_an_action) {
    OrrGame *game = start_menu();
    point_at(game, "Panel", 0.02f, 0.5f);
    push(game, (Event){EVENT_MOUSE_DOWN});
    set_control(game, "Space", 1);
    set_control(game, "W", 1);
    set_control(game, "Escape", 1);
    runtime_tick(game);
    assert_true(orr_action_pressed(game, "walk") && orr_action_pressed(game, "pause"));
    assert_false(orr_action_down(game, "fire") || orr_action_down(game, "jump"));
    orr_hud_set_focus(game, node(game, "Name"));
    runtime_tick(game);
    assert_false(orr_action_down(game, "walk"));
    orr_hud_show(game, node(game, "Menu"), false);
    runtime_tick(game);
    assert_false(orr_action_down(game, "fire") || orr_action_down(game, "jump"));
    push(game, (Event){EVENT_MOUSE_UP});
    push(game, (Event){EVENT_MOUSE_DOWN});
    fixture_run(game, 2);
    assert_true(orr_action_pressed(game, "fire"));
    finish(game);
}

TEST(a_modal_window_blocks_what_is_behind_it_and_gives_the_focus_back) {
    OrrGame *game = start_menu();
    tap(game, "Down");
    add(game, "Row", ORR_NEW_MODAL, "Sure");
    add(game, "Sure", ORR_NEW_BUTTON, "Yes");
    orr_hud_set_focus(game, add(game, "Sure", ORR_NEW_BUTTON, "No"));
    runtime_tick(game);
    assert_string_equal(click(game, "Play"), "");
    tap(game, "Tab");
    assert_string_equal(focus(game), "Yes");
    float left = box(game, "Sure")->rect.at[0];
    drag(game, "Sure", 0.5f, 0.1f, "Sure", 0.75f, 0.1f);
    assert_float_equal(box(game, "Sure")->rect.at[0], left + 105, 0.01f);
    set_control(game, "Escape", 1);
    runtime_tick(game);
    assert_false(orr_action_pressed(game, "pause"));
    assert_string_equal(run(game), "closed:Sure ");
    assert_string_equal(focus(game), "Music");
    finish(game);
}

TEST(a_tab_shows_its_page_and_a_list_scrolls_to_the_focus) {
    OrrGame *game = start();
    add(game, NULL, ORR_NEW_MENU, "Menu");
    add(game, "Menu", ORR_NEW_PANEL, "Panel");
    add(game, "Panel", ORR_NEW_ROW, "Tabs");
    add(game, "Tabs", ORR_NEW_TAB, "First");
    OrrEntity tab = add(game, "Tabs", ORR_NEW_TAB, "Second");
    OrrEntity list = add(game, "Panel", ORR_NEW_SCROLL, "List");
    EDIT(game, tab, WIDGET, OrrHudWidget, it.page = list);
    for (int i = 0; i < 20; i++) {
        add(game, "List", ORR_NEW_BUTTON, i < 19 ? "Item" : "Last");
    }
    runtime_tick(game);
    assert_null(box(game, "List"));
    assert_string_equal(tap(game, "RightShoulder"), "changed:Second ");
    point_at(game, "List", 0.5f, 0.5f);
    push(game, (Event){EVENT_WHEEL, .delta_y = -2});
    run(game);
    assert_true(box(game, "List")->scroll[1] == 120);
    assert_string_equal(click(game, "Last"), ""); // It is clipped.
    orr_hud_set_focus(game, node(game, "First"));
    set_control(game, "Shift", 1);
    tap(game, "Tab");
    assert_string_equal(click(game, "Last"), "clicked:Last ");
    drag(game, "List", 0.98f, 0.9f, "List", 0.98f, -1);
    assert_true(box(game, "List")->scroll[1] == 0);
    orr_hud_set_focus(game, node(game, "First"));
    orr_hud_set_focus(game, node(game, "Last"));
    run(game);
    assert_string_equal(click(game, "Last"), "clicked:Last ");
    finish(game);
}

TEST(a_thing_drops_only_where_its_kind_is_taken) {
    OrrGame *game = start();
    add(game, NULL, ORR_NEW_CANVAS, "Canvas");
    add(game, "Canvas", ORR_NEW_ROW, "Row");
    OrrEntity gem = add(game, "Row", ORR_NEW_IMAGE, "Gem");
    OrrEntity bag = add(game, "Row", ORR_NEW_IMAGE, "Bag"),
              rack = add(game, "Row", ORR_NEW_IMAGE, "Rack");
    EDIT(game, gem, DRAG, OrrHudDrag, it.gives = orr_name("gem"));
    EDIT(game, bag, DRAG, OrrHudDrag, it = (OrrHudDrag){0, orr_name("gem"), true});
    EDIT(game, rack, DRAG, OrrHudDrag, it = (OrrHudDrag){0, orr_name("sword"), true});
    runtime_tick(game);
    assert_string_equal(drag(game, "Gem", 0.5f, 0.5f, "Rack", 0.5f, 0.5f), "");
    assert_string_equal(drag(game, "Gem", 0.5f, 0.5f, "Bag", 0.5f, 0.5f), "dropped:Gem ");
    assert_true(orr_entity_equal(orr_entity_parent(orr_game_world(game), gem), bag));
    finish(game);
}

TEST(a_recording_replays_the_same_in_a_view_of_another_size) {
    OrrGame *game = build_menu(start());
    OrrError error;
    runtime_input_record(game);
    push(game, (Event){EVENT_RESIZE, .x = 1900, .y = 700});
    run(game);
    click(game, "Hard");
    click(game, "Name");
    type(game, "é");
    strike(game, KEY_HOME, MOD_SHIFT);
    assert_ok(runtime_input_save(game, test_path("menu.input"), &error), &error);

    OrrGame *again = build_menu(start());
    assert_ok(runtime_input_replay(again, test_path("menu.input"), &error), &error);
    push(again, (Event){EVENT_RESIZE, .x = 320, .y = 480});
    fixture_run(again, orr_time_tick(game));
    assert_string_equal(orr_hud_text(again, node(again, "Name")), "Nameé");
    assert_int_equal(fixture_hash(again), fixture_hash(game));
    finish(game);
    finish(again);
}

TEST(a_saved_game_holds_its_menu_its_focus_and_its_pause) {
    OrrGame *game = start_menu();
    click(game, "Hard");
    orr_game_pause(game, true);
    orr_save_write(game, "menu");
    runtime_tick(game);
    finish(game);

    game = start();
    orr_save_read(game, "menu");
    run(game);
    assert_true(orr_game_paused(game) && value(game, "Hard") == 1);
    tap(game, "Left");
    assert_string_equal(tap(game, "Enter"), "changed:Easy ");
    finish(game);
}

static void note(OrrGame *game, const char *phase) {
    OrrEntity log = node(game, "Log");
    orr_hud_set_text(game, log, "%s%s%s%s", orr_hud_text(game, log), phase,
                     orr_event_next(game, "hit", NULL) ? "!" : "",
                     orr_event_next(game, "ring", NULL) ? "*" : "");
}

static void note_update(OrrGame *game) {
    note(game, "u");
}

static void note_menu(OrrGame *game) {
    note(game, "m");
}

static void register_phases(OrrGame *game) {
    orr_game_add_system(game, ORR_UPDATE, "update", note_update);
    orr_game_add_system(game, ORR_MENU, "menu", note_menu);
}

TEST(a_pause_stops_time_and_play_and_loses_no_event) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_phases});
    OrrEntity log = orr_hud_create(game, ORR_NO_ENTITY, ORR_NEW_LABEL, "Log", NULL);
    orr_timer_start(game, &(OrrTimerDesc){"ring", 2 * orr_time_step(game)});
    orr_event_send(game, &(OrrEvent){orr_name("hit")});
    runtime_tick(game);
    orr_game_pause(game, true);
    fixture_run(game, 3);
    orr_game_pause(game, false);
    fixture_run(game, 2);
    assert_string_equal(orr_hud_text(game, log), "umm!mmu!mu*m*");
    assert_true(orr_time_tick(game) == 6 && orr_time_seconds(game) == 3.0 / RUNTIME_TICK_RATE);
    finish(game);
}

TEST(settings_outlast_the_run_and_a_damaged_file_is_named) {
    OrrGame *game = start();
    assert_true(orr_setting(game, "volume", 0.8f) == 0.8f);
    orr_setting_set(game, "volume", 0.25f);
    finish(game);
    game = start();
    assert_true(orr_setting(game, "volume", 0.8f) == 0.25f);
    runtime_input_record(game);
    assert_true(runtime_input_save(game, test_path("quiet.input"), NULL));
    orr_setting_set(game, "volume", 0.5f);
    finish(game);

    game = start();
    assert_true(runtime_input_replay(game, test_path("quiet.input"), NULL));
    assert_true(orr_setting(game, "volume", 0.8f) == 0.25f);
    orr_setting_set(game, "volume", 1);
    finish(game);
    assert_contains(test_read(test_path("saves/settings.json")), "0.5");

    test_write("saves/settings.json", "{\"volume\": ");
    fixture_listen();
    game = start();
    assert_contains(fixture_heard(), "settings.json");
    assert_true(orr_setting(game, "volume", 0.8f) == 0.8f);
    finish(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchors_keep_to_the_edges_of_any_view_and_rows_share_what_is_spare),
        cmocka_unit_test(a_panel_grows_round_its_wrapped_text),
        cmocka_unit_test(only_a_change_to_the_interface_makes_it_work_again),
        cmocka_unit_test(the_pointer_works_each_widget),
        cmocka_unit_test(keys_and_gamepads_move_the_focus),
        cmocka_unit_test(a_text_box_edits_whole_characters_up_to_its_limit),
        cmocka_unit_test(what_the_interface_takes_never_reaches_an_action),
        cmocka_unit_test(a_modal_window_blocks_what_is_behind_it_and_gives_the_focus_back),
        cmocka_unit_test(a_tab_shows_its_page_and_a_list_scrolls_to_the_focus),
        cmocka_unit_test(a_thing_drops_only_where_its_kind_is_taken),
        cmocka_unit_test(a_recording_replays_the_same_in_a_view_of_another_size),
        cmocka_unit_test(a_saved_game_holds_its_menu_its_focus_and_its_pause),
        cmocka_unit_test(a_pause_stops_time_and_play_and_loses_no_event),
        cmocka_unit_test(settings_outlast_the_run_and_a_damaged_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

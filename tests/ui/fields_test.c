#include "ui/expression.h"
#include "ui/fixture.h"

#include <math.h>
#include <string.h>

typedef struct Model {
    Buffer name, notes, search, command;
    bool name_mixed, name_hidden, focus_name;
    float position[3], roughness, color[4];
    uint32_t position_mixed;
    double count;
    EditCounts edits;
} Model;

static void build_text(Ui *ui, void *user) {
    Model *model = user;
    if (model->focus_name) {
        ui_focus_next(ui);
        model->focus_name = false;
    }
    if (!model->name_hidden) {
        fixture_count_edit(&model->edits, ui_text_field(ui, "Name", &model->name,
                                                        (UiTextField){.mixed = model->name_mixed}));
    }
    ui_text_field(ui, "Notes", &model->notes, (UiTextField){.lines = 3});
    ui_search_field(ui, "Search", &model->search, "Search");
    UiEdit edit = ui_text_field(ui, "Command", &model->command,
                                (UiTextField){.keeps_focus = true, .keeps_tab = true});
    if (edit.key || edit.submitted) {
        ui_replace_text(ui, &model->command,
                        edit.key == KEY_TAB ? "create "
                        : edit.key          ? "undo"
                                            : "");
    }
    model->name_hidden |= ui_area(ui, "Elsewhere", ui_allocate(ui, 0, 40)).pressed;
}

static void build_numbers(Ui *ui, void *user) {
    Model *model = user;
    EditCounts *edits = &model->edits;
    fixture_count_edit(edits, ui_vector(ui, "Position", model->position, 3,
                                        (UiNumber){.unit = "m", .mixed = model->position_mixed}));
    fixture_count_edit(
        edits, ui_float(ui, "Roughness", &model->roughness, (UiNumber){.max = 1, .slider = true}));
    fixture_count_edit(
        edits, ui_number(ui, "Count", &model->count, (UiNumber){.max = INFINITY, .integer = true}));
    fixture_count_edit(edits, ui_color_field(ui, "Tint", model->color, 4, false));
}

static void stop(Fixture *fixture, Model *model) {
    fixture_stop(fixture);
    base_buffer_free(&model->name);
    base_buffer_free(&model->notes);
    base_buffer_free(&model->search);
    base_buffer_free(&model->command);
}

static void assert_steps(const Model *model, int began, int ended, int cancelled) {
    assert_int_equal(model->edits.began, began);
    assert_int_equal(model->edits.ended, ended);
    assert_int_equal(model->edits.cancelled, cancelled);
}

TEST(a_burst_of_typing_is_one_edit_and_escape_takes_it_back) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    driver_click(driver, "Name");
    driver_type(driver, "Cra");
    driver_type(driver, "te");
    driver_press(driver, "Enter");
    assert_steps(&model, 1, 1, 0);
    model.focus_name = true;
    driver_settle(driver);
    driver_type(driver, "Barrel");
    assert_string_equal(base_buffer_text(&model.name), "Barrel");
    driver_press(driver, "Escape");
    assert_string_equal(base_buffer_text(&model.name), "Crate");
    assert_steps(&model, 2, 1, 1);
    assert_false(ui_is_typing(fixture.ui));
    stop(&fixture, &model);
}

TEST(a_click_that_removes_a_field_still_gets_its_text) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    driver_click(driver, "Name");
    driver_type(driver, "Crate");
    driver_click(driver, "Elsewhere");
    assert_true(model.name_hidden);
    assert_steps(&model, 1, 1, 0);
    stop(&fixture, &model);
}

TEST(editing_keys_work_on_whole_characters_and_words) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    driver_click(driver, "Name");
    driver_type(driver, "old 樽🛢 lid");
    driver_press(driver, "Ctrl+Backspace");
    driver_press(driver, "Left");
    driver_press(driver, "Backspace");
    assert_string_equal(driver_value(driver, "Name"), "old 樽 ");
    driver_press(driver, "Ctrl+Z");
    assert_string_equal(driver_value(driver, "Name"), "old 樽🛢 ");
    driver_press(driver, "Home");
    driver_press(driver, "Ctrl+Shift+Right");
    driver_press(driver, "Ctrl+X");
    driver_press(driver, "End");
    driver_press(driver, "Ctrl+V");
    assert_string_equal(driver_value(driver, "Name"), " 樽🛢 old");
    ui_set_clipboard(fixture.ui, "a\r\nb\n");
    driver_press(driver, "Ctrl+A");
    driver_press(driver, "Ctrl+V");
    assert_string_equal(driver_value(driver, "Name"), "a b");
    stop(&fixture, &model);
}

TEST(the_mouse_places_the_caret_and_selects_words) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    driver_fill(driver, "Name", "red crate");
    driver_click_at(driver, driver_point(driver, "Name", 0.005f, 0.5f));
    driver_type(driver, "big ");
    driver_double_click(driver, "Name");
    driver_type(driver, "box");
    assert_string_equal(driver_value(driver, "Name"), "big red box");
    stop(&fixture, &model);
}

TEST(typing_keeps_plain_keys_and_passes_shortcuts_on) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    driver_click(driver, "Name");
    driver_press(driver, "W");
    driver_press(driver, "Delete");
    driver_press(driver, "Ctrl+Z");
    assert_int_equal(fixture.unused_key, 0);
    driver_press(driver, "Ctrl+S");
    assert_int_equal(fixture.unused_key, MOD_CTRL | 's');
    assert_in_range(driver_wait(driver, 3600), 1, 12);
    stop(&fixture, &model);
}

TEST(keys_and_text_that_arrive_together_keep_their_order) {
    Model model = {.focus_name = true};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    const Event events[] = {
        {EVENT_KEY_DOWN, .key = 'a'},      {EVENT_TEXT, .text = "a"},
        {EVENT_TEXT, .text = "x"},         {EVENT_KEY_DOWN, .key = KEY_BACKSPACE},
        {EVENT_TEXT, .text = "b"},         {EVENT_KEY_DOWN, .key = KEY_TAB},
        {EVENT_COMPOSITION, .text = "ta"}, {EVENT_TEXT, .text = "樽"},
    };
    for (size_t i = 0; i < ORR_COUNT(events); i++) {
        ui_push_event(fixture.ui, &events[i]);
    }
    driver_settle(driver);
    assert_string_equal(driver_value(driver, "Name"), "ab");
    assert_string_equal(driver_value(driver, "Notes"), "樽");
    stop(&fixture, &model);
}

TEST(mixed_text_is_left_alone_unless_typed_over) {
    Model model = {.name_mixed = true};
    base_buffer_append_text(&model.name, "First");
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    driver_click(driver, "Name");
    driver_press(driver, "Enter");
    assert_steps(&model, 0, 0, 0);
    assert_string_equal(base_buffer_text(&model.name), "First");
    driver_fill(driver, "Name", "Both");
    assert_string_equal(base_buffer_text(&model.name), "Both");
    stop(&fixture, &model);
}

TEST(editors_search_boxes_and_prompts_have_their_own_keys) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_text, &model);
    driver_fill(driver, "Notes", "one");
    driver_type(driver, "two");
    driver_press(driver, "Up");
    driver_type(driver, "!");
    driver_press(driver, "Ctrl+Enter");
    assert_string_equal(base_buffer_text(&model.notes), "one!\ntwo");

    driver_fill(driver, "Search", "crate");
    driver_click(driver, "Search/Clear");
    driver_type(driver, "lid");
    assert_string_equal(base_buffer_text(&model.search), "lid");
    driver_press(driver, "Escape");
    assert_int_equal(model.search.size, 0);

    driver_fill(driver, "Command", "tree");
    driver_press(driver, "Tab");
    driver_type(driver, "/a");
    assert_string_equal(driver_value(driver, "Command"), "create /a");
    driver_press(driver, "Up");
    assert_string_equal(driver_value(driver, "Command"), "undo");
    stop(&fixture, &model);
}

TEST(sums_follow_the_usual_rules) {
    static const struct {
        const char *text;
        double value;
    } good[] = {
        {"2*3", 6},      {"1,5", 1.5},  {" -.5 + 2 * (3 - 1) ", 3.5},
        {"-2^2", -4},    {"2^-1", 0.5}, {"1e3/8", 125},
        {"2 m + 1m", 3}, {"8-2-1", 5},  {"pi/pi", 1},
    };
    static const char *const bad[] = {"",      "1/0", "2*", "(1",  "1)",
                                      "1,5,2", "abc", "1e", "x^0", "1e999"};
    double value;
    for (size_t i = 0; i < ORR_COUNT(good); i++) {
        assert_true(ui_evaluate(good[i].text, "m", &value));
        assert_float_equal(value, good[i].value, 0);
    }
    for (size_t i = 0; i < ORR_COUNT(bad); i++) {
        assert_false(ui_evaluate(bad[i], "m", &value));
    }
    assert_false(
        ui_evaluate(memset(base_arena_alloc(test_arena(), 100001), '(', 100000), NULL, &value));
}

TEST(a_typed_number_is_one_edit_of_one_element) {
    Model model = {.position = {0.123456f}};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_numbers, &model);
    driver_fill(driver, "Position/Y", "2*3");
    assert_float_equal(model.position[1], 6, 0);
    assert_int_equal(model.edits.elements, 2);
    driver_fill(driver, "Position/Y", "nonsense");
    driver_click(driver, "Position/X");
    driver_press(driver, "Tab");
    driver_press(driver, "Tab");
    assert_steps(&model, 1, 1, 0);
    driver_type(driver, "1,5");
    driver_press(driver, "Tab");
    driver_type(driver, "7");
    driver_press(driver, "Tab");
    driver_type(driver, "4000000000.4");
    driver_press(driver, "Enter");
    assert_memory_equal(model.position, ((float[]){0.123456f, 6, 1.5f}), sizeof model.position);
    assert_float_equal(model.roughness, 1, 0);
    assert_string_equal(driver_value(driver, "Count"), "4000000000");
    stop(&fixture, &model);
}

TEST(a_double_click_selects_the_whole_number) {
    Model model = {.position = {-1.5f}};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_numbers, &model);
    driver_double_click(driver, "Position/X");
    driver_type(driver, "3");
    assert_string_equal(driver_value(driver, "Position/X"), "3");
    stop(&fixture, &model);
}

TEST(typing_the_shown_value_over_a_mixed_number_still_applies) {
    Model model = {.position_mixed = 4};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_numbers, &model);
    assert_true(driver_is(driver, "Position/Z", UI_STATE_MIXED));
    assert_false(driver_is(driver, "Position/Y", UI_STATE_MIXED));
    driver_fill(driver, "Position/Z", "0");
    assert_int_equal(model.edits.elements, 4);
    stop(&fixture, &model);
}

TEST(a_drag_is_one_edit_and_escape_takes_it_back) {
    Model model = {.position = {1}};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_numbers, &model);
    driver_drag_by(driver, "Position/X", 100, 0);
    assert_float_equal(model.position[0], 2, 0);
    assert_steps(&model, 1, 1, 0);
    assert_true(model.edits.changed > 1);

    UiPoint from = driver_point(driver, "Position/X", 0.5f, 0.5f);
    driver_begin_drag(driver, from, (UiPoint){from.x + 50, from.y});
    driver_press(driver, "Escape");
    driver_move(driver, (UiPoint){from.x + 90, from.y});
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_float_equal(model.position[0], 2, 0);
    assert_steps(&model, 2, 1, 1);
    assert_false(ui_is_editing(fixture.ui));

    driver_key_down(driver, KEY_SHIFT);
    driver_drag_by(driver, "Position/X", 100, 0);
    driver_key_up(driver, KEY_SHIFT);
    assert_string_equal(driver_value(driver, "Position/X"), "2.1");
    driver_drag_by(driver, "Roughness", driver_rect(driver, "Roughness").width / 4, 0);
    assert_string_equal(driver_value(driver, "Roughness"), "0.25");
    driver_drag_by(driver, "Count", -100, 0);
    assert_string_equal(driver_value(driver, "Count"), "0");
    stop(&fixture, &model);
}

TEST(a_drag_goes_on_past_the_edge_and_through_a_change_of_scale) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_numbers, &model);
    driver_begin_drag(driver, (UiPoint){379, 20}, (UiPoint){399, 20});
    driver_resize(driver, 960, 720, 2);
    driver_send(driver, (Event){EVENT_MOUSE_MOVE, .x = 419, .y = 20});
    assert_string_equal(driver_value(driver, "Position/Z"), "0.3");
    driver_send(driver, (Event){EVENT_MOUSE_MOVE, .x = 959, .y = 20});
    driver_send(driver, (Event){EVENT_MOUSE_MOVE, .x = 959, .y = 20, .delta_x = 200});
    assert_string_equal(driver_value(driver, "Position/Z"), "4");
    stop(&fixture, &model);
}

TEST(the_picker_shows_srgb_and_stores_linear) {
    Model model = {.color = {1, 1, 1, 1}};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_numbers, &model);
    driver_click(driver, "Tint");
    driver_fill(driver, "Tint/Hex", "#00bc00");
    assert_float_equal(model.color[1], 0.5, 0.01);
    assert_int_equal(model.edits.elements, 7);
    UiRect shade = driver_rect(driver, "Tint/Shade");
    // Through black, which has no hue of its own, and back up.
    driver_begin_drag(driver, ui_rect_center(shade),
                      (UiPoint){shade.x, shade.y + shade.height + 9});
    driver_mouse_up(driver, MOUSE_LEFT);
    driver_begin_drag(driver, ui_rect_center(shade),
                      (UiPoint){shade.x + shade.width + 9, shade.y - 9});
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(driver_value(driver, "Tint/Hex"), "#00FF00");
    assert_steps(&model, 3, 3, 0);
    driver_fill(driver, "Tint/A", "0,2");
    driver_press(driver, "Escape");
    assert_string_equal(driver_value(driver, "Tint"), "#00FF0033");
    assert_false(driver_exists(driver, "Tint/Hex"));
    stop(&fixture, &model);
}

TEST(a_small_number_does_not_read_as_zero_unless_it_is_rounding_error) {
    Model model = {.position = {0.000387f, -1e-7f, 1.00001f}};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_numbers, &model);
    assert_string_equal(driver_value(driver, "Position/X"), "0.00039");
    assert_string_equal(driver_value(driver, "Position/Y"), "0");
    assert_string_equal(driver_value(driver, "Position/Z"), "1");
    stop(&fixture, &model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_of_typing_is_one_edit_and_escape_takes_it_back),
        cmocka_unit_test(a_click_that_removes_a_field_still_gets_its_text),
        cmocka_unit_test(editing_keys_work_on_whole_characters_and_words),
        cmocka_unit_test(the_mouse_places_the_caret_and_selects_words),
        cmocka_unit_test(typing_keeps_plain_keys_and_passes_shortcuts_on),
        cmocka_unit_test(keys_and_text_that_arrive_together_keep_their_order),
        cmocka_unit_test(mixed_text_is_left_alone_unless_typed_over),
        cmocka_unit_test(editors_search_boxes_and_prompts_have_their_own_keys),
        cmocka_unit_test(sums_follow_the_usual_rules),
        cmocka_unit_test(a_typed_number_is_one_edit_of_one_element),
        cmocka_unit_test(a_double_click_selects_the_whole_number),
        cmocka_unit_test(typing_the_shown_value_over_a_mixed_number_still_applies),
        cmocka_unit_test(a_drag_is_one_edit_and_escape_takes_it_back),
        cmocka_unit_test(a_drag_goes_on_past_the_edge_and_through_a_change_of_scale),
        cmocka_unit_test(the_picker_shows_srgb_and_stores_linear),
        cmocka_unit_test(a_small_number_does_not_read_as_zero_unless_it_is_rounding_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "platform/font.h"
#include "ui/bidi.h"
#include "ui/fixture.h"
#include "ui/glyphs.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

typedef struct Model {
    int clicks, disabled_clicks, twin_clicks[2], under, over;
    bool snap, shadows, mixed;
    int mode, month;
    Chord chord;
    float split;
    float zoom;
} Model;

static const char *const modes[] = {"Opaque", "Mask", "Blend", NULL};
static const char *const months[] = {"January",  "February", "March",  "April",     "May",
                                     "June",     "July",     "August", "September", "October",
                                     "November", "December", NULL};

static void build_buttons(Ui *ui, void *user) {
    Model *model = user;
    model->clicks += ui_button_with(
        ui, "Save", (UiButton){"content-save", .icon_only = true, .shortcut = MOD_CTRL | 's'});
    ui_same_line(ui);
    ui_icon_toggle(ui, "Snap", "magnet", &model->snap);
    ui_begin_disabled(ui, true);
    model->disabled_clicks += ui_button(ui, "Paste");
    ui_end_disabled(ui);
    for (int i = 0; i < 2; i++) {
        ui_push_id(ui, i);
        model->twin_clicks[i] += ui_button(ui, "100%s ##twin");
        ui_pop_id(ui);
    }
    ui_next_width(ui, 60);
    ui_text(ui, "Much too long for its place");
    UiRect rect = ui_allocate(ui, 200, 100);
    model->under += ui_area(ui, "Picture", rect).clicked;
    ui_next_rect(ui, ui_rect_inset(rect, 70, 38));
    model->over += ui_button(ui, "Over");
}

static void build_choices(Ui *ui, void *user) {
    Model *model = user;
    if (ui_section(ui, "Material", "palette", true)) {
        ui_begin_property(ui, "Shadows", "Whether it casts them");
        model->mixed &= !ui_checkbox(ui, "Shadows", &model->shadows, model->mixed);
        ui_end_property(ui);
        ui_indent(ui, 16);
        ui_begin_property(ui, "Alpha", NULL);
        ui_segments(ui, "Alpha", &model->mode, modes, NULL);
        ui_end_property(ui);
        ui_indent(ui, -16);
    }
    ui_combo(ui, "Mode", &model->mode, modes);
    ui_combo(ui, "Month", &model->month, months);
    ui_chord_field(ui, "Shortcut", &model->chord);
}

static void build_tall(Ui *ui, void *user) {
    Model *model = user;
    UiRect panes[2];
    ui_split(ui, "Split", false, &model->split, panes);
    ui_next_rect(ui, panes[0]);
    ui_begin_region(ui, "Left", 0, 0, UI_REGION_PADDED);
    ui_area(ui, "Preview", ui_allocate(ui, 60, 60));
    model->zoom += ui_take_wheel(ui);
    for (int i = 0; i < 40; i++) {
        model->clicks = ui_button(ui, ui_format(ui, "Button %d", i)) ? i : model->clicks;
    }
    ui_end_region(ui);
    ui_next_rect(ui, panes[1]);
    ui_begin_region(ui, "Right", 0, 0, 0);
    model->over += ui_empty_state(ui, "cube-outline", "Nothing here", "Make something.", "Create");
    ui_end_region(ui);
}

TEST(a_button_acts_when_released_on_it_and_not_when_disabled) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_buttons, &model);
    driver_click(driver, "Save");
    driver_drag_by(driver, "Save", 200, 0);
    driver_right_click(driver, "Save");
    assert_int_equal(model.clicks, 1);
    driver_click(driver, "Paste");
    assert_int_equal(model.disabled_clicks, 0);
    assert_true(driver_is(driver, "Paste", UI_STATE_DISABLED));
    driver_click(driver, "Snap");
    assert_true(model.snap && driver_is(driver, "Snap", UI_STATE_SELECTED));
    fixture_stop(&fixture);
}

TEST(clicks_that_arrive_between_two_frames_all_land) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_buttons, &model);
    UiPoint places[] = {driver_point(driver, "Save", 0.5f, 0.5f),
                        driver_point(driver, "Over", 0.5f, 0.5f)};
    for (int i = 0; i < 10; i++) {
        UiPoint at = places[i % 2];
        ui_push_event(fixture.ui, &(Event){EVENT_MOUSE_MOVE, .x = at.x, .y = at.y});
        ui_push_event(fixture.ui, &(Event){EVENT_MOUSE_DOWN, .x = at.x, .y = at.y});
        ui_push_event(fixture.ui, &(Event){EVENT_MOUSE_UP, .x = at.x, .y = at.y});
    }
    driver_settle(driver);
    assert_int_equal(model.clicks, 5);
    assert_int_equal(model.over, 5);
    assert_int_equal(model.under, 0);
    driver_click(driver, "Picture");
    assert_int_equal(model.under, 1);
    fixture_stop(&fixture);
}

TEST(labels_are_literal_and_namesakes_stay_distinct) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_buttons, &model);
    assert_int_equal(driver_count(driver, "100%s ##twin"), 2);
    driver_click(driver, "Panel/100%s ##twin[1]");
    assert_int_equal(model.twin_clicks[0], 0);
    assert_int_equal(model.twin_clicks[1], 1);
    assert_false(driver_exists(driver, "Other/Save"));
    fixture_stop(&fixture);
}

TEST(tooltips_come_after_a_rest_and_then_no_frame_is_due) {
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_buttons, &(Model){0});
    assert_true(isinf(ui_next_frame_delay(fixture.ui)));
    driver_hover(driver, "Save");
    assert_false(driver_exists(driver, "Tooltip/Save"));
    assert_int_equal(driver_wait(driver, 60), 1);
    assert_string_equal(driver_value(driver, "Tooltip/Save"), "Ctrl+S");
    driver_hover(driver, "Much too long for its place");
    driver_wait(driver, 1);
    assert_true(driver_exists(driver, "Tooltip/Much too long for its place"));
    fixture_stop(&fixture);
}

TEST(losing_the_window_lets_go_of_keys_and_buttons_without_a_click) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_buttons, &model);
    driver_key_down(driver, 'w');
    driver_hover(driver, "Save");
    driver_mouse_down(driver, MOUSE_LEFT);
    assert_true(ui_key_down(fixture.ui, 'w'));
    driver_send(driver, (Event){.kind = EVENT_FOCUS_LOST});
    assert_false(ui_key_down(fixture.ui, 'w') || ui_mouse(fixture.ui)->down[MOUSE_LEFT]);
    assert_int_equal(model.clicks, 0);
    fixture_stop(&fixture);
}

TEST(properties_align_and_fold) {
    Model model = {.shadows = true, .mixed = true};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_choices, &model);
    assert_float_equal(driver_rect(driver, "Shadows").x, driver_rect(driver, "Alpha").x, 0);
    assert_true(driver_is(driver, "Shadows", UI_STATE_MIXED));
    driver_click(driver, "Shadows");
    assert_true(model.shadows);
    driver_click(driver, "Shadows");
    assert_false(model.shadows);
    driver_click(driver, "Alpha/Blend");
    assert_string_equal(driver_value(driver, "Alpha"), "Blend");
    driver_click(driver, "Material");
    assert_false(driver_exists(driver, "Shadows"));
    fixture_stop(&fixture);
}

TEST(a_combo_is_chosen_from_by_mouse_keys_or_search) {
    Model model = {.mode = -1};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_choices, &model);
    assert_true(driver_is(driver, "Mode", UI_STATE_MIXED));
    driver_click(driver, "Mode");
    driver_click(driver, "Mode/Mask");
    assert_int_equal(model.mode, 1);
    driver_click(driver, "Mode");
    driver_press(driver, "Down");
    driver_press(driver, "Enter");
    assert_int_equal(model.mode, 2);
    driver_click(driver, "Month");
    driver_type(driver, "EMBER");
    assert_false(driver_exists(driver, "Month/May"));
    driver_press(driver, "Down");
    driver_press(driver, "Enter");
    assert_string_equal(driver_value(driver, "Month"), "November");
    assert_int_equal(fixture.unused_key, 0);
    fixture_stop(&fixture);
}

TEST(a_chord_field_takes_the_next_chord) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_choices, &model);
    driver_click(driver, "Shortcut");
    driver_key_down(driver, KEY_CTRL);
    driver_press(driver, "K");
    driver_key_up(driver, KEY_CTRL);
    driver_click(driver, "Shortcut");
    driver_press(driver, "Escape");
    assert_int_equal(model.chord, MOD_CTRL | 'k');
    assert_int_equal(fixture.unused_key, 0);
    driver_click(driver, "Shortcut");
    driver_press(driver, "Backspace");
    assert_int_equal(model.chord, 0);
    fixture_stop(&fixture);
}

TEST(regions_scroll_and_splits_keep_both_panes) {
    Model model = {.split = 200};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_tall, &model);
    float top = driver_rect(driver, "Button 0").y;
    driver_scroll(driver, "Preview", -2);
    assert_float_equal(model.zoom, -2, 0);
    assert_float_equal(driver_rect(driver, "Button 0").y, top, 0);
    driver_click(driver, "Button 39");
    assert_int_equal(model.clicks, 39);
    driver_drag_by(driver, "Left/Scroll bar", 0, -1000);
    assert_float_equal(driver_rect(driver, "Button 0").y, top, 0);

    driver_drag_by(driver, "Split", 40, 0);
    assert_float_equal(driver_rect(driver, "Left").width, 240, 0);
    driver_click(driver, "Right/Create");
    assert_int_equal(model.over, 1);
    driver_drag_by(driver, "Split", 1000, 0);
    assert_true(driver_rect(driver, "Right").width >= 80);
    fixture_stop(&fixture);
}

TEST(a_wrong_icon_name_is_caught) {
    assert_true(ui_icon_exists("cube") && ui_icon_exists("cube-outline") &&
                ui_icon_exists("zip-box"));
    Ui *ui = ui_create(NULL);
    ui_begin_frame(ui, &(UiFrame){100, 100});
    ui_icon(ui, "cube-outlien", 0);
    ui_end_frame(ui);
    assert_string_equal(ui_unknown_icon(ui), "cube-outlien");
    ui_destroy(ui);
}

TEST(glyphs_keep_their_place_as_the_atlas_grows) {
    Glyphs *glyphs = ui_glyphs_create();
    Glyph first = *ui_glyphs_get(glyphs, FACE_REGULAR, 0x416, 40, 0);
    uint32_t height = ui_glyphs_atlas(glyphs)->height;
    for (uint32_t code_point = '!'; code_point < 0x17f; code_point++) {
        ui_glyphs_get(glyphs, FACE_SEMIBOLD, code_point, 80, 0);
    }
    assert_true(first.width > 0 && ui_glyphs_atlas(glyphs)->height > height);
    assert_memory_equal(&first, ui_glyphs_get(glyphs, FACE_REGULAR, 0x416, 40, 0), sizeof first);
    // No font has a non-character, but it still shows as something.
    assert_false(ui_glyphs_has(glyphs, FACE_REGULAR, 0x10ffff));
    assert_true(ui_glyphs_get(glyphs, FACE_REGULAR, 0x10ffff, 13, 0)->width > 0);
    ui_glyphs_destroy(glyphs);
}

static const char *as_drawn(const char *text) {
    return ui_bidi_visual(test_arena(), (TextSpan){text, text + strlen(text)}).start;
}

TEST(right_to_left_names_are_reordered_and_joined) {
    assert_string_equal(as_drawn("Crate \u05d0\u05d1"), "Crate \u05d1\u05d0");
    assert_string_equal(as_drawn("\u0628\u0631"), "\ufeae\ufe91");
}

TEST(what_the_embedded_faces_lack_comes_from_the_system) {
    const uint32_t arabic_beh = 0x628;
    SystemFonts *fonts = platform_fonts_open();
    bool installed = platform_fonts_find(fonts, arabic_beh, &(SystemFont){0});
    platform_fonts_close(fonts);
    if (!installed) {
        skip();
    }
    Glyphs *glyphs = ui_glyphs_create();
    assert_true(ui_glyphs_has(glyphs, FACE_SEMIBOLD, arabic_beh));
    ui_glyphs_destroy(glyphs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_acts_when_released_on_it_and_not_when_disabled),
        cmocka_unit_test(clicks_that_arrive_between_two_frames_all_land),
        cmocka_unit_test(labels_are_literal_and_namesakes_stay_distinct),
        cmocka_unit_test(tooltips_come_after_a_rest_and_then_no_frame_is_due),
        cmocka_unit_test(losing_the_window_lets_go_of_keys_and_buttons_without_a_click),
        cmocka_unit_test(properties_align_and_fold),
        cmocka_unit_test(a_combo_is_chosen_from_by_mouse_keys_or_search),
        cmocka_unit_test(a_chord_field_takes_the_next_chord),
        cmocka_unit_test(regions_scroll_and_splits_keep_both_panes),
        cmocka_unit_test(a_wrong_icon_name_is_caught),
        cmocka_unit_test(glyphs_keep_their_place_as_the_atlas_grows),
        cmocka_unit_test(right_to_left_names_are_reordered_and_joined),
        cmocka_unit_test(what_the_embedded_faces_lack_comes_from_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

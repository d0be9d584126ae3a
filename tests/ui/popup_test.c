#include "ui/fixture.h"
#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

typedef struct Model {
    const char *chosen;
    int row, clicks, answer;
    bool asking, confirming, searching, notice, panel_has_keyboard;
    int mode;
    Buffer text;
} Model;

static void offer(Ui *ui, Model *model, const char *label, UiMenuItem item) {
    model->chosen = ui_menu_item(ui, label, item) ? label : model->chosen;
}

static void build_menus(Ui *ui, void *user) {
    Model *model = user;
    if (ui_begin_menu(ui, "File", NULL)) {
        offer(ui, model, "Revert", (UiMenuItem){.disabled = true});
        offer(ui, model, "Save", (UiMenuItem){0});
        if (ui_begin_menu(ui, "Recent", NULL)) {
            offer(ui, model, "a.gltf", (UiMenuItem){0});
            ui_end_menu(ui);
        }
        ui_end_menu(ui);
    }
    if (ui_begin_menu(ui, "Edit", NULL)) {
        offer(ui, model, "Undo", (UiMenuItem){0});
        ui_end_menu(ui);
    }
    ui_divider(ui);
    model->clicks += ui_button(ui, "Play");
    for (int row = 1; row <= 2; row++) {
        ui_row(ui, row == 1 ? "One" : "Two", (UiRow){0});
        if (ui_begin_context_menu(ui, "Row")) {
            model->row = ui_menu_item(ui, "Delete", (UiMenuItem){0}) ? row : model->row;
            ui_end_popup(ui);
        }
    }
    if (ui_begin_region_menu(ui, "Space")) {
        offer(ui, model, "Paste", (UiMenuItem){0});
        ui_end_popup(ui);
    }
}

static void build_dialogs(Ui *ui, void *user) {
    Model *model = user;
    model->clicks += ui_button(ui, "Play");
    model->panel_has_keyboard = ui_has_keyboard(ui);
    if (ui_begin_dialog(ui, "Save as", &model->asking, (UiDialog){.width = 300})) {
        if (ui_popup_appearing(ui)) {
            ui_focus_next(ui);
        }
        ui_text_field(ui, "Name", &model->text, (UiTextField){0});
        ui_combo(ui, "Format", &model->mode, (const char *const[]){"gltf", "glb", NULL});
        int answer = ui_dialog_buttons(ui, (const char *const[]){"Cancel", "Save", NULL}, 1);
        model->confirming |= answer == 1;
        model->asking &= answer != 0;
        ui_end_dialog(ui);
    }
    if (ui_begin_dialog(ui, "Replace?", &model->confirming, (UiDialog){.width = 240})) {
        if (ui_dialog_buttons(ui, (const char *const[]){"Replace", NULL}, 0) == 0) {
            model->answer++;
            model->asking = false;
            ui_close_popup(ui);
        }
        ui_end_dialog(ui);
    }
    if (ui_begin_dialog(ui, "Palette", &model->searching, (UiDialog){200, 100, .palette = true})) {
        ui_end_dialog(ui);
    }
    if (model->notice) {
        ui_begin_overlay(ui, "Notice", (UiPoint){470, 350}, (UiPoint){1, 1}, 160);
        model->notice = !ui_button(ui, "Dismiss");
        ui_end_overlay(ui);
    }
}

TEST(menus_open_slide_and_choose_with_the_mouse) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_menus, &model);
    driver_click(driver, "File");
    driver_click(driver, "File/Revert");
    assert_null(model.chosen);
    driver_hover(driver, "Recent");
    driver_wait(driver, 1);
    assert_true(driver_exists(driver, "File/Recent/a.gltf"));
    driver_hover(driver, "Save");
    assert_true(driver_exists(driver, "a.gltf"));
    driver_wait(driver, 1);
    assert_false(driver_exists(driver, "a.gltf"));
    driver_click(driver, "Recent");
    driver_click(driver, "a.gltf");
    assert_string_equal(model.chosen, "a.gltf");
    assert_false(ui_any_popup_open(fixture.ui));

    driver_click(driver, "File");
    driver_hover(driver, "Edit");
    assert_true(driver_exists(driver, "Edit/Undo") && !driver_exists(driver, "File/Save"));
    driver_click(driver, "Edit");
    assert_false(ui_any_popup_open(fixture.ui));
    driver_drag_by(driver, "Edit", 10, 28);
    assert_string_equal(model.chosen, "Undo");
    assert_int_equal(driver_wait(driver, 60), 0);
    fixture_stop(&fixture);
}

TEST(menus_follow_the_arrow_keys) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_menus, &model);
    driver_click(driver, "File");
    driver_press(driver, "Right");
    assert_true(driver_exists(driver, "Edit/Undo"));
    driver_press(driver, "Left");
    driver_press(driver, "Up");
    driver_press(driver, "Right");
    assert_true(driver_exists(driver, "a.gltf"));
    driver_press(driver, "Left");
    driver_press(driver, "Down");
    driver_press(driver, "Enter");
    assert_string_equal(model.chosen, "Save");
    assert_int_equal(fixture.unused_key, 0);
    fixture_stop(&fixture);
}

TEST(a_click_outside_a_menu_only_closes_it) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_menus, &model);
    driver_click(driver, "File");
    driver_click(driver, "Play");
    assert_false(ui_any_popup_open(fixture.ui));
    assert_int_equal(model.clicks, 0);
    fixture_stop(&fixture);
}

TEST(a_context_menu_belongs_to_its_widget_and_stays_on_screen) {
    Model model = {0};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_menus, &model);
    driver_right_click(driver, "Two");
    driver_right_click(driver, "One");
    assert_int_equal(driver_count(driver, "Row/Delete"), 1);
    driver_click(driver, "Delete");
    assert_int_equal(model.row, 1);

    driver_move(driver, (UiPoint){475, 355});
    driver_mouse_down(driver, MOUSE_RIGHT);
    driver_mouse_up(driver, MOUSE_RIGHT);
    UiRect menu = driver_rect(driver, "Space");
    assert_true(menu.x + menu.width <= 480 && menu.y + menu.height <= 360);
    driver_press(driver, "Escape");
    assert_false(driver_exists(driver, "Paste"));
    fixture_stop(&fixture);
}

TEST(dialogs_block_what_is_behind_them_and_stack) {
    Model model = {.asking = true};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_dialogs, &model);
    driver_type(driver, "room");
    driver_press(driver, "Enter");
    assert_true(model.confirming);
    assert_int_equal(model.answer, 0);
    driver_press(driver, "Escape");
    assert_true(model.asking && !model.confirming);

    driver_click(driver, "Play");
    assert_true(model.asking && !model.clicks && !model.panel_has_keyboard);
    driver_click(driver, "Format");
    driver_click(driver, "Format/glb");
    assert_true(model.asking && model.mode == 1);
    driver_click(driver, "Save as/Save");
    driver_press(driver, "Enter");
    assert_int_equal(model.answer, 1);
    assert_false(ui_any_dialog_open(fixture.ui) || model.confirming);
    assert_string_equal(base_buffer_text(&model.text), "room");

    model.asking = true;
    driver_settle(driver);
    driver_click(driver, "Save as/Close");
    assert_false(model.asking);
    base_buffer_free(&model.text);
    fixture_stop(&fixture);
}

TEST(a_palette_closes_on_a_click_outside_and_an_overlay_blocks_nothing) {
    Model model = {.searching = true, .notice = true};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_dialogs, &model);
    driver_click(driver, "Play");
    assert_true(!model.searching && !model.clicks);
    driver_click(driver, "Play");
    assert_true(model.clicks == 1 && model.panel_has_keyboard);
    UiRect notice = driver_rect(driver, "Notice");
    assert_float_equal(notice.y + notice.height, 350, 0);
    driver_click(driver, "Notice/Dismiss");
    assert_false(model.notice);
    fixture_stop(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(menus_open_slide_and_choose_with_the_mouse),
        cmocka_unit_test(menus_follow_the_arrow_keys),
        cmocka_unit_test(a_click_outside_a_menu_only_closes_it),
        cmocka_unit_test(a_context_menu_belongs_to_its_widget_and_stays_on_screen),
        cmocka_unit_test(dialogs_block_what_is_behind_them_and_stack),
        cmocka_unit_test(a_palette_closes_on_a_click_outside_and_an_overlay_blocks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

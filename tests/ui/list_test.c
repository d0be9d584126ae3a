#include "ui/fixture.h"
#include "ui/list.h"

typedef struct Model {
    UiList list;
    size_t count, current, toggled;
    size_t dropped, dropped_on;
    int drops, clicks;
} Model;

static void build_list(Ui *ui, void *user) {
    Model *model = user;
    UiList *list = &model->list;
    if (ui_list_navigate(list, ui_pending_key(ui), &model->current)) {
        ui_consume_key(ui);
    }
    ui_begin_list(ui, "Rows", list, model->count);
    model->current = list->background.clicked ? SIZE_MAX : model->current;
    for (size_t i = list->first; i < list->end; i++) {
        const char *name = ui_format(ui, "Row %zu", i);
        ui_next_rect(ui, ui_list_row_rect(ui, list, i));
        UiRowResult row = ui_row(
            ui, name, (UiRow){i + 1, .fold = UI_FOLD_CLOSED, .selected = i == model->current});
        model->current = row.item.clicked ? i : model->current;
        model->clicks += row.item.clicked;
        model->toggled = row.toggled ? i : model->toggled;
        ui_drag_source(ui, "row", &i, sizeof i, NULL, name);
        assert_null(ui_drop_target(ui, "material", NULL));
        const size_t *carried = ui_drop_target(ui, "row", NULL);
        if (carried && i == 3) {
            ui_drop_refuse(ui, "It is locked");
        } else if (carried && ui_drop_accept(ui, row.item.rect)) {
            model->dropped = *carried;
            model->dropped_on = i;
            model->drops++;
        }
    }
    ui_end_list(ui);
}

TEST(the_last_of_a_billion_rows_is_as_exact_as_the_first) {
    Model model = {.count = 1000000000};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_list, &model);
    driver_press(driver, "End");
    UiRect last = driver_rect(driver, "Row 999999999");
    assert_float_equal(last.y + last.height, model.list.rect.y + model.list.rect.height, 0);
    assert_in_range(model.list.end - model.list.first, 14, 16);
    driver_scroll(driver, "Rows", 1.0f / 72);
    assert_float_equal(driver_rect(driver, "Row 999999999").y, last.y + 1, 0);
    driver_click(driver, "Row 999999990");
    assert_int_equal(model.current, 999999990);
    driver_drag_by(driver, "Rows/Scroll bar", 0, -400);
    assert_int_equal(model.list.first, 0);
    fixture_stop(&fixture);
}

TEST(rows_take_clicks_keys_and_folds) {
    Model model = {.count = 5, .current = SIZE_MAX};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_list, &model);
    driver_press(driver, "Down");
    driver_press(driver, "Up");
    assert_true(driver_is(driver, "Row 0", UI_STATE_SELECTED));
    driver_press(driver, "Page Down");
    driver_click(driver, "Row 2/Expand");
    assert_true(model.toggled == 2 && model.current == 4);
    driver_click(driver, "Rows/Background");
    assert_int_equal(model.current, SIZE_MAX);
    fixture_stop(&fixture);
}

TEST(a_log_follows_its_end_until_it_is_scrolled_away) {
    Model model = {.list.follows_end = true, .count = 100};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_list, &model);
    model.count = 200;
    driver_settle(driver);
    assert_int_equal(model.list.end, 200);
    driver_scroll(driver, "Rows", 1);
    model.count = 300;
    driver_settle(driver);
    assert_int_equal(model.list.end, 197);
    model.count = 0;
    driver_settle(driver);
    assert_int_equal(model.list.end, 0);
    fixture_stop(&fixture);
}

TEST(a_drop_is_accepted_refused_or_cancelled) {
    Model model = {.count = 5};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_list, &model);
    driver_drag(driver, "Row 1", "Row 4");
    assert_true(model.drops == 1 && model.dropped == 1 && model.dropped_on == 4);

    UiPoint from = driver_point(driver, "Row 1", 0.5f, 0.5f);
    driver_begin_drag(driver, from, driver_point(driver, "Row 3", 0.5f, 0.5f));
    assert_string_equal(driver_value(driver, "Drag/Refused"), "It is locked");
    driver_mouse_up(driver, MOUSE_LEFT);
    driver_begin_drag(driver, from, driver_point(driver, "Row 2", 0.5f, 0.5f));
    driver_press(driver, "Escape");
    driver_move(driver, from);
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_true(model.drops == 1 && model.clicks == 0);
    fixture_stop(&fixture);
}

TEST(a_drag_scrolls_at_the_edge_and_outlives_its_row) {
    Model model = {.count = 50};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build_list, &model);
    driver_begin_drag(driver, driver_point(driver, "Row 1", 0.5f, 0.5f),
                      driver_point(driver, "Rows", 0.5f, 0.99f));
    driver_wait(driver, 5);
    assert_false(driver_exists(driver, "Row 1"));
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_true(model.dropped == 1 && model.dropped_on == 49);
    fixture_stop(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_of_a_billion_rows_is_as_exact_as_the_first),
        cmocka_unit_test(rows_take_clicks_keys_and_folds),
        cmocka_unit_test(a_log_follows_its_end_until_it_is_scrolled_away),
        cmocka_unit_test(a_drop_is_accepted_refused_or_cancelled),
        cmocka_unit_test(a_drag_scrolls_at_the_edge_and_outlives_its_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

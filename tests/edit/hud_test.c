#include "asset/image.h"
#include "edit/desk.h"
#include "edit/hud.h"
#include "hud/presets.h"

TEST(every_preset_is_a_kind_and_is_known_again) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /eye camera; create /ui canvas");
    for (OrrHudPreset preset = 0; preset <= ORR_NEW_MODAL; preset++) {
        uint64_t before = desk_hash(desk);
        desk_run(desk, "create /ui/it %s", hud_preset_info(preset)->name);
        assert_int_equal(edit_hud_preset_of(desk->world, desk_find(desk, "/ui/it")), preset);
        desk_run(desk, "undo");
        assert_int_equal(desk_hash(desk), before);
    }
    assert_string_equal(desk_run(desk, "create /ui/Play button; get /ui/Play hud_label.text"),
                        "\"Play\"\n");
    desk_close(desk);
}

static void choose(Desk *desk, const char *name) {
    const ScriptRow *row = script_table_find(desk->table, name);
    assert_true(script_row_invoke(desk->table, row, desk->document, &desk->error));
    edit_drain(desk->document);
}

TEST(the_menu_puts_an_element_where_it_will_show) {
    Desk *desk = desk_open(NULL);
    choose(desk, "create-ui-panel");
    assert_int_equal(edit_history_count(desk->history), 1);
    choose(desk, "create-ui-button");
    choose(desk, "create-ui-slider");
    desk_run(desk, "select /Canvas/Panel/Button");
    choose(desk, "create-ui-label");
    desk_run(desk, "select-none");
    choose(desk, "create-ui-image");
    assert_string_equal(desk_run(desk, "tree"),
                        "/Canvas\n/Canvas/Panel\n/Canvas/Panel/Button\n/Canvas/Panel/Label\n"
                        "/Canvas/Panel/Slider\n/Canvas/Image\n");
    desk_close(desk);
}

TEST(a_picture_becomes_an_image_of_its_shape_and_a_broken_one_nothing) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /ui canvas");
    AssetImage picture = {3, 2, (uint8_t[3 * 2 * 4]){0}};
    assert_true(asset_image_save_png(&picture, test_path("heart.png"), NULL));
    const float offset[] = {5, -6};
    EditCommand add = edit_hud_add_picture(desk_find(desk, "/ui"), test_path("heart.png"), offset);
    desk_execute(desk, &add);
    assert_string_equal(
        desk_run(desk, "get /ui/heart hud_element.size; get /ui/heart hud_element.offset"),
        "[3,2]\n[5,-6]\n");

    uint64_t before = desk_hash(desk);
    add.text = test_write("broken.png", "no picture");
    assert_false(edit_execute(desk->document, &add, &desk->error));
    assert_contains(desk->error.message, "broken.png");
    assert_int_equal(desk_hash(desk), before);
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_is_a_kind_and_is_known_again),
        cmocka_unit_test(the_menu_puts_an_element_where_it_will_show),
        cmocka_unit_test(a_picture_becomes_an_image_of_its_shape_and_a_broken_one_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/// Paints every widget. With ORRERY_GALLERY set to a folder, the pictures are kept there.
#include "asset/image.h"
#include "base/hash.h"
#include "support/test.h"
#include "ui/dock.h"
#include "ui/driver.h"
#include "ui/fields.h"
#include "ui/list.h"
#include "ui/paint.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <stdlib.h>
#include <string.h>

typedef struct Gallery {
    Gpu *gpu;
    UiPainter *painter;
    Ui *ui;
    Driver *driver;
    Dock *dock;
    GpuTexture picture;
    UiList list;
    Buffer search, name, extras;
    float color[4];
    UiRect rule;
    bool asking;
} Gallery;

static void build_rows(Ui *ui, Gallery *gallery) {
    static const char *const names[] = {"Courtyard",
                                        "Sun",
                                        "Бочка",
                                        "Κίονας",
                                        "برميل",
                                        "100%s ##real",
                                        "A name that is far too long to fit here"};
    ui_begin_region(ui, "Bar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    ui_icon_button(ui, "Create", "plus");
    ui_same_line(ui);
    ui_search_field(ui, "Search", &gallery->search, "Search");
    ui_end_region(ui);
    ui_begin_list(ui, "Rows", &gallery->list, 1000000);
    for (size_t i = gallery->list.first; i < gallery->list.end; i++) {
        ui_next_rect(ui, ui_list_row_rect(ui, &gallery->list, i));
        ui_row(ui, names[i % ORR_COUNT(names)],
               (UiRow){.id = i + 1,
                       .icon = i % 7 == 1 ? "white-balance-sunny" : "cube-outline",
                       .depth = i % 7 ? 1 : 0,
                       .fold = i % 7 ? UI_FOLD_LEAF : UI_FOLD_OPEN,
                       .selected = i == 2 || i == 3,
                       .current = i == 2});
    }
    ui_end_list(ui);
}

static void build_fields(Ui *ui, Gallery *gallery) {
    static const char *const modes[] = {"Opaque", "Mask", "Blend", NULL};
    ui_text_field(ui, "Name", &gallery->name, (UiTextField){.icon = "cube-outline"});
    ui_section(ui, "Transform", "cursor-move", true);
    ui_begin_property(ui, "Translation", "Relative to the parent");
    ui_vector(ui, "Translation", (float[]){1.5f, -20.125f, 0}, 3, (UiNumber){.unit = "m"});
    ui_end_property(ui);
    ui_begin_property(ui, "Rotation", NULL);
    ui_vector(ui, "Rotation", (float[]){0, 90, 0}, 3, (UiNumber){.unit = "°", .mixed = 4});
    ui_end_property(ui);
    ui_section(ui, "Material", "palette", true);
    ui_begin_property(ui, "Colour", NULL);
    ui_color_field(ui, "Colour", gallery->color, 4, false);
    ui_end_property(ui);
    ui_begin_property(ui, "Roughness", NULL);
    ui_float(ui, "Roughness", &(float){0.65f}, (UiNumber){.max = 1, .slider = true});
    ui_end_property(ui);
    ui_begin_property(ui, "Alpha", NULL);
    ui_segments(ui, "Alpha", &(int){1}, modes, NULL);
    ui_end_property(ui);
    ui_begin_property(ui, "Mode", NULL);
    ui_combo(ui, "Mode", &(int){0}, modes);
    ui_end_property(ui);
    ui_checkbox(ui, "Shadows", &(bool){true}, false);
    ui_same_line(ui);
    ui_checkbox(ui, "Unlit", &(bool){false}, false);
    ui_same_line(ui);
    ui_checkbox(ui, "Mixed", &(bool){false}, true);
    ui_subsection(ui, "Extras", true);
    ui_text_field(ui, "Extras text", &gallery->extras,
                  (UiTextField){.font = UI_FONT_MONO, .lines = 3});
    ui_banner(ui, "alert", UI_COLOR_WARNING,
              "bricks.png is missing, so a placeholder shows in its place.");
    ui_progress(ui, "Loading", 0.4f);
    ui_button_with(ui, "Add component", (UiButton){"plus", .kind = UI_BUTTON_PRIMARY});
    ui_same_line(ui);
    ui_button(ui, "Reset");
    ui_same_line(ui);
    ui_begin_disabled(ui, true);
    ui_button(ui, "Paste");
    ui_end_disabled(ui);
}

static DockPanelInfo describe_panel(void *user, const char *panel) {
    (void)user;
    if (strcmp(panel, "Fields") == 0) {
        return (DockPanelInfo){.icon = "tune", .flags = UI_REGION_PADDED};
    }
    return (DockPanelInfo){.icon = strcmp(panel, "Rows") == 0 ? "file-tree" : "image"};
}

static void build_panel(void *user, Ui *ui, const char *panel) {
    Gallery *gallery = user;
    if (strcmp(panel, "Rows") == 0) {
        build_rows(ui, gallery);
    } else if (strcmp(panel, "Fields") == 0) {
        build_fields(ui, gallery);
    } else if (strcmp(panel, "Picture") == 0) {
        UiRect rect = ui_allocate(ui, 0, 0);
        ui_draw_image(ui, ui_cut_left(&rect, rect.width / 2), gallery->picture);
        ui_draw_image_channel(ui, rect, gallery->picture, 1);
    } else {
        ui_empty_state(ui, "history", "Nothing to undo", "Each edit that you make shows here.",
                       "Open a scene");
    }
}

static void build_bar(Ui *ui, Gallery *gallery) {
    ui_begin_region(ui, "Menu", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    if (ui_begin_menu(ui, "File", NULL)) {
        ui_menu_item(ui, "Save", (UiMenuItem){"content-save", .shortcut = MOD_CTRL | 's'});
        ui_menu_item(ui, "Revert", (UiMenuItem){.disabled = true});
        if (ui_begin_menu(ui, "Recent", "history")) {
            ui_menu_item(ui, "courtyard.gltf", (UiMenuItem){.checked = true});
            ui_end_menu(ui);
        }
        ui_separator(ui);
        gallery->asking |= ui_menu_item(ui, "Quit", (UiMenuItem){.shortcut = MOD_CTRL | 'q'});
        ui_end_menu(ui);
    }
    ui_divider(ui);
    ui_segments(ui, "Tool", &(int){0}, (const char *const[]){"Move", "Rotate", "Scale", NULL},
                (const char *const[]){"cursor-move", "rotate-3d", "arrow-expand"});
    ui_same_line(ui);
    ui_icon_toggle(ui, "Snap", "magnet", &(bool){true});
    ui_same_line(ui);
    ui_button_with(ui, "Shaded", (UiButton){"eye", .kind = UI_BUTTON_FLAT, .dropdown = true});
    ui_end_region(ui);
}

static void run_frame(void *user, const UiFrame *frame) {
    Gallery *gallery = user;
    Ui *ui = gallery->ui;
    ui_begin_frame(ui, frame);
    build_bar(ui, gallery);
    UiRect rect = ui_rect_inset(ui_screen(ui), UI_GAP, UI_GAP);
    ui_cut_top(&rect, UI_BAR_HEIGHT - UI_GAP);
    ui_dock(ui, gallery->dock, rect, &(DockHost){gallery, describe_panel, build_panel});
    ui_draw_rect(ui, gallery->rule, UI_COLOR_ACCENT, 0);
    if (ui_begin_dialog(ui, "Save changes?", &gallery->asking, (UiDialog){0})) {
        ui_note(ui, "courtyard.gltf has changes that will be lost if you quit without saving.");
        ui_dialog_buttons(ui, (const char *const[]){"Don't save", "Cancel", "Save", NULL}, 2);
        ui_end_dialog(ui);
    }
    ui_end_frame(ui);
}

static void open_gallery(Gallery *gallery, bool null) {
    OrrError error;
    *gallery = (Gallery){.gpu = gpu_create(&(GpuDesc){.null = null}, &error),
                         .ui = ui_create(NULL),
                         .dock = ui_dock_create(),
                         .color = {0.8f, 0.25f, 0.08f, 0.6f}};
    assert_ok(gallery->gpu, &error);
    gallery->painter = ui_painter_create(gallery->gpu);
    gallery->picture = gpu_texture_create(
        gallery->gpu, &(GpuTextureDesc){1, 1, GPU_SRGBA8, .pixels = (uint8_t[]){60, 80, 110, 255}});
    base_buffer_append_text(&gallery->name, "Barrel");
    base_buffer_append_text(&gallery->extras, "{\n  \"loot\": 3\n}");
    ui_dock_place(gallery->dock, "Picture", NULL, DOCK_CENTER, 0);
    ui_dock_place(gallery->dock, "Console", "Picture", DOCK_BOTTOM, 0.45f);
    ui_dock_place(gallery->dock, "History", "Console", DOCK_CENTER, 0);
    ui_dock_place(gallery->dock, "Rows", NULL, DOCK_LEFT, 0.35f);
    ui_dock_place(gallery->dock, "Fields", NULL, DOCK_RIGHT, 0.34f);
    gallery->driver =
        driver_create(&(DriverDesc){gallery->ui, gallery, run_frame, .width = 960, .height = 560});
}

static void close_gallery(Gallery *gallery) {
    driver_destroy(gallery->driver);
    ui_dock_destroy(gallery->dock);
    ui_destroy(gallery->ui);
    ui_painter_destroy(gallery->painter);
    gpu_destroy(gallery->gpu);
    base_buffer_free(&gallery->search);
    base_buffer_free(&gallery->name);
    base_buffer_free(&gallery->extras);
}

/// Saves a picture, and returns its colour at a point.
static UiColor photograph(Gallery *gallery, const char *name, UiPoint point) {
    const char *folder = getenv("ORRERY_GALLERY");
    const char *path =
        folder ? base_arena_format(test_arena(), "%s/%s", folder, name) : test_path(name);
    driver_screenshot(gallery->driver, gallery->gpu, gallery->painter, path);
    AssetImage image;
    OrrError error;
    assert_ok(asset_image_load(path, &image, &error), &error);
    float scale = ui_scale(gallery->ui);
    const uint8_t *pixel =
        image.pixels + 4 * ((size_t)(point.y * scale) * image.width + (size_t)(point.x * scale));
    UiColor color = (UiColor)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
    asset_image_free(&image);
    return color;
}

TEST(panels_pictures_and_popups_are_painted_in_order) {
    Gallery gallery;
    open_gallery(&gallery, false);
    Driver *driver = gallery.driver;
    UiPoint left = driver_point(driver, "Panels/Picture", 0.25f, 0.1f);
    UiPoint right = driver_point(driver, "Panels/Picture", 0.75f, 0.1f);
    driver_click(driver, "Fields/Name");
    driver_hover(driver, "Translation");
    assert_int_equal(photograph(&gallery, "panels.png", left), 0x3c506effu);

    driver_begin_drag(driver, driver_point(driver, "Tabs/Console", 0.3f, 0.5f),
                      driver_point(driver, "Panels/Rows", 0.5f, 0.9f));
    assert_int_equal(photograph(&gallery, "docking.png", right), 0x505050ffu);
    driver_move(driver, (UiPoint){150, 200});
    driver_mouse_up(driver, MOUSE_LEFT);

    driver_click(driver, "File");
    driver_click(driver, "File/Recent");
    assert_int_equal(
        photograph(&gallery, "menu.png", driver_point(driver, "File/Revert", 0.9f, 0.5f)),
        UI_COLOR_POPUP);
    driver_click(driver, "File/Quit");
    assert_int_not_equal(photograph(&gallery, "dialog.png", left), 0x3c506effu);
    close_gallery(&gallery);
}

TEST(the_scale_changes_between_frames) {
    Gallery gallery;
    open_gallery(&gallery, false);
    UiRect before = driver_rect(gallery.driver, "Reset");
    photograph(&gallery, "single.png", (UiPoint){0, 0});
    driver_resize(gallery.driver, 1920, 1120, 2);
    UiRect after = driver_rect(gallery.driver, "Reset");
    assert_memory_equal(&before, &after, sizeof before);
    driver_click(gallery.driver, "Colour");
    UiPoint on_button = driver_point(gallery.driver, "Add component", 0.05f, 0.15f);
    assert_int_equal(photograph(&gallery, "double.png", on_button), 0x3572e0ffu);
    close_gallery(&gallery);
}

TEST(a_rule_keeps_a_pixel_at_a_small_scale) {
    Gallery gallery;
    open_gallery(&gallery, false);
    gallery.rule = (UiRect){800, 2, 40, 1}; // From 1.5 to 2.25 pixels down.
    driver_resize(gallery.driver, 720, 420, 0.75f);
    assert_int_equal(photograph(&gallery, "small.png", (UiPoint){820, 3}), UI_COLOR_ACCENT);
    close_gallery(&gallery);
}

TEST(the_null_device_takes_a_frame_in_few_draws) {
    Gallery gallery;
    open_gallery(&gallery, true);
    photograph(&gallery, "null.png", (UiPoint){0, 0});
    assert_in_range(gpu_stats(gallery.gpu).draws, 1, 100);
    close_gallery(&gallery);
}

static Event random_event(uint64_t *seed, UiPoint *mouse) {
    static const Key keys[] = {KEY_ESCAPE, KEY_ENTER, KEY_TAB, KEY_BACKSPACE, KEY_DELETE,
                               KEY_LEFT,   KEY_RIGHT, KEY_UP,  KEY_DOWN,      KEY_HOME,
                               KEY_END,    'a',       'v',     'x',           'z'};
    static const char *const texts[] = {"1", "-", "樽", "\xff\x80", "ب\n"};
    static const EventKind kinds[] = {EVENT_MOUSE_MOVE, EVENT_MOUSE_DOWN, EVENT_MOUSE_DOWN,
                                      EVENT_MOUSE_UP,   EVENT_MOUSE_UP,   EVENT_KEY_DOWN,
                                      EVENT_KEY_DOWN,   EVENT_TEXT,       EVENT_WHEEL};
    EventKind kind = kinds[base_random_below(seed, ORR_COUNT(kinds))];
    if (kind == EVENT_MOUSE_MOVE) {
        // Squared, to favour the menus and tabs at the top left.
        float across = base_random_between(seed, 0, 1);
        float down = base_random_between(seed, 0, 1);
        *mouse = (UiPoint){across * across * 1000, down * down * 600};
    }
    Event event = {kind, .x = mouse->x, .y = mouse->y};
    event.modifiers = base_random_below(seed, 4) * MOD_CTRL * base_random_below(seed, 2);
    event.key = keys[base_random_below(seed, ORR_COUNT(keys))];
    event.button = base_random_below(seed, 8) ? MOUSE_LEFT : MOUSE_RIGHT;
    event.clicks = 1 + base_random_below(seed, 3);
    event.delta_y = base_random_between(seed, -3, 3);
    event.text = texts[base_random_below(seed, ORR_COUNT(texts))];
    return event;
}

TEST(random_input_at_any_size_always_comes_to_rest) {
    Gallery gallery;
    open_gallery(&gallery, true);
    uint64_t seed = 1;
    UiPoint mouse = {0};
    for (int round = 0; round < 200; round++) {
        bool tiny = round % 10 == 9;
        uint32_t width = tiny ? base_random_below(&seed, 200) : 960;
        uint32_t height = tiny ? base_random_below(&seed, 100) : 560;
        for (int i = 0; i < 20; i++) {
            Event event = random_event(&seed, &mouse);
            ui_push_event(gallery.ui, &event);
        }
        ui_dock_show(gallery.dock, round % 2 ? "Fields" : "Rows");
        driver_resize(gallery.driver, width, height, round % 7 ? 1 : 1.25f);
        assert_true(ui_next_frame_delay(gallery.ui) > 0);
    }
    close_gallery(&gallery);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(panels_pictures_and_popups_are_painted_in_order),
        cmocka_unit_test(the_scale_changes_between_frames),
        cmocka_unit_test(a_rule_keeps_a_pixel_at_a_small_scale),
        cmocka_unit_test(the_null_device_takes_a_frame_in_few_draws),
        cmocka_unit_test(random_input_at_any_size_always_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

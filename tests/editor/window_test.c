/// Work in the real window, from opening a file to recovering it after a kill.
#include "editor/desktop.h"

#include "edit/document.h"
#include "edit/path.h"
#include "platform/window.h"
#include "scene/library.h"
#include "support/test.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

/// Two unlit squares. The sign's vertices are magenta, which nothing else on the screen is.
static const char scene[] =
    "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_materials_unlit\"],"
    "\"scenes\":[{\"nodes\":[0,1]}],"
    "\"nodes\":[{\"name\":\"sign\",\"mesh\":0,\"translation\":[-2,1,0]},"
    "{\"name\":\"flag\",\"mesh\":1,\"translation\":[3,3,0]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"COLOR_0\":1},"
    "\"mode\":5,\"material\":0}]},"
    "{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"mode\":5,\"material\":0}]}],"
    "\"materials\":[{\"extensions\":{\"KHR_materials_unlit\":{}}}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\","
    "\"min\":[-0.5,-0.5,0],\"max\":[0.5,0.5,0]},"
    "{\"bufferView\":1,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48},"
    "{\"buffer\":0,\"byteOffset\":48,\"byteLength\":48}],"
    "\"buffers\":[{\"byteLength\":96,\"uri\":\"data:application/octet-stream;base64,"
    "AAAAvwAAAL8AAAAAAAAAPwAAAL8AAAAAAAAAvwAAAD8AAAAAAAAAPwAAAD8AAAAA"
    "AACAPwAAAAAAAIA/AACAPwAAAAAAAIA/AACAPwAAAAAAAIA/AACAPwAAAAAAAIA/\"}]}";

static const char saved_title[] = "yard.gltf - Orrery", modified_title[] = "yard.gltf* - Orrery";

static UiRect around(UiPoint point, float reach) {
    return (UiRect){point.x - reach, point.y - reach, 2 * reach, 2 * reach};
}

static UiPoint wait_for_sign(Desktop *desktop, const char *what, UiRect within) {
    return desktop_wait_for_patch(desktop, what, (DesktopPatch){0xff00ffffu, 40, within, 40});
}

/// Opens the file as it is on the disk.
static EditDocument *read_back(const char *path, const char *tree) {
    OrrError error;
    EditDocument *document = edit_document_open(&(EditDocumentDesc){.path = path}, &error);
    assert_ok(document, &error);
    const OrrWorld *world = edit_document_world(document);
    Buffer text = {0};
    OrrEntity root = scene_active(world);
    for (OrrEntity each = root; (each = orr_entity_walk(world, each, root)).index;) {
        edit_path_append(world, each, &text);
        base_buffer_append_text(&text, "\n");
    }
    assert_string_equal(base_buffer_text(&text), tree);
    base_buffer_free(&text);
    return document;
}

static SceneTransform transform_of(const EditDocument *document, const char *path) {
    const OrrWorld *world = edit_document_world(document);
    OrrEntity node = edit_path_find(world, path, NULL);
    return *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
}

/// Returns where the sign shows once it has been moved.
static UiPoint move_the_sign(Desktop *desktop) {
    UiPoint sign = wait_for_sign(desktop, "the scene", (UiRect){0});
    desktop_do(desktop, "mousemove %.0f %.0f click 1", sign.x, sign.y);
    UiPoint arm = desktop_wait_for_patch(desktop, "the gizmo",
                                         (DesktopPatch){UI_COLOR_AXIS_X, 0, around(sign, 95), 60});

    // Twice as far as the arm reaches, which takes the sign clear of where it was.
    UiPoint by = {2 * (arm.x - sign.x), 2 * (arm.y - sign.y)};
    UiPoint goal = {sign.x + by.x, sign.y + by.y};
    desktop_do(desktop, "mousemove %.0f %.0f mousedown 1", arm.x, arm.y);
    desktop_do(desktop, "mousemove %.0f %.0f", arm.x + by.x / 2, arm.y + by.y / 2);
    desktop_do(desktop, "mousemove %.0f %.0f mouseup 1", arm.x + by.x, arm.y + by.y);
    desktop_wait_for_title(desktop, modified_title);
    wait_for_sign(desktop, "the sign to move", around(goal, 25));

    desktop_do(desktop, "key ctrl+z");
    desktop_wait_for_title(desktop, saved_title);
    wait_for_sign(desktop, "the undo", around(sign, 25));
    desktop_do(desktop, "key ctrl+shift+z");
    desktop_wait_for_title(desktop, modified_title);
    wait_for_sign(desktop, "the redo", around(goal, 25));
    return sign;
}

/// Ends with an edit that shows: the sign goes back to `home`.
static void furnish(Desktop *desktop, UiPoint home) {
    desktop_do(desktop, "key ctrl+p");
    desktop_enter(desktop, "create sphere");
    desktop_wait_for_title(desktop, modified_title);
    desktop_do(desktop, "key F2");
    desktop_enter(desktop, "ball");
    desktop_do(desktop, "key ctrl+d grave");
    desktop_enter(desktop, "set /ball transform.scale 2 3 4");
    desktop_enter(desktop, "set /ball transform.translation 0 -50 0");
    desktop_enter(desktop, "set /sign transform.translation -2 1 0.125");
    wait_for_sign(desktop, "the console's command", around(home, 25));
}

static void save(Desktop *desktop) {
    desktop_do(desktop, "key ctrl+s");
    desktop_wait_for_title(desktop, saved_title);
}

TEST(work_is_saved_and_survives_a_kill) {
    Desktop *desktop = *state;
    const char *path = test_write("project/yard.gltf", scene);
    desktop_launch(desktop, path);
    desktop_wait_for_title(desktop, saved_title);
    UiPoint home = move_the_sign(desktop);
    assert_string_equal(test_read(path), scene);
    save(desktop);

    EditDocument *file = read_back(path, "/sign\n/flag\n");
    SceneTransform sign = transform_of(file, "/sign");
    assert_true(sign.translation[0] > -1.5f);
    assert_true(sign.translation[1] == 1 && sign.translation[2] == 0);
    assert_true(transform_of(file, "/flag").translation[0] == 3);
    edit_document_close(file);

    const char *first_save = test_read(path);
    furnish(desktop, home);
    desktop_kill(desktop);
    assert_string_equal(test_read(path), first_save);

    desktop_launch(desktop, path);
    desktop_wait_for_title(desktop, saved_title);
    UiPoint button =
        desktop_wait_for_patch(desktop, "the offer to recover",
                               (DesktopPatch){UI_COLOR_ACCENT, 40, {262, 260, 500, 150}, 900});
    desktop_do(desktop, "mousemove %.0f %.0f click 1", button.x, button.y);
    desktop_wait_for_title(desktop, modified_title);
    save(desktop);

    file = read_back(path, "/sign\n/flag\n/ball\n/ball.001\n");
    assert_memory_equal(transform_of(file, "/sign").translation, ((float[]){-2, 1, 0.125f}),
                        sizeof(vec3));
    assert_memory_equal(transform_of(file, "/ball").scale, ((float[]){2, 3, 4}), sizeof(vec3));
    assert_true(transform_of(file, "/ball.001").scale[0] == 1);
    edit_document_close(file);

    desktop_do(desktop, "key ctrl+q");
    assert_int_equal(desktop_wait_for_exit(desktop), 0);
}

TEST(pointer_keys_and_text_work_under_wayland) {
    Desktop *desktop = *state;
    if (!desktop_start_wayland(desktop, DESKTOP_NESTED)) {
        skip();
    }
    const char *path = test_write("wayland/yard.gltf", scene);
    desktop_launch(desktop, path);
    UiPoint sign = wait_for_sign(desktop, "the scene", (UiRect){0});
    desktop_do(desktop, "mousemove %.0f %.0f click 1", sign.x, sign.y);
    desktop_wait_for_patch(desktop, "the gizmo",
                           (DesktopPatch){UI_COLOR_AXIS_X, 0, around(sign, 95), 60});
    desktop_do(desktop, "key F2");
    desktop_enter(desktop, "post");
    desktop_do(desktop, "key ctrl+s");
    desktop_wait_for_change(desktop, path, scene);
    edit_document_close(read_back(path, "/post\n/flag\n"));
    desktop_do(desktop, "key ctrl+q");
    assert_int_equal(desktop_wait_for_exit(desktop), 0);
}

/// SDL leaks under Wayland, and this process doesn't run under wayland_leaks.txt.
static Window *open_own_window(OrrError *error) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
    Window *window = platform_window_create(&(WindowDesc){.width = 800, .height = 600}, error);
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    return window;
}

TEST(a_compositor_with_no_input_devices_gives_a_window_or_a_reason) {
    if (!desktop_start_wayland(*state, DESKTOP_HEADLESS)) {
        skip();
    }
    OrrError error;
    Window *window = open_own_window(&error);
    if (window) {
        uint32_t width, height;
        platform_window_size(window, &width, &height);
        assert_true(width >= 800 && height >= 600);
    } else {
        assert_contains(error.message, "has no keyboard or pointer");
    }
    platform_window_destroy(window);
}

static int open_desktop(void **state) {
    *state = desktop_create();
    return 0;
}

static int close_desktop(void **state) {
    desktop_destroy(*state);
    return 0;
}

#define DESKTOP_TEST(name) cmocka_unit_test_setup_teardown(name, open_desktop, close_desktop)

int main(void) {
    if (!desktop_is_available()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(work_is_saved_and_survives_a_kill),
        DESKTOP_TEST(pointer_keys_and_text_work_under_wayland),
        DESKTOP_TEST(a_compositor_with_no_input_devices_gives_a_window_or_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

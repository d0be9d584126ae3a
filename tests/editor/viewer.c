#include "editor/viewer.h"

#include "base/math.h"
#include "edit/history.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <stdlib.h>
#include <string.h>

void viewer_check_near(vec3s a, vec3s b, float tolerance, const char *file, int line) {
    if (!(glms_vec3_distance(a, b) <= tolerance)) {
        print_error("(%g, %g, %g) is not within %g of (%g, %g, %g)\n", a.x, a.y, a.z, tolerance,
                    b.x, b.y, b.z);
        _fail(file, line);
    }
}

Harness *viewer_open(const char *script, bool real_gpu) {
    Harness *harness = harness_create(&(HarnessDesc){.script = script,
                                                     .panel = "Scene",
                                                     .alone = true,
                                                     .real_gpu = real_gpu,
                                                     .width = real_gpu ? 560 : 0,
                                                     .height = real_gpu ? 440 : 0});
    base_cvar_set(editor_preferences(harness->editor), "viewport.glide", false);
    edit_selection_clear(harness_selection(harness));
    viewer_view(harness)->camera = viewport_camera_default();
    driver_settle(harness->driver);
    return harness;
}

Viewport *viewer_view(const Harness *harness) {
    return editor_find_panel(harness->editor, "Scene")->state;
}

UiPoint viewer_point(const Harness *harness, vec3s position) {
    vec2s point = GLMS_VEC2_ZERO;
    assert_true(viewport_lens_project(&viewer_view(harness)->lens, position, &point));
    return viewport_point(point);
}

SceneTransform viewer_transform(const Harness *harness, const char *path) {
    OrrEntity node = harness_entity(harness, path);
    return *(const SceneTransform *)orr_entity_get(harness_world(harness), node, SCENE_TRANSFORM);
}

vec3s viewer_position(const Harness *harness, const char *path) {
    OrrEntity node = harness_entity(harness, path);
    return glms_vec3(scene_world_matrix(harness_world(harness), node).col[3]);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *viewer_selected(const Harness *harness) {
    size_t count = edit_selection_count(harness_selection(harness));
    const OrrEntity *entities = edit_selection_entities(harness_selection(harness));
    const char **names = BASE_ARENA_NEW(test_arena(), const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        SceneLabel *storage = BASE_ARENA_NEW(test_arena(), SceneLabel, 1);
        names[i] = scene_label(harness_world(harness), entities[i], storage);
    }
    qsort((void *)names, count, sizeof *names, compare_names);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        text = base_arena_format(test_arena(), "%s%s%s", text, i ? " " : "", names[i]);
    }
    return text;
}

void viewer_add_to_selection(Harness *harness, const char *path) {
    OrrEntity node = harness_entity(harness, path);
    edit_selection_change(harness_selection(harness), EDIT_SELECT_ADD, &node, 1);
    driver_settle(harness->driver);
}

size_t viewer_step_count(const Harness *harness) {
    return edit_history_count(edit_document_history(harness_document(harness)));
}

unsigned long viewer_draws(const Harness *harness, const char *panel) {
    const char *path = base_arena_format(test_arena(), "%s/Picture", panel);
    return strtoul(driver_value(harness->driver, path), NULL, 10);
}

void viewer_drag(Harness *harness, UiPoint from, UiPoint by, MouseButton button, Key modifier) {
    Driver *driver = harness->driver;
    if (modifier) {
        driver_key_down(driver, modifier);
    }
    driver_move(driver, from);
    driver_mouse_down(driver, button);
    driver_move(driver, (UiPoint){from.x + by.x / 2, from.y + by.y / 2});
    driver_move(driver, (UiPoint){from.x + by.x, from.y + by.y});
    driver_mouse_up(driver, button);
    if (modifier) {
        driver_key_up(driver, modifier);
    }
}

void viewer_pull(Harness *harness, const char *handle, vec3s offset) {
    Viewport *view = viewer_view(harness);
    UiPoint grip = ui_rect_center(driver_rect(harness->driver, handle));
    // The grip is taken to lie in the plane through the gizmo that holds the offset and, unless
    // the handle is a plane itself, faces the viewer.
    ViewportGizmo gizmo = viewport_gizmo(view);
    ViewportHandle held = viewport_handle_at(&gizmo, &view->lens, viewport_vector(grip));
    assert_int_not_equal(held, VIEWPORT_NO_HANDLE);
    vec3s side = glms_vec3_cross(offset, viewport_lens_toward(&view->lens, gizmo.origin));
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(side, offset)), start = gizmo.origin;
    if (held >= VIEWPORT_HANDLE_YZ && held <= VIEWPORT_HANDLE_XY) {
        normal = gizmo.axes.col[held - VIEWPORT_HANDLE_YZ];
    }
    assert_true(
        viewport_lens_meet_plane(&view->lens, viewport_vector(grip), gizmo.origin, normal, &start));
    driver_begin_drag(harness->driver, grip, viewer_point(harness, glms_vec3_add(start, offset)));
}

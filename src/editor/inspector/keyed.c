#include "base/math.h"
#include "editor/inspector/form.h"

#include <orrery/particles.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEYS = 64, SEGMENTS = 48, CURVE_HEIGHT = 56, GRIP = 6 };

/// The least distance between neighbours, which can't pass each other.
#define APART 0.001f

/// A copy to edit, in order of place.
typedef struct Keyed {
    InspectorForm *form;
    uint64_t place;
    bool is_curve;
    OrrBlob *stored;
    vec4s keys[MOST_KEYS]; ///< A curve uses x and y.
    size_t count;
    float low, high; ///< Of a curve's picture.
    bool is_bounded;
    UiRect inner; ///< From place 0 to 1, and from `high` to `low`.
    UiEdit edit;
} Keyed;

static OrrBlob *stored_list(const InspectorPlace *place) {
    return *(OrrBlob *const *)inspector_place_value(place, place->subject->active);
}

bool inspector_is_keyed(const InspectorPlace *place) {
    const OrrField *field = place->field;
    bool fits = (field->hint == ORR_HINT_CURVE && field->type == ORR_VEC2) ||
                (field->hint == ORR_HINT_GRADIENT && field->type == ORR_VEC4);
    return fits && field->list &&
           orr_blob_size(stored_list(place)) <= MOST_KEYS * world_type_size(field->type);
}

static int by_place(const void *left, const void *right) {
    const vec4s *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

static void load(Keyed *it, const InspectorPlace *place) {
    const OrrField *field = place->field;
    size_t size = world_type_size(field->type);
    it->is_curve = field->hint == ORR_HINT_CURVE;
    it->stored = stored_list(place);
    it->count = orr_blob_size(it->stored) / size;
    it->is_bounded = field->min != field->max && field->max - field->min < 1e6f;
    it->low = it->is_bounded ? field->min : 0;
    it->high = it->is_bounded ? field->max : 1;
    for (size_t i = 0; i < it->count; i++) {
        memcpy(&it->keys[i], (const char *)orr_blob_data(it->stored) + i * size, size);
        it->low = fminf(it->low, it->keys[i].y);
        it->high = fmaxf(it->high, it->keys[i].y);
    }
    qsort(it->keys, it->count, sizeof *it->keys, by_place);
    if (!it->count) {
        it->keys[it->count++] = (vec4s){{0, 1, 1, 1}};
        it->keys[it->count++] = (vec4s){{1, 1, 1, 1}};
    }
}

static void store(Keyed *it, const InspectorPlace *place) {
    size_t size = world_type_size(place->field->type);
    char bytes[sizeof it->keys];
    for (size_t i = 0; i < it->count; i++) {
        memcpy(bytes + i * size, &it->keys[i], size);
    }
    OrrBlob *list = it->edit.changed ? orr_blob_create(bytes, it->count * size) : NULL;
    inspector_follow(it->form, place, it->edit, (EditCommand){.value = &list});
    orr_blob_release(list);
}

static void merge(Keyed *it, UiEdit edit) {
    it->edit.changed |= edit.changed;
    it->edit.ended |= edit.ended;
    it->edit.cancelled |= edit.cancelled;
    it->edit.active |= edit.active;
}

static bool is_chosen(const Keyed *it, size_t index) {
    return it->form->key.place == it->place && it->form->key.index == index;
}

// The picture

static UiPoint point_of(const Keyed *it, float place, float value) {
    float down = it->is_curve ? (it->high - value) / (it->high - it->low) : 0.5f;
    return (UiPoint){it->inner.x + glm_clamp_zo(place) * it->inner.width,
                     it->inner.y + glm_clamp_zo(down) * it->inner.height};
}

static vec2s under_mouse(const Keyed *it) {
    UiPoint mouse = ui_mouse(it->form->ui)->position;
    float across = glm_clamp_zo((mouse.x - it->inner.x) / it->inner.width);
    float value = glm_lerpc(it->high, it->low, (mouse.y - it->inner.y) / it->inner.height);
    return (vec2s){{roundf(across * 100) / 100, roundf(value * 100) / 100}};
}

static UiColor color_at(const Keyed *it, float place) {
    float color[3];
    orr_gradient_at(it->stored, place, color);
    return ui_color_from_linear(color, 1);
}

static void draw_gradient(const Keyed *it) {
    UiRect strip = it->inner;
    strip.width /= SEGMENTS;
    for (int i = 0; i < SEGMENTS; i++) {
        UiColor left = color_at(it, (float)i / SEGMENTS);
        UiColor right = color_at(it, (float)(i + 1) / SEGMENTS);
        strip.x = it->inner.x + (float)i * strip.width;
        ui_draw_gradient(it->form->ui, strip, (const UiColor[]){left, right, right, left});
    }
}

static void draw_curve(const Keyed *it) {
    Ui *ui = it->form->ui;
    for (int i = 0; i <= 4; i++) {
        float place = (float)i / 4;
        ui_draw_line(ui, point_of(it, place, it->low), point_of(it, place, it->high),
                     UI_COLOR_HOVER, 1);
    }
    UiPoint points[SEGMENTS + 1];
    for (int i = 0; i <= SEGMENTS; i++) {
        float place = (float)i / SEGMENTS;
        points[i] = point_of(it, place, orr_curve_at(it->stored, place));
    }
    ui_draw_polyline(ui, points, ORR_COUNT(points), false, UI_COLOR_ACCENT, 2);
}

// Editing

static void move_key(Keyed *it, size_t index, float place) {
    float least = index > 0 ? it->keys[index - 1].x + APART : 0;
    float most = index + 1 < it->count ? it->keys[index + 1].x - APART : 1;
    it->keys[index].x = glm_clamp_zo(glm_clamp(place, least, most));
}

static void add_key(Keyed *it) {
    vec2s at = under_mouse(it);
    vec4s key = {{at.x, at.y}};
    if (!it->is_curve) {
        orr_gradient_at(it->stored, at.x, &key.raw[1]);
    }
    size_t index = it->count++;
    for (; index > 0 && it->keys[index - 1].x > at.x; index--) {
        it->keys[index] = it->keys[index - 1];
    }
    it->keys[index] = key;
    move_key(it, index, at.x);
    it->form->key = (InspectorKeyChoice){it->place, index};
    merge(it, (UiEdit){.changed = true, .ended = true});
}

static void remove_key(Keyed *it, size_t index) {
    memmove(&it->keys[index], &it->keys[index + 1], (--it->count - index) * sizeof *it->keys);
    it->form->key = (InspectorKeyChoice){0};
    merge(it, (UiEdit){.changed = true, .ended = true});
}

static void drag_key(Keyed *it, size_t index, UiItem item) {
    Ui *ui = it->form->ui;
    InspectorKeyChoice *choice = &it->form->key;
    if (item.pressed) {
        *choice = (InspectorKeyChoice){it->place, index};
    }
    if (choice->cancelled || item.button != MOUSE_LEFT || !(item.held || item.released)) {
        return;
    }
    choice->cancelled = ui_take_key(ui, (Chord){KEY_ESCAPE});
    bool dragged = ui_mouse(ui)->dragged[MOUSE_LEFT] && !choice->cancelled;
    vec4s before = it->keys[index];
    if (dragged) {
        vec2s at = under_mouse(it);
        move_key(it, index, at.x);
        it->keys[index].y = it->is_curve ? at.y : before.y;
    }
    merge(it, (UiEdit){.changed = !glms_vec4_eqv(before, it->keys[index]),
                       .ended = dragged && item.released,
                       .cancelled = choice->cancelled,
                       .active = item.held});
}

/// Returns whether it is to be removed.
static bool build_key(Keyed *it, size_t index) {
    Ui *ui = it->form->ui;
    UiPoint center = point_of(it, it->keys[index].x, it->keys[index].y);
    UiRect grip = {center.x - GRIP, center.y - GRIP, 2 * GRIP, 2 * GRIP};
    UiItem item = ui_area(ui, ui_format(ui, "Key %zu", index + 1), grip);
    drag_key(it, index, item);
    bool is_lit = item.hovered || is_chosen(it, index);
    float radius = it->is_curve ? 3 : 5;
    ui_draw_disc(ui, center, radius + 2.5f, UI_COLOR_FIELD);
    ui_draw_disc(ui, center, radius + 1.5f, is_lit ? UI_COLOR_WHITE : UI_COLOR_TEXT_DIM);
    ui_draw_disc(ui, center, radius,
                 !it->is_curve ? ui_color_from_linear(&it->keys[index].raw[1], 1)
                 : is_lit      ? UI_COLOR_WHITE
                               : UI_COLOR_ACCENT);
    if (item.hovered) {
        editor_set_hint(it->form->panel->editor,
                        "Drag to move this key, click to edit it, or right-click to remove it");
    }
    return item.right_clicked;
}

static void build_numbers(Keyed *it, size_t index) {
    Ui *ui = it->form->ui;
    vec4s *key = &it->keys[index];
    float place = key->x;
    ui_next_width(ui, (ui_available(ui).width - UI_GAP) / 2);
    UiEdit moved = ui_float(ui, "Place", &place, (UiNumber){.max = 1, .speed = 0.005});
    if (moved.changed) {
        move_key(it, index, place);
    }
    merge(it, moved);
    ui_same_line(ui);
    UiNumber range = {it->is_bounded ? it->low : 0, it->is_bounded ? it->high : 0, 0.005};
    merge(it, it->is_curve ? ui_float(ui, "Value", &key->y, range)
                           : ui_color_field(ui, "Color", &key->raw[1], 3, false));
}

void inspector_keyed(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    Keyed it = {.form = form, .place = inspector_place_key(place)};
    load(&it, place);
    ui_push_id(ui, it.place);
    ui_push_name(ui, label);
    UiRect rect = ui_allocate(ui, 0, it.is_curve ? CURVE_HEIGHT : UI_ROW_HEIGHT);
    it.inner = ui_rect_inset(rect, GRIP + 1, it.is_curve ? GRIP : 3);
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, UI_RADIUS);
    (it.is_curve ? draw_curve : draw_gradient)(&it);
    UiItem picture = ui_area(ui, "Picture", rect);
    if (picture.hovered) {
        editor_set_hint(form->panel->editor, "Click to add a key");
    }
    size_t removed = it.count;
    for (size_t i = 0; i < it.count; i++) {
        removed = build_key(&it, i) ? i : removed;
    }
    if (removed < it.count) {
        remove_key(&it, removed);
    } else if (picture.clicked && it.count < MOST_KEYS) {
        add_key(&it);
    }
    if (form->key.place == it.place && form->key.index < it.count) {
        build_numbers(&it, form->key.index);
    }
    store(&it, place);
    ui_pop_id(ui);
    ui_pop_id(ui);
}

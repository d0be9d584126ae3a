/// Where keys are in the dope sheet and the curves, and drawing them.
#include "editor/keys/sheet.h"
#include "editor/ruler.h"

enum { HANDLE_LENGTH = 40, SAMPLE_SPACING = 3 };

/// Visits the keys of the track that are within the stretch of time that shows.
static void visit_track(KeysSheet *sheet, KeysSpot spot, KeysVisitor *visit, void *user) {
    const AnimationCurve *curve = &spot.track->curve;
    animation_curve_find(curve, sheet->start, &spot.key);
    for (; spot.key < curve->keys.count; spot.key++) {
        spot.point.x = keys_x(sheet, curve->keys.items[spot.key].time);
        if (spot.point.x > sheet->area.x + sheet->area.width) {
            break;
        }
        if (sheet->shows_curves) {
            spot.point.y =
                keys_y(sheet, keys_shown(spot.track, spot.key, ANIMATION_VALUE, spot.element));
        }
        visit(sheet, &spot, user);
        bool has_handles =
            sheet->shows_curves && keys_selected(sheet, spot.track, spot.key) & spot.elements;
        for (int side = -1; has_handles && side <= 1; side += 2) {
            KeysSpot handle = spot;
            handle.part = side < 0 ? ANIMATION_SLOPE_IN : ANIMATION_SLOPE_OUT;
            float slope = keys_shown(spot.track, spot.key, handle.part, spot.element);
            float across = sheet->area.width / sheet->seconds_wide;
            float down = -slope * sheet->area.height / sheet->units_high;
            float scale = (float)side * HANDLE_LENGTH / hypotf(across, down);
            handle.point = (UiPoint){spot.point.x + across * scale, spot.point.y + down * scale};
            if (animation_curve_has_handle(curve, spot.key, handle.part)) {
                visit(sheet, &handle, user);
            }
        }
    }
}

void keys_visit(KeysSheet *sheet, KeysVisitor *visit, void *user) {
    for (size_t i = 0; sheet->shows_curves && i < sheet->tracks.count; i++) {
        KeysTrack *track = &sheet->tracks.items[i];
        for (uint32_t j = 0; j < track->elements; j++) {
            KeysSpot spot = {{0}, track, 0, (uint64_t)1 << j, j, ANIMATION_VALUE, KEYS_ELEMENT};
            if (keys_plotted(sheet, track) & spot.elements) {
                visit_track(sheet, spot, visit, user);
            }
        }
    }
    for (size_t i = 0; !sheet->shows_curves && i < sheet->rows.count; i++) {
        KeysRow row = sheet->rows.items[i];
        UiPoint middle = ui_rect_center(keys_row_rect(sheet, i, sheet->area));
        bool shows = ui_rect_contains(ui_rect_inset(sheet->area, 0, -KEYS_ROW_HEIGHT), middle);
        for (size_t j = row.first; shows && j < row.end; j++) {
            KeysSpot spot = {middle, &sheet->tracks.items[j], 0,       UINT64_MAX,
                             0,      ANIMATION_VALUE,         row.kind};
            visit_track(sheet, spot, visit, user);
        }
    }
}

/// Rows that stand for many tracks have many keys in one place, and each is drawn once.
static void draw_spot(KeysSheet *sheet, const KeysSpot *spot, void *drawn) {
    Ui *ui = sheet->ui;
    bool selected = keys_selected(sheet, spot->track, spot->key) & spot->elements;
    uint64_t place =
        ((uint64_t)(int32_t)(spot->point.x / 2) << 32 | (uint32_t)(int32_t)spot->point.y) |
        (uint64_t)1 << 63;
    const uint64_t *was_selected = base_map_find(drawn, place);
    if (!ui_rect_contains(ui_rect_inset(sheet->area, -HANDLE_LENGTH, -HANDLE_LENGTH),
                          spot->point) ||
        (was_selected && (*was_selected || !selected))) {
        return;
    }
    base_map_put(drawn, place, selected);
    AnimationKey key = spot->track->curve.keys.items[spot->key];
    UiRect rect = {spot->point.x - 4, spot->point.y - 4, 8, 8};
    if (spot->part != ANIMATION_VALUE) {
        float value = keys_shown(spot->track, spot->key, ANIMATION_VALUE, spot->element);
        ui_draw_line(ui, (UiPoint){keys_x(sheet, key.time), keys_y(sheet, value)}, spot->point,
                     UI_COLOR_TEXT_DIM, 1);
        ui_draw_disc(ui, spot->point, 3, UI_COLOR_TEXT);
        ui_report(ui, spot->part == ANIMATION_SLOPE_IN ? "In Tangent" : "Out Tangent", rect, NULL,
                  0);
        return;
    }
    UiColor color = selected                   ? UI_COLOR_WARNING
                    : sheet->shows_curves      ? keys_element_color(spot->track, spot->element)
                    : spot->kind == KEYS_FIELD ? UI_COLOR_TEXT
                                               : UI_COLOR_TEXT_FAINT;
    if (key.mode == SCENE_KEY_CONSTANT && spot->kind >= KEYS_FIELD) {
        ui_draw_rect(ui, rect, color, 1);
    } else {
        keys_draw_diamond(ui, spot->point, 6.5f, UI_COLOR_WINDOW, true);
        keys_draw_diamond(ui, spot->point, 5.5f, color, true);
    }
    if (spot->kind >= KEYS_FIELD) {
        ui_report(ui, ui_format(ui, "Key %g", roundf(key.time * sheet->settings.rate)), rect, NULL,
                  selected ? UI_STATE_SELECTED : 0);
    }
}

static void draw_curves(KeysSheet *sheet, KeysTrack *track) {
    size_t count = (size_t)(sheet->area.width / SAMPLE_SPACING) + 2;
    UiPoint *points = BASE_ARENA_NEW(ui_arena(sheet->ui), UiPoint, count * track->elements);
    for (size_t i = 0; i < count; i++) {
        float x = sheet->area.x + (float)i * SAMPLE_SPACING, values[KEYS_MOST_ELEMENTS] = {0};
        keys_sample(sheet, track, keys_time_at(sheet, x), values);
        for (uint32_t j = 0; j < track->elements; j++) {
            points[j * count + i] =
                (UiPoint){x, fminf(fmaxf(keys_y(sheet, values[j]), -1e4f), 1e4f)};
        }
    }
    for (uint32_t j = 0; j < track->elements; j++) {
        if (keys_plotted(sheet, track) >> j & 1) {
            ui_draw_polyline(sheet->ui, points + j * count, count, false,
                             keys_element_color(track, j), 1.5f);
        }
    }
}

static void draw_values(const KeysSheet *sheet) {
    UiRect area = sheet->area;
    float step = (float)editor_round_step(sheet->units_high * 28 / area.height);
    for (int i = 0; i <= (int)(sheet->units_high / step); i++) {
        float value = (ceilf(sheet->bottom / step) + (float)i) * step + 0.0f,
              y = floorf(keys_y(sheet, value));
        ui_draw_rect(sheet->ui, (UiRect){area.x, y, area.width, 1},
                     value == 0 ? UI_COLOR_BORDER : UI_COLOR_HOVER, 0);
        ui_draw_text(sheet->ui, (UiRect){area.x + UI_GAP, y - 14, 64, 14},
                     ui_format(sheet->ui, "%g", value),
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
    }
}

void keys_plot(KeysSheet *sheet) {
    if (sheet->shows_curves) {
        draw_values(sheet);
        BASE_EACH (track, &sheet->tracks) {
            if (keys_plotted(sheet, track)) {
                draw_curves(sheet, track);
            }
        }
    }
    for (size_t i = 0; !sheet->shows_curves && i < sheet->rows.count; i++) {
        if (sheet->rows.items[i].kind <= KEYS_TARGET) {
            ui_draw_rect(sheet->ui, ui_rect_inset(keys_row_rect(sheet, i, sheet->area), 0, 0.5f),
                         0xffffff0au, 0);
        }
    }
    Map drawn = {0};
    keys_visit(sheet, draw_spot, &drawn);
    base_map_free(&drawn);
}

void keys_frame(KeysSheet *sheet, bool selection) {
    float first = INFINITY, last = -INFINITY, low = INFINITY, high = -INFINITY;
    BASE_EACH (track, &sheet->tracks) {
        for (size_t key = 0; key < track->curve.keys.count; key++) {
            uint64_t elements = selection ? keys_selected(sheet, track, key) : UINT64_MAX;
            first = elements ? fminf(first, track->curve.keys.items[key].time) : first;
            last = elements ? fmaxf(last, track->curve.keys.items[key].time) : last;
            elements &= sheet->shows_curves ? keys_plotted(sheet, track) : 0;
            for (uint32_t i = 0; elements && i < track->elements; i++) {
                float value = elements >> i & 1 ? keys_shown(track, key, ANIMATION_VALUE, i) : NAN;
                low = fminf(low, value);
                high = fmaxf(high, value);
            }
        }
    }
    if (selection && !(first < last)) {
        keys_frame(sheet, false);
        return;
    }
    first = selection ? first : 0;
    float span = last > first ? last - first : 2;
    sheet->start = first - span * 0.07f;
    sheet->seconds_wide = span * 1.17f;
    float range = high > low && isfinite(high - low) ? high - low : 2;
    sheet->units_high = range * 1.3f;
    sheet->bottom = (isfinite(low + high) ? (low + high) / 2 : 0) - sheet->units_high / 2;
}

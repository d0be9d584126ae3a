/// The colour swatch and its picker. Hue, saturation and value are of the sRGB colour.
#include "base/srgb.h"
#include "ui/internal.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PICKER_WIDTH 240.0f
#define SHADE_HEIGHT 140.0f
#define HUE_HEIGHT 14.0f
#define RGB_ELEMENTS 7u

static void rgb_from_hsv(const float hsv[3], float rgb[3]) {
    for (int i = 0; i < 3; i++) {
        float sector = fmodf((float)(5 - 2 * i) + hsv[0] * 6, 6);
        float fall = BASE_CLAMP(fminf(sector, 4 - sector), 0, 1);
        rgb[i] = base_srgb_decode(hsv[2] * (1 - hsv[1] * fall));
    }
}

/// Keeps the hue and saturation that `hsv` has, where the colour has none.
static void update_hsv(float hsv[3], const float rgb[3]) {
    float shown[3];
    rgb_from_hsv(hsv, shown);
    if (ui_color_from_linear(shown, 1) == ui_color_from_linear(rgb, 1)) {
        return;
    }
    int top = 0;
    for (int i = 0; i < 3; i++) {
        shown[i] = base_srgb_encode(fminf(fmaxf(rgb[i], 0), 1));
        top = shown[i] > shown[top] ? i : top;
    }
    float spread = shown[top] - fminf(shown[0], fminf(shown[1], shown[2]));
    hsv[2] = shown[top];
    hsv[1] = shown[top] > 0 ? spread / shown[top] : hsv[1];
    if (spread > 0) {
        float sector = (float)(2 * top) + (shown[(top + 1) % 3] - shown[(top + 2) % 3]) / spread;
        hsv[0] = fmodf(sector + 6, 6) / 6;
    }
}

static UiColor pure_hue(float hue) {
    float rgb[3];
    rgb_from_hsv((float[]){hue, 1, 1}, rgb);
    return ui_color_from_linear(rgb, 1);
}

static const char *hex_text(Ui *ui, const float *color, size_t count) {
    UiColor packed = ui_color_from_linear(color, count == 4 ? color[3] : 1);
    return (packed & 255) == 255 ? ui_format(ui, "#%06X", packed >> 8)
                                 : ui_format(ui, "#%08X", packed);
}

/// Returns a bit for each element that the text gives.
static uint32_t parse_hex(const char *text, float *color, size_t count) {
    text += *text == '#';
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || (length != 3 && length != 6 && length != 8)) {
        return 0;
    }
    size_t digits = length == 3 ? 1 : 2;
    count = BASE_MIN(count, length / digits);
    for (size_t i = 0; i < count; i++) {
        char pair[] = {text[i * digits], text[i * digits + digits - 1], '\0'};
        float value = (float)strtoul(pair, NULL, 16) / 255;
        color[i] = i < 3 ? base_srgb_decode(value) : value;
    }
    return (1u << count) - 1;
}

/// Lets a drag across `rect` set one of the picker's values, and a drag up it another.
static UiEdit drag_pad(Ui *ui, const char *label, UiRect rect, float *color, float *across,
                       float *up) {
    UiId id = ui_id(ui, label);
    UiItem item = ui_item(ui, id, label, rect);
    double values[3] = {color[0], color[1], color[2]};
    if (item.pressed) {
        ui_begin_scrub(ui, id, values, 3);
    }
    if (ui->scrub.id != id) {
        return (UiEdit){0};
    }
    if (!ui->scrub.cancelled) {
        *across = BASE_CLAMP((ui->mouse.position.x - rect.x) / rect.width, 0, 1);
        if (up) {
            *up = BASE_CLAMP(1 - (ui->mouse.position.y - rect.y) / rect.height, 0, 1);
        }
        rgb_from_hsv(ui->picker_hsv, color);
    }
    for (size_t i = 0; i < 3; i++) {
        values[i] = color[i];
    }
    UiEdit edit = ui_scrub(ui, id, item, values, 3);
    for (size_t i = 0; i < 3; i++) {
        color[i] = (float)values[i];
    }
    return edit;
}

static void draw_marker(Ui *ui, UiPoint center, UiColor color) {
    ui_draw_disc(ui, center, 7.5f, 0x00000070u);
    ui_draw_disc(ui, center, 6.5f, UI_COLOR_WHITE);
    ui_draw_disc(ui, center, 4.5f, color);
}

static void pick_by_eye(Ui *ui, float *color, UiEdit *edit) {
    float *hsv = ui->picker_hsv;
    UiRect shade = ui_place(ui, 0, SHADE_HEIGHT);
    ui_space(ui, UI_GAP);
    UiRect hues = ui_place(ui, 0, HUE_HEIGHT);
    ui_space(ui, UI_GAP);
    if (!ui->scrub.id) {
        update_hsv(hsv, color);
    }
    ui_merge_edit(edit, drag_pad(ui, "Shade", shade, color, &hsv[1], &hsv[2]), RGB_ELEMENTS);
    ui_merge_edit(edit, drag_pad(ui, "Hue", hues, color, &hsv[0], NULL), RGB_ELEMENTS);

    UiColor hue = pure_hue(hsv[0]);
    ui_draw_gradient(ui, shade, (UiColor[]){UI_COLOR_WHITE, hue, hue, UI_COLOR_WHITE});
    ui_draw_gradient(ui, shade, (UiColor[]){0, 0, 0x000000ffu, 0x000000ffu});
    for (int i = 0; i < 6; i++) {
        UiColor from = pure_hue((float)i / 6);
        UiColor to = pure_hue((float)(i + 1) / 6);
        UiRect part = {hues.x + hues.width * (float)i / 6, hues.y, hues.width / 6, hues.height};
        ui_draw_gradient(ui, part, (UiColor[]){from, to, to, from});
    }
    draw_marker(ui,
                (UiPoint){shade.x + shade.width * hsv[1], shade.y + shade.height * (1 - hsv[2])},
                ui_color_from_linear(color, 1));
    draw_marker(ui, (UiPoint){hues.x + hues.width * hsv[0], ui_rect_center(hues).y}, hue);
}

static void picker_caption(Ui *ui, const char *text) {
    ui_draw_text(ui, ui_place(ui, 28, UI_ROW_HEIGHT), text,
                 (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    ui_same_line(ui);
}

static void pick_by_number(Ui *ui, float *color, size_t count, UiEdit *edit) {
    static const char *const channels[] = {"R", "G", "B", "A"};
    for (size_t i = 0; i < count; i++) {
        picker_caption(ui, channels[i]);
        UiEdit part = ui_float(ui, channels[i], &color[i], (UiNumber){.max = 1, .slider = true});
        ui_merge_edit(edit, part, 1u << i);
    }
    Buffer hex = {0};
    base_buffer_append_text(&hex, hex_text(ui, color, count));
    picker_caption(ui, "Hex");
    UiEdit typed = ui_text_field(ui, "Hex", &hex, (UiTextField){.font = UI_FONT_MONO});
    uint32_t given = typed.ended ? parse_hex(base_buffer_text(&hex), color, count) : 0;
    ui_merge_edit(edit, (UiEdit){given != 0, given != 0, given != 0, .active = typed.active},
                  given);
    base_buffer_free(&hex);
}

static void draw_swatch(Ui *ui, UiItem item, const float *color, size_t count, bool mixed) {
    const char *text = mixed ? MIXED_TEXT : hex_text(ui, color, count);
    ui_describe(ui, text, mixed ? UI_STATE_MIXED : 0);
    ui_draw_well(ui, item.rect, item.hovered, 0);
    UiRect swatch = ui_rect_inset(item.rect, 3, 3);
    if (mixed) {
        ui_draw_text(ui, ui_rect_inset(item.rect, UI_PADDING, 0), text, (UiTextStyle){0});
        return;
    }
    ui_draw_rect(ui, swatch, ui_color_from_linear(color, 1), 2);
    if (count == 4 && color[3] < 1) {
        UiRect half = ui_cut_right(&swatch, swatch.width / 2);
        ui_draw_checkers(ui, half);
        ui_draw_rect(ui, half, ui_color_from_linear(color, color[3]), 0);
    }
    ui_tooltip(ui, text, 0);
}

UiEdit ui_color_field(Ui *ui, const char *label, float *color, size_t count, bool mixed) {
    BASE_ASSERT(count == 3 || count == 4);
    UiItem item = ui_area(ui, label, ui_place(ui, 0, UI_ROW_HEIGHT));
    if (item.clicked) {
        ui_open_popup(ui, label);
    }
    UiEdit edit = {0};
    if (ui_begin_popup(ui, label, PICKER_WIDTH)) {
        pick_by_eye(ui, color, &edit);
        pick_by_number(ui, color, count, &edit);
        ui_end_popup(ui);
    }
    draw_swatch(ui, item, color, count, mixed && !edit.changed);
    return edit;
}

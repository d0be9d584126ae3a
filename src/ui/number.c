/// Numbers that are dragged or typed.
#include "ui/expression.h"
#include "ui/typing.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define NUMBER_PADDING 6.0f

typedef struct Axis {
    const char *name;
    UiColor color;
} Axis;

static const Axis axes[] = {{"X", UI_COLOR_AXIS_X},
                            {"Y", UI_COLOR_AXIS_Y},
                            {"Z", UI_COLOR_AXIS_Z},
                            {"W", UI_COLOR_TEXT_DIM}};

static bool is_slider(const UiNumber *number) {
    return number->slider && number->max > number->min && isfinite(number->max - number->min);
}

static double bound(double value, const UiNumber *number) {
    return number->min < number->max ? BASE_CLAMP(value, number->min, number->max) : value;
}

static double round_to(double value, double step) {
    return step < 1 ? round(value / step) / round(1 / step) : round(value / step) * step;
}

static const char *format_number(Ui *ui, double value, int decimals) {
    if (fabs(value) >= 1e12 || !isfinite(value)) {
        return ui_format(ui, "%.4g", value);
    }
    char *text = base_arena_format(&ui->arena, "%.*f", decimals, value);
    for (char *end = text + strlen(text); decimals > 0 && (end[-1] == '0' || end[-1] == '.');) {
        decimals = *--end == '.' ? 0 : decimals;
        *end = '\0';
    }
    return strcmp(text, "-0") == 0 ? "0" : text;
}

/// A small value keeps two digits, as in a scene in millimetres, unless it is rounding error.
static int decimals_for(double value, const UiNumber *number) {
    double size = fabs(value);
    bool small = !number->integer && size >= 5e-5 && size < pow(10, -number->decimals);
    return small ? 1 - (int)floor(log10(size)) : number->decimals;
}

UiEdit ui_scrub(Ui *ui, UiId id, UiItem item, double *values, size_t count) {
    Scrub *scrub = &ui->scrub;
    size_t size = count * sizeof *values;
    UiEdit edit = {.active = item.held, .elements = (1u << count) - 1};
    BASE_ASSERT(scrub->id == id);
    if (!scrub->cancelled && item.held && ui_steal_key(ui, KEY_ESCAPE)) {
        scrub->cancelled = true;
        edit.cancelled = scrub->began;
    }
    if (scrub->cancelled) {
        memcpy(values, scrub->original, size);
        return edit;
    }
    edit.changed = memcmp(values, scrub->value, size) != 0;
    memcpy(scrub->value, values, size);
    edit.began = edit.changed && !scrub->began;
    scrub->began |= edit.changed;
    edit.ended = item.released && scrub->began;
    return edit;
}

void ui_begin_scrub(Ui *ui, UiId id, const double *values, size_t count) {
    ui->scrub = (Scrub){.id = id, .exact = values[0]};
    memcpy(ui->scrub.original, values, count * sizeof *values);
    memcpy(ui->scrub.value, values, count * sizeof *values);
}

static UiEdit drag_number(Ui *ui, UiId id, UiItem item, double *value, const UiNumber *number) {
    float moved = ui->mouse.delta.x;
    if (ui->scrub.id != id) {
        ui_begin_scrub(ui, id, value, 1);
        moved = ui->mouse.position.x - ui->mouse.pressed_at[MOUSE_LEFT].x;
    }
    float x = ui->mouse.position.x;
    ui->scrub.reached_edge |= x < 2 || x >= ui->screen.width - 2;
    if (ui->scrub.reached_edge && item.held) {
        ui_capture_mouse(ui);
    }
    double range = number->max - number->min;
    double speed = number->speed > 0   ? number->speed
                   : is_slider(number) ? range / fmaxf(item.rect.width, 1)
                   : number->integer   ? 0.2
                                       : 0.01;
    speed *= ui->modifiers & MOD_SHIFT ? 0.1 : 1;
    double step = pow(10, floor(log10(speed) + 1e-9) + (ui->modifiers & MOD_CTRL ? 2 : 0));
    step = fmax(is_slider(number) ? fmin(step, pow(10, floor(log10(range / 2)))) : step,
                pow(10, -number->decimals));
    *value = ui->scrub.value[0];
    if (moved != 0) {
        ui->scrub.exact = bound(ui->scrub.exact + moved * speed, number);
        *value = bound(round_to(ui->scrub.exact, step), number);
    }
    return ui_scrub(ui, id, item, value, 1);
}

static UiEdit type_number(Ui *ui, UiItem item, double *value, const UiNumber *number) {
    UiRect inside = ui_rect_inset(item.rect, NUMBER_PADDING, 0);
    UiEdit typed = ui_typing_update(ui, item, inside, &(UiTextField){0});
    if (item.double_clicked) {
        ui_editor_select_all(&ui->typing.editor);
    }
    if (typed.key || typed.submitted || typed.escaped) {
        ui->key = 0;
    }
    const char *text = base_buffer_text(&ui->typing.editor.text);
    double result = 0;
    bool valid = ui_evaluate(text, number->unit, &result) && fabs(result) <= FLT_MAX;
    if (typed.active) {
        ui_draw_well(ui, item.rect, false, valid || !*text ? UI_COLOR_ACCENT : UI_COLOR_ERROR);
        ui_typing_draw(ui, inside, &(UiTextField){0});
        ui_describe(ui, text, UI_STATE_FOCUSED);
        ui->cursor = item.hovered ? CURSOR_TEXT : ui->cursor;
    }
    result = bound(number->integer ? round(result) : result, number);
    bool differs =
        number->mixed || (number->integer ? result != *value : (float)result != (float)*value);
    bool applies = typed.ended && valid && differs;
    *value = applies ? result : *value;
    return (UiEdit){applies, applies, applies, .elements = 1, .active = typed.active};
}

static const char *with_unit(Ui *ui, const char *text, const char *unit) {
    bool attaches = strcmp(unit, "\xc2\xb0") == 0 || strcmp(unit, "%") == 0;
    return ui_format(ui, "%s%s%s", text, attaches ? "" : " ", unit);
}

static void draw_number(Ui *ui, UiItem item, double value, const UiNumber *number,
                        const Axis *axis) {
    UiRect rect = item.rect;
    ui_draw_well(ui, rect, item.hovered || item.held, 0);
    if (is_slider(number) && !number->mixed) {
        UiRect bar = ui_rect_inset(rect, 1, 1);
        UiRect filled = bar;
        filled.width *= (float)((bound(value, number) - number->min) / (number->max - number->min));
        ui_push_clip(ui, filled);
        ui_draw_rect(ui, bar, ui_color_fade(UI_COLOR_ACCENT, item.held ? 0.6f : 0.42f),
                     UI_RADIUS - 1);
        ui_pop_clip(ui);
    }
    UiRect inside = ui_rect_inset(rect, axis ? NUMBER_PADDING : UI_PADDING, 0);
    if (axis && rect.width >= 56) {
        ui_draw_text(ui, ui_cut_left(&inside, 14), axis->name,
                     (UiTextStyle){UI_FONT_BOLD, axis->color});
        inside.width += 3;
    } else if (axis) {
        ui_draw_rect(ui, (UiRect){rect.x + 1, rect.y + 4, 2, rect.height - 8}, axis->color, 1);
        inside.width += 3;
    }
    if (number->mixed) {
        ui_describe(ui, MIXED_TEXT, UI_STATE_MIXED);
        ui_draw_text(ui, inside, MIXED_TEXT, (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
        return;
    }
    int wanted = decimals_for(value, number);
    const char *text = format_number(ui, value, wanted);
    ui_describe(ui, text, 0);
    // Short of room, the unit goes first, and then the decimals.
    for (int decimals = wanted;
         decimals-- > 0 && ui_text_width(ui, text, UI_FONT_BODY) > inside.width;) {
        text = format_number(ui, value, decimals);
    }
    const char *whole = number->unit ? with_unit(ui, text, number->unit) : text;
    if (ui_text_width(ui, whole, UI_FONT_BODY) <= inside.width) {
        UiRect rest = inside;
        ui_cut_left(&rest, ui_text_width(ui, text, UI_FONT_BODY));
        ui_draw_span(ui, rest, whole + strlen(text), whole + strlen(whole), UI_FONT_BODY,
                     UI_COLOR_TEXT_FAINT);
    }
    ui_draw_text(ui, inside, text, (UiTextStyle){0});
}

static UiEdit number_field(Ui *ui, const char *label, double *value, UiNumber number,
                           const Axis *axis) {
    number.decimals = number.integer ? 0 : number.decimals > 0 ? number.decimals : 3;
    UiId id = ui_id(ui, label);
    UiItem item = ui_item(ui, id, label, ui_place(ui, 0, UI_ROW_HEIGHT));
    bool dragged =
        (item.held || item.released) && item.button == MOUSE_LEFT && ui->mouse.dragged[MOUSE_LEFT];
    // Typing starts from all the digits that a float has, not from the few that show.
    const char *text = number.mixed     ? ""
                       : number.integer ? format_number(ui, *value, 0)
                                        : ui_format(ui, "%.7g", *value + 0.0);
    UiEdit edit = {0};
    if (ui_typing_claim(ui, id, text, item.clicked && !dragged)) {
        edit = type_number(ui, item, value, &number);
        if (edit.active) {
            return edit;
        }
    } else if (dragged) {
        edit = drag_number(ui, id, item, value, &number);
    }
    edit.active |= item.held || ui->typing.next == id;
    if (item.hovered || item.held) {
        ui->cursor = CURSOR_RESIZE_X;
    }
    if (item.visible || ui->observer) {
        draw_number(ui, item, *value, &number, axis);
    }
    return edit;
}

UiEdit ui_number(Ui *ui, const char *label, double *value, UiNumber number) {
    return number_field(ui, label, value, number, NULL);
}

static UiEdit float_field(Ui *ui, const char *label, float *value, UiNumber number,
                          const Axis *axis) {
    double wide = *value;
    UiEdit edit = number_field(ui, label, &wide, number, axis);
    *value = (float)wide;
    return edit;
}

UiEdit ui_float(Ui *ui, const char *label, float *value, UiNumber number) {
    return float_field(ui, label, value, number, NULL);
}

void ui_merge_edit(UiEdit *whole, UiEdit part, uint32_t elements) {
    whole->began |= part.began;
    whole->changed |= part.changed;
    whole->ended |= part.ended;
    whole->cancelled |= part.cancelled;
    whole->active |= part.active;
    whole->elements |= part.changed || part.ended || part.cancelled ? elements : 0;
}

UiEdit ui_vector(Ui *ui, const char *label, float *values, size_t count, UiNumber number) {
    BASE_ASSERT(count <= ORR_COUNT(axes));
    const float gap = 2;
    UiRect whole = ui_place(ui, 0, UI_ROW_HEIGHT);
    float pitch = (whole.width + gap) / (float)count;
    UiEdit edit = {0};
    ui_push_name(ui, label);
    for (size_t i = 0; i < count; i++) {
        UiNumber element = number;
        element.mixed = number.mixed >> i & 1;
        ui_next_rect(ui, (UiRect){whole.x + pitch * (float)i, whole.y, pitch - gap, whole.height});
        ui_merge_edit(&edit, float_field(ui, axes[i].name, &values[i], element, &axes[i]), 1u << i);
    }
    ui_pop_id(ui);
    ui_passive_item(ui, ui_id(ui, label), NULL, whole);
    return edit;
}

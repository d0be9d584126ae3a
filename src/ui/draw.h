/// The theme, and drawing into the current panel or popup. Later drawing covers earlier.
#pragma once

#include "ui/ui.h"

/// sRGB with straight alpha, written 0xRRGGBBAA. Where a colour is optional, zero is the default.
typedef uint32_t UiColor;

// Surfaces, darkest first.
#define UI_COLOR_WINDOW 0x141518ffu
#define UI_COLOR_FIELD 0x1a1b1fffu
#define UI_COLOR_PANEL 0x25272cffu
#define UI_COLOR_POPUP 0x2b2d33ffu
#define UI_COLOR_HEADER 0x30333affu
#define UI_COLOR_BUTTON 0x393c44ffu
#define UI_COLOR_BORDER 0x40444dffu
// Washes, for over any surface.
#define UI_COLOR_HOVER 0xffffff12u
#define UI_COLOR_SELECTION 0x4c8dff55u
#define UI_COLOR_OVERLAY 0x141518ccu ///< Behind controls that lie on a picture.
// Ink.
#define UI_COLOR_TEXT 0xdfe1e6ffu
#define UI_COLOR_TEXT_DIM 0xa0a5b0ffu
#define UI_COLOR_TEXT_FAINT 0x7f8591ffu
#define UI_COLOR_WHITE 0xffffffffu
#define UI_COLOR_ACCENT 0x4c8dffffu
#define UI_COLOR_SUCCESS 0x62c584ffu
#define UI_COLOR_WARNING 0xeebb55ffu
#define UI_COLOR_ERROR 0xf2696effu
#define UI_COLOR_AXIS_X 0xf0596affu
#define UI_COLOR_AXIS_Y 0x8ccb45ffu
#define UI_COLOR_AXIS_Z 0x4f9cf5ffu

/// The corner radius of widgets.
#define UI_RADIUS 4.0f

/// Multiplies the alpha.
UiColor ui_color_fade(UiColor color, float opacity);
UiColor ui_color_mix(UiColor from, UiColor to, float amount);
UiColor ui_color_from_linear(const float rgb[3], float alpha);

typedef enum UiFont {
    UI_FONT_BODY,
    UI_FONT_BOLD,
    UI_FONT_SMALL,
    UI_FONT_TITLE,
    UI_FONT_MONO,
} UiFont;

typedef enum UiAlign { UI_ALIGN_LEFT, UI_ALIGN_CENTER, UI_ALIGN_RIGHT } UiAlign;

/// Zeroed fields take their defaults.
typedef struct UiTextStyle {
    UiFont font;
    UiColor color;
    UiAlign align;
    bool wrap; ///< Runs down from the top in lines, breaking at spaces and newlines.
} UiTextStyle;

/// One line, centred in the rectangle's height. Returns false if it had to end in an ellipsis.
bool ui_draw_text(Ui *ui, UiRect rect, const char *text, UiTextStyle style);
float ui_text_width(Ui *ui, const char *text, UiFont font);
/// The height of text wrapped to `width`.
float ui_text_height(Ui *ui, const char *text, UiFont font, float width);

/// An unknown name logs an error, counts in ui_unknown_icon and draws a question mark.
void ui_draw_icon(Ui *ui, UiPoint center, const char *icon, float size, UiColor color);
bool ui_icon_exists(const char *icon);
/// The first unknown name that was drawn, or NULL.
const char *ui_unknown_icon(const Ui *ui);

void ui_draw_rect(Ui *ui, UiRect rect, UiColor color, float radius);
/// The line lies inside the rectangle.
void ui_draw_outline(Ui *ui, UiRect rect, UiColor color, float radius, float thickness);
/// The colours run clockwise from the top left.
void ui_draw_gradient(Ui *ui, UiRect rect, const UiColor corners[4]);
/// The grey squares that show through what is transparent.
void ui_draw_checkers(Ui *ui, UiRect rect);
void ui_draw_line(Ui *ui, UiPoint from, UiPoint to, UiColor color, float thickness);
void ui_draw_polyline(Ui *ui, const UiPoint *points, size_t count, bool closed, UiColor color,
                      float thickness);
/// Fills a convex polygon, wound either way.
void ui_draw_polygon(Ui *ui, const UiPoint *points, size_t count, UiColor color);
void ui_draw_disc(Ui *ui, UiPoint center, float radius, UiColor color);
void ui_draw_circle(Ui *ui, UiPoint center, float radius, UiColor color, float thickness);

/// Narrows both drawing and the mouse.
void ui_push_clip(Ui *ui, UiRect rect);
void ui_pop_clip(Ui *ui);

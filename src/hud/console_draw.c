#include "hud/console_state.h"

#include <math.h>

extern const unsigned char hud_font_mono[];
extern const size_t hud_font_mono_size;

enum { MOST_VISIBLE_LINES = 160 };

static const float share_of_height = 0.45f, slide_seconds = 0.12f;
/// In points.
static const float text_size = 14, margin = 12, prompt_width = 17, input_height = 32;

static const uint32_t backdrop = 0xf01c1714, well = 0xff2b2420, accent = 0xffffa95a,
                      faint = 0xff8f847c;
static const uint32_t tone_colors[] = {[CONSOLE_PLAIN] = 0xffe6e0dc,
                                       [CONSOLE_TYPED] = accent,
                                       [CONSOLE_WARNING] = 0xff5cc8f2,
                                       [CONSOLE_ERROR] = 0xff7a7aff};

/// Draws in points.
typedef struct Pen {
    HudConsole *console;
    HudText *text;
    OrrName font;
    float scale, width;
    HudRect clip;
} Pen;

static void fill(const Pen *pen, HudRect rect, uint32_t color) {
    rect = hud_rect_scale(rect, pen->scale);
    rect = (HudRect){{roundf(rect.at[0]), roundf(rect.at[1])},
                     {ceilf(rect.size[0]), ceilf(rect.size[1])}};
    base_array_push(&pen->console->quads,
                    (HudQuad){rect, hud_rect_scale(pen->clip, pen->scale), .color = color});
}

static const HudTextLayout *lay_out(const Pen *pen, const char *text, float wrap_width) {
    return hud_text_layout(pen->text,
                           &(HudTextDesc){text, pen->font, text_size, .wrap_width = wrap_width});
}

static void write_text(const Pen *pen, const HudTextLayout *layout, float x, float y,
                       uint32_t color) {
    HudTextQuads *glyphs = &pen->console->glyphs;
    HudTextPaint paint = {x * pen->scale, y * pen->scale, hud_text_metrics(layout).width,
                          pen->scale, color};
    glyphs->count = 0;
    hud_text_quads(pen->text, layout, &paint, glyphs);
    BASE_EACH (glyph, glyphs) {
        base_array_push(&pen->console->quads, (HudQuad){hud_rect_of_text(glyph->rect),
                                                        hud_rect_scale(pen->clip, pen->scale),
                                                        hud_rect_of_text(glyph->texels),
                                                        glyph->color, .source = HUD_ATLAS});
    }
}

/// The lines that may be in sight, latest first. They are copied since laying text out may log.
static size_t copy_lines(HudConsole *console, Arena *arena, ConsoleLine *copies, size_t *below) {
    base_mutex_lock(&console->mutex);
    *below = console->scroll;
    size_t end = console->lines.count - *below, count = BASE_MIN(end, MOST_VISIBLE_LINES);
    for (size_t i = 0; i < count; i++) {
        const ConsoleLine *line = &console->lines.items[end - 1 - i];
        copies[i] = *line;
        copies[i].text = base_arena_format(arena, line->repeats ? "%s  (×%u)" : "%s", line->text,
                                           line->repeats + 1);
    }
    base_mutex_unlock(&console->mutex);
    return count;
}

static void draw_log(const Pen *pen, float bottom) {
    Arena arena = {0};
    ConsoleLine lines[MOST_VISIBLE_LINES];
    size_t below, count = copy_lines(pen->console, &arena, lines, &below);
    float y = bottom - margin / 2;
    if (below) {
        const HudTextLayout *note = lay_out(pen, base_arena_format(&arena, "↓ %zu more", below), 0);
        y -= hud_text_metrics(note).height;
        write_text(pen, note, margin + prompt_width, y, faint);
    }
    for (size_t i = 0; i < count && y > 0; i++) {
        const HudTextLayout *layout =
            lay_out(pen, lines[i].text, fmaxf(pen->width - 2 * margin - prompt_width, text_size));
        y -= hud_text_metrics(layout).height;
        write_text(pen, layout, margin + prompt_width, y, tone_colors[lines[i].tone]);
        if (lines[i].tone == CONSOLE_TYPED) {
            write_text(pen, lay_out(pen, ">", 0), margin, y, faint);
        }
    }
    base_arena_free(&arena);
}

static void draw_input(Pen pen, float top, bool shows_caret) {
    const HudConsole *console = pen.console;
    fill(&pen, (HudRect){{0, top}, {pen.width, input_height}}, well);
    fill(&pen, (HudRect){{0, top + input_height - 1}, {pen.width, 1}}, accent);
    const HudTextLayout *layout = lay_out(&pen, base_buffer_text(&console->input), 0);
    HudTextRect caret = hud_text_caret(layout, hud_text_metrics(layout).width, console->caret);
    float y = top + (input_height - caret.height) / 2, left = margin + prompt_width;
    write_text(&pen, lay_out(&pen, ">", 0), margin, y, accent);

    pen.clip = (HudRect){{left - 1, top}, {pen.width - left, input_height}};
    float x = left - fmaxf(left + caret.x - (pen.width - margin), 0);
    write_text(&pen, layout, x, y, tone_colors[CONSOLE_PLAIN]);
    if (!console->input.size) {
        const char *hint = "Type help for the commands. Tab completes.";
        write_text(&pen, lay_out(&pen, hint, 0), x + text_size / 2, y, faint);
    }
    if (shows_caret) {
        fill(&pen, (HudRect){{x + caret.x, y}, {1.5f, caret.height}}, accent);
    }
}

const HudQuads *hud_console_draw(HudConsole *console, const HudConsoleView *view) {
    float step = (float)(view->seconds - console->drawn_at) / slide_seconds;
    console->shown = BASE_CLAMP(console->shown + (console->is_open ? step : -step), 0, 1);
    console->drawn_at = view->seconds;
    console->typed_at = console->has_typed ? view->seconds : console->typed_at;
    console->has_typed = false;
    if (console->shown == 0) {
        return NULL;
    }
    float scale = view->scale > 0 ? view->scale : 1, hidden = 1 - console->shown;
    float height = fmaxf(view->height / scale * share_of_height, 3 * input_height);
    float bottom = roundf(height * (1 - hidden * hidden));
    Pen pen = {console, view->text, orr_name("JetBrains Mono"), scale, view->width / scale};
    pen.clip = (HudRect){.size = {pen.width, bottom}};
    hud_text_embed_font(view->text, pen.font, hud_font_mono, hud_font_mono_size);
    console->quads.count = 0;
    fill(&pen, pen.clip, backdrop);
    draw_log(&pen, bottom - input_height);
    draw_input(pen, bottom - input_height, fmod(view->seconds - console->typed_at, 1) < 0.6);
    return &console->quads;
}

/// Measuring and drawing text and icons.
#include "ui/internal.h"

#include "base/log.h"
#include "base/utf8.h"
#include "ui/bidi.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ELLIPSIS "\xe2\x80\xa6"
/// Of the embedded text faces, in ems.
#define CAPITAL_HEIGHT 0.73f
/// How much of the icon font's em square lies above the baseline.
#define ICON_ASCENT 0.875f
/// Lets text fit a width that was computed from its own.
#define SLACK 0.05f

static const struct {
    Face face;
    float size;
} fonts[] = {
    [UI_FONT_BODY] = {FACE_REGULAR, 13},  [UI_FONT_BOLD] = {FACE_SEMIBOLD, 13},
    [UI_FONT_SMALL] = {FACE_REGULAR, 11}, [UI_FONT_TITLE] = {FACE_SEMIBOLD, 15},
    [UI_FONT_MONO] = {FACE_MONO, 12.5f},
};

typedef struct Icon {
    const char *name;
    uint32_t code_point;
} Icon;

static const Icon icons[] = {
#include "icon_names.inc"
};

float ui_advance(Ui *ui, UiFont font, uint32_t code_point) {
    return ui_glyphs_advance(ui->glyphs, fonts[font].face, code_point) * fonts[font].size;
}

float ui_span_width(Ui *ui, const char *text, const char *end, UiFont font) {
    float width = 0;
    while (text < end && *text) {
        width += ui_advance(ui, font, base_utf8_next(&text));
    }
    return width;
}

float ui_text_width(Ui *ui, const char *text, UiFont font) {
    TextSpan shown = ui_bidi_visual(&ui->arena, (TextSpan){text, text + strlen(text)});
    return ceilf(ui_span_width(ui, shown.start, shown.end, font));
}

static void draw_glyph(UiMesh *mesh, const Glyph *glyph, UiPoint pen, UiColor color) {
    if (glyph->width) {
        UiRect rect = {pen.x + (float)glyph->left, pen.y + (float)glyph->top, glyph->width,
                       glyph->height};
        UiRect source = {glyph->x, glyph->y, glyph->width, glyph->height};
        ui_mesh_image(mesh, rect, UI_MESH_ATLAS, source, color);
    }
}

void ui_draw_span(Ui *ui, UiRect line, const char *text, const char *end, UiFont font,
                  UiColor color) {
    UiRect clip = ui->scope->clip;
    float size = fonts[font].size;
    UiMesh *mesh = ui_mesh_for(ui, (UiRect){clip.x, line.y - 8, clip.width, line.height + 16});
    float middle = floorf((line.y + line.height / 2) * ui->scale + 0.5f);
    float baseline = middle + roundf(size * CAPITAL_HEIGHT * ui->scale / 2);
    float x = roundf(line.x * ui->scale) / ui->scale;
    while (mesh && text < end && *text && x < clip.x + clip.width) {
        uint32_t code_point = base_utf8_next(&text);
        float advance = ui_advance(ui, font, code_point);
        if (x + advance + size > clip.x) {
            float steps = roundf(x * ui->scale * GLYPH_PHASES);
            float pixel = floorf(steps / GLYPH_PHASES);
            const Glyph *glyph =
                ui_glyphs_get(ui->glyphs, fonts[font].face, code_point, size * ui->scale,
                              (uint32_t)(steps - pixel * GLYPH_PHASES));
            draw_glyph(mesh, glyph, (UiPoint){pixel, baseline}, ui_ink(ui, color));
        }
        x += advance;
    }
}

/// The end of as much of the first line as fits.
static const char *fit(Ui *ui, const char *text, UiFont font, float width) {
    while (*text && *text != '\n') {
        const char *next = text;
        width -= ui_advance(ui, font, base_utf8_next(&next));
        if (width < -SLACK) {
            break;
        }
        text = next;
    }
    return text;
}

/// Returns the end of the next wrapped line, and moves `*text` to the start of the one after.
static const char *wrap_line(Ui *ui, const char **text, UiFont font, float width) {
    const char *start = *text;
    const char *end = fit(ui, start, font, width);
    if (*end && *end != '\n') {
        const char *space = end;
        while (space > start && *space != ' ') {
            space--;
        }
        end = space > start ? space : end;
        if (end == start) {
            base_utf8_next(&end);
        }
    }
    *text = end + (*end == ' ' || *end == '\n');
    return end;
}

float ui_text_height(Ui *ui, const char *text, UiFont font, float width) {
    float height = 0;
    do {
        wrap_line(ui, &text, font, width);
        height += UI_LINE_HEIGHT;
    } while (*text);
    return height;
}

static void draw_line(Ui *ui, UiRect line, const char *text, const char *end, UiTextStyle style,
                      const char *ending) {
    TextSpan shown = ui_bidi_visual(&ui->arena, (TextSpan){text, end});
    float width = ui_span_width(ui, shown.start, shown.end, style.font);
    float spare = line.width - width - ui_text_width(ui, ending, style.font);
    line.x += style.align == UI_ALIGN_RIGHT    ? spare
              : style.align == UI_ALIGN_CENTER ? spare / 2
                                               : 0;
    ui_draw_span(ui, line, shown.start, shown.end, style.font, style.color);
    line.x += width;
    ui_draw_span(ui, line, ending, ending + strlen(ending), style.font, style.color);
}

bool ui_draw_text(Ui *ui, UiRect rect, const char *text, UiTextStyle style) {
    style.color = style.color ? style.color : UI_COLOR_TEXT;
    if (style.wrap) {
        float bottom = ui->scope->clip.y + ui->scope->clip.height;
        for (rect.height = UI_LINE_HEIGHT; *text && rect.y < bottom; rect.y += UI_LINE_HEIGHT) {
            const char *start = text;
            draw_line(ui, rect, start, wrap_line(ui, &text, style.font, rect.width), style, "");
        }
        return true;
    }
    const char *end = text + strcspn(text, "\n");
    TextSpan shown = ui_bidi_visual(&ui->arena, (TextSpan){text, end});
    if (!*end && !*fit(ui, shown.start, style.font, rect.width)) {
        draw_line(ui, rect, text, end, style, "");
        return true;
    }
    float room = rect.width - ui_text_width(ui, ELLIPSIS, style.font);
    if (room >= 0) {
        draw_line(ui, rect, text, fit(ui, text, style.font, room), style, ELLIPSIS);
    }
    return false;
}

static int compare_icon(const void *name, const void *icon) {
    return strcmp(name, ((const Icon *)icon)->name);
}

static const Icon *find_icon(const char *name) {
    return bsearch(name, icons, ORR_COUNT(icons), sizeof *icons, compare_icon);
}

bool ui_icon_exists(const char *icon) {
    return find_icon(icon) != NULL;
}

const char *ui_unknown_icon(const Ui *ui) {
    return ui->unknown_icon ? orr_name_text(ui->unknown_icon) : NULL;
}

void ui_draw_icon(Ui *ui, UiPoint center, const char *icon, float size, UiColor color) {
    if (!icon) {
        return;
    }
    const Icon *found = find_icon(icon);
    if (!found && !ui->unknown_icon) {
        ui->unknown_icon = orr_name(icon);
        base_log(LOG_ERROR, "there is no icon named \"%s\"", icon);
    }
    found = found ? found : find_icon("help");
    UiMesh *mesh = ui_mesh_for(ui, (UiRect){center.x - size / 2, center.y - size / 2, size, size});
    if (mesh) {
        float pixels = roundf(size * ui->scale);
        UiPoint pen = {floorf(center.x * ui->scale - pixels / 2 + 0.5f),
                       floorf(center.y * ui->scale + pixels * (ICON_ASCENT - 0.5f) + 0.5f)};
        draw_glyph(mesh, ui_glyphs_get(ui->glyphs, FACE_ICONS, found->code_point, pixels, 0), pen,
                   ui_ink(ui, color ? color : UI_COLOR_TEXT));
    }
}

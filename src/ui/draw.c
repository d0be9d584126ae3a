/// Shapes. Rectangles snap to whole pixels, so their edges are sharp at any scale.
#include "base/srgb.h"
#include "ui/internal.h"

#include <math.h>
#include <string.h>

#define DISABLED_OPACITY 0.4f
#define CARD_RADIUS 6.0f

static uint32_t to_byte(float value) {
    return (uint32_t)lroundf(fminf(fmaxf(value, 0), 255));
}

UiColor ui_color_fade(UiColor color, float opacity) {
    return (color & ~255u) | to_byte((float)(color & 255) * opacity);
}

UiColor ui_color_mix(UiColor from, UiColor to, float amount) {
    UiColor mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float a = (float)(from >> shift & 255);
        float b = (float)(to >> shift & 255);
        mixed |= to_byte(a + (b - a) * amount) << shift;
    }
    return mixed;
}

UiColor ui_color_from_linear(const float rgb[3], float alpha) {
    UiColor color = to_byte(alpha * 255);
    for (int i = 0; i < 3; i++) {
        color |= to_byte(base_srgb_encode(rgb[i]) * 255) << (24 - 8 * i);
    }
    return color;
}

UiColor ui_ink(const Ui *ui, UiColor color) {
    return ui->scope->disabled ? ui_color_fade(color, DISABLED_OPACITY) : color;
}

UiRect ui_to_pixels(const Ui *ui, UiRect rect) {
    float x = floorf(rect.x * ui->scale + 0.5f);
    float y = floorf(rect.y * ui->scale + 0.5f);
    return (UiRect){x, y, floorf((rect.x + rect.width) * ui->scale + 0.5f) - x,
                    floorf((rect.y + rect.height) * ui->scale + 0.5f) - y};
}

static Layer *find_layer(Ui *ui, uint32_t height) {
    size_t index = 0;
    while (index < ui->layers.count && ui->layers.items[index].height < height) {
        index++;
    }
    if (index == ui->layers.count || ui->layers.items[index].height != height) {
        UiMesh *mesh =
            ui->spare_meshes.count ? base_array_pop(&ui->spare_meshes) : ui_mesh_create();
        ui_mesh_clear(mesh);
        base_array_insert(&ui->layers, index, (Layer){.height = height, .mesh = mesh});
    }
    return &ui->layers.items[index];
}

UiMesh *ui_current_mesh(Ui *ui) {
    const Scope *scope = ui->scope;
    if (scope->hidden || scope->clip.width <= 0 || scope->clip.height <= 0) {
        return NULL;
    }
    Layer *layer = find_layer(ui, scope->layer);
    if (memcmp(&layer->clip, &scope->clip, sizeof scope->clip) != 0) {
        layer->clip = scope->clip;
        ui_mesh_set_clip(layer->mesh, ui_to_pixels(ui, scope->clip));
    }
    return layer->mesh;
}

UiMesh *ui_mesh_for(Ui *ui, UiRect bounds) {
    UiRect shown = ui_rect_intersect(bounds, ui->scope->clip);
    return shown.width > 0 && shown.height > 0 ? ui_current_mesh(ui) : NULL;
}

void ui_draw_rect(Ui *ui, UiRect rect, UiColor color, float radius) {
    UiMesh *mesh = ui_mesh_for(ui, rect);
    if (mesh) {
        // Below a scale of 1, both edges of a one-point rule can round to the same pixel.
        UiRect pixels = ui_to_pixels(ui, rect);
        pixels.width = rect.width >= 1 ? fmaxf(pixels.width, 1) : pixels.width;
        pixels.height = rect.height >= 1 ? fmaxf(pixels.height, 1) : pixels.height;
        ui_mesh_rect(mesh, pixels, ui_ink(ui, color), radius * ui->scale);
    }
}

void ui_draw_outline(Ui *ui, UiRect rect, UiColor color, float radius, float thickness) {
    UiMesh *mesh = ui_mesh_for(ui, rect);
    if (mesh) {
        float pixels = fmaxf(floorf(thickness * ui->scale), 1);
        UiRect path = ui_rect_inset(ui_to_pixels(ui, rect), pixels / 2, pixels / 2);
        ui_mesh_outline(mesh, path, ui_ink(ui, color), radius * ui->scale - pixels / 2, pixels);
    }
}

void ui_draw_gradient(Ui *ui, UiRect rect, const UiColor corners[4]) {
    UiMesh *mesh = ui_mesh_for(ui, rect);
    if (mesh) {
        UiColor inks[4];
        for (size_t i = 0; i < 4; i++) {
            inks[i] = ui_ink(ui, corners[i]);
        }
        ui_mesh_gradient(mesh, ui_to_pixels(ui, rect), inks);
    }
}

void ui_draw_checkers(Ui *ui, UiRect rect) {
    const float side = rect.height > 2 * UI_ROW_HEIGHT ? 12 : 6;
    ui_draw_rect(ui, rect, 0x585b62ffu, 0);
    for (int row = 0; (float)row * side < rect.height; row++) {
        for (int column = row & 1; (float)column * side < rect.width; column += 2) {
            UiRect square = {rect.x + (float)column * side, rect.y + (float)row * side, side, side};
            ui_draw_rect(ui, ui_rect_intersect(square, rect), 0x83868effu, 0);
        }
    }
}

static const UiPoint *scale_points(Ui *ui, const UiPoint *points, size_t count, bool reversed) {
    UiPoint *scaled = BASE_ARENA_NEW(&ui->arena, UiPoint, count);
    for (size_t i = 0; i < count; i++) {
        UiPoint point = points[reversed ? count - 1 - i : i];
        scaled[i] = (UiPoint){point.x * ui->scale, point.y * ui->scale};
    }
    return scaled;
}

void ui_draw_polyline(Ui *ui, const UiPoint *points, size_t count, bool closed, UiColor color,
                      float thickness) {
    // One call's vertices must fit 16-bit indices.
    const size_t most = 4096;
    UiMesh *mesh = ui_current_mesh(ui);
    for (size_t first = 0; mesh && first + 1 < count; first += most - 1) {
        size_t part = BASE_MIN(count - first, most);
        ui_mesh_polyline(mesh, scale_points(ui, points + first, part, false), part,
                         closed && count <= most, ui_ink(ui, color), thickness * ui->scale);
    }
    if (closed && count > most) {
        ui_draw_line(ui, points[count - 1], points[0], color, thickness);
    }
}

void ui_draw_line(Ui *ui, UiPoint from, UiPoint to, UiColor color, float thickness) {
    ui_draw_polyline(ui, (UiPoint[]){from, to}, 2, false, color, thickness);
}

void ui_draw_polygon(Ui *ui, const UiPoint *points, size_t count, UiColor color) {
    UiMesh *mesh = ui_current_mesh(ui);
    if (!mesh || count < 3) {
        return;
    }
    float area = 0;
    for (size_t i = 0; i < count; i++) {
        UiPoint next = points[(i + 1) % count];
        area += points[i].x * next.y - next.x * points[i].y;
    }
    ui_mesh_polygon(mesh, scale_points(ui, points, count, area < 0), count, ui_ink(ui, color));
}

void ui_draw_circle(Ui *ui, UiPoint center, float radius, UiColor color, float thickness) {
    UiMesh *mesh = ui_current_mesh(ui);
    if (mesh && isfinite(radius)) {
        ui_mesh_circle(mesh, (UiPoint){center.x * ui->scale, center.y * ui->scale},
                       radius * ui->scale, ui_ink(ui, color), thickness * ui->scale);
    }
}

void ui_draw_disc(Ui *ui, UiPoint center, float radius, UiColor color) {
    ui_draw_circle(ui, center, radius, color, 0);
}

void ui_draw_card(Ui *ui, UiRect rect, UiColor color) {
    // Rings, not filled layers: a software renderer pays for every pixel that it blends.
    for (int ring = 1; ring <= 6; ring++) {
        float reach = 2.0f * (float)ring;
        UiRect shadow = ui_rect_inset(rect, 2 - reach, 2 - reach);
        shadow.y += 2;
        float strength = (float)(7 - ring) / 6;
        ui_draw_outline(ui, shadow, ui_color_fade(0x00000058u, strength * strength),
                        CARD_RADIUS + reach - 2, 2);
    }
    ui_draw_rect(ui, rect, color, CARD_RADIUS);
    ui_draw_outline(ui, rect, UI_COLOR_BORDER, CARD_RADIUS, 1);
}

void ui_draw_well(Ui *ui, UiRect rect, bool hovered, UiColor outline) {
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, UI_RADIUS);
    ui_draw_outline(ui, rect,
                    outline   ? outline
                    : hovered ? 0x555a66ffu
                              : 0x33363dffu,
                    UI_RADIUS, 1);
}

void ui_push_clip(Ui *ui, UiRect rect) {
    Scope *scope = ui_push_scope(ui, ui_pop_scope);
    scope->clip = ui_rect_intersect(scope->clip, rect);
}

void ui_pop_clip(Ui *ui) {
    ui_pop_scope(ui);
}

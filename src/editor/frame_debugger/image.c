/// A captured image: choosing its part and range, zooming, and reading the texel under the mouse.
#include "base/hash.h"
#include "editor/frame_debugger/state.h"
#include "ui/fields.h"
#include "ui/paint.h"
#include "ui/widgets.h"

#include <math.h>

enum { CHANNELS_WIDTH = 168, CHOICE_WIDTH = 132, RANGE_WIDTH = 92, FIT_WIDTH = 44 };

static const float most_zoom = 1024;

const char *frame_debugger_image_text(Ui *ui, const GpuCapturedImage *image) {
    static const char *const roles[] = {
        [GPU_ROLE_COLOR] = "Colour",
        [GPU_ROLE_DEPTH] = "Depth",
        [GPU_ROLE_WRITTEN] = "Written",
        [GPU_ROLE_SAMPLED] = "Sampled",
    };
    const GpuTextureDesc *desc = &image->desc;
    return ui_format(ui, "%s%s: %u × %u %s%s%s%s", roles[image->role],
                     image->binding ? ui_format(ui, " at %u", image->binding) : "", desc->width,
                     desc->height, gpu_format_name(desc->format),
                     desc->samples > 1 ? ui_format(ui, ", %u samples", desc->samples) : "",
                     desc->levels > 1 ? ui_format(ui, ", %u levels", desc->levels) : "",
                     desc->layers > 1 ? ui_format(ui, ", %u layers", desc->layers) : "");
}

/// Colours are shown from 0 to 1. Other values have no such scale, so theirs is measured.
static bool needs_fitting(GpuFormat format) {
    return format == GPU_DEPTH32 || format == GPU_R32F || format == GPU_RGBA32U;
}

static void show(ImageView *view, const GpuCapturedPass *pass, int index) {
    const GpuCapturedImage *image = &pass->images.items[index];
    if (image->source.id != view->source.id) {
        *view = (ImageView){.source = image->source,
                            .range = {0, 1},
                            .zoom = 1,
                            .center = {0.5f, 0.5f},
                            .picture = view->picture};
    }
    view->image = index;
    view->fit_wanted = needs_fitting(image->desc.format);
    if (image->role != GPU_ROLE_SAMPLED) {
        view->level = (int)image->level;
        view->layer = image->desc.layers ? (int)image->layer : 0;
    }
}

void frame_debugger_follow_pass(ImageView *view, const GpuCapturedPass *pass) {
    int index = 0;
    for (size_t i = 0; i < pass->images.count; i++) {
        const GpuCapturedImage *image = &pass->images.items[i];
        index =
            image->source.id == view->source.id && image->role != GPU_ROLE_SAMPLED ? (int)i : index;
    }
    if (pass->images.count) {
        show(view, pass, index);
    }
}

// Controls

/// Lays controls out in as many rows as they need.
typedef struct Flow {
    Ui *ui;
    UiRect *room;
    UiRect row;
} Flow;

static void place(Flow *flow, float width) {
    if (flow->row.width < width) {
        flow->row = ui_rect_inset(ui_cut_top(flow->room, UI_ROW_HEIGHT), UI_GAP, 0);
        ui_cut_top(flow->room, UI_GAP);
    }
    ui_next_rect(flow->ui, ui_cut_left(&flow->row, fminf(width, flow->row.width)));
    ui_cut_left(&flow->row, fminf(UI_GAP, flow->row.width));
}

static const char **options_for(Ui *ui, size_t count) {
    return BASE_ARENA_NEW(ui_arena(ui), const char *, count + 1);
}

static bool choose_part(Flow *flow, ImageView *view, const GpuTextureDesc *desc) {
    Ui *ui = flow->ui;
    bool changed = false;
    uint32_t channels = gpu_format_channels(desc->format);
    if (channels > 1) {
        const char *names[] = {channels == 2 ? "RG" : "RGB", "R", "G", "B", "A", NULL};
        names[channels + 1] = NULL;
        place(flow, CHANNELS_WIDTH);
        changed |= ui_segments(ui, "Channels", &view->channels, names, NULL);
    }
    if (desc->levels > 1) {
        const char **levels = options_for(ui, desc->levels);
        for (uint32_t i = 0; i < desc->levels; i++) {
            levels[i] = ui_format(ui, "Level %u", i);
        }
        place(flow, RANGE_WIDTH);
        changed |= ui_combo(ui, "Level", &view->level, levels);
    }
    if (desc->layers > 1) {
        const char **layers = options_for(ui, desc->layers);
        for (uint32_t i = 0; i < desc->layers; i++) {
            layers[i] = ui_format(ui, "Layer %u", i);
        }
        place(flow, RANGE_WIDTH);
        changed |= ui_combo(ui, "Layer", &view->layer, layers);
    }
    if (desc->samples > 1) {
        const char **samples = options_for(ui, desc->samples + 1);
        for (uint32_t i = 0; i <= desc->samples; i++) {
            samples[i] = i ? ui_format(ui, "Sample %u", i - 1) : "All samples";
        }
        place(flow, CHOICE_WIDTH);
        changed |= ui_combo(ui, "Sample", &view->sample, samples);
    }
    return changed;
}

static void draw_controls(Ui *ui, ImageView *view, const GpuCapturedPass *pass, UiRect *room) {
    Flow flow = {ui, room};
    const char **images = options_for(ui, pass->images.count);
    for (size_t i = 0; i < pass->images.count; i++) {
        images[i] = frame_debugger_image_text(ui, &pass->images.items[i]);
    }
    int index = view->image;
    place(&flow, fmaxf(room->width, 1));
    if (ui_combo(ui, "Image", &index, images)) {
        show(view, pass, index);
    }
    const GpuTextureDesc *desc = &pass->images.items[view->image].desc;
    view->fit_wanted |= choose_part(&flow, view, desc) && needs_fitting(desc->format);
    UiNumber number = {.speed = fmax(fabs((double)view->range[1] - view->range[0]), 1e-6) / 200,
                       .decimals = 6};
    place(&flow, RANGE_WIDTH);
    ui_float(ui, "Black", &view->range[0], number);
    ui_tooltip(ui, "The value that shows as black", 0);
    place(&flow, RANGE_WIDTH);
    ui_float(ui, "White", &view->range[1], number);
    ui_tooltip(ui, "The value that shows as white", 0);
    place(&flow, FIT_WIDTH);
    view->fit_wanted |= ui_button(ui, "Fit");
    ui_tooltip(ui, "Runs the range from the image's least value to its greatest", 0);
}

// The picture

static bool holds_light(GpuFormat format) {
    return format == GPU_RGBA16F || format == GPU_SRGBA8 || format == GPU_BC1_SRGB ||
           format == GPU_BC3_SRGB;
}

static GpuLook look_of(const ImageView *view, const GpuCapturedImage *image) {
    return (GpuLook){
        .texture = image->layers.items[view->layer],
        .level = (uint32_t)view->level,
        .sample = view->sample - 1,
        .channels = view->channels ? 1u << (view->channels - 1) : 7,
        .black = view->range[0],
        .white = view->range[1],
        .encode = holds_light(image->desc.format) && view->channels < 4,
    };
}

static uint64_t digest_of(const GpuLook *look, uint64_t seed) {
    const double parts[] = {(double)look->texture.id, look->level,     look->sample,
                            look->channels,           look->black,     look->white,
                            look->origin[0],          look->origin[1], look->step};
    return base_hash(parts, sizeof parts, seed);
}

/// Returns how many texels there are to a point. `size` is the level's.
static float navigate(Ui *ui, ImageView *view, UiItem item, UiPoint size) {
    const UiMouse *mouse = ui_mouse(ui);
    float fitted = fmaxf(size.x / item.rect.width, size.y / item.rect.height);
    float before = fitted / view->zoom;
    float wheel = ui_take_wheel(ui);
    view->zoom = BASE_CLAMP(view->zoom * powf(1.4f, wheel), 1, most_zoom);
    float after = fitted / view->zoom;
    UiPoint middle = ui_rect_center(item.rect);
    UiPoint drag = item.held && !item.pressed ? mouse->delta : (UiPoint){0};
    UiPoint pivot = wheel != 0 ? mouse->position : middle;
    view->center.x += ((pivot.x - middle.x) * (before - after) - drag.x * after) / size.x;
    view->center.y += ((pivot.y - middle.y) * (before - after) - drag.y * after) / size.y;
    view->zoom = item.double_clicked ? 1 : view->zoom;
    float reach = 0.5f - 0.5f / view->zoom;
    view->center.x = BASE_CLAMP(view->center.x, 0.5f - reach, 0.5f + reach);
    view->center.y = BASE_CLAMP(view->center.y, 0.5f - reach, 0.5f + reach);
    return fitted / view->zoom;
}

static void paint(Panel *panel, ImageView *view, GpuLook look, UiRect rect) {
    float most = (float)gpu_info(panel->gpu)->max_texture_size;
    float scale = fminf(ui_scale(panel->ui), most / fmaxf(rect.width, rect.height));
    GpuTextureDesc wanted = {(uint32_t)fmaxf(roundf(rect.width * scale), 1),
                             (uint32_t)fmaxf(roundf(rect.height * scale), 1), .storage = true};
    GpuTextureDesc desc = gpu_texture_desc(panel->gpu, view->picture);
    if (desc.width != wanted.width || desc.height != wanted.height) {
        gpu_texture_destroy(panel->gpu, view->picture);
        view->picture = gpu_texture_create(panel->gpu, &wanted);
    }
    look.step /= scale;
    if (view->drawn != digest_of(&look, view->picture.id)) {
        view->drawn = digest_of(&look, view->picture.id);
        gpu_look_draw(panel->gpu, &look, view->picture);
    }
    ui_draw_rect(panel->ui, rect, UI_COLOR_FIELD, 0);
    ui_draw_image(panel->ui, rect, view->picture);
}

/// NULL if the mouse isn't over a texel.
static const char *probe(Panel *panel, ImageView *view, GpuLook look, UiItem item, UiPoint size) {
    Ui *ui = panel->ui;
    UiPoint mouse = ui_mouse(ui)->position;
    float x = floorf(look.origin[0] + (mouse.x - item.rect.x) * look.step);
    float y = floorf(look.origin[1] + (mouse.y - item.rect.y) * look.step);
    if (!item.hovered || x < 0 || y < 0 || x >= size.x || y >= size.y) {
        return NULL;
    }
    look = (GpuLook){look.texture, look.level, look.sample, .origin = {x, y}};
    if (view->probed != digest_of(&look, 0)) {
        view->probed = digest_of(&look, 0);
        gpu_look_texel(panel->gpu, &look, view->values);
    }
    GpuFormat format = gpu_texture_desc(panel->gpu, look.texture).format;
    const char *text = ui_format(ui, "%.0f, %.0f:", x, y);
    for (uint32_t i = 0; i < gpu_format_channels(format); i++) {
        text = ui_format(ui, "%s  %.*g", text, format == GPU_RGBA32U ? 10 : 5, view->values[i]);
    }
    return text;
}

void frame_debugger_draw_image(Panel *panel, const GpuCapturedPass *pass, UiRect rect) {
    ImageView *view = &((FrameDebugger *)panel->state)->view;
    Ui *ui = panel->ui;
    draw_controls(ui, view, pass, &rect);
    UiRect foot = ui_rect_inset(ui_cut_bottom(&rect, UI_ROW_HEIGHT - UI_GAP), UI_PADDING, 0);
    const GpuCapturedImage *image = &pass->images.items[view->image];
    if (view->fit_wanted) {
        GpuLook whole = look_of(view, image);
        gpu_look_range(panel->gpu, &whole, view->range);
        view->range[0] = view->range[0] == view->range[1] ? 0 : view->range[0];
        view->fit_wanted = false;
        editor_request_redraw(panel->editor);
    }
    GpuLook look = look_of(view, image);
    const char *text = "This image wasn't kept: it had no room, or has since been destroyed";
    if (gpu_texture_desc(panel->gpu, look.texture).width && rect.width >= 1 && rect.height >= 1) {
        UiPoint size = {(float)BASE_MAX(image->desc.width >> view->level, 1),
                        (float)BASE_MAX(image->desc.height >> view->level, 1)};
        UiItem item = ui_area(ui, "Picture", rect);
        look.step = navigate(ui, view, item, size);
        look.origin[0] = view->center.x * size.x - rect.width / 2 * look.step;
        look.origin[1] = view->center.y * size.y - rect.height / 2 * look.step;
        paint(panel, view, look, rect);
        text = probe(panel, view, look, item, size);
        text = text ? text
                    : ui_format(ui, "%.0f × %.0f at %.0f%%", size.x, size.y,
                                100 * ui_scale(ui) / look.step);
        if (item.hovered) {
            editor_set_hint(panel->editor,
                            "Wheel: zoom    Drag: move    Double-click: whole image");
        }
    }
    ui_draw_text(ui, foot, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_report(ui, "Texel", foot, text, UI_STATE_STATIC | UI_STATE_VALUE);
}

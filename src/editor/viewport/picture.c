#include "editor/viewport/picture.h"

#include "base/math.h"
#include "editor/effects/preview.h"
#include "ui/fields.h"
#include "ui/paint.h"
#include "ui/widgets.h"

#define DRAFT_PIXELS 100000.0f
/// With more triangles than this, shadows are half of a software driver's work, so drafts omit
/// them.
#define DRAFT_SHADOW_TRIANGLES 30000
/// Seconds of rest before a draft is refined: longer than the gap between notches of a wheel.
#define REST 0.2
/// The same in the middle of a drag, which a slow refinement would hold up.
#define REST_WHILE_HELD 0.7

void viewport_picture_open(ViewportPicture *picture, Renderer *renderer) {
    *picture = (ViewportPicture){.view = render_view_create(renderer)};
}

void viewport_picture_add_hud(ViewportPicture *picture, const Panel *panel) {
    picture->hud = hud_create(panel->world, panel->project);
    picture->overlay = render_hud_create(panel->renderer);
}

void viewport_picture_close(ViewportPicture *picture) {
    render_hud_destroy(picture->overlay);
    hud_destroy(picture->hud);
    render_view_destroy(picture->view);
    base_array_free(&picture->lines);
    *picture = (ViewportPicture){0};
}

static bool drafts_allowed(const Panel *panel) {
    ViewportDraft choice = (ViewportDraft)base_cvar_int(panel->preferences, "viewport.draft");
    return choice == VIEWPORT_DRAFT_ALWAYS ||
           (choice == VIEWPORT_DRAFT_AUTO && gpu_info(panel->gpu)->software);
}

static uint32_t whole_pixels(float size) {
    return (uint32_t)fmaxf(roundf(size), 1);
}

static RenderSettings settings_now(const ViewportPicture *picture) {
    RenderSettings settings = picture->wanted;
    if (picture->draft) {
        float width = (float)settings.width, height = (float)settings.height;
        float share = fminf(sqrtf(DRAFT_PIXELS / (width * height)), 1);
        settings.width = whole_pixels(width * share);
        settings.height = whole_pixels(height * share);
        settings.outline_width = ceilf(settings.outline_width * share);
        settings.no_antialiasing = true;
        settings.no_shadows |= picture->heavy;
    }
    return settings;
}

static void draw(ViewportPicture *picture) {
    RenderSettings settings = settings_now(picture);
    picture->draws += render_view_draw(picture->view, &settings);
    picture->width = settings.width;
    picture->height = settings.height;
}

static GpuTexture finished_texture(const ViewportPicture *picture) {
    RenderHudDesc desc = {picture->hud, picture->wanted.width, picture->wanted.height,
                          render_view_texture(picture->view)};
    if (!picture->hud) {
        return desc.behind;
    }
    hud_update(picture->hud, (float)desc.width, (float)desc.height);
    return render_hud_draw(picture->overlay, &desc);
}

bool viewport_scene_is_too_heavy(const Panel *panel) {
    double most = base_cvar_float(panel->preferences, "viewport.pause_above") * 1e6;
    return gpu_info(panel->gpu)->software && (double)render_stats(panel->renderer).triangles > most;
}

/// A strip at the foot of the picture. Returns whether its button, if it has one, was clicked.
static bool notice(Ui *ui, UiRect rect, const char *text, const char *button) {
    UiRect strip = ui_cut_bottom(&rect, UI_BAR_HEIGHT);
    ui_draw_rect(ui, strip, UI_COLOR_HEADER, 0);
    strip = ui_rect_inset(strip, UI_PADDING, UI_GAP);
    bool clicked = false;
    if (button) {
        ui_next_rect(ui, ui_cut_right(&strip, ui_button_width(ui, button, (UiButton){0})));
        clicked = ui_button(ui, button);
    }
    ui_draw_text(ui, strip, text, (UiTextStyle){.color = UI_COLOR_TEXT});
    ui_report(ui, "Notice", strip, text, UI_STATE_STATIC);
    return clicked;
}

static void show_notice(ViewportPicture *picture, Ui *ui) {
    RenderSettings settings = settings_now(picture);
    if (picture->requested) {
        notice(ui, picture->rect, "Drawing…", NULL);
        picture->announced = !ui_has_queued_events(ui);
    } else if (picture->paused && !render_view_is_current(picture->view, &settings)) {
        picture->requested =
            notice(ui, picture->rect, "Paused: this scene is slow to draw without a GPU", "Draw");
    }
    if (picture->requested) {
        ui_request_frame(ui, 0);
    }
}

static void choose_quality(ViewportPicture *picture, const Panel *panel, bool busy) {
    double now = ui_time(panel->ui);
    RenderSettings settings = settings_now(picture);
    if (busy && !render_view_is_current(picture->view, &settings) && drafts_allowed(panel)) {
        if (!picture->draft) {
            picture->heavy = render_stats(panel->renderer).triangles > DRAFT_SHADOW_TRIANGLES;
        }
        picture->draft = true;
        picture->changed_at = now;
    }
    double wait = picture->changed_at + (busy ? REST_WHILE_HELD : REST) - now;
    picture->draft = picture->draft && wait > 0;
    if (picture->draft) {
        ui_request_frame(panel->ui, wait);
    }
}

void viewport_picture_show(ViewportPicture *picture, const Panel *panel, UiRect rect,
                           const RenderSettings *settings, bool busy) {
    Ui *ui = panel->ui;
    bool resized = picture->draws &&
                   (rect.width != picture->rect.width || rect.height != picture->rect.height);
    float most = (float)gpu_info(panel->gpu)->max_texture_size;
    float scale = fminf(ui_scale(ui), most / fmaxf(rect.width, rect.height));
    picture->rect = rect;
    picture->wanted = *settings;
    picture->lines.count = 0;
    for (size_t i = 0; i < settings->line_count; i++) {
        base_array_push(&picture->lines, settings->lines[i]);
    }
    picture->wanted.lines = picture->lines.items;
    picture->wanted.width = whole_pixels(rect.width * scale);
    picture->wanted.height = whole_pixels(rect.height * scale);

    // A splitter or a slider that is being dragged changes the picture as often as the camera can.
    bool held = ui_mouse(ui)->down[MOUSE_LEFT] && (resized || ui_is_editing(ui));
    busy |= effects_preview_is_running(panel->editor);
    picture->paused = viewport_scene_is_too_heavy(panel);
    choose_quality(picture, panel, (busy || held) && !picture->paused);
    // A software driver compiles shaders for seconds ahead of its first picture.
    picture->requested |= !picture->draws && !picture->paused && gpu_info(panel->gpu)->software;
    // With input waiting, another frame follows at once and this one would never be seen.
    bool due = !picture->paused && (!ui_has_queued_events(ui) || !picture->draws);
    if (picture->requested ? picture->announced : due) {
        draw(picture);
        picture->requested = picture->announced = false;
    }
    ui_draw_image(ui, rect, finished_texture(picture));
    show_notice(picture, ui);
    ui_report(ui, "Picture", rect,
              ui_format(ui, "%llu%s", (unsigned long long)picture->draws,
                        picture->draft ? " (draft)" : ""),
              UI_STATE_STATIC);
}

void viewport_picture_refine(ViewportPicture *picture) {
    picture->draft = false;
}

typedef struct Pixel {
    int x, y;
} Pixel;

static Pixel pixel_at(const ViewportPicture *picture, UiPoint point) {
    UiRect rect = picture->rect;
    float across = glm_clamp((point.x - rect.x) / rect.width, -1, 2);
    float down = glm_clamp((point.y - rect.y) / rect.height, -1, 2);
    // The pointer is at a pixel's corner, which rounding error must not push into its neighbour.
    return (Pixel){(int)floorf(across * (float)picture->width + 0.01f),
                   (int)floorf(down * (float)picture->height + 0.01f)};
}

/// Returns whether there is a picture to pick from. A paused one is picked as it stands.
static bool prepare_pick(ViewportPicture *picture) {
    if (picture->draws && !picture->paused) {
        draw(picture);
    }
    return picture->draws;
}

RenderHit viewport_picture_pick(ViewportPicture *picture, UiPoint point, RenderPickFlags flags) {
    if (!prepare_pick(picture)) {
        return (RenderHit){0};
    }
    Pixel pixel = pixel_at(picture, point);
    return render_view_pick(picture->view, pixel.x, pixel.y, flags);
}

void viewport_picture_pick_rect(ViewportPicture *picture, UiRect rect, EntityArray *entities) {
    if (!prepare_pick(picture)) {
        return;
    }
    Pixel low = pixel_at(picture, (UiPoint){rect.x, rect.y});
    Pixel high = pixel_at(picture, (UiPoint){rect.x + rect.width, rect.y + rect.height});
    render_view_pick_rect(picture->view, low.x, low.y, high.x, high.y, 0, entities);
}

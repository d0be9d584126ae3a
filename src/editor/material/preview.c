#include "editor/material/preview.h"

#include "base/math.h"
#include "base/system.h"
#include "render/shader.h"
#include "ui/paint.h"
#include "ui/widgets.h"

/// How often to look for images that are being decoded, in seconds.
#define LOADING_POLL 0.05
#define FIELD_OF_VIEW 0.5f
#define START_YAW 0.6f
#define START_PITCH 0.4f
#define STEEPEST_PITCH 1.5f

void material_preview_free(MaterialPreview *preview) {
    render_view_destroy(preview->view);
    render_destroy(preview->renderer);
    material_stage_destroy(preview->stage);
    *preview = (MaterialPreview){0};
}

OrrEntity material_image_of(const OrrWorld *world, OrrEntity entity) {
    const SceneTexture *texture = orr_entity_get(world, entity, SCENE_TEXTURE);
    OrrEntity image = texture ? texture->image : entity;
    return orr_entity_get(world, image, SCENE_IMAGE) ? image : ORR_NO_ENTITY;
}

static RenderImageInfo load_image(Panel *panel, OrrEntity image) {
    if (!image.index) {
        return (RenderImageInfo){.state = RENDER_IMAGE_BROKEN};
    }
    RenderImageInfo info = render_image(panel->renderer, image);
    if (info.state == RENDER_IMAGE_LOADING) {
        ui_request_frame(panel->ui, LOADING_POLL);
    }
    return info;
}

GpuTexture material_thumbnail(Panel *panel, OrrEntity entity) {
    RenderImageInfo info = load_image(panel, material_image_of(panel->world, entity));
    return info.state == RENDER_IMAGE_READY ? info.texture : (GpuTexture){0};
}

void material_draw_image(Panel *panel, UiRect rect, OrrEntity image, int channel) {
    Ui *ui = panel->ui;
    RenderImageInfo info = load_image(panel, image);
    if (info.state != RENDER_IMAGE_READY) {
        const char *icon = info.state == RENDER_IMAGE_LOADING ? "image" : "image-broken-variant";
        ui_draw_icon(ui, ui_rect_center(rect), icon, fminf(rect.height, 2 * UI_ICON_SIZE),
                     UI_COLOR_TEXT_FAINT);
        return;
    }
    float width = (float)info.width, height = (float)info.height;
    float scale = fminf(rect.width / width, rect.height / height);
    rect = ui_rect_inset(rect, floorf((rect.width - width * scale) / 2),
                         floorf((rect.height - height * scale) / 2));
    if (channel == MATERIAL_ALL_CHANNELS) {
        ui_draw_checkers(ui, rect);
        ui_draw_image(ui, rect, info.texture);
    } else {
        ui_draw_image_channel(ui, rect, info.texture, channel);
    }
}

static void image_preview(MaterialPreview *preview, Panel *panel, UiRect rect, OrrEntity entity) {
    static const char *const channels[] = {"All", "R", "G", "B", "A", NULL};
    Ui *ui = panel->ui;
    ui_next_rect(ui, ui_cut_bottom(&rect, UI_ROW_HEIGHT));
    ui_segments(ui, "Channel", &preview->channel, channels, NULL);
    ui_cut_bottom(&rect, UI_GAP);
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, UI_RADIUS);
    material_draw_image(panel, ui_rect_inset(rect, UI_GAP, UI_GAP),
                        material_image_of(panel->world, entity), preview->channel - 1);
    ui_report(ui, "Preview", rect, channels[preview->channel], 0);
}

static void orbit(MaterialPreview *preview, Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    UiItem item = ui_area(ui, "Preview", rect);
    if (item.held && !item.pressed) {
        preview->yaw -= mouse->delta.x * 0.01f;
        preview->pitch = glm_clamp(preview->pitch + mouse->delta.y * 0.01f,
                                   -STEEPEST_PITCH - START_PITCH, STEEPEST_PITCH - START_PITCH);
    }
    if (item.hovered) {
        preview->zoom = glm_clamp(preview->zoom + ui_take_wheel(ui) / 4, -1, 3);
        editor_set_hint(panel->editor, "Drag to orbit, scroll to zoom, double-click to start over");
    }
    if (item.double_clicked) {
        preview->yaw = preview->pitch = preview->zoom = 0;
    }
}

static RenderCamera orbit_camera(const MaterialPreview *preview, SceneBounds bounds, bool round,
                                 float aspect) {
    if (scene_bounds_empty(bounds)) {
        bounds = (SceneBounds){0};
    }
    vec3s center = glms_vec3_center(bounds.min, bounds.max);
    float radius = round ? 1.15f * bounds.max.x : glms_vec3_distance(center, bounds.max);
    float half_angle = atanf(tanf(FIELD_OF_VIEW / 2) * fminf(aspect, 1));
    float distance = (radius > 0 ? radius : 1) / sinf(half_angle);
    float yaw = START_YAW + preview->yaw, pitch = START_PITCH + preview->pitch;
    vec3s away = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
    RenderCamera camera =
        render_camera_look_at(glms_vec3_add(center, glms_vec3_scale(away, distance)), center);
    // Zooming narrows the lens, so that the eye never ends up inside the subject.
    camera.fov = FIELD_OF_VIEW * exp2f(-preview->zoom);
    return camera;
}

static void shape_buttons(MaterialPreview *preview, Ui *ui, UiRect rect) {
    static const char *const names[] = {"Sphere", "Cube", "Plane"};
    static const char *const icons[] = {"checkbox-blank-circle-outline", "cube-outline",
                                        "checkbox-blank-outline"};
    UiRect inside = ui_rect_inset(rect, UI_GAP, UI_GAP);
    UiRect column = ui_cut_right(&inside, UI_ROW_HEIGHT);
    for (int i = 0; i < (int)ORR_COUNT(names); i++) {
        bool on = preview->shape == i;
        ui_next_rect(ui, ui_cut_top(&column, UI_ROW_HEIGHT));
        if (ui_icon_toggle(ui, names[i], icons[i], &on)) {
            preview->shape = i;
            ui_request_frame(ui, 0);
        }
    }
}

/// A shader that reads the time runs on the clock here, since the scene stands still.
static void animate(MaterialPreview *preview, Panel *panel, OrrEntity entity) {
    const SceneShader *source = orr_entity_get(panel->world, entity, SCENE_SHADER);
    const RenderShader *shader = source ? render_shader(preview->renderer, source->file) : NULL;
    if (shader && shader->reads_time && !shader->problem) {
        render_set_time(preview->renderer, fmod(base_time_now(), 3600));
        editor_request_redraw(panel->editor);
    }
}

static void solid_preview(MaterialPreview *preview, Panel *panel, UiRect rect, OrrEntity entity) {
    static const SceneShape shapes[] = {SCENE_SPHERE, SCENE_CUBE, SCENE_PLANE};
    Ui *ui = panel->ui;
    if (!preview->stage) {
        preview->stage = material_stage_create(panel->world);
        preview->renderer = render_create(panel->device, material_stage_world(preview->stage));
        preview->view = render_view_create(preview->renderer);
    }
    orbit(preview, panel, rect);
    bool is_material = orr_entity_get(panel->world, entity, SCENE_MATERIAL);
    SceneShape shape = shapes[preview->shape];
    SceneBounds bounds = material_stage_show(preview->stage, entity, shape);
    render_update(preview->renderer);
    animate(preview, panel, entity);
    RenderSettings settings = {
        .width = (uint32_t)roundf(rect.width * ui_scale(ui)),
        .height = (uint32_t)roundf(rect.height * ui_scale(ui)),
        .camera = orbit_camera(preview, bounds, is_material && shape == SCENE_SPHERE,
                               rect.width / rect.height),
        .background = RENDER_BACKGROUND_TRANSPARENT,
        .no_shadows = true,
    };
    render_view_draw(preview->view, &settings);
    if (render_loading_count(preview->renderer)) {
        ui_request_frame(ui, LOADING_POLL);
    }
    // Lighter than the panel, or a black material would be lost in it.
    ui_draw_rect(ui, rect, UI_COLOR_BUTTON, UI_RADIUS);
    ui_draw_image(ui, rect, render_view_texture(preview->view));
    if (is_material) {
        shape_buttons(preview, ui, rect);
    }
}

/// Takes the picture's room from the top of `rest`, or from its left if it is wide.
static UiRect cut_picture(UiRect *rest) {
    enum { WIDE = 520, SMALLEST = 88, LARGEST = 260 };
    UiRect picture;
    if (rest->width > WIDE && rest->width > rest->height) {
        picture = ui_cut_left(rest, floorf(fminf(rest->width * 0.4f, rest->height * 1.3f)));
        ui_cut_left(rest, UI_PADDING);
    } else if (rest->height >= 2 * SMALLEST) {
        picture = ui_cut_top(rest, floorf(glm_clamp(rest->height * 0.3f, SMALLEST, LARGEST)));
        ui_cut_top(rest, UI_GAP);
    } else {
        picture = (UiRect){0};
    }
    return picture;
}

UiRect material_preview(MaterialPreview *preview, Panel *panel, OrrEntity entity) {
    const OrrWorld *world = panel->world;
    UiRect rest = ui_available(panel->ui);
    if (orr_entity_get(world, entity, SCENE_PRIMITIVE)) {
        entity = orr_entity_parent(world, entity);
    }
    bool solid =
        orr_entity_get(world, entity, SCENE_MATERIAL) || orr_entity_get(world, entity, SCENE_MODEL);
    bool flat =
        orr_entity_get(world, entity, SCENE_TEXTURE) || orr_entity_get(world, entity, SCENE_IMAGE);
    UiRect picture = solid || flat ? cut_picture(&rest) : (UiRect){0};
    if (picture.width < 2 * UI_ROW_HEIGHT || picture.height < 2 * UI_ROW_HEIGHT) {
        return rest;
    }
    if (!orr_entity_equal(entity, preview->shown)) {
        preview->shown = entity;
        preview->zoom = 0;
    }
    if (solid) {
        solid_preview(preview, panel, picture, entity);
    } else {
        image_preview(preview, panel, picture, entity);
    }
    return rest;
}

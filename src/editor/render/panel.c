// The Render panel: the active scene's quality, effects and lighting, whatever is selected.

#include "editor/inspector/fields.h"
#include "editor/panels.h"
#include "scene/library.h"
#include "scene/lighting.h"
#include "ui/widgets.h"

typedef struct RenderPanel {
    InspectorForm form;
} RenderPanel;

/// Fields of the post component that belong together.
typedef struct Group {
    const char *title, *icon;
    struct {
        const char *field, *label;
    } rows[6];
} Group;

static const Group groups[] = {
    {"Quality",
     "speedometer",
     {{"quality", "Preset"},
      {"antialiasing", "Anti-aliasing"},
      {"render_scale"},
      {"occlusion_culling"}}},
    {"Tone",
     "contrast-box",
     {{"tone_map"}, {"exposure"}, {"contrast"}, {"saturation"}, {"dither"}}},
    {"Bloom",
     "white-balance-sunny",
     {{"bloom", "Strength"}, {"bloom_threshold", "Threshold"}, {"bloom_spread", "Spread"}}},
    {"Lens", "camera-iris", {{"vignette"}, {"grain"}, {"aberration"}}},
};

/// The components that a scene may add to its lighting.
static const OrrComponent lighting[] = {SCENE_SKY, SCENE_SHADOWS, SCENE_AMBIENT_OCCLUSION,
                                        SCENE_FOG};

static void open_document(Panel *panel) {
    RenderPanel *state = panel->state;
    *state = (RenderPanel){0};
    inspector_form_open(&state->form, panel);
}

static void close_document(Panel *panel) {
    RenderPanel *state = panel->state;
    inspector_form_close(&state->form);
}

static void update(Panel *panel) {
    RenderPanel *state = panel->state;
    inspector_form_update(&state->form);
}

static void device_note(const Panel *panel) {
    const GpuInfo *info = gpu_info(panel->gpu);
    if (scene_post(panel->world)->quality == SCENE_QUALITY_AUTO) {
        ui_note(panel->ui, info->software
                               ? "Auto is Low here, since there is no GPU."
                               : ui_format(panel->ui, "Auto is High on %s.", info->name));
    }
}

static void group_section(InspectorForm *form, const Group *group) {
    Ui *ui = form->ui;
    if (!ui_section(ui, group->title, group->icon, true)) {
        return;
    }
    ui_push_name(ui, group->title);
    for (size_t i = 0; group->rows[i].field; i++) {
        InspectorPlace place = inspector_place(&form->subject, SCENE_POST, group->rows[i].field);
        inspector_field(form, &place, group->rows[i].label);
    }
    if (group == &groups[0]) {
        device_note(form->panel);
    }
    ui_space(ui, UI_GAP);
    ui_pop_id(ui);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    RenderPanel *state = panel->state;
    OrrEntity scene = scene_active(panel->world);
    if (!orr_entity_alive(panel->world, scene)) {
        ui_empty_state(panel->ui, "image-filter-center-focus", "There is no scene",
                       "These settings are saved with a scene.", NULL);
        return true;
    }
    inspector_form_begin_one(&state->form, scene);
    for (size_t i = 0; i < ORR_COUNT(groups); i++) {
        group_section(&state->form, &groups[i]);
    }
    for (size_t i = 0; i < ORR_COUNT(lighting); i++) {
        inspector_setting_section(&state->form, lighting[i]);
    }
    inspector_form_end(&state->form);
    return true;
}

const PanelDesc editor_render_panel = {
    .name = "Render",
    .icon = "image-filter-center-focus",
    .flags = UI_REGION_PADDED,
    .state_size = sizeof(RenderPanel),
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
};

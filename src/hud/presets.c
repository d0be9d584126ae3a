#include "hud/presets.h"

#include "base/blob.h"

#include <string.h>

enum {
    CANVAS = 1 << 0,
    LAYOUT = 1 << 1,
    PANEL = 1 << 2,
    IMAGE = 1 << 3,
    LABEL = 1 << 4,
    WIDGET = 1 << 5,
    WINDOW = 1 << 6,
    WIDE = 1 << 7, ///< In a column, it takes the whole width.
};

typedef struct Preset {
    HudPresetInfo info;
    uint32_t parts;
    float size[2];
    float padding;
    OrrHudWidgetKind kind;
} Preset;

#define CAPTIONED(widget_kind) LABEL | WIDGET | WIDE, .kind = (widget_kind)

static const Preset presets[HUD_PRESET_COUNT] = {
    [ORR_NEW_CANVAS] = {{"canvas", "Canvas", "monitor"}, CANVAS},
    [ORR_NEW_MENU] = {{"menu", "Menu", "menu"}, CANVAS},
    [ORR_NEW_ROW] = {{"row", "Row", "view-column"}, LAYOUT | WIDE},
    [ORR_NEW_COLUMN] = {{"column", "Column", "view-agenda"}, LAYOUT | WIDE},
    [ORR_NEW_PANEL] = {{"panel", "Panel", "checkbox-blank"}, LAYOUT | PANEL | WIDE, {360, 0}, 20},
    [ORR_NEW_SCROLL] = {{"scroll", "Scroll Container", "unfold-more"},
                        LAYOUT | WIDE,
                        {320, 240},
                        4},
    [ORR_NEW_IMAGE] = {{"image", "Image", "image"}, IMAGE, {96, 96}},
    [ORR_NEW_VIEWPORT] = {{"viewport", "Viewport", "video"}, IMAGE, {320, 180}},
    [ORR_NEW_LABEL] = {{"label", "Label", "format-text"}, LABEL | WIDE},
    [ORR_NEW_RICH_TEXT] = {{"rich-text", "Rich Text", "format-bold"}, LABEL | WIDE, {320, 0}},
    [ORR_NEW_BUTTON] = {{"button", "Button", "cursor-pointer"}, CAPTIONED(ORR_WIDGET_BUTTON)},
    [ORR_NEW_CHECKBOX] = {{"checkbox", "Checkbox", "checkbox-marked"},
                          CAPTIONED(ORR_WIDGET_CHECKBOX)},
    [ORR_NEW_RADIO] = {{"radio", "Radio Button", "radiobox-marked"}, CAPTIONED(ORR_WIDGET_RADIO)},
    [ORR_NEW_TAB] = {{"tab", "Tab", "tab"}, CAPTIONED(ORR_WIDGET_TAB)},
    [ORR_NEW_SLIDER] = {{"slider", "Slider", "tune"}, WIDGET | WIDE, .kind = ORR_WIDGET_SLIDER},
    [ORR_NEW_BAR] = {{"bar", "Bar", "poll"}, WIDGET | WIDE, .kind = ORR_WIDGET_BAR},
    [ORR_NEW_TEXT_BOX] = {{"text-box", "Text Box", "keyboard"}, CAPTIONED(ORR_WIDGET_TEXT_BOX)},
    [ORR_NEW_WINDOW] = {{"window", "Window", "application"},
                        LAYOUT | PANEL | LABEL | WINDOW,
                        {420, 0},
                        20},
    [ORR_NEW_MODAL] = {{"modal", "Modal Window", "message-alert"},
                       LAYOUT | PANEL | LABEL | WINDOW,
                       {420, 0},
                       20},
};

const HudPresetInfo *hud_preset_info(OrrHudPreset preset) {
    return &presets[preset].info;
}

#define DEFAULTS(Struct, component)                                                                \
    (*(const Struct *)orr_registry_get(orr_world_registry(world), component)->defaults)

static void add_element(OrrWorld *world, OrrEntity node, const Preset *preset) {
    const OrrHudLayout *around =
        orr_entity_get(world, orr_entity_parent(world, node), SCENE_HUD_LAYOUT);
    OrrHudElement element = DEFAULTS(OrrHudElement, SCENE_HUD_ELEMENT);
    memcpy(element.size, preset->size, sizeof element.size);
    element.anchor[0] = element.anchor[1] = 0.5f;
    if (around && around->direction == ORR_HUD_COLUMN && preset->parts & WIDE) {
        element.size[0] = 0;
        element.fill[0] = 1;
    }
    orr_entity_set(world, node, SCENE_HUD_ELEMENT, &element);
}

static void add_label(OrrWorld *world, OrrEntity node, OrrHudPreset preset, const char *text) {
    OrrHudLabel label = DEFAULTS(OrrHudLabel, SCENE_HUD_LABEL);
    label.text = base_blob_from_text(text ? text : "");
    label.rich = label.wraps = preset == ORR_NEW_RICH_TEXT;
    label.bold = presets[preset].parts & WINDOW;
    if (preset == ORR_NEW_BUTTON || preset == ORR_NEW_TAB) {
        label.align = ORR_HUD_CENTER;
    }
    orr_entity_set(world, node, SCENE_HUD_LABEL, &label);
    orr_blob_release(label.text);
}

static bool follows_its_kind(const OrrWorld *world, OrrEntity node, OrrHudWidgetKind kind) {
    while ((node = orr_entity_previous_sibling(world, node)).index) {
        const OrrHudWidget *widget = orr_entity_get(world, node, SCENE_HUD_WIDGET);
        if (widget && widget->kind == kind) {
            return true;
        }
    }
    return false;
}

static void add_widget(OrrWorld *world, OrrEntity node, OrrHudWidgetKind kind) {
    OrrHudWidget widget = DEFAULTS(OrrHudWidget, SCENE_HUD_WIDGET);
    widget.kind = kind;
    if (kind == ORR_WIDGET_RADIO || kind == ORR_WIDGET_TAB) {
        widget.value = follows_its_kind(world, node, kind) ? 0 : 1;
    } else if (kind == ORR_WIDGET_SLIDER || kind == ORR_WIDGET_BAR) {
        widget.value = 0.5f;
    }
    orr_entity_set(world, node, SCENE_HUD_WIDGET, &widget);
}

void hud_preset_apply(OrrWorld *world, OrrEntity node, OrrHudPreset preset, const char *text) {
    const Preset *it = &presets[preset];
    if (it->parts & CANVAS) {
        OrrHudCanvas canvas = DEFAULTS(OrrHudCanvas, SCENE_HUD_CANVAS);
        canvas.menu = preset == ORR_NEW_MENU;
        orr_entity_set(world, node, SCENE_HUD_CANVAS, &canvas);
        return;
    }
    add_element(world, node, it);
    if (it->parts & LAYOUT) {
        OrrHudLayout layout = DEFAULTS(OrrHudLayout, SCENE_HUD_LAYOUT);
        layout.direction = preset == ORR_NEW_ROW ? ORR_HUD_ROW : ORR_HUD_COLUMN;
        layout.padding[0] = layout.padding[1] = it->padding;
        layout.scrolls = preset == ORR_NEW_SCROLL;
        orr_entity_set(world, node, SCENE_HUD_LAYOUT, &layout);
    }
    if (it->parts & PANEL) {
        OrrHudPanel panel = DEFAULTS(OrrHudPanel, SCENE_HUD_PANEL);
        panel.shadow = it->parts & WINDOW ? 24 : 0;
        orr_entity_set(world, node, SCENE_HUD_PANEL, &panel);
    }
    if (it->parts & IMAGE) {
        orr_entity_set(world, node, SCENE_HUD_IMAGE, NULL);
    }
    if (it->parts & LABEL) {
        add_label(world, node, preset, text);
    }
    if (it->parts & WIDGET) {
        add_widget(world, node, it->kind);
    }
    if (it->parts & WINDOW) {
        OrrHudWindow window = DEFAULTS(OrrHudWindow, SCENE_HUD_WINDOW);
        window.modal = preset == ORR_NEW_MODAL;
        orr_entity_set(world, node, SCENE_HUD_WINDOW, &window);
    }
}

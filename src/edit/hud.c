/// The Create > UI menu, and what an element is taken for.
#include "edit/hud.h"

#include "edit/verb.h"
#include "hud/presets.h"
#include "scene/shown.h"

_Static_assert(EDIT_LAST_HUD - EDIT_FIRST_HUD + 1 == HUD_PRESET_COUNT, "each preset is an object");

static bool has(const OrrWorld *world, OrrEntity entity, OrrComponent component) {
    return orr_entity_get(world, entity, component);
}

bool edit_hud_is_node(const OrrWorld *world, OrrEntity entity) {
    return has(world, entity, SCENE_HUD_ELEMENT) || has(world, entity, SCENE_HUD_CANVAS);
}

bool edit_hud_draws(const OrrWorld *world, OrrEntity element) {
    return has(world, element, SCENE_HUD_PANEL) || has(world, element, SCENE_HUD_IMAGE) ||
           has(world, element, SCENE_HUD_LABEL) || has(world, element, SCENE_HUD_WIDGET);
}

OrrHudPreset edit_hud_preset_of(const OrrWorld *world, OrrEntity node) {
    _Static_assert(ORR_NEW_TEXT_BOX - ORR_NEW_BUTTON == ORR_WIDGET_TEXT_BOX, "in the same order");
    const OrrHudCanvas *canvas = orr_entity_get(world, node, SCENE_HUD_CANVAS);
    const OrrHudWidget *widget = orr_entity_get(world, node, SCENE_HUD_WIDGET);
    const OrrHudWindow *window = orr_entity_get(world, node, SCENE_HUD_WINDOW);
    const OrrHudImage *image = orr_entity_get(world, node, SCENE_HUD_IMAGE);
    const OrrHudLabel *label = orr_entity_get(world, node, SCENE_HUD_LABEL);
    const OrrHudLayout *layout = orr_entity_get(world, node, SCENE_HUD_LAYOUT);
    if (canvas) {
        return canvas->menu ? ORR_NEW_MENU : ORR_NEW_CANVAS;
    }
    if (window) {
        return window->modal ? ORR_NEW_MODAL : ORR_NEW_WINDOW;
    }
    if (widget) {
        return (OrrHudPreset)(ORR_NEW_BUTTON + BASE_MIN(widget->kind, ORR_WIDGET_TEXT_BOX));
    }
    if (image) {
        return orr_entity_alive(world, image->camera) ? ORR_NEW_VIEWPORT : ORR_NEW_IMAGE;
    }
    if (label) {
        return label->rich ? ORR_NEW_RICH_TEXT : ORR_NEW_LABEL;
    }
    if (layout && layout->scrolls) {
        return ORR_NEW_SCROLL;
    }
    if (!layout || layout->direction == ORR_HUD_FREE || has(world, node, SCENE_HUD_PANEL)) {
        return ORR_NEW_PANEL;
    }
    return layout->direction == ORR_HUD_ROW ? ORR_NEW_ROW : ORR_NEW_COLUMN;
}

/// The first in the hierarchy of the nodes that show and have the component.
static OrrEntity first_with(OrrWorld *world, OrrComponent component) {
    OrrEntity first = ORR_NO_ENTITY;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{component}}}, &rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            if (scene_is_shown(world, rows.entities[i]) &&
                (!first.index || world_compare_order(world, rows.entities[i], first) < 0)) {
                first = rows.entities[i];
            }
        }
    }
    return first;
}

void edit_hud_furnish(OrrWorld *world, OrrEntity node, EditObject object, const char *text) {
    OrrHudPreset preset = (OrrHudPreset)(object - EDIT_FIRST_HUD);
    hud_preset_apply(world, node, preset, preset == ORR_NEW_TEXT_BOX ? NULL : text);
    if (preset == ORR_NEW_VIEWPORT) {
        OrrHudImage image = *(const OrrHudImage *)orr_entity_get(world, node, SCENE_HUD_IMAGE);
        image.camera = first_with(world, SCENE_CAMERA);
        orr_entity_set(world, node, SCENE_HUD_IMAGE, &image);
    }
}

bool edit_hud_holds_others(const OrrWorld *world, OrrEntity node) {
    return has(world, node, SCENE_HUD_CANVAS) || has(world, node, SCENE_HUD_LAYOUT) ||
           !edit_hud_draws(world, node) || edit_hud_preset_of(world, node) == ORR_NEW_PANEL;
}

/// An element goes into a selected container, after any other selected element, or else into the
/// first canvas.
static bool run_create(const ScriptCall *call) {
    const EditDocument *document = call->context;
    OrrWorld *world = document->world;
    OrrEntity active = edit_selection_active(document->selection);
    EditCommand command = {EDIT_CREATE, .object = EDIT_FIRST_HUD + call->row->variant};
    if (call->row->variant <= ORR_NEW_MENU) {
        command.parent = ORR_NO_ENTITY;
    } else if (!edit_hud_is_node(world, active)) {
        command.parent = first_with(world, SCENE_HUD_CANVAS);
    } else if (edit_hud_holds_others(world, active)) {
        command.parent = active;
    } else {
        command.parent = orr_entity_parent(world, active);
        command.before = orr_entity_next_sibling(world, active);
    }
    return edit_verb_submit(call, &command, 0, 0);
}

static const char *const helps[HUD_PRESET_COUNT] = {
    [ORR_NEW_CANVAS] = "Creates a layer of interface that covers the game's view.",
    [ORR_NEW_MENU] = "Creates a canvas whose widgets follow the keyboard and gamepads.",
    [ORR_NEW_ROW] = "Creates a container that puts its children side by side.",
    [ORR_NEW_COLUMN] = "Creates a container that stacks its children.",
    [ORR_NEW_PANEL] = "Creates a column with a background.",
    [ORR_NEW_SCROLL] = "Creates a column that scrolls when its children don't fit.",
    [ORR_NEW_IMAGE] = "Creates an element that shows a texture.",
    [ORR_NEW_VIEWPORT] = "Creates an element that shows what a camera sees.",
    [ORR_NEW_LABEL] = "Creates a line of text.",
    [ORR_NEW_RICH_TEXT] = "Creates text that wraps, and reads markup.",
    [ORR_NEW_BUTTON] = "Creates a button.",
    [ORR_NEW_CHECKBOX] = "Creates a box to check.",
    [ORR_NEW_RADIO] = "Creates one of a set of choices.",
    [ORR_NEW_TAB] = "Creates a tab, which can show a page.",
    [ORR_NEW_SLIDER] = "Creates a slider.",
    [ORR_NEW_BAR] = "Creates a bar that shows a value, such as health.",
    [ORR_NEW_TEXT_BOX] = "Creates a box to type in.",
    [ORR_NEW_WINDOW] = "Creates a panel with a title bar.",
    [ORR_NEW_MODAL] = "Creates a window that keeps input from what is behind it.",
};

void edit_register_hud_verbs(ScriptTable *table) {
    enum { FIRST_ORDER = 340 }; // The submenu goes between the effects and the zones.
    Buffer name = {0};
    for (int preset = 0; preset < HUD_PRESET_COUNT; preset++) {
        const HudPresetInfo *info = hud_preset_info((OrrHudPreset)preset);
        int group = (preset >= ORR_NEW_ROW) + (preset >= ORR_NEW_IMAGE) +
                    (preset >= ORR_NEW_BUTTON) + (preset >= ORR_NEW_WINDOW);
        name.size = 0;
        base_buffer_format(&name, "create-ui-%s", info->name);
        ScriptRow row = {.name = orr_name_text(orr_name(base_buffer_text(&name))),
                         .title = info->title,
                         .menu = "Create/UI",
                         .order = FIRST_ORDER + 100 * group + preset,
                         .icon = info->icon,
                         .help = helps[preset],
                         .run = run_create,
                         .variant = preset};
        script_table_add(table, &row, 1, NULL);
    }
    base_buffer_free(&name);
}

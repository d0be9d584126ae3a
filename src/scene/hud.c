#include "scene/hud.h"

#include "scene/schema.h"

#define LENGTH .min = 0, .max = 1e5f
#define SIGNED .min = -1e5f, .max = 1e5f
#define FONT .refers_to = SCENE_FONT_EXTENSIONS
#define STATE(member, ...) ORR_FIELD(SceneHudState, member, __VA_ARGS__, .storage = ORR_RUNTIME)

static const OrrField canvas_fields[] = {
    ORR_FIELD(OrrHudCanvas, size, ORR_VEC2, .min = 16, .max = 1e5f,
              .help = "The size of view that it was designed for"),
    ORR_FIELD(OrrHudCanvas, scaling, ORR_ENUM, OPTIONS("fit", "height", "pixels"),
              .help = "Keeps all of that size in view, or its height, or never scales"),
    ORR_FIELD(OrrHudCanvas, layer, ORR_I32, .help = "Higher ones are in front"),
    ORR_FIELD(OrrHudCanvas, menu, ORR_BOOL,
              .help = "While it shows, keys and gamepads move the focus among its widgets"),
    ORR_FIELD(OrrHudCanvas, accent, ORR_VEC4, COLOR, .help = "Of what is chosen or focused"),
    ORR_FIELD(OrrHudCanvas, font, ORR_NAME, FONT, .help = "For the labels that name none"),
};

static const OrrField element_fields[] = {
    ORR_FIELD(OrrHudElement, anchor, ORR_VEC2, .min = 0, .max = 1,
              .help = "The point that it shares with its parent: 0, 0 is the top left"),
    ORR_FIELD(OrrHudElement, offset, ORR_VEC2, SIGNED, .help = "To the right, and down"),
    ORR_FIELD(OrrHudElement, size, ORR_VEC2, SIGNED,
              .help = "Added to the fill. Where both are 0, it fits its contents"),
    ORR_FIELD(OrrHudElement, fill, ORR_VEC2, .min = 0, .max = 100,
              .help = "A part of the parent's size, or along a row or column of the spare room"),
    ORR_FIELD(OrrHudElement, opacity, ORR_F32, FRACTION, .help = "Of its descendants too"),
    ORR_FIELD(OrrHudElement, disabled, ORR_BOOL, .help = "Dims it, and its widgets take no input"),
    ORR_FIELD(OrrHudElement, click_through, ORR_BOOL, .help = "The pointer passes it by"),
};

static const OrrField layout_fields[] = {
    ORR_FIELD(OrrHudLayout, direction, ORR_ENUM, OPTIONS("free", "row", "column"),
              .help = "Free leaves each child at its anchor"),
    ORR_FIELD(OrrHudLayout, padding, ORR_VEC2, LENGTH, .help = "At the sides, and above and below"),
    ORR_FIELD(OrrHudLayout, gap, ORR_F32, LENGTH, .when = "direction=row|column"),
    ORR_FIELD(OrrHudLayout, justify, ORR_F32, FRACTION, .when = "direction=row|column",
              .help = "0 packs the children at the start, and 1 at the end"),
    ORR_FIELD(OrrHudLayout, scrolls, ORR_BOOL, .help = "Clips the children, and scrolls to them"),
    ORR_FIELD(OrrHudLayout, scroll, ORR_VEC2, .min = 0, .max = 1e7f, .help = "How far it has gone"),
};

static const OrrField panel_fields[] = {
    ORR_FIELD(OrrHudPanel, color, ORR_VEC4, COLOR),
    ORR_FIELD(OrrHudPanel, radius, ORR_F32, LENGTH, .help = "Of its corners"),
    ORR_FIELD(OrrHudPanel, border, ORR_F32, LENGTH),
    ORR_FIELD(OrrHudPanel, border_color, ORR_VEC4, COLOR),
    ORR_FIELD(OrrHudPanel, shadow, ORR_F32, LENGTH, .help = "How far it spreads"),
};

static const OrrField image_fields[] = {
    ORR_FIELD(OrrHudImage, texture, ORR_ENTITY, .refers_to = "texture"),
    ORR_FIELD(OrrHudImage, camera, ORR_ENTITY, .refers_to = "camera",
              .help = "Shows what this sees, in place of a texture"),
    ORR_FIELD(OrrHudImage, color, ORR_VEC4, COLOR),
    ORR_FIELD(OrrHudImage, region, ORR_VEC4, .min = 0, .max = 1,
              .help = "The part to show: left, top, width and height"),
    ORR_FIELD(OrrHudImage, slice, ORR_F32, .min = 0, .max = 0.5f, .hint = ORR_HINT_SLIDER,
              .help = "The part of each side that is a corner, and doesn't stretch"),
    ORR_FIELD(OrrHudImage, slice_size, ORR_F32, LENGTH, .help = "How big those corners are drawn"),
    ORR_FIELD(OrrHudImage, radius, ORR_F32, LENGTH, .help = "Rounds an image that isn't sliced"),
};

static const OrrField label_fields[] = {
    ORR_FIELD(OrrHudLabel, text, ORR_TEXT, .help = "Translated, if it is a key of strings.csv"),
    ORR_FIELD(OrrHudLabel, font, ORR_NAME, FONT),
    ORR_FIELD(OrrHudLabel, size, ORR_F32, .min = 1, .max = 500),
    ORR_FIELD(OrrHudLabel, color, ORR_VEC4, COLOR),
    ORR_FIELD(OrrHudLabel, align, ORR_ENUM, OPTIONS("start", "center", "end")),
    ORR_FIELD(OrrHudLabel, bold, ORR_BOOL),
    ORR_FIELD(OrrHudLabel, wraps, ORR_BOOL, .help = "Breaks lines at the element's width"),
    ORR_FIELD(OrrHudLabel, rich, ORR_BOOL, .help = "Reads markup, such as [b]bold[/b]"),
    ORR_FIELD(OrrHudLabel, outline, ORR_F32, .min = 0, .max = 20),
    ORR_FIELD(OrrHudLabel, outline_color, ORR_VEC4, COLOR),
};

static const OrrField widget_fields[] = {
    ORR_FIELD(OrrHudWidget, kind, ORR_ENUM,
              OPTIONS("button", "checkbox", "radio", "tab", "slider", "bar", "text_box")),
    ORR_FIELD(OrrHudWidget, event, ORR_NAME,
              .when = "kind=button|checkbox|radio|tab|slider|text_box",
              .help = "What it sends, in place of \"clicked\" or \"changed\""),
    ORR_FIELD(OrrHudWidget, value, ORR_F32, .help = "1 is checked or chosen"),
    ORR_FIELD(OrrHudWidget, min, ORR_F32, .when = "kind=slider|bar"),
    ORR_FIELD(OrrHudWidget, max, ORR_F32, .when = "kind=slider|bar"),
    ORR_FIELD(OrrHudWidget, step, ORR_F32, LENGTH, .when = "kind=slider", .help = "0 is smooth"),
    ORR_FIELD(OrrHudWidget, page, ORR_ENTITY, .refers_to = "hud_element",
              .when = "kind=checkbox|radio|tab", .help = "Shows only while this is chosen"),
    ORR_FIELD(OrrHudWidget, placeholder, ORR_TEXT, .when = "kind=text_box",
              .help = "Shown while it is empty"),
    ORR_FIELD(OrrHudWidget, limit, ORR_U32, .min = 1, .max = 65536, .when = "kind=text_box",
              .help = "The most characters that it takes"),
    ORR_FIELD(OrrHudWidget, order, ORR_I32,
              .help = "Focus goes from low to high, and among equals by the hierarchy"),
    ORR_FIELD(OrrHudWidget, accent, ORR_VEC4, COLOR,
              .help = "Unless it is clear, this takes the place of the canvas's"),
};

static const OrrField window_fields[] = {
    ORR_FIELD(OrrHudWindow, modal, ORR_BOOL, .help = "Nothing behind it takes input"),
    ORR_FIELD(OrrHudWindow, movable, ORR_BOOL, .help = "By its title bar"),
    ORR_FIELD(OrrHudWindow, closable, ORR_BOOL, .help = "By its cross, Escape or a gamepad's B"),
};

static const OrrField drag_fields[] = {
    ORR_FIELD(OrrHudDrag, gives, ORR_NAME, .help = "It can be dragged, as a thing of this kind"),
    ORR_FIELD(OrrHudDrag, takes, ORR_NAME, .help = "Things of this kind can be dropped on it"),
    ORR_FIELD(OrrHudDrag, adopts, ORR_BOOL, .help = "They then become its children"),
};

static const OrrField state_fields[] = {
    STATE(hovered, ORR_ENTITY),
    STATE(pressed, ORR_ENTITY),
    STATE(focused, ORR_ENTITY),
    STATE(grip, ORR_ENUM, OPTIONS("body", "title", "close", "scroll_x", "scroll_y", "carried")),
    STATE(grab, ORR_VEC2),
    STATE(carry, ORR_VEC2),
    STATE(ringed, ORR_BOOL),
    STATE(reveals, ORR_BOOL),
    STATE(caret, ORR_U32),
    STATE(mark, ORR_U32),
    STATE(text_scroll, ORR_F32),
    STATE(language, ORR_NAME),
    STATE(behind, ORR_ENTITY, .list = true),
};

static const OrrHudCanvas canvas_defaults = {.size = {1280, 720},
                                             .accent = {0.07f, 0.26f, 0.9f, 1}};
static const OrrHudElement element_defaults = {.opacity = 1};
static const OrrHudLayout layout_defaults = {.direction = ORR_HUD_COLUMN, .gap = 10};
static const OrrHudPanel panel_defaults = {.color = {0.011f, 0.013f, 0.019f, 0.96f},
                                           .radius = 12,
                                           .border = 1,
                                           .border_color = {0.05f, 0.056f, 0.075f, 1}};
static const OrrHudImage image_defaults = {
    .color = {1, 1, 1, 1}, .region = {0, 0, 1, 1}, .slice_size = 16};
static const OrrHudLabel label_defaults = {
    .size = 20, .color = {0.87f, 0.88f, 0.91f, 1}, .outline_color = {0, 0, 0, 0.7f}};
static const OrrHudWidget widget_defaults = {.max = 1, .limit = 256};
static const OrrHudWindow window_defaults = {.movable = true, .closable = true};
static const OrrHudDrag drag_defaults = {.adopts = true};

#define COMPONENT(name, Struct)                                                                    \
    "hud_" #name, ORR_FIELDS(Struct, name##_fields), .defaults = &name##_defaults, .group = "UI"

static const OrrComponentDesc components[] = {
    {COMPONENT(canvas, OrrHudCanvas), .icon = "monitor",
     .help = "Covers the view, and shows the elements below it"},
    {COMPONENT(element, OrrHudElement), .icon = "vector-rectangle",
     .help = "A rectangle on a canvas"},
    {COMPONENT(layout, OrrHudLayout), .icon = "view-agenda",
     .help = "Puts an element's children in a row or column, or scrolls them"},
    {COMPONENT(panel, OrrHudPanel), .icon = "checkbox-blank",
     .help = "A box behind an element's contents"},
    {COMPONENT(image, OrrHudImage), .icon = "image", .help = "A texture, or what a camera sees"},
    {COMPONENT(label, OrrHudLabel), .icon = "format-text", .help = "An element's text"},
    {COMPONENT(widget, OrrHudWidget), .icon = "cursor-pointer",
     .help = "Makes an element a button, a slider, a text box or the like"},
    {COMPONENT(window, OrrHudWindow), .icon = "application",
     .help = "Gives an element a title bar"},
    {COMPONENT(drag, OrrHudDrag), .icon = "drag", .help = "Drag and drop"},
    {"hud_state", ORR_FIELDS(SceneHudState, state_fields), .flags = ORR_COMPONENT_FIXED,
     .icon = "cursor-default", .group = "UI", .help = "What the player is pointing at and using"},
};

void scene_hud_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_HUD_CANVAS, components, ORR_COUNT(components));
}

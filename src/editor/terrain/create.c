#include "base/math.h"
#include "edit/terrain.h"
#include "editor/terrain/tools.h"
#include "ui/fields.h"
#include "ui/widgets.h"

enum { CARD_WIDTH = 280, CARD_ROWS = 7 };

typedef enum Source { NOISE, FLAT, HEIGHTMAP } Source;

typedef struct Draft {
    bool has_defaults;
    int source;
    TerrainFile heightmap;
    int samples; ///< Among `sample_counts`.
    float size, height;
    double seed;
    vec3s position;
} Draft;

static const char *const sample_counts[] = {"65",   "129",  "257",  "513",
                                            "1025", "2049", "4097", NULL};

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    Draft *draft = state;
    if (!draft->has_defaults) {
        *draft = (Draft){true, .samples = 2, .size = 256, .height = 40};
    }
    RenderHit hit;
    if ((pointer->pressed || pointer->held) &&
        viewport_tool_surface(view, pointer->position, &hit)) {
        draft->position = hit.position;
    }
}

static void create(Viewport *view, Draft *draft) {
    const LevelTerrainDesc desc = {.is_flat = draft->source == FLAT,
                                   .samples = (SCENE_TILE_CELLS << draft->samples) + 1,
                                   .size = draft->size,
                                   .height = draft->height,
                                   .seed = (uint32_t)draft->seed};
    EditCommand command = edit_terrain_create(
        &desc, draft->source == HEIGHTMAP ? orr_name_text(draft->heightmap.path) : NULL);
    command.position = &draft->position;
    edit_post(view->panel->document, &command);
    viewport_tool_choose(view, &terrain_brush_tool);
}

static void length_row(Ui *ui, const char *label, const char *help, float *value, double most) {
    ui_begin_property(ui, label, help);
    ui_float(ui, label, value, (UiNumber){1, most, .speed = 0.5, .decimals = 1, .unit = "m"});
    ui_end_property(ui);
}

static void settings(Panel *panel, Draft *draft) {
    static const char *const sources[] = {"Noise", "Flat", "Heightmap", NULL};
    Ui *ui = panel->ui;
    ui_segments(ui, "Source", &draft->source, sources, NULL);
    ui_begin_property(ui, "Samples", "Heights along the longer side");
    ui_combo(ui, "Samples", &draft->samples, sample_counts);
    ui_end_property(ui);
    length_row(ui, "Size", "Of the longer side", &draft->size, 1e5);
    ui_begin_disabled(ui, draft->source == FLAT);
    length_row(ui, "Height", "From valleys to peaks, or from black to white", &draft->height,
               16000);
    if (draft->source == HEIGHTMAP) {
        ui_begin_property(ui, "Heightmap", "An image of 8 or 16 bits, in which white is high");
        terrain_file_button(panel, &draft->heightmap, "Heightmap", "image", ASSET_IMAGE_EXTENSIONS);
    } else {
        ui_begin_property(ui, "Seed", "Each gives other hills");
        ui_number(ui, "Seed", &draft->seed, (UiNumber){0, UINT32_MAX, .integer = true});
    }
    ui_end_property(ui);
    ui_end_disabled(ui);
}

static void draw_ghost(const Viewport *view, const Draft *draft) {
    float half = draft->size / 2, height = draft->source == FLAT ? 0 : draft->height;
    float low = draft->source == NOISE ? -height / 2 : 0;
    viewport_draw_ghost(view, (SceneBounds){{{-half, low, -half}}, {{half, low + height, half}}},
                        glms_translate_make(draft->position), UI_COLOR_ACCENT);
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    Draft *draft = state;
    Ui *ui = view->panel->ui;
    draw_ghost(view, draft);
    if (pointer->hovered) {
        editor_set_hint(view->panel->editor, "Click to choose where the terrain's middle goes");
    }
    UiRect card = {view->rect.x + UI_PADDING, view->rect.y + UI_PADDING, CARD_WIDTH,
                   CARD_ROWS * (UI_ROW_HEIGHT + UI_GAP) + 2 * UI_PADDING};
    ui_draw_rect(ui, card, UI_COLOR_POPUP, UI_RADIUS);
    ui_next_rect(ui, card);
    ui_begin_region(ui, "New Terrain", card.width, card.height, UI_REGION_PADDED | UI_REGION_FIXED);
    ui_heading(ui, "New Terrain");
    settings(view->panel, draft);
    const UiButton primary = {.kind = UI_BUTTON_PRIMARY};
    if (ui_button(ui, "Cancel")) {
        viewport_tool_choose(view, NULL);
    }
    ui_same_line_right(ui, ui_button_width(ui, "Create", primary));
    ui_begin_disabled(ui, draft->source == HEIGHTMAP && !draft->heightmap.path);
    if (ui_button_with(ui, "Create", primary)) {
        create(view, draft);
    }
    ui_end_disabled(ui);
    ui_end_region(ui);
}

static void forget(void *state) {
    terrain_file_forget(&((Draft *)state)->heightmap);
}

const ViewportToolDesc terrain_create_tool = {
    .row = {"new-terrain", "Terrain…", "Create", 320, "terrain",
            .help = "Creates a terrain from noise or a heightmap"},
    .no_button = true,
    .state_size = sizeof(Draft),
    .use = use,
    .draw = draw,
    .close = forget,
};

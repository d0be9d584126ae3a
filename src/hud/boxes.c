/// Which entities show, and in what order.
#include "hud/state.h"
#include "scene/library.h"

#include <string.h>

static bool is_revealed(const Hud *hud, OrrEntity node) {
    return orr_entity_alive(hud->world, hud->revealed) &&
           world_is_within(hud->world, hud->revealed, node);
}

static bool is_hidden(const Hud *hud, OrrEntity node) {
    const SceneVisibility *visibility = orr_entity_get(hud->world, node, SCENE_VISIBILITY);
    return visibility && !visibility->visible && !is_revealed(hud, node);
}

/// SCENE_SHOWN would tell of the last update of transforms, and this tells of now.
static bool shows(const Hud *hud, OrrEntity node, OrrEntity scene) {
    while (node.index && !orr_entity_equal(node, scene) && !is_hidden(hud, node)) {
        node = orr_entity_parent(hud->world, node);
    }
    return node.index && orr_entity_equal(node, scene);
}

static bool is_behind(const OrrWorld *world, OrrEntity a, OrrEntity b) {
    const OrrHudCanvas *first = orr_entity_get(world, a, SCENE_HUD_CANVAS);
    const OrrHudCanvas *second = orr_entity_get(world, b, SCENE_HUD_CANVAS);
    return first->layer != second->layer ? first->layer < second->layer
                                         : world_compare_order(world, a, b) < 0;
}

bool hud_find_canvases(Hud *hud) {
    OrrWorld *world = hud->world;
    EntityArray found = {0};
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_HUD_CANVAS}}}, &rows);) {
        for (const OrrEntity *each = rows.entities; each < rows.entities + rows.count; each++) {
            if (!shows(hud, *each, scene_active(world))) {
                continue;
            }
            size_t place = found.count;
            while (place && is_behind(world, *each, found.items[place - 1])) {
                place--;
            }
            base_array_insert(&found, place, *each);
        }
    }
    bool changed = found.count != hud->canvases.count ||
                   (found.count && memcmp(found.items, hud->canvases.items,
                                          found.count * sizeof *found.items) != 0);
    base_array_free(&hud->canvases);
    hud->canvases = found;
    return changed;
}

typedef struct Collector {
    Hud *hud;
    Map pages; ///< For each page's entity, whether a widget has it open.
    EntityArray modals;
} Collector;

static void find_pages(Collector *collector) {
    OrrWorld *world = collector->hud->world;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_HUD_WIDGET}}}, &rows);) {
        const OrrHudWidget *widgets = rows.columns[0];
        for (const OrrHudWidget *each = widgets; each < widgets + rows.count; each++) {
            uint64_t key = world_entity_key(each->page);
            if (key && (each->value != 0 || !base_map_find(&collector->pages, key))) {
                base_map_put(&collector->pages, key, each->value != 0);
            }
        }
    }
}

static bool is_left_out(const Collector *collector, OrrEntity node) {
    const uint64_t *open = base_map_find(&collector->pages, world_entity_key(node));
    return (open && !*open && !is_revealed(collector->hud, node)) ||
           is_hidden(collector->hud, node) ||
           orr_entity_get(collector->hud->world, node, SCENE_HUD_CANVAS);
}

static void add_box(Hud *hud, HudBox box) {
    box.end = (uint32_t)hud->boxes.count + 1;
    base_map_put(&hud->places, box.entity.index, hud->boxes.count);
    base_array_push(&hud->boxes, box);
}

static void add_element(Hud *hud, OrrEntity node, const HudBox *parent) {
    const OrrHudElement *element = orr_entity_get(hud->world, node, SCENE_HUD_ELEMENT);
    add_box(hud, (HudBox){node, hud_index(hud, parent), parent->canvas, .scale = parent->scale,
                          .opacity = parent->opacity * hud_clamp(element->opacity, 0, 1),
                          .disabled = parent->disabled || element->disabled});
}

static const HudBox *box_above(const Hud *hud, OrrEntity node) {
    const HudBox *box = NULL;
    while (!box) {
        node = orr_entity_parent(hud->world, node);
        box = hud_find(hud, node);
    }
    return box;
}

/// Nodes that aren't elements, such as the one that holds a prefab, are passed through.
static void add_descendants(Collector *collector, OrrEntity root) {
    Hud *hud = collector->hud;
    const OrrWorld *world = hud->world;
    for (OrrEntity each = orr_entity_first_child(world, root); each.index;) {
        const OrrHudWindow *window = orr_entity_get(world, each, SCENE_HUD_WINDOW);
        bool is_element = orr_entity_get(world, each, SCENE_HUD_ELEMENT);
        bool skips = is_left_out(collector, each);
        if (!skips && is_element && window && window->modal) {
            base_array_push(&collector->modals, each);
            skips = true;
        } else if (!skips && is_element) {
            add_element(hud, each, box_above(hud, each));
        } else if (!skips && !base_map_find(&hud->places, each.index)) {
            base_map_put(&hud->places, each.index, HUD_NO_BOX);
        }
        each = skips ? world_walk_past(world, each, root) : orr_entity_walk(world, each, root);
    }
}

static float scale_of(const Hud *hud, const OrrHudCanvas *canvas) {
    float across = hud->view[0] / hud_clamp(canvas->size[0], 16, 1e5f);
    float down = hud->view[1] / hud_clamp(canvas->size[1], 16, 1e5f);
    switch (canvas->scaling) {
    case ORR_HUD_FIT:
        return fminf(across, down);
    case ORR_HUD_HEIGHT:
        return down;
    case ORR_HUD_PIXELS:
        break;
    }
    return 1;
}

/// Modal windows come last, straight on the canvas, so that nothing there covers or clips them.
static void add_canvas(Collector *collector, OrrEntity canvas) {
    Hud *hud = collector->hud;
    uint32_t index = (uint32_t)hud->boxes.count;
    float scale = scale_of(hud, orr_entity_get(hud->world, canvas, SCENE_HUD_CANVAS));
    add_box(hud, (HudBox){canvas, index, index, .scale = scale * hud->zoom,
                          .rect.size = {hud->view[0] / scale, hud->view[1] / scale}, .opacity = 1});
    collector->modals.count = 0;
    add_descendants(collector, canvas);
    for (size_t i = 0; i < collector->modals.count; i++) {
        add_element(hud, collector->modals.items[i], &hud->boxes.items[index]);
        add_descendants(collector, collector->modals.items[i]);
    }
}

void hud_collect_boxes(Hud *hud) {
    Collector collector = {hud};
    hud->boxes.count = 0;
    base_map_free(&hud->places);
    find_pages(&collector);
    BASE_EACH (canvas, &hud->canvases) {
        add_canvas(&collector, *canvas);
    }
    HudBox *boxes = hud->boxes.items;
    for (size_t i = hud->boxes.count; i-- > 0;) {
        boxes[boxes[i].parent].end = BASE_MAX(boxes[boxes[i].parent].end, boxes[i].end);
    }
    base_map_free(&collector.pages);
    base_array_free(&collector.modals);
}

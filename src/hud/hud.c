/// Keeping the boxes in step with the world, and finding them.
#include "hud/state.h"
#include "scene/library.h"

#include <string.h>

Hud *hud_create(OrrWorld *world, AssetProject *project) {
    Hud *hud = BASE_NEW(MEMORY_GENERAL, Hud);
    *hud = (Hud){world, project, .zoom = 1, .is_stale = true, .revision = 1};
    return hud;
}

static void start_watching(Hud *hud) {
    hud->looks = world_watch_create(
        hud->world,
        &(WorldWatchDesc){{SCENE_HUD_CANVAS, SCENE_HUD_ELEMENT, SCENE_HUD_LAYOUT, SCENE_HUD_PANEL,
                           SCENE_HUD_IMAGE, SCENE_HUD_LABEL, SCENE_HUD_WIDGET, SCENE_HUD_WINDOW}});
    hud->tree =
        world_watch_create(hud->world, &(WorldWatchDesc){{SCENE_VISIBILITY}, .hierarchy = true});
    hud->states = world_watch_create(hud->world, &(WorldWatchDesc){{SCENE_HUD_STATE}});
}

void hud_destroy(Hud *hud) {
    if (!hud) {
        return;
    }
    world_watch_destroy(hud->looks);
    world_watch_destroy(hud->tree);
    world_watch_destroy(hud->states);
    hud_text_destroy(hud->text);
    hud_strings_destroy(hud->strings);
    base_array_free(&hud->canvases);
    base_array_free(&hud->boxes);
    base_array_free(&hud->quads);
    base_map_free(&hud->places);
    base_free(hud);
}

HudText *hud_text(Hud *hud) {
    if (!hud->text) {
        hud->text = hud_text_create(hud->project);
    }
    return hud->text;
}

HudStrings *hud_strings(Hud *hud) {
    if (!hud->strings) {
        hud->strings = hud_strings_create(hud->project);
    }
    return hud->strings;
}

SceneHudState hud_state(const OrrWorld *world) {
    const SceneHudState *state = orr_entity_get(world, scene_root(world), SCENE_HUD_STATE);
    return state ? *state : (SceneHudState){.ringed = true};
}

/// Whether a node that was on a canvas, or whose parent is, has been made, moved or hidden.
static bool tree_has_changed(Hud *hud) {
    WorldMarks marks = world_watch_take(hud->tree);
    for (size_t i = 0; hud->boxes.count && i < marks.count; i++) {
        OrrEntity node = world_entity_at(hud->world, marks.indices[i]);
        OrrEntity parent = orr_entity_parent(hud->world, node);
        if (base_map_find(&hud->places, marks.indices[i]) ||
            (parent.index && base_map_find(&hud->places, parent.index))) {
            return true;
        }
    }
    return false;
}

/// Returns whether the boxes may be out of date.
static bool take_marks(Hud *hud) {
    if (hud->world_version == world_version(hud->world) && !hud->is_stale) {
        return false;
    }
    hud->world_version = world_version(hud->world);
    bool changed = hud_find_canvases(hud) || hud->is_stale;
    hud->is_stale = false;
    if (!hud->looks && hud->canvases.count) {
        start_watching(hud);
    }
    if (hud->looks) {
        changed |= world_watch_take(hud->looks).count != 0;
        changed |= tree_has_changed(hud);
        hud->revision += world_watch_take(hud->states).count != 0;
    }
    return changed;
}

/// Returns whether fonts or translations have changed.
static bool follow_text(Hud *hud) {
    bool changed = false;
    OrrName language = hud->canvases.count ? hud_state(hud->world).language : 0;
    if (language && language != hud->language) {
        hud_strings_set_language(hud_strings(hud), orr_name_text(language));
        hud->language = language;
    }
    if (hud->text) {
        changed = hud_text_next_frame(hud->text);
        uint64_t version = hud_text_atlas(hud->text)->revision;
        hud->revision += hud->quads.count && version != hud->atlas_version;
        hud->atlas_version = version;
    }
    if (hud->strings) {
        uint64_t version = hud_strings_update(hud->strings);
        changed |= version != hud->strings_version;
        hud->strings_version = version;
    }
    return changed;
}

void hud_note_language(Hud *hud) {
    const char *language = hud->strings ? hud_strings_language(hud->strings) : "";
    if (*language) {
        SceneHudState state = hud_state(hud->world);
        state.language = hud->language = orr_name(language);
        orr_entity_set(hud->world, scene_root(hud->world), SCENE_HUD_STATE, &state);
    }
}

void hud_preview(Hud *hud, float zoom, OrrEntity revealed) {
    hud->is_stale |= zoom != hud->zoom || !orr_entity_equal(revealed, hud->revealed);
    hud->zoom = zoom;
    hud->revealed = revealed;
}

uint64_t hud_update(Hud *hud, float width, float height) {
    float view[2] = {fmaxf(width, 1), fmaxf(height, 1)};
    bool changed = view[0] != hud->view[0] || view[1] != hud->view[1];
    memcpy(hud->view, view, sizeof view);
    changed |= take_marks(hud);
    changed |= follow_text(hud);
    if (changed && (hud->canvases.count || hud->boxes.count)) {
        hud_collect_boxes(hud);
        hud_lay_out(hud);
        hud->revision++;
    }
    return hud->revision;
}

const HudBoxes *hud_boxes(const Hud *hud) {
    return &hud->boxes;
}

const HudBox *hud_find(const Hud *hud, OrrEntity entity) {
    const uint64_t *place = entity.index ? base_map_find(&hud->places, entity.index) : NULL;
    const HudBox *box = place && *place != HUD_NO_BOX ? &hud->boxes.items[*place] : NULL;
    return box && orr_entity_equal(box->entity, entity) ? box : NULL;
}

/// The usual sets of components, for the editor's Create menu and for orr_hud_create.
#pragma once

#include "scene/hud.h"

#define HUD_PRESET_COUNT (ORR_NEW_MODAL + 1)

typedef struct HudPresetInfo {
    const char *name;  ///< For scripts: "text-box".
    const char *title; ///< For people: "Text Box".
    const char *icon;
} HudPresetInfo;

const HudPresetInfo *hud_preset_info(OrrHudPreset preset);
/// Gives a node the components, set to suit the parent that it has. `text` may be NULL.
void hud_preset_apply(OrrWorld *world, OrrEntity node, OrrHudPreset preset, const char *text);

/// Keeps water and particles moving while the scene is being worked on, and then lets it rest.
#pragma once

#include "editor/editor.h"

typedef struct EffectsPreview {
    double clock;
    double until;      ///< In the interface's time.
    uint64_t versions; ///< Of the world and the selection, as last seen.
    bool is_awake;     ///< The clock advances,
    bool is_running;   ///< and something in view follows it.
} EffectsPreview;

/// After render_update, and ahead of render_set_time.
void effects_preview_update(Editor *editor);
/// Whether the pictures change on every frame for it.
bool effects_preview_is_running(const Editor *editor);
/// After the panels have drawn.
void effects_preview_schedule(Editor *editor);

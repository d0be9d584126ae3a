#include "editor/panels.h"

extern const PanelDesc editor_scene_panel;
extern const PanelDesc editor_game_panel;
extern const PanelDesc editor_hud_panel;
extern const PanelDesc editor_hierarchy_panel;
extern const PanelDesc editor_map_panel;
extern const PanelDesc editor_inspector_panel;
extern const PanelDesc editor_overview_panel;
extern const PanelDesc editor_activity_panel;
extern const PanelDesc editor_material_panel;
extern const PanelDesc editor_render_panel;
extern const PanelDesc editor_levels_panel;
extern const PanelDesc editor_library_panel;
extern const PanelDesc editor_project_panel;
extern const PanelDesc editor_resources_panel;
extern const PanelDesc editor_animation_panel;
extern const PanelDesc editor_history_panel;
extern const PanelDesc editor_console_panel;
extern const PanelDesc editor_play_edits_panel;
extern const PanelDesc editor_timeline_panel;
extern const PanelDesc editor_changes_panel;
extern const PanelDesc editor_systems_panel;
extern const PanelDesc editor_breakpoints_panel;
extern const PanelDesc editor_profiler_panel;
extern const PanelDesc editor_frame_debugger_panel;

const PanelDesc *const editor_built_in_panels[] = {
    &editor_scene_panel,
    &editor_game_panel,
    &editor_hud_panel,
    &editor_hierarchy_panel,
    &editor_map_panel,
    &editor_inspector_panel,
    &editor_overview_panel,
    &editor_activity_panel,
    &editor_material_panel,
    &editor_render_panel,
    &editor_levels_panel,
    &editor_library_panel,
    &editor_project_panel,
    &editor_resources_panel,
    &editor_history_panel,
    &editor_console_panel,
    &editor_play_edits_panel,
    &editor_timeline_panel,
    &editor_changes_panel,
    &editor_systems_panel,
    &editor_breakpoints_panel,
    &editor_profiler_panel,
    &editor_frame_debugger_panel,
    &editor_animation_panel,
    NULL,
};

/// The Scene panel as the editor sees it: its commands, preferences and settings.
#include "editor/viewport/view.h"

#include "editor/viewport/game.h"
#include "editor/viewport/tool.h"
#include "scene/transform.h"

static Viewport *view_of(const ScriptCall *call) {
    return editor_call_panel(call)->state;
}

static bool has_movable(const ScriptCall *call) {
    return viewport_anchor(view_of(call)).index != 0;
}

// Tools and switches

static bool choose_tool(const ScriptCall *call) {
    viewport_tool_choose(view_of(call), NULL);
    viewport_shared(view_of(call))->tool = (ViewportTool)call->row->variant;
    return true;
}

static bool is_tool(const ScriptCall *call) {
    return !viewport_tool(view_of(call)) &&
           viewport_shared(view_of(call))->tool == (ViewportTool)call->row->variant;
}

/// Those before GRID are the user's preferences, and the rest are each view's own settings.
typedef enum Switch {
    LOCAL,
    SNAP,
    SURFACE,
    MESHES_FIRST,
    GRID,
    SKY,
    SHADOWS,
    ICONS,
    MARKERS,
    PLAY_MARKERS,
    LIGHTS,
    CAMERAS,
    BOUNDS,
    SKELETONS,
    COLLIDERS,
    COLLIDER_BOUNDS,
    BRUSHES,
} Switch;

static const char *const switch_names[] = {
    [LOCAL] = "gizmo.local",
    [SNAP] = "snap.on",
    [SURFACE] = "snap.surface",
    [MESHES_FIRST] = "viewport.meshes_first",
    [GRID] = "grid",
    [SKY] = "sky",
    [SHADOWS] = "shadows",
    [ICONS] = "icons",
    [MARKERS] = "markers",
    [PLAY_MARKERS] = "play_markers",
    [LIGHTS] = "lights",
    [CAMERAS] = "cameras",
    [BOUNDS] = "bounds",
    [SKELETONS] = "skeletons",
    [COLLIDERS] = "colliders",
    [COLLIDER_BOUNDS] = "collider_bounds",
    [BRUSHES] = "brushes",
};

static Cvars *switch_home(const ScriptCall *call) {
    const Panel *panel = editor_call_panel(call);
    return call->row->variant < GRID ? panel->preferences : panel->settings;
}

static bool is_on(const ScriptCall *call) {
    return base_cvar_bool(switch_home(call), switch_names[call->row->variant]);
}

static bool flip(const ScriptCall *call) {
    base_cvar_set(switch_home(call), switch_names[call->row->variant], !is_on(call));
    return true;
}

static bool choose_shading(const ScriptCall *call) {
    base_cvar_set(editor_call_panel(call)->settings, "shading", call->row->variant);
    return true;
}

static bool is_shading(const ScriptCall *call) {
    return base_cvar_int(editor_call_panel(call)->settings, "shading") == call->row->variant;
}

// The camera

static bool frame_selection(const ScriptCall *call) {
    viewport_frame_selection(view_of(call));
    return true;
}

static bool frame_all(const ScriptCall *call) {
    viewport_frame_scene(view_of(call));
    return true;
}

static bool is_following(const ScriptCall *call) {
    return view_of(call)->navigation.following;
}

static bool follow(const ScriptCall *call) {
    view_of(call)->navigation.following = !is_following(call);
    return true;
}

static bool face(const ScriptCall *call) {
    viewport_face(view_of(call), (ViewportSide)call->row->variant);
    return true;
}

static bool is_orthographic(const ScriptCall *call) {
    return viewport_goal(view_of(call)).orthographic;
}

static bool toggle_projection(const ScriptCall *call) {
    viewport_toggle_projection(view_of(call));
    return true;
}

static bool has_active_node(const ScriptCall *call) {
    const Panel *panel = editor_call_panel(call);
    return orr_entity_get(panel->world, edit_selection_active(panel->selection), SCENE_TRANSFORM);
}

static bool view_from_selection(const ScriptCall *call) {
    Viewport *view = view_of(call);
    if (!has_active_node(call)) {
        return orr_fail(call->error, "select a node to look from");
    }
    ViewportCamera goal = viewport_goal(view);
    OrrEntity active = edit_selection_active(view->panel->selection);
    viewport_camera_match(&goal, scene_world_matrix(view->panel->world, active));
    goal.orthographic = view->navigation.side_flattens = false;
    viewport_glide(view, goal);
    return true;
}

// Commands that change the scene

/// Frees the movers. A script's next line must see the result, and a menu must not make it.
static bool store(const ScriptCall *call, ViewportMovers *movers, const char *verb) {
    const Panel *panel = editor_call_panel(call);
    bool done = movers->nodes.count || orr_fail(call->error, "select a node that isn't locked");
    if (viewport_movers_changed(movers)) {
        EditCommand command = viewport_movers_command(movers, panel, verb);
        if (call->interactive) {
            edit_post(panel->document, &command);
        } else {
            done = edit_execute(panel->document, &command, call->error);
        }
    }
    viewport_movers_free(movers);
    return done;
}

static ViewportMovers selected_movers(const Panel *panel) {
    ViewportMovers movers = {0};
    viewport_movers_gather(&movers, panel->world, edit_selection_entities(panel->selection),
                           edit_selection_count(panel->selection));
    return movers;
}

static bool drop_to_surface(const ScriptCall *call) {
    ViewportMovers movers = selected_movers(editor_call_panel(call));
    viewport_drop_to_surface(view_of(call), &movers);
    return store(call, &movers, "Drop");
}

static bool align(const ScriptCall *call, ViewportMovers *movers) {
    Viewport *view = view_of(call);
    viewport_meet_scene(view); // It may have been behind another tab since the scene opened.
    ViewportCamera goal = viewport_goal(view);
    viewport_movers_align(movers, view->panel->world, viewport_camera_placement(&goal));
    return store(call, movers, "Align");
}

static bool align_selection(const ScriptCall *call) {
    ViewportMovers movers = selected_movers(editor_call_panel(call));
    return align(call, &movers);
}

static bool has_game_camera(const ScriptCall *call) {
    const Panel *panel = editor_call_panel(call);
    return viewport_is_movable(panel->world, viewport_game_camera(panel->editor));
}

static bool align_camera(const ScriptCall *call) {
    const Panel *panel = editor_call_panel(call);
    if (!has_game_camera(call)) {
        return orr_fail(call->error, "the Game panel has no camera, or it is locked");
    }
    OrrEntity camera = viewport_game_camera(panel->editor);
    ViewportMovers movers = {0};
    viewport_movers_gather(&movers, panel->world, &camera, 1);
    return align(call, &movers);
}

static bool create_camera(const ScriptCall *call) {
    // The camera doesn't exist until the queue is drained, but by then it is the selection.
    const EditCommand steps[] = {
        {EDIT_BEGIN_STEP, .label = "Create camera"},
        {EDIT_CREATE, .object = EDIT_CAMERA},
        {EDIT_SCRIPT, .text = "align-to-view", .table = call->table},
        {EDIT_END_STEP},
    };
    bool done = true;
    for (size_t i = 0; i < ORR_COUNT(steps); i++) {
        if (call->interactive) {
            edit_post(call->context, &steps[i]);
        } else if (done || steps[i].kind == EDIT_END_STEP) {
            done = edit_execute(call->context, &steps[i], call->error) && done;
        }
    }
    return done;
}

// clang-format off
#define TOOL(name, title, order, icon, key, tool, help_)                                           \
    {name, title, "View/Gizmo", order, icon, key, .help = (help_), .run = choose_tool,             \
     .checked = is_tool, .variant = (tool)}
#define SWITCH(name, title, menu, order, icon, key, which, help_)                                  \
    {name, title, menu, order, icon, key, .help = (help_), .run = flip, .checked = is_on,          \
     .variant = (which)}
#define SHADING(name, title, order, mode, help_)                                                   \
    {name, title, "View/Shading", order, .help = (help_), .run = choose_shading,                   \
     .checked = is_shading, .variant = (mode)}
#define SIDE(name, title, key, side)                                                               \
    {name, title, "View/Camera", 310 + (side), .shortcut = (key),                                  \
     .help = "Looks along an axis, without perspective", .run = face, .variant = (side)}

static const ScriptRow commands[] = {
    {"frame-selection", "Frame Selection", "View", 100, "image-filter-center-focus", "F",
     .help = "Fills the view with the selection", .run = frame_selection},
    {"frame-all", "Frame All", "View", 101, "crop-free", "Home",
     .help = "Fills the view with the whole scene", .run = frame_all},
    {"follow-selection", "Follow Selection", "View", 102, "crosshairs-gps", "Shift+F",
     .help = "Keeps the active node in view", .run = follow, .checked = is_following},

    {"view-orthographic", "Orthographic", "View/Camera", 200, .shortcut = "Pad 5",
     .help = "Turns perspective off or on", .run = toggle_projection, .checked = is_orthographic},
    SIDE("view-right", "Right View", "Pad 3", VIEWPORT_RIGHT),
    SIDE("view-left", "Left View", "Ctrl+Pad 3", VIEWPORT_LEFT),
    SIDE("view-top", "Top View", "Pad 7", VIEWPORT_TOP),
    SIDE("view-bottom", "Bottom View", "Ctrl+Pad 7", VIEWPORT_BOTTOM),
    SIDE("view-front", "Front View", "Pad 1", VIEWPORT_FRONT),
    SIDE("view-back", "Back View", "Ctrl+Pad 1", VIEWPORT_BACK),
    {"view-from-selection", "Align View to Selection", "View/Camera", 400, "eye", "Pad 0",
     .help = "Looks from the active node, the way that it faces",
     .run = view_from_selection, .enabled = has_active_node},
    {"align-camera-to-view", "Align Camera to View", "View/Camera", 401, "camera-switch",
     .help = "Moves the Game panel's camera to where the Scene view is",
     .run = align_camera, .enabled = has_game_camera},
    {"create-camera-at-view", "Create Camera at View", "View/Camera", 402, "video",
     .help = "Makes a camera that sees what the Scene view does", .run = create_camera},

    SHADING("shading-lit", "Lit", 201, RENDER_LIT, "Shows materials and lighting"),
    SHADING("shading-unlit", "Unlit", 202, RENDER_UNLIT, "Shows base colours alone"),
    SHADING("shading-wireframe", "Wireframe", 203, RENDER_WIREFRAME, "Shows triangles' edges"),
    SHADING("shading-normals", "Normals", 204, RENDER_NORMALS, "Shows normals as colours"),
    SWITCH("show-sky", "Sky", "View/Shading", 300, NULL, NULL, SKY,
           "Shows the sky behind the scene, in place of plain grey"),
    SWITCH("show-shadows", "Shadows", "View/Shading", 301, NULL, NULL, SHADOWS,
           "Draws shadows in this view"),

    SWITCH("show-grid", "Grid", "View/Overlays", 205, NULL, "G", GRID, "Shows the grid"),
    SWITCH("show-icons", "Icons", "View/Overlays", 206, NULL, NULL, ICONS,
           "Shows an icon to click on for each light, camera, probe and decal"),
    SWITCH("show-markers", "Markers While Editing", "View/Overlays", 207, NULL, NULL, MARKERS,
           "Shows an icon to click on for each node that has no mesh"),
    SWITCH("show-play-markers", "Markers in Play", "View/Overlays", 208, NULL, NULL, PLAY_MARKERS,
           "Shows an icon to click on for each node of a game that has no mesh"),
    SWITCH("pick-meshes-first", "Pick Meshes First", "View/Overlays", 209, "cube-send", NULL,
           MESHES_FIRST, "A click takes the mesh under an icon, if there is one"),
    SWITCH("show-light-ranges", "Light Ranges", "View/Overlays", 300, NULL, NULL, LIGHTS,
           "Shows the range or cone of every light, and not just of those selected"),
    SWITCH("show-frustums", "Camera Frustums", "View/Overlays", 301, NULL, NULL, CAMERAS,
           "Shows the frustum of every camera, and not just of those selected"),
    SWITCH("show-bounds", "Bounds", "View/Overlays", 302, NULL, NULL, BOUNDS,
           "Shows a box round each mesh of the selection"),
    SWITCH("show-skeletons", "Skeletons", "View/Overlays", 303, NULL, NULL, SKELETONS,
           "Shows the joints of skinned meshes"),
    SWITCH("show-colliders", "Colliders", "View/Overlays", 304, NULL, NULL, COLLIDERS,
           "Shows every collider, joint and centre of mass, and not just those selected"),
    SWITCH("show-collider-bounds", "Collider Bounds", "View/Overlays", 305, NULL, NULL,
           COLLIDER_BOUNDS, "Shows a box round each collider that is shown"),
    SWITCH("show-brushes", "Cutting Brushes", "View/Overlays", 306, NULL, NULL, BRUSHES,
           "Outlines the brushes that subtract or intersect"),

    TOOL("tool-select", "Select Tool", 210, "cursor-default-outline", "Q", VIEWPORT_SELECT,
         "Hides the gizmo"),
    TOOL("tool-move", "Move Tool", 211, "cursor-move", "W", VIEWPORT_MOVE,
         "Shows the gizmo that moves the selection"),
    TOOL("tool-rotate", "Rotate Tool", 212, "rotate-3d", "E", VIEWPORT_ROTATE,
         "Shows the gizmo that rotates the selection"),
    TOOL("tool-scale", "Scale Tool", 213, "arrow-expand", "R", VIEWPORT_SCALE,
         "Shows the gizmo that scales the selection"),
    SWITCH("gizmo-local", "Local Space", "View/Gizmo", 300, "cube-outline", "X", LOCAL,
           "Moves and rotates along the node's own axes, or the world's"),
    SWITCH("snap", "Snap", "View/Gizmo", 301, "magnet", "Y", SNAP,
           "Moves, rotates and scales in steps. Holding Ctrl reverses it"),
    SWITCH("snap-to-surfaces", "Move on Surfaces", "View/Gizmo", 302, "terrain", NULL, SURFACE,
           "The centre handle puts things on what is under the pointer. Holding Shift reverses it"),

    {"drop-to-surface", "Drop to Surface", "Edit", 600, "format-vertical-align-bottom", "End",
     .help = "Rests each selected node on what is beneath it",
     .run = drop_to_surface, .enabled = has_movable},
    {"align-to-view", "Align to View", "Edit", 601, "camera-switch", "Ctrl+Shift+F",
     .help = "Moves the selection to where the Scene view is, facing the same way",
     .run = align_selection, .enabled = has_movable},
};

static const char *const draft_names[] = {"On software drivers", "Always", "Never", NULL};

static const CvarDesc preferences[] = {
    {"viewport.fov", CVAR_NUMBER, "Viewport/Camera", "Field of view", "From top to bottom",
     .value = 45, .min = 10, .max = 120, .unit = "°"},
    {"viewport.turn_speed", CVAR_NUMBER, "Viewport/Camera", "Turn speed",
     "Multiplies how fast the mouse orbits and looks", .value = 1, .min = 0.1, .max = 5},
    {"viewport.fly_speed", CVAR_NUMBER, "Viewport/Camera", "Fly speed",
     "The share of the distance to the pivot that is flown in a second",
     .value = 0.6, .min = 0.05, .max = 10},
    {"viewport.middle_pans", CVAR_BOOL, "Viewport/Camera", "Middle button pans",
     "As in Unity. Otherwise it orbits, as in Blender and Godot"},
    {"viewport.zoom_to_pointer", CVAR_BOOL, "Viewport/Camera", "Zoom to pointer",
     "The wheel heads for what is under the pointer, not for the middle", .value = 1},
    {"viewport.glide", CVAR_BOOL, "Viewport/Camera", "Glide",
     "Framing and changing sides move the camera smoothly", .value = 1},
    {"viewport.meshes_first", CVAR_BOOL, .title = "Pick meshes first",
     .help = "A click takes the mesh under an icon, if there is one"},
    {"viewport.draft", CVAR_CHOICE, "Viewport/Quality", "Draft while moving",
     "Draws fewer pixels until the view comes to rest", .choices = draft_names},
    {"viewport.effects_time", CVAR_NUMBER, "Viewport/Quality", "Preview effects for",
     "Water and particles move for this long after a click or an edit", .value = 20, .min = 0,
     .max = 3600, .unit = "s"},
    {"viewport.pause_above", CVAR_NUMBER, "Viewport/Quality", "Pause above",
     "Without a GPU, a scene with more triangles than this is drawn only on request", .value = 2,
     .min = 0, .max = 10000, .unit = "million"},

    {"gizmo.local", CVAR_BOOL, .title = "Local space", .help = "The gizmo uses the node's axes"},
    {"snap.on", CVAR_BOOL, "Viewport/Snapping", "Snap", "Holding Ctrl reverses this"},
    {"snap.distance", CVAR_NUMBER, "Viewport/Snapping", "Grid", "The step of a move",
     .value = 0.5, .min = 0.0001, .max = 10000, .unit = "m"},
    {"snap.angle", CVAR_NUMBER, "Viewport/Snapping", "Angle", "The step of a rotation",
     .value = 15, .min = 0.1, .max = 180, .unit = "°"},
    {"snap.scale", CVAR_NUMBER, "Viewport/Snapping", "Scale", "The step of a scale factor",
     .value = 0.1, .min = 0.001, .max = 10},
    {"snap.surface", CVAR_BOOL, "Viewport/Snapping", "Move on surfaces",
     "The centre handle puts things on what is under the pointer. Holding Shift reverses this"},
};

static const char *const shading_names[] = {"lit", "unlit", "wireframe", "normals", NULL};

static const CvarDesc settings[] = {
    {"shading", CVAR_CHOICE, .choices = shading_names},
    {"sky", CVAR_BOOL, .value = 1},
    {"shadows", CVAR_BOOL, .value = 1},
    {"grid", CVAR_BOOL, .value = 1},
    {"icons", CVAR_BOOL, .value = 1},
    {"markers", CVAR_BOOL},
    {"play_markers", CVAR_BOOL, .value = 1},
    {"lights", CVAR_BOOL},
    {"cameras", CVAR_BOOL},
    {"bounds", CVAR_BOOL},
    {"skeletons", CVAR_BOOL},
    {"colliders", CVAR_BOOL},
    {"collider_bounds", CVAR_BOOL},
    {"brushes", CVAR_BOOL, .value = 1},
};
// clang-format on

const PanelDesc editor_scene_panel = {
    .name = VIEWPORT_PANEL_NAME,
    .icon = "cube-outline",
    .flags = UI_REGION_FIXED,
    .multiple = true,
    .state_size = sizeof(Viewport),
    .create = viewport_create,
    .open_document = viewport_open_document,
    .add_commands = viewport_tools_add_commands,
    .close_document = viewport_close_document,
    .update = viewport_update,
    .draw = viewport_draw,
    .spawn_position = viewport_spawn_position,
    .commands = commands,
    .command_count = ORR_COUNT(commands),
    .preferences = preferences,
    .preference_count = ORR_COUNT(preferences),
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};

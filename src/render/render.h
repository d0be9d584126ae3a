/// Draws a world. Each frame:
///
///     scene_transforms_update(transforms);
///     render_update(renderer);
///     render_view_draw(view, &settings);      // for each view, outside any GPU pass
///     ... show render_view_texture(view) ...
///     gpu_submit(gpu);
#pragma once

#include "asset/image.h"
#include "asset/project.h"
#include "gpu/gpu.h"
#include "scene/components.h"

/// What the renderers on one Gpu share: pipelines, the sky and decoded images.
typedef struct RenderDevice RenderDevice;
/// The GPU's copy of one world. An empty one costs next to nothing.
typedef struct Renderer Renderer;
/// A picture of a renderer's world.
typedef struct RenderView RenderView;
/// A panorama that lights a scene.
typedef struct RenderEnvironment RenderEnvironment;

/// `jobs` decodes images, and may be NULL. Destroy views, then renderers and environments, then
/// the device, then the Gpu. The functions that destroy accept NULL.
RenderDevice *render_device_create(Gpu *gpu, Jobs *jobs);
void render_device_destroy(RenderDevice *device);
/// What loads from now on is derived as the project asks, and kept in its cache. Accepts NULL.
void render_device_set_project(RenderDevice *device, AssetProject *project);

/// From an equirectangular image: radiance, or else sRGB pixels.
RenderEnvironment *render_environment_create(RenderDevice *device, const AssetImage *panorama);
void render_environment_destroy(RenderEnvironment *environment);

// Renderers.

/// Destroy it before its world.
Renderer *render_create(RenderDevice *device, OrrWorld *world);
void render_destroy(Renderer *renderer);
/// Catches up with the world, at the cost of what changed. Returns whether any picture may have.
bool render_update(Renderer *renderer);
/// Every view draws again, though nothing has changed.
void render_outdate_views(Renderer *renderer);
/// Has the next update read these entities' placements, which were written without a mark.
void render_mark_moved(Renderer *renderer, const uint32_t *indices, size_t count);
/// How many images and meshes are still being prepared. Keep calling render_update while any are.
size_t render_loading_count(const Renderer *renderer);
/// Whether some of them wait only for the next update, since each sends the GPU a bounded amount.
bool render_is_uploading(const Renderer *renderer);
/// Updates, and waits for all of them.
void render_finish_loading(Renderer *renderer);

/// While `on`, water and particles follow this clock in place of render_set_time's. Edits to an
/// emitter then show at once, and its burst repeats.
void render_preview_effects(Renderer *renderer, bool on, double seconds);
/// Whether a picture drawn since their clock last moved would change if it moved again.
bool render_effects_are_moving(const Renderer *renderer);

typedef enum RenderHighlight { RENDER_PLAIN, RENDER_SELECTED, RENDER_ACTIVE } RenderHighlight;

/// Outlines the node's own mesh, not its descendants', from the next update. It lasts until it
/// is changed or an update finds the entity gone.
void render_set_highlight(Renderer *renderer, OrrEntity node, RenderHighlight highlight);
/// Costs the number of highlights.
void render_clear_highlights(Renderer *renderer);

typedef enum RenderImageState {
    RENDER_IMAGE_LOADING,
    RENDER_IMAGE_READY,
    RENDER_IMAGE_BROKEN,
} RenderImageState;

typedef struct RenderImageInfo {
    RenderImageState state;
    GpuTexture texture; ///< Samples as the file's own values. The placeholder if broken.
    uint32_t width, height, levels;
} RenderImageInfo;

/// For previews of an image entity. The first call starts loading it. Ask again each frame.
RenderImageInfo render_image(Renderer *renderer, OrrEntity image);

typedef struct RenderStats {
    size_t instances; ///< Shown meshes, with each element of an instancing.
    size_t triangles; ///< In those, before culling.
    size_t primitives, batches, lights, images;
} RenderStats;

/// Times for each pass come from gpu_pass_times.
RenderStats render_stats(const Renderer *renderer);

// Views.

typedef struct RenderCamera {
    mat4s placement; ///< From the camera's space to the world's. It faces -Z. Scale is ignored.
    SceneProjection projection;
    float fov;         ///< Vertical. Defaults to 45 degrees.
    float half_height; ///< Of an orthographic view. Defaults to 1.
    float near;        ///< In perspective it defaults to focus / 100. Otherwise it may be negative.
    float far;         ///< Zero is unlimited, or 1000 times the focus if orthographic.
    float focus;       ///< How far off the subject is, which spreads shadows and the grid. 10.
} RenderCamera;

/// A perspective camera at `eye`, upright and focused on `target`.
RenderCamera render_camera_look_at(vec3s eye, vec3s target);
/// What a node with SCENE_CAMERA sees. The aspect is the view's.
RenderCamera render_camera_of_node(const OrrWorld *world, OrrEntity node);
/// Takes in the whole active scene, for a game that has no camera. It visits every node.
RenderCamera render_camera_overview(const OrrWorld *world);
/// From the world to clip space, where +Y is down and depth is 1 at the near plane.
mat4s render_camera_matrix(const RenderCamera *camera, float aspect);

typedef enum RenderMode { RENDER_LIT, RENDER_UNLIT, RENDER_WIREFRAME, RENDER_NORMALS } RenderMode;

/// Auto is the scene's choice. The rest are in the order of SceneToneMap.
typedef enum RenderToneMap {
    RENDER_TONE_MAP_AUTO,
    RENDER_ACES,
    RENDER_LINEAR,
    RENDER_REINHARD,
    RENDER_UNCHARTED2,
    RENDER_AGX,
    RENDER_NEUTRAL,
} RenderToneMap;

/// Auto is the scene's choice, or else low on a software driver and high on a GPU.
typedef enum RenderQuality {
    RENDER_QUALITY_AUTO,
    RENDER_QUALITY_LOW,
    RENDER_QUALITY_MEDIUM,
    RENDER_QUALITY_HIGH,
} RenderQuality;

typedef enum RenderBackground {
    RENDER_BACKGROUND_SKY, ///< The environment.
    RENDER_BACKGROUND_FLAT,
    RENDER_BACKGROUND_TRANSPARENT,
} RenderBackground;

typedef enum RenderGrid {
    RENDER_GRID_OFF,
    RENDER_GRID_XZ,
    RENDER_GRID_XY,
    RENDER_GRID_YZ
} RenderGrid;

/// In world space, hidden by what is in front of it.
typedef struct RenderLine {
    vec3s from, to;
    uint32_t color; ///< Display-encoded, as 0xAABBGGRR.
} RenderLine;

/// Zeroed fields take their defaults.
typedef struct RenderSettings {
    uint32_t width, height;
    RenderCamera camera;
    RenderMode mode;
    /// NULL is the procedural sky, which brings a sun to a scene with no directional light.
    const RenderEnvironment *environment;
    RenderBackground background;
    float background_color[3]; ///< Display-encoded, for RENDER_BACKGROUND_FLAT.
    RenderToneMap tone_map;
    float exposure; ///< In stops, on top of the scene's.
    RenderQuality quality;
    RenderGrid grid;
    float outline_width; ///< Of highlights, in pixels. Zero draws none; 2 suits most screens.
    const RenderLine *lines;
    size_t line_count;
    bool no_shadows, no_antialiasing, no_culling;
    bool no_effects; ///< Leaves out the scene's bloom, grading, vignette, grain and aberration.
} RenderSettings;

RenderView *render_view_create(Renderer *renderer);
void render_view_destroy(RenderView *view);
/// Whether the texture already shows these settings, as of the last update.
bool render_view_is_current(const RenderView *view, const RenderSettings *settings);
/// Does nothing and returns false if the view is current. The world must not have changed since
/// the last update.
bool render_view_draw(RenderView *view, const RenderSettings *settings);
/// Display-encoded GPU_RGBA8 with straight alpha. None before the first draw, and another
/// texture after a change of size.
GpuTexture render_view_texture(const RenderView *view);
/// Waits for the picture and copies it out, for asset_image_free.
AssetImage render_view_read(RenderView *view);
/// How many placed primitives culling left to the camera. Call it straight after a draw. It waits
/// for the GPU.
size_t render_view_count_drawn(RenderView *view);

// Picking uses the camera and size of the last draw, and waits for the GPU.

typedef enum RenderPickFlags {
    RENDER_PICK_SKIP_HIGHLIGHTED = 1 << 0,
    RENDER_PICK_LOCKED = 1 << 1, ///< Hits SCENE_LOCKED nodes, which are otherwise passed through.
} RenderPickFlags;

typedef struct RenderHit {
    OrrEntity entity; ///< None if the pixel shows no mesh.
    vec3s position;
    vec3s normal; ///< Of the face, on the camera's side.
} RenderHit;

/// The pixel counts from the top left, and may be outside the view.
RenderHit render_view_pick(RenderView *view, int x, int y, RenderPickFlags flags);
/// Appends, once each, the nodes that show between two corner pixels, which are both included.
void render_view_pick_rect(RenderView *view, int x0, int y0, int x1, int y1, RenderPickFlags flags,
                           EntityArray *entities);

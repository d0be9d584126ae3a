/// Draws a game's interface over a finished picture, so tone mapping and effects leave it alone.
///
///     hud_update(hud, width, height);
///     render_view_draw(view, &settings);
///     GpuTexture picture = render_hud_draw(
///         overlay, &(RenderHudDesc){hud, width, height, .behind = render_view_texture(view)});
#pragma once

#include "hud/hud.h"
#include "render/render.h"

/// The GPU's copy of one Hud's glyphs, and a view for each camera that it shows.
typedef struct RenderHud RenderHud;

/// Zeroed fields take their defaults.
typedef struct RenderHudDesc {
    Hud *hud; ///< Of the renderer's world, and the same on every draw.
    uint32_t width, height;
    GpuTexture behind; ///< Straight alpha, stretched to fit. None is transparent.
    /// Drawn to every time, and left opaque. None draws to a texture that is kept, and only when
    /// that would change.
    GpuTexture target;
    const HudQuads *under, *over; ///< More quads, with the same atlas.
    /// Where the game's screen lies, if not over the whole picture. Quads start at its corner, and
    /// `behind` fills just that, in front of `under`.
    HudRect frame;
    bool waits; ///< For its images, which otherwise appear once they have loaded.
} RenderHudDesc;

/// Destroy it before its renderer.
RenderHud *render_hud_create(Renderer *renderer);
/// Accepts NULL.
void render_hud_destroy(RenderHud *overlay);

/// Outside any GPU pass, and with the renderer up to date. Returns the picture, display-encoded
/// and with premultiplied alpha. With no quads and no target, that is `behind` itself.
GpuTexture render_hud_draw(RenderHud *overlay, const RenderHudDesc *desc);
/// Draws with no target, and copies the picture out with straight alpha, for asset_image_free.
/// There must be something `behind`, of the same size.
AssetImage render_hud_read(RenderHud *overlay, const RenderHudDesc *desc);

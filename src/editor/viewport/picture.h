/// A render view that is shown in a panel. It draws only when it would look different, and on a
/// software driver it draws coarse drafts for as long as the user keeps changing it.
/// A scene that would stall that driver for seconds at each change is drawn only on request.
#pragma once

#include "editor/panel.h"
#include "render/hud.h"

/// The choices of the preference "viewport.draft".
typedef enum ViewportDraft {
    VIEWPORT_DRAFT_AUTO,
    VIEWPORT_DRAFT_ALWAYS,
    VIEWPORT_DRAFT_NEVER,
} ViewportDraft;

typedef struct ViewportPicture {
    RenderView *view;
    Hud *hud; ///< NULL unless it shows the game's interface.
    RenderHud *overlay;
    /// Those of `wanted`. A pick draws it again, when the caller's own may have moved.
    BASE_ARRAY(RenderLine) lines;
    UiRect rect;
    RenderSettings wanted; ///< At full quality.
    bool draft;
    bool heavy;        ///< Its drafts leave out shadows.
    double changed_at; ///< When the draft last did.
    bool paused;
    /// A slow draw waits a frame, so that the panels and a word about it reach the screen first.
    bool requested, announced;
    uint32_t width, height; ///< Of the last draw.
    uint64_t draws;
} ViewportPicture;

void viewport_picture_open(ViewportPicture *picture, Renderer *renderer);
/// Has it show the game's interface over the scene, which stays sharp in a draft.
void viewport_picture_add_hud(ViewportPicture *picture, const Panel *panel);
void viewport_picture_close(ViewportPicture *picture);

/// Fills `rect`, which gives the settings their size. `busy` says that more changes are coming.
/// Observers see "Picture", with the number of times that it has been drawn.
void viewport_picture_show(ViewportPicture *picture, const Panel *panel, UiRect rect,
                           const RenderSettings *settings, bool busy);
/// Whether pictures are paused, since a software driver would take too long over each.
bool viewport_scene_is_too_heavy(const Panel *panel);
/// Ends a draft, so that picks are exact to the pixel.
void viewport_picture_refine(ViewportPicture *picture);

/// These take points of the screen. Before the first show, nothing is found.
RenderHit viewport_picture_pick(ViewportPicture *picture, UiPoint point, RenderPickFlags flags);
void viewport_picture_pick_rect(ViewportPicture *picture, UiRect rect, EntityArray *entities);

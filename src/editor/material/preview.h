/// Pictures of library objects: a material or a model to orbit, or an image to look into.
#pragma once

#include "editor/material/stage.h"
#include "editor/panel.h"

/// A zeroed preview is ready to use, and costs nothing until it has something to show.
typedef struct MaterialPreview {
    MaterialStage *stage;
    Renderer *renderer;
    RenderView *view;
    OrrEntity shown;
    float yaw, pitch, zoom; ///< From the starting view: radians, and doublings.
    int shape;              ///< Which of the buttons.
    int channel;            ///< Likewise: zero is all of them.
} MaterialPreview;

/// Call it before the document closes.
void material_preview_free(MaterialPreview *preview);

/// Shows the entity, if it has a picture, in part of the available space. Returns the rest.
UiRect material_preview(MaterialPreview *preview, Panel *panel, OrrEntity entity);

/// The image that an entity is, or that it shows if it is a texture. Otherwise none.
OrrEntity material_image_of(const OrrWorld *world, OrrEntity entity);

/// That image on the GPU. None if there is none, or while it is loading.
GpuTexture material_thumbnail(Panel *panel, OrrEntity entity);

#define MATERIAL_ALL_CHANNELS (-1)

/// Fits an image, or one channel of it, in a rectangle. An icon stands in until it has loaded.
void material_draw_image(Panel *panel, UiRect rect, OrrEntity image, int channel);

/// The interface on the GPU: showing textures in it, and painting its frames.
#pragma once

#include "gpu/gpu.h"
#include "ui/draw.h"

/// Shows a whole texture, which must last until the frame is painted. For a sharp picture give it
/// `rect.width * ui_scale(ui)` pixels, rounded.
void ui_draw_image(Ui *ui, UiRect rect, GpuTexture texture);

/// One of its channels, from 0 for red to 3 for alpha, as opaque grey.
void ui_draw_image_channel(Ui *ui, UiRect rect, GpuTexture texture, int channel);

typedef struct UiPainter UiPainter;

/// A painter serves one Ui.
UiPainter *ui_painter_create(Gpu *gpu);
void ui_painter_destroy(UiPainter *painter);

/// A digest of all that ui_paint would draw, the contents of textures included. A frame with the
/// same digest as the one on the screen needs no painting.
uint64_t ui_paint_digest(const UiPainter *painter, const Ui *ui);
/// Records a pass that clears `target` and draws the frame that last ended.
void ui_paint(UiPainter *painter, Ui *ui, GpuTexture target);

/// What the files of the Frame Debugger panel share. See docs/profiling.md.
#pragma once

#include "editor/panel.h"
#include "gpu/capture.h"
#include "ui/list.h"

/// How one of the chosen pass's images is being looked at.
typedef struct ImageView {
    int image;         ///< Among the pass's.
    GpuTexture source; ///< What the settings below were chosen for.
    int channels;      ///< RGB, or one of the four.
    int level, layer, sample;
    float range[2];
    bool fit_wanted;
    float zoom;     ///< 1 fits the picture.
    UiPoint center; ///< As shares of the image.

    GpuTexture picture;
    uint64_t drawn;  ///< A digest of what is in it.
    uint64_t probed; ///< A digest of where `values` are from.
    double values[4];
} ImageView;

typedef struct FrameDebugger {
    bool waiting; ///< For a capture that was asked for.
    GpuCapture *capture;
    size_t pass;
    UiList list;
    float list_width, list_height;
    int tab; ///< Of a panel that is too narrow for both the image and the state.
    ImageView view;
} FrameDebugger;

/// Stays with the same texture if the pass has it, and otherwise takes its first.
void frame_debugger_follow_pass(ImageView *view, const GpuCapturedPass *pass);
void frame_debugger_draw_image(Panel *panel, const GpuCapturedPass *pass, UiRect rect);
void frame_debugger_draw_state(Panel *panel, const GpuCapturedPass *pass, UiRect rect);
/// "Depth: 640 × 360 DEPTH32, 4 samples"
const char *frame_debugger_image_text(Ui *ui, const GpuCapturedImage *image);

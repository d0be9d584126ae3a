/// Makes small pictures of files: an image shrunk, a sound's waveform, a model or scene drawn.
///
/// It draws with a Gpu of its own, so that no frame of the editor waits for a picture. Any thread
/// may use a studio, but only one at a time.
#pragma once

#include "asset/project.h"
#include "asset/sound.h"
#include "render/render.h"

#include <stdatomic.h>

/// The longer side of a picture, in pixels.
enum { PROJECT_PICTURE_SIZE = 192 };

/// Set the first two, and zero the rest.
typedef struct ProjectStudio {
    AssetProject *project;
    bool null_gpu;
    Gpu *gpu; ///< Made when a model first needs it.
    RenderDevice *device;
} ProjectStudio;

void project_studio_free(ProjectStudio *studio);

/// A scene with nothing to see, or too large to be worth opening for this, gives an empty picture.
bool project_studio_picture(ProjectStudio *studio, const char *path, const atomic_bool *cancel,
                            AssetImage *picture, OrrError *error);

/// The loudest sample in each of `count` equal parts, from 0 to 1.
void project_sound_peaks(const AssetSound *sound, float *peaks, size_t count);

/// The Project panel's sound preview: one sound at a time, through the asset loader.
#pragma once

#include "asset/project.h"
#include "asset/sound.h"
#include "editor/editor.h"
#include "platform/playback.h"

enum { PROJECT_PEAK_COUNT = 96 };

/// A zeroed listener is ready to use. Paths are interned.
typedef struct ProjectListener {
    const char *path;
    OrrAsset *asset;
    uint32_t version; ///< Of the asset, when the peaks were measured.
    float peaks[PROJECT_PEAK_COUNT];
    bool waiting; ///< It is to play once it has loaded.
    Playback *playback;
} ProjectListener;

/// Loads the sound in place of the last, which stops. NULL only lets go of that.
void project_listener_hold(ProjectListener *listener, AssetProject *project, const char *path);
/// Plays it from the start, or stops it.
void project_listener_toggle(ProjectListener *listener, AssetProject *project, const char *path);
/// Every frame.
void project_listener_update(ProjectListener *listener, Editor *editor);

/// NULL unless one is held and has loaded.
const AssetSound *project_listener_sound(const ProjectListener *listener);
bool project_listener_plays(const ProjectListener *listener, const char *path);
/// How far it has played, from 0 to 1.
float project_listener_position(const ProjectListener *listener);

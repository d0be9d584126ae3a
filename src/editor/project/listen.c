#include "editor/project/listen.h"

#include "base/path.h"
#include "editor/panel.h"
#include "editor/project/studio.h"

static const double playhead_interval = 1.0 / 20;

static void stop(ProjectListener *listener) {
    platform_playback_stop(listener->playback);
    listener->playback = NULL;
    listener->waiting = false;
}

void project_listener_hold(ProjectListener *listener, AssetProject *project, const char *path) {
    if (path == listener->path) {
        return;
    }
    stop(listener);
    orr_asset_release(listener->asset);
    *listener = (ProjectListener){.path = path};
    if (path) {
        OrrAssetId id = asset_catalog_find(asset_project_catalog(project), path).id;
        listener->asset = orr_asset_acquire(asset_project_assets(project), id, ASSET_TYPE_SOUND);
    }
}

void project_listener_toggle(ProjectListener *listener, AssetProject *project, const char *path) {
    bool playing = project_listener_plays(listener, path);
    stop(listener);
    project_listener_hold(listener, project, path);
    listener->waiting = !playing;
}

const AssetSound *project_listener_sound(const ProjectListener *listener) {
    return listener->asset ? orr_asset_data(listener->asset) : NULL;
}

static void start(ProjectListener *listener, const AssetSound *sound, Editor *editor) {
    OrrError error;
    listener->playback = platform_playback_start(
        &(PlaybackDesc){sound->samples, sound->frames, sound->channels, sound->rate}, &error);
    if (!listener->playback) {
        editor_notify(editor, NOTICE_INFO, "%s can't be played: %s", base_path_name(listener->path),
                      error.message);
    }
}

void project_listener_update(ProjectListener *listener, Editor *editor) {
    const AssetSound *sound = project_listener_sound(listener);
    if (sound && listener->version != orr_asset_version(listener->asset)) {
        listener->version = orr_asset_version(listener->asset);
        project_sound_peaks(sound, listener->peaks, PROJECT_PEAK_COUNT);
    }
    if (listener->waiting && orr_asset_state(listener->asset) != ORR_ASSET_LOADING) {
        listener->waiting = false;
        if (sound) {
            start(listener, sound, editor);
        }
    }
    if (listener->playback && !platform_playback_remaining(listener->playback)) {
        stop(listener);
    }
    if (listener->playback) {
        ui_request_frame(editor_ui(editor), playhead_interval);
    }
}

bool project_listener_plays(const ProjectListener *listener, const char *path) {
    return listener->path == path && (listener->waiting || listener->playback);
}

float project_listener_position(const ProjectListener *listener) {
    const AssetSound *sound = project_listener_sound(listener);
    if (!listener->playback || !sound || !sound->frames) {
        return 0;
    }
    return fmaxf(1 - (float)platform_playback_remaining(listener->playback) / (float)sound->frames,
                 0);
}

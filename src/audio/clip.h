/// Sounds that are ready to play, each loaded once for each version of its file.
#pragma once

#include "asset/project.h"
#include "asset/sound.h"
#include "base/map.h"

#include <orrery/audio.h>

typedef struct AudioClip {
    AssetSound sound;  ///< With no samples, if it is streamed.
    OrrBlob *encoded;  ///< What is streamed, or NULL.
    double seconds;    ///< Zero if it couldn't be loaded.
    uint64_t hash;     ///< Of the file that was last tried.
    uint64_t revision; ///< Of the catalog, when that was last compared.
} AudioClip;

/// Set the first two, and zero the rest.
typedef struct AudioClips {
    AssetProject *project; ///< May be NULL.
    const char *folder;    ///< Where paths start.
    Map loaded;
    BASE_ARRAY(AudioClip *) all; ///< With earlier versions, which a voice may still have.
} AudioClips;

/// Never NULL. A sound that can't be played is one warning, which names `owner`, and an empty clip.
/// This waits for the file, since a sound's length decides in which tick it ends.
const AudioClip *audio_clips_get(AudioClips *clips, const OrrEmitter *emitter, const char *owner);
void audio_clips_free(AudioClips *clips);

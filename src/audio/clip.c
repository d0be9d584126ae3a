#include "audio/clip.h"

#include "base/blob.h"
#include "base/log.h"
#include "base/path.h"

/// Anything longer is decoded as it plays.
enum { LONGEST_DECODED_SECONDS = 10 };

static bool prepare(AudioClip *clip, OrrBlob *file, OrrError *error) {
    AssetSound *sound = &clip->sound;
    AssetSoundStream *stream = asset_sound_open(orr_blob_data(file), orr_blob_size(file), sound);
    bool is_long = stream && sound->frames > (size_t)sound->rate * LONGEST_DECODED_SECONDS;
    asset_sound_close(stream);
    if (!is_long && !asset_sound_decode(orr_blob_data(file), orr_blob_size(file), sound, error)) {
        return false;
    }
    if (sound->channels > 2) {
        return orr_fail(error, "it has %u channels, and only mono and stereo are played",
                        sound->channels);
    }
    if (!sound->frames || !sound->rate) {
        return orr_fail(error, "it has no samples");
    }
    clip->encoded = is_long ? orr_blob_retain(file) : NULL;
    clip->seconds = (double)sound->frames / sound->rate;
    return true;
}

static bool load(const AudioClips *clips, AudioClip *clip, const char *name, OrrError *error) {
    Arena arena = {0};
    Buffer contents = {.tag = MEMORY_FILES};
    const char *path = base_path_absolute(&arena, base_path_join(&arena, clips->folder, name));
    bool loaded = asset_vfs_read(clips->vfs, path, &contents, error);
    if (loaded) {
        OrrBlob *file = orr_blob_create(contents.data, contents.size);
        loaded = prepare(clip, file, error) || base_error_prefix(error, "%s", path);
        orr_blob_release(file);
    }
    base_buffer_free(&contents);
    base_arena_free(&arena);
    return loaded;
}

const AudioClip *audio_clips_get(AudioClips *clips, const OrrEmitter *emitter, const char *owner) {
    static const AudioClip nothing = {0};
    bool is_named = orr_name_length(emitter->sound) > 0;
    if (!is_named && !emitter->bytes) {
        return &nothing;
    }
    // A name has 32 bits, so the top one keeps the two kinds of key apart.
    uint64_t key = is_named ? emitter->sound : base_blob_hash(emitter->bytes) | (uint64_t)1 << 63;
    const uint64_t *found = base_map_find(&clips->loaded, key);
    if (found) {
        return (const AudioClip *)(uintptr_t)*found;
    }
    AudioClip *clip = BASE_NEW(MEMORY_FILES, AudioClip);
    base_map_put(&clips->loaded, key, (uintptr_t)clip);
    OrrError error;
    if (is_named ? !load(clips, clip, orr_name_text(emitter->sound), &error)
                 : !prepare(clip, emitter->bytes, &error)) {
        base_log(LOG_WARNING, "the emitter on \"%s\" is silent: %s", owner, error.message);
    }
    return clip;
}

void audio_clips_free(AudioClips *clips) {
    for (size_t i = 0; i < clips->loaded.capacity; i++) {
        if (clips->loaded.entries[i].key) {
            AudioClip *clip = (AudioClip *)(uintptr_t)clips->loaded.entries[i].value;
            asset_sound_free(&clip->sound);
            orr_blob_release(clip->encoded);
            base_free(clip);
        }
    }
    base_map_free(&clips->loaded);
}

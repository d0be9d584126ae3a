#include "audio/clip.h"

#include "base/blob.h"
#include "base/hash.h"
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

static const char *path_of(const AudioClips *clips, Arena *arena, OrrName name) {
    return base_path_absolute(arena, base_path_join(arena, clips->folder, orr_name_text(name)));
}

static bool load(const AudioClips *clips, AudioClip *clip, OrrName name, OrrError *error) {
    Arena arena = {0};
    Buffer contents = {.tag = MEMORY_FILES};
    const char *path = path_of(clips, &arena, name);
    AssetVfs *vfs = clips->project ? asset_project_vfs(clips->project) : NULL;
    bool loaded = asset_vfs_read(vfs, path, &contents, error);
    if (loaded) {
        OrrBlob *file = orr_blob_create(contents.data, contents.size);
        clip->hash = base_hash(contents.data, contents.size, 0);
        loaded = prepare(clip, file, error) || base_error_prefix(error, "%s", path);
        orr_blob_release(file);
    }
    base_buffer_free(&contents);
    base_arena_free(&arena);
    return loaded;
}

static bool has_new_file(const AudioClips *clips, AudioClip *clip, OrrName name) {
    if (!clips->project || !asset_project_is_watching(clips->project)) {
        return false;
    }
    AssetCatalog *catalog = asset_project_catalog(clips->project);
    uint64_t revision = asset_catalog_revision(catalog);
    if (revision == clip->revision) {
        return false;
    }
    Arena arena = {0};
    AssetInfo file = asset_catalog_find(catalog, path_of(clips, &arena, name));
    base_arena_free(&arena);
    bool is_new = file.id && file.hash != clip->hash;
    clip->revision = revision;
    clip->hash = is_new ? file.hash : clip->hash;
    return is_new;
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
    AudioClip *old = found ? (AudioClip *)(uintptr_t)*found : NULL;
    if (old && !(is_named && has_new_file(clips, old, emitter->sound))) {
        return old;
    }
    AudioClip *clip = BASE_NEW(MEMORY_FILES, AudioClip);
    clip->revision = UINT64_MAX; // So that a file outside the project comes to be followed.
    base_array_push(&clips->all, clip);
    OrrError error;
    bool loaded = is_named ? load(clips, clip, emitter->sound, &error)
                           : prepare(clip, emitter->bytes, &error);
    if (!loaded && old && old->seconds > 0) {
        base_log(LOG_WARNING, "%s. The last version stays.", error.message);
        return old;
    }
    if (!loaded) {
        base_log(LOG_WARNING, "the emitter on \"%s\" is silent: %s", owner, error.message);
    }
    base_map_put(&clips->loaded, key, (uintptr_t)clip);
    return clip;
}

void audio_clips_free(AudioClips *clips) {
    BASE_EACH (clip, &clips->all) {
        asset_sound_free(&(*clip)->sound);
        orr_blob_release((*clip)->encoded);
        base_free(*clip);
    }
    base_array_free(&clips->all);
    base_map_free(&clips->loaded);
}

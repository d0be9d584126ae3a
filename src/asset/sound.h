/// Sound files to samples: WAV, Ogg, MP3, FLAC and QOA. Safe on any thread.
#pragma once

#include "base/buffer.h"

/// Parted by spaces.
#define ASSET_SOUND_EXTENSIONS ".wav .ogg .oga .opus .mp3 .flac .qoa"
/// An asset type that every project has. Its data is an AssetSound.
#define ASSET_TYPE_SOUND "sound"

typedef struct AssetSound {
    const char *format; ///< Of the file: "WAV", "Ogg" and so on.
    uint32_t channels;
    uint32_t rate;    ///< Frames a second.
    size_t frames;    ///< A frame is one sample for each channel.
    int16_t *samples; ///< Frame after frame.
} AssetSound;

/// Whether the path ends in one of ASSET_SOUND_EXTENSIONS.
bool asset_path_is_sound(const char *path);

/// Tells the format by its first bytes. A file that is cut short fails, unless it is an MP3.
bool asset_sound_decode(const void *bytes, size_t size, AssetSound *sound, OrrError *error);
/// Reads and decodes a file. The error names it.
bool asset_sound_load(const char *path, AssetSound *sound, OrrError *error);
void asset_sound_free(AssetSound *sound);

/// A sound that is decoded a part at a time.
typedef struct AssetSoundStream AssetSoundStream;

/// Fills in all of `sound` but its samples. The bytes must outlive the stream. NULL for what only
/// asset_sound_decode can read or find fault with: QOA, an unknown length, or a damaged file.
AssetSoundStream *asset_sound_open(const void *bytes, size_t size, AssetSound *sound);
/// Returns how many frames there were, which is fewer than asked only at the end.
size_t asset_sound_read(AssetSoundStream *stream, int16_t *samples, size_t frames);
void asset_sound_seek(AssetSoundStream *stream, size_t frame);
/// Accepts NULL.
void asset_sound_close(AssetSoundStream *stream);

/// Writes 16-bit PCM.
bool asset_sound_save_wav(const AssetSound *sound, const char *path, OrrError *error);

#include "asset/sound.h"

#include "asset/qoa.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

/// As many as a WAV file can hold: over six hours of stereo at 48 kHz.
#define MOST_SAMPLES ((size_t)INT32_MAX - 64)

typedef struct Stream {
    const uint8_t *bytes;
    sf_count_t size, at;
} Stream;

static sf_count_t stream_size(void *user) {
    return ((Stream *)user)->size;
}

static sf_count_t stream_tell(void *user) {
    return ((Stream *)user)->at;
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *user) {
    Stream *stream = user;
    sf_count_t base = whence == SF_SEEK_SET ? 0 : whence == SF_SEEK_CUR ? stream->at : stream->size;
    return stream->at = base + BASE_CLAMP(offset, -base, stream->size - base);
}

static sf_count_t stream_read(void *data, sf_count_t wanted, void *user) {
    Stream *stream = user;
    sf_count_t count = BASE_CLAMP(wanted, 0, stream->size - stream->at);
    memcpy(data, stream->bytes + stream->at, (size_t)count);
    stream->at += count;
    return count;
}

// libsndfile plays what there is of a WAV or Ogg that is still being written, so these two check.

static bool is_whole_wav(const uint8_t *bytes, size_t size) {
    enum { STREAMED = 0x7fff0000 }; // Programs that write to a pipe give a length above this.
    for (size_t at = 12; at + 8 <= size;) {
        uint32_t length;
        memcpy(&length, bytes + at + 4, sizeof length);
        if (memcmp(bytes + at, "data", 4) == 0) {
            return length <= size - at - 8 || length >= STREAMED;
        }
        at += (size_t)8 + length + length % 2;
    }
    return false;
}

static bool is_whole_ogg(const uint8_t *bytes, size_t size) {
    enum { FLAGS = 5, SEGMENT_COUNT = 26, HEADER_SIZE = 27, IS_LAST_PAGE = 4 };
    for (size_t at = 0; at + HEADER_SIZE <= size && memcmp(bytes + at, "OggS", 4) == 0;) {
        size_t segments = bytes[at + SEGMENT_COUNT], end = at + HEADER_SIZE + segments;
        for (size_t i = 0; i < segments && end <= size; i++) {
            end += bytes[at + HEADER_SIZE + i];
        }
        // Some encoders don't mark their last page.
        if (end == size || (end < size && bytes[at + FLAGS] & IS_LAST_PAGE)) {
            return true;
        }
        at = end;
    }
    return false;
}

typedef struct Format {
    const char *signature, *name;
    bool (*is_whole)(const uint8_t *bytes, size_t size);
    bool counts_frames; ///< Its header says exactly how many there are.
} Format;

static const Format formats[] = {
    {"RIFF", "WAV", is_whole_wav},
    {"RF64", "WAV"},
    {"OggS", "Ogg", is_whole_ogg},
    {"fLaC", "FLAC", NULL, true},
    {"qoaf", "QOA"},
    {"ID3", "MP3"},
    {"\xff", "MP3"},
};

static const Format *identify(const uint8_t *bytes, size_t size) {
    for (const Format *format = formats; format < formats + ORR_COUNT(formats); format++) {
        size_t length = strlen(format->signature);
        if (size >= length && memcmp(bytes, format->signature, length) == 0) {
            return format;
        }
    }
    return NULL;
}

struct AssetSoundStream {
    Stream input;
    SNDFILE *file;
    SF_INFO info;
};

static bool open_file(AssetSoundStream *stream, const Format *format, const uint8_t *bytes,
                      size_t size, OrrError *error) {
    if (format->is_whole && !format->is_whole(bytes, size)) {
        return orr_fail(error, "it is damaged or cut short");
    }
    *stream = (AssetSoundStream){{bytes, (sf_count_t)size}};
    SF_VIRTUAL_IO io = {stream_size, stream_seek, stream_read, NULL, stream_tell};
    stream->file = sf_open_virtual(&io, SFM_READ, &stream->info, &stream->input);
    return stream->file ||
           orr_fail(error, "it is damaged, or uses a codec that Orrery doesn't read");
}

size_t asset_sound_read(AssetSoundStream *stream, int16_t *samples, size_t frames) {
    float batch[4096]; // Floats, because libsndfile's own conversion wraps round when it clips.
    size_t channels = (size_t)stream->info.channels, done = 0;
    while (done < frames) {
        size_t wanted = BASE_MIN(frames - done, ORR_COUNT(batch) / channels);
        sf_count_t got = sf_readf_float(stream->file, batch, (sf_count_t)wanted);
        if (got <= 0) {
            break;
        }
        for (size_t i = 0; i < (size_t)got * channels; i++) {
            float value = isnan(batch[i]) ? 0 : batch[i] * 32768;
            *samples++ = (int16_t)lrintf(BASE_CLAMP(value, INT16_MIN, INT16_MAX));
        }
        done += (size_t)got;
    }
    return done;
}

AssetSoundStream *asset_sound_open(const void *bytes, size_t size, AssetSound *sound) {
    const Format *format = identify(bytes, size);
    AssetSoundStream *stream = BASE_NEW(MEMORY_FILES, AssetSoundStream);
    if (!format || !open_file(stream, format, bytes, size, NULL) ||
        stream->info.frames == SF_COUNT_MAX) {
        asset_sound_close(stream);
        return NULL;
    }
    *sound = (AssetSound){format->name, (uint32_t)stream->info.channels,
                          (uint32_t)stream->info.samplerate, (size_t)stream->info.frames};
    return stream;
}

void asset_sound_seek(AssetSoundStream *stream, size_t frame) {
    sf_seek(stream->file, (sf_count_t)frame, SF_SEEK_SET);
}

void asset_sound_close(AssetSoundStream *stream) {
    if (stream && stream->file) {
        sf_close(stream->file);
    }
    base_free(stream);
}

/// Grows with what really decodes, so that a header which lies costs nothing.
static bool read_samples(AssetSoundStream *stream, AssetSound *sound, OrrError *error) {
    size_t frame_size = sound->channels * sizeof(int16_t), stored = (size_t)stream->input.size;
    size_t limit = BASE_MIN(base_limit_unpacked(stored), MOST_SAMPLES * sizeof(int16_t));
    size_t most = limit / frame_size;
    size_t promised = stream->info.frames == SF_COUNT_MAX ? 0 : (size_t)stream->info.frames;
    // There is always room for one frame too many, so room that is left over means the end.
    for (size_t room = BASE_MIN(promised, stored) + 1; BASE_MAX(promised, sound->frames) <= most;
         room = BASE_MIN(4 * room, most + 1)) {
        int16_t *samples = base_try_alloc(MEMORY_FILES, room * frame_size);
        if (!samples) {
            return orr_fail(error, "there is no memory for it");
        }
        if (sound->samples) {
            memcpy(samples, sound->samples, sound->frames * frame_size);
            base_free(sound->samples);
        }
        sound->samples = samples;
        sound->frames += asset_sound_read(stream, samples + sound->frames * sound->channels,
                                          room - sound->frames);
        if (sound->frames < room) {
            sound->samples = base_realloc(MEMORY_FILES, samples, sound->frames * frame_size + 1);
            return true;
        }
    }
    return orr_fail(error, "it unpacks to over %zu MiB, the limit for %zu bytes", limit >> 20,
                    stored);
}

static bool decode_with_sndfile(const Format *format, const uint8_t *bytes, size_t size,
                                AssetSound *sound, OrrError *error) {
    AssetSoundStream stream = {0};
    if (!open_file(&stream, format, bytes, size, error)) {
        return false;
    }
    SF_INFO info = stream.info;
    sound->channels = (uint32_t)info.channels;
    sound->rate = (uint32_t)info.samplerate;
    bool done = read_samples(&stream, sound, error);
    sf_close(stream.file);
    bool is_short = info.frames != SF_COUNT_MAX && sound->frames < (size_t)info.frames;
    if (done && is_short && (format->counts_frames || sound->frames == 0)) {
        return orr_fail(error, "it is damaged or cut short");
    }
    return done;
}

bool asset_path_is_sound(const char *path) {
    return base_path_has_any_extension(path, ASSET_SOUND_EXTENSIONS);
}

bool asset_sound_decode(const void *bytes, size_t size, AssetSound *sound, OrrError *error) {
    *sound = (AssetSound){0};
    const Format *format = identify(bytes, size);
    if (!format) {
        return orr_fail(error,
                        size ? "not a WAV, Ogg, MP3, FLAC or QOA sound" : "the sound is empty");
    }
    sound->format = format->name;
    if (strcmp(format->name, "QOA") == 0 ? asset_qoa_decode(bytes, size, sound, error)
                                         : decode_with_sndfile(format, bytes, size, sound, error)) {
        return true;
    }
    asset_sound_free(sound);
    return base_error_prefix(error, "can't decode the %s sound", format->name);
}

bool asset_sound_load(const char *path, AssetSound *sound, OrrError *error) {
    *sound = (AssetSound){0};
    Buffer file = {.tag = MEMORY_FILES};
    bool done = base_file_read(path, &file, error) &&
                (asset_sound_decode(file.data, file.size, sound, error) ||
                 base_error_prefix(error, "%s", path));
    base_buffer_free(&file);
    return done;
}

void asset_sound_free(AssetSound *sound) {
    base_free(sound->samples);
    *sound = (AssetSound){0};
}

typedef struct WavHeader {
    uint8_t riff[4];
    uint32_t riff_size;
    uint8_t wave[4], fmt[4];
    uint32_t fmt_size;
    uint16_t codec, channels;
    uint32_t rate, bytes_a_second;
    uint16_t frame_size, sample_bits;
    uint8_t data[4];
    uint32_t data_size;
} WavHeader;

bool asset_sound_save_wav(const AssetSound *sound, const char *path, OrrError *error) {
    enum { PCM = 1 };
    if (sound->frames * sound->channels > MOST_SAMPLES) {
        return orr_fail(error, "%s: the sound is too long for a WAV file", path);
    }
    uint16_t frame_size = (uint16_t)(sound->channels * sizeof(int16_t));
    uint32_t size = (uint32_t)(sound->frames * frame_size);
    WavHeader header = {
        .riff = {'R', 'I', 'F', 'F'},
        .riff_size = (uint32_t)sizeof header - 8 + size,
        .wave = {'W', 'A', 'V', 'E'},
        .fmt = {'f', 'm', 't', ' '},
        .fmt_size = 16,
        .codec = PCM,
        .channels = (uint16_t)sound->channels,
        .rate = sound->rate,
        .bytes_a_second = sound->rate * frame_size,
        .frame_size = frame_size,
        .sample_bits = 16,
        .data = {'d', 'a', 't', 'a'},
        .data_size = size,
    };
    FileWriter *writer = base_file_begin(path, error);
    if (!writer) {
        return false;
    }
    base_file_append(writer, &header, sizeof header);
    base_file_append(writer, sound->samples, size);
    return base_file_commit(writer, error);
}

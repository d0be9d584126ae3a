/// A file is a run of blocks. Each gives the state of a predictor for every channel, and then
/// slices of 20 corrections to its predictions. Numbers are big-endian.
#include "asset/qoa.h"

#include <math.h>

/// The header, a block's header and a slice are one word each.
enum { WORD = 8, SLICE_LENGTH = 20, TAPS = 4 };

typedef struct Predictor {
    int64_t history[TAPS], weights[TAPS];
} Predictor;

static uint64_t read_number(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static int16_t next_sample(Predictor *predictor, int correction) {
    int64_t sum = 0;
    for (int i = 0; i < TAPS; i++) {
        sum += predictor->history[i] * predictor->weights[i];
    }
    int64_t sample = BASE_CLAMP((sum >> 13) + correction, INT16_MIN, INT16_MAX);
    for (int i = 0; i < TAPS; i++) {
        predictor->weights[i] += predictor->history[i] < 0 ? -(correction >> 4) : correction >> 4;
        predictor->history[i] = i + 1 < TAPS ? predictor->history[i + 1] : sample;
    }
    return (int16_t)sample;
}

static void decode_channel(const uint8_t *block, size_t channel, size_t frames, AssetSound *sound) {
    static const float steps[8] = {0.75f, -0.75f, 2.5f, -2.5f, 4.5f, -4.5f, 7, -7};
    size_t channels = sound->channels;
    const uint8_t *state = block + (1 + 2 * channel) * WORD;
    Predictor predictor;
    for (size_t i = 0; i < TAPS; i++) {
        predictor.history[i] = (int16_t)read_number(state + 2 * i, 2);
        predictor.weights[i] = (int16_t)read_number(state + WORD + 2 * i, 2);
    }
    int16_t *samples = sound->samples + sound->frames * channels + channel;
    for (size_t first = 0; first < frames; first += SLICE_LENGTH) {
        size_t word = 1 + (2 + first / SLICE_LENGTH) * channels + channel;
        uint64_t slice = read_number(block + word * WORD, WORD);
        float scale = (float)round(pow((double)(slice >> 60) + 1, 2.75));
        for (size_t i = 0; i < SLICE_LENGTH && first + i < frames; i++) {
            int correction = (int)roundf(scale * steps[slice >> (57 - 3 * i) & 7]);
            samples[(first + i) * channels] = next_sample(&predictor, correction);
        }
    }
}

bool asset_qoa_decode(const uint8_t *bytes, size_t size, AssetSound *sound, OrrError *error) {
    if (size < (size_t)2 * WORD) {
        return orr_fail(error, "it is cut short");
    }
    size_t promised = read_number(bytes + 4, 4); // Zero in a stream.
    sound->channels = bytes[WORD];
    sound->rate = (uint32_t)read_number(bytes + WORD + 1, 3);
    sound->samples = base_try_alloc(MEMORY_FILES, size / WORD * SLICE_LENGTH * sizeof(int16_t));
    if (!sound->samples) {
        return orr_fail(error, "there is no memory for it");
    }
    for (size_t at = WORD; promised ? sound->frames < promised : at < size;) {
        if (size - at < WORD) {
            return orr_fail(error, "it is cut short");
        }
        size_t frames = read_number(bytes + at + 4, 2), length = read_number(bytes + at + 6, 2);
        size_t slices = (frames + SLICE_LENGTH - 1) / SLICE_LENGTH;
        if (!sound->channels || !sound->rate ||
            read_number(bytes + at, 4) != read_number(bytes + WORD, 4) ||
            length < (1 + (2 + slices) * sound->channels) * WORD) {
            return orr_fail(error, "the block at byte %zu is damaged", at);
        }
        if (length > size - at) {
            return orr_fail(error, "it is cut short");
        }
        for (size_t channel = 0; channel < sound->channels; channel++) {
            decode_channel(bytes + at, channel, frames, sound);
        }
        sound->frames += frames;
        at += length;
    }
    return true;
}

#include "platform/playback.h"

#include "base/memory.h"

#include <SDL.h>

/// Of silence after the sound, so that stopping at its end doesn't cut off what the device holds.
enum { TAIL_FRAMES = 4096 };

struct Playback {
    SDL_AudioDeviceID device;
    size_t frame_size;
};

static bool queue(const Playback *playback, const PlaybackDesc *desc) {
    Uint32 tail_size = (Uint32)(TAIL_FRAMES * playback->frame_size);
    void *tail = base_alloc(MEMORY_GENERAL, tail_size);
    Uint32 size = (Uint32)(desc->frames * playback->frame_size);
    bool queued = SDL_QueueAudio(playback->device, desc->samples, size) == 0 &&
                  SDL_QueueAudio(playback->device, tail, tail_size) == 0;
    base_free(tail);
    return queued;
}

Playback *platform_playback_start(const PlaybackDesc *desc, OrrError *error) {
    size_t frame_size = desc->channels * sizeof(int16_t);
    if (!desc->channels || desc->channels > UINT8_MAX || desc->frames > INT32_MAX / frame_size) {
        orr_fail(error, "it is too long, or has too many channels");
        return NULL;
    }
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        orr_fail(error, "there is no sound device (%s)", SDL_GetError());
        return NULL;
    }
    SDL_AudioSpec wanted = {
        .freq = (int)desc->rate,
        .format = AUDIO_S16SYS,
        .channels = (Uint8)desc->channels,
        .samples = 1024,
    };
    Playback *playback = BASE_NEW(MEMORY_GENERAL, Playback);
    *playback = (Playback){SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0), frame_size};
    if (!playback->device || !queue(playback, desc)) {
        orr_fail(error, "no sound device takes it (%s)", SDL_GetError());
        platform_playback_stop(playback);
        return NULL;
    }
    SDL_PauseAudioDevice(playback->device, 0);
    return playback;
}

void platform_playback_stop(Playback *playback) {
    if (!playback) {
        return;
    }
    if (playback->device) {
        SDL_CloseAudioDevice(playback->device);
    }
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    base_free(playback);
}

size_t platform_playback_remaining(const Playback *playback) {
    size_t queued = SDL_GetQueuedAudioSize(playback->device) / playback->frame_size;
    return queued > TAIL_FRAMES ? queued - TAIL_FRAMES : queued > 0;
}

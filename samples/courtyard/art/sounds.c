/// Effects, ambience and music, all from a few voices.
#include "art.h"
#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"

#include <stdio.h>

enum { RATE = 22050 };

typedef enum Voice {
    PURE = 1, ///< A sine that dies away.
    HARP,
    BELL,
    BUZZ,
    PAD,  ///< Swells and fades.
    THUD, ///< Noise round the pitch, which dies away.
    GUST, ///< The same, but it swells and fades.
} Voice;

typedef struct Note {
    Voice voice;
    float start, seconds, volume;
    float hertz, last_hertz; ///< It glides, if it has a last pitch.
} Note;

/// What runs past its end comes in at its start, so that it loops without a seam.
typedef BASE_ARRAY(float) Track;

typedef struct Player {
    float phase, low, band;
    uint64_t random;
} Player;

static float hiss(Player *player, float hertz) {
    float step = fminf(2 * GLM_PIf * hertz / RATE, 0.9f);
    float white = base_random_between(&player->random, -1, 1);
    player->low += step * player->band;
    player->band += step * (white - player->low - player->band);
    return player->band / sqrtf(step);
}

static float sample(Voice voice, Player *player, float hertz, float progress) {
    float phase = player->phase, left = 1 - progress;
    float dying = left * left * left, swelling = 16 * progress * progress * left * left;
    switch (voice) {
    case PURE:
        return sinf(phase) * left * left;
    case HARP:
        return sinf(phase + 1.4f * dying * dying * sinf(phase)) * dying;
    case BELL:
        return sinf(phase + 1.2f * dying * sinf(3.5f * phase)) * dying;
    case BUZZ:
        return sinf(phase + 3 * sinf(phase)) * left;
    case PAD:
        return sinf(phase + 0.7f * swelling * sinf(phase)) * swelling;
    case THUD:
        return hiss(player, hertz) * dying;
    case GUST:
        return hiss(player, hertz) * swelling;
    }
    return 0;
}

static void play(Track *track, Note note) {
    size_t first = (size_t)(note.start * RATE), count = (size_t)(note.seconds * RATE);
    Player player = {.random = first};
    for (size_t i = 0; i < count; i++) {
        float progress = (float)i / (float)count, attack = fminf((float)i / 60, 1);
        float hertz =
            note.last_hertz > 0 ? glm_lerp(note.hertz, note.last_hertz, progress) : note.hertz;
        player.phase += 2 * GLM_PIf * hertz / RATE;
        player.phase -= player.phase > 4 * GLM_PIf ? 4 * GLM_PIf : 0; // A bell takes two turns.
        track->items[(first + i) % track->count] +=
            note.volume * attack * sample(note.voice, &player, hertz, progress);
    }
}

static Track silence(float seconds) {
    Track track = {0};
    base_array_resize(&track, (size_t)(seconds * RATE));
    return track;
}

static void put(Buffer *out, size_t number, size_t size) {
    base_buffer_append(out, &number, size);
}

/// Writes a mono WAV of 16 bits, and frees the track.
static bool save(const char *name, Track track, OrrError *error) {
    Buffer out = {0};
    base_buffer_append_text(&out, "RIFF");
    put(&out, 36 + 2 * track.count, 4);
    base_buffer_append_text(&out, "WAVEfmt ");
    put(&out, 16, 4);       // The size of what follows:
    put(&out, 1, 2);        // whole numbers,
    put(&out, 1, 2);        // in one channel,
    put(&out, RATE, 4);     // with samples a second,
    put(&out, 2 * RATE, 4); // bytes a second,
    put(&out, 2, 2);        // bytes a sample
    put(&out, 16, 2);       // and bits a sample.
    base_buffer_append_text(&out, "data");
    put(&out, 2 * track.count, 4);
    BASE_EACH (level, &track) {
        put(&out, (size_t)lroundf(tanhf(*level) * INT16_MAX), 2);
    }
    char path[64];
    snprintf(path, sizeof path, "sounds/%s.wav", name);
    bool written = base_file_write(path, out.data, out.size, error);
    base_buffer_free(&out);
    base_array_free(&track);
    return written;
}

typedef struct Effect {
    const char *name;
    Note notes[7];
} Effect;

static const Effect effects[] = {
    {"step", {{THUD, 0, 0.1f, 0.25f, 900, 400}, {PURE, 0, 0.07f, 0.25f, 130, 80}}},
    {"jump", {{PURE, 0, 0.18f, 0.3f, 260, 560}, {GUST, 0, 0.15f, 0.1f, 800, 1800}}},
    {"land", {{THUD, 0, 0.2f, 0.4f, 600, 200}, {PURE, 0, 0.14f, 0.5f, 110, 55}}},
    {"swing", {{GUST, 0, 0.26f, 0.4f, 2200, 500}}},
    {"hit",
     {{BELL, 0, 0.4f, 0.4f, 420}, {BELL, 0, 0.25f, 0.2f, 1130}, {THUD, 0, 0.1f, 0.5f, 1500}}},
    {"hurt", {{BUZZ, 0, 0.3f, 0.25f, 330, 130}, {THUD, 0, 0.15f, 0.5f, 400}}},
    {"splash",
     {{THUD, 0, 0.8f, 0.5f, 2600, 900},
      {PURE, 0.05f, 0.1f, 0.2f, 300, 700},
      {PURE, 0.2f, 0.08f, 0.12f, 500, 1100}}},
    {"alert", {{BUZZ, 0, 0.1f, 0.2f, 440}, {BUZZ, 0.1f, 0.25f, 0.2f, 622, 660}}},
    {"lunge", {{GUST, 0, 0.35f, 0.45f, 300, 1100}, {BUZZ, 0, 0.3f, 0.15f, 90, 160}}},
    {"shatter",
     {{THUD, 0, 0.6f, 0.6f, 1400, 200},
      {BELL, 0, 0.5f, 0.25f, 310},
      {BELL, 0.12f, 0.3f, 0.18f, 1270},
      {BELL, 0.23f, 0.3f, 0.14f, 930},
      {BELL, 0.36f, 0.3f, 0.1f, 1610}}},
    {"knock",
     {{HARP, 0, 0.16f, 0.5f, 160}, {PURE, 0, 0.1f, 0.25f, 395}, {THUD, 0, 0.05f, 0.3f, 1200}}},
    {"plate", {{THUD, 0, 0.2f, 0.5f, 300}, {BELL, 0.08f, 0.7f, 0.25f, 587}}},
    {"gate",
     {{GUST, 0, 1.4f, 0.5f, 130, 190},
      {GUST, 0, 1.3f, 0.12f, 1100},
      {THUD, 1.15f, 0.4f, 0.6f, 160}}},
    {"kindle",
     {{GUST, 0, 0.6f, 0.4f, 200, 1200},
      {HARP, 0.15f, 1, 0.25f, 440},
      {HARP, 0.3f, 1.1f, 0.25f, 587}}},
    {"portal",
     {{PAD, 0, 1.3f, 0.25f, 220, 880},
      {PAD, 0, 1.3f, 0.2f, 330, 1320},
      {GUST, 0, 1.3f, 0.2f, 400, 3000}}},
    {"click", {{HARP, 0, 0.08f, 0.3f, 880}}},
    {"gem", {{BELL, 0, 0.25f, 0.25f, 1175}, {BELL, 0.07f, 0.5f, 0.25f, 1760}}},
    {"heart",
     {{HARP, 0, 0.4f, 0.3f, 440}, {HARP, 0.09f, 0.4f, 0.3f, 554}, {HARP, 0.18f, 0.7f, 0.3f, 659}}},
    {"shard",
     {{BELL, 0, 1, 0.22f, 587},
      {BELL, 0.1f, 1, 0.22f, 740},
      {BELL, 0.2f, 1, 0.22f, 880},
      {BELL, 0.3f, 1.5f, 0.25f, 1175},
      {PAD, 0, 1.8f, 0.15f, 294}}},
    {"victory",
     {{HARP, 0, 1, 0.3f, 294},
      {HARP, 0.2f, 1, 0.3f, 440},
      {HARP, 0.4f, 1, 0.3f, 587},
      {BELL, 0.6f, 2, 0.25f, 740},
      {BELL, 1, 2.5f, 0.25f, 1175},
      {PAD, 0, 3.5f, 0.2f, 147},
      {PAD, 0, 3.5f, 0.15f, 220}}},
};

static Track effect_track(const Effect *effect) {
    float seconds = 0;
    for (size_t i = 0; i < ORR_COUNT(effect->notes); i++) {
        seconds = fmaxf(seconds, effect->notes[i].start + effect->notes[i].seconds);
    }
    Track track = silence(seconds + 0.01f);
    for (size_t i = 0; i < ORR_COUNT(effect->notes); i++) {
        play(&track, effect->notes[i]);
    }
    return track;
}

enum { BARS = 8, BEATS = 6 };

/// Pitches are MIDI's, where 60 is middle C. Zero rests.
typedef struct Song {
    float beat;
    Voice lead;
    int chords[BARS][3];
    int tune[BARS][BEATS];
} Song;

// clang-format off
static const Song afternoon = {0.42f, HARP,
    {{50, 57, 66}, {47, 54, 62}, {43, 55, 59}, {45, 52, 61},
     {50, 57, 66}, {43, 55, 59}, {52, 55, 59}, {45, 52, 61}},
    {{78, 0, 0, 81, 0, 78}, {74, 0, 0, 0, 76, 78}, {79, 0, 78, 74, 0, 71}, {76, 0, 0, 0, 0, 0},
     {78, 0, 0, 81, 0, 86}, {83, 0, 0, 81, 0, 79}, {78, 0, 76, 71, 0, 74}, {73, 0, 0, 76, 0, 0}}};

static const Song dusk = {0.52f, BELL,
    {{47, 54, 62}, {43, 50, 59}, {50, 57, 66}, {45, 52, 61},
     {47, 54, 62}, {40, 52, 55}, {43, 50, 59}, {42, 54, 61}},
    {{78, 0, 0, 0, 74, 0}, {71, 0, 0, 74, 0, 76}, {78, 0, 0, 81, 0, 0}, {76, 0, 0, 0, 0, 0},
     {83, 0, 0, 81, 0, 78}, {79, 0, 0, 76, 0, 0}, {74, 0, 0, 71, 0, 74}, {73, 0, 0, 0, 0, 0}}};
// clang-format on

static float hertz_of(int pitch) {
    return 440 * exp2f((float)(pitch - 69) / 12);
}

static Track song_track(const Song *song) {
    static const int arpeggio[BEATS] = {0, 1, 2, 1, 2, 1};
    Track track = silence(BARS * BEATS * song->beat);
    for (int i = 0; i < BARS * BEATS; i++) {
        int bar = i / BEATS, beat = i % BEATS, lead = song->tune[bar][beat];
        float start = (float)i * song->beat, hertz = hertz_of(song->chords[bar][arpeggio[beat]]);
        play(&track, (Note){HARP, start, 1.4f, beat ? 0.08f : 0.13f, hertz});
        if (beat < 2) {
            play(&track, (Note){PAD, start, 7 * song->beat, 0.05f, hertz});
        }
        if (lead) {
            play(&track, (Note){song->lead, start, 2, 0.15f, hertz_of(lead)});
            play(&track, (Note){PURE, start + 1.5f * song->beat, 1.2f, 0.03f, hertz_of(lead)});
        }
    }
    return track;
}

/// A breeze, with birds or else with crickets.
static Track ambience_track(bool has_birds) {
    Track track = silence(12);
    for (int i = 0; i < 4; i++) {
        play(&track, (Note){GUST, 3 * (float)i, 7, 0.05f, 250 + 300 * chance(i, 0, 4), 350});
    }
    for (int call = 0; call < (has_birds ? 6 : 16); call++) {
        float luck = chance(call, 1, 4), hertz = 2200 + 1400 * luck;
        for (int i = 0; i < 3; i++) {
            float bird = 2 * (float)call + luck + 0.15f * (float)i;
            float cricket = 0.75f * (float)call + 0.05f * (float)i;
            play(&track, has_birds ? (Note){PAD, bird, 0.11f, 0.05f, hertz, 5800 - hertz}
                                   : (Note){PAD, cricket, 0.04f, 0.02f + 0.02f * luck, 4200});
        }
    }
    return track;
}

bool make_sounds(OrrError *error) {
    for (size_t i = 0; i < ORR_COUNT(effects); i++) {
        if (!save(effects[i].name, effect_track(&effects[i]), error)) {
            return false;
        }
    }
    return save("afternoon", song_track(&afternoon), error) &&
           save("dusk", song_track(&dusk), error) && save("birds", ambience_track(true), error) &&
           save("crickets", ambience_track(false), error);
}

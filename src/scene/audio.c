#include "scene/audio.h"

#include "asset/sound.h"
#include "scene/schema.h"

#define CONE .min = 0, .max = 2 * GLM_PIf, .hint = ORR_HINT_ANGLE

static const char *const falloffs[] = {"inverse", "linear", "exponential", NULL};

static const OrrField emitter_fields[] = {
    ORR_FIELD(OrrEmitter, sound, ORR_NAME, .refers_to = ASSET_SOUND_EXTENSIONS,
              .help = "A sound file's path from the project's root"),
    ORR_FIELD(OrrEmitter, bytes, ORR_U8, .list = true, .hint = ORR_HINT_DATA,
              .help = "The sound that came with a model, played if no file is named"),
    ORR_FIELD(OrrEmitter, category, ORR_NAME, .help = "Whose volume it follows. None is effects"),
    ORR_FIELD(OrrEmitter, playing, ORR_BOOL, .help = "Whether it plays when the scene starts"),
    ORR_FIELD(OrrEmitter, loop, ORR_BOOL),
    ORR_FIELD(OrrEmitter, volume, ORR_F32, .min = 0, .max = SCENE_LOUDEST),
    ORR_FIELD(OrrEmitter, pitch, ORR_F32, .min = SCENE_LOWEST_PITCH, .max = SCENE_HIGHEST_PITCH,
              .help = "2 is an octave up, and twice as fast"),
    ORR_FIELD(OrrEmitter, priority, ORR_I32, .help = "When voices run out, the lowest go unheard"),
    ORR_FIELD(OrrEmitter, positional, ORR_BOOL, .help = "Otherwise it sounds the same everywhere"),
    ORR_FIELD(OrrEmitter, falloff, ORR_ENUM, .options = falloffs),
    ORR_FIELD(OrrEmitter, near, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "It is at full volume within this"),
    ORR_FIELD(OrrEmitter, far, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "It fades no more beyond this. Zero is no limit"),
    ORR_FIELD(OrrEmitter, rolloff, ORR_F32, NOT_NEGATIVE, .help = "How fast it fades"),
    ORR_FIELD(OrrEmitter, doppler, ORR_F32, .min = 0, .max = 10,
              .help = "How much motion bends its pitch. 1 is as in air"),
    ORR_FIELD(OrrEmitter, inner_angle, ORR_F32, CONE, .help = "The cone of full volume, round -Z"),
    ORR_FIELD(OrrEmitter, outer_angle, ORR_F32, CONE, .help = "Zero is no cone"),
    ORR_FIELD(OrrEmitter, outer_volume, ORR_F32, FRACTION, .help = "Outside the cone"),
    ORR_FIELD(OrrEmitter, low_pass, ORR_F32, FRACTION, .help = "How much treble is cut"),
    ORR_FIELD(OrrEmitter, high_pass, ORR_F32, FRACTION, .help = "How much bass is cut"),
    ORR_FIELD(OrrEmitter, reverb, ORR_F32, FRACTION, .help = "How much of it the room takes up"),
    ORR_FIELD(OrrEmitter, time, ORR_F32, LIVE, NOT_NEGATIVE, .unit = "s"),
    ORR_FIELD(OrrEmitter, time_carry, ORR_F32, LIVE, .hint = ORR_HINT_DATA),
    ORR_FIELD(OrrEmitter, faded, ORR_F32, LIVE, FRACTION),
    ORR_FIELD(OrrEmitter, fade_rate, ORR_F32, LIVE, .unit = "/s"),
    ORR_FIELD(OrrEmitter, one_shot, ORR_BOOL, LIVE, .help = "Its node is destroyed when it ends"),
};

static const OrrField reverb_fields[] = {
    ORR_FIELD(OrrReverb, radius, ORR_F32, NOT_NEGATIVE, .unit = "m", .help = "Zero is everywhere"),
    ORR_FIELD(OrrReverb, volume, ORR_F32, FRACTION),
    ORR_FIELD(OrrReverb, decay, ORR_F32, .min = 0.1f, .max = 20, .unit = "s",
              .help = "How long an echo takes to die away"),
    ORR_FIELD(OrrReverb, damping, ORR_F32, FRACTION, .help = "How much sooner its treble dies"),
};

static const OrrEmitter emitter_defaults = SCENE_DEFAULT_EMITTER;
static const OrrReverb reverb_defaults = {.volume = 0.3f, .decay = 1.5f, .damping = 0.2f};

static const OrrComponentDesc components[] = {
    {"emitter", ORR_FIELDS(OrrEmitter, emitter_fields), .defaults = &emitter_defaults,
     .flags = ORR_COMPONENT_AUXILIARY, .icon = "volume-high", .group = "Audio",
     .help = "A sound that comes from its node"},
    {"reverb", ORR_FIELDS(OrrReverb, reverb_fields), .defaults = &reverb_defaults,
     .icon = "surround-sound", .group = "Audio",
     .help = "The echo of a room, heard while the listener is in it"},
    {"listener", .icon = "headphones", .group = "Audio", .help = "Hears in place of the camera"},
};

void scene_audio_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_EMITTER, components, ORR_COUNT(components));
}

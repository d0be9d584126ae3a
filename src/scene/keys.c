#include "scene/keys.h"

#include "scene/schema.h"

static const OrrField settings_fields[] = {
    ORR_FIELD(SceneClipSettings, rate, ORR_F32, .min = 1, .max = 240, .unit = "fps",
              .help = "The frames that keys snap to"),
    ORR_FIELD(SceneClipSettings, loop, ORR_BOOL, .help = "Otherwise it holds its last pose"),
};

static const OrrField modes_fields[] = {
    ORR_FIELD(SceneKeyModes, modes, ORR_U8, .list = true, .hint = ORR_HINT_DATA),
};

static const SceneClipSettings default_settings = {.rate = 30, .loop = true};

static const OrrComponentDesc components[] = {
    {"clip_settings", ORR_FIELDS(SceneClipSettings, settings_fields), .defaults = &default_settings,
     .flags = ORR_COMPONENT_FIXED, .icon = "repeat", .group = "Animation"},
    {"key_modes", ORR_FIELDS(SceneKeyModes, modes_fields),
     .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN, .icon = "key", .group = "Animation"},
};

SceneClipSettings scene_clip_settings(const OrrWorld *world, OrrEntity clip) {
    const SceneClipSettings *own = orr_entity_get(world, clip, SCENE_CLIP_SETTINGS);
    SceneClipSettings settings = own ? *own : default_settings;
    settings.rate = fminf(fmaxf(settings.rate, settings_fields[0].min), settings_fields[0].max);
    return settings;
}

void scene_keys_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_CLIP_SETTINGS, components, ORR_COUNT(components));
}

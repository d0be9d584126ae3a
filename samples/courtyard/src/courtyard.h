/// What the game's files share. Besides the engine's events, they send one another:
///
///     "blow"      The hero `entity` struck at `position`.
///     "wound"     Something at `position` hit the hero.
///     "unlocked"  The hero's shards opened the gate `entity`.
#pragma once

#include "components.h"

#define FIRST_LEVEL "scenes/courtyard.gltf"

enum { SHARD_COUNT = 6 };

/// Sentries are on a collision layer of their own, which sight and the camera pass through.
enum { SENTRY_LAYER = 1 };

// Each file adds its own actions and systems.

void add_session(OrrGame *game);
void add_hero(OrrGame *game);
void add_sentries(OrrGame *game);
void add_puzzles(OrrGame *game);
void add_scenery(OrrGame *game);
void add_camera(OrrGame *game);
void add_menus(OrrGame *game);
void add_settings(OrrGame *game);
void add_status(OrrGame *game);

// session.c

Session session_of(OrrGame *game);
void set_session(OrrGame *game, const Session *session);
void set_mode(OrrGame *game, Mode mode);
void add_health(OrrGame *game, int32_t amount);
void return_to_title(OrrGame *game);
void save_game(OrrGame *game);
void load_game(OrrGame *game);
bool has_saved_game(const OrrGame *game);

// puzzles.c

/// The crate that the hero could take hold of, or none.
OrrEntity crate_in_reach(OrrGame *game, OrrEntity hero);

// camera.c

/// The way that the player thinks of as ahead.
float camera_heading(OrrGame *game);
/// Flies to a fixed camera, or with none back to the hero.
void camera_fly_to(OrrGame *game, OrrEntity view);

// menus.c

Screens screens_of(OrrGame *game);
void set_screens(OrrGame *game, const Screens *screens);

// settings.c

typedef enum Setting {
    MUSIC_VOLUME,
    EFFECTS_VOLUME,
    LOOK_SPEED,
    INVERT_LOOK,
    FULL_SCREEN,
    PLAIN_GRAPHICS,
    SPANISH,
    SETTING_COUNT,
} Setting;

float setting(OrrGame *game, Setting which);
bool is_on(OrrGame *game, Setting which);

// nodes.c

/// The first entity that has the component, or none.
OrrEntity first_with(OrrGame *game, OrrComponent component);
/// Calls `update` for each entity that has the component, with its value to change.
void update_each(OrrGame *game, OrrComponent component,
                 void (*update)(OrrGame *game, OrrEntity entity, void *value));
/// `node` or its first descendant that has the component, or none.
OrrEntity part_with(OrrGame *game, OrrEntity node, OrrComponent component);
void set_visible(OrrGame *game, OrrEntity node, bool visible);
float heading_of(OrrGame *game, OrrEntity node);
/// Eases round to a heading. `rate` is the share of the way that a second would cover.
void turn_towards(OrrGame *game, OrrEntity node, float heading, float rate);
/// The share of the way to go in this tick, for an approach that slows as it arrives.
float easing(const OrrGame *game, float rate);
void play_sound(OrrGame *game, const char *path, Vector position, float volume);
/// Bursts one of the emitters of prefabs/effects.glb.
void play_effect(OrrGame *game, const char *name, Vector position, uint32_t count);

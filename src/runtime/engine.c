/// What the engine's own systems keep outside the world.
#include "animation/animation.h"
#include "audio/audio.h"
#include "level/level.h"
#include "runtime/snapshot.h"
#include "runtime/state.h"
#include "runtime/systems.h"
#include "runtime/values.h"

void runtime_engine_create(OrrGame *game, const RuntimeDesc *desc) {
    runtime_check_values(game);
    game->level = level_create(game->world);
    level_update(game->level);
    game->transforms = scene_transforms_create(game->world);
    scene_transforms_update(game->transforms);
    game->physics = physics_create(game->world);
    game->audio = audio_create(&(AudioDesc){game->world, game->project, game->folder, game->dormant,
                                            desc->headless ? AUDIO_SILENT : AUDIO_DEVICE});
}

void runtime_engine_destroy(OrrGame *game) {
    audio_destroy(game->audio);
    runtime_input_free(&game->input);
    physics_destroy(game->physics);
    level_destroy(game->level);
    scene_transforms_destroy(game->transforms);
}

void runtime_engine_follow_bones(OrrGame *game) {
    animation_follow_bones(game->world);
}

bool runtime_restore(OrrGame *game, bool (*fill)(void *user, OrrWorld *world, OrrError *error),
                     void *user, OrrError *error) {
    physics_destroy(game->physics);
    world_deferred_apply(&game->deferred);
    runtime_world_clear(game->world);
    bool filled = fill(user, game->world, error);
    runtime_scene_mark_dormant(game);
    scene_transforms_update(game->transforms);
    game->physics = physics_create(game->world);
    game->next_step = game->sent.count = game->received.count = game->lines.count = 0;
    game->scene_to_open = game->slot_to_write = game->slot_to_read = 0;
    return filled;
}

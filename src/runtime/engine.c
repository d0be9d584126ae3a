/// The engine's own systems, and their places in a tick.
#include "animation/animation.h"
#include "audio/audio.h"
#include "runtime/state.h"

bool runtime_engine_create(OrrGame *game, const RuntimeDesc *desc, OrrError *error) {
    (void)error;
    game->transforms = scene_transforms_create(game->world);
    scene_transforms_update(game->transforms);
    game->physics = physics_create(game->world);
    game->audio =
        audio_create(&(AudioDesc){game->world, asset_project_vfs(game->project), game->folder,
                                  game->dormant, desc->headless ? AUDIO_SILENT : AUDIO_DEVICE});
    return true;
}

void runtime_engine_destroy(OrrGame *game) {
    audio_destroy(game->audio);
    runtime_input_free(&game->input);
    physics_destroy(game->physics);
    scene_transforms_destroy(game->transforms);
}

void runtime_engine_begin_tick(OrrGame *game) {
    runtime_input_advance(&game->input);
    runtime_events_receive(game);
    runtime_timers_advance(game);
}

void runtime_engine_simulate(OrrGame *game, float seconds) {
    runtime_animation_step(game, seconds);
    runtime_physics_step(game, seconds);
    scene_transforms_update(game->transforms);
}

void runtime_engine_end_tick(OrrGame *game, float seconds) {
    animation_follow_bones(game->world); // Physics and late systems may have moved them.
    scene_transforms_update(game->transforms);
    runtime_audio_step(game, seconds);
}

#include "player/play.h"

#include "base/log.h"
#include "platform/window.h"
#include "runtime/input.h"

bool player_start(Player *player, OrrError *error) {
    PlayerOptions *options = &player->options;
    if (!options->headless && !options->screenshot && !platform_has_display()) {
        base_log(LOG_WARNING, "there is no display, so the game runs headless");
        options->headless = true;
    }
    if (options->screenshot || !options->headless) {
        player->screen = player_screen_open(options->screenshot ? NULL : player->title, error);
        if (!player->screen) {
            return false;
        }
    }
    RuntimeDesc desc = {.path = options->path,
                        .project = player->project,
                        .code.library = options->library,
                        .jobs = player->jobs,
                        .seed = options->seed,
                        .headless = options->headless};
    player->game = runtime_create(&desc, error);
    if (player->game && options->record_input) {
        if (!runtime_input_may_replace(options->record_input, error)) {
            return false;
        }
        runtime_input_record(player->game);
    }
    return player->game &&
           (!options->input || runtime_input_replay(player->game, options->input, error));
}

bool player_play(Player *player, const ScreenHost *host,
                 void (*run_unseen)(void *user, uint64_t ticks), OrrError *error) {
    const PlayerOptions *options = &player->options;
    bool played;
    if (options->headless || options->screenshot) {
        run_unseen(host->user, options->ticks);
        played = !options->screenshot ||
                 player_screen_photograph(player->screen, player->game, options->screenshot, error);
    } else {
        played = player_screen_run(player->screen, player->game, host, options->ticks, error);
    }
    return played && (!options->record_input ||
                      runtime_input_save(player->game, options->record_input, error));
}

bool player_check_conduct(const Player *player, OrrError *error) {
    size_t mistakes = runtime_mistake_count(player->game);
    return mistakes == 0 ||
           orr_fail(error, "the game made %zu wrong call%s", mistakes, mistakes == 1 ? "" : "s");
}

void player_stop(Player *player) {
    player_screen_close(player->screen);
    asset_project_release(player->project);
    runtime_destroy(player->game);
}

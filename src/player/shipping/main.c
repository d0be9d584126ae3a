/// The player that `orrery pack` names after a game. It runs the package that is beside it.
#include "asset/package.h"
#include "base/log.h"
#include "base/path.h"
#include "base/print.h"
#include "base/recording.h"
#include "base/shortage.h"
#include "base/system.h"
#include "platform/window.h"
#include "player/play.h"
#include "render/lights.h"
#include "scene/library.h"

#include <stdio.h>

/// A package up to this size is checked whole as the game starts, and not only file by file.
#define MOST_CHECKED_BYTES ((uint64_t)64 << 20)

typedef struct Shipped {
    Player player;
    AssetPackage *package;
} Shipped;

static ScreenPace pace(void *user) {
    const Shipped *shipped = user;
    return (ScreenPace){.scale = 1, .stopped = asset_package_damage(shipped->package) != NULL};
}

static bool tick(void *user) {
    const Shipped *shipped = user;
    runtime_tick(shipped->player.game);
    return true;
}

/// With no limit it keeps to real time.
static void run_unseen(void *user, uint64_t ticks) {
    const Shipped *shipped = user;
    double start = base_time_now();
    for (uint64_t done = 0;
         done < ticks && !runtime_has_quit(shipped->player.game) && !pace(user).stopped; done++) {
        double early = start + (double)done / RUNTIME_TICK_RATE - base_time_now();
        if (ticks == UINT64_MAX && early > 0) {
            base_time_sleep(early);
        }
        tick(user);
    }
}

static void verify(void *package) {
    asset_package_verify(package);
}

/// Decoding it takes longest of a scene's images, and needn't wait for the GPU to start.
static OrrAsset *load_sky(const Player *player) {
    const OrrWorld *world = orr_game_world(player->game);
    OrrEntity scene = scene_active(world);
    for (OrrEntity node = scene; node.index; node = orr_entity_walk(world, node, scene)) {
        const SceneSky *sky = orr_entity_get(world, node, SCENE_SKY);
        if (sky && sky->kind == SCENE_SKY_IMAGE) {
            return render_sky_file_acquire(player->project, orr_name_text(sky->file), NULL);
        }
    }
    return NULL;
}

static bool play(Shipped *shipped, const char *folder, Arena *arena, OrrError *error) {
    Player *player = &shipped->player;
    const char *root = asset_project_root(player->project);
    const JsonValue *settings = asset_project_settings(player->project, arena, NULL);
    if (base_json_bool(base_json_get(settings, "has_code"), false)) {
        player->options.library = base_path_join(arena, folder, ASSET_PACKED_LIBRARY);
    }
    player->options.path = base_path_join(arena, root, ASSET_PROJECT_FILE);
    player->title = asset_project_name(player->project);
    if (!player_start(player, error)) {
        return false;
    }
    OrrAsset *sky = player->screen ? load_sky(player) : NULL;
    bool is_small = base_file_info(root).size <= MOST_CHECKED_BYTES;
    Thread *checker = is_small ? base_thread_start(verify, shipped->package) : NULL;
    bool played = player_play(player, &(ScreenHost){shipped, pace, tick}, run_unseen, error) &&
                  player_check_conduct(player, error);
    if (checker) {
        base_thread_join(checker);
    }
    orr_asset_release(sky);
    return played;
}

static bool run(const PlayerOptions *options, const char *folder, Arena *arena, OrrError *error) {
    const char *path = base_path_join(arena, folder, ASSET_PACKED_PACKAGE);
    Jobs *jobs = base_jobs_create((unsigned)options->threads);
    AssetProject *project =
        asset_project_open(&(AssetProjectDesc){path, .jobs = jobs, .packed = true}, error);
    bool done = project != NULL;
    if (project) {
        Shipped shipped = {{*options, project, jobs},
                           asset_vfs_retain_package(asset_project_vfs(project), path)};
        if (options->verify) {
            asset_package_verify(shipped.package);
        } else {
            done = play(&shipped, folder, arena, error);
        }
        player_stop(&shipped.player);
        // Damage is the cause of whatever else went wrong.
        const char *damage = asset_package_damage(shipped.package);
        done = damage ? orr_fail(error, "%s", damage) : done;
        asset_package_release(shipped.package);
    }
    base_jobs_destroy(jobs);
    return done;
}

static void print_error(const char *message) {
    base_print_message(stderr, "error: %s", message);
}

int main(int argc, char **argv) {
    PlayerOptions options;
    int status;
    if (!player_options_read(PLAYER_SHIPPING, argc, argv, &options, &status)) {
        return status;
    }
    base_shortage_prepare(print_error);
    base_log_set_echo_level(LOG_INFO);
    base_profile_record(options.chrome_trace);
    Arena arena = {0};
    OrrError error = {0};
    const char *program = base_path_executable(&arena);
    bool done = run(&options, base_path_folder(&arena, program), &arena, &error);
    if (options.chrome_trace) {
        done &= base_events_export("Game", options.chrome_trace, done ? &error : NULL);
    }
    if (!done) {
        print_error(error.message);
    }
    if (!done && argc == 1) { // It may have been started by a click, with no terminal.
        platform_alert(base_path_name(program), error.message);
    }
    base_arena_free(&arena);
    return done ? PLAYER_DONE : PLAYER_FAILED;
}

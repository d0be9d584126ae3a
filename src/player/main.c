/// orrery-player: runs a game, in a window or without one.
#include "base/file.h"
#include "base/leaks.h"
#include "base/log.h"
#include "base/path.h"
#include "base/print.h"
#include "base/recording.h"
#include "base/shortage.h"
#include "link/protocol.h"
#include "link/schemas.h"
#include "platform/shared_memory.h"
#include "platform/trace.h"
#include "player/console.h"
#include "player/play.h"
#include "player/remote.h"
#include "player/serve.h"
#include "runtime/snapshot.h"

#include <stdio.h>

static bool execute(Remote *remote, const char *text, OrrError *error) {
    Buffer output = {0};
    bool done =
        player_remote_execute(remote, text, &output, error) || base_error_prefix(error, "--exec");
    fputs(base_buffer_text(&output), stdout);
    base_buffer_free(&output);
    return done;
}

/// The schemas as text, a zero byte and a snapshot: enough to open it without the game's code.
static bool dump(OrrGame *game, const char *path, OrrError *error) {
    Buffer bytes = {0};
    const OrrWorld *world = orr_game_world(game);
    link_schemas_write(orr_world_registry(world), runtime_first_component(game), &bytes);
    base_buffer_append(&bytes, "", 1);
    runtime_snapshot_write(world, &bytes);
    bool written = base_file_write(path, bytes.data, bytes.size, error);
    base_buffer_free(&bytes);
    return written;
}

static ScreenPace listen(void *user) {
    Remote *remote = user;
    bool changed = player_remote_listen(remote);
    return (ScreenPace){remote->pace.scale, remote->pace.paused, changed, remote->failed};
}

static bool tick(void *user) {
    Remote *remote = user;
    player_remote_tick(remote, false);
    return !remote->pace.paused;
}

static void run_unseen(void *remote, uint64_t ticks) {
    player_remote_run(remote, ticks);
}

static bool run(Player *player, Remote *remote, ScreenOverlay console, OrrError *error) {
    const PlayerOptions *options = &player->options;
    if (options->tape && !player_remote_open_tape(remote, (int)options->tape, error)) {
        return false;
    }
    OrrError why;
    if (options->attachable && !(remote->door = platform_door_open(player->title, &why))) {
        base_log(LOG_INFO, "no editor can attach: %s", why.message);
    }
    return (!options->execute || execute(remote, options->execute, error)) &&
           player_play(player, &(ScreenHost){remote, listen, tick, console}, run_unseen, error) &&
           (!remote->failed || orr_fail(error, "the game can't go on")) &&
           (!options->dump || dump(player->game, options->dump, error)) &&
           player_check_conduct(player, error);
}

/// The memory stays open to the end, since a crash may come at any time.
static bool report_crashes(uint64_t handle, OrrError *error) {
    SharedMemory memory;
    if (!platform_shared_memory_open(&memory, (int)handle, sizeof(TraceSlot), error)) {
        return false;
    }
    platform_trace_install(memory.data, runtime_running_system);
    return true;
}

static bool play(const PlayerOptions *options, Jobs *jobs, OrrError *error) {
    AssetProject *project =
        asset_project_open(&(AssetProjectDesc){options->path, .jobs = jobs}, error);
    if (!project) {
        return false;
    }
    const char *name = asset_project_name(project);
    Player player = {*options, project, jobs, name ? name : base_path_name(options->path)};
    Arena arena = {0};
    Remote remote = {.place = base_path_absolute(&arena, options->path), .pace.scale = 1};
    ScreenOverlay console = player_console_open(&remote);
    bool started = player_start(&player, error);
    remote.game = player.game;
    bool played = started && run(&player, &remote, console, error);
    player_console_close(&console);
    player_remote_close(&remote);
    base_arena_free(&arena);
    player_stop(&player);
    return played;
}

static void report_leaks(void) {
    char *leaks = base_leaks_find();
    if (leaks) {
        base_log(LOG_WARNING, "the game leaked %s", leaks);
    }
    base_free(leaks);
}

static int serve(void) {
    OrrError error = {0};
    bool served = player_serve(&error);
    report_leaks();
    if (!served && error.message[0]) {
        fprintf(stderr, "error: " LINK_OPTION ": %s\n", error.message);
    }
    return served ? PLAYER_DONE : PLAYER_FAILED;
}

static void print_error(const char *message) {
    base_print_message(stderr, "error: %s", message);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], LINK_OPTION) == 0) {
        return serve();
    }
    PlayerOptions options;
    int status;
    if (!player_options_read(PLAYER_DEVELOPMENT, argc, argv, &options, &status)) {
        return status;
    }
    OrrError error = {0};
    base_shortage_prepare(print_error);
    base_shortage_blame(options.path);
    base_log_set_echo_level(LOG_INFO);
    base_profile_record(options.chrome_trace);
    Jobs *jobs = base_jobs_create((unsigned)options.threads);
    bool played =
        (!options.trace || report_crashes(options.trace, &error)) && play(&options, jobs, &error);
    base_jobs_destroy(jobs);
    if (options.chrome_trace) {
        played &= base_events_export("Game", options.chrome_trace, played ? &error : NULL);
    }
    report_leaks();
    if (!played) {
        print_error(error.message);
    }
    return played ? PLAYER_DONE : PLAYER_FAILED;
}

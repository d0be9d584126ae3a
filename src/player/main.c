/// orrery-player: runs a game, in a window or without one.
#include "base/file.h"
#include "base/leaks.h"
#include "base/log.h"
#include "base/path.h"
#include "base/recording.h"
#include "link/protocol.h"
#include "link/schemas.h"
#include "platform/shared_memory.h"
#include "platform/trace.h"
#include "platform/window.h"
#include "player/options.h"
#include "player/screen.h"
#include "player/serve.h"
#include "runtime/input.h"
#include "runtime/snapshot.h"

enum { STATUS_DONE, STATUS_FAILED, STATUS_WRONG_USAGE };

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

static bool run(Remote *remote, const PlayerOptions *options, const char *title, OrrError *error) {
    OrrGame *game = remote->game;
    if (options->tape && !player_remote_open_tape(remote, (int)options->tape, error)) {
        return false;
    }
    OrrError why;
    if (options->attachable && !(remote->door = platform_door_open(title, &why))) {
        base_log(LOG_INFO, "no editor can attach: %s", why.message);
    }
    if (options->input && !runtime_input_replay(game, options->input, error)) {
        return false;
    }
    if (options->record_input) {
        runtime_input_record(game);
    }
    if (options->execute && !execute(remote, options->execute, error)) {
        return false;
    }
    if (options->headless) {
        player_remote_run(remote, options->ticks);
    } else if (!player_screen_run(remote, title, options->ticks, error)) {
        return false;
    }
    if (remote->failed) {
        return orr_fail(error, "the game can't go on");
    }
    if (options->record_input && !runtime_input_save(game, options->record_input, error)) {
        return false;
    }
    if (options->dump && !dump(game, options->dump, error)) {
        return false;
    }
    size_t mistakes = runtime_mistake_count(game);
    return mistakes == 0 ||
           orr_fail(error, "the game made %zu wrong call%s", mistakes, mistakes == 1 ? "" : "s");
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

static bool play(const PlayerOptions *options, OrrJobs *jobs, OrrError *error) {
    AssetProject *project =
        asset_project_open(&(AssetProjectDesc){options->path, .jobs = jobs}, error);
    if (!project) {
        return false;
    }
    RuntimeDesc desc = {.path = options->path,
                        .project = project,
                        .code.library = options->library,
                        .jobs = jobs,
                        .seed = options->seed,
                        .headless = options->headless};
    const char *name = asset_project_name(project);
    OrrGame *game = runtime_create(&desc, error);
    Arena arena = {0};
    Remote remote = {game, base_path_absolute(&arena, options->path), .pace.scale = 1};
    bool played = game && run(&remote, options, name ? name : base_path_name(options->path), error);
    player_remote_close(&remote);
    base_arena_free(&arena);
    asset_project_release(project);
    runtime_destroy(game);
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
    return served ? STATUS_DONE : STATUS_FAILED;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], LINK_OPTION) == 0) {
        return serve();
    }
    PlayerOptions options;
    OrrError error = {0};
    if (!player_options_parse(argv + 1, argc - 1, &options, &error)) {
        fprintf(stderr, "error: %s\nAdd --help for the options.\n", error.message);
        return STATUS_WRONG_USAGE;
    }
    if (options.help) {
        player_options_print_help(stdout);
        return STATUS_DONE;
    }
    base_log_set_echo_level(LOG_INFO);
    if (!options.headless && !platform_has_display()) {
        base_log(LOG_WARNING, "there is no display, so the game runs headless");
        options.headless = true;
    }
    base_profile_record(options.chrome_trace);
    OrrJobs *jobs = orr_jobs_create((unsigned)options.threads);
    bool played =
        (!options.trace || report_crashes(options.trace, &error)) && play(&options, jobs, &error);
    orr_jobs_destroy(jobs);
    if (options.chrome_trace) {
        played &= base_events_export("Game", options.chrome_trace, played ? &error : NULL);
    }
    report_leaks();
    if (!played) {
        fprintf(stderr, "error: %s\n", error.message);
    }
    return played ? STATUS_DONE : STATUS_FAILED;
}

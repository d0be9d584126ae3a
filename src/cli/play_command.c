/// `orrery play`: builds a game, runs it in orrery-player, and runs a script on its last state.
#include "asset/project.h"
#include "base/disk.h"
#include "base/file.h"
#include "base/path.h"
#include "base/print.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cli/trace.h"
#include "edit/document.h"
#include "edit/verbs.h"
#include "gltf/gltf.h"
#include "link/backtrace.h"
#include "link/build.h"
#include "link/schemas.h"
#include "link/session.h"
#include "link/tape.h"
#include "platform/process.h"
#include "platform/shared_memory.h"
#include "runtime/snapshot.h"
#include "scene/transform.h"
#include "script/script.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The options that aren't the player's to see.
static bool is_own(const CliOption *option) {
    return strcmp(option->name, "-c") == 0 || strcmp(option->name, "--profile") == 0 ||
           strcmp(option->name, "--record") == 0 || strcmp(option->name, "--record-memory") == 0;
}

static bool check_numbers(const CliArguments *arguments, OrrError *error) {
    BASE_EACH (setting, &arguments->settings) {
        const char *kind = setting->option->value, *value = setting->value;
        if (kind && strcmp(kind, "N") == 0 && (!*value || value[strspn(value, "0123456789")])) {
            return orr_fail(error, "%s wants a whole number, not \"%s\"", setting->option->name,
                            value);
        }
    }
    return true;
}

/// So that `orrery edit` knows the game's components. What fails here fails again in the run.
static void cache_schemas(Arena *arena, const char *root, const LinkBuild *build) {
    const char *path = link_schemas_path(arena, root);
    Buffer schemas = {0};
    if (base_file_info(path).modified <= base_file_info(build->module).modified &&
        link_describe(&(LinkSessionDesc){root, build->module, build->preload}, NULL, &schemas,
                      NULL)) {
        base_file_write_unsynced(path, schemas.data, schemas.size, NULL);
    }
    base_buffer_free(&schemas);
}

static bool build_code(Arena *arena, const char *path, LinkBuild *build, OrrError *error) {
    if (!base_file_info(path).exists && !asset_project_find_root(arena, path)) {
        return orr_fail(error, "%s: there is no such project or file", path);
    }
    const char *root = asset_project_find_root(arena, path);
    bool built = !root || link_build(root, NULL, build, error);
    base_print_text(stderr, build->output.data, build->output.size);
    if (built && build->module) {
        cache_schemas(arena, root, build);
    }
    return built;
}

/// Prints it, and returns it. NULL if there was none.
static const char *report_crash(Arena *arena, const char *path, const TraceSlot *slot) {
    if (!slot->serial || !slot->trace.signal) {
        return NULL;
    }
    Buffer report = {0};
    base_buffer_format(&report, "The game crashed with %s",
                       platform_signal_name(slot->trace.signal).text);
    link_backtrace_format(&slot->trace, asset_project_find_root(arena, path), &report);
    const char *text = base_arena_copy(arena, report.data, report.size);
    base_buffer_free(&report);
    base_print_message(stderr, "%s", text);
    return text;
}

/// `extra` is one more option for it, and `crash` gets the report of one. Either may be NULL.
static bool run_player(Arena *arena, const CliArguments *arguments, const LinkBuild *build,
                       const char *extra, const char **crash, OrrError *error) {
    SharedMemory trace;
    if (!platform_shared_memory_create(&trace, sizeof(TraceSlot), error)) {
        return false;
    }
    LinkWords words = {0};
    const char *programs = base_path_programs(arena);
    base_array_push(&words, base_path_join(arena, programs, "orrery-player"));
    base_array_push(&words, base_path_absolute(arena, arguments->operands.items[0]));
    base_array_push(&words, base_arena_format(arena, "--trace=%d", trace.handle));
    if (build->module) {
        base_array_push(&words, base_arena_format(arena, "--library=%s", build->module));
    }
    base_array_push(&words, "--attachable");
    if (extra) {
        base_array_push(&words, extra);
    }
    BASE_EACH (setting, &arguments->settings) {
        const CliOption *option = setting->option;
        if (!is_own(option)) {
            base_array_push(&words, base_arena_format(arena, "%s%s%s", option->name,
                                                      option->value ? "=" : "", setting->value));
        }
    }
    base_array_push(&words, NULL);
    const char *preload =
        build->preload ? base_arena_format(arena, "LD_PRELOAD=%s", build->preload) : NULL;
    int status = 0;
    bool exited = platform_process_run_attached(words.items, preload, &status, error);
    const char *report = report_crash(arena, arguments->operands.items[0], trace.data);
    if (crash) {
        *crash = report;
    }
    platform_shared_memory_close(&trace);
    base_array_free(&words);
    return exited && (status == 0 || orr_fail(error, "the game ended with status %d", status));
}

static bool run_script(const CliArguments *arguments, EditDocument *document, OrrError *error) {
    Buffer text = cli_option_lines(arguments, "-c");
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    bool done = script_run(&(ScriptDesc){table, document, "-c", cli_print, stdout}, text.data,
                           text.size, error);
    script_table_destroy(table);
    base_buffer_free(&text);
    return done;
}

static void update_placements(OrrWorld *world) {
    SceneTransforms *transforms = scene_transforms_create(world);
    scene_transforms_update(transforms);
    scene_transforms_destroy(transforms);
}

/// `state` is the game's schemas as text, a zero byte and a snapshot.
static bool inspect(Arena *arena, const CliArguments *arguments, const Buffer *state,
                    OrrError *error) {
    const char *schemas = base_buffer_text(state);
    size_t skipped = BASE_MIN(strlen(schemas) + 1, state->size);
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    gltf_register(registry);
    EditDocumentDesc desc = {.registry = registry, .jobs = arguments->jobs};
    EditDocument *document = link_schemas_register(arena, schemas, registry, error)
                                 ? edit_document_open(&desc, error)
                                 : NULL;
    bool read = document && runtime_snapshot_read(edit_document_world(document), schemas + skipped,
                                                  state->size - skipped, error);
    if (read) {
        update_placements(edit_document_world(document));
    }
    bool done = read ? run_script(arguments, document, error)
                     : base_error_prefix(error, "the game's last state");
    edit_document_close(document);
    world_registry_destroy(registry);
    return done;
}

static bool play_and_inspect(Arena *arena, const CliArguments *arguments, const LinkBuild *build,
                             OrrError *error) {
    const char *folder = base_path_user(arena, USER_CACHE);
    const char *dump =
        base_arena_format(arena, "%s/play-%016" PRIx64 ".state", folder, base_system_entropy());
    Buffer state = {0};
    bool played = base_folder_create(folder, error) &&
                  run_player(arena, arguments, build, base_arena_format(arena, "--dump=%s", dump),
                             NULL, error) &&
                  base_file_read(dump, &state, error);
    base_file_remove(dump, NULL);
    bool done = played && inspect(arena, arguments, &state, error);
    base_buffer_free(&state);
    return done;
}

/// The recording is written however the game ends.
static bool play_and_record(Arena *arena, const CliArguments *arguments, const LinkBuild *build,
                            OrrError *error) {
    const char *path = cli_option(arguments, "--record");
    const char *memory = cli_option(arguments, "--record-memory");
    uint64_t mebibytes = memory ? strtoull(memory, NULL, 10) : LINK_DEFAULT_MEBIBYTES;
    if (!link_recording_can_save(path, error)) { // Better now than after an hour of play.
        return false;
    }
    LinkTape *tape = link_tape_start(BASE_MIN(mebibytes, SIZE_MAX >> 20) << 20, error);
    if (!tape) {
        return false;
    }
    const char *crash = NULL;
    platform_interrupts_pass_on(true);
    bool played =
        run_player(arena, arguments, build,
                   base_arena_format(arena, "--tape=%d", link_tape_handle(tape)), &crash, error);
    platform_interrupts_pass_on(false);
    LinkRecording *recording = link_tape_finish(tape);
    if (crash) {
        link_recording_mark(recording, LINK_MARK_CRASH, crash);
    }
    bool has_begun = link_recording_world(recording);
    bool saved = has_begun && link_recording_save(recording, path, error);
    if (saved) {
        LinkSpan span = link_recording_span(recording);
        base_print_message(stderr, "Recorded ticks %" PRIu64 " to %" PRIu64 " in %s", span.first,
                           span.last, path);
    } else if (played && !has_begun) {
        orr_fail(error, "%s: is not written, since nothing was recorded", path);
    }
    bool done = played && saved &&
                (!cli_option(arguments, "-c") || cli_trace_run_script(arguments, recording, error));
    link_recording_destroy(recording);
    return done;
}

static CliStatus play(const CliArguments *arguments, OrrError *error) {
    if (!check_numbers(arguments, error)) {
        return CLI_WRONG_USAGE;
    }
    Arena arena = {0};
    LinkBuild build = {0};
    bool done =
        build_code(&arena, arguments->operands.items[0], &build, error) &&
        (cli_option(arguments, "--record") ? play_and_record(&arena, arguments, &build, error)
         : cli_option(arguments, "-c")     ? play_and_inspect(&arena, arguments, &build, error)
                                       : run_player(&arena, arguments, &build, NULL, NULL, error));
    link_build_free(&build);
    base_arena_free(&arena);
    return done ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_play_command = {
    .name = "play",
    .usage = "(PROJECT | FILE) [--headless] [--ticks N] [--input FILE] [--record FILE] [-c TEXT]",
    .summary = "Builds a game's code and runs it, with a window or without.",
    .options =
        (const CliOption[]){
            {"--headless", NULL, "Opens no window and no device."},
            {"--chrome-trace", "FILE", "Writes a profile of the game, for Perfetto."},
            {"--ticks", "N", "Stops after N ticks, of which there are 60 a second."},
            {"--seed", "N", "Decides random numbers and ids. 0 by default."},
            {"--input", "FILE", "Replays recorded input."},
            {"--record-input", "FILE", "Records the input."},
            {"--record", "FILE",
             "Writes every tick there, for \"orrery trace\", even after a crash."},
            {"--record-memory", "N", "Keeps the latest ticks that fit in N MiB. 512 by default."},
            {"--exec", "TEXT", "The game's console commands to run before the first tick."},
            {"-c", "TEXT", "Script commands to run after the last tick. It may be repeated."},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .run = play,
};

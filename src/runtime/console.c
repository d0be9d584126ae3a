/// The game's console: its variables and commands, as rows of the script language.
#include "runtime/console.h"

#include "base/log.h"
#include "runtime/state.h"
#include "world/delta.h"

#include <orrery/text.h>

#include <string.h>

static bool run_quit(const ScriptCall *call) {
    orr_game_quit(call->context);
    return true;
}

static bool run_language(const ScriptCall *call) {
    OrrGame *game = call->context;
    if (!orr_language_at(game, 0)) {
        return orr_fail(call->error, "the project has no strings.csv that can be read");
    }
    if (call->argument_count) {
        return orr_language_set(game, call->arguments[0]) ||
               orr_fail(call->error, "strings.csv has no column for %s", call->arguments[0]);
    }
    const char *name;
    for (size_t i = 0; (name = orr_language_at(game, i)); i++) {
        bool is_current = strcmp(name, orr_language(game)) == 0;
        base_buffer_format(call->output, "%s%s\n", name, is_current ? " (in use)" : "");
    }
    return true;
}

static void complete_language(const ScriptCall *call, ScriptCompletions *completions) {
    for (size_t i = 0; orr_language_at(call->context, i); i++) {
        script_offer(completions, orr_language_at(call->context, i));
    }
}

ScriptTable *runtime_console_create(void) {
    static const ScriptRow rows[] = {
        {"quit", .help = "Ends the game.", .run = run_quit},
        {"language", .usage = "[NAME]", .help = "Switches language, or lists them.",
         .run = run_language, .complete = complete_language},
    };
    ScriptTable *table = script_table_create();
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
    return table;
}

static const char *keep_text(const char *text, const char *fallback) {
    return orr_name_text(orr_name(text ? text : fallback));
}

/// Returns NULL after a wrong call.
static RuntimeModule *check_name(OrrGame *game, const char *call, const char *name) {
    RuntimeModule *module = runtime_registering(game, call);
    bool sound = module && runtime_is_text(game, call, "name", name);
    const ScriptRow *taken = sound ? script_table_find(module->console, name) : NULL;
    if (sound && strpbrk(name, " \t\n;\"")) {
        sound = runtime_misuse(game, call, "\"%s\" is not one word", name);
    } else if (taken && taken->run != run_language) { // A game may have its own.
        sound = runtime_misuse(game, call, "there is already a command or variable %s", name);
    }
    return sound ? module : NULL;
}

static bool run_variable(const ScriptCall *call) {
    const OrrGame *game = call->context;
    Cvars *variables = game->module->variables;
    if (call->argument_count) {
        return base_cvar_parse(variables, call->row->name, call->arguments[0], call->error);
    }
    base_cvar_format(variables, call->row->name, call->output);
    base_buffer_append_text(call->output, "\n");
    return true;
}

void orr_game_add_variable(OrrGame *game, const OrrVariableDesc *desc) {
    RuntimeModule *module =
        RUNTIME_IS_GIVEN(game, desc) ? check_name(game, __func__, desc->name) : NULL;
    if (!module) {
        return;
    }
    ScriptRow row = {keep_text(desc->name, ""), .usage = "[VALUE]",
                     .help = keep_text(desc->help, "A variable of the game."), .run = run_variable};
    script_table_add(module->console, &row, 1, NULL);
    CvarDesc variable = {row.name, .value = desc->value, .min = desc->min, .max = desc->max};
    base_cvars_add(module->variables, &variable, 1);
}

float orr_variable(const OrrGame *game, const char *name) {
    if (!RUNTIME_MAY_READ(game) || !RUNTIME_IS_TEXT(game, name)) {
        return 0;
    }
    if (!base_cvars_find(game->module->variables, name)) {
        RUNTIME_MISUSE(game, "there is no variable %s", name);
        return 0;
    }
    return base_cvar_float(game->module->variables, name);
}

static bool run_command(const ScriptCall *call) {
    const OrrCommandDesc *command = call->row->user;
    OrrError error = {"it failed"};
    Buffer writer = {0};
    base_buffer_format(&writer, "command:%s", call->row->name);
    world_set_writer(((OrrGame *)call->context)->world, keep_text(base_buffer_text(&writer), ""));
    base_buffer_free(&writer);
    runtime_set_running(call->row->name);
    bool done = command->run(call->context, call->arguments, call->argument_count, &error);
    runtime_set_running(NULL);
    runtime_settle(call->context);
    return done || orr_fail(call->error, "%s", error.message);
}

void orr_game_add_command(OrrGame *game, const OrrCommandDesc *desc) {
    RuntimeModule *module =
        RUNTIME_IS_GIVEN(game, desc) ? check_name(game, __func__, desc->name) : NULL;
    if (!module || !(desc->run || RUNTIME_MISUSE(game, "%s has no function to run", desc->name))) {
        return;
    }
    ScriptRow row = {keep_text(desc->name, ""),
                     .usage = desc->usage ? keep_text(desc->usage, "") : NULL,
                     .help = keep_text(desc->help, "A command of the game."), .run = run_command};
    script_table_add(module->console, &row, 1, base_arena_copy(&module->arena, desc, sizeof *desc));
}

static void collect(void *output, const char *text, size_t size) {
    base_buffer_append(output, text, size);
}

bool runtime_execute(OrrGame *game, const char *text, Buffer *output, OrrError *error) {
    ScriptDesc script = {game->module->console, game, .print = collect, .user = output};
    return script_run(&script, text, strlen(text), error);
}

void runtime_complete(OrrGame *game, const char *text, ScriptCompletions *completions) {
    script_complete(game->module->console, game, text, completions);
}

void orr_log(OrrLogLevel level, const char *format, ...) {
    Buffer message = {0};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&message, format, list);
    va_end(list);
    LogLevel levels[] = {
        [ORR_INFO] = LOG_INFO, [ORR_WARNING] = LOG_WARNING, [ORR_ERROR] = LOG_ERROR};
    base_log(levels[BASE_MIN(level, ORR_ERROR)], "%s", base_buffer_text(&message));
    base_buffer_free(&message);
}

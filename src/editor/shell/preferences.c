#include "editor/shell/config.h"
#include "editor/shell/shell.h"
#include "script/script.h"

#include <math.h>
#include <string.h>

static const char file_name[] = "preferences.json";

static const CvarDesc variables[] = {
    {"ui.scale", CVAR_NUMBER, "Interface", "Scale",
     "The size of text and controls, on top of the display's own scale", .value = 1, .min = 0.5,
     .max = 3},
    {"ui.toolbar", CVAR_BOOL, "Interface", "Toolbar", "Show buttons for the common commands",
     .value = 1},
    {"ui.status_bar", CVAR_BOOL, "Interface", "Status bar",
     "Show hints and counts along the bottom", .value = 1},
    {"ui.notification_time", CVAR_NUMBER, "Interface", "Notification time",
     "How long a notification stays. Warnings and errors stay three times as long", .value = 4,
     .min = 1, .max = 60, .unit = "s"},
    {"files.recent_count", CVAR_INTEGER, "Files", "Recent files",
     "How many scenes File > Open Recent lists", .value = 10, .min = 1, .max = 30},
    {"files.show_hidden", CVAR_BOOL, "Files", "Show hidden files",
     "List names that start with a dot in the file dialog"},
    {"files.auto_reload", CVAR_BOOL, "Files", "Reload automatically",
     "When another program changes the scene's file and there are no unsaved changes"},
    {"history.memory", CVAR_INTEGER, "Memory", "Undo history",
     "The oldest steps are forgotten to stay within this", .value = 512, .min = 1, .max = 65536,
     .unit = "MiB"},
    {"recording.memory", CVAR_INTEGER, "Memory", "Recording",
     "The oldest ticks of a game are forgotten to stay within this",
     .value = LINK_DEFAULT_MEBIBYTES, .min = 1, .max = 65536, .unit = "MiB"},
    {"console.memory", CVAR_INTEGER, "Memory", "Console lines",
     "The oldest lines are forgotten to stay within this", .value = 256, .min = 1, .max = 4096,
     .unit = "MiB"},
};

static Cvars *values_of(const ScriptCall *call) {
    return editor_preferences(call->row->user);
}

static bool run_var(const ScriptCall *call) {
    Cvars *values = values_of(call);
    if (call->argument_count == 2) {
        return base_cvar_parse(values, call->arguments[0], call->arguments[1], call->error);
    }
    const char *prefix = call->argument_count ? call->arguments[0] : "";
    bool exact = base_cvars_find(values, prefix) != NULL;
    bool found = false;
    for (size_t i = 0; i < base_cvars_count(values); i++) {
        const char *name = base_cvars_at(values, i)->name;
        if (strncmp(name, prefix, strlen(prefix) + exact) == 0) {
            base_buffer_format(call->output, "%s = ", name);
            base_cvar_format(values, name, call->output);
            base_buffer_append_text(call->output, "\n");
            found = true;
        }
    }
    return found || orr_fail(call->error, "no variable's name starts with \"%s\"", prefix);
}

static bool run_reset_var(const ScriptCall *call) {
    if (!base_cvars_find(values_of(call), call->arguments[0])) {
        return orr_fail(call->error, "there is no variable named \"%s\"", call->arguments[0]);
    }
    base_cvar_reset(values_of(call), call->arguments[0]);
    return true;
}

static void complete_var(const ScriptCall *call, ScriptCompletions *completions) {
    Cvars *values = values_of(call);
    if (call->argument_count == 0) {
        for (size_t i = 0; i < base_cvars_count(values); i++) {
            script_offer(completions, base_cvars_at(values, i)->name);
        }
        return;
    }
    const CvarDesc *desc = base_cvars_find(values, call->arguments[0]);
    if (!desc || call->argument_count > 1 || call->row->run != run_var) {
        return;
    }
    static const char *const truths[] = {"false", "true", NULL};
    const char *const *words = desc->type == CVAR_BOOL ? truths : desc->choices;
    for (; words && *words; words++) {
        script_offer(completions, *words);
    }
}

static bool run_open(const ScriptCall *call) {
    shell_preferences_open(call->row->user, call->row->variant ? SHELL_KEYS_PAGE : NULL);
    return true;
}

/// The variant is the number of steps, and zero goes back to the default.
static bool run_scale(const ScriptCall *call) {
    double tenths = round(base_cvar_number(values_of(call), "ui.scale") * 10) + call->row->variant;
    base_cvar_set(values_of(call), "ui.scale", call->row->variant ? tenths / 10 : 1);
    return true;
}

static const ScriptRow rows[] = {
    {"preferences", "Preferences…", "Edit", 900, "settings", "Ctrl+,",
     .help = "Change how the editor looks and behaves", .run = run_open},
    {"shortcuts", "Keyboard Shortcuts…", "Help", 110, "keyboard", "F1",
     .help = "See and change the key for every command", .run = run_open, .variant = 1},
    {"scale-up", "Larger", "Window/Interface Scale", 500, "magnify-plus",
     "Ctrl+=", .help = "Make text and controls larger", .run = run_scale, .variant = 1},
    {"scale-down", "Smaller", "Window/Interface Scale", 501, "magnify-minus", "Ctrl+-",
     .help = "Make text and controls smaller", .run = run_scale, .variant = -1},
    {"scale-reset", "Normal Size", "Window/Interface Scale", 502, "magnify", "Ctrl+0",
     .help = "Put text and controls back to their normal size", .run = run_scale},
    {"var", .usage = "[NAME] [VALUE]", .help = "List console variables, or print or set one",
     .run = run_var, .complete = complete_var},
    {"reset-var", .usage = "NAME", .help = "Put a console variable back to its default",
     .run = run_reset_var, .complete = complete_var},
};

void shell_preferences_create(Editor *editor) {
    base_cvars_add(editor->preferences.values, variables, ORR_COUNT(variables));
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}

void shell_preferences_destroy(Preferences *preferences) {
    base_cvars_destroy(preferences->values);
    base_buffer_free(&preferences->search);
    base_buffer_free(&preferences->page);
}

void shell_preferences_load(Editor *editor) {
    Preferences *preferences = &editor->preferences;
    preferences->file = shell_config_load(editor, &editor->arena, file_name);
    OrrError error;
    if (!base_cvars_read(preferences->values, base_json_get(preferences->file, "values"), &error)) {
        shell_config_report(editor, file_name, error.message);
        preferences->saved_revision = UINT64_MAX;
        return;
    }
    preferences->saved_revision = base_cvars_revision(preferences->values);
}

void shell_preferences_save(Editor *editor) {
    Preferences *preferences = &editor->preferences;
    if (preferences->saved_revision == base_cvars_revision(preferences->values)) {
        return;
    }
    preferences->saved_revision = base_cvars_revision(preferences->values);
    Arena arena = {0};
    JsonValue *root = base_json_copy(&arena, preferences->file);
    base_cvars_write(preferences->values, &arena,
                     base_json_ensure(&arena, root, "values", JSON_OBJECT));
    shell_config_save(editor, &arena, file_name, root);
    base_arena_free(&arena);
}

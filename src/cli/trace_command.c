/// `orrery trace`: opens a recording, in the editor or for a script.
#include "base/file.h"
#include "cli/commands.h"
#include "cli/trace.h"
#include "edit/mirror.h"
#include "edit/verbs.h"
#include "editor/editor.h"
#include "script/script.h"

#include <stdio.h>

typedef struct Tracer {
    LinkRecording *recording;
    EditDocument *origin;
    ScriptDesc script; ///< Its context is the mirror, which a seek may replace.
} Tracer;

/// There is no game to take an edit, so it lasts until the next seek.
static uint64_t note_edit(void *user, const void *edit, size_t size) {
    (void)edit;
    (void)size;
    link_recording_note_edit(((Tracer *)user)->recording);
    return 0;
}

static bool seek(void *user, uint64_t tick, bool at_once, OrrError *error) {
    (void)at_once;
    Tracer *tracer = user;
    EditDocument *mirror = tracer->script.context;
    if (mirror) {
        edit_mirror_leave_tick(mirror, true);
    }
    if (!link_recording_seek(tracer->recording, tick, error)) {
        return false;
    }
    if (mirror && edit_document_world(mirror) == link_recording_world(tracer->recording)) {
        return edit_mirror_settle(mirror, 0, error);
    }
    edit_document_close(mirror);
    tracer->script.context = edit_mirror_open(
        &(EditMirrorDesc){tracer->origin, tracer->recording, note_edit, seek, tracer}, error);
    return tracer->script.context;
}

/// A mirror would save its origin, which here is an empty scene.
static bool refuse_save(const ScriptCall *call) {
    return orr_fail(call->error, "a recording can't be saved as a scene");
}

bool cli_trace_run_script(const CliArguments *arguments, LinkRecording *recording,
                          OrrError *error) {
    Buffer text = cli_option_lines(arguments, "-c");
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    ScriptRow save = *script_table_find(table, "save");
    save.run = refuse_save;
    script_table_add(table, &save, 1, NULL);
    Tracer tracer = {recording,
                     edit_document_open(&(EditDocumentDesc){0}, error),
                     {table, NULL, "-c", cli_print, stdout}};
    bool done = tracer.origin && seek(&tracer, link_recording_span(recording).shown, true, error) &&
                script_run(&tracer.script, text.data, text.size, error);
    edit_document_close(tracer.script.context);
    edit_document_close(tracer.origin);
    script_table_destroy(table);
    base_buffer_free(&text);
    return done;
}

static CliStatus trace(const CliArguments *arguments, OrrError *error) {
    LinkRecording *recording =
        link_recording_open(arguments->operands.items[0], arguments->jobs, error);
    if (!recording) {
        return CLI_FAILED;
    }
    if (cli_option(arguments, "-c")) {
        bool done = cli_trace_run_script(arguments, recording, error);
        link_recording_destroy(recording);
        return done ? CLI_DONE : CLI_FAILED;
    }
    // The game's project, if it is here, has the textures that are files of their own.
    const char *place = link_recording_place(recording);
    EditorDesc desc = {.path = base_file_info(place).exists ? place : NULL,
                       .jobs = arguments->jobs,
                       .recording = &recording};
    bool ran = editor_run(&desc, error);
    link_recording_destroy(recording);
    return ran ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_trace_command = {
    .name = "trace",
    .usage = "RECORDING [-c TEXT]",
    .summary = "Opens a recording in the editor, or runs script commands on it.",
    .options =
        (const CliOption[]){
            {"-c", "TEXT", "Commands to run, such as \"seek\" and \"blame\". It may be repeated."},
            {0},
        },
    .least_operands = 1,
    .most_operands = 1,
    .run = trace,
};

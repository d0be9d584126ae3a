/// The rows that work on the recording behind a mirror.
#include "base/number.h"
#include "edit/mirror.h"
#include "edit/verb.h"
#include "link/history.h"
#include "world/field.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static LinkRecording *recording_of(const ScriptCall *call) {
    LinkRecording *recording = edit_mirror_recording(call->context);
    if (!recording) {
        orr_fail(call->error,
                 "there is no recording: play the game, or open one with orrery trace");
    }
    return recording;
}

static bool run_seek(const ScriptCall *call) {
    LinkRecording *recording = recording_of(call);
    if (!recording) {
        return false;
    }
    const char *word = call->arguments[0];
    LinkSpan span = link_recording_span(recording);
    uint64_t tick;
    if (!base_parse_whole(word, &tick) || tick < span.first || tick > span.last) {
        return orr_fail(call->error,
                        "there is no tick \"%s\"; the recording has %" PRIu64 " to %" PRIu64, word,
                        span.first, span.last);
    }
    return edit_mirror_ask_seek(call->context, tick, call->is_followed, call->error);
}

/// An #id needn't be of an entity that the tick shows.
static OrrId read_id(const ScriptCall *call) {
    const char *word = call->arguments[0];
    OrrEntity entity;
    if (edit_verb_entity(call, 0, &entity)) {
        return orr_entity_id(edit_document_world(call->context), entity);
    }
    bool is_id = word[0] == '#' && !word[1 + strspn(word + 1, "0123456789abcdefABCDEF")];
    return is_id ? strtoull(word + 1, NULL, 16) : 0;
}

static LinkHistory *history_of_field(const ScriptCall *call, OrrId id) {
    const char *word = call->arguments[1], *dot = strchr(word, '.');
    const char *name = orr_name_text(orr_name_sized(word, strcspn(word, ".")));
    const OrrRegistry *registry = orr_world_registry(edit_document_world(call->context));
    OrrComponent component = orr_registry_find(registry, name);
    const OrrComponentDesc *desc = component ? orr_registry_get(registry, component) : NULL;
    if (!desc) {
        orr_fail(call->error, "there is no component \"%s\"", name);
    } else if (desc->derived_from) {
        orr_fail(call->error, "%s isn't recorded, since it follows from %s", name,
                 orr_registry_get(registry, desc->derived_from)->name);
    } else if (!dot || !world_field_find(desc, dot + 1)) {
        Buffer names = {0};
        for (uint32_t i = 0; i < desc->field_count; i++) {
            base_buffer_format(&names, "%s%s.%s", i ? ", " : "", name, desc->fields[i].name);
        }
        orr_fail(call->error, "\"%s\" is no field; %s has %s", word, name,
                 names.size ? base_buffer_text(&names) : "none");
        base_buffer_free(&names);
    } else {
        return link_history_create(id, name, dot + 1);
    }
    return NULL;
}

static void print_change(const ScriptCall *call, const LinkChange *change) {
    base_buffer_format(call->output, "%" PRIu64 "\t%s\t", change->tick, change->writer);
    if (change->kind == LINK_SPAWNED || change->kind == LINK_DESTROYED) {
        base_buffer_append_text(call->output,
                                change->kind == LINK_SPAWNED ? "spawned\n" : "destroyed\n");
    } else if (change->kind == LINK_MOVED) {
        base_buffer_format(call->output, "moved\t#%" PRIx64 "\n", change->new_value.entity);
    } else {
        base_buffer_format(call->output, "%s\t%s\n", link_value_text(&change->old_value),
                           link_value_text(&change->new_value));
    }
}

static bool run_blame(const ScriptCall *call) {
    LinkRecording *recording = recording_of(call);
    OrrId id = recording ? read_id(call) : 0;
    if (!id) {
        return false;
    }
    LinkHistory *history =
        call->argument_count > 1 ? history_of_field(call, id) : link_history_create(id, NULL, NULL);
    if (!history) {
        return false;
    }
    link_history_update(history, recording, INFINITY);
    size_t count;
    const LinkChange *changes = link_history_changes(history, &count);
    for (size_t i = 0; i < count; i++) {
        print_change(call, &changes[i]);
    }
    bool has_field = call->argument_count > 1;
    bool is_known =
        count || (has_field ? link_history_value_at(history, 0)->text != NULL
                            : orr_entity_find(edit_document_world(call->context), id).index != 0);
    link_history_destroy(history);
    // Or a slip would read as "nothing changed it".
    return is_known || orr_fail(call->error, "no recorded tick has %s%s%s", call->arguments[0],
                                has_field ? " with " : "", has_field ? call->arguments[1] : "");
}

/// As `get` does, since they take the same words.
static void complete(const ScriptCall *call, ScriptCompletions *completions) {
    ScriptCall as_get = *call;
    as_get.row = script_table_find(call->table, "get");
    as_get.row->complete(&as_get, completions);
}

static const ScriptRow rows[] = {
    {"seek", .usage = "TICK", .help = "Shows the world as it was after that many ticks.",
     .run = run_seek},
    {"blame", .usage = "PATH [COMPONENT.FIELD]", .run = run_blame, .complete = complete,
     .help = "Lists a field's recorded changes: tick, writer, old value and new. With no field, "
             "who spawned, moved and destroyed the entity."},
};

void edit_register_recording_verbs(ScriptTable *table) {
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
}

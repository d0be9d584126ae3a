#include "import/job.h"

#include "asset/reach.h"
#include "base/hash.h"
#include "base/path.h"
#include "import/draft.h"

#include <stdlib.h>

void import_warn(ImportJob *job, const char *format, ...) {
    Buffer text = {0};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&text, format, list);
    va_end(list);
    bool is_new = true;
    BASE_EACH (warning, &job->result->warnings) {
        is_new &= strcmp(*warning, base_buffer_text(&text)) != 0;
    }
    if (is_new) {
        base_array_push(&job->result->warnings, base_arena_copy(job->arena, text.data, text.size));
    }
    base_buffer_free(&text);
}

void import_note_embedded(ImportJob *job, const char *path) {
    if (path && !asset_reach_check(job->desc->project, job->path, path, NULL)) {
        job->result->outside = path;
    }
}

static const char *last_line(Arena *arena, const Buffer *text) {
    const char *start = base_buffer_text(text), *end = start + strlen(start);
    while (end > start && strchr(" \r\n", end[-1])) {
        end--;
    }
    const char *line = end;
    while (line > start && line[-1] != '\n') {
        line--;
    }
    return base_arena_copy(arena, line, (size_t)(end - line));
}

bool import_run(ImportJob *job, ProcessDesc process, Buffer *draft) {
    // Far beyond what a sound file needs, even on a slow and busy machine.
    size_t size = job->source.size;
    process.time_limit = job->desc->time_limit > 0
                             ? job->desc->time_limit
                             : process.time_limit + 5.0 * (double)(size >> 20);
    process.memory_limit += 200 * size;
    process.cancel = job->desc->cancel;
    job->result->cached = false;
    ProcessResult result;
    bool done = platform_process_run(&process, &result, job->error);
    if (done && result.status != 0) {
        const char *cause = last_line(job->arena, &result.errors);
        done = cause[0] ? orr_fail(job->error, "%s", cause)
                        : orr_fail(job->error, "%s failed with status %d",
                                   base_path_name(process.arguments[0]), result.status);
    }
    Buffer old = *draft;
    *draft = result.output;
    result.output = old;
    platform_process_result_free(&result);
    return done;
}

AssetCacheKey import_draft_key(const ImportJob *job, uint64_t others) {
    uint64_t seed = base_hash_mix(others) + job->combine_meshes;
    return (AssetCacheKey){"model", IMPORT_DRAFT_VERSION,
                           base_hash(job->source.data, job->source.size, seed)};
}

bool import_recall(ImportJob *job, AssetCacheKey key, Buffer *contents) {
    return !job->desc->fresh && asset_cache_get(job->cache, key, contents);
}

bool import_take_draft(ImportJob *job, const Buffer *draft) {
    const char *mark = strstr(base_buffer_text(draft), IMPORT_DRAFT_MARK);
    if (!mark) {
        return orr_fail(job->error, "the converter wrote no model");
    }
    char *text;
    size_t text_size = strtoull(mark + strlen(IMPORT_DRAFT_MARK), &text, 10);
    size_t data_size = strtoull(text, &text, 10);
    text += *text == '\n';
    size_t left = draft->size - (size_t)(text - draft->data);
    if (text_size > left || data_size > left - text_size) {
        return orr_fail(job->error, "the converter's output is cut short");
    }
    job->root = base_json_parse(job->arena, text, text_size, job->error);
    if (!base_json_is(job->root, JSON_OBJECT)) {
        return orr_fail(job->error, "the converter's output is damaged");
    }
    const JsonValue *buffer = base_json_at(base_json_get(job->root, "buffers"), 0);
    size_t length = (size_t)base_json_integer(base_json_get(buffer, "byteLength"), 0);
    length = BASE_MIN(length, data_size);
    job->binary.size = 0;
    base_buffer_append(&job->binary, text + text_size, length);
    job->embedded = text + text_size + length;
    job->embedded_size = data_size - length;
    return true;
}

JsonValue *import_append(ImportJob *job, const char *array, JsonValue *item) {
    JsonValue *items = base_json_ensure(job->arena, job->root, array, JSON_ARRAY);
    base_json_push(job->arena, items, item);
    return base_json_new_integer(job->arena, items->count - 1);
}

void import_use_extension(ImportJob *job, const char *name) {
    const JsonValue *used = base_json_get(job->root, "extensionsUsed");
    for (uint32_t i = 0; i < base_json_count(used); i++) {
        if (strcmp(base_json_string(used->items[i], ""), name) == 0) {
            return;
        }
    }
    import_append(job, "extensionsUsed", base_json_new_string(job->arena, name));
}

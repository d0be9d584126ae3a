#include "link/backtrace.h"

#include "asset/names.h"
#include "base/array.h"
#include "base/file.h"
#include "platform/process.h"

#include <inttypes.h>

/// The arrays of a trace needn't end in a zero.
#define SIZED(array) (int)sizeof(array), (array)

/// The path of the frame's module, if that is a build of the game.
static const char *game_module(Arena *arena, const TraceFrame *frame, const char *root) {
    if (!root || !frame->module[0]) {
        return NULL;
    }
    const char *path =
        base_arena_format(arena, "%s/.orrery/build/%.*s", root, SIZED(frame->module));
    return base_file_info(path).exists ? path : NULL;
}

static char *cut_line(char **text) {
    char *line = *text;
    *text += strcspn(line, "\n");
    if (**text) {
        *(*text)++ = '\0';
    }
    return line;
}

/// Appends a line for the function, after one for each that was inlined there.
static bool put_source(Arena *arena, const char *module, uint64_t offset, const char *root,
                       Buffer *out) {
    const char *address = base_arena_format(arena, "%#" PRIx64, offset);
    const char *arguments[] = {"addr2line", "-f", "-i", "-e", module, address, NULL};
    ProcessResult result;
    bool found = platform_process_run(&(ProcessDesc){arguments, .time_limit = 2}, &result, NULL) &&
                 result.status == 0 && result.output.size && result.output.data[0] != '?';
    char *text = base_arena_format(arena, "%s", base_buffer_text(&result.output));
    while (found && *text) {
        const char *function = cut_line(&text);
        char *place = cut_line(&text), *remark = strstr(place, " (discriminator");
        if (remark) {
            *remark = '\0';
        }
        const char *below = asset_path_below(root, place);
        base_buffer_format(out, "\n    %s at %s", function, below ? below : place);
    }
    platform_process_result_free(&result);
    return found;
}

void link_backtrace_format(const Trace *trace, const char *root, Buffer *out) {
    if (trace->activity[0]) {
        base_buffer_format(out, " in the system \"%.*s\"", SIZED(trace->activity));
    }
    base_buffer_append_text(out, ".");
    Arena arena = {0};
    size_t count = BASE_MIN(trace->frame_count, ORR_COUNT(trace->frames));
    // What lies outside the game's outermost function is the same in every trace.
    size_t end = count;
    while (end && !game_module(&arena, &trace->frames[end - 1], root)) {
        end--;
    }
    end = end ? end : count;
    for (size_t i = 0, next; i < end; i = next) {
        const TraceFrame *frame = &trace->frames[i];
        for (next = i + 1; next < end && trace->frames[next].offset == frame->offset; next++) {
        }
        const char *module = game_module(&arena, frame, root);
        if (!module || !put_source(&arena, module, frame->offset, root, out)) {
            base_buffer_format(out, "\n    %.*s%s%.*s+%#" PRIx64, SIZED(frame->symbol),
                               frame->symbol[0] ? " in " : "", SIZED(frame->module), frame->offset);
        }
        if (next > i + 1) {
            base_buffer_format(out, " (%zu times)", next - i);
        }
    }
    base_arena_free(&arena);
}

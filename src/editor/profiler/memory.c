/// Memory by tag: the editor's as it is now, the game's as last recorded, and leaks at exit.
#include "base/file.h"
#include "base/path.h"
#include "editor/profiler/profiler.h"
#include "editor/profiler/state.h"
#include "editor/shell/wording.h"
#include "gpu/measure.h"
#include "ui/widgets.h"

enum { ROW = UI_ROW_HEIGHT - UI_GAP, NAME_WIDTH = 132, NUMBER_WIDTH = 76 };

static char *leaks_path(Arena *arena) {
    return base_path_join(arena, base_path_user(arena, USER_STATE), "last-exit.txt");
}

void profiler_remember_leaks(const char *leaks) {
    Arena arena = {0};
    const char *path = leaks_path(&arena);
    Buffer text = {0};
    base_buffer_format(&text, "The last editor %s%s.", leaks ? "leaked " : "left no leaks at exit",
                       leaks ? leaks : "");
    if (base_folder_create(base_path_folder(&arena, path), NULL)) {
        base_file_write(path, text.data, text.size, NULL);
    }
    base_buffer_free(&text);
    base_arena_free(&arena);
}

static const char *last_leaks(Profiler *profiler, Ui *ui) {
    if (!profiler->last_leaks) {
        Buffer text = {0};
        bool known = base_file_read(leaks_path(ui_arena(ui)), &text, NULL);
        profiler->last_leaks = base_string_copy(
            known ? base_buffer_text(&text) : "Leaks are looked for when the editor exits.");
        base_buffer_free(&text);
    }
    return profiler->last_leaks;
}

/// Returns the rest of the row.
static UiRect draw_cells(Ui *ui, UiRect row, const char *const texts[3], UiTextStyle style) {
    ui_cut_left(&row, UI_PADDING);
    ui_draw_text(ui, ui_cut_left(&row, NAME_WIDTH), texts[0], style);
    ui_push_name(ui, texts[0]);
    style.align = UI_ALIGN_RIGHT;
    for (size_t i = 1; i < 3; i++) {
        UiRect cell = ui_cut_left(&row, NUMBER_WIDTH);
        ui_draw_text(ui, cell, texts[i], style);
        ui_report(ui, i == 1 ? "Now" : "Peak", cell, texts[i], UI_STATE_STATIC | UI_STATE_VALUE);
    }
    ui_pop_id(ui);
    return ui_rect_inset(row, 2 * UI_PADDING, 2);
}

static const Counter *find_counter(const Recording *recording, const char *group,
                                   const char *name) {
    BASE_EACH (counter, &recording->counters) {
        if (counter->group == orr_name(group) && counter->name == orr_name(name)) {
            return counter;
        }
    }
    return NULL;
}

static void draw_group(Ui *ui, const Recording *recording, const char *group, const MemoryUse *uses,
                       size_t count) {
    size_t total = 0, largest = 1;
    for (size_t i = 0; i < count; i++) {
        total += uses[i].bytes;
        largest = BASE_MAX(largest, uses[i].peak_bytes);
    }
    UiRect heading = ui_allocate(ui, 0, ROW);
    ui_draw_rect(ui, heading, UI_COLOR_HEADER, 0);
    draw_cells(ui, heading, (const char *[]){group, shell_size_text(ui, total), "Peak"},
               (UiTextStyle){UI_FONT_BOLD});
    UiRect rows = ui_allocate(ui, 0, (float)(count * ROW));
    ui_push_name(ui, group);
    for (const MemoryUse *use = uses; use < uses + count; use++) {
        const char *texts[] = {use->name, shell_size_text(ui, use->bytes),
                               shell_size_text(ui, use->peak_bytes)};
        UiRect plot = draw_cells(ui, ui_cut_top(&rows, ROW), texts, (UiTextStyle){0});
        const Counter *counter = find_counter(recording, group, use->name);
        if (plot.width > 0 && counter) {
            ui_draw_rect(ui, plot, UI_COLOR_FIELD, 0);
            profiler_draw_counter(ui, plot, counter, (Span){recording->start, recording->end},
                                  counter->peak, ui_color_fade(UI_COLOR_ACCENT, 0.6f));
        } else if (plot.width > 0) {
            UiRect bar = ui_rect_inset(plot, 0, UI_GAP);
            bar.width = plot.width * (float)use->peak_bytes / (float)largest;
            ui_draw_rect(ui, bar, UI_COLOR_BUTTON, 0);
            bar.width = plot.width * (float)use->bytes / (float)largest;
            ui_draw_rect(ui, bar, UI_COLOR_ACCENT, 0);
        }
    }
    ui_pop_id(ui);
}

static void draw_note(Ui *ui, const char *text) {
    ui_indent(ui, UI_PADDING);
    ui_note(ui, text);
    ui_indent(ui, -UI_PADDING);
}

static void draw_editor(Panel *panel, const Recording *recording) {
    const Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    MemoryUse heap[MEMORY_TAG_COUNT], device[GPU_TAG_COUNT];
    for (MemoryTag tag = 0; tag < MEMORY_TAG_COUNT; tag++) {
        heap[tag] = base_memory_use(tag);
    }
    for (GpuTag tag = 0; tag < GPU_TAG_COUNT; tag++) {
        device[tag] = gpu_memory_use(panel->gpu, tag);
    }
    draw_group(ui, recording, PROFILE_CPU_MEMORY, heap, ORR_COUNT(heap));
    if (recording->size) {
        size_t bytes = base_recording_bytes(recording) +
                       base_recording_bytes(&profiler->recordings[PROCESS_GAME]);
        draw_note(ui, ui_format(ui, "The profiler's own recording is %s of \"general\".",
                                shell_size_text(ui, bytes)));
    }
    draw_group(ui, recording, PROFILE_GPU_MEMORY, device, ORR_COUNT(device));
    draw_note(ui, ui_format(ui, "%s is held from %s. %s",
                            shell_size_text(ui, gpu_stats(panel->gpu).memory_bytes),
                            gpu_info(panel->gpu)->name, last_leaks(panel->state, ui)));
}

/// A game has GPU memory only if it draws in a window of its own.
static void draw_game(Ui *ui, const Recording *recording, const char *group) {
    MemoryUse *uses = BASE_ARENA_NEW(ui_arena(ui), MemoryUse, recording->counters.count);
    size_t count = 0;
    BASE_EACH (counter, &recording->counters) {
        if (counter->group == orr_name(group)) {
            uses[count++] = (MemoryUse){orr_name_text(counter->name),
                                        (size_t)base_array_last(&counter->samples).value,
                                        (size_t)counter->peak};
        }
    }
    if (count) {
        draw_group(ui, recording, group, uses, count);
    }
}

void profiler_draw_memory(Panel *panel, UiRect rect) {
    const Profiler *profiler = panel->state;
    ui_next_rect(panel->ui, rect);
    ui_begin_region(panel->ui, "Tags", 0, 0, 0);
    if (profiler->process == PROCESS_GAME) {
        draw_game(panel->ui, &profiler->recordings[PROCESS_GAME], PROFILE_CPU_MEMORY);
        draw_game(panel->ui, &profiler->recordings[PROCESS_GAME], PROFILE_GPU_MEMORY);
    } else {
        draw_editor(panel, &profiler->recordings[PROCESS_EDITOR]);
    }
    ui_end_region(panel->ui);
}

#include "ui/internal.h"

#include "base/hash.h"
#include "platform/window.h"

#include <math.h>
#include <string.h>

/// Scroll positions and folds are forgotten, oldest first, only once there are this many.
#define MEMORY_COUNT_LIMIT 16384

Ui *ui_create(Window *window) {
    Ui *ui = BASE_NEW(MEMORY_EDITOR, Ui);
    ui->window = window;
    ui->glyphs = ui_glyphs_create();
    ui->arena.tag = MEMORY_EDITOR;
    ui->scale = 1;
    ui_push_event(ui, &(Event){.kind = EVENT_MOUSE_LEAVE});
    return ui;
}

static Memory *memory_at(uint64_t address) {
    return (Memory *)(uintptr_t)address;
}

static void forget_memories(Ui *ui, uint64_t before_frame) {
    Map kept = {0};
    for (size_t i = 0; i < ui->memories.capacity; i++) {
        MapEntry entry = ui->memories.entries[i];
        if (entry.key && memory_at(entry.value)->frame >= before_frame) {
            base_map_put(&kept, entry.key, entry.value);
        } else if (entry.key) {
            base_free(memory_at(entry.value));
        }
    }
    base_map_free(&ui->memories);
    ui->memories = kept;
}

static void recycle_layers(Ui *ui) {
    while (ui->layers.count) {
        UiMesh *mesh = base_array_pop(&ui->layers).mesh;
        base_array_push(&ui->spare_meshes, mesh);
    }
}

void ui_destroy(Ui *ui) {
    if (!ui) {
        return;
    }
    recycle_layers(ui);
    BASE_EACH (mesh, &ui->spare_meshes) {
        ui_mesh_destroy(*mesh);
    }
    forget_memories(ui, UINT64_MAX);
    ui_input_free(ui);
    ui_editor_free(&ui->typing.editor);
    base_buffer_free(&ui->typing.original);
    base_buffer_free(&ui->typing.composition);
    base_buffer_free(&ui->combo_search);
    base_buffer_free(&ui->drag.data);
    base_buffer_free(&ui->drag.text);
    base_array_free(&ui->layers);
    base_array_free(&ui->spare_meshes);
    base_array_free(&ui->images);
    base_array_free(&ui->hits);
    base_array_free(&ui->popups);
    base_array_free(&ui->fields);
    base_array_free(&ui->reports);
    base_arena_free(&ui->arena);
    ui_glyphs_destroy(ui->glyphs);
    base_free(ui);
}

void ui_begin_frame(Ui *ui, const UiFrame *frame) {
    BASE_ASSERT(!ui->scope);
    ui->frame++;
    ui->delta_time = (float)BASE_CLAMP(frame->time - ui->time, 0, 0.1);
    ui->time = frame->time;
    ui_input_set_scale(ui, frame->scale > 0 ? frame->scale : 1);
    ui->screen = (UiRect){0, 0, (float)frame->width / ui->scale, (float)frame->height / ui->scale};
    ui->delay = INFINITY;
    ui->frames_owed -= ui->frames_owed > 0;

    base_arena_reset(&ui->arena);
    ui_glyphs_trim(ui->glyphs);
    recycle_layers(ui);
    if (ui->memories.count > MEMORY_COUNT_LIMIT) {
        forget_memories(ui, ui->frame - 1);
    }
    ui_input_begin_frame(ui);
    ui->hover = ui_find_hover(ui);
    ui_popups_begin_frame(ui);

    ui->hits.count = ui->images.count = ui->fields.count = ui->reports.count = 0;
    ui->overlay_count = 0;
    ui->cursor = CURSOR_ARROW;
    ui->captured = false;
    ui->last = (LastItem){0};
    ui->scope = BASE_ARENA_NEW(&ui->arena, Scope, 1);
    *ui->scope = (Scope){.id = 1, .path = "", .clip = ui->screen, .focused = true};
    ui_open_layout(ui, ui->screen, (UiPoint){0, 0}, false);
}

void ui_end_frame(Ui *ui) {
    ui_unwind(ui, 0);
    ui_typing_end_frame(ui);
    ui_popups_end_frame(ui);
    ui_drag_end_frame(ui);
    ui_tooltip_end_frame(ui);
    ui->scope = NULL;
    memset(&ui->next, 0, sizeof ui->next);

    if (ui->active && !ui->mouse.down[ui->active_button]) {
        ui->active = ui->scrub.id = 0;
    }
    if (ui->chord_field_frame != ui->frame) {
        ui->chord_field = 0;
    }
    if (!ui->active && ui_find_hover(ui).item != ui->hover.item) {
        ui_request_frame(ui, 0);
    }
    if (ui->window) {
        platform_window_set_cursor(ui->window, ui->cursor);
        platform_window_set_relative_mouse(ui->window, ui->captured);
    }
    BASE_EACH (report, &ui->reports) {
        ui->observer(ui->observer_user, report);
    }
}

double ui_next_frame_delay(const Ui *ui) {
    return ui->events.count || ui->frames_owed || ui->holds_events ? 0 : ui->delay;
}

void ui_request_frame(Ui *ui, double delay) {
    ui->delay = fmin(ui->delay, fmax(delay, 0));
}

bool ui_timer_done(Ui *ui, double due) {
    if (ui->time < due) {
        ui_request_frame(ui, due - ui->time);
    }
    return ui->time >= due;
}

double ui_time(const Ui *ui) {
    return ui->time;
}

float ui_delta_time(const Ui *ui) {
    return ui->delta_time;
}

float ui_scale(const Ui *ui) {
    return ui->scale;
}

UiRect ui_screen(const Ui *ui) {
    return ui->screen;
}

Arena *ui_arena(Ui *ui) {
    return &ui->arena;
}

const char *ui_copy(Ui *ui, const char *text) {
    return base_arena_copy(&ui->arena, text, strlen(text));
}

const char *ui_format(Ui *ui, const char *format, ...) {
    Buffer buffer = {0};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&buffer, format, list);
    va_end(list);
    const char *text = ui_copy(ui, base_buffer_text(&buffer));
    base_buffer_free(&buffer);
    return text;
}

Memory *ui_memory(Ui *ui, UiId id) {
    const uint64_t *address = base_map_find(&ui->memories, id);
    Memory *memory = address ? memory_at(*address) : BASE_NEW(MEMORY_EDITOR, Memory);
    if (!address) {
        base_map_put(&ui->memories, id, (uintptr_t)memory);
    }
    memory->frame = ui->frame;
    return memory;
}

UiId ui_id(const Ui *ui, const char *label) {
    return base_hash(label, strlen(label), ui->scope->id) | 1;
}

Scope *ui_push_scope(Ui *ui, void (*end)(Ui *ui)) {
    Scope *scope = BASE_ARENA_NEW(&ui->arena, Scope, 1);
    *scope = *ui->scope;
    scope->parent = ui->scope;
    scope->end = end;
    scope->depth++;
    return ui->scope = scope;
}

void ui_pop_scope(Ui *ui) {
    BASE_ASSERT(ui->scope->parent);
    ui->scope = ui->scope->parent;
}

void ui_name_scope(Ui *ui, const char *label) {
    Scope *scope = ui->scope;
    scope->id = ui_id(ui, label);
    bool repeats_property = scope->property && strcmp(scope->property->label, label) == 0;
    if (ui->observer && !repeats_property) {
        scope->path = ui_format(ui, "%s%s%s", scope->path, *scope->path ? "/" : "", label);
    }
}

Scope *ui_push_layer(Ui *ui, uint32_t layer, void (*end)(Ui *ui)) {
    Scope *scope = ui_push_scope(ui, end);
    scope->layer = layer;
    scope->clip = ui->screen;
    scope->disabled = false;
    return scope;
}

size_t ui_depth(const Ui *ui) {
    return ui->scope->depth;
}

void ui_unwind(Ui *ui, size_t depth) {
    while (ui->scope->depth > depth) {
        ui->scope->end(ui);
    }
    memset(&ui->next, 0, sizeof ui->next);
}

void ui_push_id(Ui *ui, uint64_t id) {
    Scope *scope = ui_push_scope(ui, ui_pop_scope);
    scope->id = base_hash(&id, sizeof id, scope->id) | 1;
}

void ui_push_name(Ui *ui, const char *name) {
    ui_push_scope(ui, ui_pop_scope);
    ui_name_scope(ui, name);
}

void ui_pop_id(Ui *ui) {
    ui_pop_scope(ui);
}

void ui_begin_disabled(Ui *ui, bool disabled) {
    ui_push_scope(ui, ui_pop_scope)->disabled |= disabled;
}

void ui_end_disabled(Ui *ui) {
    ui_pop_scope(ui);
}

#include "base/memory.h"
#include "edit/steps.h"
#include "world/migrate.h"

#include <string.h>

#define DEFAULT_LIMIT ((size_t)512 << 20)

typedef struct Step {
    WorldDelta *delta;
    char *name;
    BASE_ARRAY(char *) children;
    OrrBlob *selection_before, *selection_after;
    uint64_t serial;
    size_t bytes;
} Step;

struct EditHistory {
    OrrWorld *world;
    EditSelection *selection;
    EditJournal *journal;
    EditMirror *mirror;

    BASE_ARRAY(Step) steps; ///< Those ahead of `first` are forgotten, and await a bulk move.
    size_t first;
    size_t position; ///< Counted from `first`.
    size_t bytes, limit;

    Step open; ///< Has no delta until something changes.
    uint64_t gesture;
    size_t group_depth;

    // A state of the document is known by the serial of the step that leads to it.
    uint64_t last_serial, oldest_state, saved_state;
};

static void free_step(Step *step) {
    world_delta_destroy(step->delta);
    base_free(step->name);
    BASE_EACH (child, &step->children) {
        base_free(*child);
    }
    base_array_free(&step->children);
    orr_blob_release(step->selection_before);
    orr_blob_release(step->selection_after);
    *step = (Step){0};
}

EditHistory *edit_history_create(OrrWorld *world, EditSelection *selection, EditJournal *journal,
                                 EditMirror *mirror) {
    EditHistory *history = BASE_NEW(MEMORY_EDITOR, EditHistory);
    *history = (EditHistory){world, selection, journal, mirror, .limit = DEFAULT_LIMIT};
    return history;
}

void edit_history_destroy(EditHistory *history) {
    BASE_EACH (step, &history->steps) {
        free_step(step);
    }
    free_step(&history->open);
    base_array_free(&history->steps);
    base_free(history);
}

static Step *step_at(const EditHistory *history, size_t index) {
    return &history->steps.items[history->first + index];
}

static size_t completed_count(const EditHistory *history) {
    return history->steps.count - history->first;
}

static uint64_t current_state(const EditHistory *history) {
    return history->position ? step_at(history, history->position - 1)->serial
                             : history->oldest_state;
}

size_t edit_history_count(const EditHistory *history) {
    return history->open.delta ? history->position + 1 : completed_count(history);
}

size_t edit_history_position(const EditHistory *history) {
    return history->position + (history->open.delta != NULL);
}

EditStep edit_history_step(const EditHistory *history, size_t index) {
    BASE_ASSERT(index < edit_history_count(history));
    bool is_open = history->open.delta && index == history->position;
    const Step *step = is_open ? &history->open : step_at(history, index);
    return (EditStep){.name = step->name,
                      .serial = step->serial,
                      .bytes = step->bytes,
                      .saved = step->serial == history->saved_state,
                      .children = (const char *const *)step->children.items,
                      .child_count = step->children.count};
}

bool edit_history_starts_saved(const EditHistory *history) {
    return history->oldest_state == history->saved_state;
}

size_t edit_history_bytes(const EditHistory *history) {
    return history->bytes;
}

size_t edit_history_limit(const EditHistory *history) {
    return history->limit;
}

static void forget_oldest(EditHistory *history) {
    while (history->bytes > history->limit && history->position > 1) {
        Step *oldest = step_at(history, 0);
        history->oldest_state = oldest->serial;
        history->bytes -= oldest->bytes;
        free_step(oldest);
        history->first++;
        history->position--;
    }
    if (history->first > completed_count(history)) {
        memcpy(history->steps.items, step_at(history, 0), completed_count(history) * sizeof(Step));
        history->steps.count -= history->first;
        history->first = 0;
    }
}

void edit_history_set_limit(EditHistory *history, size_t bytes) {
    history->limit = bytes;
    forget_oldest(history);
}

/// A selection that a run of steps shares is counted with the first of them.
static size_t measure(const Step *step, const Step *previous) {
    size_t bytes = sizeof *step + world_delta_bytes(step->delta) + strlen(step->name);
    BASE_EACH (child, &step->children) {
        bytes += sizeof *child + strlen(*child);
    }
    if (!previous || previous->selection_after != step->selection_before) {
        bytes += orr_blob_size(step->selection_before);
    }
    if (step->selection_after != step->selection_before) {
        bytes += orr_blob_size(step->selection_after);
    }
    return bytes;
}

void edit_history_complete(EditHistory *history) {
    Step step = history->open;
    history->open = (Step){0};
    history->gesture = 0;
    history->group_depth = 0;
    if (!step.delta) {
        free_step(&step);
        return;
    }
    while (completed_count(history) > history->position) {
        history->bytes -= base_array_last(&history->steps).bytes;
        free_step(&base_array_pop(&history->steps));
    }
    step.bytes = measure(&step, history->position ? &base_array_last(&history->steps) : NULL);
    base_array_push(&history->steps, step);
    history->position++;
    history->bytes += step.bytes;
    edit_journal_append(history->journal, step.delta, WORLD_FORWARDS);
    forget_oldest(history);
}

void edit_history_prepare(EditHistory *history, uint64_t gesture) {
    if (history->group_depth == 0 && gesture != history->gesture) {
        edit_history_complete(history);
    }
}

void edit_history_add(EditHistory *history, const EditChange *change) {
    if (history->mirror) {
        edit_mirror_forward(history->mirror, change->delta);
    }
    Step *open = &history->open;
    if (history->group_depth && (!change->gesture || change->gesture != history->gesture)) {
        base_array_push(&open->children, base_string_copy(change->name));
    }
    if (!open->name) {
        open->name = base_string_copy(change->name);
        for (size_t i = 0; i < change->detail_count; i++) {
            base_array_push(&open->children, base_string_copy(change->details[i]));
        }
    }
    if (open->delta) {
        world_delta_merge(open->delta, change->delta);
    } else {
        open->delta = change->delta;
        open->serial = ++history->last_serial;
        open->selection_before = orr_blob_retain(change->selection_before);
    }
    orr_blob_release(open->selection_after);
    open->selection_after = edit_selection_snapshot(history->selection);
    history->gesture = change->gesture;
    if (!history->gesture && !history->group_depth) {
        edit_history_complete(history);
    }
}

void edit_history_begin_group(EditHistory *history, const char *name) {
    if (history->group_depth == 0) {
        edit_history_complete(history);
        history->open.name = base_string_copy(name);
    }
    history->group_depth++;
}

void edit_history_end_group(EditHistory *history) {
    if (history->group_depth && --history->group_depth == 0) {
        edit_history_complete(history);
    }
}

size_t edit_history_group_depth(const EditHistory *history) {
    return history->group_depth;
}

bool edit_history_is_open(const EditHistory *history) {
    return history->open.delta || history->group_depth;
}

static void apply(EditHistory *history, const WorldDelta *delta, WorldDirection direction) {
    if (history->mirror) {
        edit_mirror_replay(history->mirror, delta, direction);
    } else {
        world_delta_apply(history->world, delta, direction);
    }
}

static bool in_gesture(const EditHistory *history, uint64_t gesture) {
    return history->gesture && (!gesture || gesture == history->gesture);
}

void edit_history_end_gesture(EditHistory *history, uint64_t gesture) {
    if (in_gesture(history, gesture)) {
        edit_history_prepare(history, 0);
        history->gesture = 0;
    }
}

void edit_history_cancel_gesture(EditHistory *history, uint64_t gesture) {
    if (in_gesture(history, gesture)) {
        apply(history, history->open.delta, WORLD_BACKWARDS);
        edit_selection_restore(history->selection, history->open.selection_before);
        free_step(&history->open);
        edit_history_complete(history);
    }
}

void edit_history_jump(EditHistory *history, size_t position) {
    BASE_ASSERT(!history->open.delta && position <= completed_count(history));
    while (history->position != position) {
        bool redoes = history->position < position;
        const Step *step = step_at(history, redoes ? history->position++ : --history->position);
        WorldDirection direction = redoes ? WORLD_FORWARDS : WORLD_BACKWARDS;
        apply(history, step->delta, direction);
        edit_journal_append(history->journal, step->delta, direction);
        if (history->position == position) {
            edit_selection_restore(history->selection,
                                   redoes ? step->selection_after : step->selection_before);
        }
    }
}

const WorldDelta *edit_history_delta(const EditHistory *history, size_t index) {
    return step_at(history, index)->delta;
}

void edit_history_migrate(EditHistory *history, OrrComponent component,
                          const OrrComponentDesc *desc) {
    for (size_t i = 0; i < completed_count(history); i++) {
        world_delta_migrate(step_at(history, i)->delta, component, desc);
    }
    edit_journal_forget_schema(history->journal, component);
}

void edit_history_mark_saved(EditHistory *history) {
    history->saved_state = current_state(history);
}

bool edit_history_modified(const EditHistory *history) {
    return history->open.delta || current_state(history) != history->saved_state;
}

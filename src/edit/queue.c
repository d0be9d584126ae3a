/// Commands that wait for the next drain.
#include "edit/action.h"
#include "world/field.h"

#include <string.h>

enum { QUEUE_CAPACITY = 4096 };

typedef struct Posted {
    EditCommand command;
    OrrId *target_ids;
    OrrId parent_id, before_id;
} Posted;

/// Commands, and everything that they point to.
typedef struct Batch {
    BASE_ARRAY(Posted) commands;
    BASE_ARRAY(OrrBlob *) blobs;
    Arena arena;
} Batch;

struct EditQueue {
    Batch waiting;
    EditQueueCounts counts;
};

static void free_batch(Batch *batch) {
    BASE_EACH (blob, &batch->blobs) {
        orr_blob_release(*blob);
    }
    base_array_free(&batch->commands);
    base_array_free(&batch->blobs);
    base_arena_free(&batch->arena);
}

EditQueue *edit_queue_create(void) {
    return BASE_NEW(MEMORY_EDITOR, EditQueue);
}

void edit_queue_destroy(EditQueue *queue) {
    free_batch(&queue->waiting);
    base_free(queue);
}

static const char *capture_text(Batch *batch, const char *text) {
    return text ? base_arena_copy(&batch->arena, text, strlen(text)) : NULL;
}

static const void *capture_value(Batch *batch, const EditCommand *command) {
    const OrrField *field = command->field;
    if (command->value && command->kind == EDIT_TRANSFORM) {
        return base_arena_copy(&batch->arena, command->value,
                               command->target_count * sizeof(SceneTransform));
    }
    if (command->value && command->kind == EDIT_OPERATE) {
        return base_arena_copy(&batch->arena, command->value, command->value_size);
    }
    if (!command->value || !field) {
        return NULL;
    }
    size_t count = command->per_target ? command->target_count : 1;
    bool whole = command->kind == EDIT_SET;
    for (size_t i = 0; whole && world_field_is_blob(field) && i < count; i++) {
        base_array_push(&batch->blobs, orr_blob_retain(((OrrBlob *const *)command->value)[i]));
    }
    size_t size = whole ? field->size : world_type_size(field->type);
    return base_arena_copy(&batch->arena, command->value, count * size);
}

bool edit_post(EditDocument *document, const EditCommand *command) {
    EditQueue *queue = document->queue;
    Batch *batch = &queue->waiting;
    if (batch->commands.count == QUEUE_CAPACITY) {
        queue->counts.dropped++;
        return false;
    }
    Posted posted = {
        .command = *command,
        .target_ids = BASE_ARENA_NEW(&batch->arena, OrrId, command->target_count),
        .parent_id = orr_entity_id(document->world, command->parent),
        .before_id = orr_entity_id(document->world, command->before),
    };
    for (size_t i = 0; i < command->target_count; i++) {
        posted.target_ids[i] = orr_entity_id(document->world, command->targets[i]);
    }
    posted.command.text = capture_text(batch, command->text);
    posted.command.name = capture_text(batch, command->name);
    posted.command.label = capture_text(batch, command->label);
    posted.command.value = capture_value(batch, command);
    if (command->position) {
        posted.command.position = base_arena_copy(&batch->arena, command->position, sizeof(vec3s));
    }
    base_array_push(&batch->commands, posted);
    queue->counts.posted++;
    return true;
}

bool edit_post_on_selection(EditDocument *document, const EditCommand *command) {
    EditCommand aimed = *command;
    aimed.targets = edit_selection_entities(document->selection);
    aimed.target_count = edit_selection_count(document->selection);
    return edit_post(document, &aimed);
}

/// An entity that is gone keeps its dead handle, since none would mean the scene or the end.
static void resolve(const OrrWorld *world, OrrId id, OrrEntity *entity) {
    OrrEntity found = orr_entity_find(world, id);
    *entity = found.index ? found : *entity;
}

size_t edit_drain(EditDocument *document) {
    // What these commands post in their turn waits for the next drain.
    EditQueue *queue = document->queue;
    Batch batch = queue->waiting;
    queue->waiting = (Batch){0};
    BASE_EACH (posted, &batch.commands) {
        EditCommand *command = &posted->command;
        OrrEntity *targets = BASE_ARENA_NEW(&batch.arena, OrrEntity, command->target_count);
        for (size_t i = 0; i < command->target_count; i++) {
            targets[i] = orr_entity_find(document->world, posted->target_ids[i]);
        }
        command->targets = targets;
        resolve(document->world, posted->parent_id, &command->parent);
        resolve(document->world, posted->before_id, &command->before);
        if (!edit_execute_logged(document, command)) {
            bool known = command->kind != EDIT_NOTHING && command->kind < EDIT_KIND_COUNT;
            (*(known ? &queue->counts.failed : &queue->counts.unhandled))++;
        }
    }
    size_t count = batch.commands.count;
    free_batch(&batch);
    return count;
}

EditQueueCounts edit_queue_counts(const EditDocument *document) {
    EditQueueCounts counts = document->queue->counts;
    counts.waiting = document->queue->waiting.commands.count;
    return counts;
}

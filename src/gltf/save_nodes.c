/// Streams the nodes to the file. Every thread writes the plain ones of a window, and leaves gaps
/// for the rest, which the codecs fill in order.
#include "base/pipeline.h"
#include "gltf/save.h"

typedef struct Gap {
    size_t offset;
    uint32_t node;
    OrrId expected_id;
} Gap;

typedef struct Window {
    Buffer text;
    BASE_ARRAY(Gap) gaps;
    GltfUses uses; ///< By how many gaps come before.
    GltfNodeScratch scratch;
} Window;

typedef struct NodeSaver {
    GltfWriter *writer;
    size_t window_size;
    OrrId *expected_ids; ///< Of each window's first node: the id that would go without saying.
    FileWriter *file;
    uint64_t size;
    Buffer filled;
} NodeSaver;

/// A stand-in takes the id that is expected of it.
static void find_expected_ids(NodeSaver *saver, size_t windows) {
    const GltfWriter *writer = saver->writer;
    const OrrEntity *nodes = writer->entities[GLTF_NODE].items;
    saver->expected_ids[0] = gltf_first_id(GLTF_NODE);
    for (size_t i = 1; i < windows; i++) {
        const OrrEntity *end = nodes + i * saver->window_size;
        size_t back = 1;
        while (back < saver->window_size && !(end - back)->index) {
            back++;
        }
        OrrId id = orr_entity_id(writer->world, *(end - back));
        saver->expected_ids[i] = (id ? id : saver->expected_ids[i - 1]) + back;
    }
}

static void write_window(void *user, size_t index, void *slot) {
    static const char line[] = ",\n    ";
    const NodeSaver *saver = user;
    const GltfWriter *writer = saver->writer;
    Window *window = slot;
    window->text.size = window->gaps.count = 0;
    window->uses.count = 0;
    OrrId expected = saver->expected_ids[index];
    size_t end = BASE_MIN((index + 1) * saver->window_size, writer->entities[GLTF_NODE].count);
    for (uint32_t i = (uint32_t)(index * saver->window_size); i < end; i++) {
        base_buffer_append(&window->text, line + (i == 0), sizeof line - 1 - (i == 0));
        GltfObject node = gltf_node_at(writer, i);
        OrrId id = node.entity.index ? orr_entity_id(writer->world, node.entity) : expected;
        if (!gltf_save_plain_node(writer, &node, id == expected ? 0 : id, &window->scratch,
                                  &window->text)) {
            base_array_push(&window->gaps, (Gap){window->text.size, i, expected});
        } else {
            gltf_uses_add(&window->uses, &window->scratch.source, window->gaps.count);
        }
        expected = id + 1;
    }
}

static const Buffer *fill_gaps(NodeSaver *saver, const Window *window) {
    GltfWriter *writer = saver->writer;
    Buffer *filled = &saver->filled;
    size_t copied = filled->size = 0;
    BASE_EACH (gap, &window->gaps) {
        base_buffer_append(filled, window->text.data + copied, gap->offset - copied);
        copied = gap->offset;
        gltf_uses_report(&window->uses, (size_t)(gap - window->gaps.items), &writer->extensions);
        writer->next_ids[GLTF_NODE] = gap->expected_id;
        gltf_save_node(writer, gap->node, &(JsonWriter){.out = filled});
        base_arena_reset(writer->arena);
    }
    base_buffer_append(filled, window->text.data + copied, window->text.size - copied);
    return filled;
}

static bool append_windows(void *user, void *slots, size_t count) {
    NodeSaver *saver = user;
    for (const Window *window = slots; count--; window++) {
        const Buffer *text = window->gaps.count ? fill_gaps(saver, window) : &window->text;
        base_file_append(saver->file, text->data, text->size);
        saver->size += text->size;
        gltf_uses_report(&window->uses, window->gaps.count, &saver->writer->extensions);
    }
    return true;
}

static void free_window(void *slot) {
    Window *window = slot;
    base_buffer_free(&window->text);
    base_array_free(&window->gaps);
    base_array_free(&window->uses);
    gltf_plain_node_free(&window->scratch.source);
    base_array_free(&window->scratch.children);
}

uint64_t gltf_save_nodes(GltfWriter *writer, FileWriter *file) {
    NodeSaver saver = {writer, gltf_nodes_a_window(writer->file), .file = file};
    size_t windows = (writer->entities[GLTF_NODE].count - 1) / saver.window_size + 1;
    saver.expected_ids = BASE_ARENA_NEW(writer->arena, OrrId, windows);
    find_expected_ids(&saver, windows);
    Arena scratch = {0};
    writer->arena = &scratch;
    base_pipeline_run(
        world_jobs(writer->world),
        &(Pipeline){windows, sizeof(Window), &saver, write_window, append_windows, free_window});
    writer->arena = &writer->document_arena;
    base_arena_free(&scratch);
    base_buffer_free(&saver.filled);
    return saver.size;
}

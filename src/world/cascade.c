/// An update finds the topmost entities that changed, and works down from them a family at a time.
/// No order is kept between updates, so creating and reparenting pay nothing for it.
///
/// Subtrees share nothing, so they are dealt out to threads in batches. A batch that turns out to
/// hold more than its budget hands the rest back, to be dealt out again in another round.
#include "world/cascade.h"

#include "base/jobs.h"
#include "base/profile.h"
#include "world/store.h"

#include <stdatomic.h>

enum {
    /// One thread does about this many entities in the time that it takes to wake another.
    WORTH_SHARING = 4096,
    /// A batch of marks holds about this many, so that a few don't wake every thread.
    MARKS_A_BATCH = 8 * WORTH_SHARING,
    /// An entity far from any other waits for memory, and costs as much as this many in a row.
    SCATTERED_COST = 8,
    RUNS_A_BATCH = 64,
    RUNS_BUDGET = 16 * WORTH_SHARING,
    /// A larger family is dealt out in parts of this size.
    LONGEST_RUN = 2 * WORTH_SHARING,
    BATCHES_A_THREAD = 8,
    LOOK_AHEAD = 6,
};

/// Siblings in order, whose parent is up to date.
typedef struct Run {
    uint32_t parent, first, count;
} Run;

typedef BASE_ARRAY(Run) RunArray;

/// Some of 64 neighbouring indices.
typedef struct Word {
    uint32_t number;
    uint64_t bits;
    unsigned changed; ///< What `visit` returned for them.
} Word;

typedef BASE_ARRAY(Word) WordArray;

typedef struct Batch {
    RunArray queue;
    size_t taken; ///< From the queue.
    WordArray reached;
    size_t visited;
} Batch;

struct WorldCascade {
    OrrWorld *world;
    WorldCascadeDesc desc;
    WorldWatch *watch;

    size_t component_count;
    const Bitset *marks;
    bool may_nest; ///< Whether one mark could lie below another.
    Bitset reached;
    size_t visited;
    /// By index: twice the number of the update that last climbed past it, plus one if that led
    /// to a mark. Threads that race to store it agree on the value.
    atomic_uint *climbs;
    uint32_t climb_limit, update;

    // A round starts from either marks or runs.
    WordArray words;
    RunArray runs;
    size_t batch_size;
    BASE_ARRAY(Batch) batches;
};

WorldCascade *world_cascade_create(OrrWorld *world, const WorldCascadeDesc *desc) {
    WorldCascade *cascade = BASE_NEW(MEMORY_WORLD, WorldCascade);
    cascade->world = world;
    cascade->desc = *desc;
    cascade->watch = world_watch_create(world, &desc->causes);
    cascade->reached.tag = MEMORY_WORLD;
    return cascade;
}

void world_cascade_destroy(WorldCascade *cascade) {
    world_watch_destroy(cascade->watch);
    BASE_EACH (batch, &cascade->batches) {
        base_array_free(&batch->queue);
        base_array_free(&batch->reached);
    }
    base_array_free(&cascade->batches);
    base_array_free(&cascade->words);
    base_array_free(&cascade->runs);
    base_bitset_free(&cascade->reached);
    base_free(cascade->climbs);
    base_free(cascade);
}

void world_cascade_mark(WorldCascade *cascade, OrrEntity entity) {
    world_watch_mark(cascade->watch, &entity.index, entity.index ? 1 : 0);
}

/// Whether its next sibling has the next index.
static inline bool adjoins(const OrrWorld *world, uint32_t index) {
    return world->link_bits[index / 64].adjoins >> index % 64 & 1;
}

/// How many siblings from `index` on have consecutive indices in one word, and are among `bits`.
static inline uint32_t count_adjoining(const OrrWorld *world, uint32_t index, uint64_t bits) {
    uint64_t continues = world->link_bits[index / 64].adjoins & bits >> 1;
    return (uint32_t)__builtin_ctzll(~(continues >> index % 64)) + 1;
}

// Finding where to start

static unsigned last_climb(const WorldCascade *cascade, uint32_t index) {
    return atomic_load_explicit(&cascade->climbs[index], memory_order_relaxed);
}

/// Whether it or an ancestor is marked. Notes the answer on the way, so no path is climbed twice.
static bool is_covered(const WorldCascade *cascade, uint32_t index) {
    const Links *links = cascade->world->links;
    uint32_t top = index;
    while (top && !base_bitset_has(cascade->marks, top) &&
           last_climb(cascade, top) / 2 != cascade->update) {
        top = links[top].parent;
    }
    bool covered = top && (base_bitset_has(cascade->marks, top) || last_climb(cascade, top) % 2);
    for (; index != top; index = links[index].parent) {
        atomic_store_explicit(&cascade->climbs[index], cascade->update * 2 + covered,
                              memory_order_relaxed);
    }
    return covered;
}

static bool may_nest(const OrrWorld *world, const Bitset *marks) {
    BASE_EACH_WORD (word, marks) {
        uint64_t bits = marks->words[word];
        if (bits & world->link_bits[word].has_children) {
            return marks->used_words > 1 || bits & (bits - 1);
        }
    }
    return false;
}

static const Links *first_links(const OrrWorld *world, const Word *word) {
    return &world->links[word->number * 64 + __builtin_ctzll(word->bits)];
}

/// For each of the word's entities that doesn't follow on from another of them.
WORLD_PREFETCHER prefetch_links(const OrrWorld *world, const Word *word) {
    uint64_t followers = (word->bits & world->link_bits[word->number].adjoins) << 1;
    for (uint64_t bits = word->bits & ~followers; bits; bits &= bits - 1) {
        __builtin_prefetch(&world->links[word->number * 64 + __builtin_ctzll(bits)]);
    }
}

/// Queues the marked entities that have no marked ancestor.
static void queue_topmost(const WorldCascade *cascade, const Word *word, const Word *end,
                          RunArray *queue) {
    const OrrWorld *world = cascade->world;
    bool covered = false;
    uint32_t parent = 0, past_queued = UINT32_MAX;
    for (; word < end; word++) {
        if (end - word > 2 * LOOK_AHEAD) {
            prefetch_links(world, word + 2 * LOOK_AHEAD);
        }
        if (end - word > LOOK_AHEAD && cascade->may_nest) {
            uint32_t above = first_links(world, word + LOOK_AHEAD)->parent;
            __builtin_prefetch(&world->links[above]);
            __builtin_prefetch(&cascade->climbs[above]);
        }
        for (uint64_t bits = word->bits; bits;) {
            uint32_t first = word->number * 64 + (uint32_t)__builtin_ctzll(bits);
            uint32_t count = count_adjoining(world, first, bits);
            bits &= ~world_index_bits(first, count);
            if (first == past_queued && adjoins(world, first - 1)) { // From the word before.
                base_array_last(queue).count += count;
                past_queued += count;
                continue;
            }
            if (world->links[first].parent != parent) {
                parent = world->links[first].parent;
                covered = cascade->may_nest && is_covered(cascade, parent);
            }
            if (!covered && (parent || world->slots[first].generation)) {
                base_array_push(queue, (Run){parent, first, count});
                past_queued = first + count;
            }
        }
    }
}

// Working down

/// The cascade's columns in one chunk. Spans mostly lie in the same chunk as the one before.
typedef struct View {
    const Chunk *chunk;
    Column columns[WORLD_CASCADE_COMPONENTS];
} View;

static void move_view(const WorldCascade *cascade, View *view, Chunk *chunk) {
    view->chunk = chunk;
    for (size_t i = 0; i < cascade->component_count; i++) {
        const Column *column = chunk ? world_column(chunk, cascade->desc.components[i]) : NULL;
        view->columns[i] = column ? *column : (Column){0};
    }
}

static inline void find_cells(const WorldCascade *cascade, View *view, Slot slot, void **cells) {
    if (view->chunk != slot.chunk) {
        move_view(cascade, view, slot.chunk);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < WORLD_CASCADE_COMPONENTS; i++) {
        cells[i] = view->columns[i].values ? world_cell(&view->columns[i], slot.row) : NULL;
    }
}

/// Runs mostly follow on in memory, and then the row after the last span saves reading a slot.
/// A lone entity's slot is on its way already, and checking the guess would wait for memory.
static inline Slot locate(const OrrWorld *world, Run run, Slot guess) {
    bool is_right = run.count > 1 && guess.chunk && guess.row < guess.chunk->count &&
                    guess.chunk->entities[guess.row].index == run.first;
    return is_right ? guess : world->slots[run.first];
}

/// Of the components from `first` on. Children have little use for their parent's first.
WORLD_PREFETCHER prefetch_values(const WorldCascade *cascade, Slot slot, size_t first) {
    for (size_t i = first; slot.chunk && i < cascade->component_count; i++) {
        const Column *column = world_column(slot.chunk, cascade->desc.components[i]);
        if (column) {
            const char *value = world_cell(column, slot.row);
            __builtin_prefetch(value);
            __builtin_prefetch(value + column->size - 1);
        }
    }
}

/// Lone entities may lie anywhere, so what they need is fetched a few runs early.
WORLD_PREFETCHER look_ahead(const WorldCascade *cascade, const Batch *batch) {
    const Slot *slots = cascade->world->slots;
    if (batch->queue.count - batch->taken <= 2 * LOOK_AHEAD) {
        return;
    }
    const Run *soon = &batch->queue.items[batch->taken + LOOK_AHEAD], *later = soon + LOOK_AHEAD;
    __builtin_prefetch(&slots[later->parent]);
    if (later->count == 1) {
        __builtin_prefetch(&slots[later->first]);
        __builtin_prefetch(&cascade->world->link_bits[later->first / 64]);
    }
    if (soon->count == 1) {
        prefetch_values(cascade, slots[soon->first], 0);
        prefetch_values(cascade, slots[soon->parent], 1);
    }
}

/// Siblings that aren't neighbours by index often are by row, which tells what links come next.
static inline uint32_t next_sibling(const OrrWorld *world, uint32_t index, Slot guess) {
    if (adjoins(world, index)) {
        return index + 1;
    }
    if (guess.row + 2 * LOOK_AHEAD < guess.chunk->count) {
        __builtin_prefetch(&world->links[guess.chunk->entities[guess.row + 2 * LOOK_AHEAD].index]);
    }
    return world->links[index].next;
}

static inline void queue_children(const OrrWorld *world, uint32_t word, uint64_t bits,
                                  RunArray *queue) {
    for (bits &= world->link_bits[word].has_children; bits; bits &= bits - 1) {
        uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
        const Links *own = &world->links[index];
        base_array_push(queue, (Run){index, own->first_child, own->child_count});
    }
}

static inline void note_reached(WordArray *reached, uint32_t word, unsigned changed,
                                uint64_t bits) {
    if (reached->count && base_array_last(reached).number == word &&
        base_array_last(reached).changed == changed) {
        base_array_last(reached).bits |= bits;
    } else {
        base_array_push(reached, (Word){word, bits, changed});
    }
}

/// Does the runs that are queued already, and about `budget` entities below them.
static void work_down(const WorldCascade *cascade, Batch *batch, size_t budget) {
    const OrrWorld *world = cascade->world;
    View own = {0}, above = {0};
    Slot slot = {0};
    size_t given = batch->queue.count;
    for (size_t spent = 0; batch->taken < batch->queue.count && spent < budget; batch->taken++) {
        Run run = batch->queue.items[batch->taken];
        if (batch->taken >= given) {
            if (run.count > LONGEST_RUN) {
                break;
            }
            spent += run.count;
        }
        look_ahead(cascade, batch);
        WorldSpan span;
        span.parent = world_handle(world, run.parent);
        find_cells(cascade, &above, world->slots[run.parent], (void **)span.inherited);
        while (run.count) {
            slot = locate(world, run, slot);
            uint32_t rows = slot.chunk->count - slot.row;
            uint32_t most = BASE_MIN(count_adjoining(world, run.first, UINT64_MAX), run.count);
            span.count = world_count_consecutive(slot.chunk, slot.row, BASE_MIN(most, rows));
            if (span.count > 1) {
                world_prefetch_entities(slot.chunk, slot.row, span.count);
            }
            find_cells(cascade, &own, slot, span.columns);
            unsigned changed = span.columns[0] ? cascade->desc.visit(cascade->desc.user, &span) : 0;
            batch->visited += span.columns[0] ? span.count : 0;
            uint64_t bits = world_index_bits(run.first, span.count);
            queue_children(world, run.first / 64, bits, &batch->queue);
            note_reached(&batch->reached, run.first / 64, changed, bits);
            slot.row += span.count;
            run.count -= span.count;
            if (run.count) {
                run.first = next_sibling(world, run.first + span.count - 1, slot);
            }
        }
    }
}

static void run_batch(void *user, size_t begin, size_t end) {
    const WorldCascade *cascade = user;
    Batch *kept = &cascade->batches.items[begin / cascade->batch_size];
    Batch batch = *kept; // A copy, so that threads don't share its cache line.
    if (cascade->words.count) {
        queue_topmost(cascade, cascade->words.items + begin, cascade->words.items + end,
                      &batch.queue);
    } else {
        for (size_t i = begin; i < end; i++) {
            base_array_push(&batch.queue, cascade->runs.items[i]);
        }
    }
    // While other threads may have nothing to do, it is quick to hand back what it finds.
    bool is_one_of_many = cascade->runs.count > cascade->batch_size;
    work_down(cascade, &batch, is_one_of_many ? RUNS_BUDGET : WORTH_SHARING);
    *kept = batch;
}

// Rounds

/// Takes the first LONGEST_RUN siblings or so off the run, and returns them. It takes all if they
/// are scattered, since following their links would cost about as much as visiting them.
static Run cut_run(const OrrWorld *world, Run *run) {
    Run part = {run->parent, run->first};
    uint32_t index = run->first;
    for (size_t steps = 0; part.count < BASE_MIN(run->count, LONGEST_RUN); steps++) {
        uint32_t count = count_adjoining(world, index, UINT64_MAX), last = index + count - 1;
        bool is_scattered = steps == LONGEST_RUN / SCATTERED_COST;
        part.count = is_scattered ? run->count : BASE_MIN(part.count + count, run->count);
        index = adjoins(world, last) ? last + 1 : world->links[last].next;
    }
    *run = (Run){run->parent, index, run->count - part.count};
    return part;
}

/// Marks what the batch changed, and takes back what it left.
static void collect(WorldCascade *cascade, Batch *batch) {
    BASE_EACH (word, &batch->reached) {
        base_bitset_add_word(&cascade->reached, word->number, word->bits);
        for (unsigned changed = word->changed; changed; changed &= changed - 1) {
            world_mark_word(cascade->world, cascade->desc.components[__builtin_ctz(changed)],
                            word->number, word->bits);
        }
    }
    for (size_t i = batch->taken; i < batch->queue.count; i++) {
        Run rest = batch->queue.items[i];
        while (rest.count > LONGEST_RUN) {
            base_array_push(&cascade->runs, cut_run(cascade->world, &rest));
        }
        if (rest.count) {
            base_array_push(&cascade->runs, rest);
        }
    }
    cascade->visited += batch->visited;
    batch->queue.count = batch->reached.count = batch->taken = batch->visited = 0;
}

static void run_round(WorldCascade *cascade, size_t count, size_t batch_size) {
    cascade->batch_size = batch_size;
    size_t batches = (count + batch_size - 1) / batch_size;
    base_array_resize(&cascade->batches, BASE_MAX(cascade->batches.count, batches));
    base_jobs_for(cascade->world->jobs, count, batch_size, run_batch, cascade);
    cascade->words.count = cascade->runs.count = 0;
    for (size_t i = 0; i < batches; i++) {
        collect(cascade, &cascade->batches.items[i]);
    }
}

/// Updates from the marks that it hasn't yet reached, in at most that many words.
static void run_marks(WorldCascade *cascade, size_t most_words) {
    size_t cost = 0;
    BASE_EACH_WORD (number, cascade->marks) {
        uint64_t bits =
            cascade->marks->words[number] & ~base_bitset_word(&cascade->reached, number);
        if (bits) {
            base_array_push(&cascade->words, (Word){number, bits});
            cost += SCATTERED_COST + (size_t)__builtin_popcountll(bits);
        }
        if (cascade->words.count == most_words) {
            break;
        }
    }
    if (cost) {
        size_t batches = cost / MARKS_A_BATCH + 1;
        run_round(cascade, cascade->words.count, cascade->words.count / batches + 1);
    }
    size_t shares = base_jobs_thread_count(cascade->world->jobs) * BATCHES_A_THREAD;
    while (cascade->runs.count) {
        size_t even_share = cascade->runs.count / shares + 1;
        run_round(cascade, cascade->runs.count, BASE_MIN(even_share, RUNS_A_BATCH));
    }
}

size_t world_cascade_update(WorldCascade *cascade, size_t component_count) {
    cascade->component_count = component_count;
    cascade->marks = world_watch_take_set(cascade->watch);
    if (!cascade->marks->used_words) {
        return 0;
    }
    if (cascade->climb_limit < cascade->world->limit || cascade->update == UINT32_MAX / 2) {
        base_free(cascade->climbs);
        cascade->climb_limit = cascade->world->capacity;
        cascade->climbs = base_alloc(MEMORY_WORLD, cascade->climb_limit * sizeof(atomic_uint));
        cascade->update = 0;
    }
    Zone zone = base_zone_begin(cascade->desc.name);
    cascade->may_nest = may_nest(cascade->world, cascade->marks);
    cascade->update++;
    cascade->visited = 0;
    // The oldest entities tend to lie above the rest, whose marks then need no looking at.
    run_marks(cascade, 1);
    run_marks(cascade, SIZE_MAX);
    base_bitset_clear(&cascade->reached);
    base_zone_end(zone);
    return cascade->visited;
}

/// Follows placements. Most nodes that move are plain meshes, for which only a matrix has to go to
/// the GPU, so those are read a column at a time, straight into the memory that it will read.
#include "render/renderer.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

GPU_DECLARE_SHADER(moves_comp);

enum { MOVES_AT_ONCE = 16384, ROWS_AHEAD = 32 };

/// Moves on their way to the GPU.
typedef struct Shipment {
    GpuSlice slot_slice, row_slice;
    uint32_t *slots;
    vec4s *rows; ///< Three for each slot.
    uint32_t count, room;
} Shipment;

void render_moves_init(Renderer *renderer) {
    renderer->moves = (RenderMoves){
        .watch = world_watch_create(renderer->world, &(WorldWatchDesc){{SCENE_PLACEMENT}}),
        .movers.tag = MEMORY_RENDER,
    };
}

void render_moves_free(Renderer *renderer) {
    world_watch_destroy(renderer->moves.watch);
    base_array_free(&renderer->moves.movers);
}

void render_moves_forget(Renderer *renderer, uint32_t index) {
    if (index < renderer->moves.movers.count) {
        renderer->moves.movers.items[index].kind = RENDER_MOVER_GENERAL;
    }
}

static bool uses_placement(OrrComponent component) {
    return component == SCENE_INSTANCING || component == SCENE_LIGHT || component == SCENE_DECAL ||
           component == SCENE_WATER || component == SCENE_BILLBOARD ||
           component == SCENE_PARTICLES || component == SCENE_TILE;
}

static bool needs_more_than_a_matrix(const Renderer *renderer, OrrEntity entity) {
    uint32_t count;
    const OrrComponent *components = orr_entity_components(renderer->world, entity, &count);
    while (count && !uses_placement(components[count - 1])) {
        count--;
    }
    return count || renderer->instances.nodes.items[entity.index].posed ||
           base_map_find(&renderer->lights.holders, entity.index);
}

void render_moves_classify(Renderer *renderer, OrrEntity entity) {
    if (entity.index && !needs_more_than_a_matrix(renderer, entity)) {
        const RenderNode *node = &renderer->instances.nodes.items[entity.index];
        RenderMover *mover = &renderer->moves.movers.items[entity.index];
        mover->slot = node->first_instance & ((1u << RENDER_SLOT_BITS) - 1);
        mover->kind = !node->instance_count  ? RENDER_MOVER_UNSEEN
                      : node->mirrored_count ? RENDER_MOVER_MIRRORED
                                             : RENDER_MOVER_PLAIN;
    }
}

/// Only the GPU will read them, so they pass the processor's caches by where that is possible.
static inline void stream_rows(const mat4s *matrix, vec4s to[3]) {
#ifdef __SSE__
    vec4s rows[3];
    render_matrix_rows(matrix, rows);
    _mm_stream_ps(to[0].raw, _mm_load_ps(rows[0].raw));
    _mm_stream_ps(to[1].raw, _mm_load_ps(rows[1].raw));
    _mm_stream_ps(to[2].raw, _mm_load_ps(rows[2].raw));
#else
    render_matrix_rows(matrix, to);
#endif
}

static void send(Renderer *renderer, const Shipment *shipment) {
#ifdef __SSE__
    _mm_sfence();
#endif
    if (shipment->count) {
        render_instances_scatter(renderer, GPU_SHADER(moves_comp), shipment->slot_slice,
                                 shipment->row_slice, shipment->count);
    }
}

static Shipment begin_shipment(Gpu *gpu, size_t most) {
    Shipment shipment = {.room = (uint32_t)BASE_MIN(most, MOVES_AT_ONCE)};
    shipment.slots = gpu_transient(gpu, shipment.room * sizeof(uint32_t), &shipment.slot_slice);
    shipment.rows = gpu_transient(gpu, shipment.room * sizeof(vec4s[3]), &shipment.row_slice);
    return shipment;
}

/// Ships the plain meshes among a run of rows, for as long as it keeps in step with the marks.
/// Returns how many marks that took.
static size_t ship_run(Renderer *renderer, Shipment *shipment, const OrrRows *run,
                       WorldMarks marks) {
    const ScenePlacement *placements = run->columns[0];
    const OrrEntity *entities = run->entities;
    RenderMover *movers = renderer->moves.movers.items;
    uint32_t *slots = shipment->slots + shipment->count;
    vec4s *rows = shipment->rows + (size_t)3 * shipment->count;
    size_t most = BASE_MIN(BASE_MIN(run->count, marks.count), shipment->room - shipment->count);
    size_t done = 0, rows_left = run->count;
    for (; done < most && entities[done].index == marks.indices[done]; done++) {
        RenderMover mover = movers[marks.indices[done]];
        const mat4s *matrix = &placements[done].matrix;
        // A mesh that turns inside out changes draws.
        if (mover.kind != RENDER_MOVER_PLAIN + render_matrix_mirrors(matrix)) {
            break;
        }
        __builtin_prefetch(done + ROWS_AHEAD < rows_left ? matrix + ROWS_AHEAD : matrix);
        stream_rows(matrix, rows + 3 * done);
        slots[done] = mover.slot;
        if (!mover.unmeasured) {
            movers[marks.indices[done]].unmeasured = true;
        }
    }
    shipment->count += (uint32_t)done;
    return done;
}

/// Queues the nodes that it can't ship.
static void ship(Renderer *renderer, WorldMarks marks) {
    Shipment shipment = {0};
    for (size_t i = 0; i < marks.count;) {
        RenderMoverKind kind = renderer->moves.movers.items[marks.indices[i]].kind;
        size_t shipped = 0;
        if (kind >= RENDER_MOVER_PLAIN) {
            if (shipment.count == shipment.room) {
                send(renderer, &shipment);
                shipment = begin_shipment(renderer->gpu, marks.count - i);
            }
            OrrRows run = world_rows_from(renderer->world, marks.indices[i], SCENE_PLACEMENT);
            shipped = ship_run(renderer, &shipment, &run,
                               (WorldMarks){marks.indices + i, marks.count - i});
        }
        if (!shipped && kind != RENDER_MOVER_UNSEEN) {
            render_instances_queue(renderer, marks.indices[i]);
        }
        i += BASE_MAX(shipped, 1);
    }
    send(renderer, &shipment);
}

void render_moves_update(Renderer *renderer) {
    RenderMoves *moves = &renderer->moves;
    WorldMarks marks = world_watch_take(moves->watch);
    base_array_resize(&moves->movers, world_index_limit(renderer->world));
    for (size_t i = 0; renderer->poses.dependents.count && i < marks.count; i++) {
        render_poses_queue_dependents(renderer, marks.indices[i]);
    }
    size_t meshes = 0;
    for (size_t i = 0; i < marks.count && meshes <= RENDER_MOST_CHANGES; i++) {
        meshes += moves->movers.items[marks.indices[i]].kind >= RENDER_MOVER_PLAIN;
    }
    if (meshes > RENDER_MOST_CHANGES) {
        // No shadow could be kept anyway, so their boxes aren't worked out.
        render_changes_note(&renderer->lights.caster_changes, SCENE_EMPTY_BOUNDS,
                            RENDER_EVERYWHERE);
        ship(renderer, marks);
        return;
    }
    for (size_t i = 0; i < marks.count; i++) {
        if (moves->movers.items[marks.indices[i]].kind != RENDER_MOVER_UNSEEN) {
            render_instances_queue(renderer, marks.indices[i]);
        }
    }
}

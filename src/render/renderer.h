/// The GPU's copy of a world. Each part follows its own marks, and none is rebuilt whole for a
/// change to one node.
#pragma once

#include "asset/mesh.h"
#include "base/math.h"
#include "render/device.h"
#include "render/effects/effects.h"
#include "render/lights.h"
#include "render/pool.h"
#include "render/poses.h"
#include "render/surface.h"
#include "render/terrain.h"
#include "scene/bounds.h"
#include "world/watch.h"

// geometry.c

typedef struct RenderVertex {
    float position[3];
    int16_t normal[4];  ///< Zero shades flat.
    int16_t tangent[4]; ///< Zero takes the frame from the UVs.
    float uv[2][2];
    uint16_t color[4];
} RenderVertex;

typedef struct RenderRefinement RenderRefinement;
typedef enum RenderRefinementKind { RENDER_TANGENTS, RENDER_LEVELS } RenderRefinementKind;
enum { RENDER_REFINEMENT_COUNT = RENDER_LEVELS + 1 };

/// A primitive on the GPU, as an indexed list of points, lines or triangles.
typedef struct RenderPart {
    OrrEntity entity;
    OrrEntity terrain;     ///< In place of that, if it is the grid of a terrain's tiles.
    ScenePrimitive source; ///< Holds its blobs, so that equal pointers mean equal geometry.
    GpuTopology topology;
    Range vertices, indices; ///< Shared with every part that has the same geometry.
    uint64_t geometry_key;
    GpuBuffer deform_buffer; ///< None unless it has joints or morph targets.
    ShaderDeform deform;
    GpuBuffer skinned; ///< Its vertices for each seat of its crowd, or none: see crowds.c.
    bool is_skinned;   ///< Those are up to date, but for the poses that have moved.
    ShaderPart box;    ///< Without its draws.
    Range levels[ASSET_MESH_MOST_LEVELS]; ///< Of indices.
    bool requested[RENDER_REFINEMENT_COUNT];
    RenderRefinement *refinements[RENDER_REFINEMENT_COUNT]; ///< Those on their way.
} RenderPart;

RenderPart render_part_create(Renderer *renderer, OrrEntity entity, const ScenePrimitive *source);
void render_part_destroy(Renderer *renderer, RenderPart *part);
SceneBounds render_part_bounds(const RenderPart *part);
bool render_part_has_geometry_of(const RenderPart *part, const ScenePrimitive *primitive);
/// Sets the morph weights of nodes that have none of their own.
void render_part_set_weights(Renderer *renderer, const RenderPart *part, const OrrBlob *weights);

/// `derived_tangents` may be NULL.
void render_part_write_vertices(Renderer *renderer, const RenderPart *part,
                                const float *derived_tangents);
/// A piece of the plain list that draws the primitive.
void render_list_indices(const ScenePrimitive *source, Range piece, uint32_t *indices);

// refinements.c

/// Does nothing the second time, or for a part that wouldn't gain.
void render_refinement_request(Renderer *renderer, uint32_t model, RenderPart *part,
                               RenderRefinementKind kind);
void render_refinements_cancel(Renderer *renderer, RenderPart *part);
/// Uploads those that are ready.
void render_refinements_advance(Renderer *renderer, bool wait_for_all);

// models.c

typedef struct RenderModel {
    OrrEntity entity; ///< It may be dead, and come back. None in a free slot.
    BASE_ARRAY(RenderPart) parts;
    SceneBounds bounds;
    uint32_t first_node;
    size_t instances[2]; ///< Plain and mirrored,
    size_t room[2];      ///< and how many its draws can take.
    size_t triangles;    ///< In one instance, as of the last rebuilding of the batches.
    bool stale;
} RenderModel;

typedef struct RenderModels {
    WorldWatch *watch;
    BASE_ARRAY(RenderModel) slots;
    IndexArray free_slots, stale_slots;
    Map by_entity;
    Map by_primitive; ///< From the index of a part's entity to its model's slot.
    RenderPool vertices, indices;
    Map geometries; ///< From a hash of a primitive's lists to where they are in the pools.
    BASE_ARRAY(RenderRefinement *) refinements;
} RenderModels;

void render_models_init(Renderer *renderer);
void render_models_free(Renderer *renderer);
void render_models_update(Renderer *renderer);
/// The model's slot. Its geometry is uploaded on first use.
uint32_t render_models_find(Renderer *renderer, OrrEntity model);
/// Adds the model's instances to the renderer's totals, or with -1 takes them out.
void render_models_count(Renderer *renderer, const RenderModel *model, int sign);
/// Starts the totals again, for when parts have changed.
void render_models_recount(Renderer *renderer);
/// An empty one.
uint32_t render_models_take_slot(RenderModels *models);

// instances.c

/// What is known of an entity index. Zeroed, it has no instances.
typedef struct RenderNode {
    uint32_t generation; ///< Of the entity that was last highlighted.
    uint32_t model;
    uint32_t first_instance, instance_count, mirrored_count;
    uint32_t next, previous; ///< Among the model's nodes.
    uint8_t highlight;
    bool listed, queued, posed;
} RenderNode;

typedef struct RenderInstances {
    WorldWatch *watch;
    BASE_ARRAY(RenderNode) nodes;
    IndexArray queue;       ///< Nodes to look at in the next update.
    IndexArray highlighted; ///< Those that are `listed`, which includes all that are highlighted.
    size_t highlight_count;
    RenderPool pool;
    IndexArray spare_slots; ///< Single slots skip the pool, whose holes would number millions.
    BASE_ARRAY(Range) released;
    IndexArray patch_slots;
    BASE_ARRAY(ShaderInstance) patches;
} RenderInstances;

void render_instances_init(Renderer *renderer);
void render_instances_free(Renderer *renderer);
void render_instances_update(Renderer *renderer);
void render_instances_queue(Renderer *renderer, uint32_t index);
/// The matrix of one of a node's instances. `instancing` may be NULL.
mat4s render_instance_matrix(mat4s placement, const SceneInstancing *instancing, size_t element);
/// Has the shader write `count` values to the instances in those slots.
void render_instances_scatter(Renderer *renderer, GpuShader shader, GpuSlice slots, GpuSlice values,
                              uint32_t count);

// moves.c

/// What it takes to follow a node when only its placement changes.
typedef enum RenderMoverKind {
    RENDER_MOVER_GENERAL, ///< Looking at all of it again.
    RENDER_MOVER_UNSEEN,  ///< Nothing.
    RENDER_MOVER_PLAIN,   ///< A new matrix for its one instance,
    RENDER_MOVER_MIRRORED ///< which this has inside out.
} RenderMoverKind;

/// More than a storage buffer can hold.
#define RENDER_SLOT_BITS 29

typedef struct RenderMover {
    uint32_t slot : RENDER_SLOT_BITS;
    uint32_t kind : 2;
    uint32_t unmeasured : 1; ///< It has moved since its RenderCaster was made.
} RenderMover;

typedef struct RenderMoves {
    WorldWatch *watch;
    BASE_ARRAY(RenderMover) movers; ///< By entity index.
} RenderMoves;

void render_moves_init(Renderer *renderer);
void render_moves_free(Renderer *renderer);
/// Sends or queues what has moved, once all that has changed in other ways is queued.
void render_moves_update(Renderer *renderer);
/// The node is RENDER_MOVER_GENERAL until it is classified.
void render_moves_forget(Renderer *renderer, uint32_t index);
/// After the node's instances are up to date.
void render_moves_classify(Renderer *renderer, OrrEntity entity);

// batches.c

/// The plain or the mirrored instances of one part: an indirect draw.
typedef struct RenderDraw {
    uint32_t model;
    RenderPart *part;
    uint32_t part_index; ///< In the table of all parts.
    bool mirrored;
    uint32_t level; ///< Zero is full detail.
} RenderDraw;

/// Neighbouring draws that need the same state.
typedef struct RenderBatch {
    RenderSurface surface;
    uint32_t first_draw, draw_count;
} RenderBatch;

typedef struct RenderBatches {
    bool stale; ///< A model's parts changed, or its instances outgrew their room.
    BASE_ARRAY(RenderDraw) draws;
    BASE_ARRAY(RenderBatch) all;
    size_t visible_count; ///< The room of all draws.
    GpuBuffer models, parts;
    GpuBuffer empty_draws;
} RenderBatches;

void render_batches_free(Renderer *renderer);
void render_batches_rebuild(Renderer *renderer);
void render_batches_resolve(Renderer *renderer);

struct Renderer {
    RenderDevice *device;
    Gpu *gpu;
    OrrWorld *world;
    uint64_t version; ///< Grows whenever a picture may have changed.
    RenderModels models;
    RenderInstances instances;
    RenderMoves moves;
    RenderPoses poses;
    RenderTerrains terrains;
    RenderLights lights;
    RenderMaterials materials;
    RenderBatches batches;
    RenderEffects effects;
    RenderStats placed;       ///< Its instances, triangles and primitives.
    GpuBuffer draws, visible; ///< Filled afresh for each picture.
};

static inline void render_matrix_rows(const mat4s *matrix, vec4s rows[3]) {
    mat4s transposed = glms_mat4_transpose(*matrix);
    rows[0] = transposed.col[0];
    rows[1] = transposed.col[1];
    rows[2] = transposed.col[2];
}

static inline bool render_matrix_mirrors(const mat4s *matrix) {
    typedef float Lanes __attribute__((vector_size(16), may_alias));
    const Lanes *columns = (const Lanes *)matrix;
    Lanes x = columns[0], y = columns[1], z = columns[2];
    // The cross product of x and y comes out in the order z, x, y.
    Lanes across = x * (Lanes){y[1], y[2], y[0], y[3]} - (Lanes){x[1], x[2], x[0], x[3]} * y;
    Lanes volumes = across * (Lanes){z[2], z[0], z[1], z[3]};
    return volumes[0] + volumes[1] + volumes[2] < 0;
}

/// NULL unless the entity is a node that is shown.
static inline const ScenePlacement *render_shown_placement(const OrrWorld *world, OrrEntity node) {
    const SceneShown *shown = orr_entity_get(world, node, SCENE_SHOWN);
    return shown && shown->shown ? orr_entity_get(world, node, SCENE_PLACEMENT) : NULL;
}

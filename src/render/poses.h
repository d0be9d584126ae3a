/// Joint matrices and morph weights, and skinning ahead of the passes. Part of renderer.h.
#pragma once

#include "base/map.h"
#include "render/pool.h"
#include "render/render.h"
#include "scene/bounds.h"

typedef struct RenderCrowd RenderCrowd;

/// Of a node with a skin, or with morph weights of its own.
typedef struct RenderPose {
    OrrEntity node;
    Range range;        ///< In the pool.
    RenderCrowd *crowd; ///< NULL unless it has joints.
    uint32_t seat;
    uint64_t links;     ///< A hash of what it was last linked to.
    SceneBounds bounds; ///< Of its model, in a crowd.
    vec4s *staged;      ///< Where it is being written, during render_poses_send.
} RenderPose;

/// The nodes that pose one model with joints. Each has a seat: its place among the skinned
/// vertices.
struct RenderCrowd {
    uint32_t model;
    BASE_ARRAY(RenderPose *) seats; ///< NULL in a free one.
    IndexArray free_seats;
    IndexArray moved; ///< The instances whose pose has changed since they were skinned.

    uint64_t geometry;               ///< A hash of what these were measured from:
    BASE_ARRAY(SceneBounds) reaches; ///< the vertices that each joint moves,
    SceneBounds rest;                ///< and those that none does.
};

typedef struct RenderDependent {
    uint32_t node;
    uint32_t next; ///< One more than its place, so that zero ends the list.
} RenderDependent;

typedef struct RenderPoses {
    RenderPool pool;
    Map by_node;
    BASE_ARRAY(RenderPose *) unsent;
    IndexArray first_dependent; ///< By the index of a joint or a skin: the nodes that it has posed.
    Map linked;
    BASE_ARRAY(RenderDependent) dependents;

    Map crowd_of_model;
    BASE_ARRAY(RenderCrowd *) crowds;
    uint64_t shader_version; ///< That the crowds were skinned with.
    bool in_vertex_shaders;  ///< Nothing is skinned ahead. For comparing the two ways.
} RenderPoses;

// poses.c

void render_poses_init(Renderer *renderer);
void render_poses_free(Renderer *renderer);
/// Returns the place of the node's joints and weights, or SHADER_NONE if it has none. Once a node
/// in an update, after its RenderNode has its model.
uint32_t render_poses_write(Renderer *renderer, OrrEntity node, const SceneMesh *mesh);
void render_poses_drop(Renderer *renderer, uint32_t node);
void render_poses_queue_dependents(Renderer *renderer, uint32_t index);
/// Works out the poses that were written, on all threads, and uploads them.
void render_poses_send(Renderer *renderer);

// casters.c

/// Takes the place of render_casters_update_node for a posed node, once its pose is worked out.
void render_casters_update_pose(Renderer *renderer, const RenderPose *pose);

// crowds.c

/// Gives the pose a seat in the model's crowd, and leaves any other. SHADER_NONE only leaves.
void render_crowds_seat(Renderer *renderer, RenderPose *pose, uint32_t model);
/// Brings `reaches` and `rest` up to date.
void render_crowd_measure(const Renderer *renderer, RenderCrowd *crowd);
/// Skins those that have moved. It follows all other changes of an update.
void render_crowds_skin(Renderer *renderer);
void render_crowds_free(Renderer *renderer);

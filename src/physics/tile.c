#include "physics/tile.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/math.h"

struct PhysicsTile {
    SceneTile source; ///< Holds its heights and holes.
    mat4s stretch, inverse;
};

uint64_t physics_tile_hash(const SceneTile *source, uint64_t seed) {
    const uint64_t parts[] = {base_blob_hash(source->heights), base_blob_hash(source->holes),
                              (uint32_t)source->x, (uint32_t)source->z};
    return base_hash(&source->spacing, sizeof(float), base_hash(parts, sizeof parts, seed));
}

PhysicsTile *physics_tile_create(const SceneTile *source, mat4s stretch) {
    PhysicsTile *tile = BASE_NEW(MEMORY_WORLD, PhysicsTile);
    *tile = (PhysicsTile){*source, stretch, glms_mat4_inv(stretch)};
    tile->source.weights = NULL;
    orr_blob_retain(source->heights);
    orr_blob_retain(source->holes);
    return tile;
}

void physics_tile_destroy(PhysicsTile *tile) {
    if (tile) {
        orr_blob_release(tile->source.heights);
        orr_blob_release(tile->source.holes);
        base_free(tile);
    }
}

typedef struct Relay {
    const PhysicsTile *tile;
    BulletTakeTriangle *take;
    void *user;
} Relay;

static void relay_triangle(void *user, const vec3s corners[3]) {
    const Relay *relay = user;
    vec3s stretched[3];
    for (size_t i = 0; i < 3; i++) {
        stretched[i] = glms_mat4_mulv3(relay->tile->stretch, corners[i], 1);
    }
    relay->take(relay->user, stretched);
}

static void list_triangles(const void *source, vec3s low, vec3s high, BulletTakeTriangle *take,
                           void *user) {
    const PhysicsTile *tile = source;
    const float slack = 1e-3f;
    SceneBounds box = scene_bounds_transform(
        (SceneBounds){glms_vec3_subs(low, slack), glms_vec3_adds(high, slack)}, tile->inverse);
    // A scale of zero has no inverse.
    box = scene_bounds_empty(box) ? scene_tile_bounds(&tile->source) : box;
    scene_tile_triangles(&tile->source, box, relay_triangle, &(Relay){tile, take, user});
}

BulletShape *physics_tile_shape(const PhysicsTile *tile) {
    SceneBounds bounds = scene_bounds_transform(scene_tile_bounds(&tile->source), tile->stretch);
    return bullet_surface(physics_vector(bounds.min.raw), physics_vector(bounds.max.raw),
                          list_triangles, tile);
}

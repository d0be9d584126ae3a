/// The mesh that shows a terrain to other tools, with its layers as vertex colours. It and its
/// material are stand-ins, so opening the file makes nothing of them.
#include "asset/image.h"
#include "base/blob.h"
#include "base/hash.h"
#include "base/math.h"
#include "base/srgb.h"
#include "gltf/codec.h"

#define DIGEST "extensions/" GLTF_TERRAIN "/digest"
#define STAND_IN "\"extensions\":{\"" GLTF_IDENTITY "\":{\"deleted\":true}}"

/// A larger terrain gives the mesh every second sample, or fourth, and so on.
enum { MOST_CELLS = 512 * 512, ARRAY_BUFFER = 34962 };

typedef struct Draft {
    SceneGround ground;
    int step;
    vec3s colors[SCENE_TERRAIN_LAYERS];
    uint32_t *numbers; ///< For each place in the grid: one more than its vertex, or zero.
    BASE_ARRAY(vec3s) positions, normals;
    IndexArray tints, indices;
} Draft;

static const OrrBlob *image_of(const OrrWorld *world, const SceneMaterial *material) {
    const SceneTexture *texture =
        orr_entity_get(world, material->base_color_map.texture, SCENE_TEXTURE);
    const SceneImage *image = texture ? orr_entity_get(world, texture->image, SCENE_IMAGE) : NULL;
    return image ? image->bytes : NULL;
}

/// Of all that the mesh is made from.
static uint64_t digest_of(const SceneGround *ground, const SceneTerrain *terrain) {
    uint64_t digest = (uint64_t)ground->columns;
    for (size_t i = 0; i < SCENE_TERRAIN_LAYERS; i++) {
        const SceneMaterial *layer =
            orr_entity_get(ground->world, terrain->layers[i], SCENE_MATERIAL);
        digest = layer ? base_hash(layer->base_color, sizeof layer->base_color,
                                   digest + base_blob_hash(image_of(ground->world, layer)))
                       : base_hash_mix(digest + 1);
    }
    for (int i = 0; i < ground->columns * ground->rows; i++) {
        const SceneTile *tile = scene_ground_tile(ground, i % ground->columns, i / ground->columns);
        tile = tile ? tile : &(const SceneTile){0};
        uint64_t parts[] = {base_blob_hash(tile->heights), base_blob_hash(tile->weights),
                            base_blob_hash(tile->holes)};
        digest = base_hash(parts, sizeof parts, digest);
    }
    return base_hash(&ground->spacing, sizeof ground->spacing, digest);
}

/// In linear light. White if it can't be decoded.
static vec3s mean_color(const OrrBlob *bytes) {
    AssetImage image;
    OrrError error;
    if (!bytes || !asset_image_decode(orr_blob_data(bytes), orr_blob_size(bytes), &image, &error)) {
        return GLMS_VEC3_ONE;
    }
    asset_image_reduce(&image);
    float linear[256];
    base_srgb_table(linear);
    size_t count = (size_t)image.width * image.height;
    double sums[4] = {0};
    for (size_t i = 0; i < count * 4; i++) {
        sums[i % 4] += (double)linear[image.pixels[i]] / (double)count;
    }
    asset_image_free(&image);
    return (vec3s){{(float)sums[0], (float)sums[1], (float)sums[2]}};
}

static vec3s layer_color(const OrrWorld *world, OrrEntity layer) {
    const SceneMaterial *material = orr_entity_get(world, layer, SCENE_MATERIAL);
    if (!material) {
        return glms_vec3_broadcast(SCENE_BARE_GROUND);
    }
    const float *base = material->base_color;
    return glms_vec3_mul((vec3s){{base[0], base[1], base[2]}},
                         mean_color(image_of(world, material)));
}

static uint32_t tint_of(const Draft *draft, uint32_t weights) {
    vec3s color = GLMS_VEC3_ZERO;
    for (uint32_t i = 0; i < SCENE_TERRAIN_LAYERS; i++) {
        color = glms_vec3_muladds(draft->colors[i], (float)(weights >> 8 * i & 0xff), color);
    }
    uint32_t tint = 0xff000000u;
    for (uint32_t i = 0; i < 3; i++) {
        tint |= (uint32_t)lrintf(fminf(fmaxf(color.raw[i], 0), 255)) << 8 * i;
    }
    return tint;
}

static void add_corner(Draft *draft, const SceneTile *tile, int i, int j) {
    const SceneGround *ground = &draft->ground;
    int width = ground->columns * SCENE_TILE_CELLS / draft->step + 1;
    uint32_t *number = &draft->numbers[(tile->z + j - ground->z) / draft->step * width +
                                       (tile->x + i - ground->x) / draft->step];
    if (!*number) {
        base_array_push(&draft->positions, scene_tile_position(tile, i, j));
        base_array_push(&draft->normals, scene_tile_normal(tile, i, j));
        base_array_push(&draft->tints, tint_of(draft, scene_tile_weights(tile, i, j)));
        *number = (uint32_t)draft->positions.count;
    }
    base_array_push(&draft->indices, *number - 1);
}

static void add_tile(Draft *draft, const SceneTile *tile) {
    static const int corners[][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    int step = draft->step;
    for (int j = 0; j < SCENE_TILE_CELLS; j += step) {
        for (int i = 0; i < SCENE_TILE_CELLS; i += step) {
            bool is_hole = scene_tile_is_hole(tile, i + step / 2, j + step / 2);
            for (size_t k = 0; !is_hole && k < ORR_COUNT(corners); k++) {
                add_corner(draft, tile, i + corners[k][0] * step, j + corners[k][1] * step);
            }
        }
    }
}

static void fill(Draft *draft, const SceneTerrain *terrain) {
    const SceneGround *ground = &draft->ground;
    for (size_t i = 0; i < SCENE_TERRAIN_LAYERS; i++) {
        draft->colors[i] = layer_color(ground->world, terrain->layers[i]);
    }
    size_t columns = (size_t)ground->columns, rows = (size_t)ground->rows, side = SCENE_TILE_CELLS;
    while (side > 1 && columns * rows * side * side > MOST_CELLS) {
        side /= 2;
    }
    draft->step = SCENE_TILE_CELLS / (int)side;
    draft->numbers =
        base_alloc(MEMORY_FILES, (columns * side + 1) * (rows * side + 1) * sizeof(uint32_t));
    for (int i = 0; i < ground->columns * ground->rows; i++) {
        const SceneTile *tile = scene_ground_tile(ground, i % ground->columns, i / ground->columns);
        if (tile) {
            add_tile(draft, tile);
        }
    }
    base_free(draft->numbers);
}

static uint32_t add_tints(GltfWriter *writer, const IndexArray *tints) {
    JsonValue *json =
        gltf_parse(writer, "{\"componentType\":5121,\"normalized\":true,\"type\":\"VEC4\"}");
    gltf_put_index(
        writer, json, "bufferView",
        gltf_add_view(writer, tints->items, tints->count * sizeof(uint32_t), ARRAY_BUFFER));
    gltf_put_index(writer, json, "count", (uint32_t)tints->count);
    return gltf_append(writer, GLTF_ACCESSOR, json);
}

/// NULL if the terrain is all holes.
static JsonValue *make_mesh(GltfWriter *writer, SceneGround ground, const SceneTerrain *terrain) {
    Draft draft = {ground};
    fill(&draft, terrain);
    size_t count = draft.positions.count;
    JsonValue *mesh =
        count ? gltf_parse(writer, "{\"name\":\"terrain\",\"primitives\":[{}]," STAND_IN "}")
              : NULL;
    if (mesh) {
        JsonValue *json = base_json_get(mesh, "primitives")->items[0];
        gltf_put_index(
            writer, json, "attributes/POSITION",
            gltf_add_accessor(writer, draft.positions.items, count, GLTF_POSITIONS, true));
        gltf_put_index(writer, json, "attributes/NORMAL",
                       gltf_add_accessor(writer, draft.normals.items, count, GLTF_NORMALS, true));
        gltf_put_index(writer, json, "attributes/COLOR_0", add_tints(writer, &draft.tints));
        gltf_put_index(writer, json, "indices",
                       gltf_add_accessor(writer, draft.indices.items, draft.indices.count,
                                         GLTF_INDICES, true));
    }
    base_array_free(&draft.positions);
    base_array_free(&draft.normals);
    base_array_free(&draft.tints);
    base_array_free(&draft.indices);
    return mesh;
}

static uint32_t find_mesh(const JsonValue *meshes, const char *digest) {
    for (uint32_t i = 0; i < base_json_count(meshes); i++) {
        const JsonValue *mesh = meshes->items[i];
        if (strcmp(base_json_string(base_json_find(mesh, DIGEST), ""), digest) == 0 &&
            gltf_is_stand_in(mesh) &&
            base_json_is(base_json_at(base_json_get(mesh, "primitives"), 0), JSON_OBJECT)) {
            return i;
        }
    }
    return GLTF_NONE;
}

static uint32_t append_stand_in(GltfWriter *writer, GltfKind kind, JsonValue *json) {
    base_array_push(&writer->entities[kind], ORR_NO_ENTITY);
    base_array_push(&writer->sources[kind], GLTF_NONE);
    return gltf_append(writer, kind, json);
}

uint32_t gltf_write_terrain_mesh(GltfWriter *writer, OrrEntity node) {
    const SceneTerrain *terrain = orr_entity_get(writer->world, node, SCENE_TERRAIN);
    SceneGround ground = scene_ground(writer->world, node);
    if (!ground.rows) {
        return GLTF_NONE;
    }
    GltfIdText digest = gltf_id_text(digest_of(&ground, terrain));
    uint32_t index = find_mesh(writer->reader.arrays[GLTF_MESH], digest.text);
    if (index == GLTF_NONE) {
        const JsonValue *sources = base_json_get(writer->file->root, "meshes");
        JsonValue *json =
            base_json_copy(writer->arena, base_json_at(sources, find_mesh(sources, digest.text)));
        json = json ? json : make_mesh(writer, ground, terrain);
        if (!json) {
            return GLTF_NONE;
        }
        index = append_stand_in(writer, GLTF_MESH, json);
    }
    JsonValue *mesh = writer->reader.arrays[GLTF_MESH]->items[index];
    JsonValue *material = gltf_parse(
        writer,
        "{\"name\":\"terrain\",\"pbrMetallicRoughness\":{\"metallicFactor\":0}," STAND_IN "}");
    gltf_put_index(writer, base_json_get(mesh, "primitives")->items[0], "material",
                   append_stand_in(writer, GLTF_MATERIAL, material));
    gltf_put_string(writer, mesh, DIGEST, digest.text);
    return index;
}

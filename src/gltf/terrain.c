/// ORRERY_terrain on a tile's node: its samples, each list compressed in a view of its own.
#include "asset/compress.h"
#include "base/blob.h"
#include "gltf/budget.h"
#include "gltf/codec.h"

#define TILE "extensions/" GLTF_TERRAIN

typedef struct List {
    const char *name;
    size_t offset, words;
    size_t width; ///< Of its rows, if each word is stored as its difference from its neighbours.
} List;

static const List lists[] = {
    {"heights", offsetof(SceneTile, heights), SCENE_TILE_HEIGHTS, SCENE_TILE_SPAN},
    {"weights", offsetof(SceneTile, weights), SCENE_TILE_SAMPLES},
    {"holes", offsetof(SceneTile, holes), SCENE_TILE_HOLE_WORDS},
};

static OrrBlob **blob_of(SceneTile *tile, const List *list) {
    return (OrrBlob **)((char *)tile + list->offset);
}

/// What the words before it would make it, if the ground were a plane.
static uint32_t predict(const uint32_t *words, size_t at, size_t width) {
    bool has_left = at % width, has_above = at >= width;
    return (has_left ? words[at - 1] : 0) + (has_above ? words[at - width] : 0) -
           (has_left && has_above ? words[at - width - 1] : 0);
}

/// Words are parted into planes of bytes, most of which are then nearly all zero.
static void encode(const List *list, const uint32_t *words, Buffer *out) {
    uint8_t planes[SCENE_TILE_HEIGHTS * sizeof *words];
    for (size_t i = 0; i < list->words; i++) {
        uint32_t word = words[i];
        if (list->width) {
            word -= predict(words, i, list->width);
            word = word << 1 ^ -(word >> 31);
        }
        for (size_t plane = 0; plane < sizeof word; plane++) {
            planes[plane * list->words + i] = (uint8_t)(word >> 8 * plane);
        }
    }
    asset_compress(planes, list->words * sizeof *words, out);
}

static OrrBlob *read_list(GltfReader *reader, const JsonValue *json, const List *list) {
    const JsonValue *view = base_json_get(base_json_get(json, "views"), list->name);
    if (!view) {
        return NULL;
    }
    GltfBytes bytes = gltf_read_view(reader, view);
    uint8_t planes[SCENE_TILE_HEIGHTS * sizeof(uint32_t)];
    size_t size = list->words * sizeof(uint32_t);
    void *data = NULL;
    OrrBlob *blob = bytes.data && asset_decompress(bytes.data, bytes.size, planes, size)
                        ? gltf_budget_reserve(reader, size, &data)
                        : NULL;
    if (!blob) {
        gltf_fail(reader, "the %s of its terrain tile are damaged", list->name);
        return NULL;
    }
    uint32_t *words = data;
    for (size_t i = 0; i < list->words; i++) {
        uint32_t word = 0;
        for (size_t plane = 0; plane < sizeof word; plane++) {
            word |= (uint32_t)planes[plane * list->words + i] << 8 * plane;
        }
        words[i] = list->width ? (word >> 1 ^ -(word & 1)) + predict(words, i, list->width) : word;
    }
    return gltf_reader_hold(reader, blob);
}

static int32_t read_place(const JsonValue *json, const char *key) {
    int64_t number = base_json_integer(base_json_get(json, key), INT32_MAX);
    return (int32_t)BASE_CLAMP(number, INT32_MIN, INT32_MAX);
}

static void read_tile(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    SceneTile *tile = &values->tile;
    gltf_add(reader, values, SCENE_TILE, tile);
    tile->x = read_place(json, "x");
    tile->z = read_place(json, "z");
    tile->spacing = (float)base_json_number(base_json_get(json, "spacing"), 0);
    for (size_t i = 0; i < ORR_COUNT(lists); i++) {
        *blob_of(tile, &lists[i]) = read_list(reader, json, &lists[i]);
    }
    if (scene_tile_is_sound(tile)) {
        scene_tile_measure(tile);
    } else {
        gltf_fail(reader, GLTF_TERRAIN " needs x, z and spacing in range, and a view of heights");
    }
}

static void write_tile(GltfWriter *writer, const GltfObject *object) {
    const SceneTile *found = scene_tile(writer->world, object->entity);
    if (!found) {
        base_json_remove(object->json, TILE);
        return;
    }
    SceneTile tile = *found;
    JsonValue *json = base_json_ensure(writer->arena, object->json, TILE, JSON_OBJECT);
    gltf_put(writer, json, "x", base_json_new_integer(writer->arena, tile.x));
    gltf_put(writer, json, "z", base_json_new_integer(writer->arena, tile.z));
    gltf_put(writer, json, "spacing", base_json_new_float(writer->arena, tile.spacing));
    JsonValue *views = base_json_ensure(writer->arena, json, "views", JSON_OBJECT);
    Buffer stored = {.tag = MEMORY_FILES};
    for (const List *list = lists; list < lists + ORR_COUNT(lists); list++) {
        const OrrBlob *blob = *blob_of(&tile, list);
        if (!blob) {
            base_json_remove(views, list->name);
        } else if (!base_blob_equal(blob, read_list(&writer->reader, json, list))) {
            stored.size = 0;
            encode(list, orr_blob_data(blob), &stored);
            gltf_put_index(writer, views, list->name,
                           gltf_add_view(writer, stored.data, stored.size, 0));
        }
    }
    base_buffer_free(&stored);
}

const GltfCodec gltf_tile_codec = {GLTF_TERRAIN, GLTF_NODE, read_tile, write_tile};

/// Writes the benchmark city as another tool would, so that opening it owes nothing to our saver.
#include "bench.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"

#include <math.h>
#include <stdio.h>

enum { KINDS = 8, BLOCK_NODES = 100, BLOCK_WIDTH = 24 };

typedef struct Box {
    float positions[24][3];
    float normals[24][3];
    uint16_t indices[36];
} Box;

static float height_of(int kind) {
    return 1 + (float)kind / 2;
}

/// One unit wide, and standing on the ground.
static Box make_box(float height) {
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    Box box = {0};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        float side = face % 2 ? -1 : 1;
        for (int corner = 0; corner < 4; corner++) {
            float *position = box.positions[face * 4 + corner];
            box.normals[face * 4 + corner][axis] = side;
            position[axis] = side / 2;
            position[(axis + 1) % 3] = corners[corner][0] * side / 2;
            position[(axis + 2) % 3] = corners[corner][1] / 2;
            position[1] = (position[1] + 0.5f) * height;
        }
        for (int i = 0; i < 6; i++) {
            box.indices[face * 6 + i] = (uint16_t)(face * 4 + triangles[i]);
        }
    }
    return box;
}

static void write_block(Buffer *json, size_t block, size_t side, uint64_t *random) {
    size_t column = block % side, row = block / side;
    base_buffer_format(json, "{\"name\":\"block_%zu\",\"translation\":[%.1f,0,%.1f],\"children\":[",
                       block, ((double)column - (double)side / 2) * BLOCK_WIDTH,
                       ((double)row - (double)side / 2) * BLOCK_WIDTH);
    for (size_t i = 1; i < BLOCK_NODES; i++) {
        base_buffer_format(json, "%zu%s", block * BLOCK_NODES + i,
                           i + 1 < BLOCK_NODES ? "," : "]}");
    }
    for (int i = 0; i < BLOCK_NODES - 1; i++) {
        int lot_x = i % 10 * 2, lot_z = i / 10 * 2;
        uint32_t kind = base_random_below(random, KINDS);
        float x = (float)lot_x + base_random_between(random, 0, 0.4f);
        float z = (float)lot_z + base_random_between(random, 0, 0.4f);
        float turn = base_random_between(random, 0, 3.14159f);
        float stretch = base_random_between(random, 0.5f, 2);
        base_buffer_format(
            json,
            ",{\"name\":\"building_%zu_%d\",\"mesh\":%u,\"translation\":[%.3f,0,%.3f],"
            "\"rotation\":[0,%.7f,0,%.7f],\"scale\":[1,%.3f,1]}",
            block, i, kind, x, z, sinf(turn), cosf(turn), stretch);
    }
}

/// Replaces the comma after the last item of an array.
static void close_array(Buffer *json, const char *next) {
    json->size--;
    base_buffer_format(json, "],\"%s\":[", next);
}

static void write_library(Buffer *json) {
    for (int kind = 0; kind < KINDS; kind++) {
        base_buffer_format(json,
                           "{\"name\":\"mesh%d\",\"primitives\":[{\"attributes\":{\"POSITION\":%d,"
                           "\"NORMAL\":%d},\"indices\":%d,\"material\":%d}]},",
                           kind, kind * 3, kind * 3 + 1, kind * 3 + 2, kind);
    }
    close_array(json, "materials");
    for (int kind = 0; kind < KINDS; kind++) {
        base_buffer_format(json,
                           "{\"name\":\"mat%d\",\"pbrMetallicRoughness\":{\"baseColorFactor\":"
                           "[%g,%g,%g,1],\"metallicFactor\":0,\"roughnessFactor\":0.8}},",
                           kind, kind & 1 ? 0.9 : 0.3, kind & 2 ? 0.9 : 0.3, kind & 4 ? 0.9 : 0.3);
    }
    close_array(json, "accessors");
    for (int kind = 0; kind < KINDS; kind++) {
        base_buffer_format(
            json,
            "{\"bufferView\":%d,\"componentType\":5126,\"count\":24,\"type\":\"VEC3\","
            "\"min\":[-0.5,0,-0.5],\"max\":[0.5,%g,0.5]},"
            "{\"bufferView\":%d,\"componentType\":5126,\"count\":24,\"type\":\"VEC3\"},"
            "{\"bufferView\":%d,\"componentType\":5123,\"count\":36,\"type\":\"SCALAR\"},",
            kind * 3, height_of(kind), kind * 3 + 1, kind * 3 + 2);
    }
    close_array(json, "bufferViews");
    const size_t offsets[] = {0, offsetof(Box, normals), offsetof(Box, indices), sizeof(Box)};
    for (size_t view = 0; view < KINDS * 3; view++) {
        size_t part = view % 3;
        base_buffer_format(json,
                           "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d},",
                           view / 3 * sizeof(Box) + offsets[part],
                           offsets[part + 1] - offsets[part], part == 2 ? 34963 : 34962);
    }
    close_array(json, "buffers");
    base_buffer_format(json, "{\"byteLength\":%zu}]}", KINDS * sizeof(Box));
}

static void write_json(Buffer *json, size_t blocks) {
    base_buffer_append_text(
        json, "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[");
    for (size_t block = 0; block < blocks; block++) {
        base_buffer_format(json, "%zu%s", block * BLOCK_NODES, block + 1 < blocks ? "," : "]},");
    }
    close_array(json, "nodes");
    uint64_t random = 1;
    for (size_t block = 0; block < blocks; block++) {
        write_block(json, block, (size_t)ceil(sqrt((double)blocks)), &random);
        base_buffer_append_text(json, ",");
    }
    close_array(json, "meshes");
    write_library(json);
    while (json->size % 4) {
        base_buffer_append_text(json, " ");
    }
}

static bool write_city(const char *path, size_t nodes, OrrError *error) {
    FileWriter *file = base_file_begin(path, error);
    if (!file) {
        return false;
    }
    Buffer json = {0};
    write_json(&json, nodes / BLOCK_NODES);
    uint32_t json_size = (uint32_t)json.size, binary_size = KINDS * sizeof(Box);
    base_file_append(file, "glTF", 4);
    base_file_append(file, (uint32_t[]){2, 28 + json_size + binary_size, json_size}, 12);
    base_file_append(file, "JSON", 4);
    base_file_append(file, json.data, json.size);
    base_file_append(file, &binary_size, 4);
    base_file_append(file, "BIN", 4);
    for (int kind = 0; kind < KINDS; kind++) {
        Box box = make_box(height_of(kind));
        base_file_append(file, &box, sizeof box);
    }
    base_buffer_free(&json);
    return base_file_commit(file, error);
}

const char *bench_city(size_t nodes) {
    static char path[4096];
    Arena arena = {0};
    const char *folder = base_path_programs(&arena);
    snprintf(path, sizeof path, "%s/city-%zu.glb", base_path_folder(&arena, folder), nodes);
    base_arena_free(&arena);
    OrrError error;
    if (!base_file_info(path).exists && !write_city(path, nodes, &error)) {
        base_panic("%s", error.message);
    }
    return path;
}

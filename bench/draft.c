#include "draft.h"

#include "base/file.h"
#include "base/path.h"

#include <stdio.h>

enum { VERTICES = 34962, INDICES = 34963 };

typedef struct Box {
    float positions[24][3];
    float normals[24][3];
    float uvs[24][2];
    uint16_t indices[36];
} Box;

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
            box.uvs[face * 4 + corner][0] = (corners[corner][0] + 1) / 2;
            box.uvs[face * 4 + corner][1] = (corners[corner][1] + 1) / 2;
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

size_t bench_draft_view(BenchDraft *draft, const void *data, size_t size, int target) {
    base_buffer_format(&draft->views, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu",
                       draft->binary.size, size);
    if (target) {
        base_buffer_format(&draft->views, ",\"target\":%d", target);
    }
    base_buffer_append_text(&draft->views, "},");
    base_buffer_append(&draft->binary, data, size);
    base_buffer_append(&draft->binary, "\0\0\0", -size % 4);
    return draft->view_count++;
}

static size_t add_accessor(BenchDraft *draft, const void *data, size_t size, const char *type,
                           const char *bounds) {
    int target = type ? VERTICES : INDICES;
    base_buffer_format(&draft->accessors,
                       "{\"bufferView\":%zu,\"componentType\":%d,\"count\":%d,\"type\":\"%s\"%s},",
                       bench_draft_view(draft, data, size, target), type ? 5126 : 5123,
                       type ? 24 : 36, type ? type : "SCALAR", bounds);
    return draft->accessor_count++;
}

void bench_draft_box(BenchDraft *draft, float height, size_t material, bool has_uvs) {
    Box box = make_box(height);
    char bounds[80];
    snprintf(bounds, sizeof bounds, ",\"min\":[-0.5,0,-0.5],\"max\":[0.5,%.9g,0.5]", height);
    Buffer *json = &draft->meshes;
    base_buffer_format(json, "{\"name\":\"mesh%zu\",\"primitives\":[{", draft->mesh_count++);
    base_buffer_format(json, "\"attributes\":{\"POSITION\":%zu",
                       add_accessor(draft, box.positions, sizeof box.positions, "VEC3", bounds));
    base_buffer_format(json, ",\"NORMAL\":%zu",
                       add_accessor(draft, box.normals, sizeof box.normals, "VEC3", ""));
    if (has_uvs) {
        base_buffer_format(json, ",\"TEXCOORD_0\":%zu",
                           add_accessor(draft, box.uvs, sizeof box.uvs, "VEC2", ""));
    }
    base_buffer_format(json, "},\"indices\":%zu,\"material\":%zu}]},",
                       add_accessor(draft, box.indices, sizeof box.indices, NULL, ""), material);
}

static void move_array(Buffer *json, const char *opening, Buffer *items, const char *closing) {
    if (items->size) {
        base_buffer_append_text(json, opening);
        base_buffer_append(json, items->data, items->size - 1);
        base_buffer_append_text(json, closing);
    }
    base_buffer_free(items);
}

void bench_draft_finish(BenchDraft *draft, const char *path) {
    Buffer json = {0};
    base_buffer_append_text(&json, "{\"asset\":{\"version\":\"2.0\"},\"scene\":0");
    move_array(&json, ",\"scenes\":[{\"nodes\":[", &draft->roots, "]}]");
    move_array(&json, ",\"nodes\":[", &draft->nodes, "]");
    move_array(&json, ",\"meshes\":[", &draft->meshes, "]");
    move_array(&json, ",\"materials\":[", &draft->materials, "]");
    move_array(&json, ",\"textures\":[", &draft->textures, "]");
    move_array(&json, ",\"images\":[", &draft->images, "]");
    move_array(&json, ",\"accessors\":[", &draft->accessors, "]");
    move_array(&json, ",\"bufferViews\":[", &draft->views, "]");
    base_buffer_format(&json, ",\"buffers\":[{\"byteLength\":%zu}]%s}", draft->binary.size,
                       draft->more ? draft->more : "");
    base_buffer_append(&json, "   ", -json.size % 4);

    OrrError error;
    FileWriter *file = base_file_begin(path, &error);
    if (file) {
        uint32_t json_size = (uint32_t)json.size, binary_size = (uint32_t)draft->binary.size;
        base_file_append(file, "glTF", 4);
        base_file_append(file, (uint32_t[]){2, 28 + json_size + binary_size, json_size}, 12);
        base_file_append(file, "JSON", 4);
        base_file_append(file, json.data, json_size);
        base_file_append(file, &binary_size, 4);
        base_file_append(file, "BIN", 4);
        base_file_append(file, draft->binary.data, binary_size);
    }
    if (!file || !base_file_commit(file, &error)) {
        base_panic("%s", error.message);
    }
    base_buffer_free(&json);
    base_buffer_free(&draft->binary);
}

void bench_draft_path(char *path, size_t size, const char *name, size_t count) {
    Arena arena = {0};
    const char *folder = base_path_folder(&arena, base_path_programs(&arena));
    snprintf(path, size, "%s/%s-%zu.glb", folder, name, count);
    base_arena_free(&arena);
}

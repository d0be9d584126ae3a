/// Writes each model as a binary glTF file.
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "model.h"

#include <stdio.h>
#include <string.h>

enum { FLOAT = 5126, UNSIGNED_SHORT = 5123, FRAMES = 17 };

/// The items of one of the file's arrays, as JSON.
typedef struct List {
    Buffer text;
    int count;
} List;

typedef struct Writer {
    const Model *model;
    Buffer bytes;
    List views, accessors, meshes, nodes, animations;
} Writer;

/// Returns the item's index.
ORR_PRINTF(2, 3) static int add(List *list, const char *format, ...) {
    base_buffer_append_text(&list->text, list->count ? "," : "");
    va_list arguments;
    va_start(arguments, format);
    base_buffer_format_list(&list->text, format, arguments);
    va_end(arguments);
    return list->count++;
}

static const char *text_of(const List *list) {
    return base_buffer_text(&list->text);
}

static void pad(Buffer *buffer, char filler) {
    while (buffer->size % 4) {
        base_buffer_append(buffer, &filler, 1);
    }
}

static int add_view(Writer *writer, size_t start) {
    size_t size = writer->bytes.size - start;
    pad(&writer->bytes, 0);
    return add(&writer->views, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", start, size);
}

/// Adds an accessor of `count` elements, which are `width` floats wide and `stride` bytes apart.
static int add_floats(Writer *writer, const void *first, size_t stride, size_t count, int width) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t start = writer->bytes.size;
    vec4s low = glms_vec4_fill(INFINITY), high = glms_vec4_fill(-INFINITY);
    for (size_t i = 0; i < count; i++) {
        vec4s element = {0};
        memcpy(element.raw, (const char *)first + i * stride, width * sizeof(float));
        base_buffer_append(&writer->bytes, element.raw, width * sizeof(float));
        low = glms_vec4_minv(low, element);
        high = glms_vec4_maxv(high, element);
    }
    List least = {0}, most = {0};
    for (int i = 0; i < width; i++) {
        add(&least, "%.9g", low.raw[i]);
        add(&most, "%.9g", high.raw[i]);
    }
    int accessor =
        add(&writer->accessors,
            "{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\","
            "\"min\":[%s],\"max\":[%s]}",
            add_view(writer, start), FLOAT, count, types[width], text_of(&least), text_of(&most));
    base_buffer_free(&least.text);
    base_buffer_free(&most.text);
    return accessor;
}

/// Leaves one of each vertex, and returns an accessor of the indices that make the triangles.
static int weld(Writer *writer, Vertices *vertices) {
    size_t start = writer->bytes.size, corners = vertices->count;
    Map seen = {0};
    vertices->count = 0;
    for (size_t i = 0; i < corners; i++) {
        uint64_t key = base_hash(&vertices->items[i], sizeof(Vertex), 0) | 1;
        const uint64_t *known = base_map_find(&seen, key);
        uint64_t index = known ? *known : vertices->count;
        if (!known) {
            base_map_put(&seen, key, index);
            vertices->items[vertices->count++] = vertices->items[i];
        }
        base_buffer_append(&writer->bytes, &(uint16_t){(uint16_t)index}, 2);
    }
    BASE_ASSERT(vertices->count < UINT16_MAX);
    base_map_free(&seen);
    return add(&writer->accessors,
               "{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"SCALAR\"}",
               add_view(writer, start), UNSIGNED_SHORT, corners);
}

static int add_mesh(Writer *writer, const Part *part) {
    List primitives = {0};
    for (Finish finish = 0; finish < FINISH_COUNT; finish++) {
        Vertices all = {0};
        for (const Shape *shape = part->shapes; shape->form; shape++) {
            if (shape->finish == finish) {
                lathe_shape(shape, (int)(shape - part->shapes), &all);
            }
        }
        if (all.count) {
            int indices = weld(writer, &all);
            int positions = add_floats(writer, &all.items->position, sizeof(Vertex), all.count, 3);
            int normals = add_floats(writer, &all.items->normal, sizeof(Vertex), all.count, 3);
            int colors = add_floats(writer, &all.items->color, sizeof(Vertex), all.count, 3);
            add(&primitives,
                "{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"COLOR_0\":%d},"
                "\"indices\":%d,\"material\":%d}",
                positions, normals, colors, indices, finish);
        }
        base_array_free(&all);
    }
    int mesh = add(&writer->meshes, "{\"name\":\"%s %s\",\"primitives\":[%s]}", writer->model->name,
                   part->name, text_of(&primitives));
    base_buffer_free(&primitives.text);
    return mesh;
}

/// The indices of the parts below that one, or with NULL of those at the top.
static List list_children(const Model *model, const char *name) {
    List children = {0};
    for (int i = 0; model->parts[i].name; i++) {
        const char *parent = model->parts[i].parent;
        if (parent && name ? strcmp(parent, name) == 0 : parent == name) {
            add(&children, "%d", i);
        }
    }
    return children;
}

static void add_node(Writer *writer, const Part *part) {
    List members = {0}, children = list_children(writer->model, part->name);
    add(&members, "\"name\":\"%s\",\"translation\":[%g,%g,%g]", part->name, part->at[0],
        part->at[1], part->at[2]);
    if (part->shapes) {
        add(&members, "\"mesh\":%d", add_mesh(writer, part));
    }
    if (children.count) {
        add(&members, "\"children\":[%s]", text_of(&children));
    }
    add(&writer->nodes, "{%s}", text_of(&members));
    base_buffer_free(&members.text);
    base_buffer_free(&children.text);
}

/// A smooth curve through the keys. One that ends where it began is taken to loop.
static float curve_at(const float keys[KEYS], int frame) {
    float place = (float)frame * (KEYS - 1) / (FRAMES - 1);
    int key = BASE_MIN((int)place, KEYS - 2);
    bool loops = keys[0] == keys[KEYS - 1];
    float before = key ? keys[key - 1] : loops ? keys[KEYS - 2] : 2 * keys[0] - keys[1];
    float after = key + 2 < KEYS ? keys[key + 2] : loops ? keys[1] : 2 * keys[key + 1] - keys[key];
    return glm_hermite(place - (float)key, keys[key], (keys[key + 1] - before) / 2,
                       (after - keys[key]) / 2, keys[key + 1]);
}

static void add_clip(Writer *writer, const Clip *clip) {
    float times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        times[frame] = clip->seconds * (float)frame / (FRAMES - 1);
    }
    int input = add_floats(writer, times, sizeof *times, FRAMES, 1);
    List samplers = {0}, channels = {0};
    for (const Move *move = clip->moves; move->part; move++) {
        int node = 0;
        while (strcmp(writer->model->parts[node].name, move->part) != 0) {
            node++;
        }
        versors turns[FRAMES];
        vec3s places[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            turns[frame] =
                turn_of((float[]){curve_at(move->pitch, frame), curve_at(move->yaw, frame),
                                  curve_at(move->roll, frame)});
            places[frame] = vector_of(writer->model->parts[node].at);
            places[frame].y += curve_at(move->lift, frame);
        }
        int outputs[2];
        outputs[0] = add_floats(writer, turns, sizeof *turns, FRAMES, 4);
        outputs[1] = add_floats(writer, places, sizeof *places, FRAMES, 3);
        for (int i = 0; i < 2; i++) {
            add(&channels, "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}",
                add(&samplers, "{\"input\":%d,\"output\":%d}", input, outputs[i]), node,
                i ? "translation" : "rotation");
        }
    }
    add(&writer->animations, "{\"name\":\"%s\",\"samplers\":[%s],\"channels\":[%s]}", clip->name,
        text_of(&samplers), text_of(&channels));
    base_buffer_free(&samplers.text);
    base_buffer_free(&channels.text);
}

/// The materials are in the order of Finish, and take their colours from the vertices.
static void describe_materials(const Model *model, Buffer *json) {
    vec3s glow = linear_of(rgb(model->glow));
    base_buffer_format(
        json,
        "\"extensionsUsed\":[\"KHR_materials_emissive_strength\"],\"materials\":["
        "{\"name\":\"paint\",\"pbrMetallicRoughness\":{\"metallicFactor\":0}},"
        "{\"name\":\"metal\",\"pbrMetallicRoughness\":"
        "{\"metallicFactor\":0.7,\"roughnessFactor\":0.38}},"
        "{\"name\":\"%s glow\",\"pbrMetallicRoughness\":"
        "{\"metallicFactor\":0,\"roughnessFactor\":0.3},\"emissiveFactor\":[%.4f,%.4f,%.4f],"
        "\"extensions\":{\"KHR_materials_emissive_strength\":{\"emissiveStrength\":2.5}}}]",
        model->name, glow.r, glow.g, glow.b);
}

static void describe(const Writer *writer, Buffer *json) {
    List tops = list_children(writer->model, NULL);
    base_buffer_format(json,
                       "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[%s]}],"
                       "\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[%s],"
                       "\"accessors\":[%s],\"meshes\":[%s],\"nodes\":[%s],",
                       text_of(&tops), writer->bytes.size, text_of(&writer->views),
                       text_of(&writer->accessors), text_of(&writer->meshes),
                       text_of(&writer->nodes));
    if (writer->animations.count) {
        base_buffer_format(json, "\"animations\":[%s],", text_of(&writer->animations));
    }
    describe_materials(writer->model, json);
    base_buffer_append_text(json, "}");
    pad(json, ' ');
    base_buffer_free(&tops.text);
}

static void append_chunk(Buffer *file, const char type[4], const Buffer *chunk) {
    base_buffer_append(file, &(uint32_t){(uint32_t)chunk->size}, 4);
    base_buffer_append(file, type, 4);
    base_buffer_append(file, chunk->data, chunk->size);
}

static bool write_model(const Model *model, OrrError *error) {
    Writer writer = {model};
    for (const Part *part = model->parts; part->name; part++) {
        add_node(&writer, part);
    }
    for (const Clip *clip = model->clips; clip && clip->name; clip++) {
        add_clip(&writer, clip);
    }
    Buffer json = {0}, file = {0};
    describe(&writer, &json);
    base_buffer_append_text(&file, "glTF");
    base_buffer_append(&file, (uint32_t[]){2, (uint32_t)(28 + json.size + writer.bytes.size)}, 8);
    append_chunk(&file, "JSON", &json);
    append_chunk(&file, "BIN", &writer.bytes);
    char path[64];
    snprintf(path, sizeof path, "models/%s.glb", model->name);
    bool written = base_file_write(path, file.data, file.size, error);
    Buffer *used[] = {&json,
                      &file,
                      &writer.bytes,
                      &writer.views.text,
                      &writer.accessors.text,
                      &writer.meshes.text,
                      &writer.nodes.text,
                      &writer.animations.text};
    for (size_t i = 0; i < ORR_COUNT(used); i++) {
        base_buffer_free(used[i]);
    }
    return written;
}

bool make_models(OrrError *error) {
    const Model *const sets[] = {cast_models, nature_models, prop_models};
    for (size_t i = 0; i < ORR_COUNT(sets); i++) {
        for (const Model *model = sets[i]; model->name; model++) {
            if (!write_model(model, error)) {
                return false;
            }
        }
    }
    return true;
}

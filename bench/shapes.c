#include "shapes.h"

#include "draft.h"

#include "asset/image.h"
#include "base/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MESHES_A_MATERIAL = 10, NODES_AN_ARCHETYPE = 50, TEXTURE_SIDE = 2048, PICTURES = 4 };

const BenchShapeInfo bench_shapes[BENCH_SHAPE_COUNT] = {
    [BENCH_SIBLINGS] = {"siblings", 1000000}, [BENCH_CHAIN] = {"chain", 100000},
    [BENCH_MESHES] = {"meshes", 50000},       [BENCH_ARCHETYPES] = {"archetypes", 2000},
    [BENCH_TEXTURES] = {"textures", 500},
};

size_t bench_shape_nodes(BenchShape shape, size_t count) {
    return shape == BENCH_ARCHETYPES ? count * NODES_AN_ARCHETYPE
                                     : count + (shape == BENCH_SIBLINGS);
}

/// Leaves the object open. The nodes stand on a square grid.
static void begin_node(BenchDraft *draft, size_t index, size_t count) {
    long side = lround(ceil(sqrt((double)count)));
    base_buffer_format(&draft->nodes, "{\"name\":\"box_%zu\",\"translation\":[%ld,0,%ld]", index,
                       (long)index % side * 2 - side, (long)index / side * 2 - side);
}

static void add_root(BenchDraft *draft, size_t index, size_t count) {
    begin_node(draft, index, count);
    base_buffer_format(&draft->nodes, ",\"mesh\":%zu},", index);
    base_buffer_format(&draft->roots, "%zu,", index);
}

static void add_material(BenchDraft *draft, size_t index) {
    base_buffer_format(&draft->materials,
                       "{\"name\":\"mat%zu\",\"pbrMetallicRoughness\":{\"baseColorFactor\":"
                       "[0.%02zu,0.%02zu,0.6,1],\"metallicFactor\":0}},",
                       index, (index * 37 + 50) % 100, (index / 100 + 40) % 100);
}

static void add_one_mesh(BenchDraft *draft) {
    add_material(draft, 0);
    bench_draft_box(draft, 1, 0, false);
}

static void write_siblings(BenchDraft *draft, size_t count) {
    add_one_mesh(draft);
    base_buffer_append_text(&draft->roots, "0,");
    base_buffer_append_text(&draft->nodes, "{\"name\":\"parent\",\"children\":[");
    for (size_t i = 1; i <= count; i++) {
        base_buffer_format(&draft->nodes, "%zu%s", i, i < count ? "," : "]},");
    }
    for (size_t i = 0; i < count; i++) {
        begin_node(draft, i, count);
        base_buffer_append_text(&draft->nodes, ",\"mesh\":0},");
    }
}

/// It snakes over the same grid.
static void write_chain(BenchDraft *draft, size_t count) {
    add_one_mesh(draft);
    base_buffer_append_text(&draft->roots, "0,");
    long side = lround(ceil(sqrt((double)count)));
    for (long i = 0; i < (long)count; i++) {
        long x = i % side == 0 ? 0 : i / side % 2 ? -2 : 2, z = i % side == 0 ? 2 : 0;
        base_buffer_format(&draft->nodes,
                           "{\"name\":\"link_%ld\",\"mesh\":0,\"translation\":[%ld,0,%ld]", i,
                           i ? x : -side, i ? z : -side);
        if (i + 1 < (long)count) {
            base_buffer_format(&draft->nodes, ",\"children\":[%ld]", i + 1);
        }
        base_buffer_append_text(&draft->nodes, "},");
    }
}

static void write_meshes(BenchDraft *draft, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i % MESHES_A_MATERIAL == 0) {
            add_material(draft, i / MESHES_A_MATERIAL);
        }
        bench_draft_box(draft, 1 + (float)i / 0x1p15f, i / MESHES_A_MATERIAL, false);
        add_root(draft, i, count);
    }
}

/// Appends, for each bit that is set, its member. Every member starts with a comma.
static void add_members(Buffer *json, const char *const *members, size_t count, size_t bits) {
    for (size_t i = 0; i < count; i++) {
        const char *member = bits >> i & 1 ? members[i] : "";
        base_buffer_append_text(json, member + (*member && json->data[json->size - 1] == '{'));
    }
}

/// Each bit of an archetype's number stands for one component.
static void write_archetypes(BenchDraft *draft, size_t count) {
    static const char *const own[] = {",\"mesh\":0", ",\"extras\":{\"team\":1}", ",\"camera\":0",
                                      ",\"note\":1"};
    static const char *const extensions[] = {",\"KHR_node_visibility\":{\"visible\":true}",
                                             ",\"KHR_lights_punctual\":{\"light\":0}"};
    static const char *const components[] = {",\"locked\":{}", ",\"collider\":{}",
                                             ",\"emitter\":{}", ",\"listener\":{}",
                                             ",\"guard\":{\"speed\":3}"};
    BASE_ASSERT(count <= 1 << (ORR_COUNT(own) + ORR_COUNT(extensions) + ORR_COUNT(components)));
    add_one_mesh(draft);
    size_t nodes = bench_shape_nodes(BENCH_ARCHETYPES, count);
    for (size_t i = 0; i < nodes; i++) {
        // An odd factor visits every number once, so that a few archetypes are a fair sample.
        size_t bits = i % count * 1237;
        begin_node(draft, i, nodes);
        add_members(&draft->nodes, own, ORR_COUNT(own), bits);
        base_buffer_append_text(&draft->nodes, ",\"extensions\":{\"ORRERY_components\":{");
        add_members(&draft->nodes, components, ORR_COUNT(components), bits >> ORR_COUNT(own));
        base_buffer_append_text(&draft->nodes, "}");
        add_members(&draft->nodes, extensions, ORR_COUNT(extensions),
                    bits >> (ORR_COUNT(own) + ORR_COUNT(components)));
        base_buffer_append_text(&draft->nodes, "}},");
        base_buffer_format(&draft->roots, "%zu,", i);
    }
    draft->more =
        ",\"cameras\":[{\"type\":\"perspective\",\"perspective\":{\"yfov\":1,\"znear\":0.1}}],"
        "\"extensions\":{\"ORRERY_components\":{\"version\":1},"
        "\"KHR_lights_punctual\":{\"lights\":[{\"type\":\"point\",\"range\":2}]}},"
        "\"extensionsUsed\":[\"ORRERY_components\",\"KHR_node_visibility\","
        "\"KHR_lights_punctual\"]";
}

static Buffer encode_checks(size_t picture) {
    AssetImage image = {TEXTURE_SIDE, TEXTURE_SIDE};
    image.pixels = base_alloc(MEMORY_FILES, (size_t)TEXTURE_SIDE * TEXTURE_SIDE * 4);
    for (size_t i = 0; i < (size_t)TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        bool is_dark = (i ^ i / TEXTURE_SIDE) & 256;
        for (size_t channel = 0; channel < 4; channel++) {
            image.pixels[i * 4 + channel] = channel < 3 && channel != picture && is_dark ? 60 : 255;
        }
    }
    Buffer png = {0};
    asset_image_encode_png(&image, &png);
    asset_image_free(&image);
    return png;
}

static void append_big_endian(Buffer *file, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        base_buffer_append(file, &(uint8_t){(uint8_t)(value >> shift)}, 1);
    }
}

/// Encoding hundreds would take a minute. A title makes a file that no cache takes for another.
static void append_titled(Buffer *file, const Buffer *png, size_t number) {
    enum { END_CHUNK_SIZE = 12 };
    char chunk[32];
    int size = snprintf(chunk, sizeof chunk, "tEXtTitle%c%zu", 0, number);
    uint32_t crc = UINT32_MAX;
    for (int bit = 0; bit < size * 8; bit++) {
        crc = crc >> 1 ^ ((crc ^ chunk[bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    }
    base_buffer_append(file, png->data, png->size - END_CHUNK_SIZE);
    append_big_endian(file, (uint32_t)(size - strlen("tEXt")));
    base_buffer_append(file, chunk, (size_t)size);
    append_big_endian(file, ~crc);
    base_buffer_append(file, png->data + png->size - END_CHUNK_SIZE, END_CHUNK_SIZE);
}

static void write_textures(BenchDraft *draft, size_t count) {
    Buffer pictures[PICTURES], file = {0};
    for (size_t i = 0; i < PICTURES; i++) {
        pictures[i] = encode_checks(i);
    }
    for (size_t i = 0; i < count; i++) {
        file.size = 0;
        append_titled(&file, &pictures[i % PICTURES], i);
        base_buffer_format(&draft->images, "{\"bufferView\":%zu,\"mimeType\":\"image/png\"},",
                           bench_draft_view(draft, file.data, file.size, 0));
        base_buffer_format(&draft->textures, "{\"source\":%zu},", i);
        base_buffer_format(&draft->materials,
                           "{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%zu},"
                           "\"metallicFactor\":0}},",
                           i);
        bench_draft_box(draft, 1, i, true);
        add_root(draft, i, count);
    }
    for (size_t i = 0; i < PICTURES; i++) {
        base_buffer_free(&pictures[i]);
    }
    base_buffer_free(&file);
}

const char *bench_shape(BenchShape shape, size_t count) {
    static void (*const writers[BENCH_SHAPE_COUNT])(BenchDraft *, size_t) = {
        [BENCH_SIBLINGS] = write_siblings, [BENCH_CHAIN] = write_chain,
        [BENCH_MESHES] = write_meshes,     [BENCH_ARCHETYPES] = write_archetypes,
        [BENCH_TEXTURES] = write_textures,
    };
    static char path[4096];
    bench_draft_path(path, sizeof path, bench_shapes[shape].name, count);
    if (!base_file_info(path).exists) {
        BenchDraft draft = {0};
        writers[shape](&draft, count);
        bench_draft_finish(&draft, path);
    }
    return path;
}

/// Images, sounds and compressed geometry.
#include "asset/compress.h"
#include "asset/draco.h"
#include "asset/image.h"
#include "asset/meshopt.h"
#include "asset/sound.h"
#include "asset/texels.h"
#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "level/terrain/terrain.h"
#include "scene/library.h"

#include <meshoptimizer.h>
#include <string.h>

/// Larger ones are within the limits, but slow and no different.
enum { MOST_PIXELS = 1 << 16, MOST_ELEMENTS = 1 << 14 };

static bool decode_small(const char *data, size_t size, bool last_layer, AssetImage *image) {
    AssetImageInfo info;
    return asset_image_inspect(data, size, &info, NULL) &&
           (uint64_t)info.width * info.height <= MOST_PIXELS &&
           asset_image_decode_layer(data, size, last_layer ? (info.layers - 1) % 8 : 0, image,
                                    NULL);
}

bool fuzz_image(char *data, size_t size) {
    AssetImage image = {0};
    bool decoded = decode_small(data, size, true, &image);
    asset_image_reduce(&image);
    asset_image_free(&image);
    return decoded;
}

bool fuzz_heightmap(char *data, size_t size) {
    AssetImage image = {0};
    OrrWorld *world = world_create(&(WorldDesc){fuzz_registry(), .seed = 1});
    scene_create_root(world);
    OrrEntity node = scene_create_node(world, scene_create_scene(world, "scene"), "land");
    bool made = decode_small(data, size, false, &image) &&
                level_terrain_generate(world, node, &(LevelTerrainDesc){&image, .samples = 65},
                                       (OrrEntity[SCENE_TERRAIN_LAYERS]){0}, NULL);
    asset_image_free(&image);
    world_destroy(world);
    return made;
}

static void append_noise(Buffer *bytes, size_t size) {
    for (uint64_t random = size; size--;) {
        base_buffer_append(bytes, &(char){(char)base_random(&random)}, 1);
    }
}

static void sow_with_noise(FuzzSeeds *seeds, const void *header, size_t size, size_t noise) {
    fuzz_sow(seeds, header, size);
    append_noise(&base_array_last(seeds), noise);
}

void sow_images(FuzzSeeds *seeds) {
    static const char hdr[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n";
    static const uint8_t tga[18] = {[2] = 2, [12] = 2, [14] = 2, [16] = 32};
    static const uint8_t bmp[54] = {
        'B', 'M', 70, [10] = 54, [14] = 40, [18] = 2, [22] = 2, [26] = 1, [28] = 24};
    static const uint8_t psd[40] = {
        '8', 'B', 'P', 'S', 0, 1, [13] = 3, [17] = 2, [21] = 2, [23] = 8, [25] = 3};
    sow_with_noise(seeds, hdr, strlen(hdr), 16);
    sow_with_noise(seeds, tga, sizeof tga, 16);
    sow_with_noise(seeds, bmp, sizeof bmp, 16);
    sow_with_noise(seeds, psd, sizeof psd, 12);
    base_array_push(seeds, (Buffer){0});
    asset_image_encode_png(&(AssetImage){2, 1, .precise = (uint16_t[8]){1, 2, 3}},
                           &base_array_last(seeds));
}

/// One of each pixel format that there is a decoder for.
void sow_dds(FuzzSeeds *seeds) {
    enum { MAGIC = 0x20534444, DX10 = 0x30315844, SIDE = 5 };
    for (uint32_t number = 1; number < 128; number++) {
        const AssetTexelFormat *format = asset_texel_format_of_dxgi(number);
        uint32_t header[37] = {MAGIC, 124, 0, SIDE, SIDE, [20] = 4, DX10, [32] = number};
        if (format) {
            sow_with_noise(seeds, header, sizeof header, asset_texels_size(format, SIDE, SIDE));
        }
    }
    uint32_t cube[32] = {MAGIC, 124, 0,      2,     2,    [7] = 2,      [20] = 0x40,
                         0,     16,  0xf800, 0x7e0, 0x1f, [28] = 0xfe00};
    sow_with_noise(seeds, cube, sizeof cube, 60);
}

static void sow_one_ktx2(FuzzSeeds *seeds, uint32_t number, bool is_packed) {
    enum { SIDE = 4, LAYERS = 2, WORDS = 26 };
    Buffer texels = {0}, packed = {0};
    append_noise(&texels,
                 LAYERS * asset_texels_size(asset_texel_format_of_vulkan(number), SIDE, SIDE));
    asset_compress(texels.data, texels.size, &packed);
    const Buffer *level = is_packed ? &packed : &texels;
    uint32_t header[WORDS] = {[3] = number,
                              1,
                              SIDE,
                              SIDE,
                              0,
                              LAYERS,
                              1,
                              1,
                              is_packed ? 2 : 0,
                              [20] = 4 * WORDS,
                              0,
                              (uint32_t)level->size,
                              0,
                              (uint32_t)texels.size};
    memcpy(header, "\xabKTX 20\xbb\r\n\x1a\n", 12); // NOLINT(bugprone-not-null-terminated-result)
    fuzz_sow(seeds, header, sizeof header);
    base_buffer_append(&base_array_last(seeds), level->data, level->size);
    base_buffer_free(&texels);
    base_buffer_free(&packed);
}

void sow_ktx2(FuzzSeeds *seeds) {
    for (uint32_t number = 1; number < 160; number++) {
        if (asset_texel_format_of_vulkan(number)) {
            sow_one_ktx2(seeds, number, seeds->count % 2);
        }
    }
}

bool fuzz_sound(char *data, size_t size) {
    AssetSound sound;
    bool decoded = asset_sound_decode(data, size, &sound, NULL);
    base_hash(sound.samples, sound.frames * sound.channels * sizeof(int16_t), 0);
    asset_sound_free(&sound);
    return decoded;
}

void sow_wav(FuzzSeeds *seeds) {
    AssetSound sound = {NULL, 2, 8000, 3, (int16_t[6]){0, -9, 9}};
    BASE_ASSERT(asset_sound_save_wav(&sound, "seed.wav", NULL));
    fuzz_sow_file(seeds, "seed.wav");
}

void sow_qoa(FuzzSeeds *seeds) {
    static const uint8_t mono[] = {'q', 'o', 'a', 'f', 0, 0, 0, 3, 1, 0, 0x1f, 0x40, 0, 3, 0, 32};
    static const uint8_t stream[] = {'q', 'o', 'a',  'f',  0, 0,  0, 0,
                                     2,   0,   0x1f, 0x40, 0, 30, 0, 72};
    sow_with_noise(seeds, mono, sizeof mono, 24);
    sow_with_noise(seeds, stream, sizeof stream, 64);
}

/// Comes ahead of the compressed bytes, in place of a view's JSON.
typedef struct MeshoptHead {
    uint8_t mode, filter;
    uint16_t stride, count;
} MeshoptHead;

bool fuzz_meshopt(char *data, size_t size) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    MeshoptHead head;
    if (size < sizeof head) {
        return false;
    }
    memcpy(&head, data, sizeof head);
    AssetMeshopt layout = {modes[head.mode % 3], filters[head.filter % 4], head.count, head.stride};
    OrrBlob *blob = asset_meshopt_decode(&layout, data + sizeof head, size - sizeof head, NULL);
    orr_blob_release(blob);
    return blob;
}

void sow_meshopt(FuzzSeeds *seeds) {
    static const unsigned numbers[6] = {0, 1, 2, 2, 1, 3};
    for (uint8_t mode = 0; mode < 3; mode++) {
        unsigned char bytes[512];
        size_t size = mode == 0   ? meshopt_encodeVertexBuffer(bytes, sizeof bytes, numbers, 3, 8)
                      : mode == 1 ? meshopt_encodeIndexBuffer(bytes, sizeof bytes, numbers, 6)
                                  : meshopt_encodeIndexSequence(bytes, sizeof bytes, numbers, 6);
        MeshoptHead head = mode ? (MeshoptHead){mode, 0, 4, 6} : (MeshoptHead){mode, 1, 8, 3};
        fuzz_sow(seeds, &head, sizeof head);
        base_buffer_append(&base_array_last(seeds), bytes, size);
    }
}

bool fuzz_draco(char *data, size_t size) {
    bool is_small = asset_draco_claimed_count(data, size) <= MOST_ELEMENTS;
    AssetDraco *draco = is_small ? asset_draco_decode(data, size) : NULL;
    if (!draco) {
        return false;
    }
    uint32_t *indices = base_alloc(MEMORY_FILES, asset_draco_index_count(draco) * sizeof *indices);
    float *floats = base_alloc(MEMORY_FILES, asset_draco_vertex_count(draco) * sizeof(float[3]));
    asset_draco_read_indices(draco, indices);
    bool has_positions = asset_draco_read_attribute(draco, 0, 3, 3, floats);
    base_free(indices);
    base_free(floats);
    asset_draco_destroy(draco);
    return has_positions;
}

void sow_draco(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds, "DRACO");
    static const uint8_t triangle[] = {
        2, 2, 1, 0, 0, 0,       // Version 2.2 of a mesh that is stored in order, with no flags.
        1, 3, 1, 0, 1, 2,       // One face, three points, and plain indices.
        1, 1, 0, 9, 3, 0, 0, 0, // One decoder, of positions as three plain floats.
    };
    base_buffer_append(&base_array_last(seeds), triangle, sizeof triangle);
    base_buffer_append(&base_array_last(seeds), (float[9]){0, 0, 0, 1, 0, 0, 0, 1},
                       sizeof(float[9]));
}

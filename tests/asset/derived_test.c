#include "asset/mesh.h"
#include "asset/texture.h"
#include "base/math.h"
#include "support/test.h"

#include <string.h>

/// Of an image whose columns take turns at two colours.
static AssetTexture derive(uint32_t width, uint32_t height, uint32_t even, uint32_t odd,
                           AssetTextureDesc desc) {
    uint32_t *pixels = BASE_ARENA_NEW(test_arena(), uint32_t, width * height);
    for (size_t i = 0; i < width * height; i++) {
        pixels[i] = i % width % 2 ? odd : even;
    }
    Buffer file = {0};
    asset_image_encode_png(&(AssetImage){width, height, (uint8_t *)pixels}, &file);
    desc.bytes = file.data;
    desc.size = file.size;
    AssetTexture texture;
    OrrError error;
    assert_ok(asset_texture_derive(&desc, &texture, &error), &error);
    base_buffer_free(&file);
    Buffer levels = texture.levels;
    texture.levels.data = base_arena_copy(test_arena(), levels.data, levels.size);
    base_buffer_free(&levels);
    return texture;
}

static uint32_t mean(uint32_t width, uint32_t even, uint32_t odd, AssetTextureUse use) {
    Buffer levels = derive(width, 1, even, odd, (AssetTextureDesc){.use = use}).levels;
    uint32_t last;
    memcpy(&last, levels.data + levels.size - sizeof last, sizeof last);
    return last;
}

TEST(levels_average_what_the_values_mean) {
    assert_int_equal(mean(2, 0x00000000, 0xfefefefe, ASSET_TEXTURE_DATA), 0x7f7f7f7f);
    assert_int_equal(mean(2, 0x00000000, 0xfeffffff, ASSET_TEXTURE_COLOR), 0x7fbcbcbc);
    assert_int_equal(mean(2, 0xffda80da, 0xffda8026, ASSET_TEXTURE_NORMALS), 0xffff8080);
    assert_int_equal(mean(3, 0xff000000, 0xff0000ff, ASSET_TEXTURE_DATA), 0xff000055);
}

TEST(the_block_format_follows_the_use_the_alpha_and_the_size) {
    static const struct {
        uint32_t side, color;
        AssetTextureUse use;
        AssetTextureFormat format;
    } cases[] = {
        {64, 0xff102030, ASSET_TEXTURE_COLOR, ASSET_TEXTURE_BC1},
        {64, 0x80102030, ASSET_TEXTURE_COLOR, ASSET_TEXTURE_BC3},
        {64, 0x80102030, ASSET_TEXTURE_DATA, ASSET_TEXTURE_BC1},
        {64, 0xffff8080, ASSET_TEXTURE_NORMALS, ASSET_TEXTURE_BC5},
        {64, 0xff102030, ASSET_TEXTURE_EXACT, ASSET_TEXTURE_RGBA8},
        {16, 0xff102030, ASSET_TEXTURE_COLOR, ASSET_TEXTURE_RGBA8},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        AssetTextureDesc desc = {.use = cases[i].use, .compress = true};
        assert_int_equal(derive(cases[i].side, 64, 0xff808080, cases[i].color, desc).format,
                         cases[i].format);
    }
}

TEST(a_texture_is_derived_once_for_each_use) {
    AssetTextureDesc desc = {
        .use = ASSET_TEXTURE_COLOR, .compress = true, asset_cache_create(test_path("cache"))};
    AssetTexture first = derive(70, 65, 0xff0000ff, 0xff00ff00, desc);
    AssetTexture again = derive(70, 65, 0xff0000ff, 0xff00ff00, desc);
    assert_int_equal(asset_cache_counts(desc.cache).writes, 1);
    assert_int_equal(again.height, 65);
    assert_int_equal(again.levels.size, first.levels.size);
    assert_memory_equal(again.levels.data, first.levels.data, first.levels.size);
    desc.use = ASSET_TEXTURE_DATA;
    derive(70, 65, 0xff0000ff, 0xff00ff00, desc);
    assert_int_equal(asset_cache_counts(desc.cache).writes, 2);
    asset_cache_destroy(desc.cache);
}

TEST(tangents_follow_u_and_a_vertex_on_a_mirror_line_gets_none) {
    const float positions[] = {0, 0, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0};
    const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    const float uvs[] = {0, 1, 0, 0, 1, 1, 1, 1};
    Buffer tangents = {0};
    asset_mesh_derive_tangents(
        &(AssetMesh){positions, normals, uvs, 4, (uint32_t[]){0, 2, 1, 0, 1, 3}, 6}, NULL,
        &tangents);
    const float expected[] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, -1, 0, 0, -1};
    for (size_t i = 0; i < ORR_COUNT(expected); i++) {
        assert_float_equal(((float *)tangents.data)[i], expected[i], 1e-6f);
    }
    base_buffer_free(&tangents);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_average_what_the_values_mean),
        cmocka_unit_test(the_block_format_follows_the_use_the_alpha_and_the_size),
        cmocka_unit_test(a_texture_is_derived_once_for_each_use),
        cmocka_unit_test(tangents_follow_u_and_a_vertex_on_a_mirror_line_gets_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

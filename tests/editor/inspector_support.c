#include "editor/inspector_support.h"

#include "edit/history.h"
#include "editor/library/catalog.h"

const char *support_scene(void) {
    uint8_t pixels[4][8][4];
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 8; x++) {
            pixels[y][x][0] = (uint8_t)(255 - x * 20);
            pixels[y][x][1] = (uint8_t)(60 + y * 60);
            pixels[y][x][2] = x % 2 ? 255 : 0;
            pixels[y][x][3] = 255;
        }
    }
    OrrError error;
    AssetImage image = {8, 4, &pixels[0][0][0]};
    assert_ok(asset_image_save_png(&image, test_path("packed.png"), &error), &error);
    return test_write(
        "room.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,"
        "\"scenes\":[{\"name\":\"Level\",\"nodes\":[0]},{\"name\":\"Menu\"}],"
        "\"nodes\":[{\"name\":\"room\",\"children\":[1,2,3]},"
        "{\"name\":\"crate\",\"mesh\":0,\"extras\":{\"loot\":3}},"
        "{\"name\":\"barrel\",\"mesh\":0},{\"name\":\"sign\",\"mesh\":1}],"
        "\"meshes\":[{\"name\":\"box\",\"primitives\":["
        "{\"attributes\":{\"POSITION\":0},\"material\":0,"
        "\"targets\":[{\"POSITION\":0},{\"POSITION\":0}]}],\"weights\":[0.5,0]},"
        "{\"name\":\"board\",\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0},"
        "{\"attributes\":{\"POSITION\":0},\"material\":1}]}],"
        "\"materials\":[{\"name\":\"Paint\",\"pbrMetallicRoughness\":"
        "{\"baseColorFactor\":[1,0,0,1],\"metallicFactor\":0}},"
        "{\"name\":\"Steel\",\"occlusionTexture\":{\"index\":0},"
        "\"pbrMetallicRoughness\":{\"metallicRoughnessTexture\":{\"index\":1}}}],"
        "\"textures\":[{\"name\":\"Shade\",\"source\":0},{\"name\":\"Finish\",\"source\":0}],"
        "\"images\":[{\"name\":\"packed.png\",\"uri\":\"packed.png\"}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
        "\"min\":[0,0,0],\"max\":[1,2,0]}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA\"}]}");
}

typedef struct Sample {
    bool armed;
    uint8_t level;
    int32_t offset;
    uint32_t score;
    uint32_t mood;
    float speed, volume, aim;
    float size[2], push[3], plane[4], tint[4], turn[4], matrix[4][4];
    OrrName team;
    OrrEntity target, paint;
    OrrBlob *story, *delays, *route, *samples;
} Sample;

static const OrrField sample_fields[] = {
    ORR_FIELD(Sample, armed, ORR_BOOL),
    ORR_FIELD(Sample, level, ORR_U8),
    ORR_FIELD(Sample, offset, ORR_I32),
    ORR_FIELD(Sample, score, ORR_U32),
    ORR_FIELD(Sample, mood, ORR_ENUM, .options = (const char *const[]){"calm", "very_cross", NULL}),
    ORR_FIELD(Sample, speed, ORR_F32, .min = 0, .max = 20, .unit = "m/s", .help = "How fast"),
    ORR_FIELD(Sample, volume, ORR_F32, .min = 0, .max = 1, .hint = ORR_HINT_SLIDER,
              .when = "mood=very_cross"),
    ORR_FIELD(Sample, aim, ORR_F32, .hint = ORR_HINT_ANGLE),
    ORR_FIELD(Sample, size, ORR_VEC2),
    ORR_FIELD(Sample, push, ORR_VEC3),
    ORR_FIELD(Sample, plane, ORR_VEC4),
    ORR_FIELD(Sample, tint, ORR_VEC4, .hint = ORR_HINT_COLOR),
    ORR_FIELD(Sample, turn, ORR_QUAT),
    ORR_FIELD(Sample, matrix, ORR_MAT4),
    ORR_FIELD(Sample, team, ORR_NAME),
    ORR_FIELD(Sample, story, ORR_TEXT),
    ORR_FIELD(Sample, target, ORR_ENTITY, .refers_to = "transform"),
    ORR_FIELD(Sample, paint, ORR_ENTITY, .refers_to = "material"),
    ORR_FIELD(Sample, delays, ORR_F32, .list = true),
    ORR_FIELD(Sample, route, ORR_ENTITY, .list = true, .refers_to = "transform"),
    ORR_FIELD(Sample, samples, ORR_F32, .list = true, .hint = ORR_HINT_DATA),
};

static const Sample sample_defaults = {.speed = 5, .tint = {1, 1, 1, 1}, .turn = {0, 0, 0, 1}};
static const OrrAction sample_actions[] = {{"Clone", "duplicate"}, {"Fly", "no-such-command"}, {0}};

void support_register_sample(const Harness *harness) {
    OrrComponentDesc desc = {"sample",         sizeof(Sample),
                             sample_fields,    ORR_COUNT(sample_fields),
                             &sample_defaults, .actions = sample_actions};
    OrrRegistry *registry = (OrrRegistry *)orr_world_registry(harness_world(harness));
    OrrError error;
    assert_ok(world_registry_add(registry, &desc, &error), &error);
}

size_t support_step_count(const Harness *harness) {
    return edit_history_position(edit_document_history(harness_document(harness)));
}

void support_select_too(Harness *harness, const char *path) {
    OrrEntity entity = harness_entity(harness, path);
    edit_selection_change(harness_selection(harness), EDIT_SELECT_ADD, &entity, 1);
    driver_settle(harness->driver);
}

bool support_is_active(const Harness *harness, const char *path) {
    return orr_entity_equal(edit_selection_active(harness_selection(harness)),
                            harness_entity(harness, path));
}

OrrEntity support_object(const Harness *harness, OrrComponent kind, const char *name) {
    LibraryCatalog catalog = {0};
    library_catalog_update(&catalog, harness_world(harness), kind, name);
    assert_true(catalog.entities.count > 0);
    OrrEntity entity = catalog.entities.items[0];
    library_catalog_free(&catalog);
    return entity;
}

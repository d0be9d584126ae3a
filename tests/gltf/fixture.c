#include "gltf/fixture.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/path.h"
#include "world/field_json.h"

#include <stdlib.h>
#include <string.h>

static const OrrField chaser_fields[] = {
    ORR_FIELD(Chaser, speed, ORR_F32, .min = 0, .max = 20),
    ORR_FIELD(Chaser, target, ORR_ENTITY, .refers_to = "transform"),
    ORR_FIELD(Chaser, taunt, ORR_TEXT),
    ORR_FIELD(Chaser, route, ORR_VEC3, .list = true),
};

Opened fixture_try(const char *path, bool with_chaser) {
    static const OrrComponentDesc chaser = {"chaser", sizeof(Chaser), chaser_fields,
                                            ORR_COUNT(chaser_fields)};
    Opened opened = {.registry = world_registry_create()};
    scene_register(opened.registry);
    gltf_register(opened.registry);
    opened.chaser = with_chaser ? world_registry_add(opened.registry, &chaser, NULL) : 0;
    opened.world = world_create(&(WorldDesc){.registry = opened.registry});
    opened.file = path ? gltf_load(opened.world, path, &opened.error) : gltf_create(opened.world);
    return opened;
}

Opened fixture_open(const char *path) {
    Opened opened = fixture_try(path, true);
    assert_ok(opened.file, &opened.error);
    return opened;
}

void fixture_close(Opened *opened) {
    gltf_destroy(opened->file);
    world_destroy(opened->world);
    world_registry_destroy(opened->registry);
}

static char *swap_quotes(const char *text, char from, char to) {
    char *copy = base_arena_format(test_arena(), "%s", text);
    for (char *at = copy; (at = strchr(at, from));) {
        *at = to;
    }
    return copy;
}

const char *fixture_write(const char *name, const char *members) {
    static const struct {
        float positions[9], uvs[6];
        uint8_t joints[12];
        float weights[12];
        uint16_t indices[4];
        float times[3];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 0, 1, 0, 0, 1}, {0, 0, 0, 0, 1, 0, 0, 0, 2},
              {1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 1, 2},          {0, 1, 2}};
    Arena *arena = test_arena();
    const char *text = base_arena_format(arena, "{'asset':{'version':'2.0'},%s}", members);
    const char *path = test_write(name, swap_quotes(text, '\'', '"'));
    const char *folder = base_path_folder(arena, path);
    AssetImage dot = {1, 1, (uint8_t[]){1, 2, 3, 255}};
    if (!base_file_info(base_path_join(arena, folder, "dot.png")).exists) {
        assert_true(
            base_file_write(base_path_join(arena, folder, "data.bin"), &data, sizeof data, NULL));
        assert_true(asset_image_save_png(&dot, base_path_join(arena, folder, "dot.png"), NULL));
    }
    return path;
}

const char *fixture_write_rich(const char *name, bool keeps_indices) {
    static const char library[] = FIXTURE_DATA
        "'images':[{'name':'dot','uri':'dot.png'}],'samplers':[{'wrapS':33071,'minFilter':9987}],"
        "'textures':[{'name':'paint','source':0,'sampler':0},"
        "{'name':'bumps','source':0,'sampler':0}],"
        "'materials':[{'name':'red','pbrMetallicRoughness':{'baseColorFactor':[1.0,0,0,1],"
        "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'rotation':1}}}}},"
        "{'name':'bare','mystery':[1E2]}],"
        "'meshes':[{'name':'flat','primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,"
        "'_HEAT':3},'indices':4,'material':0},{'attributes':{'POSITION':0},'material':1}]},"
        "{'name':'body','weights':[0.5],'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,"
        "'WEIGHTS_0':3},'targets':[{'POSITION':0}]}]}],"
        "'cameras':[{'type':'perspective','perspective':{'yfov':0.7,'znear':0.01}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'name':'bulb','type':'spot','spot':{}},"
        "{'type':'point'}]}},"
        "'skins':[{'name':'rig','joints':[1,2,3],'skeleton':1}],"
        "'animations':[{'name':'wave','samplers':[{'input':5,'output':6},{'input':5,'output':7}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}},"
        "{'sampler':1,'target':{'node':4,'path':'weights'}}]}],";
    static const char nodes[] =
        "'nodes':[{'name':'crate','mesh':0,'translation':[1.50,2,3],'extras':{'mass':2.50}},"
        "{'name':'hip','children':[2]},{'name':'knee','children':[3]},{'name':'foot'},"
        "{'name':'hero','mesh':1,'skin':0},"
        "{'name':'left','camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'name':'right','camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'name':'mirror','matrix':[-1,0,0,0,0,2,0,0,0,0,1,0,4,5,6,1],'mesh':0},"
        "{'name':'spare','mesh':0,'extensions':{'KHR_node_visibility':{'visible':false},"
        "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':6}}}},{}],"
        "'scene':1,'scenes':[{'name':'other','nodes':[0,9]},"
        "{'name':'main','nodes':[0,1,4,5,6,7]}]";
    const char *used = "'extensionsUsed':['KHR_lights_punctual','KHR_texture_transform',"
                       "'KHR_node_visibility','EXT_mesh_gpu_instancing'";
    return fixture_write(name, base_arena_format(test_arena(), "%s%s%s],%s", library, used,
                                                 keeps_indices ? ",'ACME_fog'" : "", nodes));
}

OrrEntity fixture_find(const Opened *opened, const char *name) {
    OrrEntity root = scene_root(opened->world);
    for (OrrEntity each = root; each.index; each = orr_entity_walk(opened->world, each, root)) {
        if (strcmp(scene_label(opened->world, each, &(SceneLabel){0}), name) == 0) {
            return each;
        }
    }
    fail_msg("nothing is named %s", name);
    return ORR_NO_ENTITY;
}

const void *fixture_get(const Opened *opened, const char *name, OrrComponent component) {
    return orr_entity_get(opened->world, fixture_find(opened, name), component);
}

static bool find_named(void *user, const JsonValue *json, OrrEntity *entity, OrrError *error) {
    (void)error;
    *entity = fixture_find(user, json->text);
    return true;
}

void fixture_set(const Opened *opened, const char *name, const char *field, const char *json) {
    size_t length = strcspn(field, ".");
    OrrComponent component =
        orr_registry_find(opened->registry, base_arena_copy(test_arena(), field, length));
    const OrrField *schema =
        world_field_find(orr_registry_get(opened->registry, component), field + length + 1);
    WorldJsonEntities entities = {opened->world, .read = find_named, .user = (void *)opened};
    const JsonValue *value =
        base_json_parse(test_arena(), swap_quotes(json, '\'', '"'), strlen(json), NULL);
    OrrBlob *member[8];
    OrrError error;
    assert_ok(world_field_read_json(schema, value, member, &entities, &error), &error);
    OrrEntity entity = fixture_find(opened, name);
    if (!orr_entity_get(opened->world, entity, component)) {
        orr_entity_set(opened->world, entity, component, NULL);
    }
    world_field_set(opened->world, entity, component, schema, member);
    orr_blob_release(world_field_is_blob(schema) ? member[0] : NULL);
}

const char *fixture_save(const Opened *opened, const char *name) {
    const char *path = test_path(name);
    OrrError error;
    assert_true(base_folder_create(base_path_folder(test_arena(), path), NULL));
    assert_ok(gltf_save(opened->file, opened->world, path, &error), &error);
    Opened again = fixture_try(path, opened->chaser);
    assert_ok(again.file, &again.error);
    OrrEntity root = scene_root(opened->world);
    OrrEntity root_again = scene_root(again.world);
    if (world_hash(opened->world, root) != world_hash(again.world, root_again)) {
        fail_msg("%s opens to a different world", name);
    }
    for (OrrEntity a = root, b = root_again; a.index; a = orr_entity_walk(opened->world, a, root)) {
        assert_int_equal(orr_entity_id(opened->world, a), orr_entity_id(again.world, b));
        b = orr_entity_walk(again.world, b, root_again);
    }
    fixture_close(&again);
    return path;
}

JsonValue *fixture_json(Arena *arena, const char *path) {
    Buffer contents = {0};
    OrrError error;
    assert_ok(base_file_read(path, &contents, &error), &error);
    bool is_binary = base_path_has_extension(path, ".glb");
    uint32_t size = (uint32_t)contents.size;
    if (is_binary) {
        memcpy(&size, contents.data + 12, sizeof size);
    }
    const char *text = contents.data + (is_binary ? 20 : 0);
    const char *zero = memchr(text, '\0', size);
    JsonValue *json = base_json_parse(arena, text, zero ? (size_t)(zero - text) : size, &error);
    assert_ok(json, &error);
    base_buffer_free(&contents);
    return json;
}

const char *fixture_at(const char *path, const char *place) {
    const JsonValue *json = fixture_json(test_arena(), path);
    for (size_t length; json && *place; place += length + (place[length] == '/')) {
        length = strcspn(place, "/");
        const char *key = base_arena_copy(test_arena(), place, length);
        json = json->type == JSON_ARRAY ? base_json_at(json, strtoul(key, NULL, 10))
                                        : base_json_get(json, key);
    }
    return json ? swap_quotes(base_json_format(test_arena(), json), '"', '\'') : "";
}

static void compare(Arena *arena, const JsonValue *a, const JsonValue *b, const char *place,
                    Buffer *found) {
    bool alike = a && b && a->type == b->type;
    if (alike && a->type == JSON_OBJECT) {
        for (uint32_t i = 0; i < a->count + b->count; i++) {
            const char *key = (i < a->count ? a->items[i] : b->items[i - a->count])->key;
            if (i < a->count || !base_json_get(a, key)) {
                compare(arena, base_json_get(a, key), base_json_get(b, key),
                        base_arena_format(arena, "%s/%s", place, key), found);
            }
        }
    } else if (alike && a->type == JSON_ARRAY && a->count == b->count) {
        for (uint32_t i = 0; i < a->count; i++) {
            compare(arena, a->items[i], b->items[i], base_arena_format(arena, "%s/%u", place, i),
                    found);
        }
    } else if (!alike || strcmp(base_json_format(arena, a), base_json_format(arena, b)) != 0) {
        base_buffer_format(found, "%s ", place);
    }
}

static JsonValue *read_content(Arena *arena, const char *path) {
    JsonValue *json = fixture_json(arena, path);
    base_json_remove(json, "asset/generator");
    base_json_remove(json, "buffers");
    base_json_remove(json, "bufferViews");
    const JsonValue *images = base_json_get(json, "images");
    for (uint32_t i = 0; i < base_json_count(images); i++) {
        base_json_remove(images->items[i], "uri");
        base_json_remove(images->items[i], "bufferView");
        base_json_remove(images->items[i], "mimeType");
    }
    return json;
}

const char *fixture_differences(const char *a, const char *b) {
    Arena arena = {0};
    Buffer found = {0};
    compare(&arena, read_content(&arena, a), read_content(&arena, b), "", &found);
    const char *text = base_arena_format(test_arena(), "%s", base_buffer_text(&found));
    base_buffer_free(&found);
    base_arena_free(&arena);
    return text;
}

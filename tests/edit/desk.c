#include "edit/desk.h"

#include "base/file.h"
#include "base/hash.h"
#include "edit/path.h"
#include "edit/verbs.h"
#include "scene/shapes.h"
#include "script/script.h"
#include "world/field.h"

#include <string.h>

Desk *desk_open(const EditDocumentDesc *desc) {
    test_path(""); // Journals then go to the test's own folder.
    Desk *desk = BASE_NEW(MEMORY_GENERAL, Desk);
    desk->document = edit_document_open(desc ? desc : &(EditDocumentDesc){0}, &desk->error);
    assert_ok(desk->document, &desk->error);
    desk->world = edit_document_world(desk->document);
    desk->selection = edit_document_selection(desk->document);
    desk->history = edit_document_history(desk->document);
    desk->table = script_table_create();
    edit_register_verbs(desk->table);
    return desk;
}

void desk_close(Desk *desk) {
    edit_document_close(desk->document);
    script_table_destroy(desk->table);
    base_buffer_free(&desk->output);
    base_free(desk);
}

static void collect(void *output, const char *text, size_t size) {
    base_buffer_append(output, text, size);
}

static bool run(Desk *desk, const char *script) {
    desk->output.size = 0;
    ScriptDesc desc = {desk->table, desk->document, .print = collect, .user = &desk->output};
    return script_run(&desc, script, strlen(script), &desk->error);
}

const char *desk_run(Desk *desk, const char *format, ...) {
    Buffer script = {0};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&script, format, list);
    va_end(list);
    if (!run(desk, base_buffer_text(&script))) {
        fail_msg("%s: %s", script.data, desk->error.message);
    }
    base_buffer_free(&script);
    return base_buffer_text(&desk->output);
}

const char *desk_refuse(Desk *desk, const char *script) {
    uint64_t hash = desk_hash(desk);
    size_t steps = edit_history_position(desk->history);
    if (run(desk, script)) {
        fail_msg("%s: was accepted", script);
    }
    assert_int_equal(desk_hash(desk), hash);
    assert_int_equal(edit_history_position(desk->history), steps);
    return desk->error.message;
}

void desk_execute(Desk *desk, const EditCommand *command) {
    assert_ok(edit_execute(desk->document, command, &desk->error), &desk->error);
}

OrrEntity desk_find(const Desk *desk, const char *path) {
    OrrError error;
    OrrEntity entity = edit_path_find(desk->world, path, &error);
    assert_ok(entity.index, &error);
    return entity;
}

const OrrField *desk_field(const Desk *desk, OrrComponent component, const char *name) {
    return world_field_find(orr_registry_get(orr_world_registry(desk->world), component), name);
}

uint64_t desk_hash(const Desk *desk) {
    return world_hash(desk->world, scene_root(desk->world));
}

uint64_t desk_order(const Desk *desk) {
    uint64_t order = 0;
    OrrEntity root = scene_root(desk->world);
    for (OrrEntity each = root; each.index; each = orr_entity_walk(desk->world, each, root)) {
        order = base_hash_mix(order + orr_entity_id(desk->world, each));
    }
    return order;
}

uint32_t desk_library_size(const Desk *desk, SceneLibrary library) {
    return orr_entity_child_count(desk->world, scene_library(desk->world, library));
}

static void add_texture(Desk *desk) {
    static const char pixel[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0:~\x9bU"
        "\0\0\0\nIDATx\x9c\x63`\0\0\0\2\0\1H\xaf\xa4q\0\0\0\0IEND\xae\x42`\x82";
    SceneImage image = {orr_blob_create(pixel, sizeof pixel - 1)};
    SceneTexture texture = {
        scene_create_in(desk->world, SCENE_IMAGES, "pixel", (OrrValue){SCENE_IMAGE, &image})};
    scene_create_in(desk->world, SCENE_TEXTURES, "cloth", (OrrValue){SCENE_TEXTURE, &texture});
    orr_blob_release(image.bytes);
}

static void add_channel(Desk *desk, OrrEntity clip, const char *target, float distance) {
    SceneChannel channel = {
        .target = desk_find(desk, target),
        .times = orr_blob_create((float[]){0, 1}, 2 * sizeof(float)),
        .values = orr_blob_create((float[]){0, 0, 0, distance, 0, 0}, 6 * sizeof(float)),
    };
    OrrValue values[] = {{SCENE_NAME}, {SCENE_CHANNEL, &channel}};
    orr_entity_create(desk->world,
                      &(OrrEntityDesc){.parent = clip, .values = values, .value_count = 2});
    orr_blob_release(channel.times);
    orr_blob_release(channel.values);
}

const char *desk_rig_file(void) {
    const char *path = test_path("rig.glb");
    if (base_file_info(path).exists) {
        return path;
    }
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /rig; create /rig/hip; create /rig/hip/knee; create /rig/body cube;"
                   "create /anchor; rename mesh:builtin_cube torso; rename material:default coat");
    add_texture(desk);
    scene_create_in(desk->world, SCENE_SKINS, "bones", (OrrValue){SCENE_SKIN});
    OrrEntity clip = scene_create_in(desk->world, SCENE_CLIPS, "walk", (OrrValue){SCENE_CLIP});
    add_channel(desk, clip, "/rig/hip/knee", 1);
    add_channel(desk, clip, "/anchor", 2);
    desk_run(desk,
             "set skin:bones skin.joints /rig/hip /rig/hip/knee /anchor;"
             "set /rig/body mesh.skin skin:bones;"
             "set material:coat material.base_color_map.texture texture:cloth; save \"%s\"",
             path);
    desk_close(desk);
    return path;
}

/// glTF and GLB.
#include "base/file.h"
#include "base/hash.h"
#include "base/json_text.h"
#include "fuzz/fuzz.h"
#include "gltf/fixture.h"
#include "gltf/merge.h"
#include "prefab/overrides.h"
#include "prefab/prefab.h"
#include "prefab/shelf.h"

static EditDocument *open_scene(const char *path, OrrError *error) {
    return edit_document_open(&(EditDocumentDesc){path, .registry = fuzz_registry(), .seed = 1},
                              error);
}

/// The order of an object's members doesn't count, nor does a key that comes a second time.
static uint64_t hash_json(Arena *arena, const JsonValue *json) {
    if (json->type != JSON_OBJECT) {
        const char *text = base_json_format(arena, json);
        return base_hash(text, strlen(text), 0);
    }
    uint64_t hash = 0;
    for (uint32_t i = 0; i < json->count; i++) {
        const JsonValue *member = json->items[i];
        if (base_json_get(json, member->key) == member) {
            hash += base_hash(member->key, member->key_length, hash_json(arena, member));
        }
    }
    return hash;
}

/// Takes an instance's lost overrides out, and hashes them among the rest, as a save has them.
static uint64_t take_overrides(OrrWorld *world, OrrEntity entity) {
    const ScenePrefabInstance *instance = orr_entity_get(world, entity, SCENE_PREFAB_INSTANCE);
    if (!instance) {
        return 0;
    }
    Arena arena = {0};
    uint64_t hash = hash_json(&arena, prefab_capture(&arena, world, entity));
    base_arena_free(&arena);
    ScenePrefabInstance value = *instance;
    value.lost = NULL;
    orr_entity_set(world, entity, SCENE_PREFAB_INSTANCE, &value);
    return hash;
}

/// Without the values that couldn't be read, since a generator may have replaced those.
static uint64_t hash_known(const EditDocument *document) {
    OrrWorld *world = edit_document_world(document);
    OrrEntity root = scene_root(world);
    uint64_t hash = 0;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        orr_entity_remove(world, each, gltf_foreign_component(fuzz_registry()));
        hash += take_overrides(world, each);
    }
    EntityArray sources = {0};
    prefab_list_sources(world, &sources);
    BASE_EACH (source, &sources) {
        hash += take_overrides(world, prefab_holder(world, *source, PREFAB_SHARED));
    }
    base_array_free(&sources);
    return hash + prefab_hash(world);
}

/// Whatever opens and saves must open again, as the same scene.
bool fuzz_scene(char *data, size_t size) {
    fuzz_write_assets();
    OrrError error;
    EditDocument *document = open_scene(fuzz_write("in.gltf", data, size), &error);
    const char *path = size % 2 ? "out.glb" : "out.gltf";
    bool saved = document && edit_document_save(document, path, true, &error);
    if (saved) {
        EditDocument *again = open_scene(path, &error);
        FUZZ_REQUIRE(again, &error);
        BASE_ASSERT(hash_known(again) == hash_known(document));
        edit_document_close(again);
    }
    edit_document_close(document);
    return saved;
}

static void ignore_conflict(void *user, const char *message) {
    (void)user, (void)message;
}

/// The input is one side, and the other has made a small change.
bool fuzz_merge(char *data, size_t size) {
    static const char base[] =
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":"
        "[{\"name\":\"crate\",\"children\":[1]},{\"name\":\"hip\"}]}";
    char ours[sizeof base];
    memcpy(ours, base, sizeof base);
    *strstr(ours, "hip") = 'l';
    OrrError error;
    return gltf_merge(&(GltfMergeDesc){fuzz_write("base.gltf", base, strlen(base)),
                                       fuzz_write("ours.gltf", ours, strlen(ours)),
                                       fuzz_write("theirs.gltf", data, size), ignore_conflict},
                      &error);
}

/// What Orrery reads but never writes.
static const char extensions[] = FIXTURE_BUFFER FIXTURE_VIEWS
    "'accessors':[{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':2,"
    "'indices':{'bufferView':4,'componentType':5123},'values':{'bufferView':0}}},"
    "{'bufferView':2,'componentType':5121,'normalized':true,'count':3,'type':'VEC4'},"
    "{'bufferView':5,'componentType':5126,'count':3,'type':'SCALAR'}],"
    "'images':[{'uri':'data:image/png;base64,AAAA'}],"
    "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],"
    "'materials':[{'extensions':{'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0}},"
    "'KHR_materials_unlit':{},'ACME_glow':{'glowTexture':{'index':0}}}}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1},'mode':5,'extensions':"
    "{'KHR_materials_variants':{'mappings':[{'material':0,'variants':[0]}]}}}]}],"
    "'animations':[{'samplers':[{'input':2,'output':2,'interpolation':'STEP'}],'channels':"
    "[{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"
    "{'pointer':'/materials/0/pbrMetallicRoughness/roughnessFactor'}}}}]}],"
    "'nodes':[{'mesh':0,'extensions':{'OMI_physics_body':{'motion':{'type':'dynamic','mass':2},"
    "'collider':{'shape':0}},'KHR_audio_emitter':{'emitter':0}}}],"
    "'extensions':{'KHR_materials_variants':{'variants':[{'name':'wet'}]},"
    "'OMI_physics_shape':{'shapes':[{'type':'box','box':{'size':[1,2,3]}}]},"
    "'KHR_audio_emitter':{'audio':[{'bufferView':1}],'sources':[{'audio':0,'gain':0.5}],"
    "'emitters':[{'type':'positional','sources':[0],'positional':{'maxDistance':9}}]}}";

/// A .gltf's buffers stay in the folder, where mutations of it find them.
static void sow_scenes(FuzzSeeds *seeds, const char *path) {
    fuzz_write_assets();
    OrrError error;
    const char *sources[] = {fixture_write_rich("work/rich.gltf", false),
                             fixture_write("work/extensions.gltf", extensions)};
    for (size_t i = 0; i < ORR_COUNT(sources); i++) {
        EditDocument *document = open_scene(sources[i], &error);
        FUZZ_REQUIRE(document && edit_document_save(document, path, true, &error), &error);
        fuzz_sow_file(seeds, path);
        edit_document_close(document);
    }
    for (const char *const *script = fuzz_scripts; *script; script++) {
        const char *own = base_arena_format(test_arena(), "%zu-%s", seeds->count, path);
        EditDocument *document = fuzz_document(*script);
        FUZZ_REQUIRE(edit_document_save(document, own, true, &error), &error);
        fuzz_sow_file(seeds, own);
        edit_document_close(document);
    }
}

void sow_gltf(FuzzSeeds *seeds) {
    sow_scenes(seeds, "seed.gltf");
}

void sow_glb(FuzzSeeds *seeds) {
    sow_scenes(seeds, "seed.glb");
}

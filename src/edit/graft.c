#include "edit/graft.h"

#include "base/blob.h"
#include "base/hash.h"
#include "edit/action.h"
#include "world/field.h"

#include <string.h>

static OrrEntity resolve(void *user, OrrEntity source);

EditGraft edit_graft_begin(EditDocument *document, const OrrWorld *from, WorldRemap *original,
                           void *user) {
    EditGraft graft = {document, from, original, user};
    for (SceneLibrary library = 0; library < SCENE_LIBRARY_COUNT; library++) {
        graft.uncatalogued[library] =
            orr_entity_last_child(document->world, scene_library(document->world, library));
    }
    return graft;
}

static OrrEntity look_up(const Map *map, OrrEntity source) {
    const uint64_t *key = source.index ? base_map_find(map, world_entity_key(source)) : NULL;
    return key ? world_key_entity(*key) : ORR_NO_ENTITY;
}

static OrrEntity original_of(const EditGraft *graft, OrrEntity source) {
    return graft->original ? graft->original(graft->user, source) : ORR_NO_ENTITY;
}

/// NULL for a component that is not copied.
static const OrrComponentDesc *describe(const OrrWorld *world, OrrComponent component) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    return desc->derived_from || desc->flags & ORR_COMPONENT_LOCAL || component == SCENE_PREFAB_PART
               ? NULL
               : desc;
}

static void follow_instance(EditGraft *graft, OrrEntity instance);

/// A part stays one if its owner has been copied too. Otherwise it becomes the document's own.
OrrEntity edit_graft_entity(EditGraft *graft, OrrEntity source, WorldPlace place) {
    BASE_ARRAY(OrrValue) values = {0};
    OrrEntity owner = look_up(&graft->copies, prefab_owner_of(graft->from, source));
    OrrId id = 0;
    if (owner.index) {
        const OrrWorld *world = graft->document->world;
        id = prefab_part_id(orr_entity_id(world, owner), prefab_key_of(graft->from, source));
        id = orr_entity_find(world, id).index ? 0 : id; // Pasted keys may repeat.
    }
    if (id) {
        base_array_push(&values, (OrrValue){SCENE_PREFAB_PART, orr_entity_get(graft->from, source,
                                                                              SCENE_PREFAB_PART)});
    }
    uint32_t count;
    const OrrComponent *components = orr_entity_components(graft->from, source, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (describe(graft->from, components[i])) {
            const void *value = orr_entity_get(graft->from, source, components[i]);
            base_array_push(&values, (OrrValue){components[i], value});
        }
    }
    OrrEntityDesc desc = {id, place.parent, place.before, values.items, (uint32_t)values.count};
    OrrEntity copy = orr_entity_create(graft->document->world, &desc);
    base_array_free(&values);
    base_map_put(&graft->copies, world_entity_key(source), world_entity_key(copy));
    base_array_push(&graft->made, copy);
    if (prefab_original_of(graft->from, source).index) {
        follow_instance(graft, source);
    }
    return copy;
}

/// The document's source for the same version of the same file, with the same keys, or none.
static OrrEntity find_source(const OrrWorld *world, const ScenePrefabSource *wanted) {
    EntityArray sources = {0};
    OrrEntity found = ORR_NO_ENTITY;
    prefab_list_sources(world, &sources);
    BASE_EACH (source, &sources) {
        const ScenePrefabSource *held = orr_entity_get(world, *source, SCENE_PREFAB_SOURCE);
        if ((held->path == wanted->path || (held->asset && held->asset == wanted->asset)) &&
            held->digest == wanted->digest && base_blob_equal(held->parts, wanted->parts)) {
            found = *source;
        }
    }
    base_array_free(&sources);
    return found;
}

static void find_or_bring_source(EditGraft *graft, OrrEntity source) {
    OrrWorld *world = graft->document->world;
    const OrrWorld *from = graft->from;
    const ScenePrefabSource *value = orr_entity_get(from, source, SCENE_PREFAB_SOURCE);
    if (!value || from == world || look_up(&graft->matches, source).index) {
        return;
    }
    OrrEntity found = find_source(world, value);
    OrrEntity own =
        found.index ? found : prefab_make_source(world, orr_entity_id(from, source), value);
    base_map_put(&graft->matches, world_entity_key(source), world_entity_key(own));
    for (PrefabHolder which = PREFAB_TEMPLATE; which <= PREFAB_CLIPS; which++) {
        OrrEntity top = prefab_holder(from, source, which);
        OrrEntity holder = prefab_holder(world, own, which);
        base_map_put(found.index ? &graft->matches : &graft->copies, world_entity_key(top),
                     world_entity_key(holder));
        for (OrrEntity each = top; top.index && (each = orr_entity_walk(from, each, top)).index;) {
            if (found.index) {
                OrrEntity part = prefab_find_part(world, holder, prefab_key_of(from, each));
                base_map_put(&graft->matches, world_entity_key(each), world_entity_key(part));
            } else {
                OrrEntity parent = look_up(&graft->copies, orr_entity_parent(from, each));
                edit_graft_entity(graft, each, (WorldPlace){.parent = parent});
            }
        }
    }
}

/// An instance needs its source, and skins of its own.
static void follow_instance(EditGraft *graft, OrrEntity instance) {
    const OrrWorld *from = graft->from;
    find_or_bring_source(graft, prefab_source_of(from, instance));
    EntityArray skins = {0};
    prefab_list_skins(from, instance, &skins);
    BASE_EACH (skin, &skins) {
        edit_graft_entity(graft, *skin, (WorldPlace){prefab_shelf(graft->document->world)});
    }
    base_array_free(&skins);
}

OrrEntity edit_graft_tree(EditGraft *graft, OrrEntity root, WorldPlace place) {
    OrrEntity copy = edit_graft_entity(graft, root, place);
    for (OrrEntity each = root; (each = orr_entity_walk(graft->from, each, root)).index;) {
        OrrEntity parent = look_up(&graft->copies, orr_entity_parent(graft->from, each));
        edit_graft_entity(graft, each, (WorldPlace){.parent = parent});
    }
    return copy;
}

static bool follows_a_copy(const EditGraft *graft, OrrEntity dependent) {
    EntityArray targets = {0};
    edit_dependent_targets(graft->from, dependent, &targets);
    bool follows = false;
    BASE_EACH (target, &targets) {
        follows = follows || look_up(&graft->copies, *target).index;
    }
    base_array_free(&targets);
    return follows;
}

/// Tells most values apart without reading much of their blobs. References are left out.
static uint64_t sign_value(const OrrComponentDesc *desc, const void *value, uint64_t signature) {
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        size_t count = 0;
        const void *elements = field->type == ORR_ENTITY || field->type == ORR_TEXT
                                   ? ""
                                   : world_field_elements(field, value, &count);
        signature = base_hash(elements, BASE_MIN(count * world_type_size(field->type), 256),
                              signature + count);
    }
    return signature;
}

static uint64_t sign_tree(const OrrWorld *world, OrrEntity root) {
    uint64_t signature = 0;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        uint32_t count;
        const OrrComponent *components = orr_entity_components(world, each, &count);
        for (uint32_t i = 0; i < count; i++) {
            const OrrComponentDesc *desc = describe(world, components[i]);
            if (desc) {
                signature = sign_value(desc, orr_entity_get(world, each, components[i]),
                                       signature + components[i]);
            }
        }
    }
    return signature | 1;
}

static bool same_field(EditGraft *graft, const OrrField *field, const void *source,
                       const void *candidate) {
    if (field->type != ORR_ENTITY) {
        return world_field_equal(field, source, candidate);
    }
    size_t count, other_count;
    const OrrEntity *wanted = world_field_elements(field, source, &count);
    const OrrEntity *held = world_field_elements(field, candidate, &other_count);
    bool same = count == other_count;
    for (size_t i = 0; same && i < count; i++) {
        const OrrWorld *world = graft->document->world;
        OrrId id = orr_entity_id(world, held[i]);
        same = id == orr_entity_id(world, resolve(graft, wanted[i]));
    }
    return same;
}

static bool same_entity(EditGraft *graft, OrrEntity source, OrrEntity candidate) {
    const OrrWorld *world = graft->document->world;
    bool same =
        orr_entity_child_count(graft->from, source) == orr_entity_child_count(world, candidate);
    OrrComponent last = world_registry_count(orr_world_registry(world));
    for (OrrComponent component = 1; same && component <= last; component++) {
        const OrrComponentDesc *desc = describe(world, component);
        const void *wanted = desc ? orr_entity_get(graft->from, source, component) : NULL;
        same = !desc || !wanted == !orr_entity_get(world, candidate, component);
        for (uint32_t i = 0; same && wanted && i < desc->field_count; i++) {
            same = same_field(graft, &desc->fields[i], wanted,
                              orr_entity_get(world, candidate, component));
        }
    }
    return same;
}

static bool same_tree(EditGraft *graft, OrrEntity source, OrrEntity candidate) {
    OrrEntity a = source, b = candidate;
    while (a.index && same_entity(graft, a, b)) {
        a = orr_entity_walk(graft->from, a, source);
        b = orr_entity_walk(graft->document->world, b, candidate);
    }
    return !a.index;
}

static void catalogue(EditGraft *graft, SceneLibrary library) {
    const OrrWorld *world = graft->document->world;
    for (OrrEntity *each = &graft->uncatalogued[library]; each->index;
         *each = orr_entity_previous_sibling(world, *each)) {
        uint64_t signature = sign_tree(world, *each);
        const uint64_t *first = base_map_find(&graft->signatures, signature);
        base_array_push(&graft->candidates, (GraftCandidate){*each, first ? *first : 0});
        base_map_put(&graft->signatures, signature, graft->candidates.count);
    }
}

static OrrEntity find_equal(EditGraft *graft, OrrEntity source, SceneLibrary library) {
    catalogue(graft, library);
    const uint64_t *first = base_map_find(&graft->signatures, sign_tree(graft->from, source));
    for (size_t next = first ? *first : 0; next; next = graft->candidates.items[next - 1].next) {
        OrrEntity candidate = graft->candidates.items[next - 1].entity;
        if (same_tree(graft, source, candidate)) {
            return candidate;
        }
    }
    return ORR_NO_ENTITY;
}

static OrrEntity find_or_bring(EditGraft *graft, OrrEntity source) {
    SceneLibrary library = prefab_key_of(graft->from, source)
                               ? prefab_library_for(graft->from, source)
                               : edit_library_of(graft->from, source);
    if (library == SCENE_LIBRARY_COUNT || library == SCENE_SCENES || library == SCENE_LOOSE_NODES) {
        return original_of(graft, source);
    }
    WorldPlace place = {.parent = scene_library(graft->document->world, library)};
    if (follows_a_copy(graft, source)) {
        return edit_graft_tree(graft, source, place);
    }
    OrrEntity found = original_of(graft, source);
    // A skin would be of no use without any of its joints.
    if (found.index || (library == SCENE_SKINS && graft->from != graft->document->world)) {
        return found;
    }
    found = find_equal(graft, source, library);
    return found.index ? found : edit_graft_tree(graft, source, place);
}

/// This recurses from a model to its materials and on to their images, never down the scene.
static OrrEntity resolve(void *user, OrrEntity source) {
    EditGraft *graft = user;
    OrrEntity copy = look_up(&graft->copies, source);
    if (copy.index || !source.index) {
        return copy;
    }
    uint64_t key = world_entity_key(source);
    if (!base_map_find(&graft->matches, key)) {
        base_map_put(&graft->matches, key, 0); // Ends a cycle.
        base_map_put(&graft->matches, key, world_entity_key(find_or_bring(graft, source)));
    }
    return look_up(&graft->matches, source);
}

OrrEntity edit_graft_resolve(EditGraft *graft, OrrEntity source) {
    return resolve(graft, source);
}

static bool plays_same_keys(const OrrWorld *world, OrrEntity clip, const SceneChannel *channel) {
    for (OrrEntity each = orr_entity_first_child(world, clip); channel && each.index;
         each = orr_entity_next_sibling(world, each)) {
        const SceneChannel *other = orr_entity_get(world, each, SCENE_CHANNEL);
        if (other && base_blob_equal(other->times, channel->times) &&
            base_blob_equal(other->values, channel->values)) {
            return true;
        }
    }
    return false;
}

static OrrName name_of(const OrrWorld *world, OrrEntity entity) {
    const SceneName *name = orr_entity_get(world, entity, SCENE_NAME);
    return name ? name->text : 0;
}

/// A second copy of a character joins the clips that the first brought.
static OrrEntity find_or_bring_clip(EditGraft *graft, OrrEntity clip, OrrEntity channel) {
    const OrrWorld *world = graft->document->world;
    OrrEntity clips = scene_library(world, SCENE_CLIPS);
    const SceneChannel *keys = orr_entity_get(graft->from, channel, SCENE_CHANNEL);
    for (OrrEntity each = graft->uncatalogued[SCENE_CLIPS]; each.index;
         each = orr_entity_previous_sibling(world, each)) {
        if (name_of(world, each) == name_of(graft->from, clip) &&
            plays_same_keys(world, each, keys)) {
            return each;
        }
    }
    return edit_graft_entity(graft, clip, (WorldPlace){.parent = clips});
}

static void graft_dependent(EditGraft *graft, OrrEntity dependent) {
    // A skin comes with a mesh that uses it, or not at all.
    if (orr_entity_get(graft->from, dependent, SCENE_SKIN) ||
        look_up(&graft->copies, dependent).index || !follows_a_copy(graft, dependent)) {
        return;
    }
    OrrEntity holder = orr_entity_parent(graft->from, dependent);
    OrrEntity parent = look_up(&graft->copies, holder);
    parent = parent.index ? parent : look_up(&graft->matches, holder);
    parent = parent.index ? parent : original_of(graft, holder);
    if (!parent.index && orr_entity_get(graft->from, holder, SCENE_CLIP)) {
        parent = find_or_bring_clip(graft, holder, dependent);
        base_map_put(&graft->matches, world_entity_key(holder), world_entity_key(parent));
    }
    if (parent.index) {
        edit_graft_tree(graft, dependent, (WorldPlace){.parent = parent});
    }
}

void edit_graft_dependents(EditGraft *graft, const EntityArray *dependents) {
    BASE_EACH (dependent, dependents) {
        graft_dependent(graft, *dependent);
    }
}

void edit_graft_all_dependents(EditGraft *graft) {
    for (SceneLibrary library = SCENE_MODELS; library < SCENE_LIBRARY_COUNT; library++) {
        OrrEntity root = scene_library(graft->from, library);
        for (OrrEntity each = root; (each = orr_entity_walk(graft->from, each, root)).index;) {
            graft_dependent(graft, each);
        }
    }
}

void edit_graft_finish(EditGraft *graft) {
    // What is brought along joins the list, and gets its turn.
    for (size_t i = 0; i < graft->made.count; i++) {
        world_remap_references(graft->document->world, graft->made.items[i], resolve, graft);
    }
    base_map_free(&graft->copies);
    base_map_free(&graft->matches);
    base_map_free(&graft->signatures);
    base_array_free(&graft->made);
    base_array_free(&graft->candidates);
}

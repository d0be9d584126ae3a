/// Which components are features, how they look, and the sets that they form.
#include "base/hash.h"
#include "inspect/state.h"

#include <stdlib.h>

/// In the order that they are listed, after the game's own groups.
static const struct {
    const char *name;
    uint32_t color;
} engine_groups[] = {
    {"Rendering", 0x8fb8ff}, {"Physics", 0xf0926a}, {"Audio", 0x5ccfd0},
    {"Animation", 0xc397f2}, {"UI", 0xe8c25a},      {"Scene", 0xa0a5b0},
};

static const uint32_t palette[] = {0xf2799c, 0xe8c25a, 0x8fd16a, 0x5fd0a8, 0x62bdf0,
                                   0x9a9cf7, 0xdc8be0, 0xf29d5c, 0xc3d45e, 0xef7d72};

/// One more than its place among the engine's groups, or zero.
static size_t group_rank(const char *group) {
    size_t rank = ORR_COUNT(engine_groups);
    while (rank && strcmp(engine_groups[rank - 1].name, group) != 0) {
        rank--;
    }
    return rank;
}

uint32_t inspect_group_color(const char *group, uint64_t choice) {
    size_t rank = group_rank(group);
    return rank ? engine_groups[rank - 1].color : palette[choice % ORR_COUNT(palette)];
}

static bool is_feature(OrrComponent component, const OrrComponentDesc *desc) {
    bool of_library = component >= SCENE_DOCUMENT && component < SCENE_COMPONENT_END;
    bool hidden = desc->flags & ORR_COMPONENT_HIDDEN && component != SCENE_PREFAB_INSTANCE;
    return component != SCENE_NAME && component != SCENE_TRANSFORM && !of_library && !hidden &&
           !desc->derived_from;
}

static InspectFeature describe(OrrComponent component, const OrrComponentDesc *desc) {
    const char *group = desc->group ? desc->group : "Game";
    uint32_t color = inspect_group_color(group, base_hash(desc->name, strlen(desc->name), 0));
    return (InspectFeature){
        .component = component,
        .name = desc->name,
        .icon = desc->icon ? desc->icon : "puzzle",
        .group = group,
        .built_in = group_rank(group),
        .help = desc->help ? desc->help : "",
        .color = desc->color ? desc->color & 0xffffff : color,
    };
}

static int compare_features(const void *first, const void *second) {
    const InspectFeature *a = first, *b = second;
    int order = (int)group_rank(a->group) - (int)group_rank(b->group);
    order = order ? order : strcmp(a->group, b->group);
    return order ? order : (int)a->component - (int)b->component;
}

void inspect_features_build(InspectModel *model) {
    const OrrRegistry *registry = orr_world_registry(model->world);
    uint32_t limit = world_registry_count(registry) + 1;
    model->components = BASE_ARENA_NEW(&model->arena, InspectFeature, limit);
    model->ranks = BASE_ARENA_NEW(&model->arena, uint32_t, limit);
    for (OrrComponent component = 1; component < limit; component++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, component);
        model->components[component] = describe(component, desc);
        if (is_feature(component, desc)) {
            model->components[component].internal = inspect_file_says_internal(&model->file, desc);
            base_array_push(&model->features, model->components[component]);
        }
    }
    qsort(model->features.items, model->features.count, sizeof(InspectFeature), compare_features);
    for (uint32_t i = 0; i < model->features.count; i++) {
        model->ranks[model->features.items[i].component] = i + 1;
    }
    inspect_set_intern(model, NULL, 0);
}

const InspectFeature *inspect_features(const InspectModel *model, size_t *count) {
    *count = model->features.count;
    return model->features.items;
}

const InspectFeature *inspect_feature(const InspectModel *model, OrrComponent component) {
    BASE_ASSERT(component && component <= world_registry_count(orr_world_registry(model->world)));
    return &model->components[component];
}

// Sets

static uint32_t add_set(InspectModel *model, const uint64_t *bits, uint32_t word_count,
                        size_t component_count) {
    Set *set = BASE_ARENA_NEW(&model->arena, Set, 1);
    OrrComponent *features = BASE_ARENA_NEW(&model->arena, OrrComponent, component_count + 1);
    set->shown = (InspectSet){base_arena_copy(&model->arena, bits, word_count * sizeof *bits),
                              word_count, features};
    for (OrrComponent component = 1; component < word_count * 64; component++) {
        if (inspect_set_has(&set->shown, component) && model->ranks[component]) {
            features[set->shown.feature_count++] = component;
        }
    }
    set->internal = set->shown.feature_count == 1 && model->components[features[0]].internal;
    base_array_push(&model->sets, set);
    return (uint32_t)model->sets.count - 1;
}

static uint32_t find_or_add_set(InspectModel *model, const OrrComponent *components, size_t count) {
    uint32_t word_count = world_registry_count(orr_world_registry(model->world)) / 64 + 1;
    uint64_t *bits = base_alloc(MEMORY_EDITOR, word_count * sizeof *bits);
    for (size_t i = 0; i < count; i++) {
        bits[components[i] / 64] |= (uint64_t)1 << components[i] % 64;
    }
    uint64_t hash = base_hash(bits, word_count * sizeof *bits, 0) | 1;
    const uint64_t *known = base_map_find(&model->sets_by_hash, hash);
    uint32_t number = known ? (uint32_t)*known : add_set(model, bits, word_count, count);
    base_map_put(&model->sets_by_hash, hash, number);
    base_free(bits);
    return number;
}

uint32_t inspect_set_intern(InspectModel *model, const OrrComponent *components, size_t count) {
    uint32_t number = find_or_add_set(model, components, count);
    Set *set = inspect_set_at(model, number);
    set->plain = find_or_add_set(model, set->shown.features, set->shown.feature_count);
    inspect_set_at(model, set->plain)->plain = set->plain;
    return number;
}

/// Entities with the same components share the array that lists them.
uint32_t inspect_set_of_entity(InspectModel *model, OrrEntity entity) {
    uint32_t count;
    const OrrComponent *components = orr_entity_components(model->world, entity, &count);
    if (!count) {
        return 0;
    }
    const uint64_t *known = base_map_find(&model->sets_by_table, (uintptr_t)components);
    if (known) {
        return (uint32_t)*known;
    }
    uint32_t set = inspect_set_intern(model, components, count);
    base_map_put(&model->sets_by_table, (uintptr_t)components, set);
    return set;
}

uint32_t inspect_set_toggle(InspectModel *model, uint32_t set, OrrComponent feature) {
    uint64_t edge = (uint64_t)set << 32 | feature;
    const uint64_t *known = base_map_find(&model->set_edges, edge);
    if (known) {
        return (uint32_t)*known;
    }
    const InspectSet *from = &inspect_set_at(model, set)->shown;
    IndexArray features = {0};
    for (uint32_t i = 0; i < from->feature_count; i++) {
        if (from->features[i] != feature) {
            base_array_push(&features, from->features[i]);
        }
    }
    if (features.count == from->feature_count) {
        base_array_push(&features, feature);
    }
    uint32_t result = inspect_set_intern(model, features.items, features.count);
    base_map_put(&model->set_edges, edge, result);
    base_array_free(&features);
    return result;
}

#include "runtime/state.h"
#include "world/registry.h"

#include <orrery/archetype.h>

/// As it will be once the module is taken up, or NULL if there is no such component.
static const OrrComponentDesc *describe(const OrrGame *game, const RuntimeModule *module,
                                        OrrComponent component) {
    OrrComponent last = world_registry_count(game->registry);
    for (OrrComponent each = 1; each <= world_registry_count(module->components); each++) {
        const OrrComponentDesc *desc = orr_registry_get(module->components, each);
        OrrComponent known = orr_registry_find(game->registry, desc->name);
        if ((known ? known : ++last) == component) {
            return desc;
        }
    }
    bool exists = component && component <= world_registry_count(game->registry);
    return exists ? orr_registry_get(game->registry, component) : NULL;
}

static const char *copy_text(Arena *arena, const char *text) {
    return text && *text ? base_arena_format(arena, "%s", text) : NULL;
}

static uint32_t member_count(const OrrArchetypeDesc *desc) {
    uint32_t count = ORR_MAX_MEMBERS;
    while (count && !desc->members[count - 1].component && !desc->members[count - 1].size) {
        count--;
    }
    return count;
}

OrrArchetype orr_game_add_archetype(OrrGame *game, const OrrArchetypeDesc *desc) {
    RuntimeModule *module = runtime_registering(game, __func__);
    if (!module || !RUNTIME_IS_GIVEN(game, desc) || !RUNTIME_IS_TEXT(game, desc->name)) {
        return 0;
    }
    Arena *arena = &module->arena;
    InspectDeclared declared = {
        .name = copy_text(arena, desc->name),
        .pattern = copy_text(arena, desc->pattern),
        .icon = copy_text(arena, desc->icon),
        .family = copy_text(arena, desc->family),
        .color = desc->color,
        .priority = desc->priority,
        .features = BASE_ARENA_NEW(arena, const char *, ORR_MAX_MEMBERS),
        .feature_count = member_count(desc),
    };
    for (uint32_t i = 0; i < declared.feature_count; i++) {
        OrrMember member = desc->members[i];
        const OrrComponentDesc *component = describe(game, module, member.component);
        if (!component) {
            return RUNTIME_MISUSE(game, "member %u of %s is no component. Add components first", i,
                                  desc->name);
        }
        if (member.size && member.size != component->size) {
            return RUNTIME_MISUSE(game, "member %u of %s points to %u bytes, but %s has %u", i,
                                  desc->name, member.size, component->name, component->size);
        }
        declared.features[i] = component->name;
    }
    OrrError error;
    if (!inspect_declared_check(&declared, &module->archetypes, &error)) {
        return RUNTIME_MISUSE(game, "%s", error.message);
    }
    base_array_push(&module->archetypes, declared);
    base_array_push(&module->views, base_arena_copy(arena, desc->members, sizeof desc->members));
    return (OrrArchetype)module->archetypes.count;
}

void runtime_archetypes_publish(OrrGame *game) {
    Buffer json = {0};
    inspect_declared_write(&game->module->archetypes, &json);
    world_registry_set_archetypes(
        game->registry, game->module->archetypes.count ? orr_name_sized(json.data, json.size) : 0);
    base_buffer_free(&json);
}

bool orr_archetype_view(const OrrGame *game, OrrArchetype archetype, OrrEntity entity, void *view,
                        size_t size) {
    if (!RUNTIME_IS_GIVEN(game, view)) {
        return false;
    }
    memset(view, 0, size);
    if (!RUNTIME_MAY_READ(game)) {
        return false;
    }
    if (!archetype || archetype > game->module->archetypes.count) {
        return RUNTIME_MISUSE(game, "there is no archetype %u. Was it added?", archetype);
    }
    const InspectDeclared *declared = &game->module->archetypes.items[archetype - 1];
    const OrrMember *members = game->module->views.items[archetype - 1];
    const void *values[ORR_MAX_MEMBERS];
    for (uint32_t i = 0; i < declared->feature_count; i++) {
        if (members[i].size && members[i].offset + sizeof *values > size) {
            return RUNTIME_MISUSE(game, "the view is too small to be one of %s", declared->name);
        }
        if (!(values[i] = orr_entity_get(game->world, entity, members[i].component))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < declared->feature_count; i++) {
        if (members[i].size) {
            memcpy((char *)view + members[i].offset, (const void *)&values[i], sizeof *values);
        }
    }
    return orr_entity_alive(game->world, entity);
}

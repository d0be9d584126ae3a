#include "inspect/zoo.h"

#include "base/file.h"

#include <string.h>

typedef struct Clock {
    uint32_t tick;
} Clock;

static const OrrField health_fields[] = {
    ORR_FIELD(Health, points, ORR_F32),
    ORR_FIELD(Health, state, ORR_ENUM,
              .options = (const char *const[]){"idle", "hurt", "hunting", NULL}),
    ORR_FIELD(Health, armed, ORR_BOOL),
    ORR_FIELD(Health, team, ORR_NAME),
    ORR_FIELD(Health, target, ORR_ENTITY),
};
static const OrrField clock_fields[] = {ORR_FIELD(Clock, tick, ORR_U32)};

static OrrComponent add_component(Zoo *zoo, OrrComponentDesc desc) {
    OrrError error;
    OrrComponent component = world_registry_add(zoo->registry, &desc, &error);
    assert_ok(component, &error);
    return component;
}

Zoo *zoo_open(const char *file) {
    Zoo *zoo = BASE_NEW(MEMORY_GENERAL, Zoo);
    zoo->registry = world_registry_create();
    scene_register(zoo->registry);
    zoo->game = add_component(zoo, (OrrComponentDesc){"game", ORR_FIELDS(Clock, clock_fields)});
    zoo->first_tag = zoo->game + 1;
    for (int i = 0; i < ZOO_TAGS; i++) {
        add_component(zoo, (OrrComponentDesc){base_arena_format(test_arena(), "tag%d", i)});
    }
    zoo->health =
        add_component(zoo, (OrrComponentDesc){"health", ORR_FIELDS(Health, health_fields)});
    zoo->coin = add_component(
        zoo, (OrrComponentDesc){"coin", .icon = "coins", .group = "Loot", .color = 0xffcc00});
    zoo->timer = add_component(zoo, (OrrComponentDesc){"timer", .flags = ORR_COMPONENT_AUXILIARY});
    zoo->world = world_create(&(WorldDesc){zoo->registry, .seed = 1});
    scene_create_root(zoo->world);
    zoo->scene = scene_create_scene(zoo->world, "Zoo");
    zoo->path = test_write(INSPECT_FILE, file ? file : "");
    assert_true(file || base_file_remove(zoo->path, NULL));
    zoo->model = inspect_model_create(zoo->world, zoo->path);
    return zoo;
}

void zoo_close(Zoo *zoo) {
    inspect_model_destroy(zoo->model);
    world_destroy(zoo->world);
    world_registry_destroy(zoo->registry);
    base_free(zoo);
}

OrrEntity zoo_add(Zoo *zoo, OrrEntity parent, const char *name, const char *components) {
    OrrEntity node = scene_create_node(zoo->world, parent.index ? parent : zoo->scene, name);
    while (*components) {
        size_t length = strcspn(components, " ");
        const char *component = base_arena_copy(test_arena(), components, length);
        orr_entity_set(zoo->world, node, orr_registry_find(zoo->registry, component), NULL);
        components += length + (components[length] != 0);
    }
    return node;
}

void zoo_set_tick(Zoo *zoo, uint32_t tick) {
    orr_entity_set(zoo->world, scene_root(zoo->world), zoo->game, &(Clock){tick});
}

const char *zoo_find(Zoo *zoo, const char *query) {
    InspectSearch *search = inspect_search_create(zoo->model);
    inspect_search_set_query(search, query);
    inspect_search_update(search);
    const char *found = "";
    size_t count = 0;
    for (OrrEntity each = zoo->scene; each.index;
         each = orr_entity_walk(zoo->world, each, zoo->scene)) {
        SceneLabel storage;
        if (inspect_search_matches(search, each)) {
            found = base_arena_format(test_arena(), "%s%s%s", found, count++ ? "," : "",
                                      scene_label(zoo->world, each, &storage));
        }
    }
    assert_int_equal(inspect_search_count(search), count);
    inspect_search_destroy(search);
    return found;
}

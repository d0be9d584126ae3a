/// Values, entities and assets.
#include "frozen.h"

static void use_values(OrrGame *game) {
    OrrName name = orr_name_sized("gems", 3);
    EXPECT(name == orr_name("gem") && orr_name_length(name) == 3);
    EXPECT(is_text(orr_name_text(name), "gem"));

    OrrBlob *curve = orr_blob_create((float[]){0, 2, 1, 2}, 4 * sizeof(float));
    orr_blob_release(orr_blob_retain(curve));
    EXPECT(orr_blob_size(curve) == 16 && ((const float *)orr_blob_data(curve))[1] == 2);
    EXPECT(is_near(orr_curve_at(curve, 0.5f), 2));
    orr_blob_release(curve);
    float color[3];
    orr_gradient_at(NULL, 0.5f, color);
    EXPECT(color[0] == 1);

    float chance = orr_random_between(game, 2, 3);
    EXPECT(chance >= 2 && chance < 3 && orr_random_below(game, 5) < 5);
}

const Stop values_stop = {use_values};

static void check_components(const OrrRegistry *registry) {
    const struct {
        OrrComponent component;
        const char *name;
    } all[] = {
        {ORR_ANIMATOR, "animator"},
        {ORR_ANIMATION_LAYER, "animation_layer"},
        {ORR_CLIP_EVENT, "clip_event"},
        {ORR_ATTACHMENT, "attachment"},
        {ORR_EMITTER, "emitter"},
        {ORR_REVERB, "reverb"},
        {ORR_LISTENER, "listener"},
        {ORR_HUD_CANVAS, "hud_canvas"},
        {ORR_HUD_ELEMENT, "hud_element"},
        {ORR_HUD_LAYOUT, "hud_layout"},
        {ORR_HUD_PANEL, "hud_panel"},
        {ORR_HUD_IMAGE, "hud_image"},
        {ORR_HUD_LABEL, "hud_label"},
        {ORR_HUD_WIDGET, "hud_widget"},
        {ORR_HUD_WINDOW, "hud_window"},
        {ORR_HUD_DRAG, "hud_drag"},
        {ORR_ZONE, "zone"},
        {ORR_TRIGGER_ZONE, "trigger_zone"},
        {ORR_WATER_ZONE, "water_zone"},
        {ORR_LADDER_ZONE, "ladder_zone"},
        {ORR_VISIBILITY_ZONE, "visibility_zone"},
        {ORR_WIND, "wind"},
        {ORR_WEATHER, "weather"},
        {ORR_CHARACTER_MEDIUM, "character_medium"},
        {ORR_LEVEL_SETTINGS, "level_settings"},
        {ORR_PLAYER_START, "player_start"},
        {ORR_PLAYER_CONTROL, "player_control"},
        {ORR_PAWN_SPAWNER, "pawn_spawner"},
        {ORR_ITEM_PICKUP, "item_pickup"},
        {ORR_PATH_NODE, "path_node"},
        {ORR_PATH_FOLLOWER, "path_follower"},
        {ORR_LEVEL_PORTAL, "level_portal"},
        {ORR_TRANSFORM, "transform"},
        {ORR_PLACEMENT, "placement"},
        {ORR_VISIBILITY, "visibility"},
        {ORR_LIGHT, "light"},
        {ORR_CAMERA, "camera"},
        {ORR_PARTICLES, "particles"},
        {ORR_COLLIDER, "collider"},
        {ORR_RIGID_BODY, "rigid_body"},
        {ORR_CHARACTER, "character"},
        {ORR_JOINT, "joint"},
        {ORR_GRAVITY, "gravity"},
        {ORR_POST, "post"},
        {ORR_SKY, "sky"},
        {ORR_FOG, "fog"},
        {ORR_SHADOWS, "shadows"},
        {ORR_AMBIENT_OCCLUSION, "ambient_occlusion"},
        {ORR_LIGHT_SHADOW, "light_shadow"},
        {ORR_TINT, "tint"},
        {ORR_DECAL, "decal"},
    };
    for (size_t i = 0; i < ORR_COUNT(all); i++) {
        EXPECT(orr_registry_find(registry, all[i].name) == all[i].component);
    }
    EXPECT(orr_registry_get(registry, counter)->size == sizeof(Counter));
}

static void use_entities(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    check_components(orr_world_registry(world));
    size_t before = orr_world_entity_count(world);
    OrrEntity top = orr_entity_create(world, &(OrrEntityDesc){77, orr_scene_root(game)});
    OrrValue value = {counter, &(Counter){5}};
    OrrEntity last = orr_entity_create(world, &(OrrEntityDesc){0, top, .values = &value, 1});
    OrrEntity first = orr_entity_create(world, NULL);
    EXPECT(orr_entity_move(world, first, top, last));
    EXPECT(orr_entity_id(world, top) == 77 && orr_entity_equal(orr_entity_find(world, 77), top));
    EXPECT(orr_entity_child_count(world, top) == 2);
    EXPECT(orr_entity_equal(orr_entity_parent(world, first), top));
    EXPECT(orr_entity_equal(orr_entity_first_child(world, top), first));
    EXPECT(orr_entity_equal(orr_entity_last_child(world, top), last));
    EXPECT(orr_entity_equal(orr_entity_next_sibling(world, first), last));
    EXPECT(orr_entity_equal(orr_entity_previous_sibling(world, last), first));
    EXPECT(orr_entity_equal(orr_entity_walk(world, first, top), last));

    uint32_t count;
    EXPECT(orr_entity_components(world, last, &count)[0] == counter && count == 1);
    EXPECT(((const Counter *)orr_entity_get(world, last, counter))->count == 5);
    orr_entity_remove(world, last, counter);
    EXPECT(!orr_entity_get(world, last, counter));
    OrrEntity pair[2];
    OrrValue column = {counter, (Counter[]){{1}, {2}}};
    orr_entity_create_many(world, &(OrrBatchDesc){2, top, &column, 1}, pair);
    EXPECT(((const Counter *)orr_entity_get(world, pair[1], counter))->count == 2);
    orr_entity_destroy(world, top);
    EXPECT(!orr_entity_alive(world, last) && orr_world_entity_count(world) == before);

    Counted view;
    EXPECT(orr_archetype_view(game, counted, find(game, "clock"), &view, sizeof view) &&
           view.counter->step == 3);
}

const Stop entities_stop = {use_entities};

static void defer(OrrGame *game) {
    OrrDeferred *deferred = orr_game_deferred(game);
    OrrEntity kept = orr_node_create(game, ORR_NO_ENTITY, "kept");
    orr_entity_set(orr_game_world(game), kept, ORR_LIGHT, NULL);
    orr_defer_remove(deferred, kept, ORR_LIGHT);
    orr_defer_set(deferred, kept, counter, &(Counter){1000});
    orr_defer_create(deferred, &(OrrEntityDesc){78, kept});
    orr_defer_destroy(deferred, orr_node_create(game, kept, "doomed"));
}

static void check_deferred(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    EXPECT(orr_entity_find(world, 78).index && !find(game, "doomed").index);
    int32_t total = 0;
    OrrQuery query = {{{counter, ORR_READ}, {ORR_LIGHT, ORR_WITHOUT}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            total += ((const Counter *)rows.columns[0])[i].count;
        }
    }
    EXPECT(total == 1000 + 10 + 3 * (int32_t)orr_time_tick(game));
}

const Stop deferring_stop = {defer, check_deferred};

static void *load_line(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    (void)error;
    *memory = orr_blob_size(source->contents);
    return orr_blob_retain(source->contents);
}

static void unload_line(void *line, void *user) {
    (void)user;
    orr_blob_release(line);
}

static void use_assets(OrrGame *game) {
    OrrAssets *assets = orr_game_assets(game);
    OrrError error;
    EXPECT(orr_assets_register(assets, &(OrrAssetType){"line", ".line", load_line, unload_line},
                               &error));
    OrrAsset *line =
        orr_asset_acquire(assets, orr_assets_find(assets, "kit.orrpack/hello.line"), NULL);
    EXPECT(orr_asset_wait(line) && orr_asset_state(line) == ORR_ASSET_READY);
    EXPECT(is_text(orr_blob_data(orr_asset_data(line)), "Hello\n"));
    EXPECT(orr_asset_version(line) == 1 && !orr_asset_error(line));
    orr_asset_release(line);
}

const Stop assets_stop = {use_assets};

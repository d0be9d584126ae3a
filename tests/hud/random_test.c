/// Any mix of components, changed at random while it is used at random.
#include "support/test.h"

#include "base/hash.h"
#include "hud/input.h"
#include "hud/presets.h"
#include "platform/event.h"
#include "scene/library.h"

#include <string.h>

enum { NODES = 24, ROUNDS = 5000, WIDTH = 640, HEIGHT = 360 };

typedef struct Monkey {
    uint64_t rolls;
    OrrWorld *world;
    OrrEntity nodes[NODES];
} Monkey;

static uint32_t roll(Monkey *monkey, size_t limit) {
    return (uint32_t)(base_hash_mix(++monkey->rolls) % limit);
}

static OrrEntity any_node(Monkey *monkey) {
    return monkey->nodes[roll(monkey, NODES)];
}

/// A game's code can store what the inspector wouldn't.
static void change_field(Monkey *monkey, OrrEntity node, OrrComponent component) {
    static const float numbers[] = {0, 0, 1, 1, 0.5f, 12, 40, -30, 200, 1e30f, NAN};
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(monkey->world), component);
    const OrrField *field = &desc->fields[roll(monkey, desc->field_count)];
    const void *old = orr_entity_get(monkey->world, node, component);
    _Alignas(16) char value[256];
    memcpy(value, old ? old : desc->defaults, desc->size);
    void *member = value + field->offset;
    if (field->type == ORR_BOOL) {
        *(bool *)member = roll(monkey, 2);
    } else if (field->type == ORR_ENUM || field->type == ORR_I32) {
        *(uint32_t *)member = roll(monkey, 8);
    } else if (field->type >= ORR_F32 && field->type <= ORR_VEC4) {
        ((float *)member)[roll(monkey, field->size / sizeof(float))] =
            numbers[roll(monkey, ORR_COUNT(numbers))];
    } else if (field->type == ORR_NAME && !field->refers_to) {
        *(OrrName *)member = orr_name("thing");
    } else if (field->type == ORR_ENTITY) {
        *(OrrEntity *)member = any_node(monkey);
    }
    orr_entity_set(monkey->world, node, component, value);
}

static void change_world(Monkey *monkey) {
    OrrWorld *world = monkey->world;
    OrrEntity *node = &monkey->nodes[roll(monkey, NODES)], other = any_node(monkey);
    OrrComponent component = SCENE_HUD_CANVAS + roll(monkey, SCENE_HUD_STATE - SCENE_HUD_CANVAS);
    uint32_t choice = roll(monkey, 20);
    if (!orr_entity_alive(world, *node)) {
        bool is_topmost = !orr_entity_alive(world, other) || choice == 0;
        *node = scene_create_node(world, is_topmost ? scene_active(world) : other, NULL);
        hud_preset_apply(world, *node, roll(monkey, is_topmost ? 2 : HUD_PRESET_COUNT), "Té xt");
    } else if (choice == 0) {
        orr_entity_destroy(world, *node);
    } else if (choice < 3 && orr_entity_alive(world, other)) {
        orr_entity_move(world, *node, other, ORR_NO_ENTITY);
    } else if (choice < 6) {
        hud_set_visible(world, *node, choice > 3);
    } else if (choice < 8) {
        orr_entity_remove(world, *node, component);
    } else if (choice < 10) {
        hud_set_focus(world, *node);
    } else {
        change_field(monkey, *node, component);
    }
}

static void use(Monkey *monkey, Hud *hud, HudInput *input, HudEvents *events) {
    static const uint32_t strokes[] = {
        'a', 0xe9, KEY_BACKSPACE, KEY_LEFT | MOD_SHIFT | MOD_CTRL, KEY_DELETE, KEY_END};
    bool down = roll(monkey, 2);
    input->pressed = down && !input->down;
    input->down = down;
    input->moved = roll(monkey, 2);
    if (input->moved) {
        input->pointer[0] = (float)(WIDTH / 4.0 + roll(monkey, WIDTH / 2));
        input->pointer[1] = (float)(HEIGHT / 3.0 + roll(monkey, HEIGHT / 3));
    }
    input->wheel = input->pan = (float)roll(monkey, 3) - 1;
    input->command = roll(monkey, HUD_CANCEL + 1);
    input->strokes = &strokes[roll(monkey, ORR_COUNT(strokes))];
    input->stroke_count = 1;
    hud_interact(hud, input, events);
}

static void assert_same_boxes(const HudBoxes *kept, const HudBoxes *fresh) {
    assert_int_equal(kept->count, fresh->count);
    for (size_t i = 0; i < kept->count; i++) {
        assert_true(orr_entity_equal(kept->items[i].entity, fresh->items[i].entity));
        assert_memory_equal(&kept->items[i].rect, &fresh->items[i].rect, sizeof(HudRect));
    }
}

TEST(boxes_that_follow_marks_are_those_of_a_whole_layout_and_quads_are_finite) {
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    Monkey monkey = {.world = world_create(&(WorldDesc){registry, .seed = 1})};
    scene_create_root(monkey.world);
    scene_create_scene(monkey.world, NULL);
    Hud *hud = hud_create(monkey.world, NULL), *fresh = hud_create(monkey.world, NULL);
    HudInput input = {.has_pointer = true};
    HudEvents events = {0};
    for (int round = 0; round < ROUNDS; round++) {
        change_world(&monkey);
        hud_update(hud, WIDTH, HEIGHT);
        hud_update(fresh, WIDTH, HEIGHT + 1); // A new size lays out everything.
        hud_update(fresh, WIDTH, HEIGHT);
        assert_same_boxes(hud_boxes(hud), hud_boxes(fresh));
        const HudQuads *quads = hud_quads(hud);
        BASE_EACH (quad, quads) {
            assert_true(isfinite(quad->rect.at[0] + quad->rect.size[1] + quad->radius));
        }
        use(&monkey, hud, &input, &events);
    }
    assert_true(events.count > 20);
    base_array_free(&events);
    hud_destroy(hud);
    hud_destroy(fresh);
    world_destroy(monkey.world);
    world_registry_destroy(registry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_that_follow_marks_are_those_of_a_whole_layout_and_quads_are_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

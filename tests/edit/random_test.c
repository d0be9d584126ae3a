/// Thousands of random commands, valid or not, against what must hold after any of them.
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "edit/desk.h"
#include "edit/recovery.h"
#include "scene/transform.h"
#include "world/field.h"

typedef struct Monkey {
    Desk *desk;
    uint64_t random;
    size_t accepted;
} Monkey;

static uint32_t roll(Monkey *monkey, size_t limit) {
    return base_random_below(&monkey->random, limit);
}

/// Mostly a node, but sometimes anything at all.
static OrrEntity pick(Monkey *monkey, OrrComponent preferred) {
    const OrrWorld *world = monkey->desk->world;
    OrrEntity entity = ORR_NO_ENTITY;
    for (int tries = roll(monkey, 6) ? 100 : 1;
         tries > 0 && !orr_entity_get(world, entity, preferred); tries--) {
        entity = world_entity_at(world, roll(monkey, world_index_limit(world)));
    }
    return entity;
}

typedef union Member {
    float floats[16];
    uint32_t number;
    bool flag;
    OrrEntity entity;
    OrrBlob *blob;
} Member;

static Member invent(Monkey *monkey, const OrrField *field) {
    Member member = {0};
    for (uint32_t i = 0; i < world_type_floats(field->type); i++) {
        member.floats[i] = base_random_between(&monkey->random, -0.1f, 1.1f);
    }
    if (field->type == ORR_ENTITY) {
        member.entity = pick(
            monkey, orr_registry_find(orr_world_registry(monkey->desk->world), field->refers_to));
    } else if (field->type == ORR_NAME) {
        member.number = orr_name(roll(monkey, 2) ? "twin" : "é/[1]");
    } else if (field->type == ORR_TEXT) {
        member.blob = roll(monkey, 4) ? orr_blob_create("{\"a\": [1.50]}", 13) : NULL;
    } else if (field->type == ORR_BOOL) {
        member.flag = roll(monkey, 2);
    } else if (field->type == ORR_ENUM || field->type == ORR_U32) {
        member.number = roll(monkey, 4);
    }
    return member;
}

static void attempt(Monkey *monkey, const EditCommand *command) {
    monkey->accepted += edit_execute(monkey->desk->document, command, NULL);
}

static void change_a_field(Monkey *monkey) {
    OrrComponent component = 1 + roll(monkey, SCENE_COMPONENT_END - 1);
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(monkey->desk->world), component);
    if (desc->field_count == 0) {
        return;
    }
    const OrrField *field = &desc->fields[roll(monkey, desc->field_count)];
    OrrEntity target = pick(monkey, component);
    Member member = invent(monkey, field);
    static const EditKind list_kinds[] = {EDIT_SET_ITEM, EDIT_INSERT_ITEM, EDIT_REMOVE_ITEM};
    EditKind kind = field->list ? list_kinds[roll(monkey, ORR_COUNT(list_kinds))] : EDIT_SET;
    attempt(monkey, &(EditCommand){kind, &target, 1, .component = component, .field = field,
                                   .value = &member, .elements = roll(monkey, 8),
                                   .index = roll(monkey, 3), .gesture = roll(monkey, 3)});
    orr_blob_release(field->type == ORR_TEXT ? member.blob : NULL);
}

static void act(Monkey *monkey) {
    static const EditKind kinds[] = {
        EDIT_CREATE,   EDIT_CREATE,      EDIT_CREATE,         EDIT_PASTE,      EDIT_DUPLICATE,
        EDIT_GROUP,    EDIT_DELETE,      EDIT_COPY,           EDIT_CUT,        EDIT_REPARENT,
        EDIT_REPARENT, EDIT_RENAME,      EDIT_TRANSFORM,      EDIT_ADD,        EDIT_REMOVE,
        EDIT_RESET,    EDIT_SET_VISIBLE, EDIT_SET_LOCKED,     EDIT_SELECT,     EDIT_UNDO,
        EDIT_UNDO,     EDIT_REDO,        EDIT_CANCEL_GESTURE, EDIT_BEGIN_STEP, EDIT_END_STEP,
        EDIT_END_STEP,
    };
    const OrrWorld *world = monkey->desk->world;
    OrrEntity targets[3];
    SceneTransform transforms[3];
    for (int i = 0; i < 3; i++) {
        targets[i] = pick(monkey, SCENE_TRANSFORM);
        transforms[i] = SCENE_IDENTITY;
        transforms[i].translation[i] = transforms[i].rotation[i] = (float)roll(monkey, 9) - 4;
        transforms[i].scale[i] = (float)roll(monkey, 5) - 2;
    }
    EditCommand command = {kinds[roll(monkey, ORR_COUNT(kinds))], targets, .value = transforms};
    command.kind = roll(monkey, 60) ? command.kind : EDIT_IMPORT;
    command.kind =
        orr_world_entity_count(world) > 400 && roll(monkey, 2) ? EDIT_DELETE : command.kind;
    command.target_count = 1 + roll(monkey, 3);
    command.parent = roll(monkey, 3) ? pick(monkey, SCENE_TRANSFORM) : ORR_NO_ENTITY;
    command.before = roll(monkey, 2) ? orr_entity_last_child(world, command.parent) : ORR_NO_ENTITY;
    command.object = roll(monkey, EDIT_OBJECT_COUNT);
    command.on = roll(monkey, 2);
    command.mode = roll(monkey, 4);
    command.text = command.kind == EDIT_IMPORT   ? desk_rig_file()
                   : command.kind == EDIT_RENAME ? "twin"
                                                 : NULL;
    if (command.kind >= EDIT_ADD && command.kind <= EDIT_RESET) {
        command.component = 1 + roll(monkey, SCENE_COMPONENT_END - 1);
    }
    attempt(monkey, &command);
}

static void play(Monkey *monkey, int count) {
    for (int i = 0; i < count; i++) {
        (roll(monkey, 3) ? act : change_a_field)(monkey);
        EditSelection *selection = monkey->desk->selection;
        for (size_t j = 0; j < edit_selection_count(selection); j++) {
            assert_true(
                orr_entity_alive(monkey->desk->world, edit_selection_entities(selection)[j]));
        }
    }
    desk_run(monkey->desk, "create /last; undo; redo"); // Completes any open step.
}

TEST(undoing_all_and_redoing_all_restore_hash_and_order) {
    for (uint64_t seed = 1; seed <= TEST_SEEDS(8); seed++) {
        Monkey monkey = {desk_open(&(EditDocumentDesc){desk_rig_file(), .seed = seed}), seed};
        Desk *desk = monkey.desk;
        uint64_t first[] = {desk_hash(desk), desk_order(desk)};
        play(&monkey, 5000);
        assert_true(monkey.accepted > 2500);
        uint64_t edited[] = {desk_hash(desk), desk_order(desk)};
        size_t steps = edit_history_count(desk->history);
        for (size_t i = 0; i < steps; i++) {
            desk_run(desk, "undo");
        }
        assert_true(desk_hash(desk) == first[0] && desk_order(desk) == first[1]);
        assert_false(edit_document_modified(desk->document));
        desk_execute(desk, &(EditCommand){EDIT_JUMP, .index = steps});
        assert_true(desk_hash(desk) == edited[0] && desk_order(desk) == edited[1]);
        desk_close(desk);
    }
}

TEST(saving_and_reopening_gives_the_same_hash) {
    for (uint64_t seed = 1; seed <= TEST_SEEDS(8); seed++) {
        Monkey monkey = {desk_open(&(EditDocumentDesc){desk_rig_file(), .seed = seed}), seed};
        for (int round = 0; round < 10; round++) {
            const char *path = test_path(round % 2 ? "random.glb" : "random.gltf");
            play(&monkey, 200);
            desk_run(monkey.desk, "save \"%s\"", path);
            Desk *reopened = desk_open(&(EditDocumentDesc){path, .seed = seed * 100 + round});
            assert_int_equal(desk_hash(reopened), desk_hash(monkey.desk));
            // Every third round carries on from the file, and the rest from the same document.
            desk_close(round % 3 ? reopened : monkey.desk);
            monkey.desk = round % 3 ? monkey.desk : reopened;
        }
        desk_close(monkey.desk);
    }
}

/// Closes the document, and puts its journal back as a crash would have left it.
static void abandon(Desk *desk) {
    const char *folder =
        base_path_join(test_arena(), base_path_user(test_arena(), USER_STATE), "journals");
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), folder, &listing, NULL));
    assert_int_equal(listing.count, 1);
    const char *journal = base_path_join(test_arena(), folder, listing.entries[0].name);
    Buffer contents = {0};
    assert_true(base_file_read(journal, &contents, NULL));
    desk_close(desk);
    assert_true(base_file_write(journal, contents.data, contents.size, NULL));
    base_buffer_free(&contents);
}

TEST(recovering_the_journal_gives_the_same_hash) {
    const char *path = test_path("journalled.glb");
    for (uint64_t seed = 1; seed <= TEST_SEEDS(8); seed++) {
        Monkey monkey = {
            desk_open(&(EditDocumentDesc){desk_rig_file(), .seed = seed, .journal = true}), seed};
        for (int round = 0; round < 4; round++) {
            play(&monkey, 300);
            if (round % 2 == 0) {
                desk_run(monkey.desk, "save \"%s\"", path);
            }
            size_t halfway = edit_history_count(monkey.desk->history) / 2;
            desk_execute(monkey.desk, &(EditCommand){EDIT_JUMP, .index = halfway});
            play(&monkey, 300);
            uint64_t hash = desk_hash(monkey.desk);
            abandon(monkey.desk);

            Desk *desk = monkey.desk =
                desk_open(&(EditDocumentDesc){path, .seed = seed * 100 + round, .journal = true});
            EditRecovery *found;
            assert_int_equal(edit_recovery_find(test_arena(), path, &found), 1);
            assert_ok(edit_recovery_apply(desk->document, found, &desk->error), &desk->error);
            assert_int_equal(desk_hash(desk), hash);
        }
        desk_close(monkey.desk);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undoing_all_and_redoing_all_restore_hash_and_order),
        cmocka_unit_test(saving_and_reopening_gives_the_same_hash),
        cmocka_unit_test(recovering_the_journal_gives_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

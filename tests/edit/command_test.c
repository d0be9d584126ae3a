/// The queue, the history and the selection, as panels use them.
#include "base/log.h"
#include "edit/desk.h"
#include "scene/transform.h"

#include <string.h>

static Desk *open_with_siblings(void) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a; create /b; create /c; create /d");
    return desk;
}

TEST(a_command_keeps_its_targets_and_values_when_the_selection_changes) {
    Desk *desk = open_with_siblings();
    char name[] = "first";
    desk_run(desk, "select /a");
    edit_post_on_selection(desk->document, &(EditCommand){EDIT_RENAME, .text = name});
    name[0] = 'x';
    desk_run(desk, "select /b");
    script_row_invoke(desk->table, script_table_find(desk->table, "delete"), desk->document, NULL);
    desk_run(desk, "select /c");
    assert_int_equal(edit_drain(desk->document), 2);
    assert_string_equal(desk_run(desk, "tree"), "/first\n/c\n/d\n");
    desk_close(desk);
}

static void keep_message(void *user, LogLevel level, const char *message) {
    base_buffer_format(user, "%d %s\n", level, message);
}

TEST(the_queue_is_bounded_and_counts_what_goes_wrong) {
    Desk *desk = open_with_siblings();
    Buffer log = {0};
    base_log_add_sink(keep_message, &log);
    OrrEntity a = desk_find(desk, "/a");
    edit_post(desk->document, &(EditCommand){EDIT_DELETE, &a, 1});
    edit_post(desk->document, &(EditCommand){EDIT_CREATE, .parent = a});
    edit_post(desk->document, &(EditCommand){EDIT_NOTHING});
    edit_post(desk->document, &(EditCommand){EDIT_SCRIPT, .text = "tree", .table = desk->table});
    while (edit_post(desk->document, &(EditCommand){EDIT_END_GESTURE})) {
    }
    size_t taken = edit_drain(desk->document);
    EditQueueCounts counts = edit_queue_counts(desk->document);
    assert_int_equal(counts.posted, taken);
    assert_true(counts.waiting == 0 && counts.dropped == 1 && counts.unhandled == 1 &&
                counts.failed == 1);
    assert_contains(base_buffer_text(&log), "3 Create failed: the parent no longer exists\n");
    assert_contains(base_buffer_text(&log), "1 /b\n1 /c\n1 /d\n");
    base_log_remove_sink(keep_message, &log);
    base_buffer_free(&log);
    desk_close(desk);
}

TEST(a_command_that_fails_on_its_last_target_is_rolled_back_whole) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "add /a light; create /e; undo");
    uint64_t hash = desk_hash(desk);
    OrrEntity targets[] = {desk_find(desk, "/a"), desk_find(desk, "/b")};
    EditCommand command = {EDIT_SET,
                           targets,
                           2,
                           .component = SCENE_LIGHT,
                           .field = desk_field(desk, SCENE_LIGHT, "range"),
                           .value = &(float){5}};
    assert_false(edit_execute(desk->document, &command, &desk->error));
    assert_string_equal(desk->error.message, "b has no light");
    assert_int_equal(desk_hash(desk), hash);
    desk_run(desk, "redo; delete /e");
    desk_close(desk);
}

TEST(deleting_siblings_in_any_order_and_undoing_restores_their_order) {
    Desk *desk = open_with_siblings();
    uint64_t order = desk_order(desk);
    for (int code = 0; code < 256; code++) {
        int a = code & 3, b = code >> 2 & 3, c = code >> 4 & 3, d = code >> 6;
        desk_run(desk, "delete /%c /%c /%c /%c; undo", 'a' + a, 'a' + b, 'a' + c, 'a' + d);
        assert_int_equal(desk_order(desk), order);
        if ((1 << a | 1 << b | 1 << c | 1 << d) == 15) {
            desk_run(desk, "delete /%c; delete /%c; delete /%c; delete /%c; undo; undo; undo; undo",
                     'a' + a, 'a' + b, 'a' + c, 'a' + d);
            assert_int_equal(desk_order(desk), order);
        }
    }
    desk_close(desk);
}

TEST(setting_one_element_leaves_each_targets_others) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "set /a transform.scale 2 2 2; select /a /b");
    edit_post_on_selection(
        desk->document, &(EditCommand){EDIT_SET, .component = SCENE_TRANSFORM, .elements = 1 << 1,
                                       .field = desk_field(desk, SCENE_TRANSFORM, "scale"),
                                       .value = (float[]){9, 5, 9}});
    edit_drain(desk->document);
    assert_string_equal(desk_run(desk, "get /a transform.scale; get /b transform.scale"),
                        "[2,5,2]\n[1,5,1]\n");
    EditStep step = edit_history_step(desk->history, edit_history_count(desk->history) - 1);
    assert_string_equal(step.name, "Set transform.scale of 2 entities");
    assert_string_equal(step.children[1], "Set transform.scale of b");
    desk_close(desk);
}

TEST(list_items_are_inserted_set_and_removed) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "add /a mesh; set /a mesh.weights 1 2; select /a");
    EditCommand commands[] = {
        {EDIT_INSERT_ITEM, .index = SIZE_MAX},
        {EDIT_INSERT_ITEM, .index = 1, .value = &(float){7}},
        {EDIT_SET_ITEM, .index = 2, .value = &(float){8}},
        {EDIT_REMOVE_ITEM, .index = 0},
    };
    for (size_t i = 0; i < ORR_COUNT(commands); i++) {
        commands[i].component = SCENE_MESH;
        commands[i].field = desk_field(desk, SCENE_MESH, "weights");
        edit_post_on_selection(desk->document, &commands[i]);
    }
    edit_drain(desk->document);
    assert_string_equal(desk_run(desk, "get /a mesh.weights"), "[7,8,0]\n");
    desk_close(desk);
}

static void drag(Desk *desk, uint64_t gesture, int frames) {
    for (int frame = 1; frame <= frames; frame++) {
        SceneTransform transforms[2] = {SCENE_IDENTITY, SCENE_IDENTITY};
        transforms[0].translation[0] = transforms[1].translation[1] = (float)frame;
        edit_post_on_selection(desk->document, &(EditCommand){EDIT_TRANSFORM, .value = transforms,
                                                              .label = "Move", .gesture = gesture});
        edit_drain(desk->document);
    }
}

TEST(a_drag_is_one_step_of_one_size) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "select /a /b");
    uint64_t hash = desk_hash(desk);
    drag(desk, 1, 500);
    desk_execute(desk, &(EditCommand){EDIT_END_GESTURE, .gesture = 1});
    drag(desk, 1, 2);
    drag(desk, 2, 3);
    assert_int_equal(edit_history_count(desk->history), 7);
    assert_string_equal(edit_history_step(desk->history, 4).name, "Move");
    assert_in_range(edit_history_step(desk->history, 4).bytes, 1, 2000);
    assert_string_equal(desk_run(desk, "undo; undo; get /b transform.translation"), "[0,500,0]\n");
    desk_run(desk, "undo");
    assert_int_equal(desk_hash(desk), hash);
    desk_close(desk);
}

TEST(a_cancelled_drag_leaves_no_trace_and_keeps_what_could_be_redone) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "undo; select /a /b; save \"%s\"", test_path("drag.gltf"));
    uint64_t hash = desk_hash(desk);
    drag(desk, 1, 3);
    assert_true(edit_document_modified(desk->document));
    desk_execute(desk, &(EditCommand){EDIT_CANCEL_GESTURE});
    assert_int_equal(desk_hash(desk), hash);
    assert_false(edit_document_modified(desk->document));
    assert_true(scene_world_matrix(desk->world, desk_find(desk, "/a")).m30 == 0);
    assert_string_equal(desk_run(desk, "redo; tree"), "/a\n/b\n/c\n/d\n");
    desk_close(desk);
}

TEST(a_group_is_one_step_with_named_children) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "begin Tidy; delete /a; begin Inner; add /b light; end; create /e cube; end");
    EditStep step = edit_history_step(desk->history, 4);
    assert_string_equal(step.name, "Tidy");
    assert_int_equal(step.child_count, 3);
    assert_string_equal(step.children[0], "Delete a");
    assert_string_equal(step.children[1], "Add light to b");
    assert_string_equal(step.children[2], "Create e");
    assert_string_equal(desk_run(desk, "undo; tree"), "/a\n/b\n/c\n/d\n");
    desk_execute(desk, &(EditCommand){EDIT_JUMP, .index = 1});
    assert_string_equal(desk_run(desk, "tree"), "/a\n");
    desk_execute(desk, &(EditCommand){EDIT_JUMP, .index = 5});
    assert_string_equal(desk_run(desk, "tree"), "/b\n/c\n/d\n/e\n");
    desk_close(desk);
}

TEST(a_console_line_that_fails_leaves_no_group_open) {
    Desk *desk = open_with_siblings();
    EditCommand line = {EDIT_SCRIPT, .text = "begin Tidy; delete /a; delete /x; end",
                        .table = desk->table};
    assert_false(edit_execute(desk->document, &line, NULL));
    assert_string_equal(desk_run(desk, "delete /b; undo; tree"), "/b\n/c\n/d\n");
    desk_close(desk);
}

TEST(the_history_is_bounded_by_memory_and_keeps_the_newest) {
    Desk *desk = open_with_siblings();
    edit_history_set_limit(desk->history, 200000);
    for (int i = 1; i <= 3000; i++) {
        desk_run(desk, "set /a transform.translation.x %d", i);
    }
    size_t count = edit_history_count(desk->history);
    assert_in_range(count, 101, 2999);
    assert_in_range(edit_history_bytes(desk->history), 190000, 200000);
    desk_execute(desk, &(EditCommand){EDIT_JUMP, .index = 0});
    assert_int_equal(scene_world_matrix(desk->world, desk_find(desk, "/a")).m30, 3000 - count);
    assert_true(edit_document_modified(desk->document));
    desk_close(desk);
}

TEST(undoing_back_to_the_save_clears_the_modified_mark) {
    Desk *desk = desk_open(NULL);
    assert_false(edit_document_modified(desk->document));
    desk_run(desk, "create /a; save \"%s\"; rename /a b", test_path("mark.gltf"));
    assert_true(edit_document_modified(desk->document));
    desk_run(desk, "undo; rename /a a");
    assert_false(edit_document_modified(desk->document));
    desk_run(desk, "undo; create /other");
    assert_true(edit_document_modified(desk->document));
    desk_close(desk);
}

TEST(save_never_silently_overwrites_a_file_that_changed) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "save \"%s\"; save", test_path("shared.gltf"));
    assert_int_equal(edit_document_disk_state(desk->document), EDIT_DISK_SAME);
    test_write("shared.gltf", "theirs");
    assert_int_equal(edit_document_disk_state(desk->document), EDIT_DISK_CHANGED);
    assert_contains(desk_refuse(desk, "save"), "changed by another program");
    assert_false(edit_document_save(desk->document, test_path("./shared.gltf"), false, NULL));
    assert_string_equal(test_read(test_path("shared.gltf")), "theirs");
    desk_run(desk, "save --force");
    assert_int_equal(edit_document_disk_state(desk->document), EDIT_DISK_SAME);
    desk_close(desk);
}

static const char *selected(const Desk *desk) {
    const char *names = "";
    const OrrEntity *entities = edit_selection_entities(desk->selection);
    for (size_t i = 0; i < edit_selection_count(desk->selection); i++) {
        SceneLabel storage;
        names = base_arena_format(test_arena(), "%s%s ", names,
                                  scene_label(desk->world, entities[i], &storage));
    }
    return names;
}

TEST(the_selection_follows_steps_through_undo_and_redo) {
    Desk *desk = open_with_siblings();
    desk_run(desk, "select /c /a; duplicate /c /a");
    assert_string_equal(selected(desk), "a.001 c.001 ");
    desk_run(desk, "delete /a.001");
    assert_string_equal(selected(desk), "c.001 ");
    desk_run(desk, "select-none; undo");
    assert_string_equal(selected(desk), "a.001 c.001 ");
    desk_run(desk, "undo");
    assert_string_equal(selected(desk), "c a ");
    desk_run(desk, "redo");
    assert_string_equal(selected(desk), "a.001 c.001 ");
    desk_close(desk);
}

TEST(the_selection_keeps_its_order_and_tells_each_watch_what_changed) {
    Desk *desk = open_with_siblings();
    OrrEntity a = desk_find(desk, "/a"), b = desk_find(desk, "/b");
    EditSelectionWatch *eager = edit_selection_watch_create(desk->selection);
    EditSelectionWatch *lazy = edit_selection_watch_create(desk->selection);
    desk_run(desk, "select-all");
    assert_int_equal(edit_selection_watch_take(eager).count, 4);
    assert_int_equal(edit_selection_watch_take(eager).count, 0);

    edit_selection_change(desk->selection, EDIT_SELECT_TOGGLE, &b, 1);
    WorldMarks marks = edit_selection_watch_take(eager);
    assert_true(marks.count == 1 && marks.indices[0] == b.index);
    assert_false(edit_selection_has(desk->selection, b));
    edit_selection_change(desk->selection, EDIT_SELECT_ADD, &a, 1);
    assert_string_equal(selected(desk), "c d a ");
    assert_int_equal(edit_selection_watch_take(eager).count, 2); // The old active one, too.
    assert_int_equal(edit_selection_watch_take(lazy).count, 4);
    edit_selection_watch_destroy(eager);
    edit_selection_watch_destroy(lazy);
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_keeps_its_targets_and_values_when_the_selection_changes),
        cmocka_unit_test(the_queue_is_bounded_and_counts_what_goes_wrong),
        cmocka_unit_test(a_command_that_fails_on_its_last_target_is_rolled_back_whole),
        cmocka_unit_test(deleting_siblings_in_any_order_and_undoing_restores_their_order),
        cmocka_unit_test(setting_one_element_leaves_each_targets_others),
        cmocka_unit_test(list_items_are_inserted_set_and_removed),
        cmocka_unit_test(a_drag_is_one_step_of_one_size),
        cmocka_unit_test(a_cancelled_drag_leaves_no_trace_and_keeps_what_could_be_redone),
        cmocka_unit_test(a_group_is_one_step_with_named_children),
        cmocka_unit_test(a_console_line_that_fails_leaves_no_group_open),
        cmocka_unit_test(the_history_is_bounded_by_memory_and_keeps_the_newest),
        cmocka_unit_test(undoing_back_to_the_save_clears_the_modified_mark),
        cmocka_unit_test(save_never_silently_overwrites_a_file_that_changed),
        cmocka_unit_test(the_selection_follows_steps_through_undo_and_redo),
        cmocka_unit_test(the_selection_keeps_its_order_and_tells_each_watch_what_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

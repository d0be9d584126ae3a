/// A monkey uses the whole editor. Nothing may crash or leak, undoing everything must give the
/// first hash, and the journal must give the last.
///
/// Each seed is one sitting, in a process and a project of its own.
#define _GNU_SOURCE
#include "base/disk.h"
#include "base/hash.h"
#include "base/leaks.h"
#include "base/log.h"
#include "base/path.h"
#include "edit/history.h"
#include "edit/keys/keys.h"
#include "edit/state.h"
#include "editor/panels.h"
#include "faults/cage.h"
#include "faults/monkey.h"
#include "platform/process.h"
#include "world/field.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ACTIONS_TO_A_SITTING = 1000, ACTIONS_TO_A_CHECK = 100 };

static const char furniture[] =
    "create /box cube; add /box collider; create /ball sphere; pose /ball 2,0,0; create /sun light;"
    "create /house; brush /house/wall box add; pose . 0,0,-3 size=4,3,1;"
    "brush /house/door box subtract; pose . 0,0,-3 size=1,2,2;"
    "terrain-create /land flat samples=17 size=16; create /fire fire; import sign/sign.gltf;"
    "create /lamp; create /lamp/bulb light; create /lamp/shade cone; make-prefab lamp.gltf /lamp;"
    "create /menu menu; create /menu/start button;"
    "create-clip walk /box; key walk 0 /box transform.translation 0 0 0;"
    "key walk 1 /box transform.translation 1 0 0; save";

/// What the document was before any step.
typedef struct Start {
    uint64_t document; ///< Its token.
    uint64_t hash;
    const void *structs; ///< Differs once the game's have changed.
    bool files_have_moved;
} Start;

static EditDocument *own_document(const Monkey *monkey) {
    EditDocument *origin = editor_play(monkey->harness->editor)->document;
    return origin ? origin : harness_document(monkey->harness);
}

static const char *make_project(void) {
    const char *project = play_make_project("project");
    studio_write_sign(&(Studio){project}, "sign");
    assert_int_equal(chdir(project), 0);
    EditDocument *document = soak_open("main.gltf");
    OrrError error;
    assert_ok(soak_try(document, furniture, &error), &error);
    edit_document_close(document);
    return project;
}

static void open_editor(Monkey *monkey) {
    monkey->harness = harness_create(&(HarnessDesc){.journal = true});
    monkey_watch_commands(monkey);
    play_code_trust_folder(monkey->harness->editor, monkey->project);
    editor_open(monkey->harness->editor, monkey->project);
    monkey_settle(monkey);
}

static void execute(EditDocument *document, EditCommand command) {
    OrrError error;
    assert_ok(edit_execute(document, &command, &error), &error);
}

/// What the field refers to, by name.
static const char *name_targets(const OrrWorld *world, const OrrField *field, const void *value) {
    size_t count;
    const OrrEntity *targets = world_field_elements(field, value, &count);
    const char *names = "";
    for (size_t i = 0; i < count; i++) {
        SceneLabel storage;
        bool is_alive = orr_entity_alive(world, targets[i]);
        names = base_arena_format(test_arena(), "%s %s", names,
                                  is_alive ? scene_label(world, targets[i], &storage) : "none");
    }
    return names;
}

/// Prints what differs between two worlds of one registry.
static void compare(const OrrWorld *world, const OrrWorld *other) {
    const OrrRegistry *registry = orr_world_registry(world);
    OrrEntity root = scene_root(world), other_root = scene_root(other), twin = other_root;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        SceneLabel storage;
        const char *label = scene_label(world, each, &storage);
        for (OrrComponent component = 1; component <= world_registry_count(registry); component++) {
            const OrrComponentDesc *desc = orr_registry_get(registry, component);
            const void *a = orr_entity_get(world, each, component);
            const void *b = orr_entity_get(other, twin, component);
            if (desc->derived_from || desc->flags & ORR_COMPONENT_LOCAL) {
                continue;
            }
            if (!a != !b) {
                print_error("%s has %s %s\n", label, a ? "lost" : "gained", desc->name);
            }
            for (const OrrField *field = desc->fields;
                 a && b && field < desc->fields + desc->field_count; field++) {
                bool refers = field->type == ORR_ENTITY;
                const char *was = refers ? name_targets(world, field, a) : "";
                const char *is = refers ? name_targets(other, field, b) : "";
                if (refers ? strcmp(was, is) != 0 : !world_field_equal(field, a, b)) {
                    print_error("%s has another %s.%s%s%s%s\n", label, desc->name, field->name, was,
                                refers ? ", now" : "", is);
                }
            }
        }
        if (orr_entity_child_count(world, each) != orr_entity_child_count(other, twin)) {
            print_error("%s has other children\n", label);
            return;
        }
        twin = orr_entity_walk(other, twin, other_root);
    }
}

/// Recovers a copy of the journal into a second document, as the next editor would.
static void check_journal(Monkey *monkey, EditDocument *document) {
    assert_null(edit_document_protect(document));
    const char *journal = soak_journal(&monkey->arena, document->path);
    const char *copy = base_arena_format(&monkey->arena, "%s.journal", journal);
    Buffer contents = {0};
    assert_true(base_file_read(journal, &contents, NULL) &&
                base_file_write_unsynced(copy, contents.data, contents.size, NULL));
    base_buffer_free(&contents);
    EditRecovery *found;
    assert_int_equal(edit_recovery_find(&monkey->arena, document->path, &found), 1);
    OrrError error;
    EditDocumentDesc desc = {found->source, .registry = document->own_registry,
                             .project = document->project};
    EditDocument *next = edit_document_open(&desc, &error);
    if (!next && strstr(error.message, "there is no file")) {
        // It has deleted a buffer in spite of the warning. Saving must bring that back.
        assert_ok(edit_document_save(document, NULL, true, &error), &error);
        next = edit_document_open(&desc, &error);
        assert_ok(next, &error);
        edit_document_close(next);
        base_file_remove(copy, NULL);
        monkey_count(&monkey->report->outcomes, "deleted buffers saved again", 1);
        return;
    }
    assert_ok(next && edit_recovery_apply(next, found, &error), &error);
    size_t recovered = edit_history_position(next->history);
    edit_document_refresh(next);
    // A prefab's update stays undone while it can be redone, but the next editor has no such step.
    if (edit_history_position(document->history) < edit_history_count(document->history)) {
        execute(next, (EditCommand){EDIT_JUMP, .index = recovered});
    }
    if (soak_hash(next) != soak_hash(document)) {
        compare(document->world, next->world);
        fail_msg("the journal gives another scene");
    }
    edit_document_close(next);
    monkey_count(&monkey->report->outcomes, "journals recovered", 1);
}

static Start look_at(EditDocument *document) {
    const OrrRegistry *registry = document->own_registry;
    OrrComponent mover = orr_registry_find(registry, "mover");
    return (Start){document->token, soak_hash(document),
                   mover ? orr_registry_get(registry, mover)->fields : NULL,
                   document->paths.have_moved};
}

static void check(Monkey *monkey, Start *start) {
    monkey_note(monkey, "check the journal, and undo everything");
    EditDocument *document = own_document(monkey);
    if (document != harness_document(monkey->harness)) {
        editor_invoke(monkey->harness->editor, "stop");
        monkey_settle(monkey);
        document = own_document(monkey);
    }
    edit_history_complete(document->history);
    edit_playhead_stop(document);
    if (edit_document_modified(document)) {
        check_journal(monkey, document);
    }
    size_t position = edit_history_position(document->history);
    uint64_t last = soak_hash(document);
    execute(document, (EditCommand){EDIT_JUMP, .index = 0});
    Start now = look_at(document);
    // Redo doesn't bring back the values of a field that the game has since removed.
    bool redoes_all = !now.files_have_moved && now.structs == start->structs;
    // New structs, new paths and a history that has forgotten are no steps to be undone.
    bool is_comparable = redoes_all && now.document == start->document &&
                         (!position || edit_history_limit(document->history) > 64 << 20);
    if (is_comparable && now.hash != start->hash) {
        fail_msg("undoing %zu steps doesn't give the first hash", position);
    }
    monkey_count(&monkey->report->outcomes, "first hashes matched", is_comparable);
    monkey_count(&monkey->report->outcomes, "steps undone for that", is_comparable ? position : 0);
    monkey_count(&monkey->report->outcomes, "first hashes out of date", !is_comparable);
    *start = now;
    execute(document, (EditCommand){EDIT_JUMP, .index = position});
    if (redoes_all && soak_hash(document) != last) {
        fail_msg("redoing %zu steps doesn't give the last hash", position);
    }
}

static void sit(MonkeyReport *report, uint64_t seed, uint64_t length) {
    cage_enter(test_path(""));
    base_log_set_echo_level(getenv("ORRERY_SOAK_TRACE") ? LOG_WARNING : LOG_ERROR + 1);
    Monkey monkey = {.project = make_project(), .report = report};
    open_editor(&monkey);
    Start start = {0};
    for (uint64_t i = 1; i <= length; i++) {
        EditDocument *document = own_document(&monkey);
        if (document->token != start.document && !edit_history_count(document->history)) {
            start = look_at(document);
            monkey_count(&report->outcomes, "scenes opened", 1);
        }
        monkey_act(&monkey, base_random(&seed));
        Editor *editor = monkey.harness->editor;
        monkey_count(&report->outcomes, "actions during play",
                     editor_play(editor)->document != NULL);
        bool is_due = i % ACTIONS_TO_A_CHECK == 0 || i == length;
        if (is_due || editor_has_quit(editor)) {
            check(&monkey, &start);
        }
        // An empty scene, or one outside the project, has little to offer.
        bool has_strayed =
            is_due && i < length &&
            (!edit_document_path(own_document(&monkey)) || !editor_play(editor)->code.root);
        if (has_strayed || editor_has_quit(editor)) {
            harness_destroy(monkey.harness);
            open_editor(&monkey);
        }
    }
    monkey_note(&monkey, "close the editor");
    harness_destroy(monkey.harness);
    base_arena_free(&monkey.arena);
    base_map_free(&monkey.tried);
    base_arena_free(test_arena());
    const char *leaks = base_leaks_find();
    if (leaks) {
        fail_msg("it leaked %s", leaks);
    }
}

/// The child's exit status says how it went. It leaves by exit, so that the leak checker runs.
static bool has_passed(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    FolderListing listing;
    base_folder_list(test_arena(), test_path(""), &listing, NULL);
    for (size_t i = 0; i < listing.count; i++) {
        base_file_remove_all(test_path(listing.entries[i].name));
    }
    return status == 0;
}

TEST(the_cage_lets_nothing_out) {
    const char *inside = base_path_folder(test_arena(), test_write("inside/mine", "mine"));
    const char *outside = test_write("outside/theirs", "theirs");
    pid_t child = soak_fork();
    if (!child) {
        cage_enter(inside);
        Buffer contents = {0};
        ProcessResult result;
        assert_true(base_file_write("mine", "new", 3, NULL));
        assert_false(base_file_read(outside, &contents, NULL));
        assert_false(base_file_write(test_path("outside/new"), "new", 3, NULL));
        assert_false(base_file_remove(outside, NULL));
        assert_false(platform_process_run(&(ProcessDesc){(const char *[]){"true", NULL}}, &result,
                                          &(OrrError){0}));
        _exit(0);
    }
    assert_true(has_passed(child));
}

TEST(a_monkey_breaks_nothing) {
    MonkeyReport *report = soak_share(sizeof *report);
    for (const PanelDesc *const *kind = editor_built_in_panels; *kind; kind++) {
        monkey_count(&report->panels, (*kind)->name, 0);
    }
    size_t failures = 0;
    uint64_t left = soak_length(TEST_SEEDS(1000));
    for (uint64_t seed = soak_seed(); left; seed++) {
        uint64_t length = BASE_MIN(left, ACTIONS_TO_A_SITTING), first = report->action_count;
        left -= length;
        pid_t child = soak_fork();
        if (!child) {
            sit(report, seed, length);
            exit(0);
        }
        if (!has_passed(child)) {
            failures++;
            monkey_print_trail(report);
            printf("Failed after %" PRIu64 " actions. To replay: ORRERY_SOAK_SEED=%" PRIu64
                   " ORRERY_SOAK_LENGTH=%" PRIu64 " ORRERY_SOAK_TRACE=1 tools/soak monkey\n\n",
                   report->action_count - first, seed, length);
        }
    }
    printf("%" PRIu64 " actions.\n", report->action_count);
    monkey_print_coverage(report);
    assert_int_equal(failures, 0);
}

int main(void) {
    if (!cage_is_available()) {
        puts("The monkey needs Landlock, from Linux 5.19 on, to keep it in its folder.");
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cage_lets_nothing_out),
        cmocka_unit_test(a_monkey_breaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

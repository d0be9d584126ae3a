#include "editor/hierarchy_support.h"

#include "scene/library.h"

#include <stdlib.h>
#include <string.h>

Harness *hierarchy_open(const char *script) {
    return harness_create(&(HarnessDesc){.script = script, .panel = "Hierarchy"});
}

Harness *hierarchy_open_room(void) {
    Harness *harness = hierarchy_open("create /room; create /room/table cube;"
                                      "create /room/table/cup cylinder; create /room/chair cube;"
                                      "create /sun light; create /eye camera");
    edit_selection_clear(harness_selection(harness));
    driver_click(harness->driver, "Hierarchy/Expand All");
    return harness;
}

bool hierarchy_shows(Harness *harness, const char *label) {
    return driver_exists(harness->driver, base_arena_format(test_arena(), "Hierarchy/%s", label));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *hierarchy_selected(Harness *harness) {
    size_t count = edit_selection_count(harness_selection(harness));
    const OrrEntity *entities = edit_selection_entities(harness_selection(harness));
    const char **names = BASE_ARENA_NEW(test_arena(), const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        names[i] = scene_label(harness_world(harness), entities[i],
                               BASE_ARENA_NEW(test_arena(), SceneLabel, 1));
    }
    qsort(names, count, sizeof *names, compare_names);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        text = base_arena_format(test_arena(), "%s%s%s", text, i ? " " : "", names[i]);
    }
    return text;
}

const char *hierarchy_tree(Harness *harness) {
    char *text = base_arena_format(test_arena(), "%s", harness_run(harness, "tree"));
    for (char *end = strchr(text, '\n'); end; end = strchr(end, '\n')) {
        *end = ' ';
    }
    return text;
}

void hierarchy_add_nodes(Harness *harness, int count, bool nested) {
    OrrEntity parent = ORR_NO_ENTITY;
    for (int i = 0; i < count; i++) {
        OrrError error;
        EditCommand command = {EDIT_CREATE, .parent = parent,
                               .text = base_arena_format(test_arena(), "node %d", i)};
        assert_ok(edit_execute(harness_document(harness), &command, &error), &error);
        parent = nested ? edit_selection_active(harness_selection(harness)) : parent;
    }
    edit_selection_clear(harness_selection(harness));
    driver_settle(harness->driver);
}

#define _POSIX_C_SOURCE 200809L
#include "prefab/yard.h"

#include "base/file.h"
#include "prefab/prefab.h"

#include <string.h>
#include <unistd.h>

void yard_enter(void) {
    const char *folder = NULL;
    for (unsigned i = 0; !folder || base_file_info(folder).exists; i++) {
        folder = test_path(base_arena_format(test_arena(), "yard%u", i));
    }
    assert_true(base_folder_create(folder, NULL));
    assert_int_equal(chdir(folder), 0);
    yard_edit(NULL, "create /body cube; create /body/lid; create /body/lid/lamp light;"
                    "create /body/wheel; save cart.gltf");
}

Desk *yard_open(const char *path) {
    return desk_open(&(EditDocumentDesc){path});
}

const char *yard_edit(const char *path, const char *script) {
    Desk *desk = yard_open(path);
    const char *output = base_arena_format(test_arena(), "%s", desk_run(desk, "%s", script));
    desk_close(desk);
    return output;
}

void yard_check_reopens(Desk *desk, const char *path) {
    desk_run(desk, "save %s", path);
    Desk *again = yard_open(path);
    assert_string_equal(desk_run(again, "tree"), desk_run(desk, "tree"));
    assert_int_equal(prefab_hash(again->world), prefab_hash(desk->world));
    assert_int_equal(desk_order(again), desk_order(desk));
    assert_int_equal(orr_world_entity_count(again->world), orr_world_entity_count(desk->world));
    desk_close(again);
}

const char *yard_warnings(const char *path) {
    Desk *desk = yard_open(path);
    GltfTexts warnings = gltf_warnings(edit_document_file(desk->document));
    const char *text = "";
    for (size_t i = 0; i < warnings.count; i++) {
        text = base_arena_format(test_arena(), "%s%s\n", text, warnings.items[i]);
    }
    desk_close(desk);
    return text;
}

void yard_export(const char *path, const char *roots, const char *nodes) {
    char *text = base_arena_format(
        test_arena(), "{'asset':{'version':'2.0'},'scenes':[{'nodes':[%s]}],'nodes':[%s]}", roots,
        nodes);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    assert_true(base_file_write(path, text, strlen(text), NULL));
}

size_t yard_count_changed_lines(const char *before, const char *after) {
    size_t count = 0;
    while (*before || *after) {
        size_t a = strcspn(before, "\n"), b = strcspn(after, "\n");
        count += a != b || memcmp(before, after, a) != 0;
        before += a + (before[a] != 0);
        after += b + (after[b] != 0);
    }
    return count;
}

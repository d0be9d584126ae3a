/// Layouts as JSON. docs/ui.md gives the format.
#include "ui/dock_tree.h"

#include "base/json.h"
#include "base/version.h"

#include <math.h>
#include <string.h>

#define LAYOUT_VERSION 1
#define DEEPEST_SPLIT 64

static JsonValue *save_node(Arena *arena, const DockNode *node) {
    JsonValue *object = base_json_new(arena, JSON_OBJECT);
    if (node->children[0]) {
        base_json_set(arena, object, "split",
                      base_json_new_string(arena, node->vertical ? "vertical" : "horizontal"));
        base_json_set(arena, object, "share", base_json_new_float(arena, node->share));
        base_json_set(arena, object, "first", save_node(arena, node->children[0]));
        base_json_set(arena, object, "second", save_node(arena, node->children[1]));
        return object;
    }
    JsonValue *tabs = base_json_ensure(arena, object, "tabs", JSON_ARRAY);
    BASE_EACH (tab, &node->tabs) {
        JsonValue *entry = base_json_push(arena, tabs, base_json_new(arena, JSON_OBJECT));
        base_json_set(arena, entry, "panel",
                      base_json_new_string(arena, orr_name_text(tab->panel)));
        if (!tab->open || tab->panel == node->front) {
            base_json_set(arena, entry, tab->open ? "front" : "closed",
                          base_json_new_bool(arena, true));
        }
    }
    return object;
}

void ui_dock_save(const Dock *dock, Buffer *json) {
    Arena arena = {0};
    JsonValue *root = base_json_new(&arena, JSON_OBJECT);
    base_json_set(&arena, root, "version", base_json_new_integer(&arena, LAYOUT_VERSION));
    if (dock->windows.items[0].root) {
        base_json_set(&arena, root, "main", save_node(&arena, dock->windows.items[0].root));
    }
    JsonValue *floating = base_json_ensure(&arena, root, "floating", JSON_ARRAY);
    for (size_t i = 1; i < dock->windows.count; i++) {
        UiRect rect = dock->windows.items[i].rect;
        JsonValue *window = save_node(&arena, dock->windows.items[i].root);
        float numbers[] = {rect.x, rect.y, rect.width, rect.height};
        base_json_set(&arena, window, "rect", base_json_new_floats(&arena, numbers, 4));
        base_json_push(&arena, floating, window);
    }
    base_json_write_value(&(JsonWriter){.out = json}, root);
    base_arena_free(&arena);
}

static bool load_tabs(Dock *dock, const JsonValue *tabs, DockNode *stack, OrrError *error) {
    if (!base_json_is(tabs, JSON_ARRAY) || !base_json_count(tabs)) {
        return orr_fail(error, "needs a \"split\", or \"tabs\" with at least one panel");
    }
    for (uint32_t i = 0; i < base_json_count(tabs); i++) {
        const JsonValue *entry = base_json_at(tabs, i);
        const char *panel = base_json_string(base_json_get(entry, "panel"), "");
        if (!*panel) {
            return orr_fail(error, "tabs[%u] names no panel", i);
        }
        if (ui_dock_find(dock, orr_name(panel))) {
            return orr_fail(error, "tabs[%u]: \"%s\" is in the layout twice", i, panel);
        }
        DockTab tab = {orr_name(panel), !base_json_bool(base_json_get(entry, "closed"), false)};
        base_array_push(&stack->tabs, tab);
        if (tab.open && (!stack->front || base_json_bool(base_json_get(entry, "front"), false))) {
            stack->front = tab.panel;
        }
    }
    return true;
}

/// `node` is already in the dock, which frees it whatever happens.
static bool load_node(Dock *dock, const JsonValue *object, DockNode *node, int depth,
                      OrrError *error) {
    const char *split = base_json_string(base_json_get(object, "split"), NULL);
    if (!split) {
        return load_tabs(dock, base_json_get(object, "tabs"), node, error);
    }
    double share = base_json_number(base_json_get(object, "share"), -1);
    node->vertical = strcmp(split, "vertical") == 0;
    if (!node->vertical && strcmp(split, "horizontal") != 0) {
        return orr_fail(error, "\"split\" must be \"horizontal\" or \"vertical\"");
    }
    if (share < 0 || share > 1) {
        return orr_fail(error, "\"share\" must be a number from 0 to 1");
    }
    if (depth == DEEPEST_SPLIT) {
        return orr_fail(error, "splits are nested too deeply");
    }
    node->share = (float)share;
    for (size_t i = 0; i < 2; i++) {
        const char *key = i ? "second" : "first";
        node->children[i] = ui_dock_node_create(node);
        if (!load_node(dock, base_json_get(object, key), node->children[i], depth + 1, error)) {
            return base_error_prefix(error, "%s", key);
        }
    }
    return true;
}

static bool load_layout(Dock *dock, const JsonValue *root, OrrError *error) {
    int64_t version = base_json_integer(base_json_get(root, "version"), 0);
    if (version < 1) {
        return orr_fail(error, "the layout has no \"version\"");
    }
    if (!base_version_check((double)version, LAYOUT_VERSION, error)) {
        return false;
    }
    const JsonValue *main_area = base_json_get(root, "main");
    if (main_area) {
        dock->windows.items[0].root = ui_dock_node_create(NULL);
        if (!load_node(dock, main_area, dock->windows.items[0].root, 0, error)) {
            return base_error_prefix(error, "main");
        }
    }
    const JsonValue *floating = base_json_get(root, "floating");
    for (uint32_t i = 0; i < base_json_count(floating); i++) {
        const JsonValue *object = base_json_at(floating, i);
        float rect[4];
        if (!base_json_floats(base_json_get(object, "rect"), rect, 4)) {
            return orr_fail(error, "floating[%u]: \"rect\" must be four numbers", i);
        }
        DockWindow window = {ui_dock_node_create(NULL), {rect[0], rect[1], rect[2], rect[3]}};
        base_array_push(&dock->windows, window);
        if (!load_node(dock, object, window.root, 0, error)) {
            return base_error_prefix(error, "floating[%u]", i);
        }
    }
    return true;
}

bool ui_dock_load(Dock *dock, const char *json, size_t size, OrrError *error) {
    Arena arena = {0};
    Dock *loaded = ui_dock_create();
    const JsonValue *root = base_json_parse(&arena, json, size, error);
    bool ok = root && load_layout(loaded, root, error);
    if (ok) {
        Dock old = *dock;
        *dock = (Dock){loaded->windows, old.focused, old.revision + 1};
        *loaded = old;
    }
    ui_dock_destroy(loaded);
    base_arena_free(&arena);
    return ok;
}

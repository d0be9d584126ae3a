#include "ui/dock_tree.h"

#define DEFAULT_SHARE 0.25f

Dock *ui_dock_create(void) {
    Dock *dock = BASE_NEW(MEMORY_EDITOR, Dock);
    base_array_push(&dock->windows, (DockWindow){0});
    return dock;
}

DockNode *ui_dock_node_create(DockNode *parent) {
    DockNode *node = BASE_NEW(MEMORY_EDITOR, DockNode);
    node->parent = parent;
    return node;
}

static void destroy_node(DockNode *node) {
    if (node) {
        destroy_node(node->children[0]);
        destroy_node(node->children[1]);
        base_array_free(&node->tabs);
        base_free(node);
    }
}

void ui_dock_destroy(Dock *dock) {
    if (!dock) {
        return;
    }
    BASE_EACH (window, &dock->windows) {
        destroy_node(window->root);
    }
    base_array_free(&dock->windows);
    base_free(dock);
}

bool ui_dock_node_shows(const DockNode *node) {
    return node && (node->front || ui_dock_node_shows(node->children[0]) ||
                    ui_dock_node_shows(node->children[1]));
}

static DockTab *find_tab(const DockNode *stack, OrrName panel) {
    BASE_EACH (tab, &stack->tabs) {
        if (tab->panel == panel) {
            return tab;
        }
    }
    return NULL;
}

static DockNode *find_under(DockNode *node, OrrName panel) {
    if (!node || find_tab(node, panel)) {
        return node;
    }
    DockNode *found = find_under(node->children[0], panel);
    return found ? found : find_under(node->children[1], panel);
}

DockNode *ui_dock_find(const Dock *dock, OrrName panel) {
    DockNode *found = NULL;
    for (size_t i = 0; !found && i < dock->windows.count; i++) {
        found = find_under(dock->windows.items[i].root, panel);
    }
    return found;
}

static size_t window_of(const Dock *dock, const DockNode *node) {
    while (node->parent) {
        node = node->parent;
    }
    size_t index = 0;
    while (dock->windows.items[index].root != node) {
        index++;
    }
    return index;
}

/// Puts `replacement` where `node` is in its tree.
static void replace_node(Dock *dock, const DockNode *node, DockNode *replacement) {
    DockNode *parent = node->parent;
    if (parent) {
        parent->children[parent->children[1] == node] = replacement;
    } else {
        dock->windows.items[window_of(dock, node)].root = replacement;
    }
    if (replacement) {
        replacement->parent = parent;
    }
}

static void remove_stack(Dock *dock, DockNode *stack) {
    DockNode *split = stack->parent;
    size_t window = window_of(dock, stack);
    if (split) {
        replace_node(dock, split, split->children[split->children[0] == stack]);
        base_free(split);
    } else if (window > 0) {
        base_array_remove(&dock->windows, window);
    } else {
        replace_node(dock, stack, NULL);
    }
    destroy_node(stack);
}

/// If it was in front, the next open tab takes over, or else the one before.
static void close_tab(DockNode *stack, DockTab *closing) {
    closing->open = false;
    if (stack->front != closing->panel) {
        return;
    }
    stack->front = 0;
    BASE_EACH (tab, &stack->tabs) {
        stack->front = tab->open ? tab->panel : stack->front;
        if (tab->open && tab > closing) {
            break;
        }
    }
}

static void remove_tab(Dock *dock, OrrName panel) {
    DockNode *stack = ui_dock_find(dock, panel);
    if (stack) {
        DockTab *tab = find_tab(stack, panel);
        close_tab(stack, tab);
        base_array_remove(&stack->tabs, (size_t)(tab - stack->tabs.items));
        if (!stack->tabs.count) {
            remove_stack(dock, stack);
        }
    }
}

static DockNode *add_tab(Dock *dock, DockNode *stack, OrrName panel, OrrName before) {
    const DockTab *next = find_tab(stack, before);
    size_t index = next ? (size_t)(next - stack->tabs.items) : stack->tabs.count;
    base_array_insert(&stack->tabs, index, (DockTab){panel, true});
    stack->front = panel;
    dock->revision++;
    return stack;
}

/// A tab of the stack other than `panel`, by which to find it again once that has gone.
static OrrName other_tab(const DockNode *stack, OrrName panel) {
    BASE_EACH (tab, &stack->tabs) {
        if (tab->open && tab->panel != panel) {
            return tab->panel;
        }
    }
    return 0;
}

void ui_dock_stack(Dock *dock, OrrName panel, OrrName target, OrrName before) {
    target = target == panel ? other_tab(ui_dock_find(dock, panel), panel) : target;
    if (target && before != panel) {
        remove_tab(dock, panel);
        add_tab(dock, ui_dock_find(dock, target), panel, before);
    }
}

static void split_node(Dock *dock, DockNode *node, DockNode *added, DockSide side, float share) {
    bool first = side == DOCK_LEFT || side == DOCK_TOP;
    share = share > 0 && share < 1 ? share : DEFAULT_SHARE;
    DockNode *split = ui_dock_node_create(NULL);
    replace_node(dock, node, split);
    split->vertical = side == DOCK_TOP || side == DOCK_BOTTOM;
    split->share = first ? share : 1 - share;
    split->children[first] = node;
    split->children[!first] = added;
    node->parent = added->parent = split;
}

/// The stack that is reached by taking the larger part of each split.
static DockNode *central_stack(DockNode *node) {
    while (node->children[0]) {
        bool larger = node->share < 0.5f;
        node = node->children[ui_dock_node_shows(node->children[larger]) ? larger : !larger];
    }
    return node;
}

void ui_dock_place(Dock *dock, const char *panel, const char *target, DockSide side, float share) {
    OrrName name = orr_name(panel);
    OrrName beside = target && ui_dock_is_open(dock, target) ? orr_name(target) : 0;
    if (beside == name) {
        beside = other_tab(ui_dock_find(dock, name), name);
        if (!beside) {
            return;
        }
    }
    remove_tab(dock, name);
    DockNode *node = beside ? ui_dock_find(dock, beside) : dock->windows.items[0].root;
    if (!node) {
        dock->windows.items[0].root = add_tab(dock, ui_dock_node_create(NULL), name, 0);
    } else if (side == DOCK_CENTER) {
        add_tab(dock, central_stack(node), name, 0);
    } else {
        split_node(dock, node, add_tab(dock, ui_dock_node_create(NULL), name, 0), side, share);
    }
}

void ui_dock_float(Dock *dock, const char *panel, UiRect rect) {
    remove_tab(dock, orr_name(panel));
    DockNode *stack = add_tab(dock, ui_dock_node_create(NULL), orr_name(panel), 0);
    base_array_push(&dock->windows, (DockWindow){stack, rect});
}

void ui_dock_close(Dock *dock, const char *panel) {
    if (ui_dock_is_open(dock, panel)) {
        OrrName name = orr_name(panel);
        DockNode *stack = ui_dock_find(dock, name);
        close_tab(stack, find_tab(stack, name));
        dock->focused = dock->focused == name ? stack->front : dock->focused;
        dock->revision++;
    }
}

void ui_dock_focus(Dock *dock, OrrName panel) {
    DockNode *stack = ui_dock_find(dock, panel);
    size_t index = window_of(dock, stack);
    dock->revision += stack->front != panel;
    find_tab(stack, panel)->open = true;
    stack->front = dock->focused = panel;
    if (index > 0) {
        DockWindow window = dock->windows.items[index];
        base_array_remove(&dock->windows, index);
        base_array_push(&dock->windows, window);
    }
}

void ui_dock_show(Dock *dock, const char *panel) {
    if (!ui_dock_find(dock, orr_name(panel))) {
        ui_dock_float(dock, panel, (UiRect){0});
    }
    ui_dock_focus(dock, orr_name(panel));
}

bool ui_dock_is_open(const Dock *dock, const char *panel) {
    const DockNode *stack = ui_dock_find(dock, orr_name(panel));
    return stack && find_tab(stack, orr_name(panel))->open;
}

bool ui_dock_is_visible(const Dock *dock, const char *panel) {
    const DockNode *stack = ui_dock_find(dock, orr_name(panel));
    return stack && stack->front == orr_name(panel);
}

const char *ui_dock_focused(const Dock *dock) {
    const char *panel = orr_name_text(dock->focused);
    return dock->focused && ui_dock_is_visible(dock, panel) ? panel : NULL;
}

/// Counts `*index` down through the open tabs.
static OrrName nth_panel(const DockNode *node, size_t *index) {
    if (!node) {
        return 0;
    }
    BASE_EACH (tab, &node->tabs) {
        if (tab->open && (*index)-- == 0) {
            return tab->panel;
        }
    }
    OrrName found = nth_panel(node->children[0], index);
    return found ? found : nth_panel(node->children[1], index);
}

const char *ui_dock_panel(const Dock *dock, size_t index) {
    BASE_EACH (window, &dock->windows) {
        OrrName panel = nth_panel(window->root, &index);
        if (panel) {
            return orr_name_text(panel);
        }
    }
    return NULL;
}

uint64_t ui_dock_revision(const Dock *dock) {
    return dock->revision;
}

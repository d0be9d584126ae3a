#include "editor/viewport/tool.h"

#include "ui/popup.h"
#include "ui/widgets.h"

#define EACH_TOOL(tool)                                                                            \
    for (const ViewportToolDesc *const *(tool) = viewport_tools; *(tool); (tool)++)

Viewport *viewport_current(Editor *editor) {
    ScriptCall call = {.row = script_table_find(editor_commands(editor), "tool-select")};
    return call.row ? editor_call_panel(&call)->state : NULL;
}

const ViewportToolDesc *viewport_tool(const Viewport *view) {
    return viewport_shared(view)->tool_in_use;
}

void *viewport_tool_state(const Viewport *view, const ViewportToolDesc *tool) {
    ViewportShared *shared = viewport_shared(view);
    size_t index = 0;
    while (viewport_tools[index] != tool) {
        BASE_ASSERT(viewport_tools[index]);
        index++;
    }
    base_array_resize(&shared->tool_states, BASE_MAX(shared->tool_states.count, index + 1));
    void **state = &shared->tool_states.items[index];
    *state = *state ? *state : base_alloc(MEMORY_EDITOR, tool->state_size);
    return *state;
}

void viewport_tools_abandon(Viewport *view) {
    const ViewportToolDesc *tool = viewport_tool(view);
    if (view->gesture == VIEWPORT_USING_TOOL) {
        view->gesture = VIEWPORT_CANCELLED;
        if (tool && tool->use) {
            tool->use(view, viewport_tool_state(view, tool), &(ViewportPointer){.cancelled = true});
        }
    }
}

void viewport_tool_choose(Viewport *view, const ViewportToolDesc *tool) {
    const ViewportToolDesc *old = viewport_tool(view);
    if (old == tool) {
        return;
    }
    viewport_tools_abandon(view);
    if (old && old->leave) {
        old->leave(view, viewport_tool_state(view, old));
    }
    viewport_shared(view)->tool_in_use = tool;
    editor_request_redraw(view->panel->editor);
}

void viewport_tools_close(Viewport *view) {
    ViewportShared *shared = viewport_shared(view);
    viewport_tool_choose(view, NULL);
    for (size_t i = 0; i < shared->tool_states.count; i++) {
        void *state = shared->tool_states.items[i];
        if (state && viewport_tools[i]->close) {
            viewport_tools[i]->close(state);
        }
        base_free(state);
    }
    base_array_free(&shared->tool_states);
}

static bool is_in_use(const ScriptCall *call) {
    return viewport_tool(editor_call_panel(call)->state) == viewport_tools[call->row->variant];
}

static bool choose(const ScriptCall *call) {
    viewport_tool_choose(editor_call_panel(call)->state, viewport_tools[call->row->variant]);
    return true;
}

void viewport_tools_add_commands(Panel *first) {
    for (int i = 0; viewport_tools[i]; i++) {
        ScriptRow row = viewport_tools[i]->row;
        row.run = choose;
        row.checked = is_in_use;
        row.variant = i;
        if (row.name) {
            script_table_add(editor_commands(first->editor), &row, 1, first);
        }
    }
}

void viewport_tools_buttons(Viewport *view) {
    /// What the bar must have left for the view's own menus.
    enum { RESERVED_WIDTH = 196 };
    Ui *ui = view->panel->ui;
    UiRect bar = ui_available(ui);
    bool is_first = true;
    EACH_TOOL(tool) {
        UiRect last = ui_last_item(ui).rect;
        if ((*tool)->no_button || last.x + last.width + RESERVED_WIDTH > bar.x + bar.width) {
            continue;
        }
        if (is_first) {
            ui_divider(ui);
        } else {
            ui_same_line(ui);
        }
        is_first = false;
        editor_tool_button(view->panel->editor, (*tool)->row.name);
    }
}

void viewport_tools_strip(Viewport *view, UiRect *rect) {
    const ViewportToolDesc *tool = viewport_tool(view);
    Ui *ui = view->panel->ui;
    if (!tool || !tool->options) {
        return;
    }
    ui_next_rect(ui, ui_cut_top(rect, UI_BAR_HEIGHT));
    ui_begin_region(ui, "Tool", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    ui_icon(ui, tool->row.icon, UI_COLOR_ACCENT);
    tool->options(view, viewport_tool_state(view, tool));
    ui_end_region(ui);
}

static ViewportPointer read_pointer(Viewport *view, bool hovered) {
    Ui *ui = view->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    ViewportPointer pointer = {mouse->position,
                               .hovered = hovered && view->gesture == VIEWPORT_IDLE};
    if (view->gesture == VIEWPORT_USING_TOOL) {
        pointer.pressed = mouse->pressed[MOUSE_LEFT];
        pointer.position = pointer.pressed ? mouse->pressed_at[MOUSE_LEFT] : mouse->position;
        pointer.dragged = mouse->dragged[MOUSE_LEFT];
        pointer.cancelled =
            (ui_pending_key(ui) & ~(Chord)MOD_ALL) == KEY_ESCAPE || mouse->pressed[MOUSE_RIGHT];
        pointer.released = !pointer.cancelled && !mouse->down[MOUSE_LEFT];
        pointer.held = !pointer.cancelled && !pointer.released;
        view->gesture = pointer.cancelled ? VIEWPORT_CANCELLED : view->gesture;
    }
    pointer.ray = viewport_lens_ray(&view->lens, viewport_vector(pointer.position));
    return pointer;
}

ViewportPointer viewport_tools_use(Viewport *view, bool hovered) {
    Ui *ui = view->panel->ui;
    const ViewportToolDesc *tool = viewport_tool(view);
    ViewportPointer pointer = read_pointer(view, hovered);
    bool listens = ui_has_keyboard(ui) || (hovered && !ui_is_typing(ui) && !ui_any_popup_open(ui));
    if (tool && view->gesture == VIEWPORT_IDLE && listens && ui_pending_key(ui) == KEY_ESCAPE) {
        ui_consume_key(ui);
        if (!tool->escape || !tool->escape(view, viewport_tool_state(view, tool))) {
            viewport_tool_choose(view, tool = NULL);
        }
    }
    if (tool && tool->use) {
        tool->use(view, viewport_tool_state(view, tool), &pointer);
    }
    if (view->gesture == VIEWPORT_USING_TOOL || pointer.cancelled) {
        ui_consume_key(ui); // No shortcut may change the scene or the tool under a drag.
        view->gesture = ui_mouse(ui)->down[MOUSE_LEFT] ? view->gesture : VIEWPORT_IDLE;
    }
    EACH_TOOL(each) {
        if ((*each)->guides) {
            (*each)->guides(view, viewport_tool_state(view, *each));
        }
    }
    return pointer;
}

void viewport_tools_draw(Viewport *view, const ViewportPointer *pointer) {
    const ViewportToolDesc *tool = viewport_tool(view);
    EACH_TOOL(each) {
        if ((*each)->overlay) {
            (*each)->overlay(view, viewport_tool_state(view, *each));
        }
    }
    if (tool && tool->draw) {
        tool->draw(view, viewport_tool_state(view, tool), pointer);
    }
}

OrrEntity viewport_tools_pick(Viewport *view, UiPoint point) {
    viewport_picture_refine(&view->picture);
    RenderHit hit = viewport_picture_pick(&view->picture, point, RENDER_PICK_LOCKED);
    OrrEntity node = ORR_NO_ENTITY;
    EACH_TOOL(tool) {
        if (!node.index && (*tool)->pick) {
            node = (*tool)->pick(view, viewport_tool_state(view, *tool), point, hit);
        }
    }
    return node;
}

void viewport_tools_pick_within(Viewport *view, UiRect marquee, EntityArray *nodes) {
    EACH_TOOL(tool) {
        if ((*tool)->pick_within) {
            (*tool)->pick_within(view, viewport_tool_state(view, *tool), marquee, nodes);
        }
    }
}

bool viewport_tools_drop(Viewport *view, OrrEntity entity) {
    EACH_TOOL(tool) {
        if ((*tool)->drop && (*tool)->drop(view, viewport_tool_state(view, *tool), entity)) {
            return true;
        }
    }
    return false;
}

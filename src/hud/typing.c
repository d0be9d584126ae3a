/// Editing the one line of a text box.
#include "base/utf8.h"
#include "hud/turn.h"
#include "platform/event.h"

#include <string.h>

typedef struct Editor {
    HudTurn *turn;
    const HudBox *box;
    size_t caret, mark;
    bool changed;
} Editor;

bool hud_is_text_box(const OrrWorld *world, OrrEntity entity) {
    const OrrHudWidget *widget = orr_entity_get(world, entity, SCENE_HUD_WIDGET);
    return widget && widget->kind == ORR_WIDGET_TEXT_BOX &&
           orr_entity_get(world, entity, SCENE_HUD_LABEL);
}

bool hud_is_typing(const OrrWorld *world) {
    return hud_is_text_box(world, hud_state(world).focused);
}

const HudBox *hud_typing_box(const HudTurn *turn) {
    OrrEntity focused = turn->state.focused;
    return hud_is_text_box(turn->hud->world, focused) ? hud_find(turn->hud, focused) : NULL;
}

static const char *text_of(const Editor *editor) {
    return orr_blob_data(hud_parts(editor->turn->hud, editor->box).label->text);
}

static const HudTextLayout *layout_of(const Editor *editor) {
    Hud *hud = editor->turn->hud;
    HudParts parts = hud_parts(hud, editor->box);
    HudTextDesc desc = hud_label_desc(hud, &parts, 0);
    return hud_text_layout(hud_text(hud), &desc);
}

/// The game may have replaced the text since the offset was stored.
static size_t within(const char *text, size_t offset) {
    offset = BASE_MIN(offset, strlen(text));
    while (offset && base_utf8_continues(text[offset])) {
        offset--;
    }
    return offset;
}

void hud_copy_selection(const OrrWorld *world, Buffer *text) {
    SceneHudState state = hud_state(world);
    if (hud_is_text_box(world, state.focused)) {
        const OrrHudLabel *label = orr_entity_get(world, state.focused, SCENE_HUD_LABEL);
        const char *all = orr_blob_data(label->text);
        size_t from = within(all, BASE_MIN(state.caret, state.mark));
        base_buffer_append(text, all + from, within(all, BASE_MAX(state.caret, state.mark)) - from);
    }
}

static Editor begin(HudTurn *turn, const HudBox *box) {
    Editor editor = {turn, box};
    editor.caret = within(text_of(&editor), turn->state.caret);
    editor.mark = within(text_of(&editor), turn->state.mark);
    return editor;
}

/// Scrolls the line by as little as keeps the caret in the box.
static void end(const Editor *editor) {
    SceneHudState *state = &editor->turn->state;
    const HudTextLayout *layout = layout_of(editor);
    float width = editor->box->content.size[0];
    float x = hud_text_caret(layout, width, editor->caret).x;
    float excess = fmaxf(hud_text_metrics(layout).width - width, 0);
    state->text_scroll = hud_clamp(hud_clamp(state->text_scroll, -excess, excess), x - width, x);
    state->caret = (uint32_t)editor->caret;
    state->mark = (uint32_t)editor->mark;
    if (editor->changed) {
        hud_announce(editor->turn, editor->box->entity);
    }
}

/// Puts `bytes` in place of the selection, unless that would make the text longer than its limit.
static void replace(Editor *editor, const char *bytes, size_t size) {
    const char *old = text_of(editor);
    size_t from = BASE_MIN(editor->caret, editor->mark), to = BASE_MAX(editor->caret, editor->mark);
    Buffer text = {0};
    base_buffer_format(&text, "%.*s%.*s%s", (int)from, old, (int)size, bytes, old + to);
    size_t characters = 0;
    for (size_t i = 0; i < text.size; i++) {
        characters += !base_utf8_continues(text.data[i]);
    }
    Hud *hud = editor->turn->hud;
    if (size ? characters <= hud_parts(hud, editor->box).widget->limit : from != to) {
        hud_set_text(hud->world, editor->box->entity, base_buffer_text(&text));
        editor->caret = editor->mark = from + size;
        editor->changed = true;
    }
    base_buffer_free(&text);
}

static size_t step(const Editor *editor, int direction, bool by_word) {
    return by_word ? hud_text_step_word(text_of(editor), editor->caret, direction)
                   : hud_text_step(layout_of(editor), editor->caret, direction);
}

static void strike(Editor *editor, Chord chord) {
    Key key = chord & ~MOD_ALL;
    bool by_word = chord & MOD_CTRL, selects = chord & MOD_SHIFT;
    bool has_selection = editor->caret != editor->mark;
    int direction = key == KEY_LEFT || key == KEY_BACKSPACE || key == KEY_HOME ? -1 : 1;
    if (key == KEY_BACKSPACE || key == KEY_DELETE) {
        editor->caret = has_selection ? editor->caret : step(editor, direction, by_word);
        replace(editor, "", 0);
    } else if (key == KEY_HOME || key == KEY_END || key == KEY_LEFT || key == KEY_RIGHT) {
        if (key == KEY_HOME || key == KEY_END) {
            editor->caret = direction < 0 ? 0 : strlen(text_of(editor));
        } else if (selects || !has_selection) {
            editor->caret = step(editor, direction, by_word);
        } else if ((editor->mark < editor->caret) == (direction < 0)) {
            editor->caret = editor->mark;
        }
        editor->mark = selects ? editor->mark : editor->caret;
    } else if (chord == (MOD_CTRL | 'a')) {
        editor->mark = 0;
        editor->caret = strlen(text_of(editor));
    } else if (chord == (MOD_CTRL | 'x')) {
        replace(editor, "", 0);
    } else if (chord >= ' ' && chord != 0x7f && chord < KEY_ESCAPE) {
        char bytes[4];
        replace(editor, bytes, base_utf8_encode(chord, bytes));
    }
}

void hud_type(HudTurn *turn, const HudBox *box) {
    Editor editor = begin(turn, box);
    for (size_t i = 0; i < turn->input->stroke_count; i++) {
        strike(&editor, turn->input->strokes[i]);
    }
    end(&editor);
}

void hud_place_caret(HudTurn *turn, const HudBox *box, float x, bool selects) {
    Editor editor = begin(turn, box);
    editor.caret = hud_text_hit(layout_of(&editor), box->content.size[0],
                                x - box->content.at[0] + turn->state.text_scroll, 1);
    editor.mark = selects ? editor.mark : editor.caret;
    end(&editor);
}

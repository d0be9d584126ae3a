#include "ui/typing.h"

#include "base/utf8.h"
#include "platform/window.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

#define BLINK_SECONDS 0.53
/// Then the caret stays lit, so that an idle editor draws nothing.
#define BLINK_COUNT 10

bool ui_typing_claim(Ui *ui, UiId id, const char *text, bool wanted) {
    Typing *typing = &ui->typing;
    wanted |= ui->next.focus || typing->next == id;
    ui->next.focus = false;
    if (ui->scope->disabled) {
        typing->id = typing->id == id ? 0 : typing->id;
        return false;
    }
    base_array_push(&ui->fields, (FieldStop){id, ui->scope->popup});
    if (wanted && !typing->id) {
        if (!ui->last.item.visible) {
            ui_reveal_item(ui);
        }
        ui_editor_reset(&typing->editor, text);
        typing->original.size = typing->composition.size = 0;
        base_buffer_append_text(&typing->original, text);
        typing->id = id;
        typing->next = 0;
        typing->scroll = (UiPoint){0, 0};
        typing->recentre = true;
        typing->began = typing->leaving = typing->selecting = false;
    } else if (wanted && typing->id != id) {
        typing->leaving = true;
        typing->next = id;
    }
    typing->frame = typing->id == id ? ui->frame : typing->frame;
    return typing->id == id;
}

static float line_height(UiRect rect, const UiTextField *field) {
    return field->lines > 1 ? UI_LINE_HEIGHT : rect.height;
}

/// Where a position is, from the start of the text, counting down in lines.
static UiPoint locate(Ui *ui, size_t position, const UiTextField *field) {
    const Editor *editor = &ui->typing.editor;
    const char *text = base_buffer_text(&editor->text);
    size_t start = field->lines > 1 ? ui_editor_line_start(editor, position) : 0;
    UiPoint place = {ui_span_width(ui, text + start, text + position, field->font), 0};
    for (size_t i = 0; i < start; i++) {
        place.y += text[i] == '\n' ? 1.0f : 0.0f;
    }
    return place;
}

/// The reverse of locate.
static size_t nearest_position(Ui *ui, UiPoint place, const UiTextField *field) {
    const char *text = base_buffer_text(&ui->typing.editor.text);
    const char *at = text;
    bool multiline = field->lines > 1;
    for (int line = 1; multiline && (float)line <= place.y && strchr(at, '\n'); line++) {
        at = strchr(at, '\n') + 1;
    }
    while (*at && !(multiline && *at == '\n')) {
        const char *next = at;
        float advance = ui_advance(ui, field->font, base_utf8_next(&next));
        if (place.x < advance / 2) {
            break;
        }
        place.x -= advance;
        at = next;
    }
    return (size_t)(at - text);
}

static void follow_mouse(Ui *ui, UiItem item, UiRect rect, const UiTextField *field) {
    Typing *typing = &ui->typing;
    const UiMouse *mouse = &ui->mouse;
    UiPoint place = {mouse->position.x - rect.x + typing->scroll.x,
                     (mouse->position.y - rect.y + typing->scroll.y) / line_height(rect, field)};
    typing->selecting = item.pressed ? mouse->clicks == 1 : typing->selecting && item.held;
    if (item.pressed || typing->selecting) {
        ui_editor_move(&typing->editor, nearest_position(ui, place, field),
                       !item.pressed || ui->modifiers & MOD_SHIFT);
    }
    if (item.double_clicked) {
        ui_editor_select_word(&typing->editor);
    } else if (item.pressed && mouse->clicks > 2) {
        ui_editor_select_all(&typing->editor);
    }
}

/// Drops carriage returns, and on one line turns line breaks into spaces.
static void insert(Ui *ui, const char *text, const UiTextField *field) {
    char *clean = base_arena_alloc(&ui->arena, strlen(text) + 1);
    for (char *end = clean; *text; text++) {
        bool joins = *text == '\n' && field->lines <= 1;
        if (*text != '\r' && !(joins && !text[1])) {
            *end++ = joins ? ' ' : *text;
        }
    }
    if (*clean && !field->read_only) {
        ui_editor_insert(&ui->typing.editor, clean);
    }
}

static bool use_clipboard(Ui *ui, Chord key, const UiTextField *field) {
    Editor *editor = &ui->typing.editor;
    if (key == (MOD_CTRL | 'v') || key == (MOD_SHIFT | KEY_INSERT)) {
        insert(ui, ui_clipboard(ui), field);
        return true;
    }
    if (key != (MOD_CTRL | 'c') && key != (MOD_CTRL | 'x')) {
        return false;
    }
    size_t from = BASE_MIN(editor->caret, editor->anchor);
    size_t to = BASE_MAX(editor->caret, editor->anchor);
    if (from < to) {
        ui_set_clipboard(ui, base_arena_copy(&ui->arena, editor->text.data + from, to - from));
    }
    if (key == (MOD_CTRL | 'x') && !field->read_only) {
        ui_editor_insert(editor, "");
    }
    return true;
}

static int lines_moved_by(Key key, const UiTextField *field) {
    int page = (int)BASE_MAX(field->lines, 1);
    return (key == KEY_DOWN) - (key == KEY_UP) +
           page * ((key == KEY_PAGE_DOWN) - (key == KEY_PAGE_UP));
}

/// Returns whether the key is used up.
static bool apply_key(Ui *ui, Chord key, const UiTextField *field, UiEdit *edit) {
    Typing *typing = &ui->typing;
    Key plain = key & ~MOD_SHIFT;
    int lines = lines_moved_by(plain, field);
    if (plain == KEY_ENTER && field->lines > 1) {
        insert(ui, "\n", field);
        return true;
    }
    if (lines && field->lines > 1) {
        UiPoint place = locate(ui, typing->editor.caret, field);
        place.y += (float)lines;
        ui_editor_move(&typing->editor, nearest_position(ui, place, field), key & MOD_SHIFT);
        return true;
    }
    if (plain == KEY_TAB && !field->keeps_tab) {
        typing->tab = key & MOD_SHIFT ? -1 : 1;
        typing->tabbed_from = typing->id;
        return typing->leaving = true;
    }
    edit->key = lines || plain == KEY_TAB ? key : 0;
    edit->submitted = (plain & ~MOD_CTRL) == KEY_ENTER;
    edit->escaped = key == KEY_ESCAPE;
    if (field->read_only && (plain == KEY_DELETE || plain == KEY_BACKSPACE)) {
        return true;
    }
    return ui_editor_navigate(&typing->editor, key) || use_clipboard(ui, key, field) ||
           (!field->read_only && ui_editor_edit(&typing->editor, key));
}

static void scroll_to_caret(Ui *ui, UiRect rect, const UiTextField *field) {
    UiPoint *scroll = &ui->typing.scroll;
    UiPoint caret = locate(ui, ui->typing.editor.caret, field);
    float height = line_height(rect, field);
    scroll->x = fmaxf(BASE_CLAMP(scroll->x, caret.x + 1 - rect.width, caret.x - rect.width / 4), 0);
    scroll->y = BASE_CLAMP(scroll->y, (caret.y + 1) * height - rect.height, caret.y * height);
}

UiEdit ui_typing_update(Ui *ui, UiItem item, UiRect rect, const UiTextField *field) {
    Typing *typing = &ui->typing;
    Editor *editor = &typing->editor;
    uint64_t revision = editor->revision;
    size_t caret = editor->caret;
    UiEdit edit = {.elements = 1};

    follow_mouse(ui, item, rect, field);
    insert(ui, base_buffer_text(&ui->typed), field);
    ui->typed.size = 0;
    if (ui->key && apply_key(ui, ui->key, field, &edit)) {
        ui->key = 0;
    }
    edit.changed = editor->revision != revision;
    if (edit.changed || editor->caret != caret || item.pressed || typing->recentre) {
        typing->active_at = ui->time;
        typing->recentre = false;
        scroll_to_caret(ui, rect, field);
    }
    if (field->lines > 1 && item.hovered) {
        float length = (locate(ui, editor->text.size, field).y + 1) * UI_LINE_HEIGHT;
        float wheel = length > rect.height ? ui_take_wheel(ui) : 0;
        typing->scroll.y =
            fmaxf(fminf(typing->scroll.y - wheel * WHEEL_STEP, length - rect.height), 0);
    }

    edit.began = edit.changed && !typing->began;
    typing->began |= edit.changed;
    edit.left = typing->leaving || edit.escaped || (edit.submitted && !field->keeps_focus) ||
                ui->scope->layer < ui_lowest_typing_layer(ui);
    edit.cancelled = typing->began && edit.escaped;
    edit.ended = typing->began && !edit.escaped && (edit.left || edit.submitted);
    edit.active = !edit.left;
    typing->began &= !edit.ended;
    if (edit.left) {
        typing->id = 0;
        typing->leaving = false;
    }
    return edit;
}

static bool caret_is_lit(Ui *ui) {
    double blinks = floor((ui->time - ui->typing.active_at) / BLINK_SECONDS);
    if (blinks < BLINK_COUNT) {
        ui_request_frame(ui,
                         ui->typing.active_at + (blinks + 1) * BLINK_SECONDS - ui->time + 0.001);
    }
    return blinks >= BLINK_COUNT || fmod(blinks, 2) == 0;
}

static void draw_lines(Ui *ui, UiRect line, const char *text, const UiTextField *field,
                       size_t selected_from, size_t selected_to) {
    float bottom = ui->scope->clip.y + ui->scope->clip.height;
    for (size_t start = 0; line.y < bottom; line.y += line.height) {
        size_t end = start + strcspn(text + start, field->lines > 1 ? "\n" : "");
        if (selected_from < selected_to && selected_from <= end && selected_to > start) {
            const char *from = text + BASE_MAX(selected_from, start);
            UiRect mark = {line.x + ui_span_width(ui, text + start, from, field->font),
                           line.y + (line.height - UI_LINE_HEIGHT) / 2,
                           ui_span_width(ui, from, text + BASE_MIN(selected_to, end), field->font),
                           UI_LINE_HEIGHT};
            mark.width += selected_to > end ? UI_GAP : 0;
            ui_draw_rect(ui, mark, ui_color_fade(UI_COLOR_ACCENT, 0.45f), 0);
        }
        ui_draw_span(ui, line, text + start, text + end, field->font, UI_COLOR_TEXT);
        if (!text[end]) {
            break;
        }
        start = end + 1;
    }
}

void ui_typing_draw_idle(Ui *ui, UiRect rect, const char *text, const UiTextField *field) {
    UiRect line = {rect.x, rect.y, rect.width, line_height(rect, field)};
    if (field->mixed || !*text) {
        const char *hint = field->mixed ? MIXED_TEXT : field->hint ? field->hint : "";
        ui_draw_text(ui, line, hint, (UiTextStyle){field->font, UI_COLOR_TEXT_FAINT});
    } else if (field->lines > 1) {
        ui_push_clip(ui, rect);
        draw_lines(ui, line, text, field, 0, 0);
        ui_pop_clip(ui);
    } else {
        UiColor color = field->read_only ? UI_COLOR_TEXT_DIM : UI_COLOR_TEXT;
        if (!ui_draw_text(ui, line, text, (UiTextStyle){field->font, color})) {
            ui_tooltip(ui, text, 0);
        }
    }
}

/// What an input method has so far, over the text after the caret.
static void draw_composition(Ui *ui, UiRect line, UiFont font) {
    const char *text = base_buffer_text(&ui->typing.composition);
    line.width = ui_text_width(ui, text, font);
    ui_draw_rect(ui, line, UI_COLOR_FIELD, 0);
    ui_draw_text(ui, line, text, (UiTextStyle){.font = font});
    ui_draw_rect(ui, ui_cut_bottom(&line, 1), UI_COLOR_ACCENT, 0);
}

void ui_typing_draw(Ui *ui, UiRect rect, const UiTextField *field) {
    const Typing *typing = &ui->typing;
    const Editor *editor = &typing->editor;
    const char *text = base_buffer_text(&editor->text);
    UiRect line = {rect.x - typing->scroll.x, rect.y - typing->scroll.y, rect.width,
                   line_height(rect, field)};
    if (!*text) {
        ui_typing_draw_idle(ui, rect, "", field);
    }
    ui_push_clip(ui, ui_rect_inset(rect, -1, 0));
    draw_lines(ui, line, text, field, BASE_MIN(editor->caret, editor->anchor),
               BASE_MAX(editor->caret, editor->anchor));
    UiPoint place = locate(ui, editor->caret, field);
    UiRect caret = {line.x + place.x, line.y + (place.y + 0.5f) * line.height - 8, 1, 16};
    if (field->completion && editor->caret == editor->text.size) {
        ui_draw_span(ui, caret, field->completion, field->completion + strlen(field->completion),
                     field->font, UI_COLOR_TEXT_FAINT);
    }
    draw_composition(ui, caret, field->font);
    if (caret_is_lit(ui)) {
        ui_draw_rect(ui, caret, UI_COLOR_WHITE, 0);
    }
    ui_pop_clip(ui);
    if (ui->window) {
        UiRect pixels = ui_to_pixels(ui, caret);
        platform_window_set_caret(ui->window, pixels.x, pixels.y, pixels.height);
    }
}

static const FieldStop *find_field(const Ui *ui, UiId id) {
    BASE_EACH (field, &ui->fields) {
        if (field->id == id) {
            return field;
        }
    }
    return NULL;
}

void ui_typing_end_frame(Ui *ui) {
    Typing *typing = &ui->typing;
    if (typing->id && typing->frame != ui->frame) {
        typing->id = 0;
    }
    const FieldStop *from = typing->tab ? find_field(ui, typing->tabbed_from) : NULL;
    if (from) {
        size_t index = (size_t)(from - ui->fields.items);
        do {
            index = (index + ui->fields.count + typing->tab) % ui->fields.count;
        } while (ui->fields.items[index].popup != from->popup);
        typing->next = ui->fields.items[index].id;
    }
    typing->tab = 0;
    typing->leaving &= typing->id != 0;
    typing->next = find_field(ui, typing->next) ? typing->next : 0;
    ui->holds_events |= typing->next || typing->leaving;
}

void ui_focus_next(Ui *ui) {
    ui->next.focus = true;
}

void ui_stop_typing(Ui *ui) {
    ui->typing.leaving = ui->typing.id != 0;
}

bool ui_is_editing(const Ui *ui) {
    return ui->typing.id || ui->scrub.id;
}

// Widgets for names, text and JSON.

#include "base/blob.h"
#include "base/json.h"
#include "editor/inspector/fields.h"
#include "ui/widgets.h"

#include <string.h>

enum { FEWEST_LINES = 4, MOST_LINES = 16, INDENTED_LEVELS = 3 };

static uint32_t line_count(const Buffer *text) {
    uint32_t lines = 1;
    for (size_t i = 0; i < text->size && lines < MOST_LINES; i++) {
        lines += text->data[i] == '\n';
    }
    return lines;
}

static void follow_text(InspectorForm *form, const InspectorPlace *place, UiEdit edit,
                        const Buffer *text) {
    OrrBlob *blob = edit.changed ? orr_blob_create(text->data, text->size) : NULL;
    inspector_follow(form, place, edit, (EditCommand){.value = &blob});
    orr_blob_release(blob);
}

void inspector_text(InspectorForm *form, const InspectorPlace *place, const char *label) {
    const void *value = inspector_place_value(place, place->subject->active);
    bool is_name = place->field->type == ORR_NAME;
    UiTextField field = {.mixed = inspector_place_mixed(place)};
    Buffer *text = &form->text;
    text->size = 0;
    if (is_name && !field.mixed) {
        base_buffer_append_text(text, orr_name_text(*(const OrrName *)value));
    } else if (!field.mixed) {
        OrrBlob *blob = *(OrrBlob *const *)value;
        base_buffer_append(text, orr_blob_data(blob), orr_blob_size(blob));
    }
    // Any text may hold several lines, and its editor can't change kind while it is typed in.
    field.lines = is_name ? 1 : BASE_MAX(line_count(text), 2);
    UiEdit edit = ui_text_field(form->ui, label, text, field);
    if (is_name) {
        OrrName name = edit.changed && text->size ? orr_name(base_buffer_text(text)) : 0;
        inspector_follow(form, place, edit, (EditCommand){.value = &name});
    } else {
        follow_text(form, place, edit, text);
    }
}

static InspectorDraft *find_draft(InspectorForm *form, const InspectorPlace *place) {
    uint64_t key = inspector_place_key(place);
    BASE_EACH (draft, &form->drafts) {
        if (draft->place == key) {
            return draft;
        }
    }
    base_array_push(&form->drafts, (InspectorDraft){.place = key});
    return &base_array_last(&form->drafts);
}

/// Files hold JSON on one line, so it is laid out for reading.
static void load_draft(InspectorDraft *draft, OrrBlob *source) {
    orr_blob_retain(source);
    orr_blob_release(draft->source);
    draft->source = source;
    draft->text.size = 0;
    draft->invalid = false;
    Arena arena = {0};
    JsonValue *json = base_json_parse(&arena, orr_blob_data(source), orr_blob_size(source), NULL);
    if (json) {
        base_json_write_indented(&(JsonWriter){.out = &draft->text}, json, 0, INDENTED_LEVELS);
    } else {
        base_buffer_append(&draft->text, orr_blob_data(source), orr_blob_size(source));
    }
    base_arena_free(&arena);
}

static bool is_blank(const Buffer *text) {
    return strspn(base_buffer_text(text), " \t\r\n") == text->size;
}

static void check_draft(InspectorDraft *draft) {
    Arena arena = {0};
    draft->invalid = !is_blank(&draft->text) &&
                     !base_json_parse(&arena, draft->text.data, draft->text.size, &draft->error);
    base_arena_free(&arena);
}

void inspector_json(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    bool mixed = inspector_place_mixed(place);
    OrrBlob *stored =
        mixed ? NULL : *(OrrBlob *const *)inspector_place_value(place, place->subject->active);
    InspectorDraft *draft = find_draft(form, place);
    if (!draft->typing && !draft->invalid && draft->source != stored) {
        load_draft(draft, stored);
    }
    UiTextField field = {.hint = "{\"key\": \"value\"}",
                         .font = UI_FONT_MONO,
                         .lines = BASE_MAX(line_count(&draft->text), FEWEST_LINES),
                         .mixed = mixed && !draft->invalid,
                         .invalid = draft->invalid};
    ui_push_id(ui, draft->place);
    UiEdit edit = ui_text_field(ui, label, &draft->text, field);
    ui_pop_id(ui);
    draft->typing = edit.active;
    if (edit.changed || edit.cancelled) {
        check_draft(draft);
    }
    // On its way to being wrong the text may have been valid, as "" and "1" are. None of that
    // must replace what the document had.
    edit.cancelled |= edit.changed && draft->invalid;
    bool blank = edit.changed && is_blank(&draft->text);
    follow_text(form, place, edit, blank ? &(Buffer){0} : &draft->text);

    if (draft->invalid) {
        ui_banner(ui, "alert-circle", UI_COLOR_ERROR,
                  ui_format(ui, "Not applied: %s. The scene keeps its last valid JSON.",
                            draft->error.message));
        if (ui_button(ui, "Discard Changes")) {
            load_draft(draft, stored);
        }
    }
}

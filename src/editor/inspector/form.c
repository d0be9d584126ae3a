#include "editor/inspector/form.h"

enum { CROWD = 10000 };

void inspector_form_open(InspectorForm *form, Panel *panel) {
    *form = (InspectorForm){.panel = panel, .ui = panel->ui};
}

static void forget_trail(InspectorForm *form) {
    while (form->trail.count) {
        orr_blob_release(base_array_pop(&form->trail));
    }
}

/// Invalid text exists nowhere else, so it can be kept for when the user comes back to it.
static void forget_drafts(InspectorForm *form, bool keep_invalid) {
    for (size_t i = form->drafts.count; i-- > 0;) {
        InspectorDraft *draft = &form->drafts.items[i];
        if (!(keep_invalid && draft->invalid)) {
            orr_blob_release(draft->source);
            base_buffer_free(&draft->text);
            base_array_remove(&form->drafts, i);
        }
    }
}

void inspector_form_close(InspectorForm *form) {
    library_users_free(&form->users);
    forget_trail(form);
    forget_drafts(form, false);
    inspector_preview_close(&form->preview, form->panel);
    inspector_subject_free(&form->subject);
    orr_blob_release(form->one);
    base_array_free(&form->trail);
    base_array_free(&form->overrides.list);
    base_buffer_free(&form->text);
    base_array_free(&form->drafts);
    base_array_free(&form->typed_angles);
    base_array_free(&form->first_angles);
    base_buffer_free(&form->chooser.search);
    library_catalog_free(&form->candidates);
}

static void finish_gesture(InspectorForm *form, EditKind kind, uint64_t gesture) {
    edit_post(form->panel->document, &(EditCommand){kind, .gesture = gesture});
    if (form->gesture == gesture) {
        form->gesture = 0;
    }
}

void inspector_form_update(InspectorForm *form) {
    inspector_preview_update(&form->preview, form->panel);
    form->busy &= form->panel->visible;
    // A widget that went away in the middle of an edit reports no end.
    if (form->gesture && !form->busy) {
        finish_gesture(form, EDIT_END_GESTURE, form->gesture);
    }
    if (edit_selection_version(form->panel->selection) != form->trail_version) {
        forget_trail(form);
    }
}

void inspector_form_begin(InspectorForm *form, OrrBlob *entities) {
    InspectorSubject *subject = &form->subject;
    bool differs = entities != subject->storage;
    form->held = differs && form->busy && orr_entity_alive(form->panel->world, subject->active);
    if (differs && !form->held) {
        forget_drafts(form, true);
        form->refused = 0;
    }
    // A drag changes the world on every frame. Comparing a crowd can wait until it ends.
    bool hurried = subject->count > CROWD && ui_mouse(form->ui)->down[MOUSE_LEFT];
    inspector_subject_set(subject, form->panel->world, form->held ? subject->storage : entities,
                          hurried);
    form->busy = false;
}

void inspector_form_begin_one(InspectorForm *form, OrrEntity entity) {
    const OrrEntity *last = orr_blob_data(form->one);
    if (!orr_entity_equal(entity, form->one ? *last : ORR_NO_ENTITY)) {
        orr_blob_release(form->one);
        form->one = entity.index ? orr_blob_create(&entity, sizeof entity) : NULL;
    }
    inspector_form_begin(form, form->one);
}

void inspector_form_end(InspectorForm *form) {
    if (form->held && !form->busy) {
        editor_request_redraw(form->panel->editor);
    }
}

void inspector_post(InspectorForm *form, const InspectorPlace *place, EditCommand command) {
    form->refused = 0;
    command.targets = place->subject->entities;
    command.target_count = place->subject->count;
    command.component = place->component;
    command.field = place->field;
    command.index = place->index;
    edit_post(form->panel->document, &command);
}

static EditKind setter(const InspectorPlace *place) {
    return place->field->list && place->index != INSPECTOR_WHOLE_LIST ? EDIT_SET_ITEM : EDIT_SET;
}

void inspector_set(InspectorForm *form, const InspectorPlace *place, const void *value) {
    inspector_post(form, place, (EditCommand){setter(place), .value = value});
}

void inspector_follow(InspectorForm *form, const InspectorPlace *place, UiEdit edit,
                      EditCommand change) {
    uint64_t gesture = inspector_place_key(place);
    form->busy |= edit.active;
    if (edit.cancelled) {
        finish_gesture(form, EDIT_CANCEL_GESTURE, gesture);
        return;
    }
    if (edit.changed) {
        change.kind = change.kind ? change.kind : setter(place);
        change.gesture = form->gesture = gesture;
        inspector_post(form, place, change);
    }
    if (edit.ended) {
        finish_gesture(form, EDIT_END_GESTURE, gesture);
    }
}

void inspector_go_to(InspectorForm *form, OrrEntity entity) {
    Panel *panel = form->panel;
    base_array_push(&form->trail, edit_selection_snapshot(panel->selection));
    edit_selection_set(panel->selection, entity);
    form->trail_version = edit_selection_version(panel->selection);
    editor_reveal(panel->editor, entity);
    editor_request_redraw(panel->editor);
}

void inspector_go_back(InspectorForm *form) {
    Panel *panel = form->panel;
    OrrBlob *entities = base_array_pop(&form->trail);
    edit_selection_change(panel->selection, EDIT_SELECT_REPLACE, orr_blob_data(entities),
                          orr_blob_size(entities) / sizeof(OrrEntity));
    orr_blob_release(entities);
    form->trail_version = edit_selection_version(panel->selection);
    editor_request_redraw(panel->editor);
}

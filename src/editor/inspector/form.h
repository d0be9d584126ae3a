/// A form shows a subject's fields as widgets, and turns what the user does into commands.
#pragma once

#include "editor/inspector/animator.h"
#include "editor/inspector/chooser.h"
#include "editor/inspector/keyed.h"
#include "editor/inspector/subject.h"
#include "editor/library/catalog.h"
#include "editor/library/users.h"
#include "editor/panel.h"
#include "prefab/overrides.h"
#include "ui/fields.h"

/// JSON as it is shown and typed, which the document holds only while it is valid.
typedef struct InspectorDraft {
    uint64_t place;  ///< inspector_place_key
    OrrBlob *source; ///< What the text was last made from.
    Buffer text;
    bool typing, invalid;
    OrrError error;
} InspectorDraft;

typedef struct InspectorAngles {
    uint64_t place; ///< inspector_place_key
    vec3s degrees;
} InspectorAngles;

/// Kept until the world changes.
typedef struct InspectorOverrides {
    OrrEntity of;
    uint64_t world_version;
    PrefabOverrides list;
} InspectorOverrides;

typedef struct InspectorForm {
    Panel *panel;
    Ui *ui;
    InspectorSubject subject;
    OrrBlob *one; ///< Holds the entity of the last inspector_form_begin_one.
    /// One of its widgets is in use. Until none is, the subject doesn't follow the selection.
    bool busy;
    bool held;                   ///< That is keeping the subject now.
    uint64_t gesture;            ///< Of the edit in progress, or zero.
    BASE_ARRAY(OrrBlob *) trail; ///< The selections that links were followed from.
    uint64_t trail_version;      ///< Of the selection, when it last followed one.

    uint64_t refused; ///< The place whose last value would have clashed with another field.
    OrrError refusal;

    Buffer text; ///< Lent to each text field in turn.
    BASE_ARRAY(InspectorDraft) drafts;
    BASE_ARRAY(InspectorAngles) typed_angles; ///< Such as 270, which a quaternion forgets.
    BASE_ARRAY(vec3s) first_angles;           ///< Each entity's, as the edit in progress began.
    InspectorChooser chooser;
    InspectorKeyChoice key;
    LibraryCatalog candidates;
    LibraryUsers users;
    InspectorOverrides overrides;
    InspectorPreview preview;
} InspectorForm;

void inspector_form_open(InspectorForm *form, Panel *panel);
void inspector_form_close(InspectorForm *form);
/// Call it on every frame, even while the form is hidden.
void inspector_form_update(InspectorForm *form);
/// Starts a frame's widgets on these entities, unless an edit is still using the last ones.
void inspector_form_begin(InspectorForm *form, OrrBlob *entities);
/// The same for one entity, or none.
void inspector_form_begin_one(InspectorForm *form, OrrEntity entity);
void inspector_form_end(InspectorForm *form);

/// Posts the command with the place's entities, component, field and index.
void inspector_post(InspectorForm *form, const InspectorPlace *place, EditCommand command);
/// Stores a value on every entity, as a step of its own.
void inspector_set(InspectorForm *form, const InspectorPlace *place, const void *value);
/// Follows a widget's edit, so that all of it is one step. `change` has the value and how to
/// apply it, and is posted if there was a change.
void inspector_follow(InspectorForm *form, const InspectorPlace *place, UiEdit edit,
                      EditCommand change);

/// Selects an entity, so that inspector_go_back returns to the present selection.
void inspector_go_to(InspectorForm *form, OrrEntity entity);
void inspector_go_back(InspectorForm *form);

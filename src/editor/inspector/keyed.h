/// Curves and gradients: lists of keys, which are edited in a picture of what they make.
#pragma once

#include "editor/inspector/subject.h"

typedef struct InspectorForm InspectorForm;

/// The key whose numbers are shown under its picture.
typedef struct InspectorKeyChoice {
    uint64_t place; ///< inspector_place_key, or zero.
    size_t index;
    bool cancelled; ///< Its drag was, and the button is still down.
} InspectorKeyChoice;

/// Whether the place is a curve or a gradient that the picture can show.
bool inspector_is_keyed(const InspectorPlace *place);
/// Fills the width. Observers see "label/Picture", "label/Key 1" and so on, and for the chosen key
/// "label/Place" and "label/Value" or "label/Color".
void inspector_keyed(InspectorForm *form, const InspectorPlace *place, const char *label);

/// The top of the inspector: the subject's name, and the way from the root to it.
#pragma once

#include "editor/inspector/form.h"

/// The active entity's ancestors, nearest first. A zeroed one is ready to use.
typedef struct InspectorAncestors {
    EntityArray entities;
    OrrEntity of;
    uint64_t world_version;
} InspectorAncestors;

void inspector_header(InspectorForm *form, InspectorAncestors *ancestors);

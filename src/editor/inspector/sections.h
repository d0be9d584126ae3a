/// A section for each component that the subject's entities share, and adding to them.
#pragma once

#include "editor/inspector/form.h"

void inspector_sections(InspectorForm *form);

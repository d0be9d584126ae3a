/// The panels that go back in time, for the rest of the editor. See docs/debugger.md.
#pragma once

#include "editor/panel.h"

#define TIMELINE_PANEL_NAME "Timeline"
#define TIMELINE_CHANGES_NAME "Changes"
#define TIMELINE_SYSTEMS_NAME "Systems"
#define TIMELINE_BREAKPOINTS_NAME "Breakpoints"

/// Adds to the open context menu of a field: its history, a breakpoint, and who has written it.
void timeline_field_items(const Panel *panel, OrrEntity entity, OrrComponent component,
                          const OrrField *field);
/// Adds the item that asks who spawned and destroyed an entity, which needn't exist any more.
void timeline_life_item(Editor *editor, OrrId entity, const char *name);

/// Brings one of these panels to the front. A closed one opens where it is useful.
void timeline_raise(Editor *editor, const char *name);
/// For the shell, after the panels in `area`: their frame while they show the past, and dialogs.
void timeline_build_over(Editor *editor, UiRect area);

/// The words and icons that stand for fields, entities and amounts. Text lasts for the frame.
#pragma once

#include "gpu/gpu.h"
#include "ui/list.h"
#include "world/world.h"

/// "inner_angle" is "Inner Angle", and "uv_set" is "UV Set".
const char *inspector_title(Ui *ui, const char *name);
/// "12,345"
const char *inspector_number(Ui *ui, size_t number);
/// "1 joint", "12,345 joints"
const char *inspector_count(Ui *ui, size_t count, const char *noun);

/// Fits a name to a width by leaving out its start, since assets tend to differ in their ends.
/// Returns `name` itself if it fits.
const char *inspector_shorten(Ui *ui, const char *name, float width);
/// A row with an icon and no fold, where a long name displaces the detail and is then shortened.
/// A thumbnail, unless it is none, replaces the icon.
UiItem inspector_named_row(Ui *ui, UiRect rect, const char *name, UiRow row, GpuTexture thumbnail);

const char *inspector_entity_name(Ui *ui, const OrrWorld *world, OrrEntity entity);
const char *inspector_entity_icon(const OrrWorld *world, OrrEntity entity);
/// Never NULL, whatever the schema says.
const char *inspector_component_icon(const OrrComponentDesc *component);

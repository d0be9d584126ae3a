/// Giving a component a new struct while entities have it.
#pragma once

#include "world/delta.h"

/// Replaces the description with a sound one of the same name. No other world may use the
/// registry, and no wire stream may live through this, nor a delta without the call below.
///
/// Values carry over by field name. Numbers convert, vectors keep the parts that they share, and
/// enums go by the option's name. Anything else that changed takes its default.
void world_migrate(OrrWorld *world, OrrRegistry *registry, const OrrComponentDesc *desc);
/// Converts the component's values in a delta. Call it just before world_migrate, with a `desc`
/// that has defaults.
void world_delta_migrate(WorldDelta *delta, OrrComponent component, const OrrComponentDesc *desc);
/// Converts one value. It retains no blob.
void world_migrate_value(const OrrComponentDesc *from, const void *old, const OrrComponentDesc *to,
                         void *value);

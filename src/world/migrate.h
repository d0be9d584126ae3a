/// Giving a component a new struct while entities have it.
#pragma once

#include "world/world.h"

/// Replaces the description with a sound one of the same name. No other world may use the
/// registry, and no delta or wire stream may live through this.
///
/// Values carry over by field name. Numbers convert, vectors keep the parts that they share, and
/// enums go by the option's name. Anything else that changed takes its default.
void world_migrate(OrrWorld *world, OrrRegistry *registry, const OrrComponentDesc *desc);

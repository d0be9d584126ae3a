/// The components of zones and gameplay pieces. Their structs are public.
#pragma once

#include "scene/level.h"

#include <orrery/level.h>

/// A part of scene_level_register.
void scene_pieces_register(OrrRegistry *registry);

/// The component that says what kind of zone or piece the node is, or zero if it is neither.
OrrComponent scene_piece_of(const OrrWorld *world, OrrEntity node);
/// 0xRRGGBB, for such a component.
uint32_t scene_piece_color(const OrrWorld *world, OrrComponent piece);

/// Copies out the entity's value or else the defaults, and returns whether it has its own.
bool scene_read(const OrrWorld *world, OrrEntity entity, OrrComponent component, void *value);
/// Replaces `nodes` with those of the active scene that have the component, in tree order.
void scene_gather(OrrWorld *world, OrrComponent component, EntityArray *nodes);

/// The node's links. Some may be dead.
const OrrEntity *scene_path_links(const OrrWorld *world, OrrEntity node, size_t *count);
bool scene_path_leads(const OrrWorld *world, OrrEntity from, OrrEntity to);

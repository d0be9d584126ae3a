/// Commands that make and change terrain. Each points into its arguments until it is posted.
#pragma once

#include "edit/command.h"
#include "level/terrain/terrain.h"

/// Makes a terrain, with four new materials, and selects it. `heightmap` is a file, or NULL. The
/// command may be given a `parent`, `before`, `position` and `name`.
EditCommand edit_terrain_create(const LevelTerrainDesc *desc, const char *heightmap);
/// `prefab` is the file to scatter. The command may be given a `gesture`.
EditCommand edit_terrain_stroke(const OrrEntity *terrain, const LevelStroke *stroke,
                                const char *prefab);

/// Adds terrain-create, terrain-raise and the like.
void edit_register_terrain_verbs(ScriptTable *table);

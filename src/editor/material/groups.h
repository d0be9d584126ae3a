/// How the material editor arranges fields: by what they do to light.
#pragma once

#include "scene/materials.h"

typedef struct MaterialRow {
    const char *field, *label;
} MaterialRow;

typedef struct MaterialMap {
    const char *member; ///< A SceneMap.
    const char *label;
    const char *feeds[4]; ///< What its R, G, B and A are used for.
    MaterialRow scale;    ///< A field that only scales the map, and so is shown with one.
} MaterialMap;

typedef struct MaterialGroup {
    const char *title;
    OrrComponent component;
    MaterialRow rows[4];
    MaterialMap maps[3];
    bool lit;      ///< An unlit material ignores it,
    bool physical; ///< and so does a Phong one.
    /// An optional lobe. Its first row is its weight, which the second, if any, multiplies.
    bool optional;
} MaterialGroup;

/// Among `feeds`, by address.
extern const char material_opacity[];

/// Those of the material itself, and then one for each layer. The last has no title.
extern const MaterialGroup material_groups[];

/// Why the material's group has no effect, or NULL.
const char *material_group_idleness(const OrrWorld *world, OrrEntity material,
                                    const MaterialGroup *group);

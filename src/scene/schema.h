/// What the tables of the built-in components are written with. Private to this folder.
#pragma once

#include "base/core.h"
#include "world/registry.h"

#include <float.h>
#include <orrery/game.h>

#define FRACTION .min = 0, .max = 1, .hint = ORR_HINT_SLIDER
#define COLOR .min = 0, .max = 1, .hint = ORR_HINT_COLOR
#define NOT_NEGATIVE .min = 0, .max = FLT_MAX
#define LIVE .storage = ORR_RUNTIME
#define OPTIONS(...) .options = ((const char *const[]){__VA_ARGS__, NULL})

// NOLINTBEGIN(bugprone-macro-parentheses): `map` is a member's name.
/// The fields of a SceneMap within a struct.
#define MAP_FIELDS(Struct, map, about)                                                             \
    ORR_FIELD(Struct, map.texture, ORR_ENTITY, .refers_to = "texture", .help = about),             \
        ORR_FIELD(Struct, map.uv_set, ORR_U32, .min = 0, .max = 7,                                 \
                  .help = "Which of the model's texture coordinates to use"),                      \
        ORR_FIELD(Struct, map.offset, ORR_VEC2),                                                   \
        ORR_FIELD(Struct, map.rotation, ORR_F32, .hint = ORR_HINT_ANGLE),                          \
        ORR_FIELD(Struct, map.scale, ORR_VEC2)
// NOLINTEND(bugprone-macro-parentheses)

/// Registers components that must get the numbers from `first` on.
void scene_schemas_add(OrrRegistry *registry, OrrComponent first, const OrrComponentDesc *descs,
                       size_t count);

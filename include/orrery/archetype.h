/// An archetype names a kind of entity by its components. The debugger counts, folds and finds
/// entities by it, and a view gives code all of those components at once. See docs/queries.md.
///
///     typedef struct Enemy {
///         const OrrTransform *transform;
///         const Health *health;
///     } Enemy;
///
///     enemy = orr_game_add_archetype(game, &(OrrArchetypeDesc){
///         "Enemy",
///         {ORR_MEMBER(Enemy, transform, ORR_TRANSFORM), ORR_MEMBER(Enemy, health, health),
///         {hostile}}, .icon = "ghost"});
///
///     Enemy view;
///     if (orr_archetype_view(game, enemy, hit->other, &view, sizeof view)) {
#pragma once

#include <orrery/game.h>

#define ORR_MAX_MEMBERS 16

/// Zero is none. It is good until the code is reloaded.
typedef uint32_t OrrArchetype;

/// With just a component, it is required but has no place in the view.
typedef struct OrrMember {
    OrrComponent component;
    uint32_t offset; ///< Of a pointer in the view's struct.
    uint32_t size;   ///< Of what that points to, which must be the component's.
} OrrMember;

#define ORR_MEMBER(View, member, component)                                                        \
    { component, offsetof(View, member), sizeof(*((View *)0)->member) }

/// It needs a name, and members or a pattern. Zeroed fields take their defaults.
typedef struct OrrArchetypeDesc {
    const char *name;
    OrrMember members[ORR_MAX_MEMBERS]; ///< Leave the rest zeroed, with no gaps.
    const char *pattern;                ///< For the node's name, with * and ?, in any case.
    const char *icon;                   ///< A Material Design icon name.
    const char *family;                 ///< What the Overview counts it under.
    uint32_t color;                     ///< 0xRRGGBB
    /// Of several that fit, the highest wins, then that with most features, then the first added.
    int32_t priority;
} OrrArchetypeDesc;

/// Only inside orr_game_register, after the components that it names.
OrrArchetype orr_game_add_archetype(OrrGame *game, const OrrArchetypeDesc *desc);

/// If the entity has every member, points the view at them, until the next structural change.
/// Otherwise zeroes it and returns false. The pattern and other archetypes play no part. Write
/// with orr_entity_set, so that the change is seen.
bool orr_archetype_view(const OrrGame *game, OrrArchetype archetype, OrrEntity entity, void *view,
                        size_t size);

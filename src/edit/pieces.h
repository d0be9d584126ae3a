/// Placing zones and gameplay pieces, and linking them. See docs/levels.md.
#pragma once

#include "edit/command.h"
#include "scene/pieces.h"

typedef struct EditPieceKind {
    const char *word; ///< In scripts.
    const char *title, *icon, *help;
    OrrComponent component;
    vec3s size; ///< Of a new zone. Zero for what is no zone.
} EditPieceKind;

/// Pieces come first, and then zones.
extern const EditPieceKind edit_piece_kinds[];
extern const size_t edit_piece_kind_count;

/// How far above the ground a new pickup hangs.
#define EDIT_PICKUP_HEIGHT 0.8f

/// The first kind with that component.
uint32_t edit_piece_kind_of(OrrComponent component);

/// Zeroed fields take their defaults. Paths start at the project's root.
typedef struct EditPiece {
    uint32_t kind;
    float yaw;
    vec3s size;
    OrrName file; ///< The prefab of a start, pawn or pickup, a portal's level, or an ambient sound.
    OrrName start; ///< Of a portal.
} EditPiece;

/// Takes an EditPiece, and `parent`, `position` and `name`. A new path node is where the last of
/// `targets` leads, and a new pawn makes for that target.
extern const EditOperation edit_place_piece;
/// Each of `targets` leads to the next. A pawn spawner or follower takes it as its path.
extern const EditOperation edit_link_path;
/// Unlinks `targets` from each other, or a single one from everything.
extern const EditOperation edit_unlink_path;
/// Takes an EditPiece, and sends the portals among `targets` to its `file` and `start`.
extern const EditOperation edit_aim_portals;
/// Gives `targets` convex colliders for their meshes: at most `index`, unless that is zero.
extern const EditOperation edit_break_convex;

/// Whether edit_link_path can make the node lead to a path node.
bool edit_can_lead(const OrrWorld *world, OrrEntity node);
/// Adds place, link-path, break-convex and the pieces of the Create menu.
void edit_register_piece_verbs(ScriptTable *table);

/// The nodes that a tool moves: those selected, less the locked and those below another.
#pragma once

#include "editor/panel.h"
#include "editor/viewport/motion.h"
#include "scene/bounds.h"

/// A zeroed one is empty.
typedef struct ViewportMovers {
    EntityArray nodes;
    BASE_ARRAY(SceneTransform) before, after;
} ViewportMovers;

bool viewport_is_movable(const OrrWorld *world, OrrEntity entity);

/// Replaces the movers with those among `entities`, with `after` the same as `before`.
void viewport_movers_gather(ViewportMovers *movers, const OrrWorld *world,
                            const OrrEntity *entities, size_t count);
void viewport_movers_free(ViewportMovers *movers);

/// Makes `after` from `before`, for the movers from `first` up to `end`.
void viewport_movers_apply(ViewportMovers *movers, const OrrWorld *world,
                           const ViewportMotion *motion, size_t first, size_t end);
void viewport_movers_align(ViewportMovers *movers, const OrrWorld *world, mat4s goal);
bool viewport_movers_changed(const ViewportMovers *movers);
/// The command that stores `after`, labelled as in "Move crate". It lasts for the frame.
EditCommand viewport_movers_command(const ViewportMovers *movers, const Panel *panel,
                                    const char *verb);

/// Round what shows of these nodes and their descendants. One that shows nothing is its origin.
SceneBounds viewport_bounds_of(const OrrWorld *world, const OrrEntity *nodes, size_t count);

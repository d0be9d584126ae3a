/// Tells the renderer what to outline: each selected node, and everything below it.
#pragma once

#include "edit/selection.h"
#include "render/render.h"

typedef struct ViewportOutline {
    const OrrWorld *world;
    const EditSelection *selection;
    Renderer *renderer;
    EditSelectionWatch *selection_watch;
    WorldWatch *hierarchy_watch;
    BASE_ARRAY(uint8_t) levels; ///< By index: the RenderHighlight that the renderer was given.
} ViewportOutline;

void viewport_outline_open(ViewportOutline *outline, OrrWorld *world, EditSelection *selection,
                           Renderer *renderer);
void viewport_outline_close(ViewportOutline *outline);
/// Costs the nodes whose outline changes, and returns how many those were.
size_t viewport_outline_update(ViewportOutline *outline);
RenderHighlight viewport_outline_level(const ViewportOutline *outline, OrrEntity node);

/// Which parts of a cascade hold what they should.
///
/// The plane across the sun's rays is an endless grid of pages. A cascade holds a square window
/// of them in a texture that wraps round, so a page stays in place while the window slides.
#pragma once

#include "gpu/gpu.h"
#include "render/lighting_data.h"

/// A bit for each page of the window, by row.
typedef struct RenderPageMask {
    uint32_t rows[CASCADE_PAGES];
} RenderPageMask;

/// Zeroed, it holds nothing.
typedef struct RenderPages {
    int64_t window[2]; ///< Its first page.
    int64_t anchor[2]; ///< A page that lies at the texture's corner.
    RenderPageMask valid;
} RenderPages;

#define RENDER_MOST_PAGE_RECTS 16

/// Slides the window as little as it must to hold the points between two corners, which are in
/// pages, and half a page round them.
void render_pages_cover(RenderPages *pages, vec2s low, vec2s high);
/// Forgets the pages that touch a box.
void render_pages_spoil(RenderPages *pages, vec2s low, vec2s high);
/// The pages within half a page of a frustum's corners or anything between. Bits 0, 1 and 2 of a
/// corner's number each say which end of an edge it is.
RenderPageMask render_pages_under(const RenderPages *pages, const vec2s corners[8]);
/// Gives a few rectangles of the window, none across the texture's edge, that hold the `needed`
/// pages that aren't valid. They count as valid from then on.
size_t render_pages_claim(RenderPages *pages, RenderPageMask needed,
                          GpuRect rects[RENDER_MOST_PAGE_RECTS]);
/// Where in the texture a column or a row of the window is.
uint32_t render_pages_slot(const RenderPages *pages, size_t axis, uint32_t page);

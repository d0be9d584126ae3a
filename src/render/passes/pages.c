#include "render/passes/pages.h"

#include "base/math.h"

_Static_assert(CASCADE_PAGES == 32, "a row of pages is a word");

#define MARGIN 0.5f
/// A mesh is drawn once for each rectangle that it touches, so a cut must save this many pages.
#define WORTH_A_CUT 64

static uint32_t columns_of(GpuRect rect) {
    return (uint32_t)((((uint64_t)1 << rect.width) - 1) << rect.x);
}

/// Takes anything, NaN included, to a number that can be added to.
static int64_t page_at(float coordinate) {
    return (int64_t)floorf(fminf(fmaxf(coordinate, -1e15f), 1e15f));
}

void render_pages_cover(RenderPages *pages, vec2s low, vec2s high) {
    int64_t moves[2];
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t least = page_at(high.raw[axis] + MARGIN) + 1 - CASCADE_PAGES;
        int64_t most = page_at(low.raw[axis] - MARGIN);
        moves[axis] = BASE_MIN(BASE_MAX(pages->window[axis], least), most) - pages->window[axis];
        pages->window[axis] += moves[axis];
    }
    RenderPageMask old = pages->valid;
    bool overlaps = moves[0] > -CASCADE_PAGES && moves[0] < CASCADE_PAGES;
    for (int64_t row = 0; row < CASCADE_PAGES; row++) {
        int64_t from = row + moves[1];
        uint32_t bits = from >= 0 && from < CASCADE_PAGES ? old.rows[from] : 0;
        pages->valid.rows[row] = !overlaps      ? 0
                                 : moves[0] > 0 ? bits >> moves[0]
                                                : bits << -moves[0];
    }
}

void render_pages_spoil(RenderPages *pages, vec2s low, vec2s high) {
    uint32_t from[2], to[2];
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t first = page_at(low.raw[axis]) - pages->window[axis];
        int64_t end = page_at(high.raw[axis]) + 1 - pages->window[axis];
        from[axis] = (uint32_t)BASE_CLAMP(first, 0, CASCADE_PAGES);
        to[axis] = (uint32_t)BASE_CLAMP(end, from[axis], CASCADE_PAGES);
    }
    for (uint32_t row = from[1]; row < to[1]; row++) {
        pages->valid.rows[row] &= ~columns_of((GpuRect){.x = from[0], .width = to[0] - from[0]});
    }
}

/// Drops the pages that lie clear of all the points, as measured along a direction.
static void keep_between(RenderPageMask *mask, const vec2s points[8], vec2s direction) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (size_t i = 0; i < 8; i++) {
        low = fminf(low, glms_vec2_dot(points[i], direction));
        high = fmaxf(high, glms_vec2_dot(points[i], direction));
    }
    float reach = (0.5f + MARGIN) * (fabsf(direction.x) + fabsf(direction.y));
    for (uint32_t y = 0; y < CASCADE_PAGES; y++) {
        for (uint32_t x = 0; x < CASCADE_PAGES; x++) {
            float along = ((float)x + 0.5f) * direction.x + ((float)y + 0.5f) * direction.y;
            mask->rows[y] &= ~((uint32_t)(along + reach < low || along - reach > high) << x);
        }
    }
}

RenderPageMask render_pages_under(const RenderPages *pages, const vec2s corners[8]) {
    RenderPageMask mask;
    vec2s points[8];
    for (size_t i = 0; i < CASCADE_PAGES; i++) {
        mask.rows[i] = UINT32_MAX;
    }
    for (size_t i = 0; i < 8; i++) {
        points[i] =
            glms_vec2_sub(corners[i], (vec2s){{(float)pages->window[0], (float)pages->window[1]}});
    }
    keep_between(&mask, points, (vec2s){{1, 0}});
    keep_between(&mask, points, (vec2s){{0, 1}});
    // A frustum's edges run in six directions.
    static const uint8_t edges[][2] = {{0, 4}, {1, 5}, {2, 6}, {3, 7}, {4, 5}, {4, 6}};
    for (size_t i = 0; i < ORR_COUNT(edges); i++) {
        vec2s edge = glms_vec2_sub(points[edges[i][1]], points[edges[i][0]]);
        keep_between(&mask, points, (vec2s){{-edge.y, edge.x}});
    }
    return mask;
}

/// The smallest rectangle that holds the mask's pages within another.
static GpuRect tighten(const RenderPageMask *mask, GpuRect rect) {
    uint32_t columns = 0, top = CASCADE_PAGES, bottom = 0;
    for (uint32_t row = rect.y; row < rect.y + rect.height; row++) {
        uint32_t bits = mask->rows[row] & columns_of(rect);
        columns |= bits;
        top = bits ? BASE_MIN(top, row) : top;
        bottom = bits ? row + 1 : bottom;
    }
    if (!columns) {
        return (GpuRect){0};
    }
    uint32_t left = (uint32_t)__builtin_ctz(columns);
    return (GpuRect){left, top, CASCADE_PAGES - (uint32_t)__builtin_clz(columns) - left,
                     bottom - top};
}

/// `at` counts from the rectangle's own edge.
static void cut(const RenderPageMask *mask, GpuRect rect, size_t axis, uint32_t at,
                GpuRect halves[2]) {
    GpuRect first = rect, second = rect;
    *(axis ? &first.height : &first.width) = at;
    *(axis ? &second.y : &second.x) += at;
    *(axis ? &second.height : &second.width) -= at;
    halves[0] = tighten(mask, first);
    halves[1] = tighten(mask, second);
}

/// Makes the cut that saves most, if any is worth it. The second half may be empty.
static void cut_best(const RenderPageMask *mask, GpuRect rect, GpuRect best[2]) {
    uint32_t whole = rect.width * rect.height;
    uint32_t least = whole > WORTH_A_CUT ? BASE_MIN(whole - WORTH_A_CUT, whole * 2 / 3) : 0;
    best[0] = rect;
    best[1] = (GpuRect){0};
    for (size_t axis = 0; axis < 2 && least; axis++) {
        for (uint32_t at = 1; at < (axis ? rect.height : rect.width); at++) {
            GpuRect halves[2];
            cut(mask, rect, axis, at, halves);
            uint32_t area = halves[0].width * halves[0].height + halves[1].width * halves[1].height;
            if (area < least) {
                least = area;
                best[0] = halves[0];
                best[1] = halves[1];
            }
        }
    }
}

uint32_t render_pages_slot(const RenderPages *pages, size_t axis, uint32_t page) {
    return (uint32_t)((uint64_t)(pages->window[axis] + page - pages->anchor[axis]) % CASCADE_PAGES);
}

size_t render_pages_claim(RenderPages *pages, RenderPageMask needed,
                          GpuRect rects[RENDER_MOST_PAGE_RECTS]) {
    uint32_t any_valid = 0;
    for (size_t row = 0; row < CASCADE_PAGES; row++) {
        needed.rows[row] &= ~pages->valid.rows[row];
        any_valid |= pages->valid.rows[row];
    }
    if (!any_valid) { // With nothing to keep, the texture's edge can move out of the way.
        pages->anchor[0] = pages->window[0];
        pages->anchor[1] = pages->window[1];
    }
    // Four quarters meet at the texture's corner, and each may be cut in two, twice.
    uint32_t x = CASCADE_PAGES - render_pages_slot(pages, 0, 0);
    uint32_t y = CASCADE_PAGES - render_pages_slot(pages, 1, 0);
    GpuRect parts[RENDER_MOST_PAGE_RECTS];
    cut(&needed, (GpuRect){0, 0, CASCADE_PAGES, y}, 0, x, parts);
    cut(&needed, (GpuRect){0, y, CASCADE_PAGES, CASCADE_PAGES - y}, 0, x, parts + 2);
    for (size_t count = 4; count < RENDER_MOST_PAGE_RECTS; count *= 2) {
        for (size_t i = count; i-- > 0;) {
            cut_best(&needed, parts[i], parts + 2 * i);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < RENDER_MOST_PAGE_RECTS; i++) {
        for (uint32_t row = parts[i].y; row < parts[i].y + parts[i].height; row++) {
            pages->valid.rows[row] |= columns_of(parts[i]);
        }
        if (parts[i].width) {
            rects[count++] = parts[i];
        }
    }
    return count;
}

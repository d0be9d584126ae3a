/// What is known of a stretch of the tour in rows_tour.h, and how it follows from its halves.
#pragma once

#include "base/core.h"

/// A number that some opening tokens raise and their closing tokens lower, starting from zero.
typedef struct TourLevel {
    int32_t last, least;
    uint32_t count; ///< The opening tokens, less tucked ones, that come at its least.
} TourLevel;

/// A search shows each match and its ancestors. An ancestor opens before it is known to be one,
/// so it waits, and is counted at the first match inside it.
typedef struct TourSearch {
    uint32_t matches;
    uint32_t rows;
    uint32_t closed;  ///< Nodes from before the stretch that close ahead of its first match.
    uint32_t waiting; ///< Nodes that open after its last match and are still open.
} TourSearch;

typedef struct TourSummary {
    uint32_t entities; ///< Opening tokens, less those of groups.
    uint32_t untucked; ///< Opening tokens, less tucked ones.
    uint32_t lit;
    int32_t deepest;  ///< The most that `depth` reaches.
    TourLevel depth;  ///< Counts every node.
    TourLevel hidden; ///< Counts the collapsed ones, so a row shows where this is zero.
    TourSearch search;
} TourSummary;

typedef enum TourFlag {
    TOUR_EXPANDED = 1 << 0,
    TOUR_MATCH = 1 << 1,
    TOUR_LIT = 1 << 2,
    TOUR_TUCKED = 1 << 3, ///< A leaf that has no row, unless a search finds it.
    TOUR_GROUP = 1 << 4,  ///< Stands for no entity.
} TourFlag;

static inline TourLevel edit_tour_combine_levels(TourLevel a, TourLevel b) {
    int32_t least = BASE_MIN(a.least, a.last + b.least);
    uint32_t count = (a.least == least ? a.count : 0) + (a.last + b.least == least ? b.count : 0);
    return (TourLevel){a.last + b.last, least, count};
}

static inline TourSearch edit_tour_combine_searches(TourSearch a, TourSearch b) {
    uint32_t paired = BASE_MIN(a.waiting, b.closed);
    uint32_t carried = a.waiting - paired;
    return (TourSearch){.matches = a.matches + b.matches,
                        .rows = a.rows + (b.matches ? carried + b.rows : 0),
                        .closed = a.closed + (a.matches ? 0 : b.closed - paired),
                        .waiting = b.waiting + (b.matches ? 0 : carried)};
}

/// Of one stretch followed by another.
static inline TourSummary edit_tour_combine(TourSummary a, TourSummary b) {
    return (TourSummary){a.entities + b.entities,
                         a.untucked + b.untucked,
                         a.lit + b.lit,
                         BASE_MAX(a.deepest, a.depth.last + b.deepest),
                         edit_tour_combine_levels(a.depth, b.depth),
                         edit_tour_combine_levels(a.hidden, b.hidden),
                         edit_tour_combine_searches(a.search, b.search)};
}

/// Of a single token, which has those TourFlags.
static inline TourSummary edit_tour_summarise(uint8_t flags, bool is_closing) {
    int32_t hides = !(flags & TOUR_EXPANDED);
    if (is_closing) {
        return (TourSummary){
            .depth = {-1, -1, 0}, .hidden = {-hides, -hides, 0}, .search.closed = 1};
    }
    uint32_t match = (flags & TOUR_MATCH) != 0, untucked = !(flags & TOUR_TUCKED);
    return (TourSummary){.entities = !(flags & TOUR_GROUP),
                         .untucked = untucked,
                         .lit = (flags & TOUR_LIT) != 0,
                         .deepest = 1,
                         .depth = {1, 0, untucked},
                         .hidden = {hides, 0, untucked},
                         .search = {match, match, 0, !match}};
}

/// Merges the order of a list. In each side, the longest run that is still in the base's order
/// stayed, and the rest moved: each to the gap before the next one that stayed.
#include "gltf/merge/merger.h"

#include <stdlib.h>

/// Within a gap, ours go ahead of theirs, and both ahead of the item that stayed.
enum { STAYED = MERGE_SIDES };

typedef struct Place {
    uint32_t item;
    uint32_t gap; ///< A position in the base.
    uint32_t rank, step;
} Place;

typedef struct Lineup {
    BASE_ARRAY(Place) places;
    Map positions;
} Lineup;

static Place *find(const Lineup *lineup, uint32_t item) {
    const uint64_t *position = base_map_find(&lineup->positions, item + 1ull);
    return position ? &lineup->places.items[*position] : NULL;
}

/// The longest increasing subsequence, by patience sorting.
static void mark_stayed(Lineup *lineup) {
    Place *places = lineup->places.items;
    IndexArray ends = {0}, previous = {0};
    base_array_resize(&previous, lineup->places.count);
    for (uint32_t i = 0; i < lineup->places.count; i++) {
        size_t low = 0, high = ends.count;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (places[ends.items[middle]].gap < places[i].gap) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (places[i].gap != GLTF_NONE) {
            previous.items[i] = low ? ends.items[low - 1] : GLTF_NONE;
            base_array_resize(&ends, BASE_MAX(ends.count, low + 1));
            ends.items[low] = i;
        }
    }
    for (uint32_t i = ends.count ? base_array_last(&ends) : GLTF_NONE; i != GLTF_NONE;
         i = previous.items[i]) {
        places[i].rank = STAYED;
    }
    base_array_free(&ends);
    base_array_free(&previous);
}

static void line_up(Lineup lineups[MERGE_SIDES], MergeSide side, const IndexArray *list) {
    Lineup *lineup = &lineups[side];
    BASE_EACH (item, list) {
        uint32_t step = (uint32_t)lineup->places.count;
        if (!find(lineup, *item)) {
            const Place *old = find(&lineups[MERGE_BASE], *item);
            uint32_t gap = side == MERGE_BASE ? step : old ? old->gap : GLTF_NONE;
            base_map_put(&lineup->positions, *item + 1ull, step);
            base_array_push(&lineup->places, (Place){*item, gap, side, step});
        }
    }
    mark_stayed(lineup);
}

/// When neighbours swap, either may be the one that moved. If the other side moved one of them,
/// this takes it to be the other.
static void reread_swaps(Lineup *lineup, const Lineup *other) {
    for (size_t i = 1; i < lineup->places.count; i++) {
        Place *a = &lineup->places.items[i - 1], *b = a + 1;
        if (a->gap != b->gap + 1ull || a->gap == GLTF_NONE || a->rank == b->rank) {
            continue;
        }
        const Place *rival = find(other, (a->rank == STAYED ? b : a)->item);
        if (rival && rival->rank != STAYED) {
            uint32_t rank = a->rank;
            a->rank = b->rank;
            b->rank = rank;
        }
    }
}

static void find_gaps(Lineup *lineup) {
    uint32_t gap = GLTF_NONE;
    for (size_t i = lineup->places.count; i-- > 0;) {
        Place *place = &lineup->places.items[i];
        place->gap = gap = place->rank == STAYED ? place->gap : gap;
    }
}

static int compare_places(const void *left, const void *right) {
    const Place *a = left, *b = right;
    if (a->gap != b->gap) {
        return a->gap < b->gap ? -1 : 1;
    }
    return a->rank != b->rank ? (int)a->rank - (int)b->rank
                              : (a->step > b->step) - (a->step < b->step);
}

void gltf_merge_order(const IndexArray lists[MERGE_SIDES], IndexArray *members,
                      IndexArray *clashes) {
    if (members->count < 2) {
        return;
    }
    Lineup lineups[MERGE_SIDES] = {0};
    for (MergeSide side = MERGE_BASE; side <= MERGE_THEIRS; side++) {
        line_up(lineups, side, &lists[side]);
    }
    reread_swaps(&lineups[MERGE_OURS], &lineups[MERGE_THEIRS]);
    reread_swaps(&lineups[MERGE_THEIRS], &lineups[MERGE_OURS]);
    find_gaps(&lineups[MERGE_OURS]);
    find_gaps(&lineups[MERGE_THEIRS]);

    Place *places = base_alloc(MEMORY_FILES, members->count * sizeof *places);
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t item = members->items[i];
        const Place *ours = find(&lineups[MERGE_OURS], item);
        const Place *theirs = find(&lineups[MERGE_THEIRS], item);
        const Place *chosen = ours && (ours->rank != STAYED || !theirs) ? ours : theirs;
        places[i] = chosen ? *chosen : (Place){item, GLTF_NONE, STAYED, i};
        if (ours && theirs && chosen == ours && theirs->rank != STAYED &&
            ours->gap != theirs->gap && find(&lineups[MERGE_BASE], item)) {
            base_array_push(clashes, item);
        }
    }
    qsort(places, members->count, sizeof *places, compare_places);
    for (size_t i = 0; i < members->count; i++) {
        members->items[i] = places[i].item;
    }
    base_free(places);
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        base_array_free(&lineups[side].places);
        base_map_free(&lineups[side].positions);
    }
}

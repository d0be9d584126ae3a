/// A tree written as brackets, for rows.c: each node is an opening token, its descendants and a
/// closing token. A subtree is then one stretch of the sequence, however wide or deep it is.
///
/// Every stretch has a summary that follows from those of its halves, so counting rows, finding
/// one, and moving or folding a subtree each take logarithmic time (amortised).
#pragma once

#include "base/array.h"
#include "edit/rows_summary.h"

typedef uint32_t TourToken;

static inline TourToken edit_tour_opening(uint32_t index) {
    return index * 2;
}

static inline TourToken edit_tour_closing(uint32_t index) {
    return index * 2 + 1;
}

static inline uint32_t edit_tour_index(TourToken token) {
    return token / 2;
}

/// A zeroed tour is empty. It can hold several sequences, such as subtrees that were cut out.
typedef struct Tour {
    BASE_ARRAY(struct TourBlock) blocks;
    uint32_t first_free;
    uint32_t last;             ///< The block that edit_tour_append is filling.
    IndexArray homes;          ///< By token: its block, or zero.
    BASE_ARRAY(uint8_t) flags; ///< By token. They outlast its removal.
    IndexArray stale;          ///< Blocks to summarise again before the next reading.
    IndexArray path;
} Tour;

void edit_tour_free(Tour *tour);
/// Makes room for the nodes whose indices are below `limit`.
void edit_tour_reserve(Tour *tour, uint32_t limit);
bool edit_tour_has(const Tour *tour, uint32_t index);

// One node at a time. Changes that lie close together share the cost of their summaries.

/// Puts a leaf after a token.
void edit_tour_insert(Tour *tour, uint32_t index, TourToken after);
/// The reverse. The node must be a leaf.
void edit_tour_remove(Tour *tour, uint32_t index);
/// Makes the node's subtree a sequence of its own.
void edit_tour_cut(Tour *tour, uint32_t index);
/// The reverse: puts that sequence after a token of another.
void edit_tour_paste(Tour *tour, uint32_t index, TourToken after);

/// These two also take a node that is in no sequence.
bool edit_tour_flag(Tour *tour, uint32_t index, TourFlag flag);
void edit_tour_set_flag(Tour *tour, uint32_t index, TourFlag flag, bool on);
/// Sets TOUR_EXPANDED on the node and all its descendants.
void edit_tour_expand_subtree(Tour *tour, uint32_t index, bool expanded);

// Everything at once, in linear time

/// Removes every token. Appending then builds one sequence, and edit_tour_finish completes it.
void edit_tour_clear(Tour *tour);
void edit_tour_append(Tour *tour, TourToken token);
void edit_tour_finish(Tour *tour);
/// Sets a flag other than TOUR_EXPANDED on every node, to what `test` says of its index.
void edit_tour_set_flags(Tour *tour, TourFlag flag, bool (*test)(void *user, uint32_t index),
                         void *user);

// Reading, which reshapes the tour so that reading nearby is faster

/// Of all that precedes the token in its sequence.
TourSummary edit_tour_before(Tour *tour, TourToken token);

typedef struct TourStop {
    TourToken token;
    TourSummary summary; ///< From the start of the seek up to and including `token`.
} TourStop;

/// Once true of a stretch, it must be true of every longer one.
typedef bool TourGoal(const TourSummary *summary, uint32_t amount);

/// The first token from `start` on at which the goal is met. There must be one.
TourStop edit_tour_seek(Tour *tour, TourToken start, TourGoal *goal, uint32_t amount);

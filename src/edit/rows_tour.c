/// Each sequence is a splay tree (Sleator and Tarjan) of blocks of tokens. Blocks make the tree's
/// links and summaries a small part of the memory.
#include "edit/rows_tour.h"

#include <string.h>

enum { BLOCK_TOKENS = 64 };
enum { LEFT, RIGHT };
/// An edit leaves a block where it is unless it lies deeper than this, which a balanced tree never
/// does.
enum { DEEPEST_UNSPLAYED = 48 };

typedef enum Fold { FOLD_NONE, FOLD_EXPAND, FOLD_COLLAPSE } Fold;

/// Block 0 stands for none, and stays zeroed.
typedef struct TourBlock {
    uint32_t parent; ///< For a free block, the next free one.
    uint32_t children[2];
    uint32_t count;
    Fold fold;         ///< In the summaries, but not yet in the flags or the children.
    bool stale;        ///< `own` is out of date, and so is every total that includes it.
    bool awaited;      ///< During a refresh: `total` is yet to be worked out.
    TourSummary own;   ///< Of its tokens.
    TourSummary total; ///< With its children's on either side.
    TourToken tokens[BLOCK_TOKENS];
} Block;

// Summaries

static inline TourSummary summarise_token(const Tour *tour, TourToken token) {
    bool is_closing = token == edit_tour_closing(edit_tour_index(token));
    return edit_tour_summarise(tour->flags.items[token], is_closing);
}

static TourSummary summarise_tokens(const Tour *tour, const TourToken *tokens, uint32_t count) {
    TourSummary summary = {0};
    for (uint32_t i = 0; i < count; i++) {
        summary = edit_tour_combine(summary, summarise_token(tour, tokens[i]));
    }
    return summary;
}

// Blocks

static Block *block_at(const Tour *tour, uint32_t id) {
    return &tour->blocks.items[id];
}

static void update_total(Tour *tour, uint32_t id) {
    Block *block = block_at(tour, id);
    block->total = edit_tour_combine(
        edit_tour_combine(block_at(tour, block->children[LEFT])->total, block->own),
        block_at(tour, block->children[RIGHT])->total);
}

static void update_block(Tour *tour, uint32_t id) {
    Block *block = block_at(tour, id);
    block->own = summarise_tokens(tour, block->tokens, block->count);
    block->stale = false;
    update_total(tour, id);
}

static void mark_stale(Tour *tour, uint32_t id) {
    if (!block_at(tour, id)->stale) {
        block_at(tour, id)->stale = true;
        base_array_push(&tour->stale, id);
    }
}

/// Moves the blocks, so pointers to them don't last across this.
static uint32_t create_block(Tour *tour) {
    uint32_t id = tour->first_free;
    if (id) {
        tour->first_free = block_at(tour, id)->parent;
        block_at(tour, id)->parent = 0;
    } else {
        id = (uint32_t)BASE_MAX(tour->blocks.count, 1);
        base_array_resize(&tour->blocks, id + 1);
    }
    return id;
}

static void free_block(Tour *tour, uint32_t id) {
    *block_at(tour, id) = (Block){.parent = tour->first_free};
    tour->first_free = id;
}

static void add_tokens(Tour *tour, uint32_t id, const TourToken *tokens, uint32_t count) {
    Block *block = block_at(tour, id);
    for (uint32_t i = 0; i < count; i++) {
        block->tokens[block->count++] = tokens[i];
        tour->homes.items[tokens[i]] = id;
    }
}

static void set_child(Tour *tour, uint32_t id, int side, uint32_t child) {
    block_at(tour, id)->children[side] = child;
    if (child) {
        block_at(tour, child)->parent = id;
    }
}

static uint32_t take_child(Tour *tour, uint32_t id, int side) {
    uint32_t child = block_at(tour, id)->children[side];
    block_at(tour, id)->children[side] = 0;
    block_at(tour, child)->parent = 0;
    return child;
}

// Folding whole subtrees, lazily

static void put_flag(Tour *tour, TourToken token, TourFlag flag, bool on) {
    uint8_t *flags = &tour->flags.items[token];
    *flags = (uint8_t)(on ? *flags | flag : *flags & ~flag);
}

static void fold_summary(TourSummary *summary, Fold fold) {
    summary->hidden =
        fold == FOLD_COLLAPSE ? summary->depth : (TourLevel){.count = summary->untucked};
}

static void fold_blocks(Tour *tour, uint32_t root, Fold fold) {
    if (root) {
        Block *block = block_at(tour, root);
        block->fold = fold;
        fold_summary(&block->own, fold);
        fold_summary(&block->total, fold);
    }
}

static void pass_fold_down(Tour *tour, uint32_t id) {
    Block *block = block_at(tour, id);
    if (block->fold == FOLD_NONE) {
        return;
    }
    for (uint32_t i = 0; i < block->count; i++) {
        put_flag(tour, block->tokens[i], TOUR_EXPANDED, block->fold == FOLD_EXPAND);
    }
    fold_blocks(tour, block->children[LEFT], block->fold);
    fold_blocks(tour, block->children[RIGHT], block->fold);
    block->fold = FOLD_NONE;
}

/// Passes every fold all the way down, and lists the blocks in `path`, parents first.
static void settle(Tour *tour) {
    tour->path.count = 0;
    for (uint32_t id = 1; id < tour->blocks.count; id++) {
        if (block_at(tour, id)->count && !block_at(tour, id)->parent) {
            base_array_push(&tour->path, id);
        }
    }
    for (size_t i = 0; i < tour->path.count; i++) {
        const Block *block = block_at(tour, tour->path.items[i]);
        pass_fold_down(tour, tour->path.items[i]);
        for (int side = LEFT; side <= RIGHT; side++) {
            if (block->children[side]) {
                base_array_push(&tour->path, block->children[side]);
            }
        }
    }
}

static void update_settled(Tour *tour) {
    while (tour->path.count) {
        update_block(tour, base_array_pop(&tour->path));
    }
}

// The splay tree

static int side_of(const Tour *tour, uint32_t id) {
    return block_at(tour, block_at(tour, id)->parent)->children[RIGHT] == id;
}

static void rotate_up(Tour *tour, uint32_t id) {
    Block *block = block_at(tour, id);
    uint32_t parent = block->parent;
    int side = side_of(tour, id);
    block->parent = block_at(tour, parent)->parent;
    if (block->parent) {
        block_at(tour, block->parent)->children[side_of(tour, parent)] = id;
    }
    block->total = block_at(tour, parent)->total;
    set_child(tour, parent, side, block->children[!side]);
    set_child(tour, id, !side, parent);
    update_total(tour, parent);
}

/// Makes the block the root of its sequence, with its flags up to date.
static uint32_t splay(Tour *tour, uint32_t id) {
    for (uint32_t each = id; each; each = block_at(tour, each)->parent) {
        base_array_push(&tour->path, each);
    }
    while (tour->path.count) {
        pass_fold_down(tour, base_array_pop(&tour->path));
    }
    while (block_at(tour, id)->parent) {
        uint32_t parent = block_at(tour, id)->parent;
        if (block_at(tour, parent)->parent) {
            rotate_up(tour, side_of(tour, id) == side_of(tour, parent) ? parent : id);
        }
        rotate_up(tour, id);
    }
    return id;
}

static uint32_t splay_end(Tour *tour, uint32_t root, int side) {
    while (block_at(tour, root)->children[side]) {
        root = block_at(tour, root)->children[side];
    }
    return splay(tour, root);
}

typedef struct Spot {
    uint32_t block, offset;
} Spot;

static Spot find_token(const Tour *tour, TourToken token) {
    Spot spot = {tour->homes.items[token], 0};
    while (block_at(tour, spot.block)->tokens[spot.offset] != token) {
        spot.offset++;
    }
    return spot;
}

static Spot splay_token(Tour *tour, TourToken token) {
    BASE_ASSERT(tour->homes.items[token]);
    splay(tour, tour->homes.items[token]);
    return find_token(tour, token);
}

/// Whether the way up from the block is short, and has no fold waiting on it.
static bool is_within_reach(const Tour *tour, uint32_t id) {
    for (uint32_t depth = 0; id; id = block_at(tour, id)->parent) {
        if (block_at(tour, id)->fold != FOLD_NONE || depth++ == DEEPEST_UNSPLAYED) {
            return false;
        }
    }
    return true;
}

/// Brings a block's flags up to date. Splaying works out a total at each step, which scattered
/// edits would pay for again and again, so it is the last resort. No fold lies above a stale block.
static uint32_t open_block(Tour *tour, uint32_t id) {
    return block_at(tour, id)->stale || is_within_reach(tour, id) ? id : splay(tour, id);
}

/// For changing a block's tokens.
static Spot open_token(Tour *tour, TourToken token) {
    BASE_ASSERT(tour->homes.items[token]);
    open_block(tour, tour->homes.items[token]);
    return find_token(tour, token);
}

/// Takes off all that lies to one side of the token, and returns its root.
static uint32_t split(Tour *tour, TourToken token, int side) {
    Spot spot = splay_token(tour, token);
    uint32_t part = take_child(tour, spot.block, side);
    uint32_t count =
        side == LEFT ? spot.offset : block_at(tour, spot.block)->count - spot.offset - 1;
    if (!count) {
        update_total(tour, spot.block);
        return part;
    }
    uint32_t id = create_block(tour);
    Block *block = block_at(tour, spot.block);
    block->count -= count;
    add_tokens(tour, id, side == LEFT ? block->tokens : block->tokens + block->count, count);
    if (side == LEFT) {
        memmove(block->tokens, block->tokens + count, block->count * sizeof(TourToken));
    }
    set_child(tour, id, side, part);
    update_block(tour, id);
    update_block(tour, spot.block);
    return id;
}

/// Merges the two blocks that meet if they fit in one, so that edits don't leave crumbs.
static uint32_t join(Tour *tour, uint32_t left, uint32_t right) {
    if (!left || !right) {
        return left ? left : right;
    }
    left = splay_end(tour, left, RIGHT);
    right = splay_end(tour, right, LEFT);
    Block *first = block_at(tour, left);
    const Block *second = block_at(tour, right);
    if (first->count + second->count <= BLOCK_TOKENS) {
        add_tokens(tour, left, second->tokens, second->count);
        first->own = edit_tour_combine(first->own, second->own);
        if (second->stale) {
            mark_stale(tour, left);
        }
        set_child(tour, left, RIGHT, second->children[RIGHT]);
        free_block(tour, right);
    } else {
        set_child(tour, left, RIGHT, right);
    }
    update_total(tour, left);
    return left;
}

static uint32_t root_of(Tour *tour, TourToken token) {
    return splay_token(tour, token).block;
}

/// Works out the awaited totals of one sequence, children first.
static void update_awaited(Tour *tour, uint32_t id) {
    while (id) {
        Block *block = block_at(tour, id);
        if (block_at(tour, block->children[LEFT])->awaited) {
            id = block->children[LEFT];
        } else if (block_at(tour, block->children[RIGHT])->awaited) {
            id = block->children[RIGHT];
        } else {
            (block->stale ? update_block : update_total)(tour, id);
            block->awaited = false;
            id = block->parent;
        }
    }
}

/// Works out each total that includes a stale block, once.
static void refresh(Tour *tour) {
    for (size_t i = 0; i < tour->stale.count; i++) {
        uint32_t id = tour->stale.items[i];
        if (block_at(tour, id)->stale && block_at(tour, id)->count < BLOCK_TOKENS / 4) {
            join(tour, id, take_child(tour, splay(tour, id), RIGHT));
        }
    }
    BASE_EACH (stale, &tour->stale) {
        uint32_t id = block_at(tour, *stale)->stale ? *stale : 0;
        for (; id && !block_at(tour, id)->awaited; id = block_at(tour, id)->parent) {
            block_at(tour, id)->awaited = true;
        }
    }
    BASE_EACH (stale, &tour->stale) {
        update_awaited(tour, block_at(tour, *stale)->awaited ? *stale : 0);
    }
    tour->stale.count = 0;
}

/// Moves the second half of a root's tokens to a new block.
static void halve(Tour *tour, uint32_t root) {
    uint32_t id = create_block(tour);
    Block *block = block_at(tour, root);
    uint32_t count = block->count / 2;
    block->count -= count;
    add_tokens(tour, id, block->tokens + block->count, count);
    set_child(tour, id, RIGHT, block->children[RIGHT]);
    set_child(tour, root, RIGHT, id);
    mark_stale(tour, root);
    mark_stale(tour, id);
}

/// Takes out `count` tokens, or as many as there are before the block ends, and returns how many.
static uint32_t remove_tokens(Tour *tour, TourToken first, uint32_t count) {
    Spot spot = open_token(tour, first);
    Block *block = block_at(tour, spot.block);
    count = BASE_MIN(count, block->count - spot.offset);
    block->count -= count;
    memmove(block->tokens + spot.offset, block->tokens + spot.offset + count,
            (block->count - spot.offset) * sizeof(TourToken));
    if (block->count) {
        mark_stale(tour, spot.block);
    } else {
        uint32_t left = take_child(tour, splay(tour, spot.block), LEFT);
        uint32_t right = take_child(tour, spot.block, RIGHT);
        free_block(tour, spot.block);
        join(tour, left, right);
    }
    return count;
}

// The interface

void edit_tour_free(Tour *tour) {
    base_array_free(&tour->blocks);
    base_array_free(&tour->homes);
    base_array_free(&tour->flags);
    base_array_free(&tour->stale);
    base_array_free(&tour->path);
}

void edit_tour_reserve(Tour *tour, uint32_t limit) {
    BASE_ASSERT(limit <= INT32_MAX);
    tour->blocks.tag = tour->homes.tag = tour->flags.tag = MEMORY_EDITOR;
    tour->stale.tag = tour->path.tag = MEMORY_EDITOR;
    base_array_resize(&tour->homes, edit_tour_opening(limit));
    base_array_resize(&tour->flags, edit_tour_opening(limit));
}

bool edit_tour_has(const Tour *tour, uint32_t index) {
    TourToken token = edit_tour_opening(index);
    return token < tour->homes.count && tour->homes.items[token];
}

void edit_tour_insert(Tour *tour, uint32_t index, TourToken after) {
    Spot spot = open_token(tour, after);
    if (block_at(tour, spot.block)->count + 2 > BLOCK_TOKENS) {
        halve(tour, splay(tour, spot.block));
        spot = find_token(tour, after);
    }
    Block *block = block_at(tour, spot.block);
    TourToken *gap = block->tokens + spot.offset + 1;
    memmove(gap + 2, gap, (block->count - spot.offset - 1) * sizeof(TourToken));
    block->count += 2;
    gap[0] = edit_tour_opening(index);
    gap[1] = edit_tour_closing(index);
    tour->homes.items[gap[0]] = tour->homes.items[gap[1]] = spot.block;
    mark_stale(tour, spot.block);
}

void edit_tour_remove(Tour *tour, uint32_t index) {
    TourToken opening = edit_tour_opening(index), closing = edit_tour_closing(index);
    if (remove_tokens(tour, opening, 2) < 2) {
        remove_tokens(tour, closing, 1);
    }
    tour->homes.items[opening] = tour->homes.items[closing] = 0;
}

void edit_tour_cut(Tour *tour, uint32_t index) {
    uint32_t left = split(tour, edit_tour_opening(index), LEFT);
    join(tour, left, split(tour, edit_tour_closing(index), RIGHT));
}

void edit_tour_paste(Tour *tour, uint32_t index, TourToken after) {
    uint32_t right = split(tour, after, RIGHT);
    uint32_t left = join(tour, root_of(tour, after), root_of(tour, edit_tour_opening(index)));
    join(tour, left, right);
}

bool edit_tour_flag(Tour *tour, uint32_t index, TourFlag flag) {
    TourToken token = edit_tour_opening(index);
    // Only this flag is set lazily.
    if (flag == TOUR_EXPANDED && tour->homes.items[token]) {
        open_block(tour, tour->homes.items[token]);
    }
    return tour->flags.items[token] & flag;
}

void edit_tour_set_flag(Tour *tour, uint32_t index, TourFlag flag, bool on) {
    TourToken last = flag == TOUR_EXPANDED ? edit_tour_closing(index) : edit_tour_opening(index);
    for (TourToken token = edit_tour_opening(index); token <= last; token++) {
        uint32_t id = tour->homes.items[token];
        if (id) {
            mark_stale(tour, open_block(tour, id));
        }
        put_flag(tour, token, flag, on);
    }
}

void edit_tour_expand_subtree(Tour *tour, uint32_t index, bool expanded) {
    refresh(tour); // See open_block.
    uint32_t left = split(tour, edit_tour_opening(index), LEFT);
    uint32_t right = split(tour, edit_tour_closing(index), RIGHT);
    uint32_t middle = root_of(tour, edit_tour_closing(index));
    fold_blocks(tour, middle, expanded ? FOLD_EXPAND : FOLD_COLLAPSE);
    join(tour, join(tour, left, middle), right);
}

void edit_tour_clear(Tour *tour) {
    settle(tour);
    tour->path.count = tour->stale.count = tour->blocks.count = 0;
    tour->first_free = tour->last = 0;
    memset(tour->homes.items, 0, tour->homes.count * sizeof *tour->homes.items);
}

void edit_tour_append(Tour *tour, TourToken token) {
    if (!tour->last || block_at(tour, tour->last)->count == BLOCK_TOKENS) {
        tour->last = create_block(tour);
    }
    add_tokens(tour, tour->last, &token, 1);
}

/// Recurses as deep as the logarithm of the number of blocks.
static uint32_t balance(Tour *tour, uint32_t first, uint32_t end) {
    if (first == end) {
        return 0;
    }
    uint32_t middle = first + (end - first) / 2;
    set_child(tour, middle, LEFT, balance(tour, first, middle));
    set_child(tour, middle, RIGHT, balance(tour, middle + 1, end));
    update_block(tour, middle);
    return middle;
}

void edit_tour_finish(Tour *tour) {
    balance(tour, 1, tour->last + 1);
}

void edit_tour_set_flags(Tour *tour, TourFlag flag, bool (*test)(void *user, uint32_t index),
                         void *user) {
    settle(tour);
    for (uint32_t index = 0; edit_tour_opening(index) < tour->flags.count; index++) {
        put_flag(tour, edit_tour_opening(index), flag, test(user, index));
    }
    update_settled(tour);
}

TourSummary edit_tour_before(Tour *tour, TourToken token) {
    refresh(tour);
    Spot spot = splay_token(tour, token);
    const Block *block = block_at(tour, spot.block);
    return edit_tour_combine(block_at(tour, block->children[LEFT])->total,
                             summarise_tokens(tour, block->tokens, spot.offset));
}

/// Carries the stop through the rest of a block, and returns whether the goal was met there.
static bool seek_in_block(const Tour *tour, Spot spot, TourGoal *goal, uint32_t amount,
                          TourStop *stop) {
    const Block *block = block_at(tour, spot.block);
    for (uint32_t i = spot.offset; i < block->count; i++) {
        stop->token = block->tokens[i];
        stop->summary = edit_tour_combine(stop->summary, summarise_token(tour, stop->token));
        if (goal(&stop->summary, amount)) {
            return true;
        }
    }
    return false;
}

TourStop edit_tour_seek(Tour *tour, TourToken start, TourGoal *goal, uint32_t amount) {
    refresh(tour);
    TourStop stop = {0};
    Spot spot = splay_token(tour, start);
    if (seek_in_block(tour, spot, goal, amount, &stop)) {
        return stop;
    }
    for (uint32_t id = block_at(tour, spot.block)->children[RIGHT];;) {
        BASE_ASSERT(id);
        pass_fold_down(tour, id);
        const Block *block = block_at(tour, id);
        TourSummary before =
            edit_tour_combine(stop.summary, block_at(tour, block->children[LEFT])->total);
        TourSummary after = edit_tour_combine(before, block->own);
        if (goal(&before, amount)) {
            id = block->children[LEFT];
        } else if (goal(&after, amount)) {
            stop.summary = before;
            seek_in_block(tour, (Spot){splay(tour, id), 0}, goal, amount, &stop);
            return stop;
        } else {
            stop.summary = after;
            id = block->children[RIGHT];
        }
    }
}

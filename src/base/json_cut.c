/// The text is divided into pieces, which threads scan without knowing what came before. Each
/// assumes that it starts outside a string, and keeps the commas at the least depth that it
/// reaches. Joining the pieces tells whether those are the array's own, and any piece that assumed
/// wrongly is scanned again.
#include "base/json_cut.h"

#include "base/pipeline.h"

enum { PIECE_SIZE = 128 << 10, BLOCK_SIZE = 64 };

typedef char Bytes __attribute__((vector_size(16)));

/// What a block holds, one bit for each byte.
typedef struct Marks {
    uint64_t quotes, backslashes, opens, closes, commas;
} Marks;

typedef struct State {
    ptrdiff_t depth;
    bool in_string, escaped;
} State;

typedef struct Piece {
    size_t begin, end;
    State state;
    ptrdiff_t least_depth;
    IndexArray cuts;
} Piece;

typedef struct Cutter {
    const char *text;
    size_t begin, end;
    State state; ///< After the pieces that have been joined. Its depth is zero between items.
    IndexArray *cuts;
} Cutter;

static inline uint64_t bits_of(Bytes matches) {
#ifdef __SSE2__
    return (uint32_t)__builtin_ia32_pmovmskb128(matches);
#else
    uint64_t halves[2], bits = 0;
    memcpy(halves, &matches, sizeof halves);
    for (size_t i = 0; i < 2; i++) {
        // The product gathers one bit of each byte into the top byte.
        bits |= (halves[i] & 0x8040201008040201u) * 0x0101010101010101u >> 56 << i * 8;
    }
    return bits;
#endif
}

static inline Marks find_marks(const char *block) {
    Marks marks = {0};
#pragma GCC unroll 4
    for (size_t at = 0; at < BLOCK_SIZE; at += sizeof(Bytes)) {
        Bytes bytes;
        memcpy(&bytes, block + at, sizeof bytes);
        Bytes folded = bytes | 0x20; // Makes square brackets curly.
        marks.quotes |= bits_of((Bytes)(bytes == '"')) << at;
        marks.backslashes |= bits_of((Bytes)(bytes == '\\')) << at;
        marks.opens |= bits_of((Bytes)(folded == '{')) << at;
        marks.closes |= bits_of((Bytes)(folded == '}')) << at;
        marks.commas |= bits_of((Bytes)(bytes == ',')) << at;
    }
    return marks;
}

/// The bytes that are within strings.
static inline uint64_t find_strings(Marks marks, State *state) {
    uint64_t escapes = state->escaped;
    state->escaped = false;
    for (uint64_t left = marks.backslashes; left; left &= left - 1) {
        uint64_t backslash = left & -left & ~escapes;
        escapes |= backslash << 1;
        state->escaped = backslash >> 63;
    }
    uint64_t strings = marks.quotes & ~escapes;
#pragma GCC unroll 6
    for (int step = 0; step < 6; step++) {
        strings ^= strings << (1 << step); // Each bit becomes the parity of the quotes up to it.
    }
    strings ^= -(uint64_t)state->in_string;
    state->in_string = strings >> 63;
    return strings;
}

/// If the piece's state `is_known`, going below its least depth closes the array and ends the scan.
static void scan(const char *text, Piece *piece, bool is_known) {
    State state = piece->state;
    ptrdiff_t least = piece->least_depth;
    IndexArray cuts = piece->cuts;
    cuts.count = 0;
    for (size_t at = piece->begin; at < piece->end && !(is_known && least < 0); at += BLOCK_SIZE) {
        char last[BLOCK_SIZE];
        const char *block = text + at;
        if (piece->end - at < BLOCK_SIZE) {
            block = memcpy(memset(last, 0, sizeof last), block, piece->end - at);
        }
        Marks marks = find_marks(block);
        uint64_t outside = ~find_strings(marks, &state);
        uint64_t brackets = (marks.opens | marks.closes) & outside, commas = marks.commas & outside;
        base_array_reserve(&cuts, cuts.count + BLOCK_SIZE);
        for (;; brackets &= brackets - 1) {
            uint64_t bracket = brackets & -brackets, before = bracket - 1;
            for (uint64_t left = state.depth == least ? commas & before : 0; left;
                 left &= left - 1) {
                cuts.items[cuts.count++] = (uint32_t)(at + __builtin_ctzll(left));
            }
            if (!bracket) {
                break;
            }
            commas &= ~before;
            state.depth += 2 * ((marks.opens & bracket) != 0) - 1;
            if (state.depth < least) {
                least = state.depth;
                if (is_known) {
                    cuts.items[cuts.count++] = (uint32_t)(at + __builtin_ctzll(bracket));
                    break;
                }
                cuts.count = 0;
            }
        }
    }
    *piece = (Piece){piece->begin, piece->end, state, least, cuts};
}

/// Just after a closing brace, which is seldom in a string and never escapes anything. Without
/// one nearby, just after any other byte that isn't a backslash.
static size_t piece_begin(const Cutter *cutter, size_t piece) {
    size_t at = BASE_MIN(cutter->begin + piece * PIECE_SIZE, cutter->end);
    const char *brace = memchr(cutter->text + at, '}', BASE_MIN(cutter->end - at, PIECE_SIZE));
    if (piece && brace) {
        return (size_t)(brace - cutter->text) + 1;
    }
    while (at < cutter->end && cutter->text[at - 1] == '\\') {
        at++;
    }
    return at;
}

static void scan_ahead(void *user, size_t index, void *slot) {
    const Cutter *cutter = user;
    Piece *piece = slot;
    *piece =
        (Piece){piece_begin(cutter, index), piece_begin(cutter, index + 1), .cuts = piece->cuts};
    scan(cutter->text, piece, false);
}

static bool join(void *user, void *slots, size_t count) {
    Cutter *cutter = user;
    for (Piece *piece = slots; count-- && cutter->state.depth >= 0; piece++) {
        if (cutter->state.in_string || cutter->state.depth + piece->least_depth < 0) {
            piece->state = cutter->state;
            piece->least_depth = 0;
            scan(cutter->text, piece, true);
        } else {
            piece->state.depth += cutter->state.depth;
            piece->least_depth += cutter->state.depth;
        }
        cutter->state = piece->state;
        if (piece->least_depth <= 0 && piece->cuts.count) {
            IndexArray *cuts = cutter->cuts;
            base_array_reserve(cuts, cuts->count + piece->cuts.count);
            memcpy(cuts->items + cuts->count, piece->cuts.items,
                   piece->cuts.count * sizeof *cuts->items);
            cuts->count += piece->cuts.count;
        }
    }
    return cutter->state.depth >= 0;
}

static void free_piece(void *slot) {
    base_array_free(&((Piece *)slot)->cuts);
}

bool base_json_cut(const char *text, size_t open, size_t size, Jobs *jobs, IndexArray *cuts) {
    base_array_push(cuts, (uint32_t)open);
    Cutter cutter = {text, open + 1, size, .cuts = cuts};
    base_pipeline_run(jobs, &(Pipeline){(size - open) / PIECE_SIZE + 1, sizeof(Piece), &cutter,
                                        scan_ahead, join, free_piece});
    return cutter.state.depth < 0;
}

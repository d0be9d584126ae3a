/// BC7 and BC6H. A block splits its pixels into subsets, gives each subset two end colours, and
/// gives each pixel a place between them. The tables are those that the formats define.
#include "asset/texels.h"

#include <string.h>

/// A way to split a block. The first subset's anchor is pixel 0.
typedef struct Partition {
    uint32_t subsets; ///< One bit for each pixel if there are two subsets, and two if three.
    uint8_t second_anchor, third_anchor;
} Partition;

static const Partition splits_in_two[64] = {
    {0xcccc, 15}, {0x8888, 15}, {0xeeee, 15}, {0xecc8, 15}, {0xc880, 15}, {0xfeec, 15},
    {0xfec8, 15}, {0xec80, 15}, {0xc800, 15}, {0xffec, 15}, {0xfe80, 15}, {0xe800, 15},
    {0xffe8, 15}, {0xff00, 15}, {0xfff0, 15}, {0xf000, 15}, {0xf710, 15}, {0x008e, 2},
    {0x7100, 8},  {0x08ce, 2},  {0x008c, 2},  {0x7310, 8},  {0x3100, 8},  {0x8cce, 15},
    {0x088c, 2},  {0x3110, 8},  {0x6666, 2},  {0x366c, 2},  {0x17e8, 8},  {0x0ff0, 8},
    {0x718e, 2},  {0x399c, 2},  {0xaaaa, 15}, {0xf0f0, 15}, {0x5a5a, 6},  {0x33cc, 8},
    {0x3c3c, 2},  {0x55aa, 8},  {0x9696, 15}, {0xa55a, 15}, {0x73ce, 2},  {0x13c8, 8},
    {0x324c, 2},  {0x3bdc, 2},  {0x6996, 2},  {0xc33c, 15}, {0x9966, 15}, {0x0660, 6},
    {0x0272, 6},  {0x04e4, 2},  {0x4e40, 6},  {0x2720, 8},  {0xc936, 15}, {0x936c, 15},
    {0x39c6, 2},  {0x639c, 2},  {0x9336, 15}, {0x9cc6, 15}, {0x817e, 15}, {0xe718, 15},
    {0xccf0, 15}, {0x0fcc, 2},  {0x7744, 2},  {0xee22, 15},
};

static const Partition splits_in_three[64] = {
    {0xaa685050, 3, 15}, {0x6a5a5040, 3, 8},   {0x5a5a4200, 15, 8},  {0x5450a0a8, 15, 3},
    {0xa5a50000, 8, 15}, {0xa0a05050, 3, 15},  {0x5555a0a0, 15, 3},  {0x5a5a5050, 15, 8},
    {0xaa550000, 8, 15}, {0xaa555500, 8, 15},  {0xaaaa5500, 6, 15},  {0x90909090, 6, 15},
    {0x94949494, 6, 15}, {0xa4a4a4a4, 5, 15},  {0xa9a59450, 3, 15},  {0x2a0a4250, 3, 8},
    {0xa5945040, 3, 15}, {0x0a425054, 3, 8},   {0xa5a5a500, 8, 15},  {0x55a0a0a0, 15, 3},
    {0xa8a85454, 3, 15}, {0x6a6a4040, 3, 8},   {0xa4a45000, 6, 15},  {0x1a1a0500, 10, 8},
    {0x0050a4a4, 5, 3},  {0xaaa59090, 8, 15},  {0x14696914, 8, 6},   {0x69691400, 6, 10},
    {0xa08585a0, 8, 15}, {0xaa821414, 5, 15},  {0x50a4a450, 15, 10}, {0x6a5a0200, 15, 8},
    {0xa9a58000, 8, 15}, {0x5090a0a8, 15, 3},  {0xa8a09050, 3, 15},  {0x24242424, 5, 10},
    {0x00aa5500, 6, 10}, {0x24924924, 10, 8},  {0x24499224, 8, 9},   {0x50a50a50, 15, 10},
    {0x500aa550, 15, 6}, {0xaaaa4444, 3, 15},  {0x66660000, 15, 8},  {0xa5a0a5a0, 5, 15},
    {0x50a050a0, 15, 3}, {0x69286928, 15, 6},  {0x44aaaa44, 15, 6},  {0x66666600, 15, 8},
    {0xaa444444, 3, 15}, {0x54a854a8, 15, 3},  {0x95809580, 5, 15},  {0x96969600, 5, 15},
    {0xa85454a8, 5, 15}, {0x80959580, 8, 15},  {0xaa141414, 5, 15},  {0x96960000, 10, 15},
    {0xaaaa1414, 5, 15}, {0xa05050a0, 10, 15}, {0xa0a5a5a0, 8, 15},  {0x96000000, 13, 15},
    {0x40804080, 15, 3}, {0xa9a8a9a8, 12, 15}, {0xaaaaaa44, 3, 15},  {0x2a4a5254, 3, 8},
};

typedef struct Bits {
    uint64_t low, high;
} Bits;

/// Takes the lowest bits, from none to 16.
static int take(Bits *bits, int count) {
    if (count == 0) {
        return 0;
    }
    int value = (int)(bits->low & ((1u << count) - 1));
    bits->low = bits->low >> count | bits->high << (64 - count);
    bits->high >>= count;
    return value;
}

static Partition partition_of(int subset_count, int number) {
    if (subset_count == 1) {
        return (Partition){0};
    }
    return subset_count == 2 ? splits_in_two[number] : splits_in_three[number];
}

static int subset_of(Partition partition, int pixel) {
    return (int)(partition.third_anchor ? partition.subsets >> 2 * pixel & 3
                                        : partition.subsets >> pixel & 1);
}

/// Reads each pixel's place, in 64ths. An anchor is always in the nearer half, which saves a bit.
static void take_weights(Bits *bits, Partition partition, int size, int weights[16]) {
    int steps = (1 << size) - 1;
    for (int i = 0; i < 16; i++) {
        bool is_anchor = i == 0 || i == partition.second_anchor || i == partition.third_anchor;
        weights[i] = (take(bits, size - is_anchor) * 64 + steps / 2) / steps;
    }
}

static int mix(int from, int to, int weight) {
    return (from * (64 - weight) + to * weight + 32) >> 6;
}

/// But for the first, each is a number of bits.
typedef struct Bc7Mode {
    int subsets, partition, rotation, swap, color, alpha;
    int end_parity, subset_parity; ///< A lowest bit that all the channels share.
    int index, second_index;
} Bc7Mode;

static const Bc7Mode bc7_modes[] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

static void take_bc7_ends(Bits *bits, const Bc7Mode *mode, int ends[6][4]) {
    for (int c = 0; c < 4; c++) {
        for (int end = 0; end < 2 * mode->subsets; end++) {
            ends[end][c] = take(bits, c < 3 ? mode->color : mode->alpha);
        }
    }
    int parity_size = mode->end_parity | mode->subset_parity, parity = 0;
    for (int end = 0; end < 2 * mode->subsets; end++) {
        if (mode->end_parity || end % 2 == 0) {
            parity = take(bits, parity_size);
        }
        for (int c = 0; c < 4; c++) {
            int size = (c < 3 ? mode->color : mode->alpha) + parity_size;
            int value = (ends[end][c] << parity_size | parity) << (8 - size);
            ends[end][c] = c == 3 && !mode->alpha ? 255 : value | value >> size;
        }
    }
}

void asset_texels_decode_bc7(const uint8_t *block, uint8_t pixels[16][4]) {
    if (block[0] == 0) { // A reserved mode.
        memset(pixels, 0, 16 * sizeof pixels[0]);
        return;
    }
    Bits bits;
    memcpy(&bits, block, sizeof bits);
    const Bc7Mode *mode = bc7_modes;
    while (!take(&bits, 1)) {
        mode++;
    }
    Partition partition = partition_of(mode->subsets, take(&bits, mode->partition));
    int rotation = take(&bits, mode->rotation), swap = take(&bits, mode->swap);
    int ends[6][4] = {0}, weights[2][16];
    take_bc7_ends(&bits, mode, ends);
    take_weights(&bits, partition, mode->index, weights[0]);
    if (mode->second_index) {
        take_weights(&bits, partition, mode->second_index, weights[1]);
    }
    for (int i = 0; i < 16; i++) {
        int first = 2 * subset_of(partition, i);
        for (int c = 0; c < 4; c++) {
            int weight = weights[mode->second_index && (c == 3) != swap][i];
            // A rotation trades alpha's place with one of the colours.
            int place = rotation && c == 3 ? rotation - 1 : c == rotation - 1 ? 3 : c;
            pixels[i][place] = (uint8_t)mix(ends[first][c], ends[first + 1][c], weight);
        }
    }
}

typedef struct Bc6Mode {
    int code, subsets;
    int size;           ///< The bits in each channel of an end.
    int delta_sizes[3]; ///< If not zero, the other ends are this many bits from the first.
    /// Each word is a channel, an end from w to z, and the first and last bit that come next.
    const char *layout;
} Bc6Mode;

static const Bc6Mode bc6_modes[] = {
    {0,
     2,
     10,
     {5, 5, 5},
     "gy44 by44 bz44 rw09 gw09 bw09 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 "
     "bz33"},
    {1,
     2,
     7,
     {6, 6, 6},
     "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz54 rx05 gy03 gx05 gz03 bx05 by03 "
     "ry05 rz05"},
    {2,
     2,
     11,
     {5, 4, 4},
     "rw09 gw09 bw09 rx04 rwaa gy03 gx03 gwaa bz00 gz03 bx03 bwaa bz11 by03 ry04 bz22 rz04 bz33"},
    {6,
     2,
     11,
     {4, 5, 4},
     "rw09 gw09 bw09 rx03 rwaa gz44 gy03 gx04 gwaa gz03 bx03 bwaa bz11 by03 ry03 bz00 bz22 rz03 "
     "gy44 bz33"},
    {10,
     2,
     11,
     {4, 4, 5},
     "rw09 gw09 bw09 rx03 rwaa by44 gy03 gx03 gwaa bz00 gz03 bx04 bwaa by03 ry03 bz12 rz03 bz43"},
    {14,
     2,
     9,
     {5, 5, 5},
     "rw08 by44 gw08 gy44 bw08 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 "
     "bz33"},
    {18,
     2,
     8,
     {6, 5, 5},
     "rw07 gz44 by44 gw07 bz22 gy44 bw07 bz34 rx05 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry05 rz05"},
    {22,
     2,
     8,
     {5, 6, 5},
     "rw07 bz00 by44 gw07 gy54 bw07 gz55 bz44 rx04 gz44 gy03 gx05 gz03 bx04 bz11 by03 ry04 bz22 "
     "rz04 bz33"},
    {26,
     2,
     8,
     {5, 5, 6},
     "rw07 bz11 by44 gw07 by55 gy44 bw07 bz54 rx04 gz44 gy03 gx04 bz00 gz03 bx05 by03 ry04 bz22 "
     "rz04 bz33"},
    {30,
     2,
     6,
     {0},
     "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz54 rx05 gy03 gx05 gz03 bx05 "
     "by03 ry05 rz05"},
    {3, 1, 10, {0}, "rw09 gw09 bw09 rx09 gx09 bx09"},
    {7, 1, 11, {9, 9, 9}, "rw09 gw09 bw09 rx08 rwaa gx08 gwaa bx08 bwaa"},
    {11, 1, 12, {8, 8, 8}, "rw09 gw09 bw09 rx07 rwba gx07 gwba bx07 bwba"},
    {15, 1, 16, {4, 4, 4}, "rw09 gw09 bw09 rx03 rwfa gx03 gwfa bx03 bwfa"},
};

static int hex_digit(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static void take_layout(Bits *bits, const char *layout, int ends[4][3]) {
    for (const char *word = layout; *word; word += word[4] ? 5 : 4) {
        int *value = &ends[word[1] - 'w'][word[0] == 'r' ? 0 : word[0] == 'g' ? 1 : 2];
        int first = hex_digit(word[2]), last = hex_digit(word[3]), step = first < last ? 1 : -1;
        for (int bit = first; bit != last + step; bit += step) {
            *value |= take(bits, 1) << bit;
        }
    }
}

static int extend_sign(int value, int size) {
    return (value ^ 1 << (size - 1)) - (1 << (size - 1));
}

/// Spreads an end of `size` bits over 16.
static int widen(int value, int size, bool is_signed) {
    value = is_signed ? extend_sign(value, size) : value;
    if (size == 16 || value == 0) {
        return value;
    }
    int magnitude = value < 0 ? -value : value;
    bool is_full = magnitude >= (1 << (size - is_signed)) - 1;
    magnitude = is_full ? 0xffff >> is_signed : (2 * magnitude + 1) << (15 - size);
    return value < 0 ? -magnitude : magnitude;
}

static void take_bc6_ends(Bits *bits, const Bc6Mode *mode, bool is_signed, int ends[4][3]) {
    take_layout(bits, mode->layout, ends);
    for (int end = 2 * mode->subsets - 1; end >= 0; end--) {
        for (int c = 0; c < 3; c++) {
            int value = ends[end][c];
            if (end > 0 && mode->delta_sizes[c]) {
                value = ends[0][c] + extend_sign(value, mode->delta_sizes[c]);
            }
            ends[end][c] = widen(value & ((1 << mode->size) - 1), mode->size, is_signed);
        }
    }
}

void asset_texels_decode_bc6h(const uint8_t *block, bool is_signed, uint16_t halves[16][3]) {
    Bits bits;
    memcpy(&bits, block, sizeof bits);
    int code = take(&bits, block[0] & 2 ? 5 : 2);
    const Bc6Mode *mode = bc6_modes;
    while (mode->code != code) {
        if (++mode == bc6_modes + ORR_COUNT(bc6_modes)) { // A reserved mode.
            memset(halves, 0, 16 * sizeof halves[0]);
            return;
        }
    }
    int ends[4][3] = {0}, weights[16];
    take_bc6_ends(&bits, mode, is_signed, ends);
    Partition partition = partition_of(mode->subsets, take(&bits, mode->subsets == 2 ? 5 : 0));
    take_weights(&bits, partition, mode->subsets == 2 ? 3 : 4, weights);
    for (int i = 0; i < 16; i++) {
        int first = 2 * subset_of(partition, i);
        for (int c = 0; c < 3; c++) {
            int value = mix(ends[first][c], ends[first + 1][c], weights[i]);
            int magnitude = (value < 0 ? -value : value) * 31 >> (6 - is_signed);
            halves[i][c] = (uint16_t)(value < 0 ? 0x8000 | magnitude : magnitude);
        }
    }
}

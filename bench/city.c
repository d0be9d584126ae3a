/// The benchmark city.
#include "bench.h"
#include "draft.h"

#include "base/file.h"
#include "base/hash.h"

#include <math.h>

enum { KINDS = 8, BLOCK_NODES = 100, BLOCK_WIDTH = 24 };

/// For "%.9g", which then leaves out the zeros at the end, as exporters do.
static double rounded(double value, double steps) {
    return round(value * steps) / steps;
}

static void write_block(Buffer *json, size_t block, size_t side, uint64_t *random) {
    size_t column = block % side, row = block / side;
    base_buffer_format(json, "{\"name\":\"block_%zu\",\"translation\":[%.1f,0,%.1f],\"children\":[",
                       block, ((double)column - (double)side / 2) * BLOCK_WIDTH,
                       ((double)row - (double)side / 2) * BLOCK_WIDTH);
    for (size_t i = 1; i < BLOCK_NODES; i++) {
        base_buffer_format(json, "%zu%s", block * BLOCK_NODES + i,
                           i + 1 < BLOCK_NODES ? "," : "]},");
    }
    for (int i = 0; i < BLOCK_NODES - 1; i++) {
        int lot_x = i % 10 * 2, lot_z = i / 10 * 2;
        uint32_t kind = base_random_below(random, KINDS);
        float x = (float)lot_x + base_random_between(random, 0, 0.4f);
        float z = (float)lot_z + base_random_between(random, 0, 0.4f);
        float turn = base_random_between(random, 0, 3.14159f);
        float stretch = base_random_between(random, 0.5f, 2);
        base_buffer_format(
            json,
            "{\"name\":\"building_%zu_%d\",\"mesh\":%u,\"translation\":[%.9g,0,%.9g],"
            "\"rotation\":[0,%.9g,0,%.9g],\"scale\":[1,%.9g,1]},",
            block, i, kind, rounded(x, 1e3), rounded(z, 1e3), rounded(sinf(turn), 1e7),
            rounded(cosf(turn), 1e7), rounded(stretch, 1e3));
    }
}

static void write_city(const char *path, size_t blocks) {
    BenchDraft draft = {0};
    uint64_t random = 1;
    for (size_t block = 0; block < blocks; block++) {
        base_buffer_format(&draft.roots, "%zu,", block * BLOCK_NODES);
        write_block(&draft.nodes, block, (size_t)ceil(sqrt((double)blocks)), &random);
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        bench_draft_box(&draft, 1 + (float)kind / 2, kind, false);
        base_buffer_format(&draft.materials,
                           "{\"name\":\"mat%zu\",\"pbrMetallicRoughness\":{\"baseColorFactor\":"
                           "[%g,%g,%g,1],\"metallicFactor\":0,\"roughnessFactor\":0.8}},",
                           kind, kind & 1 ? 0.9 : 0.3, kind & 2 ? 0.9 : 0.3, kind & 4 ? 0.9 : 0.3);
    }
    bench_draft_finish(&draft, path);
}

const char *bench_city(size_t nodes) {
    static char path[4096];
    bench_draft_path(path, sizeof path, "city", nodes);
    if (!base_file_info(path).exists) {
        write_city(path, nodes / BLOCK_NODES);
    }
    return path;
}

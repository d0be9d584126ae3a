#include <simdjson.h>

/// The baseline for opening a file: a bare DOM parse. `text` is padded, as base_file_read's is.
/// Returns the number of nodes, or zero on failure.
extern "C" size_t bench_parse_dom(const char *text, size_t size) {
    simdjson::dom::parser parser;
    simdjson::dom::array nodes;
    return parser.parse(text, size, false)["nodes"].get(nodes) ? 0 : nodes.size();
}

#include "base/json_shim.h"

#include <charconv>
#include <cmath>
#include <simdjson.h>

namespace {

using namespace simdjson;

static_assert(JSON_SHIM_PADDING >= SIMDJSON_PADDING);

struct Walker {
    JsonBuilder *builder;
    const char *place = nullptr; ///< Set when a scalar or the depth is at fault.

    JsonFault blame(std::string_view token, JsonFault fault) {
        place = token.data();
        return fault;
    }

    JsonFault array(simdjson_result<ondemand::array> items, int depth) {
        if (items.error()) {
            return JSON_FAULT_SYNTAX;
        }
        size_t mark = base_json_on_open(builder, false);
        for (auto result : items.value_unsafe()) {
            if (JsonFault fault =
                    result.error() ? JSON_FAULT_SYNTAX : value(result.value_unsafe(), depth + 1)) {
                return fault;
            }
        }
        base_json_on_close(builder, mark);
        return JSON_FAULT_NONE;
    }

    JsonFault object(simdjson_result<ondemand::object> members, int depth) {
        if (members.error()) {
            return JSON_FAULT_SYNTAX;
        }
        size_t mark = base_json_on_open(builder, true);
        for (auto result : members.value_unsafe()) {
            if (result.error()) {
                return JSON_FAULT_SYNTAX;
            }
            ondemand::field &member = result.value_unsafe();
            std::string_view key;
            if (member.unescaped_key().get(key)) {
                return JSON_FAULT_STRING;
            }
            base_json_on_key(builder, key.data(), key.size());
            if (JsonFault fault = value(member.value(), depth + 1)) {
                return fault;
            }
        }
        base_json_on_close(builder, mark);
        return JSON_FAULT_NONE;
    }

    /// Inlined so that the iterator stays in registers: passing it through memory costs as much
    /// as parsing a number.
    [[gnu::always_inline]] JsonFault value(ondemand::value &item, int depth) {
        std::string_view token = item.raw_json_token();
        char first = *token.data();
        if (first == '-' || (first >= '0' && first <= '9')) {
            double number;
            if (item.get_double().get(number)) {
                return blame(token, JSON_FAULT_NUMBER);
            }
            if (token.size() > 19) {
                // simdjson 3.0 overflows on a fraction of more digits that starts with zeros.
                std::from_chars(token.data(), token.data() + token.size(), number);
            }
            base_json_on_number(builder, number, token.data(), token.size());
            return JSON_FAULT_NONE;
        }
        if (first == '"') {
            std::string_view text;
            if (item.get_string().get(text)) {
                return blame(token, JSON_FAULT_STRING);
            }
            base_json_on_string(builder, text.data(), text.size());
            return JSON_FAULT_NONE;
        }
        if (first != '[' && first != '{') {
            return word(token);
        }
        if (depth > JSON_SHIM_MAX_DEPTH) {
            return blame(token, JSON_FAULT_DEPTH);
        }
        return first == '[' ? array(item.get_array(), depth) : object(item.get_object(), depth);
    }

    JsonFault word(std::string_view token) {
        token = token.substr(0, token.find_first_of(" \t\r\n"));
        if (token == "null") {
            base_json_on_null(builder);
        } else if (token == "true" || token == "false") {
            base_json_on_bool(builder, token == "true");
        } else {
            return blame(token, JSON_FAULT_SYNTAX);
        }
        return JSON_FAULT_NONE;
    }
};

} // namespace

JsonFault base_json_shim_walk(JsonBuilder *builder, const char *text, size_t size,
                              const char **place) {
    *place = nullptr;
    ondemand::parser parser;
    ondemand::document document;
    if (error_code error = parser.iterate(text, size, size + JSON_SHIM_PADDING).get(document)) {
        return error == CAPACITY || error == MEMALLOC ? JSON_FAULT_SIZE : JSON_FAULT_STRING;
    }
    Walker walker{builder};
    JsonFault fault = walker.array(document.get_array(), 0);
    const char *next = nullptr;
    bool has_more = !document.current_location().get(next);
    *place = walker.place ? walker.place : has_more ? next : text + size;
    return !fault && has_more ? JSON_FAULT_SYNTAX : fault;
}

double base_json_shim_number(const char *text, size_t length) {
    double number = NAN;
    std::from_chars(text, text + length, number);
    return number;
}

size_t base_json_shim_float(char *text, float value) {
    // Readers go through a double. This is the one float whose shortest text then rounds wrongly.
    if (std::fabs(value) == 7.038531e-26f) {
        return base_json_shim_double(text, value);
    }
    return std::to_chars(text, text + JSON_SHIM_NUMBER_SIZE, value).ptr - text;
}

size_t base_json_shim_double(char *text, double value) {
    return std::to_chars(text, text + JSON_SHIM_NUMBER_SIZE, value).ptr - text;
}

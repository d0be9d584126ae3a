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

    JsonFault array(ondemand::array items, int depth) {
        size_t mark = base_json_on_open(builder, false);
        for (auto result : items) {
            ondemand::value item;
            if (std::move(result).get(item)) {
                return JSON_FAULT_SYNTAX;
            }
            if (JsonFault fault = value(item, depth + 1)) {
                return fault;
            }
        }
        base_json_on_close(builder, mark);
        return JSON_FAULT_NONE;
    }

    JsonFault object(ondemand::object members, int depth) {
        size_t mark = base_json_on_open(builder, true);
        for (auto result : members) {
            ondemand::field member;
            std::string_view key;
            if (std::move(result).get(member)) {
                return JSON_FAULT_SYNTAX;
            }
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

    JsonFault value(ondemand::value &item, int depth) {
        std::string_view token = item.raw_json_token();
        char first = *token.data();
        if (first == '-' || (first >= '0' && first <= '9')) {
            double number;
            if (item.get_double().get(number)) {
                return blame(token, JSON_FAULT_NUMBER);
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
        if (first == '[') {
            ondemand::array items;
            return item.get_array().get(items) ? JSON_FAULT_SYNTAX : array(items, depth);
        }
        ondemand::object members;
        return item.get_object().get(members) ? JSON_FAULT_SYNTAX : object(members, depth);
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
    ondemand::array root;
    JsonFault fault = document.get_array().get(root) ? JSON_FAULT_SYNTAX : walker.array(root, 0);
    const char *next = nullptr;
    bool has_more = !document.current_location().get(next);
    *place = walker.place ? walker.place : has_more ? next : text + size;
    return !fault && has_more ? JSON_FAULT_SYNTAX : fault;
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

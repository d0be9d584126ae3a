#include "ui/expression.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define DEEPEST_NESTING 64

/// A fault makes the value NaN, which spreads to the result.
typedef struct Parser {
    const char *at;
    const char *unit;
    int depth;
} Parser;

static bool take(Parser *parser, const char *token) {
    parser->at += strspn(parser->at, " \t");
    size_t length = strlen(token);
    bool found = strncmp(parser->at, token, length) == 0;
    parser->at += found ? length : 0;
    return found;
}

/// Appends digits to `*value`, and returns how many there were.
static int take_digits(Parser *parser, double *value) {
    int count = 0;
    for (; isdigit((unsigned char)*parser->at); parser->at++, count++) {
        *value = *value * 10 + (*parser->at - '0');
    }
    return count;
}

static double parse_number(Parser *parser) {
    double digits = 0;
    double exponent = 0;
    int whole = take_digits(parser, &digits);
    int decimals = 0;
    if (*parser->at == '.' || *parser->at == ',') {
        parser->at++;
        decimals = take_digits(parser, &digits);
    }
    if (*parser->at == 'e' || *parser->at == 'E') {
        char sign = *++parser->at;
        parser->at += sign == '-' || sign == '+';
        exponent = take_digits(parser, &exponent) ? (sign == '-' ? -exponent : exponent) : NAN;
    }
    if (!whole && !decimals) {
        return NAN;
    }
    exponent -= decimals;
    return exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
}

static double parse_sum(Parser *parser);

static double parse_factor(Parser *parser) {
    if (parser->depth == DEEPEST_NESTING) {
        return NAN;
    }
    parser->depth++;
    double value;
    if (take(parser, "-")) {
        value = -parse_factor(parser);
    } else if (take(parser, "+")) {
        value = parse_factor(parser);
    } else if (take(parser, "(")) {
        value = parse_sum(parser);
        value = take(parser, ")") ? value : NAN;
    } else {
        value = take(parser, "pi") ? acos(-1) : parse_number(parser);
    }
    take(parser, parser->unit);
    if (take(parser, "^")) {
        double power = parse_factor(parser);
        value = isnan(value + power) ? NAN : pow(value, power);
    }
    parser->depth--;
    return value;
}

static double parse_product(Parser *parser) {
    for (double value = parse_factor(parser);;) {
        if (take(parser, "*")) {
            value *= parse_factor(parser);
        } else if (take(parser, "/")) {
            value /= parse_factor(parser);
        } else {
            return value;
        }
    }
}

static double parse_sum(Parser *parser) {
    for (double value = parse_product(parser);;) {
        if (take(parser, "+")) {
            value += parse_product(parser);
        } else if (take(parser, "-")) {
            value -= parse_product(parser);
        } else {
            return value;
        }
    }
}

bool ui_evaluate(const char *text, const char *unit, double *result) {
    Parser parser = {text, unit ? unit : "", 0};
    double value = parse_sum(&parser);
    if (*parser.at || !isfinite(value)) {
        return false;
    }
    *result = value;
    return true;
}

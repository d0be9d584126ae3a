/// Reads "FILE:LINE:COLUMN: KIND: MESSAGE", as GCC, Clang and the linkers print it.
#include "asset/names.h"
#include "link/recipe.h"

#include <ctype.h>
#include <stdlib.h>

static const struct {
    const char *marker;
    LogLevel level;
    bool starts_message;
} kinds[] = {
    {": fatal error: ", LOG_ERROR},
    {": error: ", LOG_ERROR},
    {": warning: ", LOG_WARNING},
    {": note: ", LOG_INFO},
    {": multiple definition of ", LOG_ERROR, true},
    {": undefined reference to ", LOG_ERROR, true},
    {": cannot find ", LOG_ERROR, true},
};

/// Cuts ":NUMBER" from the end of `place`. Returns zero if it isn't there.
static unsigned cut_number(char *place) {
    char *colon = strrchr(place, ':'), *end = NULL;
    unsigned long number = colon && isdigit((uint8_t)colon[1]) ? strtoul(colon + 1, &end, 10) : 0;
    if (!number || *end) {
        return 0;
    }
    *colon = '\0';
    return (unsigned)number;
}

static void read_place(char *place, const char *root, LinkDiagnostic *diagnostic) {
    unsigned last = cut_number(place), before = last ? cut_number(place) : 0;
    if (last) {
        const char *below = asset_path_below(root, place);
        diagnostic->file = below ? below : place;
        diagnostic->line = before ? before : last;
        diagnostic->column = before ? last : 0;
    }
}

static void read_line(LinkBuild *build, const char *root, char *line) {
    // Quoted source is indented, and may hold anything.
    for (size_t i = 0; line[0] != ' ' && i < ORR_COUNT(kinds); i++) {
        char *marker = strstr(line, kinds[i].marker);
        if (marker) {
            size_t skipped = kinds[i].starts_message ? strlen(": ") : strlen(kinds[i].marker);
            LinkDiagnostic diagnostic = {kinds[i].level, .message = marker + skipped};
            *marker = '\0';
            read_place(line, root, &diagnostic);
            base_array_push(&build->diagnostics, diagnostic);
            return;
        }
    }
}

void link_diagnostics_add(LinkBuild *build, const char *root, const char *output) {
    base_buffer_append_text(&build->output, output);
    while (*output) {
        size_t length = strcspn(output, "\n");
        read_line(build, root, base_arena_copy(&build->arena, output, length));
        output += length + (output[length] == '\n');
    }
}

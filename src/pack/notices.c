/// The licences folder: the notice of each thing that the game ships with, and an index of them.
#include "base/log.h"
#include "base/path.h"
#include "pack/state.h"
#include "platform/process.h"

#include <ctype.h>

#define COMMON_LICENCES "/usr/share/common-licenses/"

extern const unsigned char pack_notice_orrery[], pack_notice_inter[], pack_notice_cglm[];

/// Debian's notices refer to the longer licences by path, so those are copied too.
static bool write_notice(Pack *pack, const char *name, const char *text) {
    Arena *arena = &pack->arena;
    bool done = pack_folder_write(pack, base_arena_format(arena, "licenses/%s.txt", name), text,
                                  strlen(text));
    Buffer licence = {0};
    for (const char *at = text; done && (at = strstr(at, COMMON_LICENCES));) {
        at += strlen(COMMON_LICENCES);
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) ||
               (at[length] && strchr("-.", at[length]) && isalnum((unsigned char)at[length + 1]))) {
            length++;
        }
        const char *title = base_arena_copy(arena, at, length);
        if (base_file_read(base_path_join(arena, COMMON_LICENCES, title), &licence, NULL)) {
            done =
                pack_folder_write(pack, base_arena_format(arena, "licenses/common/%s.txt", title),
                                  licence.data, licence.size);
        }
    }
    base_buffer_free(&licence);
    return done;
}

/// What dpkg-query prints for these words, which are freed. It is empty on another kind of system.
static const char *ask_dpkg(Pack *pack, PackNames *words) {
    base_array_insert(words, 0, "dpkg-query");
    base_array_push(words, NULL);
    ProcessResult result;
    platform_process_run(&(ProcessDesc){words->items, .time_limit = 120}, &result, &(OrrError){0});
    const char *answer = base_arena_format(&pack->arena, "\n%s", base_buffer_text(&result.output));
    platform_process_result_free(&result);
    base_array_free(words);
    return answer;
}

/// dpkg has some files under /lib and others under /usr/lib, though the two are one folder.
static const char *without_usr(const char *path) {
    return strncmp(path, "/usr/", strlen("/usr/")) == 0 ? path + strlen("/usr") : path;
}

/// Lines of "PACKAGE:ARCHITECTURE: PATH".
static const char *list_owners(Pack *pack) {
    PackNames words = {0};
    base_array_push(&words, "--search");
    BASE_EACH (library, &pack->libraries) {
        const char *path = without_usr(library->path);
        base_array_push(&words, path);
        base_array_push(&words, base_arena_format(&pack->arena, "/usr%s", path));
    }
    return ask_dpkg(pack, &words);
}

static const char *find_owner(Arena *arena, const char *owners, const char *path) {
    const char *line = strstr(owners, base_arena_format(arena, "%s\n", without_usr(path)));
    while (line && line[-1] != '\n') {
        line--;
    }
    return line ? base_arena_copy(arena, line, strcspn(line, ":,")) : NULL;
}

/// Lines of "PACKAGE SOURCE VERSION".
static const char *list_sources(Pack *pack) {
    PackNames words = {0};
    base_array_push(&words, "--showformat=${Package} ${source:Package} ${source:Version}\n");
    base_array_push(&words, "--show");
    return ask_dpkg(pack, &words);
}

static const char *find_source(Arena *arena, const char *sources, const char *owner) {
    const char *line = strstr(sources, base_arena_format(arena, "\n%s ", owner));
    const char *source = line ? strchr(line, ' ') + 1 : "";
    return base_arena_copy(arena, source, strcspn(source, "\n"));
}

static bool write_for_libraries(Pack *pack, Buffer *index) {
    Arena *arena = &pack->arena;
    const char *owners = list_owners(pack), *sources = list_sources(pack);
    Buffer notice = {0}, lacking = {0};
    bool done = true;
    BASE_EACH (library, &pack->libraries) {
        const char *owner = find_owner(arena, owners, library->path);
        if (owner && base_file_read(base_arena_format(arena, "/usr/share/doc/%s/copyright", owner),
                                    &notice, NULL)) {
            done = done && write_notice(pack, owner, base_buffer_text(&notice));
            base_buffer_format(index, "lib/%s: %s.txt (%s)\n", library->name, owner,
                               find_source(arena, sources, owner));
        } else {
            base_buffer_format(&lacking, "%s%s", lacking.size ? ", " : "", library->name);
        }
    }
    if (lacking.size) {
        base_log(LOG_WARNING, "Add licence notices to %s/licenses for these, as none was found: %s",
                 pack->folder, base_buffer_text(&lacking));
    }
    base_buffer_free(&notice);
    base_buffer_free(&lacking);
    return done;
}

bool pack_write_notices(Pack *pack) {
    static const struct {
        const char *what, *name;
        const unsigned char *text;
    } built_in[] = {
        {"Orrery, the engine", "orrery", pack_notice_orrery},
        {"Inter, the default font", "inter", pack_notice_inter},
        {"cglm", "cglm", pack_notice_cglm},
    };
    Buffer index = {0};
    base_buffer_append_text(
        &index, "The program holds these, each under the licence in the file named.\n\n");
    bool done = pack_advance(pack, "Collecting licences", 0, 0);
    for (size_t i = 0; done && i < ORR_COUNT(built_in); i++) {
        done = write_notice(pack, built_in[i].name, (const char *)built_in[i].text);
        base_buffer_format(&index, "%s: %s.txt\n", built_in[i].what, built_in[i].name);
    }
    base_buffer_append_text(
        &index, "\nIt loads these where the system has none of its own, and you may replace them.\n"
                "In brackets is the source package that each was built from. The licences that\n"
                "the notices refer to are in common/.\n\n");
    done = done && write_for_libraries(pack, &index) &&
           pack_folder_write(pack, "licenses/README.txt", index.data, index.size);
    base_buffer_free(&index);
    return done;
}

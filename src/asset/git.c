#include "asset/git.h"

#include "asset/reach.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"

#include <string.h>

static const char ignores[] = "# Caches and the trash. Orrery can always do without them.\n"
                              "/.orrery/\n"
                              ".orrery-*.tmp\n"
                              "/build/\n"
                              "/compile_commands.json\n"
                              "*.blend[0-9]\n";

static const char attributes[] = "# Scenes merge by entity and field.\n"
                                 "*.gltf merge=orrery text eol=lf\n"
                                 "*.glb merge=orrery -text -diff\n"
                                 "*.meta merge=union text eol=lf\n"
                                 "*.bin binary\n"
                                 "*.orrpack binary\n";

static const char section[] = "[merge \"orrery\"]";
static const char driver_start[] = "\tdriver = \"'";
static const char driver_end[] = "' merge %O %A %B\"\n";

bool asset_git_prepare(const char *root, OrrError *error) {
    Arena arena = {0};
    bool done = base_file_write(base_path_join(&arena, root, ".gitignore"), ignores,
                                strlen(ignores), error) &&
                base_file_write(base_path_join(&arena, root, ".gitattributes"), attributes,
                                strlen(attributes), error);
    base_arena_free(&arena);
    return done;
}

/// NULL if it can't be read.
static char *read_text(Arena *arena, const char *folder, const char *name) {
    Buffer contents = {0};
    char *text = base_file_read(base_path_join(arena, folder, name), &contents, NULL)
                     ? base_arena_copy(arena, contents.data, contents.size)
                     : NULL;
    base_buffer_free(&contents);
    return text;
}

static const char *follow(Arena *arena, const char *folder, const char *line) {
    return base_path_join(arena, folder, base_arena_copy(arena, line, strcspn(line, "\r\n")));
}

/// The folder with the repository's configuration. In a worktree or a submodule, .git is a file
/// that says where to look.
static const char *find_repository(Arena *arena, const char *folder) {
    while (!base_file_info(base_path_join(arena, folder, ".git")).exists) {
        if (!folder[1]) {
            return NULL;
        }
        folder = base_path_folder(arena, folder);
    }
    static const char prefix[] = "gitdir: ";
    const char *link = read_text(arena, folder, ".git");
    bool is_link = link && strncmp(link, prefix, strlen(prefix)) == 0;
    const char *repository = follow(arena, folder, is_link ? link + strlen(prefix) : ".git");
    const char *common = read_text(arena, repository, "commondir");
    repository = common ? follow(arena, repository, common) : repository;
    // Those files may have come with the project, and may name any folder that has a "config".
    bool is_real = base_file_info(base_path_join(arena, repository, "HEAD")).exists &&
                   asset_reach_stays_in(repository, base_path_join(arena, repository, "config"));
    return is_real ? repository : NULL;
}

/// This program by its full path, as it may not be on the PATH.
static const char *find_program(Arena *arena) {
    const char *path = base_path_executable(arena);
    return strcmp(base_path_name(path), "orrery") == 0 && !strpbrk(path, "'\"\\%\n") ? path
                                                                                     : "orrery";
}

/// The new configuration, or NULL if the old one will do. A driver is replaced only if we wrote
/// it, and its program is no longer there.
static const char *with_driver(Arena *arena, const char *old) {
    const char *program = find_program(arena);
    const char *ours = strstr(old, section);
    if (!ours) {
        const char *gap = old[0] && old[strlen(old) - 1] != '\n' ? "\n" : "";
        return base_arena_format(arena, "%s%s%s\n\tname = Orrery scenes\n%s%s%s", old, gap, section,
                                 driver_start, program, driver_end);
    }
    const char *start = strstr(ours, driver_start);
    start = start ? start + strlen(driver_start) : NULL;
    const char *end = start ? start + strcspn(start, "'\n") : NULL;
    if (!end || strncmp(end, driver_end, strlen(driver_end)) != 0 || program[0] != '/' ||
        (start[0] == '/' &&
         base_file_info(base_arena_copy(arena, start, (size_t)(end - start))).exists)) {
        return NULL;
    }
    return base_arena_format(arena, "%.*s%s%s", (int)(start - old), old, program, end);
}

void asset_git_configure(const char *root) {
    Arena arena = {0};
    const char *wanted = read_text(&arena, root, ".gitattributes");
    const char *repository =
        wanted && strstr(wanted, "merge=orrery") ? find_repository(&arena, root) : NULL;
    const char *old = repository ? read_text(&arena, repository, "config") : NULL;
    const char *text = old ? with_driver(&arena, old) : NULL;
    OrrError error;
    if (text && !base_file_write(base_path_join(&arena, repository, "config"), text, strlen(text),
                                 &error)) {
        base_log(LOG_WARNING, "%s. Git will merge scenes as plain text.", error.message);
    }
    base_arena_free(&arena);
}

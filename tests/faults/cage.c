#define _GNU_SOURCE
#include "faults/cage.h"

#include "support/test.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/landlock.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    RUN = LANDLOCK_ACCESS_FS_EXECUTE,
    READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
};

/// As the kernel has it since version 6 of Landlock, which is newer than some systems' headers.
typedef struct Ruleset {
    uint64_t files, network, scopes;
} Ruleset;

static const struct {
    const char *pattern;
    uint64_t rights;
} allowed[] = {
    {"/{usr,lib,lib64,etc,proc,sys,var/cache/fontconfig}", READ},
    {TEST_BINARY_DIR, READ},
    {TEST_SOURCE_DIR "/{include,src}", READ},
    {"/dev/null", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE},
    {"/dev/urandom", LANDLOCK_ACCESS_FS_READ_FILE},
    {"/usr/{bin/cc,bin/as,bin/ld,lib/gcc,libexec/gcc}", RUN},
    {"/lib*/ld-linux*", RUN},
    {TEST_BINARY_DIR "/bin/orrery-player", RUN},
};

static long version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool cage_is_available(void) {
    return version() >= 2; // The first forbids moving a file to another folder.
}

static void allow(long ruleset, const char *path, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    assert_int_equal(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
                     0);
    close(rule.parent_fd);
}

void cage_enter(const char *folder) {
    static const char *const homes[] = {"HOME", "TMPDIR", "XDG_RUNTIME_DIR"};
    for (size_t i = 0; i < ORR_COUNT(homes); i++) {
        setenv(homes[i], folder, true);
    }
    static const char *const desktop[] = {"DISPLAY", "WAYLAND_DISPLAY", "CC"};
    for (size_t i = 0; i < ORR_COUNT(desktop); i++) {
        unsetenv(desktop[i]);
    }
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    setenv("ALSOFT_DRIVERS", "null", true);
    setenv("PATH", "/usr/bin", true);
    assert_int_equal(chdir(folder), 0);

    // Every right that this kernel knows is withheld: TCP from version 4, and signals from 6.
    Ruleset rules = {version() >= 3 ? 0x7fff : 0x3fff, version() >= 4 ? 3 : 0,
                     version() >= 6 ? 3 : 0};
    long ruleset = syscall(SYS_landlock_create_ruleset, &rules, sizeof rules, 0);
    assert_true(ruleset >= 0);
    allow(ruleset, folder, rules.files & ~(uint64_t)RUN);
    for (size_t i = 0; i < ORR_COUNT(allowed); i++) {
        glob_t found = {0};
        glob(allowed[i].pattern, GLOB_BRACE, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++) {
            allow(ruleset, found.gl_pathv[j], allowed[i].rights);
        }
        globfree(&found);
    }
    assert_int_equal(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    assert_int_equal(syscall(SYS_landlock_restrict_self, ruleset, 0), 0);
    close((int)ruleset);
}

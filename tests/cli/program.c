#define _POSIX_C_SOURCE 200809L
#include "program.h"

#include "base/array.h"
#include "support/test.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(int stream, const char *path) {
    dup2(open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600), stream);
}

Outcome program_run(const char *const *words) {
    const char *output = test_path("stdout.txt"), *errors = test_path("stderr.txt");
    pid_t child = fork();
    if (child == 0) {
        BASE_ARRAY(const char *) arguments = {0};
        base_array_push(&arguments, TEST_BINARY_DIR "/bin/orrery");
        do {
            base_array_push(&arguments, *words);
        } while (*words++);
        redirect(STDOUT_FILENO, output);
        redirect(STDERR_FILENO, errors);
        unsetenv("DISPLAY");
        unsetenv("WAYLAND_DISPLAY");
        setenv("XDG_RUNTIME_DIR", test_path(""), true);
        setenv("ORRERY_VALIDATE", "1", true);
        if (chdir(test_path("")) == 0) {
            execv(arguments.items[0], (char *const *)arguments.items);
        }
        _exit(127);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, test_read(output),
                     test_read(errors)};
}

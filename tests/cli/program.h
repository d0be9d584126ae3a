/// Runs the real `orrery` program.
#pragma once

typedef struct Outcome {
    int status; ///< -1 if a signal ended it.
    const char *output, *errors;
} Outcome;

/// `words` ends in NULL. The program runs in the test's scratch folder, with no display.
Outcome program_run(const char *const *words);

#define ORRERY(...) program_run((const char *const[]){__VA_ARGS__, NULL})

/// Follows a route through Courtyard, and writes the input that did it.
#include "base/file.h"
#include "courtyard/pilot.h"
#include "runtime/input.h"
#include "runtime/runtime.h"

#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 5) {
        fputs("usage: courtyard_record PROJECT ROUTE RECORDING SAVE_FOLDER\n", stderr);
        return 2;
    }
    OrrError error;
    Buffer route = {0};
    OrrGame *game = runtime_create(&(RuntimeDesc){arguments[1], .code.entry = orr_game_register,
                                                  .save_folder = arguments[4], .headless = true},
                                   &error);
    if (game) {
        runtime_input_record(game);
    }
    bool done = game && base_file_read(arguments[2], &route, &error) &&
                pilot_follow(game, route.data, &error);
    // A run that failed is written too, so that it can be watched.
    done = game && runtime_input_save(game, arguments[3], &error) && done;
    if (done) {
        printf("%s: %u ticks\n", arguments[3], orr_time_tick(game));
    } else {
        fprintf(stderr, "error: %s\n", error.message);
    }
    base_buffer_free(&route);
    runtime_destroy(game);
    return done ? 0 : 1;
}

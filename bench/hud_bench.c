/// What a large menu adds to a frame of a game.
#include "base/system.h"
#include "bench.h"
#include "hud/hud.h"
#include "runtime/runtime.h"

#include <orrery/node.h>

#include <stdio.h>

enum { ROWS = 250, FRAMES = 300 };

/// A list whose rows hold a label, a slider and a button. Returns the first label.
static OrrEntity build_menu(OrrGame *game) {
    OrrEntity menu = orr_hud_create(game, ORR_NO_ENTITY, ORR_NEW_MENU, NULL, NULL);
    OrrEntity list = orr_hud_create(game, menu, ORR_NEW_SCROLL, NULL, NULL);
    for (int i = 0; i < ROWS; i++) {
        char text[32];
        snprintf(text, sizeof text, "Setting %d", i);
        OrrEntity row = orr_hud_create(game, list, ORR_NEW_ROW, NULL, NULL);
        orr_hud_create(game, row, ORR_NEW_LABEL, NULL, text);
        orr_hud_create(game, row, ORR_NEW_SLIDER, NULL, NULL);
        orr_hud_create(game, row, ORR_NEW_BUTTON, NULL, "Reset");
    }
    return orr_node_find(game, list, "Label");
}

/// A tick and its quads. With a `label`, that changes every time.
static double time_frame(OrrGame *game, OrrEntity label) {
    double samples[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        double start = base_time_cpu();
        if (label.index) {
            orr_hud_set_text(game, label, "%d", i);
        }
        runtime_tick(game);
        hud_update(runtime_hud(game), 1280, 720);
        hud_quads(runtime_hud(game));
        samples[i] = base_time_cpu() - start;
    }
    return bench_median(samples, FRAMES);
}

void bench_hud(Bench *bench) {
    OrrGame *game = runtime_create(&(RuntimeDesc){.headless = true}, NULL);
    BASE_ASSERT(game);
    double empty = time_frame(game, ORR_NO_ENTITY);
    OrrEntity label = build_menu(game);
    bench_report(bench, &(BenchRow){"a frame with an unchanged menu", BENCH_SECONDS,
                                    time_frame(game, ORR_NO_ENTITY), "with no menu", empty,
                                    .most_value = 50e-6});
    bench_report(bench, &(BenchRow){"a frame in which a label changes", BENCH_SECONDS,
                                    time_frame(game, label), .most_value = 1e-3});
    BASE_ASSERT(hud_boxes(runtime_hud(game))->count == 4 * ROWS + 2);
    runtime_destroy(game);
}

/// Drives a whole editor with no window, as a user would.
///
/// Times are processor time, over all threads, from the input until no further frame is due.
#pragma once

#include "bench.h"
#include "editor/panel.h"

typedef struct Driver {
    Editor *editor;
    EditDocument *document;
    OrrWorld *world;
    EditSelection *selection;
    double clock;
} Driver;

/// Returns once the file is open and all of it has been drawn. Animations of the interface are off.
Driver bench_driver_open(const Bench *bench, const char *path, bool null_gpu);
void bench_driver_close(Driver *driver);

void bench_frame_once(Driver *driver);
// These return the time that they took. No command may fail.
double bench_settle(Driver *driver);
double bench_post(Driver *driver, EditCommand command);
double bench_select(Driver *driver, OrrEntity entity);
/// As the row's menu item does.
double bench_invoke(Driver *driver, const char *row);
double bench_press(Driver *driver, Chord chord);
double bench_drag(Driver *driver, UiPoint from, UiPoint to);
double bench_click(Driver *driver, UiPoint at);

/// Where a widget is. The rectangle is empty if it doesn't show.
UiRect bench_find_widget(Driver *driver, const char *scope, const char *label);

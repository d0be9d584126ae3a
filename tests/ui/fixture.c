#include "ui/fixture.h"

static void run_frame(void *user, const UiFrame *frame) {
    Fixture *fixture = user;
    Ui *ui = fixture->ui;
    ui_begin_frame(ui, frame);
    ui_begin_region(ui, "Panel", 0, 0, UI_REGION_PADDED);
    fixture->build(ui, fixture->model);
    ui_end_region(ui);
    assert_int_equal(ui_depth(ui), 0);
    fixture->unused_key = ui_pending_key(ui) ? ui_pending_key(ui) : fixture->unused_key;
    ui_end_frame(ui);
}

Driver *fixture_start(Fixture *fixture, FixtureBuild *build, void *model) {
    *fixture = (Fixture){.ui = ui_create(NULL), .build = build, .model = model};
    fixture->driver =
        driver_create(&(DriverDesc){fixture->ui, fixture, run_frame, .width = 480, .height = 360});
    return fixture->driver;
}

void fixture_stop(Fixture *fixture) {
    driver_destroy(fixture->driver);
    ui_destroy(fixture->ui);
}

void fixture_count_edit(EditCounts *counts, UiEdit edit) {
    counts->began += edit.began;
    counts->changed += edit.changed;
    counts->ended += edit.ended;
    counts->cancelled += edit.cancelled;
    counts->submitted += edit.submitted;
    counts->elements |= edit.changed ? edit.elements : 0;
}

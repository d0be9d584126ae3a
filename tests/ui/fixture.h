/// An interface that a test builds with one function, and drives.
#pragma once

#include "support/test.h"
#include "ui/driver.h"
#include "ui/fields.h"

typedef void FixtureBuild(Ui *ui, void *model);

/// Sums of the edits that a field has reported.
typedef struct EditCounts {
    int began, changed, ended, cancelled, submitted;
    uint32_t elements;
} EditCounts;

typedef struct Fixture {
    Ui *ui;
    Driver *driver;
    FixtureBuild *build;
    void *model;
    Chord unused_key; ///< The last that nothing took.
} Fixture;

/// `build` runs inside a padded region named "Panel" that fills a window of 480 by 360.
Driver *fixture_start(Fixture *fixture, FixtureBuild *build, void *model);
void fixture_stop(Fixture *fixture);

void fixture_count_edit(EditCounts *counts, UiEdit edit);

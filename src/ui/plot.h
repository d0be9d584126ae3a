/// Numbers over time: sparklines, and plots that can be pointed at.
#pragma once

#include "ui/draw.h"

/// Draws the values from left to right, scaled to their own range, over a faint fill. It takes no
/// input and no room in the layout. Values that are not finite leave a gap.
void ui_sparkline(Ui *ui, UiRect rect, const float *values, size_t count, UiColor color);

enum { UI_PLOT_MOST_LINES = 4 };

typedef struct UiPlotLine {
    const float *values; ///< NULL ends the lines.
    const char *name;    ///< May be NULL.
    UiColor color;
} UiPlotLine;

/// Zeroed fields take their defaults. Any number of values is drawn as at most two to a point of
/// width, the least and the greatest, so that no spike is lost.
typedef struct UiPlot {
    UiPlotLine lines[UI_PLOT_MOST_LINES];
    size_t count; ///< Of values in each line.
    /// Where each value lies along the bottom, ascending, such as its tick. NULL counts from
    /// `from`.
    const double *places;
    double from, to; ///< What the bottom spans. With the two equal, the values' places.
    bool steps;      ///< Each value holds until the next.
    bool has_marker;
    double marker; ///< An upright line, as for the present tick.
    const char *unit;
} UiPlot;

typedef struct UiPlotResult {
    UiItem item;
    size_t index; ///< While it is hovered or held: the value that is pointed at.
    double place; ///< And where the mouse is along the bottom.
} UiPlotResult;

/// Labels its range, and reads out the values under the mouse. Like ui_area, it takes no room.
UiPlotResult ui_plot(Ui *ui, const char *label, UiRect rect, const UiPlot *plot);

/// The sums that can be typed into a number field.
#pragma once

#include "base/core.h"

/// Takes + - * / ^, brackets, "pi", a point or a comma before the decimals, and `unit` (which may
/// be NULL) after any number. Fails on anything else, and on a result that isn't finite.
bool ui_evaluate(const char *text, const char *unit, double *result);

/// Numbers as people read them. Results last for the frame.
#pragma once

#include "ui/ui.h"

/// "1,250" and then `one` or `many`, as suits it.
const char *shell_count_text(Ui *ui, size_t count, const char *one, const char *many);
/// "3.4 MiB"
const char *shell_size_text(Ui *ui, uint64_t bytes);
/// "2024-03-09 14:05", in local time, from nanoseconds since 1970.
const char *shell_date_text(Ui *ui, int64_t nanoseconds);
/// "3 hours ago", from two times in seconds.
const char *shell_age_text(Ui *ui, int64_t now, int64_t then);

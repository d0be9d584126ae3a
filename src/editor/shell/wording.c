#include "editor/shell/wording.h"

#include <time.h>

const char *shell_count_text(Ui *ui, size_t count, const char *one, const char *many) {
    const char *groups = "";
    size_t rest = count;
    for (; rest >= 1000; rest /= 1000) {
        groups = ui_format(ui, ",%03zu%s", rest % 1000, groups);
    }
    return ui_format(ui, "%zu%s%s", rest, groups, count == 1 ? one : many);
}

const char *shell_size_text(Ui *ui, uint64_t bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 1000 && unit + 1 < ORR_COUNT(units); unit++) {
        size /= 1024;
    }
    return ui_format(ui, "%.*f %s", unit && size < 10, size, units[unit]);
}

const char *shell_date_text(Ui *ui, int64_t nanoseconds) {
    time_t seconds = (time_t)(nanoseconds / 1000000000);
    const struct tm *local = localtime(&seconds);
    char text[32];
    bool written = local && strftime(text, sizeof text, "%Y-%m-%d %H:%M", local);
    return ui_format(ui, "%s", written ? text : "");
}

const char *shell_age_text(Ui *ui, int64_t now, int64_t then) {
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"year", 31557600}, {"month", 2629800}, {"week", 604800},
                 {"day", 86400},     {"hour", 3600},     {"minute", 60}};
    for (size_t i = 0; i < ORR_COUNT(units); i++) {
        long long count = (now - then) / units[i].seconds;
        if (count > 0) {
            return ui_format(ui, "%lld %s%s ago", count, units[i].name, count == 1 ? "" : "s");
        }
    }
    return "Just now";
}

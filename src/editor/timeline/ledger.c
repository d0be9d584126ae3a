#include "editor/timeline/ledger.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// None is amber, which stands for the past.
static const UiColor colors[] = {0x6aa5ffff, 0x5fc9b0ff, 0xb48cf2ff, 0xf27fb2ff,
                                 0x9ccc5aff, 0xff8a65ff, 0x5cc8e8ff, 0xc9a68aff};

static void forget(TimelineLedger *ledger) {
    BASE_EACH (writer, &ledger->writers) {
        base_array_free(&writer->changes);
    }
    base_array_free(&ledger->writers);
    base_array_free(&ledger->ticks);
    for (size_t line = 0; line < ORR_COUNT(ledger->lines); line++) {
        base_array_free(&ledger->lines[line]);
    }
    ledger->count = ledger->line_count = ledger->moved = 0;
}

void timeline_ledger_close(TimelineLedger *ledger) {
    forget(ledger);
    link_history_destroy(ledger->history);
    *ledger = (TimelineLedger){0};
}

void timeline_ledger_open(TimelineLedger *ledger, TimelineTopic topic) {
    if (ledger->history && ledger->topic.entity == topic.entity &&
        ledger->topic.component == topic.component && ledger->topic.field == topic.field) {
        return;
    }
    timeline_ledger_close(ledger);
    ledger->topic = topic;
    ledger->history = topic.field
                          ? link_history_create(topic.entity, orr_name_text(topic.component),
                                                orr_name_text(topic.field))
                          : link_history_create(topic.entity, NULL, NULL);
}

/// An option or a switch is plotted as a number too, but one is no further from another.
static bool is_amount(const LinkValue *value) {
    const char *text = link_value_text(value);
    return text[0] != '"' && strcmp(text, "true") != 0 && strcmp(text, "false") != 0;
}

double timeline_jump(const LinkChange *change) {
    const LinkValue *from = &change->old_value, *to = &change->new_value;
    double furthest = 0;
    if (!is_amount(from)) {
        return 0;
    }
    for (uint32_t i = 0; i < BASE_MIN(from->number_count, to->number_count); i++) {
        if (isfinite(from->numbers[i])) {
            double step = isnan(to->numbers[i]) ? INFINITY : to->numbers[i] - from->numbers[i];
            furthest = fabs(step) > fabs(furthest) ? step : furthest;
        }
    }
    return furthest;
}

static double jump(const LinkChange *change) {
    return fabs(timeline_jump(change));
}

static void set_point(TimelineLedger *ledger, size_t point, uint64_t tick, const LinkValue *value) {
    uint32_t count = value ? value->number_count : 0;
    size_t points = BASE_MAX(ledger->ticks.count, point + 1);
    base_array_resize(&ledger->ticks, points);
    ledger->ticks.items[point] = (double)tick;
    for (uint32_t line = 0; line < ORR_COUNT(ledger->lines); line++) {
        base_array_resize(&ledger->lines[line], points);
        ledger->lines[line].items[point] = line < count ? (float)value->numbers[line] : NAN;
    }
    ledger->line_count = BASE_MAX(ledger->line_count, count);
}

static void take_next(TimelineLedger *ledger) {
    size_t index = ledger->count++;
    const LinkChange *change = &ledger->changes[index];
    OrrName name = orr_name(change->writer);
    TimelineWriter *writer = (TimelineWriter *)timeline_ledger_writer(ledger, name);
    if (!writer) {
        UiColor color = colors[ledger->writers.count % ORR_COUNT(colors)];
        base_array_push(&ledger->writers, (TimelineWriter){name, color, .biggest = index});
        writer = &base_array_last(&ledger->writers);
    }
    base_array_push(&writer->changes, (uint32_t)index);
    if (jump(change) >= jump(&ledger->changes[writer->biggest])) {
        writer->biggest = index;
    }
    for (uint32_t i = 0;
         i < BASE_MIN(change->old_value.number_count, change->new_value.number_count); i++) {
        ledger->moved |= (uint32_t)(change->old_value.numbers[i] != change->new_value.numbers[i])
                         << i;
    }
    set_point(ledger, index + 1, change->tick, &change->new_value);
}

static int compare_writers(const void *first, const void *second) {
    const IndexArray *a = &((const TimelineWriter *)first)->changes;
    const IndexArray *b = &((const TimelineWriter *)second)->changes;
    if (a->count != b->count) {
        return a->count < b->count ? -1 : 1;
    }
    return a->items[0] < b->items[0] ? -1 : 1;
}

static uint64_t digest_of(const LinkChange *change, uint64_t seed) {
    const char *value = link_value_text(&change->new_value);
    seed = base_hash(change->writer, strlen(change->writer), seed + change->tick);
    return base_hash(value, strlen(value), seed);
}

static uint64_t digest_ends(const TimelineLedger *ledger) {
    const LinkChange *changes = ledger->changes;
    return ledger->count ? digest_of(&changes[ledger->count - 1], digest_of(changes, 0)) : 0;
}

void timeline_ledger_update(TimelineLedger *ledger, const LinkRecording *recording,
                            double seconds) {
    if (!ledger->history) {
        return;
    }
    size_t count;
    ledger->complete = link_history_update(ledger->history, recording, seconds);
    ledger->changes = link_history_changes(ledger->history, &count);
    if (!recording || count < ledger->count || digest_ends(ledger) != ledger->digest) {
        forget(ledger);
    }
    if (!recording) {
        return;
    }
    uint64_t first = link_recording_span(recording).first;
    if (count) {
        set_point(ledger, 0, BASE_MIN(first, ledger->changes->tick), &ledger->changes->old_value);
    } else {
        set_point(ledger, 0, first, link_history_value_at(ledger->history, first));
    }
    if (count > ledger->count) {
        while (ledger->count < count) {
            take_next(ledger);
        }
        qsort(ledger->writers.items, ledger->writers.count, sizeof *ledger->writers.items,
              compare_writers);
    }
    ledger->digest = digest_ends(ledger);
}

const TimelineWriter *timeline_ledger_writer(const TimelineLedger *ledger, OrrName name) {
    BASE_EACH (writer, &ledger->writers) {
        if (writer->name == name) {
            return writer;
        }
    }
    return NULL;
}

size_t timeline_ledger_rows(const TimelineLedger *ledger, const TimelineWriter *writer) {
    return writer ? writer->changes.count : ledger->count;
}

size_t timeline_ledger_change(const TimelineWriter *writer, size_t row) {
    return writer ? writer->changes.items[row] : row;
}

size_t timeline_ledger_rows_before(const TimelineLedger *ledger, const TimelineWriter *writer,
                                   double tick) {
    size_t low = 0, high = timeline_ledger_rows(ledger, writer);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((double)ledger->changes[timeline_ledger_change(writer, middle)].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t timeline_ledger_biggest(const TimelineLedger *ledger, const TimelineWriter *writer) {
    size_t biggest = (writer ? writer : ledger->writers.items)->biggest;
    for (size_t i = 1; !writer && i < ledger->writers.count; i++) {
        size_t rival = ledger->writers.items[i].biggest;
        biggest = jump(&ledger->changes[rival]) > jump(&ledger->changes[biggest]) ? rival : biggest;
    }
    return biggest;
}

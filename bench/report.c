#include "bench.h"

#include "base/file.h"
#include "base/jobs.h"
#include "base/json.h"

#include <stdio.h>
#include <stdlib.h>

struct BenchResults {
    const char *json_path;
    Buffer text;
    JsonWriter json;
    const char *section;
    BenchTracking tracking;
    size_t misses;
};

static const char *const unit_names[] = {
    [BENCH_SECONDS] = "seconds", [BENCH_BYTES] = "bytes", [BENCH_COUNT] = "count"};

static const char *const tracking_names[] = {[BENCH_TRACKING_NONE] = "none",
                                             [BENCH_TRACKING_MARKS] = "marks",
                                             [BENCH_TRACKING_EDITOR] = "editor"};

static int compare_samples(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double bench_median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[count / 2];
}

static void print_amount(BenchUnit unit, double value, int width) {
    switch (unit) {
    case BENCH_SECONDS:
        printf("%*.*f ms ", width, value < 0.01 ? 3 : value < 0.1, value * 1e3);
        break;
    case BENCH_BYTES:
        printf("%*.0f MiB", width, value / (1 << 20));
        break;
    case BENCH_COUNT:
        printf("%*.0f    ", width, value);
        break;
    }
}

static void print_row(const BenchRow *row, BenchTracking tracking, bool missed) {
    printf("  %-52s %-7s", row->name, tracking_names[tracking]);
    print_amount(row->unit, row->value, 9);
    if (row->baseline > 0) {
        printf(" %7.3gx of ", row->value / row->baseline);
        print_amount(row->unit, row->baseline, 7);
        printf(" (%s)", row->baseline_name);
    }
    if (row->most_ratio > 0) {
        printf("  target %.3gx", row->most_ratio);
    }
    if (row->most_value > 0) {
        printf("  target ");
        print_amount(row->unit, row->most_value, 0);
    }
    printf("%s\n", missed ? "  MISSED" : "");
    fflush(stdout);
}

static void write_text(JsonWriter *json, const char *key, const char *text) {
    base_json_write_key(json, key);
    base_json_write_string(json, text);
}

static void write_number(JsonWriter *json, const char *key, double number) {
    base_json_write_key(json, key);
    base_json_write_double(json, number);
}

static void begin_row(BenchResults *results, const char *name) {
    base_json_break_line(&results->json, 1);
    base_json_begin_object(&results->json);
    write_text(&results->json, "benchmark", results->section);
    write_text(&results->json, "name", name);
}

static void write_row(BenchResults *results, const BenchRow *row, BenchTracking tracking,
                      bool missed) {
    JsonWriter *json = &results->json;
    begin_row(results, row->name);
    write_text(json, "tracking", tracking_names[tracking]);
    write_text(json, "unit", unit_names[row->unit]);
    write_number(json, "value", row->value);
    if (row->baseline > 0) {
        write_text(json, "baselineName", row->baseline_name);
        write_number(json, "baseline", row->baseline);
        write_number(json, "ratio", row->value / row->baseline);
    }
    if (row->most_ratio > 0) {
        write_number(json, "targetRatio", row->most_ratio);
    }
    if (row->most_value > 0) {
        write_number(json, "targetValue", row->most_value);
    }
    base_json_write_key(json, "missed");
    base_json_write_bool(json, missed);
    base_json_end_object(json);
}

void bench_report(Bench *bench, const BenchRow *row) {
    BenchResults *results = bench->results;
    BenchTracking tracking = row->tracking ? row->tracking : results->tracking;
    bool missed = (row->most_ratio > 0 && row->value > row->most_ratio * row->baseline) ||
                  (row->most_value > 0 && row->value > row->most_value);
    results->misses += missed;
    print_row(row, tracking, missed);
    write_row(results, row, tracking, missed);
}

void bench_skip(Bench *bench, const char *name, const char *reason) {
    printf("  %-52s skipped: %s\n", name, reason);
    begin_row(bench->results, name);
    write_text(&bench->results->json, "skipped", reason);
    base_json_end_object(&bench->results->json);
}

void bench_results_open(Bench *bench, const char *json_path) {
    BenchResults *results = bench->results = calloc(1, sizeof *results);
    BASE_ASSERT(results);
    results->json_path = json_path;
    results->json.out = &results->text;
    base_json_begin_object(&results->json);
    write_number(&results->json, "version", 1);
    write_number(&results->json, "nodes", (double)bench->nodes);
    write_number(&results->json, "threads", base_jobs_thread_count(bench->jobs));
    base_json_write_key(&results->json, "rows");
    base_json_begin_array(&results->json);
}

void bench_results_section(Bench *bench, const char *name, BenchTracking tracking) {
    bench->results->section = name;
    bench->results->tracking = tracking;
}

bool bench_results_close(Bench *bench, OrrError *error) {
    BenchResults *results = bench->results;
    printf("%zu targets missed\n", results->misses);
    base_json_end_array(&results->json);
    base_json_end_object(&results->json);
    base_buffer_append(&results->text, "\n", 1);
    bool written = !results->json_path || base_file_write(results->json_path, results->text.data,
                                                          results->text.size, error);
    base_buffer_free(&results->text);
    free(results);
    return written;
}

#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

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
        printf("%*.*f ms ", width, value < 0.01 ? 3 : 0, value * 1e3);
        break;
    case BENCH_BYTES:
        printf("%*.0f MiB", width, value / (1 << 20));
        break;
    case BENCH_COUNT:
        printf("%*.0f    ", width, value);
        break;
    }
}

void bench_report(Bench *bench, const BenchRow *row) {
    printf("  %-40s", row->name);
    print_amount(row->unit, row->value, 9);
    if (row->baseline > 0) {
        printf(" %6.2fx of ", row->value / row->baseline);
        print_amount(row->unit, row->baseline, 7);
        printf(" (%s)", row->baseline_name);
    }
    if (row->most_ratio > 0) {
        printf("  target %gx", row->most_ratio);
    }
    if (row->most_value > 0) {
        printf("  target ");
        print_amount(row->unit, row->most_value, 0);
    }
    bool missed = (row->most_ratio > 0 && row->value > row->most_ratio * row->baseline) ||
                  (row->most_value > 0 && row->value > row->most_value);
    bench->misses += missed;
    printf("%s\n", missed ? "  MISSED" : "");
    fflush(stdout);
}

#include "support/test.h"

#include "base/jobs.h"
#include "base/log.h"
#include "base/profile.h"

#include <stdatomic.h>

static void count_visits(void *user, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        ((uint8_t *)user)[i]++;
    }
}

TEST(a_loop_visits_each_item_once_on_any_number_of_threads) {
    for (unsigned threads = 0; threads <= 4; threads++) {
        Jobs *jobs = threads ? base_jobs_create(threads) : NULL;
        uint8_t visits[1001] = {0};
        base_jobs_for(jobs, 1000, 7, count_visits, visits);
        for (size_t i = 0; i <= 1000; i++) {
            assert_int_equal(visits[i], i < 1000);
        }
        base_jobs_destroy(jobs);
    }
}

typedef struct Runner {
    atomic_int *clock;
    int place;
} Runner;

static void take_place(void *user) {
    Runner *runner = user;
    runner->place = ++*runner->clock;
}

TEST(a_job_runs_after_those_it_depends_on) {
    Jobs *jobs = base_jobs_create(4);
    for (int round = 0; round < 300; round++) {
        atomic_int clock = 0;
        Runner runners[4] = {{&clock}, {&clock}, {&clock}, {&clock}};
        Job first = base_job_submit(jobs, take_place, &runners[0], NULL, 0);
        Job middle[] = {base_job_submit(jobs, take_place, &runners[1], &first, 1),
                        base_job_submit(jobs, take_place, &runners[2], &first, 1)};
        base_job_wait(jobs, base_job_submit(jobs, take_place, &runners[3], middle, 2));
        assert_int_equal(runners[0].place, 1);
        assert_int_equal(runners[3].place, 4);
        assert_true(base_job_finished(jobs, first));
    }
    base_jobs_destroy(jobs);
}

static void run_inner_loop(void *user, size_t begin, size_t end) {
    uint8_t visits[64] = {0};
    base_jobs_for(user, ORR_COUNT(visits), 1, count_visits, visits);
    Zone zone = base_zone_begin("inner");
    base_log(visits[63] == 1 ? LOG_INFO : LOG_DEBUG, "items %zu to %zu", begin, end);
    base_zone_end(zone);
}

static void count_messages(void *user, LogLevel level, const char *message) {
    *(int *)user += level == LOG_INFO && message[0] == 'i';
}

TEST(loops_nest_and_their_threads_log_and_profile_safely) {
    Jobs *jobs = base_jobs_create(3);
    int messages = 0;
    base_log_add_sink(count_messages, &messages);
    base_profile_enable(true);
    base_jobs_for(jobs, 200, 1, run_inner_loop, jobs);
    base_log_remove_sink(count_messages, &messages);
    base_log(LOG_INFO, "ignored");
    assert_int_equal(messages, 200);

    ZoneTotal total;
    assert_int_equal(base_profile_totals(&total, 1), 1);
    assert_int_equal(total.calls, 200);
    base_jobs_destroy(jobs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_visits_each_item_once_on_any_number_of_threads),
        cmocka_unit_test(a_job_runs_after_those_it_depends_on),
        cmocka_unit_test(loops_nest_and_their_threads_log_and_profile_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

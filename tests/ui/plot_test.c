#include "ui/fixture.h"
#include "ui/plot.h"

#include <math.h>

typedef struct Model {
    UiPlot plot;
    UiPlotResult result;
} Model;

static void build(Ui *ui, void *user) {
    Model *model = user;
    model->result = ui_plot(ui, "Plot", ui_allocate(ui, 0, 100), &model->plot);
    ui_sparkline(ui, ui_allocate(ui, 0, 20), model->plot.lines[0].values, model->plot.count, 0);
}

TEST(a_plot_reads_out_the_value_that_holds_under_the_mouse) {
    Model model = {{{{(float[]){5, NAN, -2}, "x"}},
                    3,
                    (double[]){100, 140, 150},
                    .from = 100,
                    .to = 200,
                    .steps = true,
                    .unit = "m"}};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build, &model);
    assert_string_equal(driver_value(driver, "Plot"), "-2 m to 5 m");
    driver_move(driver, driver_point(driver, "Plot", 0.35f, 0.5f));
    assert_string_equal(driver_value(driver, "Plot"), "100:  x 5 m");
    driver_move(driver, driver_point(driver, "Plot", 0.999f, 0.5f));
    assert_true(model.result.index == 2 && model.result.place == 200);
    fixture_stop(&fixture);
}

TEST(a_plot_takes_any_number_of_values) {
    static float values[200000];
    for (size_t i = 0; i < ORR_COUNT(values); i++) {
        values[i] = i == 123456 ? 1000 : (float)(i % 2);
    }
    Model model = {{{{values}}, ORR_COUNT(values)}};
    Fixture fixture;
    Driver *driver = fixture_start(&fixture, build, &model);
    assert_string_equal(driver_value(driver, "Plot"), "0 to 1000");
    const char *expected[] = {"", "0 to 0"};
    for (model.plot.count = 0; model.plot.count < 2; model.plot.count++) {
        driver_step(driver);
        assert_string_equal(driver_value(driver, "Plot"), expected[model.plot.count]);
    }
    fixture_stop(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plot_reads_out_the_value_that_holds_under_the_mouse),
        cmocka_unit_test(a_plot_takes_any_number_of_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

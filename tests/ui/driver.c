#include "ui/driver.h"

#include "asset/image.h"
#include "base/array.h"
#include "support/test.h"
#include "ui/paint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_SECONDS (1.0 / 60)
#define MOST_SETTLING_FRAMES 40

struct Driver {
    DriverDesc desc;
    UiFrame frame;
    BASE_ARRAY(UiReport) reports;
    Arena arena; ///< Their text.
    UiPoint mouse;
    uint32_t modifiers;
};

static const char *copy(Arena *arena, const char *text) {
    return base_arena_copy(arena, text, strlen(text));
}

static void observe(void *user, const UiReport *report) {
    Driver *driver = user;
    UiReport kept = *report;
    kept.scope = copy(&driver->arena, report->scope);
    kept.label = copy(&driver->arena, report->label);
    kept.value = copy(&driver->arena, report->value);
    base_array_push(&driver->reports, kept);
}

Driver *driver_create(const DriverDesc *desc) {
    Driver *driver = BASE_NEW(MEMORY_GENERAL, Driver);
    driver->desc = *desc;
    driver->frame.time = 1;
    ui_set_observer(desc->ui, observe, driver);
    driver_resize(driver, desc->width ? desc->width : 1280, desc->height ? desc->height : 720,
                  desc->scale);
    return driver;
}

void driver_destroy(Driver *driver) {
    ui_set_observer(driver->desc.ui, NULL, NULL);
    base_array_free(&driver->reports);
    base_arena_free(&driver->arena);
    base_free(driver);
}

void driver_step(Driver *driver) {
    driver->reports.count = 0;
    base_arena_reset(&driver->arena);
    driver->frame.time += FRAME_SECONDS;
    driver->desc.frame(driver->desc.user, &driver->frame);
    if (ui_unknown_icon(driver->desc.ui)) {
        fail_msg("there is no icon named \"%s\"", ui_unknown_icon(driver->desc.ui));
    }
}

void driver_settle(Driver *driver) {
    int frames = 0;
    do {
        driver_step(driver);
        frames += !ui_has_queued_events(driver->desc.ui);
    } while (ui_next_frame_delay(driver->desc.ui) == 0 && frames < MOST_SETTLING_FRAMES);
}

size_t driver_wait(Driver *driver, double seconds) {
    double end = driver->frame.time + seconds;
    size_t frames = 0;
    for (;; frames++) {
        double delay = fmax(ui_next_frame_delay(driver->desc.ui), FRAME_SECONDS);
        if (ui_time(driver->desc.ui) + delay > end) {
            driver->frame.time = end;
            return frames;
        }
        driver->frame.time =
            fmax(driver->frame.time, ui_time(driver->desc.ui) + delay - FRAME_SECONDS + 1e-6);
        driver_step(driver);
    }
}

void driver_skip(Driver *driver, double seconds) {
    driver->frame.time += seconds;
}

static void queue(Driver *driver, Event event) {
    event.modifiers |= driver->modifiers;
    if (driver->desc.event) {
        driver->desc.event(driver->desc.user, &event);
    } else {
        ui_push_event(driver->desc.ui, &event);
    }
}

void driver_send(Driver *driver, Event event) {
    queue(driver, event);
    driver_settle(driver);
}

void driver_resize(Driver *driver, uint32_t width, uint32_t height, float scale) {
    driver->frame = (UiFrame){width, height, scale > 0 ? scale : 1, driver->frame.time};
    driver_send(driver, (Event){EVENT_RESIZE, .x = (float)width, .y = (float)height});
    driver_settle(driver);
}

/// How many parts of the scope the path leaves out, or -1 if it doesn't match.
static int parts_skipped(const UiReport *report, const char *path) {
    size_t length = strlen(path);
    size_t label_length = strlen(report->label);
    if (label_length > length || strcmp(path + length - label_length, report->label) != 0) {
        return -1;
    }
    const char *end = path + length - label_length;
    int skipped = 0;
    for (const char *part = report->scope; *part;) {
        size_t size = strcspn(part, "/");
        if (path + size < end && strncmp(path, part, size) == 0 && path[size] == '/') {
            path += size + 1;
        } else {
            skipped++;
        }
        part += size + (part[size] == '/');
    }
    return path == end ? skipped : -1;
}

/// Lower is better. Widgets of one class count as namesakes, for "[1]" and driver_count.
static int report_class(const UiReport *report) {
    uint32_t state = report->state;
    int kind = !(state & UI_STATE_STATIC)      ? 0
               : state & UI_STATE_VALUE        ? 1
               : !(state & UI_STATE_CONTAINER) ? 2
                                               : 3;
    return kind + (state & UI_STATE_COVERED ? 4 : 0);
}

static const UiReport *closest(const Driver *driver, const char *path) {
    const UiReport *best = NULL;
    int best_rank = 0;
    BASE_EACH (report, &driver->reports) {
        int skipped = parts_skipped(report, path);
        int rank = report_class(report) * 1000 + skipped;
        if (skipped >= 0 && (!best || rank < best_rank)) {
            best = report;
            best_rank = rank;
        }
    }
    return best;
}

/// Counts `*index` down through the matches.
static const UiReport *nth_match(const Driver *driver, const char *path, size_t *index) {
    const UiReport *best = closest(driver, path);
    BASE_EACH (report, &driver->reports) {
        if (best && report_class(report) == report_class(best) &&
            parts_skipped(report, path) >= 0 && (*index)-- == 0) {
            return report;
        }
    }
    return NULL;
}

static const UiReport *look_up(Driver *driver, const char *path) {
    const UiReport *found = closest(driver, path);
    const char *bracket = strrchr(path, '[');
    if (found || !bracket) {
        return found;
    }
    char *end;
    size_t index = strtoul(bracket + 1, &end, 10);
    // The index may be on the last part, or on an earlier one: "Crate[1]/Expand".
    const char *plain = base_arena_format(&driver->arena, "%.*s%s", (int)(bracket - path), path,
                                          end + (*end == ']'));
    return *end == ']' ? nth_match(driver, plain, &index) : NULL;
}

bool driver_exists(Driver *driver, const char *path) {
    return look_up(driver, path) != NULL;
}

size_t driver_count(Driver *driver, const char *path) {
    size_t index = SIZE_MAX;
    nth_match(driver, path, &index);
    return SIZE_MAX - index;
}

const UiReport *driver_widgets(const Driver *driver, size_t *count) {
    *count = driver->reports.count;
    return driver->reports.items;
}

void driver_dump(Driver *driver) {
    BASE_EACH (report, &driver->reports) {
        fprintf(stderr, "  %s%s%s%s%s\n", report->scope, *report->scope ? "/" : "", report->label,
                *report->value ? " = " : "", report->value);
    }
}

const UiReport *driver_find(Driver *driver, const char *path) {
    const UiReport *report = look_up(driver, path);
    if (!report) {
        driver_dump(driver);
        fail_msg("\"%s\" is not among the widgets above", path);
        abort(); // Not reached, but cmocka doesn't declare that.
    }
    return report;
}

const char *driver_value(Driver *driver, const char *path) {
    return driver_find(driver, path)->value;
}

UiRect driver_rect(Driver *driver, const char *path) {
    return driver_find(driver, path)->rect;
}

bool driver_is(Driver *driver, const char *path, uint32_t state) {
    return (driver_find(driver, path)->state & state) == state;
}

bool driver_shows(Driver *driver, const char *text) {
    BASE_EACH (report, &driver->reports) {
        if (strstr(report->label, text) || strstr(report->value, text)) {
            return true;
        }
    }
    return false;
}

static Event mouse_event(const Driver *driver, EventKind kind, MouseButton button) {
    float scale = driver->frame.scale;
    return (Event){kind, .button = button, .clicks = 1, .x = driver->mouse.x * scale,
                   .y = driver->mouse.y * scale};
}

void driver_move(Driver *driver, UiPoint to) {
    UiPoint from = driver->mouse;
    driver->mouse = to;
    Event event = mouse_event(driver, EVENT_MOUSE_MOVE, MOUSE_LEFT);
    event.delta_x = (to.x - from.x) * driver->frame.scale;
    event.delta_y = (to.y - from.y) * driver->frame.scale;
    driver_send(driver, event);
}

UiPoint driver_point(Driver *driver, const char *path, float across, float down) {
    path = copy(test_arena(), path);
    for (int tries = 0;; tries++) {
        const UiReport *report = driver_find(driver, path);
        UiRect clip = report->clip;
        UiPoint point = {report->rect.x + report->rect.width * across,
                         report->rect.y + report->rect.height * down};
        float middle = ui_rect_center(report->rect).y;
        if (middle >= clip.y && middle < clip.y + clip.height) {
            return point;
        }
        if (tries == 200) {
            fail_msg("\"%s\" can't be scrolled into view", path);
        }
        driver_move(driver, (UiPoint){clip.x + 1, ui_rect_center(clip).y});
        driver_send(driver, (Event){EVENT_WHEEL, .delta_y = middle < clip.y ? 0.5f : -0.5f});
    }
}

/// The middle, or if another widget lies over that, the nearest place to it that is free.
static UiPoint free_point(Driver *driver, const char *path) {
    path = copy(test_arena(), path);
    UiPoint middle = driver_point(driver, path, 0.5f, 0.5f);
    const UiReport *report = driver_find(driver, path);
    const UiReport *end = driver->reports.items + driver->reports.count;
    for (int step = 0; step < 19 && !(report->state & UI_STATE_STATIC); step++) {
        int reach = step % 2 ? -(step + 1) / 2 : step / 2;
        UiPoint point = {middle.x + report->rect.width * (float)reach / 20, middle.y};
        bool is_free = true;
        for (const UiReport *later = report + 1; later < end; later++) {
            is_free &= later->state & UI_STATE_STATIC || !ui_rect_contains(later->rect, point) ||
                       !ui_rect_contains(later->clip, point) ||
                       (later->state ^ report->state) & UI_STATE_COVERED;
        }
        if (is_free) {
            return point;
        }
    }
    return middle;
}

void driver_hover(Driver *driver, const char *path) {
    driver_move(driver, free_point(driver, path));
}

void driver_mouse_down(Driver *driver, MouseButton button) {
    driver_send(driver, mouse_event(driver, EVENT_MOUSE_DOWN, button));
}

void driver_mouse_up(Driver *driver, MouseButton button) {
    driver_send(driver, mouse_event(driver, EVENT_MOUSE_UP, button));
}

/// The press and the release arrive together, as they do when frames are slow.
static void click_here(Driver *driver, MouseButton button, uint32_t clicks) {
    Event press = mouse_event(driver, EVENT_MOUSE_DOWN, button);
    press.clicks = clicks;
    queue(driver, press);
    driver_mouse_up(driver, button);
}

void driver_click_at(Driver *driver, UiPoint point) {
    driver_move(driver, point);
    click_here(driver, MOUSE_LEFT, 1);
}

void driver_click(Driver *driver, const char *path) {
    driver_click_at(driver, free_point(driver, path));
}

void driver_click_with(Driver *driver, const char *path, uint32_t modifiers) {
    UiPoint point = free_point(driver, path);
    uint32_t before = driver->modifiers;
    driver->modifiers |= modifiers;
    driver_click_at(driver, point);
    driver->modifiers = before;
    driver_move(driver, point);
}

void driver_double_click(Driver *driver, const char *path) {
    driver_click(driver, path);
    click_here(driver, MOUSE_LEFT, 2);
}

void driver_right_click(Driver *driver, const char *path) {
    driver_hover(driver, path);
    click_here(driver, MOUSE_RIGHT, 1);
}

void driver_begin_drag(Driver *driver, UiPoint from, UiPoint to) {
    driver_move(driver, from);
    driver_mouse_down(driver, MOUSE_LEFT);
    for (int step = 1; step <= 4; step++) {
        float part = (float)step / 4;
        driver_move(driver,
                    (UiPoint){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part});
    }
}

void driver_drag(Driver *driver, const char *from, const char *to) {
    UiPoint start = free_point(driver, from);
    driver_begin_drag(driver, start, ui_rect_center(driver_rect(driver, to)));
    driver_mouse_up(driver, MOUSE_LEFT);
}

void driver_drag_by(Driver *driver, const char *path, float x, float y) {
    UiPoint from = free_point(driver, path);
    driver_begin_drag(driver, from, (UiPoint){from.x + x, from.y + y});
    driver_mouse_up(driver, MOUSE_LEFT);
}

void driver_scroll(Driver *driver, const char *path, float notches) {
    driver_hover(driver, path);
    driver_send(driver, (Event){EVENT_WHEEL, .delta_y = notches});
}

static uint32_t modifier_of(Key key) {
    return key >= KEY_CTRL && key <= KEY_SUPER ? (uint32_t)MOD_CTRL << (key - KEY_CTRL) : 0;
}

void driver_key_down(Driver *driver, Key key) {
    driver->modifiers |= modifier_of(key);
    driver_send(driver, (Event){EVENT_KEY_DOWN, .key = key});
}

void driver_key_up(Driver *driver, Key key) {
    driver->modifiers &= ~modifier_of(key);
    driver_send(driver, (Event){EVENT_KEY_UP, .key = key});
}

void driver_press(Driver *driver, const char *chord) {
    Chord parsed = platform_chord_parse(chord);
    if (!parsed) {
        fail_msg("\"%s\" names no chord", chord);
    }
    queue(driver, (Event){EVENT_KEY_DOWN, parsed & MOD_ALL, parsed & ~MOD_ALL});
    driver_send(driver, (Event){EVENT_KEY_UP, .key = parsed & ~MOD_ALL});
}

void driver_type(Driver *driver, const char *text) {
    driver_send(driver, (Event){EVENT_TEXT, .text = text});
}

void driver_fill(Driver *driver, const char *path, const char *text) {
    text = copy(test_arena(), text);
    driver_click(driver, path);
    driver_press(driver, "Ctrl+A");
    if (*text) {
        driver_type(driver, text);
    } else {
        driver_press(driver, "Backspace");
    }
    driver_press(driver, "Enter");
}

void driver_screenshot(Driver *driver, Gpu *gpu, UiPainter *painter, const char *path) {
    AssetImage image = {driver->frame.width, driver->frame.height};
    image.pixels = base_alloc(MEMORY_GENERAL, (size_t)image.width * image.height * 4);
    GpuTexture target =
        gpu_texture_create(gpu, &(GpuTextureDesc){image.width, image.height, .target = true});
    ui_paint(painter, driver->desc.ui, target);
    gpu_texture_read(gpu, target, (GpuRect){0, 0, image.width, image.height}, image.pixels);
    gpu_texture_destroy(gpu, target);
    OrrError error;
    assert_ok(asset_image_save_png(&image, path, &error), &error);
    base_free(image.pixels);
}

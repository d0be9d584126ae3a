#include "asset/image.h"
#include "base/hash.h"
#include "hud/text/bmfont.h"
#include "hud/text/strings.h"
#include "hud/text/table.h"
#include "hud/text/text.h"
#include "platform/font.h"
#include "support/studio.h"

#include <math.h>
#include <string.h>

extern const unsigned char hud_font_bold[];
extern const size_t hud_font_bold_size;

#define LAY(text, ...) hud_text_layout(text, &(HudTextDesc){__VA_ARGS__})
#define MEASURE(text, ...) hud_text_metrics(LAY(text, __VA_ARGS__))
#define TEXT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static int set_up(void **state) {
    *state = hud_text_create(NULL);
    return 0;
}

static int tear_down(void **state) {
    hud_text_destroy(*state);
    return 0;
}

static float caret_x(const HudTextLayout *layout, size_t offset) {
    return hud_text_caret(layout, hud_text_metrics(layout).width, offset).x;
}

/// The quads last until the program ends.
static HudTextQuads paint(HudText *text, const HudTextLayout *layout, HudTextPaint how) {
    HudTextQuads quads = {0};
    hud_text_quads(text, layout, &how, &quads);
    HudTextQuads kept = {BASE_ARENA_NEW(test_arena(), HudTextQuad, quads.count), quads.count};
    for (size_t i = 0; i < quads.count; i++) {
        kept.items[i] = quads.items[i];
    }
    base_array_free(&quads);
    return kept;
}

static const HudTextPaint white = {.scale = 1, .color = 0xffffffff};

// Layout

TEST(pairs_are_kerned_even_across_a_change_of_colour) {
    float apart = MEASURE(*state, "A").width + MEASURE(*state, "V").width;
    float together = MEASURE(*state, "AV").width;
    assert_true(together < apart - 0.5f);
    assert_true(MEASURE(*state, "A[color=red]V", .markup = true).width == together);
    assert_float_equal(MEASURE(*state, "AV", .size = 32).width, 2 * together, 1e-3);
}

TEST(lines_wrap_at_spaces_and_again_at_their_own_width) {
    const char *words = "The quick brown fox jumps over the well-known lazy dog";
    for (int width = 60; width < 300; width += 7) {
        const HudTextLayout *layout = LAY(*state, words, .wrap_width = (float)width);
        HudTextMetrics metrics = hud_text_metrics(layout);
        assert_true(metrics.width <= (float)width + 0.01f && metrics.line_count > 1);
        size_t second = hud_text_hit(layout, 0, -1, metrics.height - 1);
        assert_non_null(strchr(" -", words[second - 1]));
        HudTextMetrics again = MEASURE(*state, words, .wrap_width = metrics.width);
        assert_memory_equal(&again, &metrics, sizeof again);
    }
    assert_int_equal(MEASURE(*state, "wide", .wrap_width = 1).line_count, 4);
    assert_int_equal(MEASURE(*state, "a\r\n\nb\n").line_count, 4);
    assert_true(MEASURE(*state, "").height == MEASURE(*state, "x").height);
}

TEST(japanese_wraps_between_characters_but_not_before_a_full_stop) {
    float width = MEASURE(*state, "あいう").width;
    const HudTextLayout *layout = LAY(*state, "あいう。え", .wrap_width = width);
    assert_int_equal(hud_text_hit(layout, 0, -1, 1000), strlen("あい"));
}

TEST(alignment_follows_the_direction_of_the_paragraph) {
    float width = MEASURE(*state, "end").width;
    assert_float_equal(hud_text_caret(LAY(*state, "end", .align = HUD_TEXT_END), 100, 0).x,
                       100 - width, 1e-3);
    assert_float_equal(hud_text_caret(LAY(*state, "end", .align = HUD_TEXT_CENTER), 100, 0).x,
                       50 - width / 2, 1e-3);
    assert_float_equal(hud_text_caret(LAY(*state, "שלום"), 100, 0).x, 100, 1e-3);
}

TEST(hebrew_runs_leftwards_inside_english_and_digits_inside_it_do_not) {
    const HudTextLayout *layout = LAY(*state, "a אב 12 ג b");
    size_t alef = 2, bet = 4, one = 7, two = 8, gimel = 10, b = 13;
    size_t from_the_left[] = {0, gimel, one, two, bet, alef, b};
    for (size_t i = 1; i < ORR_COUNT(from_the_left); i++) {
        assert_true(caret_x(layout, from_the_left[i - 1]) < caret_x(layout, from_the_left[i]));
    }
    HudTextRects rects = {0};
    hud_text_selection(layout, 0, 0, bet, &rects);
    assert_int_equal(rects.count, 2);
    base_array_free(&rects);
}

TEST(a_click_on_a_caret_finds_it_and_accents_stay_with_their_letters) {
    const char *words = "office e\u0301t\u00e9 and\nmore words";
    const HudTextLayout *layout = LAY(*state, words, .wrap_width = 70, .align = HUD_TEXT_CENTER);
    size_t stops = 0;
    for (size_t offset = 0; offset < strlen(words); stops++) {
        HudTextRect caret = hud_text_caret(layout, 70, offset);
        assert_int_equal(hud_text_hit(layout, 70, caret.x, caret.y + 1), offset);
        size_t next = hud_text_step(layout, offset, +1);
        assert_int_equal(hud_text_step(layout, next, -1), offset);
        offset = next;
    }
    assert_int_equal(stops, strlen("office ete and\nmore words"));
    assert_int_equal(hud_text_step(layout, 0, -1), 0);
    assert_int_equal(hud_text_hit(layout, 70, INFINITY, INFINITY), strlen(words));
}

TEST(markup_styles_text_and_what_is_not_markup_is_shown) {
    HudText *text = *state;
    assert_true(MEASURE(text, "[b]bold[/b]", .markup = true).width ==
                MEASURE(text, "bold", .bold = true).width);
    assert_true(MEASURE(text, "a[size=32]b[/size]", .markup = true).height ==
                MEASURE(text, "b", .size = 32).height);
    const char *plain = "[E] [/b] [color=#12] [size=0] [b=1] [";
    assert_true(MEASURE(text, plain, .markup = true).width == MEASURE(text, plain).width);
    assert_true(MEASURE(text, "[[b]", .markup = true).width == MEASURE(text, "[b]").width);

    const char *nested = "[color=#102030]a[color=#f00]b[/color]c[/color]d";
    HudTextQuads quads = paint(text, LAY(text, nested, .markup = true),
                               (HudTextPaint){.scale = 1, .color = 0x80ffffff});
    uint32_t expected[] = {0x80302010, 0x800000ff, 0x80302010, 0x80ffffff};
    assert_int_equal(quads.count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(quads.items[i].color, expected[i]);
    }
}

TEST(any_bytes_and_any_numbers_can_be_laid_out_and_drawn) {
    static const char *const pieces[] = {"[b]", "[/b]", "[u]", "[size=9999]", "[",  "\n",    "\r",
                                         "\t",  " ",    "fi",  "\u0301",      "لا", "\xff",  "\xe2",
                                         "א",   "1",    "-",   "\u200d",      "語", "\u202e"};
    static const float numbers[] = {0, 12, 40, -1, NAN, INFINITY, 1e-9f};
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        const char *words = "";
        for (int i = 0; i < 12; i++) {
            words = base_arena_format(test_arena(), "%s%s", words,
                                      pieces[base_random_below(&seed, ORR_COUNT(pieces))]);
        }
        const HudTextLayout *layout = LAY(*state, words, .size = numbers[round % 7],
                                          .wrap_width = numbers[round / 7 % 7], .markup = true);
        assert_true(isfinite(hud_text_metrics(layout).width + hud_text_metrics(layout).height));
        assert_true(hud_text_step(layout, hud_text_hit(layout, 0, 9, 9), 1) <= strlen(words));
        paint(*state, layout, (HudTextPaint){.scale = numbers[round % 5] / 12, .outline = 1});
        hud_text_next_frame(*state);
    }
}

// The cache and the atlas

TEST(text_in_use_is_shaped_once_and_the_rest_is_forgotten) {
    const HudTextLayout *steady = LAY(*state, "steady");
    size_t bytes[2] = {0};
    for (int frame = 0; frame < 512; frame++) {
        LAY(*state, base_arena_format(test_arena(), "%03d", frame));
        assert_ptr_equal(LAY(*state, "steady"), steady);
        assert_false(hud_text_next_frame(*state));
        bytes[frame / 256] = base_memory_use(MEMORY_GENERAL).bytes;
    }
    assert_true(bytes[1] < bytes[0] + 100000);
}

TEST(the_atlas_says_which_rows_changed) {
    HudText *text = *state;
    const HudTextAtlas *atlas = hud_text_atlas(text);
    assert_int_equal(hud_text_atlas_changes(text, 0).count, atlas->height);
    uint64_t seen = atlas->revision;
    HudTextQuad quad = paint(text, LAY(text, "H"), white).items[0];
    HudTextRows rows = hud_text_atlas_changes(text, seen);
    assert_int_equal(rows.first, quad.texels.y);
    assert_int_equal(rows.count, quad.texels.height);
    seen = atlas->revision;
    paint(text, LAY(text, "H"), white);
    assert_int_equal(hud_text_atlas_changes(text, seen).count, 0);

    for (int size = 200; !hud_text_next_frame(text); size++) {
        paint(text, LAY(text, "MW@%", .size = (float)size), white);
        assert_true(size < 256);
    }
    assert_int_equal(hud_text_atlas_changes(text, seen).count, atlas->height);
    assert_int_equal(paint(text, LAY(text, "H"), white).count, 1);
}

TEST(scale_changes_pixels_but_not_where_things_are) {
    const HudTextLayout *layout = LAY(*state, "a long line that ends in H");
    HudTextQuads small = paint(*state, layout, white);
    HudTextQuads large = paint(*state, layout, (HudTextPaint){.scale = 3, .outline = 1});
    assert_int_equal(large.count, 2 * small.count);
    assert_float_equal(base_array_last(&large).rect.x / 3, base_array_last(&small).rect.x, 2);
    assert_true(large.items[0].rect.width >= large.items[small.count].rect.width + 5);
}

// Fonts in a project

static void write_file(const Studio *studio, const char *name, const void *bytes, size_t size) {
    OrrError error;
    Arena arena = {0};
    studio_shell(studio, base_arena_format(&arena, "mkdir -p $(dirname %s)", name));
    assert_ok(base_file_write(studio_path(studio, name), bytes, size, &error), &error);
    base_arena_free(&arena);
}

static void write_text(const Studio *studio, const char *name, const char *text) {
    write_file(studio, name, text, strlen(text));
}

/// Lets the project see what has been written.
static void settle(Studio *studio) {
    asset_catalog_refresh(studio->catalog, NULL);
    STUDIO_AWAIT(!asset_loader_progress(asset_project_assets(studio->project)).total,
                 asset_project_update(studio->project));
}

TEST(a_bad_font_is_named_and_inter_stands_in_until_it_is_mended) {
    Studio *studio = *state;
    studio_open(studio, false);
    HudText *text = hud_text_create(studio->project);
    OrrName font = orr_name("title.otf");
    float regular = MEASURE(text, "Title").width, bold = MEASURE(text, "Title", .bold = true).width;
    assert_true(MEASURE(text, "Title", font).width == regular);
    assert_contains(studio_warnings(), "title.otf: the project has no such font");

    write_file(studio, "title.otf", hud_font_bold, 100);
    settle(studio);
    assert_false(hud_text_next_frame(text));
    assert_contains(studio_warnings(), "title.otf: it is damaged");

    write_file(studio, "title.otf", hud_font_bold, hud_font_bold_size);
    settle(studio);
    assert_true(hud_text_next_frame(text));
    assert_true(MEASURE(text, "Title", font).width == bold);
    hud_text_destroy(text);
}

TEST(arabic_letters_join_in_a_fallback_font) {
    Studio *studio = *state;
    SystemFonts *system = platform_fonts_open();
    SystemFont source;
    bool found = platform_fonts_find(system, 0x644, &source);
    const char *path = found ? base_arena_format(test_arena(), "%s", source.path) : NULL;
    platform_fonts_close(system);
    if (!found) {
        skip();
    }
    studio_shell(studio,
                 base_arena_format(test_arena(),
                                   "mkdir -p fonts/fallback; cp '%s' fonts/fallback/a.ttf", path));
    studio_open(studio, false);
    HudText *text = hud_text_create(studio->project);
    assert_int_equal(paint(text, LAY(text, "لا"), white).count, 1);
    assert_string_equal(studio_warnings(), "");
    assert_true(MEASURE(text, "ببب").width < 2.5f * MEASURE(text, "ب").width);
    assert_int_equal(
        asset_loader_resources(asset_project_assets(studio->project), test_arena()).count, 1);
    hud_text_destroy(text);
}

static const char bmfont_text[] = "info face=\"A b\" size=-4 smooth=0 padding=0,0,0,0\r\n"
                                  "common lineHeight=6 base=4\r\n"
                                  "page id=0 file=\"the page.png\"\r\n"
                                  "char id=65  x=0 y=0 width=2 height=4 xadvance=3 chnl=15\r\n"
                                  "char id=86  x=2 y=0 width=2 height=3 yoffset=1 xadvance=4\r\n"
                                  "kerning first=65 second=86 amount=-1\r\n";

static const char bmfont_xml[] =
    "<?xml version=\"1.0\"?>\n<font><info size=\"4\" smooth=\"0\"/>\n"
    "<common lineHeight=\"6\" base=\"4\"/><pages><page id=\"0\" file=\"the page.png\"/></pages>\n"
    "<char id=\"65\" width=\"2\" height=\"4\" xadvance=\"3\"/>\n"
    "<char id=\"86\" x=\"2\" width=\"2\" height=\"3\" yoffset=\"1\" xadvance=\"4\"/>\n"
    "<kerning first=\"65\" second=\"86\" amount=\"-1\"/></font>";

static const char bmfont_binary[] = "BMF\3"
                                    "\1\3\0\0\0\4\0\0"
                                    "\2\4\0\0\0\6\0\4\0"
                                    "\3\15\0\0\0the page.png\0"
                                    "\4\50\0\0\0"
                                    "A\0\0\0\0\0\0\0\2\0\4\0\0\0\0\0\3\0\0\17"
                                    "V\0\0\0\2\0\0\0\2\0\3\0\0\0\1\0\4\0\0\17"
                                    "\5\12\0\0\0A\0\0\0V\0\0\0\377\377";

TEST(the_three_forms_of_a_bmfont_draw_the_same) {
    Studio *studio = *state;
    write_text(studio, "fonts/text.fnt", bmfont_text);
    write_text(studio, "fonts/xml.fnt", bmfont_xml);
    write_file(studio, "fonts/binary.fnt", bmfont_binary, sizeof bmfont_binary - 1);
    studio_write_png(studio, "fonts/the page.png", 0xff8000);
    studio_open(studio, false);
    HudText *text = hud_text_create(studio->project);
    const char *names[] = {"fonts/text.fnt", "fonts/xml.fnt", "fonts/binary.fnt"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        const HudTextLayout *layout = LAY(text, "AV", orr_name(names[i]), .size = 8);
        HudTextMetrics metrics = hud_text_metrics(layout);
        assert_memory_equal(&metrics, (&(HudTextMetrics){12, 12, 8, 1}), sizeof metrics);
        HudTextQuad v = paint(text, layout, white).items[1];
        assert_memory_equal(&v.rect, (&(HudTextRect){3, 1, 6, 8}), sizeof v.rect);
        const HudTextAtlas *atlas = hud_text_atlas(text);
        size_t texel = (size_t)(v.texels.y + 1) * atlas->width + (size_t)v.texels.x + 1;
        assert_memory_equal(atlas->texels + 4 * texel, "\xff\x80\x00\xff", 4);
        assert_int_equal(paint(text, LAY(text, "Az", orr_name(names[i])), white).count, 2);
    }
    assert_string_equal(studio_warnings(), "");
    hud_text_destroy(text);
}

TEST(a_page_is_found_in_another_letter_case) {
    Studio *studio = *state;
    write_text(studio, "fonts/text.fnt", bmfont_text);
    studio_write_png(studio, "fonts/The Page.PNG", 0xff8000);
    studio_open(studio, false);
    HudText *text = hud_text_create(studio->project);
    assert_int_equal(paint(text, LAY(text, "AV", orr_name("fonts/text.fnt")), white).count, 2);
    assert_string_equal(studio_warnings(), "");
    hud_text_destroy(text);
}

TEST(a_distance_field_is_recognised_and_drawn_sharp_at_any_size) {
    Studio *studio = *state;
    uint8_t pixels[16][16][4] = {0}; // A disc with a radius of 4.
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) {
            float distance = hypotf((float)x - 7.5f, (float)y - 7.5f);
            pixels[y][x][3] = (uint8_t)fmaxf(255 - 32 * distance, 0);
        }
    }
    asset_image_save_png(&(AssetImage){16, 16, **pixels}, studio_path(studio, "o.png"), NULL);
    write_text(studio, "o.fnt",
               "common lineHeight=16 base=16\npage file=o.png\nchar id=111 width=16 height=16");
    studio_open(studio, false);
    HudText *text = hud_text_create(studio->project);
    HudTextRect at = paint(text, LAY(text, "o", orr_name("o.fnt"), 160), white).items[0].texels;
    const HudTextAtlas *atlas = hud_text_atlas(text);
    size_t first = (size_t)(at.y + at.height / 2) * atlas->width + (size_t)at.x;
    size_t solid = 0, partial = 0;
    for (size_t i = first; i < first + (size_t)at.width; i++) {
        solid += atlas->texels[4 * i + 3] == 255;
        partial += atlas->texels[4 * i + 3] % 255 != 0;
    }
    assert_in_range(solid, 76, 82);
    assert_in_range(partial, 0, 4);
    hud_text_destroy(text);
}

TEST(each_kind_of_page_gives_coverage_from_the_right_channel) {
    static const struct {
        uint32_t color;
        const char *rest;
        uint8_t alpha;
    } cases[] = {
        {0x404040, "", 0x40}, // White on black.
        {0x102030, "chnl=2", 0x20},
        {0xff00f0, "\ndistanceField fieldType=msdf distanceRange=4", 255},
        {0xff0010, "\ndistanceField fieldType=msdf distanceRange=4", 0},
    };
    Studio *studio = *state;
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        studio_write_png(studio, "a.png", cases[i].color);
        write_text(studio, "a.fnt",
                   base_arena_format(test_arena(),
                                     "common lineHeight=4\npage file=a.png\n"
                                     "char id=97 width=4 height=4 %s",
                                     cases[i].rest));
        studio_open(studio, false);
        HudText *text = hud_text_create(studio->project);
        HudTextRect at = paint(text, LAY(text, "a", orr_name("a.fnt"), 4), white).items[0].texels;
        const HudTextAtlas *atlas = hud_text_atlas(text);
        size_t texel = (size_t)(at.y + 2) * atlas->width + (size_t)at.x + 2;
        assert_int_equal(atlas->texels[4 * texel + 3], cases[i].alpha);
        hud_text_destroy(text);
    }
}

TEST(a_damaged_bmfont_says_what_is_wrong) {
    static const char *const cases[][2] = {
        {"", "no line height"},
        {"common lineHeight=6\nchar id=65 x=oops", "line 2, column 12: x is \"oops\""},
        {"common lineHeight=6\nchar id=65 page=2", "page 2"},
        {"common lineHeight=6\npage file=a\nchar id=65 width=-2", "outside its page"},
        {"BMF\2", "version 2"},
        {"BMF\3\1\77", "cut short"},
    };
    BitmapFont font = {0};
    OrrError error;
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        assert_false(hud_bmfont_parse(cases[i][0], strlen(cases[i][0]), &font, &error));
        assert_contains(error.message, cases[i][1]);
    }
    for (size_t size = 0; size < sizeof bmfont_binary - 16; size++) {
        assert_false(hud_bmfont_parse(bmfont_binary, size, &font, &error));
    }
}

// String tables

TEST(a_table_from_a_spreadsheet_translates_and_follows_its_file) {
    Studio *studio = *state;
    write_text(studio, HUD_STRINGS_FILE,
               "\xef\xbb\xbfkey;en;#note;pt;pt-BR\r\n"
               "# Menus;;;;\r\n;;;;\r\n"
               "play;Play;a verb;Jogar;Bora\r\n"
               "sign;\"Say \"\"hi\"\";\r\ntwice\"\r\n");
    studio_open(studio, false);
    HudStrings *strings = hud_strings_create(studio->project);
    uint64_t revision = hud_strings_update(strings);
    assert_string_equal(hud_strings_get(strings, "play"), "Play");
    assert_string_equal(hud_strings_language_at(strings, 2), "pt-BR");
    assert_null(hud_strings_language_at(strings, 3));
    assert_true(hud_strings_set_language(strings, "pt_br.UTF-8"));
    assert_string_equal(hud_strings_get(strings, "play"), "Bora");
    assert_true(hud_strings_set_language(strings, "pt-PT"));
    assert_false(hud_strings_set_language(strings, "ptx"));
    assert_string_equal(hud_strings_language(strings), "pt");
    assert_string_equal(hud_strings_get(strings, "sign"), "Say \"hi\";\ntwice");
    assert_string_equal(hud_strings_get(strings, "No key"), "No key");
    assert_true(hud_strings_update(strings) > revision);

    write_text(studio, HUD_STRINGS_FILE, "key,en\nplay,\"Play");
    settle(studio);
    assert_contains(studio_warnings(), "strings.csv:2:6: this quote is never closed");
    assert_string_equal(hud_strings_get(strings, "play"), "Jogar");

    revision = hud_strings_update(strings);
    write_text(studio, HUD_STRINGS_FILE, "key,en,fr,pt\nplay,Play,Jouer,Começar");
    settle(studio);
    assert_true(hud_strings_update(strings) > revision);
    assert_string_equal(hud_strings_get(strings, "play"), "Começar");
    hud_strings_destroy(strings);
}

TEST(a_mistake_in_a_table_is_given_by_line_and_column) {
    static const char *const cases[][2] = {
        {"", "1:1: the first row names no language"},
        {"key,en,en", "1:8: there is already a column for en"},
        {"key,en\r\né,Yes, please", "2:7: this is past the last column"},
        {"key,en\na,\"x\ny\"\na ,z", "4:1: there is already a row for a"},
        {"key,en\n,Lost", "2:1: this row has text but no key"},
        {"key,en\na,\"A \"b\"\"", "2:7: text follows a closing quote"},
        {"key,fr\na,caf\xe9", "2:6: this is not UTF-8"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        StringTable table = {0};
        OrrError error;
        assert_false(hud_table_parse(cases[i][0], strlen(cases[i][0]), &table, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEXT_TEST(pairs_are_kerned_even_across_a_change_of_colour),
        TEXT_TEST(lines_wrap_at_spaces_and_again_at_their_own_width),
        TEXT_TEST(japanese_wraps_between_characters_but_not_before_a_full_stop),
        TEXT_TEST(alignment_follows_the_direction_of_the_paragraph),
        TEXT_TEST(hebrew_runs_leftwards_inside_english_and_digits_inside_it_do_not),
        TEXT_TEST(a_click_on_a_caret_finds_it_and_accents_stay_with_their_letters),
        TEXT_TEST(markup_styles_text_and_what_is_not_markup_is_shown),
        TEXT_TEST(any_bytes_and_any_numbers_can_be_laid_out_and_drawn),
        TEXT_TEST(text_in_use_is_shaped_once_and_the_rest_is_forgotten),
        TEXT_TEST(the_atlas_says_which_rows_changed),
        TEXT_TEST(scale_changes_pixels_but_not_where_things_are),
        STUDIO_TEST(a_bad_font_is_named_and_inter_stands_in_until_it_is_mended),
        STUDIO_TEST(arabic_letters_join_in_a_fallback_font),
        STUDIO_TEST(the_three_forms_of_a_bmfont_draw_the_same),
        STUDIO_TEST(a_page_is_found_in_another_letter_case),
        STUDIO_TEST(a_distance_field_is_recognised_and_drawn_sharp_at_any_size),
        STUDIO_TEST(each_kind_of_page_gives_coverage_from_the_right_channel),
        cmocka_unit_test(a_damaged_bmfont_says_what_is_wrong),
        STUDIO_TEST(a_table_from_a_spreadsheet_translates_and_follows_its_file),
        cmocka_unit_test(a_mistake_in_a_table_is_given_by_line_and_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

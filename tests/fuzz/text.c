/// The small languages.
#include "hud/text/text.h"
#include "base/json.h"
#include "fuzz/fuzz.h"
#include "hud/text/bmfont.h"
#include "hud/text/table.h"
#include "render/shader.h"
#include "ui/dock.h"
#include "ui/expression.h"

/// What is written must read back as itself.
bool fuzz_json(char *data, size_t size) {
    Arena arena = {0};
    OrrError error;
    const JsonValue *json = base_json_parse(&arena, data, size, &error);
    if (json) {
        const char *text = base_json_format(&arena, json);
        const JsonValue *again = base_json_parse(&arena, text, strlen(text), &error);
        FUZZ_REQUIRE(again, &error);
        BASE_ASSERT(strcmp(base_json_format(&arena, again), text) == 0);
    }
    base_arena_free(&arena);
    return json;
}

void sow_json(FuzzSeeds *seeds) {
    fuzz_sow_text(
        seeds,
        "\xef\xbb\xbf{\"a\":[1.50,-2e3,true,null,{}],\r\n\"\\u00e9\\n\":\"\\ud83d\\ude00\"}");
}

bool fuzz_bmfont(char *data, size_t size) {
    BitmapFont font = {0};
    OrrError error;
    bool parsed = hud_bmfont_parse(data, size, &font, &error);
    BASE_EACH (glyph, &font.glyphs) {
        BASE_ASSERT(hud_bmfont_glyph(&font, glyph->code_point) && font.pages.items[glyph->page]);
        hud_bmfont_kerning(&font, glyph->code_point, 'A');
    }
    hud_bmfont_free(&font);
    return parsed;
}

void sow_bmfont(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds,
                  "info size=8 smooth=0\ncommon lineHeight=9 base=7\n"
                  "page id=0 file=\"a.png\"\ndistanceField fieldType=msdf distanceRange=2\n"
                  "char id=65 x=1 y=2 width=3 height=4 xoffset=0 yoffset=1 xadvance=5 page=0 "
                  "chnl=15\nkerning first=65 second=65 amount=-1\n");
    fuzz_sow_text(seeds, "<font><common lineHeight=\"9\"/><page id='0' file='a.png'/>"
                         "<char id=\"65\" width=\"3\"/></font>");
    static const uint8_t binary[] = {'B', 'M', 'F', 3,  1,   3, 0, 0,   0,        8,  0, 1, 2,
                                     4,   0,   0,   0,  9,   0, 7, 0,   3,        2,  0, 0, 0,
                                     'a', 0,   4,   20, 0,   0, 0, 'A', [53] = 5, 10, 0, 0, 0,
                                     'A', 0,   0,   0,  'A', 0, 0, 0,   1,        0};
    fuzz_sow(seeds, binary, sizeof binary);
}

bool fuzz_table(char *data, size_t size) {
    StringTable table = {0};
    OrrError error;
    bool parsed = hud_table_parse(data, size, &table, &error);
    const OrrName *texts = hud_table_find(&table, "a");
    for (size_t i = 0; texts && i < table.languages.count; i++) {
        orr_name_text(texts[i]);
    }
    hud_table_free(&table);
    return parsed;
}

void sow_table(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds,
                  "key,en,#note,fr\r\na,\"1, \"\"2\"\"\n3\",x,\xc3\xa9\r\n#b\r\n,,\r\nc,d\r\n");
    fuzz_sow_text(seeds, "\xef\xbb\xbfkey;en\na;b,c");
}

bool fuzz_markup(char *data, size_t size) {
    static HudText *text;
    text = text ? text : hud_text_create(NULL);
    const HudTextLayout *layout =
        hud_text_layout(text, &(HudTextDesc){data, .wrap_width = 90, .markup = true});
    hud_text_caret(layout, 90, hud_text_step(layout, size / 2, 1));
    hud_text_hit(layout, 90, 40, 20);
    hud_text_next_frame(text);
    return true;
}

void sow_markup(FuzzSeeds *seeds) {
    fuzz_sow_text(
        seeds, "[b]a [i]fi[/b][/i] [[E] [color=#f80]e\xcc\x81[/color]\r\n[size=24][u]g[color=red]");
}

bool fuzz_shader(char *data, size_t size) {
    (void)size;
    RenderShader shader = {0};
    Buffer glsl = {0};
    bool translated = render_shader_translate(&shader, "a.glsl", data, &glsl);
    render_shader_explain(&shader.arena, "a.glsl", data);
    base_buffer_free(&glsl);
    base_arena_free(&shader.arena);
    return translated;
}

void sow_shader(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds, "uniform vec3 glow = vec3(1.0, .25, 0); // color\n"
                         "uniform float speed = 1.0; // 0..10 Pulses\n"
                         "uniform bool lit = true; /* a */ uniform sampler2D cracks;\n"
                         "void surface(inout Fragment f) { f.emission = glow * time; }\n");
}

bool fuzz_expression(char *data, size_t size) {
    (void)size;
    return ui_evaluate(data, "m", &(double){0});
}

void sow_expression(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds, "-(1,5m + 2e-1) * pi / 3^2");
}

bool fuzz_dock(char *data, size_t size) {
    Dock *dock = ui_dock_create();
    Buffer json = {0};
    OrrError error;
    bool loaded = ui_dock_load(dock, data, size, &error);
    ui_dock_close(dock, "A");
    ui_dock_show(dock, "C");
    ui_dock_place(dock, "A", "B", DOCK_LEFT, 0.3f);
    ui_dock_save(dock, &json);
    base_buffer_free(&json);
    ui_dock_destroy(dock);
    return loaded;
}

void sow_dock(FuzzSeeds *seeds) {
    Dock *dock = ui_dock_create();
    ui_dock_place(dock, "A", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "B", NULL, DOCK_RIGHT, 0.25f);
    ui_dock_place(dock, "C", "B", DOCK_CENTER, 0);
    ui_dock_show(dock, "D");
    ui_dock_close(dock, "C");
    base_array_push(seeds, (Buffer){0});
    ui_dock_save(dock, &base_array_last(seeds));
    ui_dock_destroy(dock);
}

#include "editor/play_support.h"

#include "editor/console/log.h"
#include "prefab/shelf.h"

static const char game[] =
    "#include <orrery/orrery.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "static void misbehave(OrrGame *game, int fault) {\n"
    "    if (fault == 1) *(volatile int *)(size_t)(fault - 1) = 1;\n" // Line 5.
    "    if (fault == 2) abort();\n"
    "    while (fault == 3) __asm__ volatile(\"\");\n"
    "    if (fault == 4) { misbehave(game, fault); puts(\"never\"); }\n"
    "    if (fault == 5) orr_entity_destroy(orr_game_world(game), orr_game_entity(game));\n"
    "    if (fault == 6) { printf(\"printed\\n\"); orr_log(ORR_INFO, \"logged\"); }\n"
    "    if (fault == 6) orr_game_quit(game);\n"
    "    if (fault == 7) orr_entity_destroy(orr_game_world(game),\n"
    "                                       orr_node_find(game, ORR_NO_ENTITY, \"barrel\"));\n"
    "}\n"
    "static void faults(OrrGame *game) { misbehave(game, (int)orr_variable(game, \"fault\")); }\n"
    "typedef struct Mover { %s } Mover;\n"
    "#define FIELD(...) ORR_FIELD(Mover, __VA_ARGS__)\n"
    "static const OrrField fields[] = { %s };\n"
    "static void steer(OrrGame *game) {\n"
    "    orr_input_capture_mouse(game, true);\n"
    "    if (orr_action_pressed(game, \"fire\")) orr_log(ORR_INFO, \"fire pressed\");\n"
    "    float turn = orr_action_value(game, \"turn\");\n"
    "    if (turn) orr_log(ORR_INFO, \"turned %%s\", turn < 0 ? \"left\" : \"right\");\n"
    "    if (orr_action_released(game, \"fire\")) orr_log(ORR_INFO, \"fire released\");\n"
    "}\n"
    "static void move(const OrrStep *step) {\n"
    "    for (uint32_t i = 0; i < step->rows.count; i++)\n"
    "        ((OrrTransform *)step->rows.columns[1])[i].translation[0] +=\n"
    "            ((Mover *)step->rows.columns[0])[i].speed * %d;\n"
    "}\n"
    "void orr_game_register(OrrGame *game) {\n"
    "    OrrComponent mover = orr_game_add_component(\n"
    "        game, &(OrrComponentDesc){\"mover\", ORR_FIELDS(Mover, fields)});\n"
    "    orr_game_add_action(game, \"fire\", \"Delete\");\n"
    "    orr_game_add_action(game, \"turn\", \"MouseMoveX\");\n"
    "    orr_game_add_system(game, ORR_UPDATE, \"steer\", steer);\n"
    "    orr_game_add_variable(game, &(OrrVariableDesc){\"fault\"});\n"
    "    orr_game_add_system(game, ORR_UPDATE, \"faults\", faults);\n"
    "    orr_game_add_parallel_system(game, ORR_UPDATE, &(OrrSystemDesc){\n"
    "        \"move\", {{{mover, ORR_READ}, {ORR_TRANSFORM, ORR_WRITE}}}, move});\n"
    "}\n";

static const char scene[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"ORRERY_components\"],"
    " \"scenes\": [{\"nodes\": [0, 1, 2]}],"
    " \"cameras\": [{\"type\": \"perspective\", \"perspective\": {\"yfov\": 1, \"znear\": 0.1}}],"
    " \"nodes\": [{\"name\": \"camera\", \"camera\": 0, \"translation\": [0, 1, 8]},"
    " {\"name\": \"crate\", \"extensions\": {\"ORRERY_components\": {\"mover\": {\"speed\": 2}}}},"
    " {\"name\": \"group\", \"children\": [3]}, {\"name\": \"barrel\"}]}";

static const char *write_in(const char *project, const char *name, const char *text) {
    return test_write(base_arena_format(test_arena(), "%s/%s", project, name), text);
}

void play_write_game(const char *project, const char *members, const char *fields, int factor) {
    write_in(project, "src/game.c", base_arena_format(test_arena(), game, members, fields, factor));
}

void play_write_plain_game(const char *project) {
    play_write_game(project, "float speed;", "FIELD(speed, ORR_F32)", 1);
}

const char *play_make_project(const char *name) {
    write_in(name, "project.orrery", "{\"version\": 1, \"start_scene\": \"main.gltf\"}");
    write_in(name, "main.gltf", scene);
    play_write_plain_game(name);
    return test_path(name);
}

Harness *play_open(const char *name) {
    Harness *harness = harness_create(&(HarnessDesc){play_make_project(name)});
    driver_click(harness->driver, "Banner/Trust and Build");
    PLAY_AWAIT(harness, orr_registry_find(orr_world_registry(harness_world(harness)), "mover"));
    return harness;
}

void play_begin(Harness *harness, bool paused) {
    if (paused) {
        driver_click(harness->driver, "Toolbar/Pause");
    }
    driver_click(harness->driver, "Toolbar/Play");
    PLAY_AWAIT(harness, editor_play(harness->editor)->stage == PLAY_RUNNING);
    driver_settle(harness->driver);
}

void play_step(Harness *harness) {
    const Play *play = editor_play(harness->editor);
    uint64_t ticks = play->status.ticks;
    driver_click(harness->driver, "Toolbar/Step");
    PLAY_AWAIT(harness, play->status.ticks > ticks);
}

void play_stop(Harness *harness) {
    driver_click(harness->driver, "Toolbar/Stop");
    assert_int_equal(editor_play(harness->editor)->stage, PLAY_IDLE);
}

const char *play_console(const Harness *harness) {
    const ConsoleLog *log = editor_log(harness->editor);
    Buffer text = {0};
    BASE_EACH (line, &log->lines) {
        base_buffer_format(&text, "%s\n", console_line_text(log, line));
    }
    const char *copy = base_arena_copy(test_arena(), base_buffer_text(&text), text.size);
    base_buffer_free(&text);
    return copy;
}

uint64_t play_document_hash(const Harness *harness) {
    const EditDocument *origin = edit_mirror_origin(harness_document(harness));
    return prefab_hash(edit_document_world(origin ? origin : harness_document(harness)));
}

// Every C file in this folder is part of the game. Save one while it plays, and it changes.
#include <orrery/orrery.h>

// Add "spinner" to a node in the Inspector, and press Play.
typedef struct Spinner {
    float speed;
} Spinner;

static const OrrField spinner_fields[] = {
    ORR_FIELD(Spinner, speed, ORR_F32, .unit = "rad/s", .help = "How fast it turns"),
};

static OrrComponent spinner;

static void spin(OrrGame *game) {
    OrrQuery query = {{{spinner, ORR_READ}, {ORR_TRANSFORM, ORR_READ}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        const Spinner *spinners = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            float angle = spinners[i].speed * orr_time_step(game);
            orr_node_rotate(game, rows.entities[i], (float[]){0, 1, 0}, angle);
        }
    }
}

void orr_game_register(OrrGame *game) {
    spinner = orr_game_add_component(game, &(OrrComponentDesc){
                                               .name = "spinner",
                                               ORR_FIELDS(Spinner, spinner_fields),
                                               .defaults = &(Spinner){.speed = 1},
                                           });
    orr_game_add_system(game, ORR_UPDATE, "spin", spin);
}

// Courtyard: a lamplighter gathers six shards of the sun, to set a great orrery turning again.
#include "courtyard.h"

/// Within each phase of a tick, systems run in this order.
void orr_game_register(OrrGame *game) {
    add_components(game);
    add_session(game);
    add_hero(game);
    add_sentries(game);
    add_puzzles(game);
    add_scenery(game);
    add_camera(game);
    add_menus(game);
    add_settings(game);
    add_status(game);
}

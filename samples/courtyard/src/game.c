// Courtyard: a lamplighter gathers six shards of the sun, to set a great orrery turning again.
#include "components.h"

void orr_game_register(OrrGame *game) {
    add_components(game);
}

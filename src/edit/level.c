#include "edit/level.h"

#include "edit/state.h"

Level *edit_document_level(const EditDocument *document) {
    return document->level;
}

void edit_level_catch_up(EditDocument *document) {
    if (!document->level) {
        return;
    }
    // Steps hold what was generated, so there is seldom anything to write. If there is, it waits
    // for the next command: the history applies only to the world exactly as it left it.
    world_record_begin(document->world, orr_name("Generate"));
    level_update(document->level);
    WorldDelta *delta = world_record_end(document->world);
    if (delta) {
        world_delta_apply(document->world, delta, WORLD_BACKWARDS);
        world_delta_destroy(delta);
    }
}

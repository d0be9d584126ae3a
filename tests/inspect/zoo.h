/// A scene with a game's components in it, and a model of that.
#pragma once

#include "inspect/census.h"
#include "inspect/search.h"
#include "scene/animator.h"
#include "scene/library.h"
#include "support/test.h"

typedef struct Health {
    float points;
    uint32_t state; ///< idle, hurt or hunting
    bool armed;
    OrrName team;
    OrrEntity target;
} Health;

enum { ZOO_TAGS = 150 };

typedef struct Zoo {
    OrrRegistry *registry;
    OrrWorld *world;
    OrrEntity scene;
    OrrComponent health, coin, timer, game;
    OrrComponent first_tag; ///< tag0, tag1 and so on.
    const char *path;       ///< Of the file of archetypes.
    InspectModel *model;
} Zoo;

/// `file` is the text of the file of archetypes, or NULL for none.
Zoo *zoo_open(const char *file);
void zoo_close(Zoo *zoo);
/// `components` are names, parted by spaces. With no parent it is topmost.
OrrEntity zoo_add(Zoo *zoo, OrrEntity parent, const char *name, const char *components);
void zoo_set_tick(Zoo *zoo, uint32_t tick);
/// The labels of the matches, depth first and parted by commas.
const char *zoo_find(Zoo *zoo, const char *query);

// A game with a planted bug, for the debugger's tests. Of its twenty systems, five write health.
// Once in 10,000 ticks, first in tick 7,321, "digest" corrupts that of /Dee. "mend" writes the same
// field later in that very tick, so comparing one tick with the next would accuse either.
#include <orrery/orrery.h>

typedef struct Health {
    float points;
} Health;

typedef struct Needs {
    float hunger, thirst, sleep, warmth, mood;
    uint32_t age;
} Needs;

static const OrrField health_fields[] = {ORR_FIELD(Health, points, ORR_F32, .min = 0, .max = 100)};

static const OrrField needs_fields[] = {
    ORR_FIELD(Needs, hunger, ORR_F32), ORR_FIELD(Needs, thirst, ORR_F32),
    ORR_FIELD(Needs, sleep, ORR_F32),  ORR_FIELD(Needs, warmth, ORR_F32),
    ORR_FIELD(Needs, mood, ORR_F32),   ORR_FIELD(Needs, age, ORR_U32),
};

typedef struct Rule {
    const char *name;
    uint32_t period; // In ticks.
    float amount;
    int need; // Which float of Needs it changes, or HEALTH.
} Rule;

enum { HEALTH = -1, HUNGER, THIRST, SLEEP, WARMTH, MOOD };

static const Rule rules[] = {
    {"starve", 30, 1, HUNGER},    {"parch", 20, 1, THIRST},     {"tire", 60, 1, SLEEP},
    {"chill", 45, -1, WARMTH},    {"bore", 90, -1, MOOD},       {"bleed", 600, -6, HEALTH},
    {"eat", 900, -30, HUNGER},    {"drink", 400, -20, THIRST},  {"digest", 1500, 1, HEALTH},
    {"nap", 1200, -20, SLEEP},    {"wrap_up", 450, 10, WARMTH}, {"chat", 270, 3, MOOD},
    {"fever", 1000, -4, HEALTH},  {"snack", 700, -1, HUNGER},   {"sip", 350, -1, THIRST},
    {"medicate", 800, 2, HEALTH}, {"read", 500, 1, MOOD},       {"stretch", 650, 1, WARMTH},
};

static OrrComponent health, needs;

static void grow_older(const OrrStep *step) {
    for (uint32_t i = 0; i < step->rows.count; i++) {
        ((Needs *)step->rows.columns[0])[i].age++;
    }
}

static void change_needs(const OrrStep *step) {
    const Rule *rule = step->user;
    for (uint32_t i = 0; i < step->rows.count; i++) {
        Needs *own = (Needs *)step->rows.columns[0] + i;
        float *values[] = {&own->hunger, &own->thirst, &own->sleep, &own->warmth, &own->mood};
        *values[rule->need] += own->age % rule->period ? 0 : rule->amount;
    }
}

static void change_health(const OrrStep *step) {
    const Rule *rule = step->user;
    Health *healths = step->rows.columns[0];
    const Needs *all = step->rows.columns[1];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        healths[i].points += all[i].age % rule->period ? 0 : rule->amount;
        if (rule == &rules[8] && i == 3 && all[i].age % 10000 == 7321) {
            healths[i].points = -9999;
        }
    }
}

static void mend(OrrGame *game) {
    OrrQuery query = {{{health, ORR_WRITE}, {needs, ORR_READ}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            Health *own = (Health *)rows.columns[0] + i;
            own->points += ((const Needs *)rows.columns[1])[i].age % 120 == 1 && own->points < 100;
        }
    }
}

void orr_game_register(OrrGame *game) {
    health = orr_game_add_component(game,
                                    &(OrrComponentDesc){"health", ORR_FIELDS(Health, health_fields),
                                                        .defaults = &(Health){100}});
    needs =
        orr_game_add_component(game, &(OrrComponentDesc){"needs", ORR_FIELDS(Needs, needs_fields)});
    orr_game_add_parallel_system(game, ORR_UPDATE,
                                 &(OrrSystemDesc){"age", {{{needs, ORR_WRITE}}}, grow_older});
    for (const Rule *rule = rules; rule < rules + ORR_COUNT(rules); rule++) {
        OrrSystemDesc of_needs = {rule->name, {{{needs, ORR_WRITE}}}, change_needs, (void *)rule};
        OrrSystemDesc of_health = {
            rule->name, {{{health, ORR_WRITE}, {needs, ORR_READ}}}, change_health, (void *)rule};
        orr_game_add_parallel_system(game, ORR_UPDATE,
                                     rule->need == HEALTH ? &of_health : &of_needs);
    }
    orr_game_add_system(game, ORR_LATE, "mend", mend);
}

// A sentry is a state machine. Each state has a function that acts for a tick, and returns the
// state to be in next.
//
//     resting <-> patrolling -> alert -> chasing -> winding up -> lunging -> recovering
//                      ^-------------------' ^------------------------------------'
//
// A blow stuns it in any state, after which it gives chase.
#include "courtyard.h"

#include <string.h>

#define BLOW_REACH 1.3f
#define LUNGE_SPEED 7.0f
/// How far from home it will chase.
#define LEASH 14.0f

/// A sentry, and what it knows in this tick.
typedef struct Mind {
    OrrGame *game;
    OrrEntity node;
    Sentry *self;
    Vector here, hero;
    bool sees_hero;
} Mind;

static bool is_clear(OrrGame *game, Vector from, Vector to) {
    OrrCast cast = {{from.x, from.y, from.z},
                    {to.x, to.y, to.z},
                    .ignore = first_with(game, HERO),
                    .ignores = 1u << SENTRY_LAYER};
    return !orr_physics_cast(game, &cast, NULL);
}

static bool can_see_hero(const Mind *mind) {
    Session session = session_of(mind->game);
    float range = distance(mind->here, mind->hero);
    if (session.mode != PLAYING || session.health == 0 || range > mind->self->sight ||
        distance(mind->hero, mind->self->home) > LEASH) {
        return false;
    }
    // A calm one can be crept up on from behind.
    bool calm = mind->self->state == SENTRY_PATROLLING || mind->self->state == SENTRY_RESTING;
    float bearing =
        turn_between(heading_of(mind->game, mind->node), heading_to(mind->here, mind->hero));
    return (!calm || fabsf(bearing) < 1.2f || range < 1.5f) &&
           is_clear(mind->game, raised(mind->here, 1), raised(mind->hero, 1));
}

/// It stops at the edge of a drop.
static void walk(const Mind *mind, float heading, float speed) {
    Vector next = plus(mind->here, times(ahead(heading), copysignf(0.7f, speed)));
    bool drops = speed != 0 && is_clear(mind->game, raised(next, 1), raised(next, -1));
    orr_character_walk(mind->game, mind->node, times(ahead(heading), drops ? 0 : speed).xyz);
}

static void approach(const Mind *mind, Vector target, float speed) {
    turn_towards(mind->game, mind->node, heading_to(mind->here, target), 7);
    walk(mind, heading_of(mind->game, mind->node), speed);
}

static const OrrPathNode *post_of(const Mind *mind) {
    return orr_entity_get(orr_game_world(mind->game), mind->self->post, ORR_PATH_NODE);
}

static SentryState patrol(const Mind *mind) {
    Sentry *self = mind->self;
    Vector post = post_of(mind) ? position_of(mind->game, self->post) : self->home;
    approach(mind, post, self->patrol_speed);
    if (self->state_seconds > 30) { // A chase has left it behind a wall.
        play_effect(mind->game, "Smoke", raised(mind->here, 0.6f), 12);
        orr_node_set_position(mind->game, mind->node, post.xyz);
    }
    bool arrived = length(level(minus(post, mind->here))) < 0.5f;
    return mind->sees_hero ? SENTRY_ALERT : arrived ? SENTRY_RESTING : SENTRY_PATROLLING;
}

static SentryState rest(const Mind *mind) {
    walk(mind, 0, 0);
    const OrrPathNode *post = post_of(mind);
    uint32_t ways = post ? (uint32_t)(orr_blob_size(post->links) / sizeof(OrrEntity)) : 0;
    if (ways && mind->self->state_seconds > fmaxf(post->wait, 0.6f)) {
        const OrrEntity *links = orr_blob_data(post->links);
        mind->self->post = links[orr_random_below(mind->game, ways)];
        return SENTRY_PATROLLING;
    }
    return mind->sees_hero ? SENTRY_ALERT : SENTRY_RESTING;
}

static SentryState start(const Mind *mind) {
    approach(mind, mind->hero, 0);
    return mind->self->state_seconds > 0.6f ? SENTRY_CHASING : SENTRY_ALERT;
}

static SentryState chase(const Mind *mind) {
    approach(mind, mind->hero, mind->sees_hero ? mind->self->chase_speed : 0);
    if (mind->sees_hero && distance(mind->here, mind->hero) < 2.4f) {
        return SENTRY_WINDING_UP;
    }
    return mind->self->unseen > 2 ? SENTRY_PATROLLING : SENTRY_CHASING;
}

static SentryState wind_up(const Mind *mind) {
    approach(mind, mind->hero, -0.5f);
    return mind->self->state_seconds > 0.5f ? SENTRY_LUNGING : SENTRY_WINDING_UP;
}

/// It goes straight, so a step aside or a jump avoids it.
static SentryState lunge(const Mind *mind) {
    Vector here = mind->here;
    walk(mind, heading_of(mind->game, mind->node), LUNGE_SPEED);
    if (distance(here, mind->hero) < 1.1f) {
        orr_event_send(mind->game,
                       &(OrrEvent){orr_name("wound"), .position = {here.x, here.y, here.z}});
        return SENTRY_RECOVERING;
    }
    return mind->self->state_seconds > 0.4f ? SENTRY_RECOVERING : SENTRY_LUNGING;
}

static SentryState recover(const Mind *mind) {
    walk(mind, 0, 0);
    return mind->self->state_seconds > 0.9f ? SENTRY_CHASING : SENTRY_RECOVERING;
}

static SentryState reel(const Mind *mind) {
    float seconds = mind->self->state_seconds;
    walk(mind, heading_to(mind->hero, mind->here), fmaxf(5 - 15 * seconds, 0));
    return seconds > 0.9f ? SENTRY_CHASING : SENTRY_STUNNED;
}

#define CALM                                                                                       \
    { 0.2f, 0.7f, 1 }
#define WARY                                                                                       \
    { 1, 0.65f, 0.1f }
#define ANGRY                                                                                      \
    { 1, 0.08f, 0.03f }

static const struct {
    SentryState (*act)(const Mind *mind);
    const char *clip;
    bool loops;
    float eye[3];
    const char *sound;
} states[] = {
    [SENTRY_PATROLLING] = {patrol, "Walk", true, CALM},
    [SENTRY_RESTING] = {rest, "Idle", true, CALM},
    [SENTRY_ALERT] = {start, "Alert", false, WARY, "sounds/alert.wav"},
    [SENTRY_CHASING] = {chase, "Walk", true, WARY},
    [SENTRY_WINDING_UP] = {wind_up, "Windup", false, ANGRY},
    [SENTRY_LUNGING] = {lunge, "Lunge", false, ANGRY, "sounds/lunge.wav"},
    [SENTRY_RECOVERING] = {recover, "Idle", true, WARY},
    [SENTRY_STUNNED] = {reel, "Stunned", true, {0.2f, 0.2f, 0.2f}, "sounds/hit.wav"},
};

static void color_eye(OrrGame *game, OrrEntity node, const float color[3]) {
    OrrWorld *world = orr_game_world(game);
    OrrEntity eye = orr_node_find(game, node, "Eye");
    const OrrLight *old = orr_entity_get(world, eye, ORR_LIGHT);
    if (old) {
        OrrLight light = *old;
        memcpy(light.color, color, sizeof light.color);
        orr_entity_set(world, eye, ORR_LIGHT, &light);
    }
    orr_entity_set(world, eye, ORR_TINT, &(OrrTint){{color[0], color[1], color[2]}});
}

static void enter(OrrGame *game, OrrEntity node, Sentry *self, SentryState state) {
    self->state = state;
    self->state_seconds = 0;
    (states[state].loops ? orr_animator_play : orr_animator_play_once)(
        game, part_with(game, node, ORR_ANIMATOR), states[state].clip, 0.12f);
    color_eye(game, node, states[state].eye);
    if (states[state].sound) {
        play_sound(game, states[state].sound, position_of(game, node), 1);
    }
}

static void shatter(const Mind *mind) {
    play_sound(mind->game, "sounds/shatter.wav", mind->here, 1);
    play_effect(mind->game, "Smoke", raised(mind->here, 0.6f), 24);
    orr_defer_destroy(orr_game_deferred(mind->game), mind->node);
    Session session = session_of(mind->game);
    session.sentries_broken++;
    set_session(mind->game, &session);
}

static void think(OrrGame *game, OrrEntity node, void *value) {
    Sentry *self = value;
    OrrEntity hero = first_with(game, HERO);
    Mind mind = {game, node, self, position_of(game, node)};
    if (hero.index) {
        mind.hero = position_of(game, hero);
        mind.sees_hero = can_see_hero(&mind);
    }
    self->state_seconds += orr_time_step(game);
    self->unseen = mind.sees_hero ? 0 : self->unseen + orr_time_step(game);

    const OrrEvent *blow = orr_event_next(game, "blow", NULL);
    if (blow && distance(vector_of(blow->position), mind.here) < BLOW_REACH) {
        self->health--;
        play_effect(game, "Sparks", raised(mind.here, 0.9f), 30);
        enter(game, node, self, SENTRY_STUNNED);
    }
    SentryState next = states[self->state].act(&mind);
    if (self->health <= 0 || mind.here.y < self->home.y - 10) {
        shatter(&mind);
    } else if (next != self->state) {
        enter(game, node, self, next);
    }
}

static void run_sentries(OrrGame *game) {
    update_each(game, SENTRY, think);
}

static void begin_sentries(OrrGame *game) {
    OrrQuery query = {{{SENTRY, ORR_WRITE}, {ORR_CHARACTER, ORR_WRITE}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        Sentry *sentries = rows.columns[0];
        OrrCharacter *characters = rows.columns[1];
        for (uint32_t i = 0; i < rows.count; i++) {
            characters[i].layer = SENTRY_LAYER;
            sentries[i].home = position_of(game, rows.entities[i]);
            enter(game, rows.entities[i], &sentries[i], SENTRY_PATROLLING);
        }
    }
}

void add_sentries(OrrGame *game) {
    orr_game_add_archetype(
        game, &(OrrArchetypeDesc){"Sentry", {{SENTRY}}, .icon = "robot", .family = "Actors"});
    orr_game_add_system(game, ORR_START, "begin sentries", begin_sentries);
    orr_game_add_system(game, ORR_UPDATE, "run sentries", run_sentries);
}

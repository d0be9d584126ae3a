#include "inspect/state.h"
#include "world/field.h"

// Series

static void drop_from(Series *series, int32_t sample) {
    while (series->count && series->points[series->count - 1].sample >= sample) {
        series->count--;
    }
}

/// Replaces whatever the series has for that sample and later ones.
static void record(Series *series, int32_t sample, uint32_t value) {
    drop_from(series, sample);
    if (series->count == ORR_COUNT(series->points)) {
        series->count--;
        memmove(series->points, series->points + 1, series->count * sizeof *series->points);
    }
    series->points[series->count].sample = sample;
    series->points[series->count++].value = value;
}

InspectSeries inspect_series(const InspectModel *model, uint32_t archetype) {
    const Series *series = archetype ? model->archetypes.items[archetype]->series : &model->total;
    InspectSeries result;
    for (uint32_t i = 0, point = 0; i < INSPECT_SAMPLES; i++) {
        int32_t sample = model->sample - (INSPECT_SAMPLES - 1) + (int32_t)i;
        while (series && point + 1 < series->count && series->points[point + 1].sample <= sample) {
            point++;
        }
        result.values[i] = (float)(series ? series->points[point].value
                                          : inspect_archetype(model, archetype)->count);
    }
    return result;
}

// Counting

static void count_archetype(InspectModel *model, uint32_t number, int change) {
    if (!number) {
        return;
    }
    Archetype *archetype = model->archetypes.items[number];
    if (!model->starting && !archetype->series) {
        archetype->series = BASE_ARENA_NEW(&model->arena, Series, 1);
        record(archetype->series, INT32_MIN, archetype->shown.count);
        base_array_push(&model->varied, archetype);
    }
    model->counts.archetypes -= archetype->shown.count != 0;
    archetype->shown.count += change;
    model->counts.archetypes += archetype->shown.count != 0;
    model->families.items[archetype->shown.family].count += change;
    if (!model->starting) {
        model->sample += !model->has_tick && !model->sampled;
        model->sampled = true;
        record(archetype->series, model->sample, archetype->shown.count);
    }
}

static void count_set(InspectModel *model, uint32_t index, Facts facts, int change) {
    if (facts.archetype) {
        Set *set = inspect_set_at(model, facts.own);
        set->node_count += change;
        set->index_xor ^= index;
        model->counts.nodes += change;
        model->counts.internals += set->internal ? change : 0;
    }
}

void inspect_census_move(InspectModel *model, uint32_t index, Facts from, Facts to) {
    count_set(model, index, from, -1);
    count_set(model, index, to, +1);
    if (from.archetype != to.archetype) {
        count_archetype(model, from.archetype, -1);
        count_archetype(model, to.archetype, +1);
    }
}

InspectCounts inspect_counts(const InspectModel *model) {
    return model->counts;
}

uint32_t inspect_family_count(const InspectModel *model) {
    return (uint32_t)model->families.count;
}

InspectFamily inspect_family(const InspectModel *model, uint32_t family) {
    BASE_ASSERT(family < model->families.count);
    return model->families.items[family];
}

/// If there is just one, `*index` is that node's.
static size_t count_holders(const InspectModel *model, OrrComponent component, uint32_t *index) {
    size_t count = 0;
    *index = 0;
    BASE_EACH (set, &model->sets) {
        if (inspect_set_has(&(*set)->shown, component)) {
            count += (*set)->node_count;
            *index ^= (*set)->index_xor;
        }
    }
    return count;
}

size_t inspect_feature_count(const InspectModel *model, OrrComponent component) {
    uint32_t index;
    return count_holders(model, component, &index);
}

void inspect_singletons(const InspectModel *model, InspectSingletons *singletons) {
    OrrEntity others[] = {scene_root(model->world), model->scene};
    BASE_EACH (feature, &model->features) {
        uint32_t index;
        size_t count = count_holders(model, feature->component, &index);
        for (size_t i = 0; i < ORR_COUNT(others); i++) {
            if (orr_entity_get(model->world, others[i], feature->component)) {
                index = others[i].index;
                count++;
            }
        }
        if (count == 1) {
            base_array_push(singletons, (InspectSingleton){feature->component,
                                                           world_entity_at(model->world, index)});
        }
    }
}

// The feed

static InspectEvent *event_at(Feed *feed, uint64_t serial) {
    return &feed->events[serial % INSPECT_FEED_LIMIT];
}

void inspect_census_announce(InspectModel *model, uint32_t index, bool spawned) {
    if (model->starting || model->rewound) {
        return;
    }
    Feed *feed = &model->feed;
    Archetype *archetype = model->archetypes.items[model->facts.items[index].archetype];
    if (archetype->events[spawned].revision == model->revision) {
        uint64_t serial = archetype->events[spawned].serial;
        if (serial > feed->cleared) {
            event_at(feed, serial)->count++;
        }
        return;
    }
    archetype->events[spawned].revision = model->revision;
    archetype->events[spawned].serial = ++feed->last;
    if (feed->last - feed->cleared > INSPECT_FEED_LIMIT) {
        feed->cleared++;
    }
    SceneLabel storage;
    const Node *node = &model->nodes.items[index];
    *event_at(feed, feed->last) = (InspectEvent){
        .serial = feed->last,
        .spawned = spawned,
        .count = 1,
        .tick = model->tick,
        .entity = {index, node->generation},
        .id = node->id,
        .label = orr_name(inspect_label(model, index, &storage)),
        .archetype = orr_name(archetype->shown.name),
        .icon = orr_name(archetype->shown.icon),
        .color = archetype->shown.color,
    };
}

size_t inspect_feed_count(const InspectModel *model) {
    return model->feed.last - model->feed.cleared;
}

const InspectEvent *inspect_feed_at(const InspectModel *model, size_t age) {
    BASE_ASSERT(age < inspect_feed_count(model));
    return &model->feed.events[(model->feed.last - age) % INSPECT_FEED_LIMIT];
}

size_t inspect_feed_unseen(const InspectModel *model) {
    return model->feed.last - BASE_MAX(model->feed.seen, model->feed.cleared);
}

void inspect_feed_mark_seen(InspectModel *model) {
    model->feed.seen = model->feed.last;
}

void inspect_feed_clear(InspectModel *model) {
    model->feed.cleared = model->feed.last;
}

// Time

static void go_back(InspectModel *model) {
    Feed *feed = &model->feed;
    while (inspect_feed_count(model) && inspect_feed_at(model, 0)->tick > model->tick) {
        feed->last--;
    }
    feed->seen = BASE_MIN(feed->seen, feed->last);
    BASE_EACH (archetype, &model->varied) {
        record((*archetype)->series, model->sample, (*archetype)->shown.count);
    }
}

/// A game keeps its tick in the world, so a mirror and a recording have it too.
static const uint32_t *find_tick(InspectModel *model) {
    const OrrRegistry *registry = orr_world_registry(model->world);
    if (model->starting) {
        model->game = orr_registry_find(registry, "game");
        model->tick_field =
            model->game ? world_field_find(orr_registry_get(registry, model->game), "tick") : NULL;
    }
    const OrrField *field = model->tick_field;
    const char *state = field && field->type == ORR_U32 && !field->list
                            ? orr_entity_get(model->world, scene_root(model->world), model->game)
                            : NULL;
    return state ? (const uint32_t *)(state + field->offset) : NULL;
}

void inspect_census_begin(InspectModel *model) {
    const uint32_t *tick = find_tick(model);
    model->has_tick = tick;
    model->rewound = tick && *tick < model->tick;
    model->sampled = false;
    if (tick) {
        model->tick = *tick;
        model->sample = (int32_t)(*tick / INSPECT_TICKS_PER_SAMPLE);
    }
    if (model->rewound) {
        go_back(model);
    }
}

void inspect_census_end(InspectModel *model) {
    if (model->sampled || model->starting || model->rewound) {
        record(&model->total, model->sample, (uint32_t)model->counts.nodes);
    }
}

bool inspect_tick(const InspectModel *model, uint32_t *tick) {
    *tick = model->tick;
    return model->has_tick;
}

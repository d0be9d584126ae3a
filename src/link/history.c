#include "link/history.h"

#include "base/blob.h"
#include "base/system.h"
#include "link/eras.h"
#include "world/field_json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct LinkHistory {
    OrrId entity;
    OrrName component, field;
    LinkValue first; ///< Ahead of the changes.
    /// Each owns its new value. Its old one is the one before, or `first`.
    BASE_ARRAY(LinkChange) changes;

    // How far it has read.
    uint64_t revision;
    bool begun;
    uint64_t era;
    size_t position;
};

// Values

/// With keyframes, a reference is a handle as of the first. Without, it is an id already.
static OrrId id_at(const void *element, WorldKeyframes *keyframes) {
    OrrId id;
    OrrEntity handle;
    memcpy(&id, element, sizeof id);
    memcpy(&handle, element, sizeof handle);
    return keyframes ? world_keyframes_first_id(keyframes, handle) : id;
}

static void write_float(JsonWriter *writer, float number) {
    if (isfinite(number)) {
        base_json_write_float(writer, number);
    } else {
        const char *word = isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
        base_json_write_raw(writer, word, strlen(word));
    }
}

static void write_element(JsonWriter *writer, OrrField field, const void *element,
                          WorldKeyframes *keyframes) {
    uint32_t floats = world_type_floats(field.type);
    OrrId id = field.type == ORR_ENTITY ? id_at(element, keyframes) : 0;
    if (id) {
        char text[sizeof "#ffffffffffffffff"];
        snprintf(text, sizeof text, "#%" PRIx64, id);
        base_json_write_string(writer, text);
    } else if (field.type == ORR_ENTITY) {
        base_json_write_null(writer);
    } else if (floats == 1) {
        write_float(writer, *(const float *)element);
    } else if (floats) {
        base_json_begin_array(writer);
        for (uint32_t i = 0; i < floats; i++) {
            write_float(writer, ((const float *)element)[i]);
        }
        base_json_end_array(writer);
    } else {
        field.offset = 0;
        field.list = false;
        world_field_write_json(writer, &field, element, &(WorldJsonEntities){0});
    }
}

static void read_numbers(OrrType type, const void *member, LinkValue *value) {
    uint32_t floats = world_type_floats(type);
    if (floats && floats <= ORR_COUNT(value->numbers)) {
        for (; value->number_count < floats; value->number_count++) {
            value->numbers[value->number_count] = ((const float *)member)[value->number_count];
        }
    } else if (type == ORR_BOOL || type == ORR_U8) {
        value->numbers[value->number_count++] = *(const uint8_t *)member;
    } else if (type == ORR_I32) {
        value->numbers[value->number_count++] = *(const int32_t *)member;
    } else if (type == ORR_U32 || type == ORR_ENUM) {
        value->numbers[value->number_count++] = *(const uint32_t *)member;
    }
}

/// `whole` is a value of the field's component, or NULL.
static LinkValue read_value(const OrrField *field, const void *whole, WorldKeyframes *keyframes) {
    LinkValue value = {0};
    if (!field || !whole) {
        return value;
    }
    Buffer text = {0};
    JsonWriter writer = {&text};
    size_t count;
    const char *elements = world_field_elements(field, whole, &count);
    if (field->list) {
        base_json_begin_array(&writer);
        for (size_t i = 0; i < count; i++) {
            write_element(&writer, *field, elements + i * world_type_size(field->type), keyframes);
        }
        base_json_end_array(&writer);
    } else {
        write_element(&writer, *field, elements, keyframes);
        read_numbers(field->type, elements, &value);
        value.entity = field->type == ORR_ENTITY ? id_at(elements, keyframes) : 0;
    }
    value.text = orr_blob_create(text.data, text.size);
    base_buffer_free(&text);
    return value;
}

const char *link_value_text(const LinkValue *value) {
    return value->text ? orr_blob_data(value->text) : "-";
}

// Changes

LinkHistory *link_history_create(OrrId entity, const char *component, const char *field) {
    LinkHistory *history = BASE_NEW(MEMORY_EDITOR, LinkHistory);
    *history = (LinkHistory){entity, orr_name(component), orr_name(field)};
    return history;
}

static void forget_changes(LinkHistory *history, size_t count) {
    for (size_t i = 0; i < count; i++) {
        orr_blob_release(history->first.text);
        history->first = history->changes.items[i].new_value;
    }
    if (count) {
        history->changes.count -= count;
        memmove(history->changes.items, history->changes.items + count,
                history->changes.count * sizeof(LinkChange));
    }
}

static void start_afresh(LinkHistory *history) {
    forget_changes(history, history->changes.count);
    orr_blob_release(history->first.text);
    history->first = (LinkValue){0};
    history->begun = false;
}

void link_history_destroy(LinkHistory *history) {
    if (history) {
        start_afresh(history);
        base_array_free(&history->changes);
        base_free(history);
    }
}

/// Takes the value, which may be no change.
static void add_value(LinkHistory *history, uint64_t tick, const char *writer, LinkValue value) {
    LinkValue old = *link_history_value_at(history, UINT64_MAX);
    if (base_blob_equal(old.text, value.text)) {
        orr_blob_release(value.text);
        return;
    }
    LinkChangeKind kind = !old.text ? LINK_ADDED : value.text ? LINK_WRITTEN : LINK_REMOVED;
    base_array_push(&history->changes, (LinkChange){kind, tick, writer, old, value});
}

typedef struct Search {
    LinkHistory *history;
    WireScan scan;
    uint64_t tick;
} Search;

static void visit(void *user, WorldChangeKind kind, OrrName writer, const void *value) {
    Search *search = user;
    const char *name = writer ? orr_name_text(writer) : "engine";
    LinkHistory *history = search->history;
    if (kind == WORLD_MOVE) {
        base_array_push(&history->changes, (LinkChange){LINK_MOVED, search->tick, name,
                                                        .new_value.entity = *(const OrrId *)value});
    } else if (kind == WORLD_CREATE || kind == WORLD_DESTROY) {
        LinkChangeKind life = kind == WORLD_CREATE ? LINK_SPAWNED : LINK_DESTROYED;
        base_array_push(&history->changes, (LinkChange){life, search->tick, name});
    } else {
        add_value(history, search->tick, name, read_value(search->scan.field, value, NULL));
    }
}

/// A world holds the last finite value in place of one that isn't.
static bool is_finite(const LinkValue *value) {
    bool finite = true;
    for (uint32_t i = 0; i < value->number_count; i++) {
        finite &= isfinite(value->numbers[i]) != 0;
    }
    return finite;
}

static void enter_era(LinkHistory *history, const Era *era, const WireScan *scan) {
    LinkValue value = {0};
    if (scan->field) {
        value = read_value(scan->field,
                           world_keyframes_first_value(era->keyframes, scan->id, scan->component),
                           era->keyframes);
    }
    if (!history->begun) {
        history->first = value;
    } else if (is_finite(link_history_value_at(history, UINT64_MAX))) {
        add_value(history, era->moments.items[0].tick, "reload", value);
    } else {
        orr_blob_release(value.text);
    }
    history->begun = true;
    history->era = era->serial;
    history->position = era->moments.items[0].position;
}

static bool read_era(LinkHistory *history, const LinkRecording *recording, const Era *era,
                     double deadline) {
    Search search = {history, {history->entity, .visit = visit, .user = &search}};
    WireScan *scan = &search.scan;
    scan->component = orr_registry_find(era->registry, orr_name_text(history->component));
    if (scan->component) {
        scan->field = world_field_find(orr_registry_get(era->registry, scan->component),
                                       orr_name_text(history->field));
    }
    if (!history->begun || history->era != era->serial) {
        enter_era(history, era, scan);
    }
    for (size_t end = link_era_end(recording, era); history->position < end;) {
        const Frame *frame = link_frame_at(recording, history->position++);
        search.tick = frame->tick;
        if (scan->field || !history->component) {
            world_wire_scan(era->reader, frame->piece, frame->size, scan);
        }
        if (history->position < end && base_time_now() > deadline) {
            return false;
        }
    }
    return true;
}

bool link_history_update(LinkHistory *history, const LinkRecording *recording, double seconds) {
    if (!recording || recording->revision != history->revision ||
        history->position < recording->forgotten) {
        start_afresh(history);
        history->revision = recording ? recording->revision : 0;
    }
    if (!recording) {
        return true;
    }
    uint64_t first = link_recording_span(recording).first;
    forget_changes(history, first ? link_history_count_at(history, first - 1) : 0);
    double deadline = base_time_now() + seconds;
    BASE_EACH (era, &recording->eras) {
        bool is_read = history->begun && (*era)->serial < history->era;
        if (!is_read && !read_era(history, recording, *era, deadline)) {
            return false;
        }
    }
    return true;
}

const LinkChange *link_history_changes(const LinkHistory *history, size_t *count) {
    *count = history->changes.count;
    return history->changes.items;
}

size_t link_history_count_at(const LinkHistory *history, uint64_t tick) {
    size_t low = 0, high = history->changes.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (history->changes.items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const LinkValue *link_history_value_at(const LinkHistory *history, uint64_t tick) {
    size_t count = link_history_count_at(history, tick);
    return count ? &history->changes.items[count - 1].new_value : &history->first;
}

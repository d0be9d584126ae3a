/// Filling a recording, and keeping it within its budget.
#include "base/pages.h"
#include "base/system.h"
#include "gltf/gltf.h"
#include "link/eras.h"
#include "link/schemas.h"
#include "scene/components.h"

#include <inttypes.h>
#include <string.h>

/// A frame's entry, and what the allocator adds to its piece.
enum { FRAME_OVERHEAD = sizeof(Frame) + 32 };
/// What an entity takes in a world, beyond what it takes on the wire.
enum { ENTITY_OVERHEAD = 128 };

LinkRecording *link_recording_create(const char *place, Jobs *jobs) {
    LinkRecording *recording = BASE_NEW(MEMORY_DELTAS, LinkRecording);
    *recording = (LinkRecording){jobs, base_system_entropy(), .frames.tag = MEMORY_DELTAS};
    base_buffer_set_text(&recording->place, place ? place : "");
    return recording;
}

static void destroy_era(Era *era) {
    if (era->keyframes) {
        world_keyframes_destroy(era->keyframes);
    }
    world_wire_reader_destroy(era->reader);
    world_destroy(era->world);
    world_registry_destroy(era->registry);
    base_array_free(&era->moments);
    base_buffer_free(&era->words);
    base_arena_free(&era->arena);
    base_free(era);
}

static void remove_era(LinkRecording *recording, size_t index) {
    Era *era = recording->eras.items[index];
    recording->shown = recording->shown == era ? NULL : recording->shown;
    base_array_remove(&recording->eras, index);
    destroy_era(era);
}

/// Drops all that comes after the tick, or with `all` everything.
static void cut(LinkRecording *recording, uint64_t tick, bool all) {
    while (recording->eras.count &&
           (all || base_array_last(&recording->eras)->moments.items[0].tick > tick)) {
        remove_era(recording, recording->eras.count - 1);
    }
    while (recording->frames.count &&
           (!recording->eras.count || base_array_last(&recording->frames).tick > tick)) {
        base_free(base_array_pop(&recording->frames).piece);
    }
    while (recording->marks.count && base_array_last(&recording->marks).tick > tick) {
        recording->marks.count--;
    }
    recording->revision = base_system_entropy();
}

void link_recording_destroy(LinkRecording *recording) {
    if (recording) {
        cut(recording, 0, true);
        base_array_free(&recording->eras);
        base_array_free(&recording->frames);
        base_array_free(&recording->systems);
        base_array_free(&recording->marks);
        base_buffer_free(&recording->place);
        base_buffer_free(&recording->schemas);
        base_free(recording);
    }
}

// Adding

static uint64_t last_tick(const LinkRecording *recording) {
    uint64_t of_frames = recording->frames.count ? base_array_last(&recording->frames).tick : 0;
    uint64_t of_eras =
        recording->eras.count ? base_array_last(&recording->eras)->moments.items[0].tick : 0;
    return BASE_MAX(of_frames, of_eras);
}

static bool check_order(const LinkRecording *recording, uint64_t tick, OrrError *error) {
    return (tick >= last_tick(recording) && tick <= INT64_MAX) ||
           orr_fail(error, "tick %" PRIu64 " comes after tick %" PRIu64, tick,
                    last_tick(recording));
}

bool link_add_era(LinkRecording *recording, const LinkStatus *start, const void *world, size_t size,
                  OrrError *error) {
    Era *era = BASE_NEW(MEMORY_DELTAS, Era);
    era->serial = start->era;
    era->schemas = base_arena_format(&era->arena, "%s", base_buffer_text(&recording->schemas));
    era->registry = world_registry_create();
    scene_register(era->registry);
    gltf_register(era->registry);
    bool sound = check_order(recording, start->ticks, error) &&
                 link_schemas_register(&era->arena, era->schemas, era->registry, error);
    era->world = world_create(&(WorldDesc){era->registry, recording->jobs});
    era->reader = world_wire_reader_create(era->world);
    world_wire_reader_allow(era->reader, WIRE_LIVE);
    world_reserve(era->world, BASE_MIN(start->entities, size / (3 * sizeof(OrrId))));
    if (!sound || !world_wire_apply(era->world, world, size, 0, NULL, error)) {
        destroy_era(era);
        return false;
    }
    era->world_bytes = size + orr_world_entity_count(era->world) * ENTITY_OVERHEAD;
    era->keyframes = world_keyframes_create(era->world);
    era->position = recording->forgotten + recording->frames.count;
    base_array_push(&era->moments, (Moment){era->position, start->ticks});
    base_array_push(&recording->eras, era);
    return true;
}

static bool has_begun(const LinkRecording *recording, OrrError *error) {
    return recording->eras.count || orr_fail(error, "changes come ahead of any world");
}

bool link_add_words(LinkRecording *recording, const void *words, size_t size, OrrError *error) {
    if (!has_begun(recording, error)) {
        return false;
    }
    Era *era = base_array_last(&recording->eras);
    bool sound = world_wire_read_words(era->reader, words, size, error);
    base_buffer_append(&era->words, words, sound ? size : 0);
    return sound;
}

bool link_add_frame(LinkRecording *recording, uint64_t tick, const void *piece, size_t size,
                    OrrError *error) {
    if (!has_begun(recording, error) || !check_order(recording, tick, error)) {
        return false;
    }
    if (size || tick > last_tick(recording)) {
        size_t start = recording->frames.count ? base_array_last(&recording->frames).end : 0;
        char *copy = base_realloc(MEMORY_DELTAS, NULL, size);
        base_pages_populate(copy, size);
        memcpy(copy, size ? piece : "", size);
        base_array_push(&recording->frames, (Frame){tick, start + size, size, copy});
    }
    return true;
}

void link_set_systems(LinkRecording *recording, const void *systems, size_t size) {
    base_array_resize(&recording->systems, size / sizeof(LinkSystem));
    BASE_EACH (system, &recording->systems) {
        memcpy(system, (const char *)systems + (system - recording->systems.items) * sizeof *system,
               sizeof *system);
        system->name[sizeof system->name - 1] = system->phase[sizeof system->phase - 1] = '\0';
        system->reads[sizeof system->reads - 1] = system->writes[sizeof system->writes - 1] = '\0';
    }
}

void link_recording_mark(LinkRecording *recording, LinkMarkKind kind, const char *text) {
    base_array_push(&recording->marks,
                    (LinkMark){kind, last_tick(recording), orr_name_text(orr_name(text))});
}

static bool take_world(LinkRecording *recording, const LinkMessage *message, OrrError *error) {
    LinkStatus status = {0};
    memcpy(&status, message->data, BASE_MIN(message->size, sizeof status));
    if (message->size < sizeof status || status.word_bytes > message->size - sizeof status) {
        return orr_fail(error, "a message is too short");
    }
    const char *words = message->data + sizeof status, *rest = words + status.word_bytes;
    size_t size = message->size - sizeof status - status.word_bytes;
    return (message->kind == LINK_DELTA || link_add_era(recording, &status, rest, size, error)) &&
           link_add_words(recording, words, status.word_bytes, error) &&
           (message->kind == LINK_KEYFRAME ||
            link_add_frame(recording, status.ticks, rest, size, error));
}

/// The game has gone back to that tick, so what came after it is no longer its past.
static bool take_resumption(LinkRecording *recording, const LinkMessage *message, OrrError *error) {
    LinkResume resume;
    if (message->size != sizeof resume) {
        return orr_fail(error, "a message is too short");
    }
    memcpy(&resume, message->data, sizeof resume);
    cut(recording, resume.tick, false);
    if (!recording->eras.count) {
        return true;
    }
    link_recording_mark(recording, LINK_MARK_RESUME, "Play went on from here");
    Era *era = base_array_last(&recording->eras);
    size_t end = link_era_end(recording, era);
    if (era->position > end && !link_era_go(recording, era, end, error)) {
        return false;
    }
    // Keyframes between here and the end go too. Playing on makes them again.
    world_keyframes_drop_later(era->keyframes);
    era->moments.count = world_keyframes_current(era->keyframes) + 1;
    return true;
}

bool link_recording_wants(LinkKind kind) {
    return kind == LINK_PLACE || kind == LINK_SCHEMAS || kind == LINK_KEYFRAME ||
           kind == LINK_DELTA || kind == LINK_RESUMED || kind == LINK_SYSTEMS ||
           kind == LINK_RELOADED;
}

bool link_recording_take(LinkRecording *recording, const LinkMessage *message, OrrError *error) {
    if (message->kind == LINK_PLACE) {
        base_buffer_set_text(&recording->place, message->data);
    } else if (message->kind == LINK_SCHEMAS) {
        base_buffer_set_text(&recording->schemas, message->data);
    } else if (message->kind == LINK_SYSTEMS) {
        link_set_systems(recording, message->data, message->size);
    } else if (message->kind == LINK_RELOADED) {
        link_recording_mark(recording, LINK_MARK_RELOAD, "The code was reloaded");
    } else if (message->kind == LINK_RESUMED) {
        return take_resumption(recording, message, error);
    } else {
        return take_world(recording, message, error);
    }
    return true;
}

// The budget

static size_t bytes_from(const LinkRecording *recording, size_t position) {
    size_t count = recording->forgotten + recording->frames.count - position;
    if (!count) {
        return 0;
    }
    const Frame *first = link_frame_at(recording, position);
    return first[count - 1].end - first->end + first->size + count * FRAME_OVERHEAD;
}

/// The last era's world is not counted, since showing the game at all takes that.
static size_t total_bytes(const LinkRecording *recording) {
    size_t bytes = bytes_from(recording, recording->forgotten);
    BASE_EACH (era, &recording->eras) {
        bytes += world_keyframes_bytes((*era)->keyframes) + (*era)->words.size;
        bytes += *era == base_array_last(&recording->eras) ? 0 : (*era)->world_bytes;
    }
    return bytes;
}

static void forget_frames(LinkRecording *recording) {
    size_t count = recording->eras.items[0]->moments.items[0].position - recording->forgotten;
    for (size_t i = 0; i < count; i++) {
        base_free(recording->frames.items[i].piece);
    }
    if (count) {
        recording->forgotten += count;
        recording->frames.count -= count;
        memmove(recording->frames.items, recording->frames.items + count,
                recording->frames.count * sizeof(Frame));
    }
}

static bool forget_oldest(LinkRecording *recording) {
    Era *era = recording->eras.items[0];
    bool is_past = recording->shown && era != recording->shown;
    if (is_past && era->moments.count > 1 && era->position < era->moments.items[1].position) {
        link_era_go(recording, era, era->moments.items[1].position, NULL);
    }
    if (world_keyframes_current(era->keyframes) > 0) {
        world_keyframes_drop_first(era->keyframes);
        base_array_remove(&era->moments, 0);
    } else if (is_past) {
        remove_era(recording, 0);
    } else {
        return false;
    }
    forget_frames(recording);
    uint64_t first = recording->eras.items[0]->moments.items[0].tick;
    while (recording->marks.count && recording->marks.items[0].tick < first) {
        base_array_remove(&recording->marks, 0);
    }
    return true;
}

void link_recording_trim(LinkRecording *recording, size_t budget) {
    while (total_bytes(recording) > budget && forget_oldest(recording)) {
    }
}

// Facts

LinkSpan link_recording_span(const LinkRecording *recording) {
    LinkSpan span = {.last = last_tick(recording), .bytes = total_bytes(recording)};
    if (recording->eras.count) {
        span.first = recording->eras.items[0]->moments.items[0].tick;
    }
    const Era *era = recording->shown;
    if (era) {
        Moment start = era->moments.items[0];
        span.shown = era->position == start.position
                         ? start.tick
                         : link_frame_at(recording, era->position - 1)->tick;
        span.bytes_ahead = bytes_from(recording, era->position);
        span.at_end = !span.bytes_ahead && era == base_array_last(&recording->eras);
        span.era = era->serial;
    }
    return span;
}

const char *link_recording_place(const LinkRecording *recording) {
    return base_buffer_text(&recording->place);
}

const LinkMark *link_recording_marks(const LinkRecording *recording, size_t *count) {
    *count = recording->marks.count;
    return recording->marks.items;
}

const LinkSystem *link_recording_systems(const LinkRecording *recording, size_t *count) {
    *count = recording->systems.count;
    return recording->systems.items;
}

void link_recording_list_writes(const LinkRecording *recording, const char *writer, Buffer *text) {
    const Era *era = recording->shown;
    OrrName name = orr_name(writer);
    const char *separator = "";
    for (OrrComponent each = 1; era && each <= world_registry_count(era->registry); each++) {
        if (world_wire_has_written(era->reader, name, each)) {
            base_buffer_format(text, "%s%s", separator,
                               orr_registry_get(era->registry, each)->name);
            separator = ", ";
        }
    }
}

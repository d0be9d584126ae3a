/// A recording as a file. docs/recordings.md has the format.
#include "asset/compress.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/version.h"
#include "link/eras.h"
#include "link/publisher.h"
#include "link/recording_format.h"

#include <inttypes.h>
#include <string.h>

enum { BLOCK_SIZE = 4 << 20 };

typedef enum RecordKind {
    RECORD_PLACE,
    RECORD_SYSTEMS,
    RECORD_SCHEMAS,
    RECORD_WORLD,
    RECORD_WORDS,
    RECORD_FRAME,
    RECORD_MARK,
    RECORD_KIND_COUNT,
} RecordKind;

typedef struct Record {
    uint64_t kind, tick, size;
} Record;

_Static_assert(sizeof(LinkSystem) == 404, "it is in files as it lies, so raise RECORDING_VERSION");

// Writing

typedef struct Saver {
    FileWriter *file;
    Buffer records, stored;
    uint64_t block_count;
} Saver;

static void put_block(Saver *saver) {
    saver->stored.size = 0;
    asset_compress(base_buffer_text(&saver->records), saver->records.size, &saver->stored);
    RecordingBlock block = {saver->records.size, saver->stored.size};
    block.check = link_block_check(&block, saver->stored.data, saver->block_count++);
    base_file_append(saver->file, &block, sizeof block);
    base_file_append(saver->file, saver->stored.data, saver->stored.size);
    saver->records.size = 0;
}

static void put(Saver *saver, RecordKind kind, uint64_t tick, const void *data, size_t size) {
    if (saver->records.size >= BLOCK_SIZE) {
        put_block(saver);
    }
    base_buffer_append(&saver->records, &(Record){kind, tick, size}, sizeof(Record));
    base_buffer_append(&saver->records, data, size);
}

static void put_mark(Saver *saver, const LinkMark *mark) {
    Buffer bytes = {0};
    base_buffer_append(&bytes, &(uint8_t){(uint8_t)mark->kind}, 1);
    base_buffer_append_text(&bytes, mark->text);
    put(saver, RECORD_MARK, mark->tick, bytes.data, bytes.size);
    base_buffer_free(&bytes);
}

static bool put_era(Saver *saver, LinkRecording *recording, Era *era, OrrError *error) {
    size_t position = era->position;
    Moment start = era->moments.items[0];
    if (!link_era_go(recording, era, start.position, error)) {
        return false;
    }
    Buffer world = {.tag = MEMORY_DELTAS};
    link_put_world(era->world, &world);
    put(saver, RECORD_SCHEMAS, 0, era->schemas, strlen(era->schemas));
    put(saver, RECORD_WORLD, start.tick, world.data, world.size);
    put(saver, RECORD_WORDS, 0, era->words.data, era->words.size);
    base_buffer_free(&world);
    for (size_t i = start.position, end = link_era_end(recording, era); i < end; i++) {
        const Frame *frame = link_frame_at(recording, i);
        put(saver, RECORD_FRAME, frame->tick, frame->piece, frame->size);
    }
    return link_era_go(recording, era, position, error);
}

static bool check_version(const void *data, size_t size, OrrError *error) {
    const RecordingHeader *header = data;
    return size < sizeof *header || memcmp(data, RECORDING_MAGIC, sizeof header->magic) != 0 ||
           base_version_check((double)header->version, RECORDING_VERSION, error);
}

bool link_recording_can_save(const char *path, OrrError *error) {
    bool is_replaceable = base_version_may_replace(path, check_version, error);
    FileWriter *trial = is_replaceable ? base_file_begin(path, error) : NULL;
    if (trial) {
        base_file_abandon(trial);
    }
    return trial;
}

bool link_recording_save(LinkRecording *recording, const char *path, OrrError *error) {
    if (!recording->eras.count) {
        return orr_fail(error, "%s: is not written, since nothing was recorded", path);
    }
    Saver saver = {base_file_begin(path, error)};
    if (!saver.file) {
        return false;
    }
    RecordingHeader header = {.version = RECORDING_VERSION};
    memcpy(header.magic, RECORDING_MAGIC, sizeof header.magic);
    base_file_append(saver.file, &header, sizeof header);
    put(&saver, RECORD_PLACE, 0, recording->place.data, recording->place.size);
    put(&saver, RECORD_SYSTEMS, 0, recording->systems.items,
        recording->systems.count * sizeof(LinkSystem));
    bool sound = true;
    BASE_EACH (era, &recording->eras) {
        sound = sound && put_era(&saver, recording, *era, error);
    }
    BASE_EACH (mark, &recording->marks) {
        put_mark(&saver, mark);
    }
    put_block(&saver);
    put_block(&saver);
    base_buffer_free(&saver.records);
    base_buffer_free(&saver.stored);
    if (!sound) {
        base_file_abandon(saver.file);
        return base_error_prefix(error, "%s", path);
    }
    return base_file_commit(saver.file, error);
}

// Reading

static void set_text(Buffer *text, const char *data, size_t size) {
    text->size = 0;
    base_buffer_append(text, data, size);
}

static bool read_mark(LinkRecording *recording, Record record, const char *data, OrrError *error) {
    LinkSpan span = link_recording_span(recording);
    if (!record.size || (uint8_t)data[0] > LINK_MARK_RESUME || record.size > UINT16_MAX ||
        record.tick < span.first || record.tick > span.last) {
        return orr_fail(error, "a mark is of no known kind or tick");
    }
    const char *text = orr_name_text(orr_name_sized(data + 1, record.size - 1));
    base_array_push(&recording->marks, (LinkMark){(LinkMarkKind)data[0], record.tick, text});
    return true;
}

static bool read_record(LinkRecording *recording, Record record, const char *data,
                        OrrError *error) {
    LinkStatus start = {.ticks = record.tick, .era = recording->eras.count + 1};
    switch ((RecordKind)BASE_MIN(record.kind, RECORD_KIND_COUNT)) {
    case RECORD_PLACE:
        set_text(&recording->place, data, record.size);
        return true;
    case RECORD_SYSTEMS:
        link_set_systems(recording, data, record.size);
        return true;
    case RECORD_SCHEMAS:
        set_text(&recording->schemas, data, record.size);
        return true;
    case RECORD_WORLD:
        return recording->eras.count < LIMIT_RECORDING_ERAS
                   ? link_add_era(recording, &start, data, record.size, error)
                   : orr_fail(error, "it holds over %d whole worlds, which is the limit",
                              LIMIT_RECORDING_ERAS);
    case RECORD_WORDS:
        return link_add_words(recording, data, record.size, error);
    case RECORD_FRAME: // Playing it checks it, and makes the keyframes.
        return link_add_frame(recording, record.tick, data, record.size, error) &&
               link_recording_follow(recording, 0, false, error);
    case RECORD_MARK:
        return read_mark(recording, record, data, error);
    case RECORD_KIND_COUNT:
        break;
    }
    return orr_fail(error, "there is no record of kind %" PRIu64, record.kind);
}

static bool read_records(LinkRecording *recording, const char *data, size_t size, OrrError *error) {
    for (const char *end = data + size; data < end;) {
        Record record = {0};
        size_t left = (size_t)(end - data);
        memcpy(&record, data, BASE_MIN(left, sizeof record));
        if (left < sizeof record || record.size > left - sizeof record) {
            return orr_fail(error, "a record runs past its block");
        }
        if (!read_record(recording, record, data + sizeof record, error)) {
            return false;
        }
        data += sizeof record + record.size;
    }
    return true;
}

static bool read_block(LinkRecording *recording, const RecordingBlock *block, const char *stored,
                       uint64_t number, OrrError *error) {
    if (block->check != link_block_check(block, stored, number)) {
        return orr_fail(error, "it doesn't match its checksum");
    }
    char *records = base_try_alloc(MEMORY_FILES, block->size);
    bool sound = records && asset_decompress(stored, block->stored_size, records, block->size)
                     ? read_records(recording, records, block->size, error)
                     : orr_fail(error, "it can't be unpacked to %" PRIu64 " bytes", block->size);
    base_free(records);
    return sound;
}

static bool read_header(const Buffer *file, OrrError *error) {
    RecordingHeader header = {0};
    memcpy(&header, base_buffer_text(file), BASE_MIN(file->size, sizeof header));
    if (memcmp(header.magic, RECORDING_MAGIC, sizeof header.magic) != 0) {
        return orr_fail(error, "is not a recording");
    }
    if (file->size >= sizeof header && header.version != RECORDING_VERSION) {
        return orr_fail(error,
                        "is a recording of version %" PRIu64 ", and this Orrery reads version %d%s",
                        header.version, RECORDING_VERSION,
                        header.version > RECORDING_VERSION ? ". It needs a newer Orrery" : "");
    }
    return true;
}

static bool read_blocks(LinkRecording *recording, const Buffer *file, OrrError *error) {
    size_t limit = base_limit_unpacked(file->size), unpacked = 0;
    for (size_t at = sizeof(RecordingHeader), number = 0; at + sizeof(RecordingBlock) <= file->size;
         number++) {
        RecordingBlock block;
        memcpy(&block, file->data + at, sizeof block);
        if (block.stored_size > file->size - at - sizeof block) {
            break;
        }
        if (block.size > limit - unpacked) {
            return orr_fail(error,
                            "is damaged, or unpacks to over %zu MiB, the limit for %zu bytes",
                            limit >> 20, file->size);
        }
        unpacked += block.size;
        if (!read_block(recording, &block, file->data + at + sizeof block, number, error)) {
            return base_error_prefix(error, "is damaged in the block at byte %zu", at);
        }
        at += sizeof block + block.stored_size;
        if (!block.size) {
            return at == file->size || orr_fail(error, "is damaged: it goes on past its end");
        }
    }
    return orr_fail(error, "is cut short, at byte %zu", file->size);
}

LinkRecording *link_recording_open(const char *path, Jobs *jobs, OrrError *error) {
    Buffer file = {.tag = MEMORY_FILES};
    LinkRecording *recording = link_recording_create(NULL, jobs);
    bool sound = base_file_read(path, &file, error) &&
                 ((read_header(&file, error) && read_blocks(recording, &file, error) &&
                   link_recording_show_end(recording, error)) ||
                  base_error_prefix(error, "%s", path));
    base_buffer_free(&file);
    if (!sound) {
        link_recording_destroy(recording);
        return NULL;
    }
    return recording;
}

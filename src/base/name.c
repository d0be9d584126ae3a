/// The name table. Text never moves once stored, so reading a name takes no lock.
#include "base/name.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/pages.h"
#include "base/system.h"

#include <string.h>

enum { PAGE_BITS = 16, PAGE_NAMES = 1 << PAGE_BITS, TEXT_BLOCK_SIZE = 256 << 10 };
enum { NAMES_AHEAD = 24 };

typedef struct Text {
    uint32_t length;
    char bytes[];
} Text;

typedef struct Bucket {
    uint32_t hash;
    OrrName name;
} Bucket;

static struct {
    Mutex mutex;
    const Text **pages[1 << (32 - PAGE_BITS)];
    uint32_t count;
    Bucket *buckets;
    size_t capacity;
    char *block; ///< Where the next text goes.
    size_t block_left;
} names;

static const Text *text_of(OrrName name) {
    return names.pages[name >> PAGE_BITS][name % PAGE_NAMES];
}

/// A program that needs a second of anything is likely to fill it.
static void *allocate(size_t size) {
    void *memory = base_alloc(MEMORY_NAMES, size);
    base_pages_populate(memory, names.count > 1 ? size : 0);
    return memory;
}

static void make_room(size_t count) {
    size_t wanted = (names.count + count) / 3 * 4 + 4;
    if (wanted <= names.capacity) {
        return;
    }
    size_t capacity = BASE_MAX(names.capacity * 4, 4096);
    while (capacity < wanted) {
        capacity *= 2;
    }
    Bucket *buckets = allocate(capacity * sizeof *buckets);
    for (size_t i = 0; i < names.capacity; i++) {
        if (names.buckets[i].name) {
            size_t index = names.buckets[i].hash & (capacity - 1);
            while (buckets[index].name) {
                index = (index + 1) & (capacity - 1);
            }
            buckets[index] = names.buckets[i];
        }
    }
    base_free(names.buckets);
    names.buckets = buckets;
    names.capacity = capacity;
}

static OrrName store(const char *bytes, size_t length) {
    size_t size = base_align(sizeof(Text) + length + 1, _Alignof(Text));
    if (size > names.block_left) {
        names.block_left = BASE_MAX(size, TEXT_BLOCK_SIZE);
        names.block = allocate(names.block_left);
    }
    Text *text = (Text *)names.block;
    names.block += size;
    names.block_left -= size;
    text->length = (uint32_t)length;
    memcpy(text->bytes, bytes, length);

    OrrName name = ++names.count;
    const Text ***page = &names.pages[name >> PAGE_BITS];
    if (!*page) {
        *page = allocate(PAGE_NAMES * sizeof **page);
    }
    (*page)[name % PAGE_NAMES] = text;
    return name;
}

static bool holds(const Bucket *bucket, NameText wanted) {
    if (bucket->hash != wanted.hash) {
        return false;
    }
    const Text *text = text_of(bucket->name);
    return text->length == wanted.length && memcmp(text->bytes, wanted.bytes, wanted.length) == 0;
}

NameText base_name_text(const char *bytes, size_t length) {
    BASE_ASSERT(length < UINT32_MAX);
    return (NameText){bytes, (uint32_t)length, bytes ? (uint32_t)base_hash(bytes, length, 0) : 0};
}

static OrrName intern(NameText text) {
    size_t index = text.hash & (names.capacity - 1);
    while (names.buckets[index].name && !holds(&names.buckets[index], text)) {
        index = (index + 1) & (names.capacity - 1);
    }
    if (!names.buckets[index].name) {
        names.buckets[index] = (Bucket){text.hash, store(text.bytes, text.length)};
    }
    return names.buckets[index].name;
}

void base_name_intern(const NameText *texts, size_t count, OrrName *interned) {
    base_mutex_lock(&names.mutex);
    make_room(count);
    for (size_t i = 0, fetched = 1; i < count; i++) {
        for (; fetched < BASE_MIN(i + NAMES_AHEAD, count); fetched++) {
            __builtin_prefetch(&names.buckets[texts[fetched].hash & (names.capacity - 1)], 1);
            __builtin_prefetch(texts[fetched].bytes);
        }
        interned[i] = texts[i].bytes ? intern(texts[i]) : 0;
    }
    base_mutex_unlock(&names.mutex);
}

OrrName orr_name_sized(const char *text, size_t length) {
    NameText ready = base_name_text(length ? text : "", length);
    OrrName name;
    base_name_intern(&ready, 1, &name);
    return name;
}

bool base_name_exists(OrrName name) {
    base_mutex_lock(&names.mutex);
    bool exists = name <= names.count;
    base_mutex_unlock(&names.mutex);
    return exists;
}

void base_name_reserve(size_t count) {
    base_mutex_lock(&names.mutex);
    make_room(count);
    base_mutex_unlock(&names.mutex);
}

OrrName orr_name(const char *text) {
    return text ? orr_name_sized(text, strlen(text)) : 0;
}

const char *orr_name_text(OrrName name) {
    return name ? text_of(name)->bytes : "";
}

size_t orr_name_length(OrrName name) {
    return name ? text_of(name)->length : 0;
}

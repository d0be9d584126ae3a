/// Worlds opened from small files that the tests spell out, and ways to compare files.
#pragma once

#include "base/json.h"
#include "gltf/gltf.h"
#include "support/test.h"

/// A game's component, which glTF has no place for.
typedef struct Chaser {
    float speed;
    OrrEntity target;
    OrrBlob *taunt;
    OrrBlob *route;
} Chaser;

typedef struct Opened {
    OrrRegistry *registry;
    OrrWorld *world;
    GltfFile *file; ///< NULL if opening failed.
    OrrComponent chaser;
    OrrError error;
} Opened;

Opened fixture_try(const char *path, bool with_chaser);
/// Fails the test unless it opens.
Opened fixture_open(const char *path);
void fixture_close(Opened *opened);

/// Writes a .gltf of these members, with ' for ", and returns its path. Beside it go data.bin,
/// which FIXTURE_DATA describes, and dot.png.
const char *fixture_write(const char *name, const char *members);
/// A file with one of nearly everything. It may also claim an extension that we don't know.
const char *fixture_write_rich(const char *name, bool keeps_indices);

/// Accessors of three elements: 0 positions, 1 UVs, 2 joints, 3 weights, 4 indices, 5 times,
/// 6 translations and 7 morph weights.
#define FIXTURE_BUFFER "'buffers':[{'uri':'data.bin','byteLength':140}],"
#define FIXTURE_VIEWS                                                                              \
    "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':24},"    \
    "{'buffer':0,'byteOffset':60,'byteLength':12},{'buffer':0,'byteOffset':72,'byteLength':48},"   \
    "{'buffer':0,'byteOffset':120,'byteLength':6},{'buffer':0,'byteOffset':128,'byteLength':12},"  \
    "{'buffer':0,'byteLength':36}],"
#define FIXTURE_DATA                                                                               \
    FIXTURE_BUFFER FIXTURE_VIEWS                                                                   \
        "'accessors':["                                                                            \
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],"              \
        "'max':[1,1,0]},{'bufferView':1,'componentType':5126,'count':3,'type':'VEC2'},"            \
        "{'bufferView':2,'componentType':5121,'count':3,'type':'VEC4'},"                           \
        "{'bufferView':3,'componentType':5126,'count':3,'type':'VEC4'},"                           \
        "{'bufferView':4,'componentType':5123,'count':3,'type':'SCALAR'},"                         \
        "{'bufferView':5,'componentType':5126,'count':3,'type':'SCALAR','min':[0],'max':[2]},"     \
        "{'bufferView':6,'componentType':5126,'count':3,'type':'VEC3'},"                           \
        "{'bufferView':5,'componentType':5126,'count':3,'type':'SCALAR'}],"

/// The first entity of that name, or a failed test.
OrrEntity fixture_find(const Opened *opened, const char *name);
const void *fixture_get(const Opened *opened, const char *name, OrrComponent component);
/// Sets a field, such as "transform.scale", from JSON with ' for ".
void fixture_set(const Opened *opened, const char *name, const char *field, const char *json);

/// Saves to test_path(name), checks that it opens to the same hash and ids, and returns the path.
const char *fixture_save(const Opened *opened, const char *name);

/// The JSON of a .gltf or .glb.
JsonValue *fixture_json(Arena *arena, const char *path);
/// The value at a path such as "nodes/0/name" as text, with ' for ", or "" if there is none.
const char *fixture_at(const char *path, const char *place);
/// The places where two files differ, each followed by a space. Where bytes are kept doesn't count.
const char *fixture_differences(const char *a, const char *b);

/// Makes one edit of any kind that the editor can.
void fixture_edit_randomly(const Opened *opened, uint64_t *random);

/// A component is a plain struct and a table of its fields. The inspector, files, undo, copying
/// and scripts all work from that table.
#pragma once

#include <orrery/base.h>

/// A fast handle that means something only in its own world. All zeros is no entity.
typedef struct OrrEntity {
    uint32_t index;
    uint32_t generation;
} OrrEntity;

/// A registered component. Zero is none.
typedef uint32_t OrrComponent;

typedef enum OrrType {
    ORR_BOOL,   ///< bool
    ORR_U8,     ///< uint8_t
    ORR_I32,    ///< int32_t
    ORR_U32,    ///< uint32_t
    ORR_ENUM,   ///< A 32-bit index into the field's `options`.
    ORR_F32,    ///< float
    ORR_VEC2,   ///< float[2]
    ORR_VEC3,   ///< float[3]
    ORR_VEC4,   ///< float[4]
    ORR_QUAT,   ///< float[4]: x, y, z, w
    ORR_MAT4,   ///< float[4][4], by column
    ORR_NAME,   ///< OrrName, for short text that repeats or identifies
    ORR_TEXT,   ///< OrrBlob * of UTF-8, for any other text
    ORR_ENTITY, ///< OrrEntity. A reference to a dead entity counts as none.
} OrrType;

/// How a field is best shown.
typedef enum OrrHint {
    ORR_HINT_NONE,
    ORR_HINT_COLOR,  ///< Linear RGB or RGBA.
    ORR_HINT_ANGLE,  ///< Radians, shown as degrees.
    ORR_HINT_SLIDER, ///< Between `min` and `max`.
    ORR_HINT_JSON,   ///< Text that must be empty or valid JSON.
    ORR_HINT_DATA,   ///< Bulk or computed data: summarised, and not edited by hand.
    /// A list of ORR_VEC2 keys: a place from 0 to 1, and a value. See orr_curve_at.
    ORR_HINT_CURVE,
    /// A list of ORR_VEC4 keys: a place from 0 to 1, and linear RGB. See orr_gradient_at.
    ORR_HINT_GRADIENT,
} OrrHint;

/// How long a value matters.
typedef enum OrrStorage {
    ORR_SAVED,   ///< In files, deltas and the hash.
    ORR_RUNTIME, ///< In deltas and the hash, but not in files.
    ORR_DERIVED, ///< Recomputed from other values: in no file, delta or hash.
} OrrStorage;

typedef struct OrrField {
    const char *name;
    OrrType type;
    uint32_t offset;
    uint32_t size;
    bool list;          ///< The member is an OrrBlob * of `type`, which isn't ORR_TEXT.
    OrrStorage storage; ///< Only a whole component can be ORR_DERIVED.
    OrrHint hint;
    float min, max;             ///< Bounds each number, unless the two are equal.
    const char *const *options; ///< For ORR_ENUM: the names, ending in NULL.
    const char *refers_to;      ///< An entity's component, or a path's extensions: ".wav .ogg".
    const char *unit;
    const char *help;
    /// Shows the field only while an enum beside it has one of these options: "type=point|spot".
    const char *when;
} OrrField;

/// ORR_FIELD(Chaser, speed, ORR_F32, .min = 0, .max = 20, .unit = "m/s")
#define ORR_FIELD(Struct, member, ...)                                                             \
    {                                                                                              \
        .name = #member, .offset = offsetof(Struct, member),                                       \
        .size = sizeof(((Struct *)0)->member), .type = __VA_ARGS__                                 \
    }

typedef enum OrrComponentFlags {
    ORR_COMPONENT_FIXED = 1 << 0,  ///< Makes the entity what it is: users can't add or remove it.
    ORR_COMPONENT_HIDDEN = 1 << 1, ///< Not shown to users.
    ORR_COMPONENT_LOCAL = 1 << 2,  ///< Bookkeeping: in deltas, but never copied or hashed.
    ORR_COMPONENT_DEPENDENT = 1 << 3, ///< Its entity is copied along with those it refers to.
    ORR_COMPONENT_AUXILIARY = 1 << 4, ///< A node with nothing else is internal to its parent.
} OrrComponentFlags;

/// A button in the inspector, which runs one of the editor's commands on the selection.
typedef struct OrrAction {
    const char *label;
    const char *command;
} OrrAction;

/// Zeroed fields take their defaults. A game's is copied, with all that it points to.
typedef struct OrrComponentDesc {
    const char *name;
    uint32_t size; ///< Zero for a tag. Values are aligned to at most 16 bytes.
    const OrrField *fields;
    uint32_t field_count;
    const void *defaults;      ///< A whole value with no blobs in it. NULL is all zeros.
    uint32_t flags;            ///< OrrComponentFlags
    OrrComponent derived_from; ///< Only in the engine's: this comes and goes with that one.
    const char *icon;          ///< A Material Design icon name, such as "cube-outline".
    const char *help;
    const OrrAction *actions; ///< Ends in one with no label.
    const char *group;        ///< Where the debugger lists it, such as "Physics". NULL is "Game".
    uint32_t color;           ///< 0xRRGGBB. Zero picks one from its group and name.
} OrrComponentDesc;

/// The set of components that worlds may hold. It can grow while they use it.
typedef struct OrrRegistry OrrRegistry;

/// Returns 0 if there is none of that name.
OrrComponent orr_registry_find(const OrrRegistry *registry, const char *name);
const OrrComponentDesc *orr_registry_get(const OrrRegistry *registry, OrrComponent component);

/// The query language, from text to terms. docs/queries.md describes it.
#pragma once

#include "base/arena.h"
#include "inspect/model.h"

// Words

typedef struct InspectWord {
    size_t start, end; ///< Its bytes in the query.
    const char *text;  ///< Without quotes or a leading dash.
    size_t bare;       ///< How much of `text` came before any quote, and so may be syntax.
    bool negated;
    bool quoted, unclosed;
} InspectWord;

/// Reads the word after `*word`, which starts zeroed. Returns false at the end.
bool inspect_word_next(const char *query, Arena *arena, InspectWord *word);
/// What follows the keyword, such as "has:", or NULL if the word doesn't start with that.
const char *inspect_word_after(const InspectWord *word, const char *keyword);
/// `start`, and then `value` in quotes if it needs them.
const char *inspect_term_format(Arena *arena, const char *start, const char *value);
/// In any case.
bool inspect_starts_with(const char *text, const char *prefix);
bool inspect_contains(const char *text, const char *part);

// Comparisons

typedef enum InspectOrder {
    INSPECT_LESS = 1 << 0,
    INSPECT_EQUAL = 1 << 1,
    INSPECT_GREATER = 1 << 2,
} InspectOrder;

typedef struct InspectComparison {
    OrrComponent component;
    const OrrField *field;
    uint32_t first, count; ///< The numbers of a vector that it looks at.
    uint32_t accepted;     ///< InspectOrder
    bool inverted;         ///< For !=, which is whatever = is not.
    double numbers[16];    ///< One for each that it looks at.
    const char *text;
} InspectComparison;

typedef enum InspectReading {
    INSPECT_WHOLE,
    INSPECT_HALF_TYPED,
    INSPECT_FAULTY,
    INSPECT_OTHER, ///< It is no comparison.
} InspectReading;

/// Fills `error` if the word is faulty.
InspectReading inspect_comparison_read(const InspectModel *model, const InspectWord *word,
                                       Arena *arena, InspectComparison *comparison,
                                       OrrError *error);
/// Fills in the component, field and numbers that a name such as "light.color.r" stands for.
bool inspect_comparison_aim(const InspectModel *model, const char *name, Arena *arena,
                            InspectComparison *comparison, OrrError *error);
/// False if the entity lacks the component. Safe on any thread.
bool inspect_comparison_holds(const InspectComparison *comparison, const OrrWorld *world,
                              OrrEntity entity);

// Terms

typedef enum InspectTermKind {
    INSPECT_TERM_HAS,
    INSPECT_TERM_IS, ///< With no components, it stands for a faulty term.
    INSPECT_TERM_PRIMARY,
    INSPECT_TERM_AUX,
    INSPECT_TERM_ARCHETYPE,
    INSPECT_TERM_ID,
    INSPECT_TERM_FIELD,
    INSPECT_TERM_NAME,
} InspectTermKind;

typedef struct InspectTerm {
    InspectTermKind kind;
    bool negated;
    const OrrComponent *components; ///< Any of them will do. Ends in zero.
    const char *text;
    bool exact;   ///< `text` is an archetype's key.
    OrrId ids[2]; ///< As hexadecimal and as decimal. Zero is no id.
    InspectComparison comparison;
} InspectTerm;

enum { INSPECT_MOST_FEATURE_TERMS = 64 };

/// Good for the epoch in which it was parsed. A zeroed one is empty.
typedef struct InspectQuery {
    Arena arena;
    BASE_ARRAY(InspectTerm) terms;
    OrrError problem; ///< The first, if there is any.
} InspectQuery;

/// Replaces the query.
void inspect_query_parse(InspectQuery *query, const InspectModel *model, const char *text);
void inspect_query_free(InspectQuery *query);

/// Whether a node's sets of components decide it.
static inline bool inspect_term_is_of_features(const InspectTerm *term) {
    return term->kind <= INSPECT_TERM_AUX;
}

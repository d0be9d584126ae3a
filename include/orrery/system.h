/// Queries over entities, and systems that run them in parallel.
#pragma once

#include <orrery/world.h>

#define ORR_MAX_TERMS 8

typedef enum OrrAccess {
    ORR_READ,    ///< Entities must have it.
    ORR_WRITE,   ///< Entities must have it, and it may be changed, except for its blobs.
    ORR_WITHOUT, ///< Entities must lack it.
    ORR_LOOKUP,  ///< Matches anything: declares that a system reads it with orr_entity_get.
} OrrAccess;

typedef struct OrrTerm {
    OrrComponent component;
    OrrAccess access;
} OrrTerm;

/// Terms end at the first zero component.
typedef struct OrrQuery {
    OrrTerm terms[ORR_MAX_TERMS];
} OrrQuery;

/// A run of matching entities, with an array for each ORR_READ and ORR_WRITE term.
typedef struct OrrRows {
    uint32_t count;
    const OrrEntity *entities;
    void *columns[ORR_MAX_TERMS];
    uint32_t cursor[2]; ///< Private.
} OrrRows;

/// Moves to the next run. The loop may create entities, and do anything to those that the query
/// doesn't match. To destroy the others, or add or remove their components, use orr_defer:
///
///     for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);)
bool orr_query_next(OrrWorld *world, const OrrQuery *query, OrrRows *rows);

/// Changes that a system asks for. They apply after the systems of its stage, in system order
/// and then row order, so the number of threads never changes a result.
typedef struct OrrDeferred OrrDeferred;

void orr_defer_create(OrrDeferred *deferred, const OrrEntityDesc *desc);
void orr_defer_destroy(OrrDeferred *deferred, OrrEntity entity);
void orr_defer_set(OrrDeferred *deferred, OrrEntity entity, OrrComponent component,
                   const void *data);
void orr_defer_remove(OrrDeferred *deferred, OrrEntity entity, OrrComponent component);

/// What a system is given, for one run of rows.
typedef struct OrrStep {
    const OrrWorld *world;
    OrrRows rows;
    OrrDeferred *deferred;
    float seconds;
    void *user;
} OrrStep;

typedef struct OrrSystemDesc {
    const char *name;
    OrrQuery query;
    void (*run)(const OrrStep *step); ///< Called on any thread, for several runs at once.
    void *user;
} OrrSystemDesc;

/// Console variables: named, typed settings that a console, a dialog and a file can all reach.
///
///     static const CvarDesc speed = {"camera.speed", CVAR_NUMBER, .value = 5, .max = 100};
///     base_cvars_add(cvars, &speed, 1);
///     float step = base_cvar_float(cvars, "camera.speed") * seconds;
#pragma once

#include "base/json.h"

typedef struct Cvars Cvars;

typedef enum CvarType { CVAR_NUMBER, CVAR_INTEGER, CVAR_BOOL, CVAR_CHOICE, CVAR_TEXT } CvarType;

/// The strings must outlive the Cvars.
typedef struct CvarDesc {
    const char *name; ///< "snap.angle"
    CvarType type;
    /// The page, and optionally the group, that shows it in Preferences: "Viewport/Snapping".
    /// With NULL only the console reaches it.
    const char *category;
    const char *title;
    const char *help;
    double value;               ///< The default: a number, 0 or 1, or the index of a choice.
    const char *text;           ///< The default of CVAR_TEXT. NULL is empty.
    double min, max;            ///< Bounds, unless the two are equal.
    const char *unit;           ///< "m/s"
    const char *const *choices; ///< Ends in NULL.
} CvarDesc;

Cvars *base_cvars_create(void);
/// Accepts NULL.
void base_cvars_destroy(Cvars *cvars);
/// Copies the descriptions. A name that is already there keeps its first one.
void base_cvars_add(Cvars *cvars, const CvarDesc *descs, size_t count);

size_t base_cvars_count(const Cvars *cvars);
/// In the order added. Both are valid until the next add.
const CvarDesc *base_cvars_at(const Cvars *cvars, size_t index);
/// NULL if there is none.
const CvarDesc *base_cvars_find(const Cvars *cvars, const char *name);
/// Goes up whenever a value changes.
uint64_t base_cvars_revision(const Cvars *cvars);

// These take a name that was added, and cost one hash lookup.

double base_cvar_number(const Cvars *cvars, const char *name);
float base_cvar_float(const Cvars *cvars, const char *name);
/// Also the index of a choice.
int base_cvar_int(const Cvars *cvars, const char *name);
bool base_cvar_bool(const Cvars *cvars, const char *name);
/// Valid until the variable changes.
const char *base_cvar_text(const Cvars *cvars, const char *name);

/// For every type but text. Keeps the value within the bounds, and ignores one that isn't finite.
void base_cvar_set(Cvars *cvars, const char *name, double value);
void base_cvar_set_text(Cvars *cvars, const char *name, const char *text);
void base_cvar_reset(Cvars *cvars, const char *name);
bool base_cvar_is_default(const Cvars *cvars, const char *name);

/// Appends the value as a user would type it: 1.5, true, a choice's name, or the text.
void base_cvar_format(const Cvars *cvars, const char *name, Buffer *text);
/// The reverse. Fails, changing nothing, for an unknown name or a value that doesn't suit it.
bool base_cvar_parse(Cvars *cvars, const char *name, const char *text, OrrError *error);

/// Sets every variable from the object's member of its name, or else to its default. Fails with
/// the first value that doesn't suit, but still takes the others. `object` may be NULL.
bool base_cvars_read(Cvars *cvars, const JsonValue *object, OrrError *error);
/// Gives the object a member for just those that aren't at their default. Its other members stay.
void base_cvars_write(const Cvars *cvars, Arena *arena, JsonValue *object);

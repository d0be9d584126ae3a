/// What the files of this folder share, and what the rest of edit/ calls. For edit/ alone.
#pragma once

#include "edit/action.h"
#include "edit/keys/keys.h"

typedef BASE_ARRAY(float) EditNumbers;

/// What a posed field holds at rest. It goes by name, since a game's schemas can change under it.
typedef struct EditRest {
    AnimationTrack track;
    OrrComponent component;
    OrrType type;
    bool is_list;
    union {
        float floats[4];
        OrrBlob *list;
    } member;
} EditRest;

typedef struct EditHeld {
    AnimationTrack track;
    OrrBlob *numbers;
    uint64_t gesture;
} EditHeld;

typedef struct EditCopiedKeys {
    AnimationTrack track;
    AnimationCurve curve;
} EditCopiedKeys;

typedef struct EditKeyer {
    EditPlayhead playhead;
    BASE_ARRAY(EditRest) rests; ///< Empty while the pose is lifted.
    BASE_ARRAY(EditHeld) held;  ///< Of two for one track, the later stands.
    size_t lifts;
    BASE_ARRAY(EditCopiedKeys) copied;
    EditKeyArray pasted;
} EditKeyer;

// playhead.c

typedef bool EditExecute(EditDocument *document, const EditCommand *command, OrrError *error);

EditKeyer *edit_keyer(EditDocument *document);
void edit_keyer_destroy(EditKeyer *keyer);
/// Runs a command on the world at rest, or if it edits what the pose shows, on the clip.
bool edit_keyer_execute(EditDocument *document, const EditCommand *command, EditExecute *execute,
                        OrrError *error);
/// Between these the world is at rest. They nest.
void edit_keyer_lift(EditDocument *document);
void edit_keyer_lay(EditDocument *document);
/// The numbers that the field shows while the pose is laid. Call it while that is lifted.
void edit_keyer_read(const EditDocument *document, const AnimationField *field, float *numbers);
void edit_keyer_release(EditKeyer *keyer, AnimationTrack track);
/// A command whose value is `head` and then `tail`.
EditCommand edit_keyer_pack(Arena *arena, const EditOperation *operation, const void *head,
                            size_t head_size, const void *tail, size_t tail_size);

// divert.c

/// Whether it is a kind of command that only sets fields.
bool edit_keyer_diverts(const EditCommand *command);
bool edit_keyer_divert(EditDocument *document, const EditCommand *command, OrrError *error);

// clips.c

/// Fails unless it is one of the document's own clips. None becomes a new one for the first target.
bool edit_keyer_clip(EditAction *action, OrrEntity *clip);
/// The clip's channel for the track, which is added if need be, and its keys.
bool edit_keyer_open(EditAction *action, OrrEntity clip, AnimationTrack track,
                     AnimationField *field, OrrEntity *channel, AnimationCurve *curve);

// insert.c

bool edit_keyer_check_time(float time, OrrError *error);
/// With `from_rest`, a field that had no keys also gets one at the start, of its value at rest.
bool edit_keyer_put(EditAction *action, EditKeying keying, OrrEntity target, const float *values,
                    size_t count, bool from_rest);
/// Keeps a key within what its field allows: its range, a unit quaternion, no steps between
/// options.
bool edit_keyer_conform(const OrrField *field, AnimationCurve *curve, size_t key, OrrError *error);

// verbs.c

void edit_register_key_verbs(ScriptTable *table);

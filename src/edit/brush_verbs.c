/// The rows of the command table for brushes and surfaces.
#include "base/math.h"
#include "base/number.h"
#include "edit/brushes.h"
#include "edit/verb.h"

#include <stdlib.h>
#include <string.h>

static const char *const side_words[] = {"right", "left", "top", "bottom", "front", "back", NULL};
static const char *const switch_words[] = {"off", "on", NULL};

typedef enum Property { MATERIAL, SCALE, PAN, ROTATION, FIT, RESET, FIRST_FLAG } Property;

/// The flags are in the order of their bits.
static const char *const property_words[] = {"material",  "scale", "pan",       "rotation",
                                             "fit",       "reset", "invisible", "no-collision",
                                             "two-sided", "lock",  NULL};

static const OrrWorld *world_of(const ScriptCall *call) {
    return edit_document_world(call->context);
}

static bool read_choice(const char *word, const char *const *words, const char *what,
                        uint32_t *index, OrrError *error) {
    Buffer all = {0};
    for (*index = 0; words[*index] && strcmp(word, words[*index]) != 0; ++*index) {
        base_buffer_format(&all, "%s%s",
                           !*index             ? ""
                           : words[*index + 1] ? ", "
                                               : " or ",
                           words[*index]);
    }
    bool found = words[*index] ||
                 orr_fail(error, "\"%s\" is not %s; use %s", word, what, base_buffer_text(&all));
    base_buffer_free(&all);
    return found;
}

static bool read_numbers(const ScriptCall *call, size_t first, size_t count, float *numbers) {
    for (size_t i = 0; i < count; i++) {
        const char *word = call->arguments[first + i];
        char *end;
        numbers[i] = base_parse_float(word, &end);
        if (end == word || *end || !(fabsf(numbers[i]) < 1e9f)) {
            return orr_fail(call->error, "\"%s\" is not a number below a billion", word);
        }
    }
    return true;
}

static bool read_face(const char *word, uint32_t *face, OrrError *error) {
    char *end = NULL;
    unsigned long clip = strncmp(word, "clip", 4) == 0 ? strtoul(word + 4, &end, 10) : 0;
    if (clip >= 1 && clip <= SCENE_MOST_CLIPS && !*end) {
        *face = SCENE_FIRST_CLIP + (uint32_t)clip - 1;
        return true;
    }
    return read_choice(word, side_words, "a face or a clip such as clip1", face, error);
}

static bool run_brush(const ScriptCall *call) {
    uint32_t shape, operation;
    if (!read_choice(call->arguments[1], scene_brush_shapes, "a shape", &shape, call->error) ||
        !read_choice(call->arguments[2], scene_brush_operations, "an operation", &operation,
                     call->error)) {
        return false;
    }
    EditNewBrush made = {SCENE_DEFAULT_BRUSH, SCENE_IDENTITY};
    made.brush.shape = shape;
    made.brush.operation = operation;
    Buffer name = {0};
    EditCommand command = edit_brush_create(&made);
    command.parent = edit_path_find_parent(world_of(call), call->arguments[0], &name, call->error);
    command.text = base_buffer_text(&name);
    bool done = command.parent.index && edit_execute(call->context, &command, call->error);
    base_buffer_free(&name);
    return done;
}

static bool run_create(const ScriptCall *call) {
    const EditHost *host = &((const EditDocument *)call->context)->host;
    EditNewBrush made = {SCENE_DEFAULT_BRUSH, SCENE_IDENTITY};
    made.brush.shape = (SceneBrushShape)call->row->variant;
    vec3s position = host->spawn_position ? host->spawn_position(host->user) : GLMS_VEC3_ZERO;
    position.y += scene_brush_half_size(&made.brush).y;
    glm_vec3_copy(position.raw, made.transform.translation);
    EditCommand command = edit_brush_create(&made);
    return edit_verb_send(call, &command);
}

static bool run_push(const ScriptCall *call) {
    EditPush push = {0};
    EditCommand command = edit_brush_push(NULL, &push);
    return read_face(call->arguments[1], &push.side, call->error) &&
           read_numbers(call, 2, 1, &push.distance) && edit_verb_submit(call, &command, 0, 1);
}

static bool run_clip(const ScriptCall *call) {
    EditClip clip = {.keeps_both = call->row->variant};
    EditCommand command = edit_brush_clip(NULL, 0, &clip);
    return read_numbers(call, 1, 3, clip.point.raw) && read_numbers(call, 4, 3, clip.normal.raw) &&
           (glms_vec3_norm2(clip.normal) > 0 ||
            orr_fail(call->error, "the normal has no length")) &&
           edit_verb_submit(call, &command, 0, 1);
}

static bool read_change(const ScriptCall *call, EditSurfaceChange *change) {
    static const struct {
        uint32_t parts, value_count;
    } kinds[] = {
        [MATERIAL] = {EDIT_SURFACE_MATERIAL, 1},
        [SCALE] = {EDIT_SURFACE_SCALE_U | EDIT_SURFACE_SCALE_V, 2},
        [PAN] = {EDIT_SURFACE_PAN_U | EDIT_SURFACE_PAN_V, 2},
        [ROTATION] = {EDIT_SURFACE_ROTATION, 1},
        [FIT] = {EDIT_SURFACE_FIT},
        [RESET] = {EDIT_SURFACE_RESET},
        [FIRST_FLAG] = {0, 1},
    };
    uint32_t index, on = 0;
    if (!read_choice(call->arguments[2], property_words, "a property", &index, call->error)) {
        return false;
    }
    Property property = BASE_MIN(index, FIRST_FLAG);
    uint32_t wanted = kinds[property].value_count;
    if (call->argument_count != 3 + wanted) {
        return orr_fail(call->error, "%s takes %u value%s", property_words[index], wanted,
                        wanted == 1 ? "" : "s");
    }
    SceneSurface *value = &change->value;
    change->parts = kinds[property].parts;
    switch (property) {
    case MATERIAL:
        return strcmp(call->arguments[3], "none") == 0 ||
               edit_verb_entity(call, 3, &value->material);
    case SCALE:
        return read_numbers(call, 3, 2, value->scale) &&
               (fminf(fabsf(value->scale[0]), fabsf(value->scale[1])) >= 1e-4f ||
                orr_fail(call->error, "a scale can't be zero"));
    case PAN:
        return read_numbers(call, 3, 2, value->pan);
    case ROTATION:
        return read_numbers(call, 3, 1, &value->rotation) && (glm_make_rad(&value->rotation), true);
    case FIRST_FLAG:
        change->flags = 1u << (index - FIRST_FLAG);
        bool done = read_choice(call->arguments[3], switch_words, "a switch", &on, call->error);
        value->flags = on ? change->flags : 0;
        return done;
    case FIT:
    case RESET:
        break;
    }
    return true;
}

/// "all", or faces parted by commas. Sets a bit for each.
static bool read_faces(const ScriptCall *call, Arena *arena, OrrEntity node, uint64_t *faces) {
    const SceneBrush *brush = orr_entity_get(world_of(call), node, SCENE_BRUSH);
    if (strcmp(call->arguments[1], "all") == 0) {
        *faces = (1ull << (SCENE_FIRST_CLIP + (brush ? scene_brush_clip_count(brush) : 0))) - 1;
        return true;
    }
    for (const char *word = call->arguments[1];; word++) {
        size_t length = strcspn(word, ",");
        uint32_t face;
        if (!read_face(base_arena_copy(arena, word, length), &face, call->error)) {
            return false;
        }
        *faces |= 1ull << face;
        word += length;
        if (!*word) {
            return true;
        }
    }
}

static bool run_surface(const ScriptCall *call) {
    Arena arena = {0};
    OrrEntity node;
    uint64_t wanted = 0;
    EditSurfaceChange change = {0};
    bool done = edit_verb_entity(call, 0, &node) && read_faces(call, &arena, node, &wanted) &&
                read_change(call, &change);
    BrushFace faces[SCENE_MOST_SURFACES];
    size_t count = 0;
    for (uint32_t i = 0; i < SCENE_MOST_SURFACES; i++) {
        faces[count] = (BrushFace){node, i};
        count += wanted >> i & 1;
    }
    EditCommand command = edit_surfaces_change(&arena, faces, count, &change);
    done = done && edit_execute(call->context, &command, call->error);
    base_arena_free(&arena);
    return done;
}

static void complete(const ScriptCall *call, ScriptCompletions *completions) {
    bool makes = call->row->run == run_brush, is_surface = call->row->run == run_surface;
    const char *const *words = NULL;
    if (call->argument_count == 0) {
        edit_path_complete(world_of(call), completions);
    } else if (call->argument_count == 1 && call->row->run != run_clip) {
        words = makes ? scene_brush_shapes : side_words;
    } else if (call->argument_count == 2) {
        words = makes ? scene_brush_operations : is_surface ? property_words : NULL;
    }
    for (; words && *words; words++) {
        script_offer(completions, *words);
    }
}

#define CREATE(name, title, icon, shape)                                                           \
    {                                                                                              \
        "create-" name "-brush", title " Brush", "Create/Brush", 150 + (shape), icon,              \
            .help = "Creates a " name " brush, which combines with those beside it.",              \
            .run = run_create, .variant = (shape)                                                  \
    }

static const ScriptRow rows[] = {
    {"brush", .usage = "PATH SHAPE OPERATION", .run = run_brush, .complete = complete,
     .help =
         "Makes a brush of size 1 that adds, subtracts or intersects, last among its siblings."},
    {"push-face", .usage = "PATH FACE METRES", .run = run_push, .complete = complete,
     .help = "Moves one face of a brush outwards, and leaves the others where they are."},
    {"clip", .usage = "PATH X Y Z NX NY NZ", .run = run_clip, .complete = complete,
     .help = "Cuts a brush through a point of the world, and drops what the normal points to."},
    {"split", .usage = "PATH X Y Z NX NY NZ", .run = run_clip, .complete = complete, .variant = 1,
     .help = "As clip, but keeps both parts."},
    {"surface", .usage = "PATH FACES PROPERTY [VALUE...]", .run = run_surface, .complete = complete,
     .help = "Sets the material, scale, pan, rotation or a flag of faces, or fits or resets them."},
    CREATE("box", "Box", "cube-outline", SCENE_BRUSH_BOX),
    CREATE("cylinder", "Cylinder", "database", SCENE_BRUSH_CYLINDER),
    CREATE("sphere", "Sphere", "checkbox-blank-circle-outline", SCENE_BRUSH_SPHERE),
    CREATE("pyramid", "Pyramid", "triangle-outline", SCENE_BRUSH_PYRAMID),
    CREATE("wedge", "Wedge", "signal", SCENE_BRUSH_WEDGE),
    CREATE("stairs", "Stairs", "stairs", SCENE_BRUSH_STAIRS),
    CREATE("plane", "Plane", "checkbox-blank-outline", SCENE_BRUSH_PLANE),
};

void edit_register_brush_verbs(ScriptTable *table) {
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
}

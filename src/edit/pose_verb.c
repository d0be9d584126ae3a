/// `pose`, which moves, turns and sizes a node in one step, and in degrees.
#include "base/math.h"
#include "base/number.h"
#include "edit/verb.h"

#include <stdlib.h>
#include <string.h>

/// Reads "X,Y,Z", and returns how many numbers there were. Zero is bad input.
static int read_numbers(const char *word, vec3s *numbers) {
    for (int count = 1; count <= 3; count++) {
        char *end;
        numbers->raw[count - 1] = base_parse_float(word, &end);
        if (end == word || !isfinite(numbers->raw[count - 1]) || (*end && *end != ',')) {
            return 0;
        }
        if (!*end) {
            return count;
        }
        word = end + 1;
    }
    return 0;
}

static void set_turn(SceneTransform *transform, vec3s degrees) {
    versors pitch = glms_quatv(glm_rad(degrees.x), GLMS_XUP);
    versors yaw = glms_quatv(glm_rad(degrees.y), GLMS_YUP);
    versors roll = glms_quatv(glm_rad(degrees.z), GLMS_ZUP);
    versors whole = glms_quat_mul(yaw, glms_quat_mul(pitch, roll));
    memcpy(transform->rotation, whole.raw, sizeof transform->rotation);
}

static bool read_setting(const char *word, SceneTransform *transform, OrrError *error) {
    bool turns = strncmp(word, "turn=", 5) == 0, sizes = strncmp(word, "size=", 5) == 0;
    vec3s value = GLMS_VEC3_ZERO;
    int count = read_numbers(turns || sizes ? word + 5 : word, &value);
    if (count != 3 && !(count == 1 && (turns || sizes))) {
        return orr_fail(
            error, "\"%s\" is none of X,Y,Z, turn=Y, turn=X,Y,Z, size=ALL and size=X,Y,Z", word);
    }
    if (turns) {
        set_turn(transform, count == 1 ? (vec3s){{0, value.x, 0}} : value);
    } else {
        value = count == 1 ? glms_vec3_fill(value.x) : value;
        glm_vec3_copy(value.raw, sizes ? transform->scale : transform->translation);
    }
    return true;
}

static bool run_pose(const ScriptCall *call) {
    const OrrWorld *world = edit_document_world(call->context);
    OrrEntity node;
    if (!edit_verb_entity(call, 0, &node)) {
        return false;
    }
    const SceneTransform *old = orr_entity_get(world, node, SCENE_TRANSFORM);
    if (!old) {
        return edit_refuse(world, node, call->error, "is not a node");
    }
    SceneTransform transform = *old;
    for (size_t i = 1; i < call->argument_count; i++) {
        if (!read_setting(call->arguments[i], &transform, call->error)) {
            return false;
        }
    }
    return edit_execute(call->context,
                        &(EditCommand){EDIT_TRANSFORM, &node, 1, .value = &transform}, call->error);
}

void edit_register_pose_verb(ScriptTable *table) {
    static const ScriptRow row = {
        "pose", .usage = "PATH SETTING...", .run = run_pose,
        .complete = edit_verb_complete_first_path,
        .help = "Sets a node's place as X,Y,Z, its turn= in degrees and its size=."};
    script_table_add(table, &row, 1, NULL);
}

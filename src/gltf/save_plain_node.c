/// Writes a plain node without a tree: each member is copied from the source's text if it still
/// reads as the entity's value, and else written anew. The result is what the codecs would give.
#include "base/json_scan.h"
#include "gltf/plain_node.h"
#include "gltf/save.h"

#include <math.h>

#define KEY(text)                                                                                  \
    { "\"" text "\":", sizeof(text) + 2 }

static const GltfBytes key_texts[GLTF_NODE_KEY_COUNT] = {
    [GLTF_NODE_NAME] = KEY("name"),
    [GLTF_NODE_MESH] = KEY("mesh"),
    [GLTF_NODE_TRANSLATION] = KEY("translation"),
    [GLTF_NODE_SCALE] = KEY("scale"),
    [GLTF_NODE_ROTATION] = KEY("rotation"),
    [GLTF_NODE_MATRIX] = KEY("matrix"),
    [GLTF_NODE_CHILDREN] = KEY("children"),
    [GLTF_NODE_EXTRAS] = KEY("extras"),
    [GLTF_NODE_EXTENSIONS] = KEY("extensions"),
};

/// What the node is now, and how that differs from its source.
typedef struct Edit {
    const GltfPlainNode *source;
    const SceneName *name;
    const SceneTransform *transform;
    const OrrBlob *extras, *unknown;
    const IndexArray *children;
    uint32_t mesh;
    OrrId id;
    uint32_t changed, dropped; ///< A bit for each key.
} Edit;

static void note(Edit *edit, GltfNodeKey key, bool is_same, bool is_needed) {
    edit->changed |= (uint32_t)(!is_same && is_needed) << key;
    edit->dropped |= (uint32_t)(!is_same && !is_needed) << key;
}

static bool bytes_equal(const void *a, size_t a_size, const void *b, size_t b_size) {
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static bool blob_holds(const OrrBlob *blob, const Buffer *text) {
    return blob ? bytes_equal(orr_blob_data(blob), orr_blob_size(blob), text->data, text->size)
                : text->size == 0;
}

/// Returns false if the entity has more than a plain node can say.
static bool gather(const GltfWriter *writer, OrrEntity entity, Edit *edit) {
    const OrrWorld *world = writer->world;
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, entity, &count);
    bool is_plain = true;
    for (uint32_t i = 0; i < count && is_plain; i++) {
        OrrComponent component = components[i];
        if (component == SCENE_NAME) {
            edit->name = orr_entity_get(world, entity, SCENE_NAME);
        } else if (component == SCENE_TRANSFORM) {
            edit->transform = orr_entity_get(world, entity, SCENE_TRANSFORM);
        } else if (component == SCENE_MESH) {
            const SceneMesh *mesh = orr_entity_get(world, entity, SCENE_MESH);
            edit->mesh = gltf_index_of(writer, GLTF_MESH, mesh->model);
            is_plain = edit->mesh != GLTF_NONE && !mesh->skin.index && !mesh->weights;
        } else if (component == SCENE_EXTRAS) {
            edit->extras = ((const SceneExtras *)orr_entity_get(world, entity, SCENE_EXTRAS))->json;
            is_plain = edit->extras;
        } else if (component == writer->reader.unknown) {
            const GltfUnknown *unknown = orr_entity_get(world, entity, component);
            edit->unknown = unknown->json;
            is_plain = unknown->json && !unknown->textures;
        } else {
            is_plain = component == SCENE_ORIGIN || component == SCENE_PLACEMENT ||
                       component == SCENE_SHOWN;
        }
    }
    return is_plain && edit->name && edit->transform;
}

/// Returns false for values that glTF can't hold exactly.
static bool compare_vector(Edit *edit, GltfNodeKey key, const float *old, const float *now,
                           float absent) {
    const float usual[] = {absent, absent, absent};
    bool is_same = memcmp(old, now, sizeof usual) == 0;
    bool is_needed = now[0] != absent || now[1] != absent || now[2] != absent;
    note(edit, key, is_same, is_needed);
    return is_same ||
           (is_needed ? isfinite(now[0] + now[1] + now[2]) : memcmp(now, usual, sizeof usual) == 0);
}

static bool compare_transform(Edit *edit) {
    static const SceneTransform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const SceneTransform *old = &edit->source->transform, *now = edit->transform;
    if (gltf_plain_node_has(edit->source, GLTF_NODE_MATRIX)) {
        bool stays = memcmp(old->rotation, now->rotation, sizeof now->rotation) == 0 &&
                     memcmp(old->scale, now->scale, sizeof now->scale) == 0;
        note(edit, GLTF_NODE_MATRIX, memcmp(old, now, sizeof *now) == 0, stays);
        if (stays) {
            return isfinite(now->translation[0] + now->translation[1] + now->translation[2]);
        }
        old = &identity;
    }
    bool is_same = memcmp(old->rotation, now->rotation, sizeof now->rotation) == 0;
    note(edit, GLTF_NODE_ROTATION, is_same, true);
    return (is_same || fabsf(gltf_squared_length(now->rotation) - 1) <= GLTF_UNIT_TOLERANCE / 2) &&
           compare_vector(edit, GLTF_NODE_TRANSLATION, old->translation, now->translation, 0) &&
           compare_vector(edit, GLTF_NODE_SCALE, old->scale, now->scale, 1);
}

/// Returns false if the change is one for the codecs.
static bool compare(Edit *edit) {
    const GltfPlainNode *source = edit->source;
    GltfBytes old_name = gltf_plain_node_name(source);
    OrrName name = edit->name->text;
    note(edit, GLTF_NODE_NAME,
         !old_name.data == !name &&
             bytes_equal(old_name.data, old_name.size, orr_name_text(name), orr_name_length(name)),
         name);
    note(edit, GLTF_NODE_MESH, source->mesh == edit->mesh, edit->mesh != GLTF_NONE);
    note(edit, GLTF_NODE_CHILDREN,
         bytes_equal(source->children.items, source->children.count * sizeof(uint32_t),
                     edit->children->items, edit->children->count * sizeof(uint32_t)),
         edit->children->count);
    note(edit, GLTF_NODE_EXTENSIONS, source->id == edit->id, edit->id);
    return compare_transform(edit) && blob_holds(edit->extras, &source->extras) &&
           blob_holds(edit->unknown, &source->unknown) &&
           (source->id == edit->id || !edit->unknown);
}

/// Leaves out the spaces. The strings of a plain node hold no escapes.
static void copy_compactly(Buffer *out, GltfBytes text) {
    char *next = base_buffer_extend(out, text.size);
    bool in_string = false;
    for (const char *at = text.data; at < text.data + text.size; at++) {
        in_string ^= *at == '"';
        *next = *at;
        next += in_string || *at > ' ';
    }
    out->size = (size_t)(next - out->data);
}

static void write_moved_matrix(Buffer *out, const Edit *edit) {
    enum { FIRST_TRANSLATION = 12, ELEMENTS = 16 };
    const char *at = edit->source->values[GLTF_NODE_MATRIX].data;
    const float *old = edit->source->transform.translation, *now = edit->transform->translation;
    for (size_t i = 0; i < ELEMENTS; i++) {
        const char *end = at + 1 + strcspn(at + 1, ",]");
        size_t axis = i - FIRST_TRANSLATION;
        if (axis < 3 && memcmp(&old[axis], &now[axis], sizeof(float)) != 0) {
            base_json_write_float(&(JsonWriter){out, .needs_comma = true}, now[axis]);
        } else {
            copy_compactly(out, (GltfBytes){at, (size_t)(end - at)});
        }
        at = end;
    }
    base_buffer_append(out, "]", 1);
}

static void write_value(Buffer *out, const Edit *edit, GltfNodeKey key) {
    JsonWriter json = {out};
    switch (key) {
    case GLTF_NODE_NAME:
        base_json_write_string_sized(&json, orr_name_text(edit->name->text),
                                     orr_name_length(edit->name->text));
        break;
    case GLTF_NODE_MESH:
        base_json_write_integer(&json, edit->mesh);
        break;
    case GLTF_NODE_TRANSLATION:
        base_json_write_floats(&json, edit->transform->translation, 3);
        break;
    case GLTF_NODE_SCALE:
        base_json_write_floats(&json, edit->transform->scale, 3);
        break;
    case GLTF_NODE_ROTATION:
        base_json_write_floats(&json, edit->transform->rotation, 4);
        break;
    case GLTF_NODE_MATRIX:
        write_moved_matrix(out, edit);
        break;
    case GLTF_NODE_CHILDREN:
        base_json_begin_array(&json);
        BASE_EACH (child, edit->children) {
            base_json_write_integer(&json, *child);
        }
        base_json_end_array(&json);
        break;
    case GLTF_NODE_EXTENSIONS:
        base_buffer_append_text(out, "{\"" GLTF_IDENTITY "\":{\"id\":\"");
        base_buffer_append_text(out, gltf_id_text(edit->id).text);
        base_buffer_append_text(out, "\"}}");
        break;
    case GLTF_NODE_EXTRAS: // Only ever copied.
    case GLTF_NODE_KEY_COUNT:
        break;
    }
}

static void write_member(Buffer *out, const Edit *edit, GltfNodeKey key) {
    base_buffer_append(out, key_texts[key].data, key_texts[key].size);
    if (edit->changed >> key & 1) {
        write_value(out, edit, key);
    } else {
        copy_compactly(out, edit->source->values[key]);
    }
    base_buffer_append(out, ",", 1);
}

static void write_members(Buffer *out, const Edit *edit) {
    const GltfPlainNode *source = edit->source;
    base_buffer_append(out, "{", 1);
    for (uint32_t i = 0; i < source->key_count; i++) {
        if (!(edit->dropped >> source->keys[i] & 1)) {
            write_member(out, edit, source->keys[i]);
        }
    }
    for (uint32_t added = edit->changed & ~source->present; added; added &= added - 1) {
        write_member(out, edit, (GltfNodeKey)__builtin_ctz(added));
    }
    out->size -= out->data[out->size - 1] == ',';
    base_buffer_append(out, "}", 1);
}

/// For the usual edit, which neither adds nor drops a member.
static void splice_values(Buffer *out, const Edit *edit, GltfBytes text) {
    const GltfPlainNode *source = edit->source;
    const char *copied = text.data;
    for (uint32_t i = 0; edit->changed && i < source->key_count; i++) {
        GltfNodeKey key = source->keys[i];
        if (edit->changed >> key & 1) {
            base_buffer_append(out, copied, (size_t)(source->values[key].data - copied));
            write_value(out, edit, key);
            copied = source->values[key].data + source->values[key].size;
        }
    }
    base_buffer_append(out, copied, (size_t)(text.data + text.size - copied));
}

static bool has_spaces(GltfBytes text) {
    unsigned char least = UINT8_MAX;
    for (size_t i = 0; i < text.size; i++) {
        least = BASE_MIN(least, (unsigned char)text.data[i]);
    }
    return least <= ' ';
}

bool gltf_save_plain_node(const GltfWriter *writer, const GltfObject *node, OrrId own_id,
                          GltfNodeScratch *scratch, Buffer *out) {
    static const char empty[2 + JSON_SCAN_PADDING] = "{}";
    Edit edit = {&scratch->source, .children = &scratch->children, .mesh = GLTF_NONE, .id = own_id};
    GltfBytes text = node->source == GLTF_NONE ? (GltfBytes){empty, 2}
                                               : gltf_node_text(writer->file, node->source);
    if (!gather(writer, node->entity, &edit) || !gltf_plain_node_scan(&scratch->source, text) ||
        (gltf_plain_node_has(edit.source, GLTF_NODE_MATRIX) &&
         base_map_find(&writer->animated, world_entity_key(node->entity)))) {
        return false;
    }
    gltf_list_children(writer, node, &scratch->children);
    if (!compare(&edit)) {
        return false;
    }
    if (edit.id != edit.source->id) {
        scratch->source.extensions.count = 0;
        if (edit.id) {
            gltf_plain_node_use(&scratch->source,
                                (GltfBytes){GLTF_IDENTITY, strlen(GLTF_IDENTITY)});
        }
    }
    // A node that is left alone keeps its spaces, as long as it stays on one line.
    bool needs_compacting = edit.changed ? has_spaces(text) : !!memchr(text.data, '\n', text.size);
    if (needs_compacting || edit.dropped || edit.changed & ~edit.source->present) {
        write_members(out, &edit);
    } else {
        splice_values(out, &edit, text);
    }
    return true;
}

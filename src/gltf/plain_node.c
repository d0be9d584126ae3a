#include "gltf/plain_node.h"

#include "base/json_scan.h"
#include "scene/transform.h"

#include <math.h>

enum {
    WINDOW_BYTES = 64 << 10,
    MOST_WINDOW_NODES = 512,
    MOST_ID_DIGITS = 16,
    MOST_EXTENSIONS = 32
};

#define SCAN_KEY(at, key) base_json_scan_token(base_json_scan_token(at, "\"" key "\""), ":")

static const char *scan_id(const char *at, OrrId *id) {
    at = SCAN_KEY(base_json_scan_token(at, "{"), "id");
    at = base_json_scan_token(at, "\"");
    for (int i = 0; at && i < MOST_ID_DIGITS && *at != '"'; i++) {
        unsigned digit = (unsigned)(*at - '0'), letter = (unsigned)(*at - 'a');
        *id = *id << 4 | ((*at & 15) + (*at >> 6 & 1) * 9);
        at = digit < 10 || letter < 6 ? at + 1 : NULL;
    }
    at = at && *at == '"' ? at + 1 : NULL;
    return *id ? base_json_scan_token(at, "}") : NULL;
}

bool gltf_plain_node_use(GltfPlainNode *node, GltfBytes extension) {
    BASE_EACH (name, &node->allowed) {
        if (orr_name_length(*name) == extension.size &&
            memcmp(orr_name_text(*name), extension.data, extension.size) == 0) {
            base_array_push(&node->extensions, *name);
            return true;
        }
    }
    Buffer text = {0};
    base_buffer_append(&text, extension.data, extension.size);
    const char *name = base_buffer_text(&text);
    bool is_allowed = strcmp(name, GLTF_IDENTITY) == 0 ||
                      (node->allowed.count < MOST_EXTENSIONS && !gltf_extension_has_effect(name));
    if (is_allowed) {
        base_array_push(&node->allowed, orr_name(name));
        base_array_push(&node->extensions, base_array_last(&node->allowed));
    }
    base_buffer_free(&text);
    return is_allowed;
}

static const char *scan_extension(const char *at, GltfPlainNode *node) {
    const char *end = base_json_scan_string(at);
    if (!end || !gltf_plain_node_use(node, (GltfBytes){at + 1, (size_t)(end - at) - 2})) {
        return NULL;
    }
    const char *value = base_json_scan_token(end, ":");
    if (base_json_scan_token(at, "\"" GLTF_IDENTITY "\"")) {
        return node->id ? NULL : scan_id(value, &node->id);
    }
    Buffer *unknown = &node->unknown;
    base_buffer_append_text(unknown, unknown->size ? "," : "{\"extensions\":{");
    size_t start = unknown->size;
    base_buffer_append(unknown, at, (size_t)(end - at));
    base_buffer_append(unknown, ":", 1);
    end = base_json_scan_value(value, unknown);
    // It may have extensions of its own, which must be listed too.
    return strstr(base_buffer_text(unknown) + start, "\"extensions\"") ? NULL : end;
}

static const char *scan_extensions(const char *at, GltfPlainNode *node) {
    at = base_json_scan_token(at, "{");
    for (const char *next = at; next; next = base_json_scan_token(at, ",")) {
        at = scan_extension(base_json_scan_space(next), node);
    }
    if (node->unknown.size) {
        base_buffer_append(&node->unknown, "}}", 2);
    }
    return base_json_scan_token(at, "}");
}

static const char *scan_matrix(const char *at, SceneTransform *transform) {
    mat4s matrix;
    at = base_json_scan_floats(at, (float *)&matrix, 16);
    if (!at) {
        return NULL;
    }
    *transform = scene_transform_from_matrix(matrix);
    return isfinite(transform->scale[0] + transform->scale[1] + transform->scale[2] +
                    gltf_squared_length(transform->rotation))
               ? at
               : NULL;
}

static const char *scan_key(const char *at, GltfNodeKey *key) {
    const char *after;
    *key = (after = SCAN_KEY(at, "name"))          ? GLTF_NODE_NAME
           : (after = SCAN_KEY(at, "mesh"))        ? GLTF_NODE_MESH
           : (after = SCAN_KEY(at, "translation")) ? GLTF_NODE_TRANSLATION
           : (after = SCAN_KEY(at, "rotation"))    ? GLTF_NODE_ROTATION
           : (after = SCAN_KEY(at, "scale"))       ? GLTF_NODE_SCALE
           : (after = SCAN_KEY(at, "children"))    ? GLTF_NODE_CHILDREN
           : (after = SCAN_KEY(at, "matrix"))      ? GLTF_NODE_MATRIX
           : (after = SCAN_KEY(at, "extras"))      ? GLTF_NODE_EXTRAS
           : (after = SCAN_KEY(at, "extensions"))  ? GLTF_NODE_EXTENSIONS
                                                   : GLTF_NODE_KEY_COUNT;
    return base_json_scan_space(after);
}

static const char *scan_value(const char *at, GltfNodeKey key, GltfPlainNode *node) {
    switch (key) {
    case GLTF_NODE_NAME:
        return base_json_scan_string(at);
    case GLTF_NODE_MESH:
        return base_json_scan_index(at, &node->mesh);
    case GLTF_NODE_TRANSLATION:
        return base_json_scan_floats(at, node->transform.translation, 3);
    case GLTF_NODE_SCALE:
        return base_json_scan_floats(at, node->transform.scale, 3);
    case GLTF_NODE_ROTATION:
        return base_json_scan_floats(at, node->transform.rotation, 4);
    case GLTF_NODE_MATRIX:
        return scan_matrix(at, &node->transform);
    case GLTF_NODE_CHILDREN:
        return base_json_scan_indices(at, &node->children);
    case GLTF_NODE_EXTRAS:
        return base_json_scan_value(at, &node->extras);
    case GLTF_NODE_EXTENSIONS:
        return scan_extensions(at, node);
    case GLTF_NODE_KEY_COUNT:
        break;
    }
    return NULL;
}

static const char *scan_member(const char *at, GltfPlainNode *node) {
    GltfNodeKey key;
    const char *value = scan_key(base_json_scan_space(at), &key);
    const char *end = gltf_plain_node_has(node, key) ? NULL : scan_value(value, key, node);
    if (end) {
        node->present |= 1u << key;
        node->keys[node->key_count++] = key;
        node->values[key] = (GltfBytes){value, (size_t)(end - value)};
    }
    return end;
}

bool gltf_plain_node_scan(GltfPlainNode *node, GltfBytes text) {
    node->present = node->key_count = 0;
    node->transform = SCENE_IDENTITY;
    node->mesh = GLTF_NONE;
    node->id = 0;
    node->children.count = node->extensions.count = node->extras.size = node->unknown.size = 0;

    const char *at = base_json_scan_token(text.data, "{");
    for (const char *next = base_json_scan_token(at, "}") ? NULL : at; next;
         next = base_json_scan_token(at, ",")) {
        at = scan_member(next, node);
    }
    const uint32_t parts =
        1 << GLTF_NODE_TRANSLATION | 1 << GLTF_NODE_ROTATION | 1 << GLTF_NODE_SCALE;
    return base_json_scan_token(at, "}") == text.data + text.size &&
           !(gltf_plain_node_has(node, GLTF_NODE_MATRIX) && node->present & parts) &&
           fabsf(gltf_squared_length(node->transform.rotation) - 1) <= 10 * GLTF_UNIT_TOLERANCE;
}

void gltf_plain_node_free(GltfPlainNode *node) {
    base_array_free(&node->children);
    base_array_free(&node->extensions);
    base_array_free(&node->allowed);
    base_buffer_free(&node->extras);
    base_buffer_free(&node->unknown);
}

void gltf_uses_add(GltfUses *uses, const GltfPlainNode *node, size_t position) {
    BASE_EACH (extension, &node->extensions) {
        size_t at = 0;
        while (at < uses->count && uses->items[at].extension != *extension) {
            at++;
        }
        if (at == uses->count) {
            base_array_push(uses, (GltfUse){*extension, position});
        }
    }
}

void gltf_uses_report(const GltfUses *uses, size_t position, GltfNameSet *set) {
    BASE_EACH (use, uses) {
        if (use->position == position) {
            gltf_names_add(set, orr_name_text(use->extension));
        }
    }
}

size_t gltf_nodes_a_window(const GltfFile *file) {
    const JsonLongArray *nodes = &file->nodes;
    size_t bytes = nodes->count ? nodes->cuts.items[nodes->count] - nodes->cuts.items[0] : 1;
    size_t count = WINDOW_BYTES * nodes->count / bytes;
    return nodes->count ? BASE_CLAMP(count, 1, MOST_WINDOW_NODES) : MOST_WINDOW_NODES;
}

/// Cut, copy and paste, as text that any running editor can read.
///
/// The text is a heading and then base64: a Clip, a ClipRoot for each thing that was copied, and
/// a stream of the wire form that builds those, and all they need, in a world's libraries.
/// From version 2 it ends with the records of its images that are out of reach, and their size.
#include "asset/reach.h"
#include "base/hash.h"
#include "base/json_text.h"
#include "base/version.h"
#include "edit/action.h"
#include "edit/check.h"
#include "edit/graft.h"
#include "world/wire.h"

#include <stdlib.h>
#include <string.h>

/// The version follows, and then a colon.
#define HEADING "orrery-clipboard-"

enum { CLIPBOARD_VERSION = 2 };

typedef struct Clip {
    uint64_t checksum; ///< Of all that follows it.
    uint64_t token;    ///< The document's. Ids mean something only in the one they came from.
    uint64_t root_count;
} Clip;

typedef struct ClipRoot {
    OrrId id;
    float parent_matrix[16]; ///< So that a pasted node can be where its original was.
} ClipRoot;

typedef struct Copier {
    const OrrWorld *world;
    WireWriter *writer;
    Buffer bytes;
    Map written;
    EntityArray wanted; ///< What the written entities refer to.
    AssetOutsiders *outsiders;
    Buffer records; ///< Of the written images that are among those.
} Copier;

static bool is_written(const Copier *copier, OrrEntity entity) {
    return base_map_find(&copier->written, entity.index);
}

static void write_entity(Copier *copier, OrrEntity entity, OrrEntity parent) {
    if (!is_written(copier, entity)) {
        base_map_put(&copier->written, entity.index, true);
        world_wire_put_entity(copier->writer, entity, parent, &copier->bytes);
        world_entity_references(copier->world, entity, &copier->wanted);
        prefab_list_skins(copier->world, entity, &copier->wanted);
        const SceneImage *image = orr_entity_get(copier->world, entity, SCENE_IMAGE);
        if (image) {
            asset_outsiders_write(copier->outsiders, image->bytes, &copier->records);
        }
    }
}

static void write_tree(Copier *copier, OrrEntity root) {
    const OrrWorld *world = copier->world;
    write_entity(copier, root,
                 edit_is_node(world, root) ? scene_library(world, SCENE_LOOSE_NODES)
                                           : orr_entity_parent(world, root));
    for (OrrEntity each = root; (each = orr_entity_walk(world, each, root)).index;) {
        write_entity(copier, each, orr_entity_parent(world, each));
    }
}

/// A model, material or the like.
static bool is_resource(const OrrWorld *world, OrrEntity entity) {
    SceneLibrary library = edit_library_of(world, entity);
    return library >= SCENE_MODELS && library < SCENE_LIBRARY_COUNT;
}

/// What must be copied for the sake of a reference to the entity, or none.
static OrrEntity whole_of(const OrrWorld *world, OrrEntity entity) {
    if (is_resource(world, entity)) {
        return entity;
    }
    OrrEntity shelf = prefab_shelf(world);
    OrrEntity top = edit_is_node(world, entity) ? ORR_NO_ENTITY : entity;
    while (top.index && !orr_entity_equal(orr_entity_parent(world, top), shelf)) {
        top = orr_entity_parent(world, top);
    }
    return top;
}

static void write_needs(Copier *copier, const EditAction *action) {
    EntityArray dependents = {0};
    edit_dependents_find(action->document->dependents, &action->targets, &dependents);
    BASE_EACH (dependent, &dependents) {
        OrrEntity holder = orr_entity_parent(copier->world, *dependent);
        if (is_resource(copier->world, holder)) {
            write_entity(copier, holder, orr_entity_parent(copier->world, holder));
            write_tree(copier, *dependent);
        }
    }
    base_array_free(&dependents);
    for (size_t i = 0; i < copier->wanted.count; i++) {
        OrrEntity entity = copier->wanted.items[i];
        entity = whole_of(copier->world, entity);
        if (entity.index && !is_written(copier, entity)) {
            write_tree(copier, entity);
        }
    }
}

static void publish(EditDocument *document, Buffer *bytes) {
    uint64_t checksum = base_hash(bytes->data + sizeof checksum, bytes->size - sizeof checksum, 0);
    memcpy(bytes->data, &checksum, sizeof checksum);
    base_buffer_free(&document->clipboard);
    base_buffer_format(&document->clipboard, HEADING "%d:", CLIPBOARD_VERSION);
    base_base64_encode(&document->clipboard, bytes->data, bytes->size);
    if (document->host.set_clipboard) {
        document->host.set_clipboard(document->host.user, base_buffer_text(&document->clipboard));
        base_buffer_free(&document->clipboard);
    }
}

bool edit_run_copy(EditAction *action) {
    const OrrWorld *world = action->world;
    BASE_EACH (target, &action->targets) {
        if (!edit_is_node(world, *target) && !is_resource(world, *target)) {
            return edit_refuse(world, *target, action->error, "can't be copied on its own");
        }
    }
    Copier copier = {world, world_wire_writer_create(world),
                     .outsiders = asset_project_outsiders(action->document->project)};
    Clip clip = {.token = action->document->token, .root_count = action->targets.count};
    base_buffer_append(&copier.bytes, &clip, sizeof clip);
    BASE_EACH (target, &action->targets) {
        ClipRoot root = {orr_entity_id(world, *target)};
        mat4s matrix = scene_world_matrix(world, orr_entity_parent(world, *target));
        memcpy(root.parent_matrix, &matrix, sizeof matrix);
        base_buffer_append(&copier.bytes, &root, sizeof root);
    }
    world_wire_begin(copier.writer, &copier.bytes);
    BASE_EACH (target, &action->targets) {
        write_tree(&copier, *target);
    }
    write_needs(&copier, action);
    base_buffer_append(&copier.bytes, copier.records.data, copier.records.size);
    base_buffer_append(&copier.bytes, &(uint64_t){copier.records.size}, sizeof(uint64_t));
    publish(action->document, &copier.bytes);

    world_wire_writer_destroy(copier.writer);
    base_buffer_free(&copier.bytes);
    base_buffer_free(&copier.records);
    base_map_free(&copier.written);
    base_array_free(&copier.wanted);
    return true;
}

bool edit_run_cut(EditAction *action) {
    return edit_run_copy(action) && edit_run_delete(action);
}

/// The clipboard's contents, read into a world of their own.
typedef struct Paster {
    EditAction *action;
    Buffer bytes;
    Clip clip;
    const ClipRoot *roots;
    OrrWorld *world;
    WireReader *reader;
} Paster;

/// Takes the records off the end of the bytes.
static bool take_outsiders(Paster *paster) {
    const EditDocument *document = paster->action->document;
    Buffer *bytes = &paster->bytes;
    uint64_t size;
    if (bytes->size < sizeof(Clip) + sizeof size) {
        return false;
    }
    bytes->size -= sizeof size;
    memcpy(&size, bytes->data + bytes->size, sizeof size);
    if (size > bytes->size - sizeof(Clip)) {
        return false;
    }
    bytes->size -= size;
    return asset_outsiders_read(document->project, document->path, bytes->data + bytes->size, size);
}

static bool decode(Paster *paster, const char *text) {
    OrrError *error = paster->action->error;
    text += strspn(text, " \t\r\n");
    char *end = NULL;
    bool is_ours = strncmp(text, HEADING, strlen(HEADING)) == 0;
    long version = is_ours ? strtol(text + strlen(HEADING), &end, 10) : 0;
    if (version < 1 || *end != ':') {
        return orr_fail(error, "the clipboard holds nothing that was copied in Orrery");
    }
    if (!base_version_check((double)version, CLIPBOARD_VERSION, error)) {
        return base_error_prefix(error, "the clipboard");
    }
    text = end + 1;
    Buffer *bytes = &paster->bytes;
    if (base_base64_decode(bytes, text, strlen(text)) && bytes->size >= sizeof(Clip)) {
        memcpy(&paster->clip, bytes->data, sizeof(Clip));
        paster->roots = (const ClipRoot *)(bytes->data + sizeof(Clip));
    }
    size_t skipped = sizeof paster->clip.checksum;
    return (paster->roots &&
            paster->clip.checksum == base_hash(bytes->data + skipped, bytes->size - skipped, 0) &&
            (version == 1 || take_outsiders(paster)) &&
            paster->clip.root_count <= (bytes->size - sizeof(Clip)) / sizeof(ClipRoot)) ||
           orr_fail(error, "the clipboard's text is damaged or cut short");
}

static bool build(Paster *paster) {
    OrrError *error = paster->action->error;
    scene_create_root(paster->world);
    for (SceneLibrary library = 0; library < SCENE_LIBRARY_COUNT; library++) {
        OrrEntity entity = scene_library(paster->world, library);
        world_wire_bind(paster->reader, orr_entity_id(paster->world, entity), entity);
    }
    world_wire_bind(paster->reader, PREFAB_SHELF_ID, prefab_make_shelf(paster->world));
    size_t start = sizeof(Clip) + paster->clip.root_count * sizeof(ClipRoot);
    bool done = world_wire_read(paster->reader, paster->bytes.data + start,
                                paster->bytes.size - start, error);
    world_wire_finish(paster->reader);
    done = done && edit_check_world(paster->world, error);
    for (size_t i = 0; done && i < paster->clip.root_count; i++) {
        OrrEntity root = world_wire_entity(paster->reader, paster->roots[i].id);
        done = (root.index && edit_library_of(paster->world, root) != SCENE_LIBRARY_COUNT) ||
               orr_fail(error, "item %zu is missing", i);
    }
    return done || base_error_prefix(error, "the clipboard can't be read");
}

static OrrEntity find_original(void *user, OrrEntity entity) {
    const Paster *paster = user;
    const EditDocument *document = paster->action->document;
    return paster->clip.token == document->token
               ? orr_entity_find(document->world, world_wire_id(paster->reader, entity))
               : ORR_NO_ENTITY;
}

static OrrEntity paste_root(Paster *paster, EditGraft *graft, const ClipRoot *root,
                            WorldPlace place) {
    OrrWorld *world = paster->action->world;
    OrrEntity source = world_wire_entity(paster->reader, root->id);
    bool is_node = edit_is_node(paster->world, source);
    if (!is_node) {
        place = (WorldPlace){scene_library(world, edit_library_of(paster->world, source))};
    }
    const SceneName *old = orr_entity_get(paster->world, source, SCENE_NAME);
    SceneName name = old ? *old : (SceneName){0};
    if (orr_name_length(name.text)) {
        name.text = edit_names_unique(graft->document->names, orr_name_text(name.text));
    }
    OrrEntity copy = edit_graft_tree(graft, source, place);
    orr_entity_set(world, copy, SCENE_NAME, &name);
    if (is_node) {
        mat4s from;
        memcpy(&from, root->parent_matrix, sizeof from);
        edit_keep_world_transform(world, copy, from, scene_world_matrix(world, place.parent));
    }
    return copy;
}

static const char *clipboard_text(const EditDocument *document) {
    const EditHost *host = &document->host;
    const char *text = host->get_clipboard ? host->get_clipboard(host->user)
                                           : base_buffer_text(&document->clipboard);
    return text ? text : "";
}

bool edit_run_paste(EditAction *action) {
    const char *text = action->command->text;
    Paster paster = {action};
    paster.world = world_create(&(WorldDesc){orr_world_registry(action->world)});
    paster.reader = world_wire_reader_create(paster.world);
    WorldPlace place;
    bool done = edit_find_place(action, &place) &&
                decode(&paster, text ? text : clipboard_text(action->document)) && build(&paster);
    if (done) {
        EditGraft graft = edit_graft_begin(action->document, paster.world, find_original, &paster);
        for (size_t i = 0; i < paster.clip.root_count; i++) {
            base_array_push(&action->made, paste_root(&paster, &graft, &paster.roots[i], place));
        }
        edit_graft_all_dependents(&graft);
        edit_graft_finish(&graft);
    }
    world_wire_reader_destroy(paster.reader);
    world_destroy(paster.world);
    base_buffer_free(&paster.bytes);
    return done;
}

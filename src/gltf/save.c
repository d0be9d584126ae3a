/// Saving always starts again from the source, so it doesn't matter what was saved or undone
/// in between.
#include "gltf/save.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/path.h"
#include "base/profile.h"

static OrrBlob *make_blank_image(void) {
    Buffer png = {0};
    asset_image_encode_png(&(AssetImage){1, 1, (uint8_t[]){255, 0, 255, 255}}, &png);
    OrrBlob *blob = orr_blob_create(png.data, png.size);
    base_buffer_free(&png);
    return blob;
}

static void start(GltfWriter *writer) {
    GltfFile *file = writer->file;
    GltfReader *reader = &writer->reader;
    writer->root = base_json_copy(writer->arena, file->root);
    writer->blank_image = make_blank_image();
    for (size_t i = 0; i < writer->entities[GLTF_IMAGE].count; i++) {
        base_array_push(&writer->images, writer->blank_image);
    }
    gltf_reader_attach(reader, writer->root);
    reader->quiet = true;
    reader->entities = writer->entities;
    reader->buffers = &writer->buffers;
    reader->images = &writer->images;
    reader->decoded = &writer->decoded;

    BASE_EACH (buffer, &file->buffers) {
        base_array_push(&writer->buffers, *buffer);
    }
    base_array_push(&writer->buffers, (GltfBytes){0});
    gltf_append(writer, GLTF_BUFFER, base_json_new(writer->arena, JSON_OBJECT));
    gltf_list_decoded(file, &writer->accessors);
}

static void free_writer(GltfWriter *writer) {
    for (size_t i = 0; writer->joints && i < writer->entities[GLTF_SKIN].count; i++) {
        base_array_free(&writer->joints[i]);
    }
    for (size_t kind = 0; kind < GLTF_LISTED_COUNT; kind++) {
        base_array_free(&writer->entities[kind]);
        base_array_free(&writer->sources[kind]);
    }
    Map *maps[] = {&writer->adopted,   &writer->shared,     &writer->taken,
                   &writer->animated,  &writer->pointed,    &writer->claims,
                   &writer->accessors, &writer->held_nodes, &writer->shrunk};
    for (size_t i = 0; i < ORR_COUNT(maps); i++) {
        base_map_free(maps[i]);
    }
    gltf_reader_release(&writer->reader);
    gltf_rules_free(&writer->rules);
    gltf_blob_map_free(&writer->decoded);
    gltf_names_free(&writer->extensions);
    gltf_names_free(&writer->required);
    orr_blob_release(writer->blank_image);
    base_array_free(&writer->reader.held);
    base_array_free(&writer->buffers);
    base_array_free(&writer->images);
    base_array_free(&writer->scratch);
    base_buffer_free(&writer->fresh);
    base_free(writer->indices);
    base_arena_free(&writer->document_arena);
}

static void free_output(GltfOutput *output) {
    BASE_EACH (storage, &output->storage) {
        base_buffer_free(storage);
    }
    base_array_free(&output->storage);
    base_array_free(&output->binary);
    base_array_free(&output->created);
}

static bool save(GltfWriter *writer, GltfOutput *output) {
    if (!gltf_save_plan(writer)) {
        return false;
    }
    start(writer);
    gltf_save_objects(writer);
    if (writer->reader.failed) {
        return false;
    }
    gltf_save_prune(writer);
    return gltf_save_files(writer, output) && gltf_save_text(writer, output);
}

bool gltf_save(GltfFile *file, const OrrWorld *world, const char *path, OrrError *error) {
    return gltf_save_with(file, world, path, NULL, error);
}

bool gltf_save_with(GltfFile *file, const OrrWorld *world, const char *path,
                    const GltfPrefabs *prefabs, OrrError *error) {
    GltfOutput output = {.is_binary = base_path_has_extension(path, ".glb")};
    if (!output.is_binary && !base_path_has_extension(path, ".gltf")) {
        return orr_fail(error, "%s: the name must end in .gltf or .glb", path);
    }
    Zone zone = base_zone_begin("gltf save");
    GltfWriter writer = {
        .file = file,
        .world = world,
        .prefabs = prefabs,
        .document_arena.tag = MEMORY_FILES,
        .arena = &writer.document_arena,
        .reader = gltf_reader_make(file, world, error),
        .rules = {.world = world, .excused = &file->excused},
    };
    output.path = base_path_absolute(writer.arena, path);
    output.folder = base_path_folder(writer.arena, output.path);
    const char *name = base_path_name(output.path);
    output.stem = base_arena_copy(writer.arena, name, (size_t)(base_path_extension(name) - name));
    bool saved = base_file_info(output.folder).is_folder
                     ? save(&writer, &output)
                     : gltf_fail(&writer.reader, "there is no folder \"%s\"", output.folder);
    if (saved) {
        gltf_links_publish(file, world, output.path);
        gltf_save_sweep(&writer, &output);
    } else {
        BASE_EACH (created, &output.created) {
            base_file_remove(*created, NULL);
        }
    }
    if (writer.reader.failed) {
        base_error_prefix(error, "%s", path);
    }
    free_output(&output);
    free_writer(&writer);
    base_zone_end(zone);
    return saved;
}

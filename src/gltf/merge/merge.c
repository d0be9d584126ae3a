#include "base/profile.h"
#include "gltf/merge/merger.h"

static void free_file(MergeFile *file) {
    for (size_t kind = 0; kind < GLTF_KIND_COUNT; kind++) {
        base_array_free(&file->items[kind]);
    }
    for (size_t kind = 0; kind < GLTF_LISTED_COUNT; kind++) {
        base_array_free(&file->orders[kind]);
    }
    base_array_free(&file->parents);
    base_map_free(&file->values);
    gltf_names_free(&file->extensions_met);
    base_buffer_free(&file->contents);
    base_buffer_free(&file->other_chunks);
}

static void free_merger(Merger *merger) {
    for (size_t side = 0; side < MERGE_SIDES; side++) {
        free_file(&merger->files[side]);
    }
    for (size_t kind = 0; kind < GLTF_KIND_COUNT; kind++) {
        base_array_free(&merger->output[kind]);
    }
    BASE_EACH (storage, &merger->storage) {
        base_buffer_free(storage);
    }
    base_array_free(&merger->storage);
    base_array_free(&merger->items);
    base_map_free(&merger->entities);
    base_map_free(&merger->placed);
    base_arena_free(&merger->arena);
}

/// Matching compares a side with the base as it was written, so all of it comes before lifting.
static bool take_in(Merger *merger) {
    static const char *const roles[] = {"the base", "ours", "theirs"};
    bool (*const steps[])(Merger *, MergeSide) = {gltf_merge_read, gltf_merge_match,
                                                  gltf_merge_lift, gltf_merge_key_values};
    for (size_t step = 0; step < ORR_COUNT(steps); step++) {
        for (MergeSide side = MERGE_BASE; side <= MERGE_THEIRS; side++) {
            if (!steps[step](merger, side)) {
                return base_error_prefix(merger->error, "%s (%s)", merger->files[side].path,
                                         roles[side]);
            }
        }
        if (steps[step] == gltf_merge_read) {
            gltf_merge_prefab_parts(merger);
        }
    }
    return true;
}

bool gltf_merge(const GltfMergeDesc *desc, OrrError *error) {
    Zone zone = base_zone_begin("gltf merge");
    Merger merger = {
        .desc = desc,
        .arena.tag = MEMORY_FILES,
        .files = {{desc->base}, {desc->ours}, {desc->theirs}},
        .error = error,
    };
    merger.document = gltf_merge_add_item(&merger, GLTF_DOCUMENT);
    bool merged = take_in(&merger);
    if (merged) {
        gltf_merge_entities(&merger);
        gltf_merge_place(&merger);
        merged = gltf_merge_write(&merger, gltf_merge_lower(&merger));
    }
    free_merger(&merger);
    base_zone_end(zone);
    return merged;
}

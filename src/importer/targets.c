/// Puts morph targets in order of name. Assimp 5.4 lists them by their addresses in memory, and a
/// scene's weights must mean the same targets after every import, on every machine.
#include "importer/state.h"

const ImporterNode *importer_find_morphed(const Importer *importer,
                                          const struct aiMeshMorphAnim *channel) {
    // The name is the node's, and in some versions a star and a number.
    const char *name = channel->mName.data, *star = strrchr(name, '*');
    return importer_find_node(
        importer, star ? base_arena_copy(importer->arena, name, (size_t)(star - name)) : name);
}

/// The place that each of the mesh's targets is to have.
static const uint32_t *rank_targets(Arena *arena, const struct aiMesh *mesh) {
    uint32_t *places = BASE_ARENA_NEW(arena, uint32_t, mesh->mNumAnimMeshes);
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        for (uint32_t j = 0; j < i; j++) {
            bool is_in_order =
                strcmp(mesh->mAnimMeshes[j]->mName.data, mesh->mAnimMeshes[i]->mName.data) <= 0;
            places[is_in_order ? i : j]++;
        }
    }
    return places;
}

static void renumber_keys(const Importer *importer, const struct aiMeshMorphAnim *channel) {
    const ImporterNode *node = importer_find_morphed(importer, channel);
    if (!node || !node->source->mNumMeshes) {
        return;
    }
    const struct aiMesh *mesh = importer->scene->mMeshes[node->source->mMeshes[0]];
    const uint32_t *places = rank_targets(importer->arena, mesh);
    for (uint32_t i = 0; i < channel->mNumKeys; i++) {
        unsigned *targets = channel->mKeys[i].mValues;
        for (uint32_t j = 0; j < channel->mKeys[i].mNumValuesAndWeights; j++) {
            targets[j] = targets[j] < mesh->mNumAnimMeshes ? places[targets[j]] : targets[j];
        }
    }
}

static void reorder(Arena *arena, struct aiMesh *mesh) {
    const uint32_t *places = rank_targets(arena, mesh);
    struct aiAnimMesh **sorted = BASE_ARENA_NEW(arena, struct aiAnimMesh *, mesh->mNumAnimMeshes);
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        sorted[places[i]] = mesh->mAnimMeshes[i];
    }
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        mesh->mAnimMeshes[i] = sorted[i];
    }
}

void importer_sort_targets(Importer *importer) {
    const struct aiScene *scene = importer->scene;
    for (uint32_t i = 0; i < scene->mNumAnimations; i++) {
        for (uint32_t j = 0; j < scene->mAnimations[i]->mNumMorphMeshChannels; j++) {
            renumber_keys(importer, scene->mAnimations[i]->mMorphMeshChannels[j]);
        }
    }
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        reorder(importer->arena, scene->mMeshes[i]);
    }
}

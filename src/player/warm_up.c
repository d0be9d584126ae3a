#include "player/warm_up.h"

#include "base/path.h"
#include "base/system.h"
#include "world/world.h"

struct WarmUp {
    Gpu *gpu;
    Jobs *jobs;
    Buffer recipes;
    Thread *thread;
};

static void compile(void *user) {
    WarmUp *warm_up = user;
    gpu_precompile(warm_up->gpu, &warm_up->recipes, warm_up->jobs);
}

WarmUp *player_warm_up_start(Gpu *gpu, OrrGame *game) {
    const AssetProject *project = runtime_project(game);
    const char *root = asset_project_root(project);
    Arena arena = {0};
    Buffer recipes = {0};
    // A software driver draws with other pipelines than those of the rehearsal.
    bool found =
        root && !gpu_info(gpu)->software &&
        asset_vfs_read(asset_project_vfs(project),
                       base_path_join(&arena, root, ASSET_PACKED_PIPELINES), &recipes, NULL);
    base_arena_free(&arena);
    if (!found) {
        base_buffer_free(&recipes);
        return NULL;
    }
    WarmUp *warm_up = BASE_NEW(MEMORY_GENERAL, WarmUp);
    *warm_up = (WarmUp){gpu, world_jobs(orr_game_world(game)), recipes};
    warm_up->thread = base_thread_start(compile, warm_up);
    return warm_up;
}

void player_warm_up_finish(WarmUp *warm_up) {
    if (warm_up) {
        base_thread_join(warm_up->thread);
        base_buffer_free(&warm_up->recipes);
        base_free(warm_up);
    }
}

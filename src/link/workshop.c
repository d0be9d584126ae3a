#include "link/workshop.h"

#include "asset/catalog.h"
#include "asset/names.h"
#include "base/disk.h"
#include "base/map.h"
#include "base/system.h"
#include "link/schemas.h"
#include "link/session.h"
#include "platform/file_watch.h"

#include <math.h>

struct LinkWorkshop {
    const char *root;
    void (*wake)(void *user);
    void *user;
    FileWatch *watch;
    Thread *builder, *watcher;
    atomic_bool closing;

    // The builder's own.
    Map watched;       ///< Holds the name of each folder.
    OrrName described; ///< The last module that loaded, and its schemas:
    Buffer schemas;

    Mutex mutex; ///< Guards what follows.
    Condition changed;
    bool due, building;
    BASE_ARRAY(LinkProduct *) products;
};

void link_product_destroy(LinkProduct *product) {
    if (product) {
        link_build_free(&product->build);
        base_buffer_free(&product->schemas);
        base_free(product);
    }
}

static void notify(const LinkWorkshop *workshop) {
    if (workshop->wake) {
        workshop->wake(workshop->user);
    }
}

static bool describe(LinkWorkshop *workshop, LinkProduct *product) {
    LinkBuild *build = &product->build;
    Buffer *schemas = &workshop->schemas;
    if (workshop->described != orr_name(build->module)) {
        workshop->described = 0;
        LinkSessionDesc desc = {workshop->root, build->module, build->preload};
        if (!link_describe(&desc, &workshop->closing, schemas, &product->error)) {
            return false;
        }
        workshop->described = orr_name(build->module);
        // Without this file a scene still opens whole, so failing to write it is no error.
        base_file_write_unsynced(link_schemas_path(&build->arena, workshop->root), schemas->data,
                                 schemas->size, NULL);
    }
    base_buffer_append(&product->schemas, schemas->data, schemas->size);
    return true;
}

/// Returns whether any is new, and so may have changed unseen while it was being read.
static bool watch_folders(LinkWorkshop *workshop, const LinkWords *folders) {
    size_t known = workshop->watched.count;
    BASE_EACH (folder, folders) {
        platform_watch_add(workshop->watch, *folder);
        base_map_put(&workshop->watched, orr_name(*folder), 0);
    }
    return workshop->watched.count > known;
}

static void keep_building(void *user) {
    LinkWorkshop *workshop = user;
    base_mutex_lock(&workshop->mutex);
    while (!atomic_load(&workshop->closing)) {
        if (!workshop->due) {
            base_condition_wait(&workshop->changed, &workshop->mutex);
            continue;
        }
        workshop->due = false;
        workshop->building = true;
        base_mutex_unlock(&workshop->mutex);
        notify(workshop);
        LinkProduct *product = BASE_NEW(MEMORY_EDITOR, LinkProduct);
        product->failed =
            !link_build(workshop->root, &workshop->closing, &product->build, &product->error) ||
            (product->build.module && !describe(workshop, product));
        bool again = watch_folders(workshop, &product->build.folders);
        base_mutex_lock(&workshop->mutex);
        workshop->due |= again;
        workshop->building = false;
        base_array_push(&workshop->products, product);
        notify(workshop);
    }
    base_mutex_unlock(&workshop->mutex);
}

static void keep_watching(void *user) {
    LinkWorkshop *workshop = user;
    IndexArray folders = {0};
    while (platform_watch_wait(workshop->watch, INFINITY, &folders) != FILE_WATCH_STOPPED) {
        link_workshop_request(workshop);
    }
    base_array_free(&folders);
}

static bool is_no_input(const char *name) {
    return asset_name_is_hidden(name) || strcmp(name, "compile_commands.json") == 0;
}

LinkWorkshop *link_workshop_create(const char *root, void (*wake)(void *user), void *user) {
    LinkWorkshop *workshop = BASE_NEW(MEMORY_EDITOR, LinkWorkshop);
    *workshop = (LinkWorkshop){asset_path_keep(root), wake, user,
                               platform_watch_create(is_no_input), .due = true};
    workshop->builder = base_thread_start(keep_building, workshop);
    workshop->watcher = base_thread_start(keep_watching, workshop);
    return workshop;
}

void link_workshop_destroy(LinkWorkshop *workshop) {
    if (!workshop) {
        return;
    }
    atomic_store(&workshop->closing, true);
    link_workshop_request(workshop);
    platform_watch_stop(workshop->watch);
    base_thread_join(workshop->builder);
    base_thread_join(workshop->watcher);
    platform_watch_destroy(workshop->watch);
    BASE_EACH (product, &workshop->products) {
        link_product_destroy(*product);
    }
    base_array_free(&workshop->products);
    base_map_free(&workshop->watched);
    base_buffer_free(&workshop->schemas);
    base_free(workshop);
}

void link_workshop_request(LinkWorkshop *workshop) {
    base_mutex_lock(&workshop->mutex);
    workshop->due = true;
    base_condition_wake_all(&workshop->changed);
    base_mutex_unlock(&workshop->mutex);
}

bool link_workshop_is_busy(LinkWorkshop *workshop) {
    base_mutex_lock(&workshop->mutex);
    bool busy = workshop->due || workshop->building || workshop->products.count;
    base_mutex_unlock(&workshop->mutex);
    return busy;
}

LinkProduct *link_workshop_take(LinkWorkshop *workshop) {
    base_mutex_lock(&workshop->mutex);
    LinkProduct *product = workshop->products.count ? workshop->products.items[0] : NULL;
    if (product) {
        base_array_remove(&workshop->products, 0);
    }
    base_mutex_unlock(&workshop->mutex);
    return product;
}

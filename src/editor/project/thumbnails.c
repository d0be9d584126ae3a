// Requests go in batches down three lanes, each a task, so that a slow model holds up neither
// images nor what is already cached. A batch is short, and the next is made of what shows by then.
#include "editor/project/thumbnails.h"

#include "base/map.h"
#include "editor/panel.h"
#include "editor/project/kinds.h"
#include "editor/project/studio.h"
#include "editor/task.h"
#include "ui/paint.h"

#include <stdlib.h>

enum {
    CACHE_VERSION = 1,
    LARGEST_BATCH = 48, ///< Bounds a frame's uploads.
    MOST_HIDDEN = 256,  ///< Textures that are kept although they don't show.
};
static const double batch_seconds = 0.25;
/// Each batch costs a frame, and a software driver spends more on that than on several pictures.
static const double software_batch_seconds = 1;

typedef enum Stage { STAGE_LOOK_UP, STAGE_SHRINK, STAGE_DRAW, STAGE_DONE } Stage;

typedef struct Entry {
    const char *path;
    Stage stage;
    bool in_batch;
    uint64_t revision; ///< The catalog's, when it was looked up.
    uint64_t digest;   ///< Of the file that the texture or the problem is about.
    GpuTexture texture;
    char *problem;
    uint64_t shown_at; ///< A frame's number.
} Entry;

/// A lane's thread has these to itself.
typedef struct Order {
    Entry *entry; ///< Not for that thread to touch.
    const char *path;
    Stage stage; ///< The one that is next.
    uint64_t digest;
    bool made; ///< The rest replaces what the entry has.
    AssetImage picture;
    char *problem;
} Order;

typedef struct Lane {
    EditorTask task;
    ProjectStudio studio;
    double seconds; ///< After which a batch starts nothing more.
    BASE_ARRAY(Order) orders;
} Lane;

struct ProjectThumbnails {
    Editor *editor;
    AssetProject *project;
    Lane lanes[STAGE_DONE];
    BASE_ARRAY(Entry *) entries;
    Map by_path;
    BASE_ARRAY(Entry *) shown; ///< In this frame.
    uint64_t frame;
    uint64_t revision;
};

// On the lanes' threads

static AssetCacheKey key_of(uint64_t digest) {
    return (AssetCacheKey){"thumbnail", CACHE_VERSION, digest};
}

/// An entry of the cache is a PNG, or is empty for a file that has no picture.
static void look_up(AssetProject *project, Order *order) {
    AssetCatalog *catalog = asset_project_catalog(project);
    uint64_t digest = asset_catalog_digest(catalog, asset_catalog_find(catalog, order->path).id);
    order->stage = STAGE_DONE;
    if (!digest || digest == order->digest) {
        return;
    }
    Buffer png = {0};
    order->made = asset_cache_get(asset_project_cache(project), key_of(digest), &png) &&
                  (!png.size || asset_image_decode(png.data, png.size, &order->picture, NULL));
    order->digest = digest;
    if (!order->made) {
        bool solid = project_kind_has_nodes(project_kind_of_file(order->path));
        order->stage = solid ? STAGE_DRAW : STAGE_SHRINK;
    }
    base_buffer_free(&png);
}

static void make(Lane *lane, Order *order) {
    AssetProject *project = lane->studio.project;
    AssetCatalog *catalog = asset_project_catalog(project);
    OrrAssetId id = asset_catalog_find(catalog, order->path).id;
    OrrError error;
    order->digest = asset_catalog_digest(catalog, id);
    order->made = true;
    if (!project_studio_picture(&lane->studio, order->path, &lane->task.cancelled, &order->picture,
                                &error)) {
        order->problem = base_string_copy(error.message);
    }
    // A null Gpu's picture is blank, and one of a file that changed meanwhile may be of either.
    bool true_likeness = !(order->stage == STAGE_DRAW && lane->studio.null_gpu) &&
                         order->digest == asset_catalog_digest(catalog, id);
    if (!order->problem && true_likeness) {
        Buffer png = {0};
        if (order->picture.pixels) {
            asset_image_encode_png(&order->picture, &png);
        }
        asset_cache_put(asset_project_cache(project), key_of(order->digest), base_buffer_text(&png),
                        png.size);
        base_buffer_free(&png);
    }
    order->stage = STAGE_DONE;
}

static void run_batch(void *user) {
    Lane *lane = user;
    double deadline = base_time_now() + lane->seconds;
    BASE_EACH (order, &lane->orders) {
        if (order->stage == STAGE_LOOK_UP) {
            look_up(lane->studio.project, order);
        } else {
            make(lane, order);
        }
        if (base_time_now() > deadline || atomic_load(&lane->task.cancelled)) {
            break;
        }
    }
}

// On the editor's

static void take_orders(ProjectThumbnails *thumbnails, Lane *lane) {
    Gpu *gpu = editor_gpu(thumbnails->editor);
    BASE_EACH (order, &lane->orders) {
        Entry *entry = order->entry;
        entry->in_batch = false;
        entry->stage = order->stage;
        if (!order->made) {
            continue;
        }
        GpuTextureDesc desc = {order->picture.width, order->picture.height,
                               .levels = GPU_ALL_LEVELS, .pixels = order->picture.pixels};
        gpu_texture_destroy(gpu, entry->texture);
        entry->texture = desc.pixels ? gpu_texture_create(gpu, &desc) : (GpuTexture){0};
        entry->digest = order->digest;
        base_free(entry->problem);
        entry->problem = order->problem;
        asset_image_free(&order->picture);
    }
    lane->orders.count = 0;
}

static void forget(ProjectThumbnails *thumbnails, Entry *entry) {
    base_map_remove(&thumbnails->by_path, (uintptr_t)entry->path);
    gpu_texture_destroy(editor_gpu(thumbnails->editor), entry->texture);
    base_free(entry->problem);
    base_free(entry);
}

/// Those that must stay come first, and then the latest shown.
static int compare_worth(const void *first, const void *second) {
    const Entry *a = *(Entry *const *)first;
    const Entry *b = *(Entry *const *)second;
    if (a->in_batch != b->in_batch) {
        return a->in_batch ? -1 : 1;
    }
    return (a->shown_at < b->shown_at) - (a->shown_at > b->shown_at);
}

static void trim(ProjectThumbnails *thumbnails) {
    size_t most = thumbnails->shown.count + MOST_HIDDEN;
    _Static_assert(MOST_HIDDEN > STAGE_DONE * LARGEST_BATCH, "what is in a batch is never trimmed");
    if (thumbnails->entries.count > most) {
        qsort((void *)thumbnails->entries.items, thumbnails->entries.count, sizeof(Entry *),
              compare_worth);
    }
    while (thumbnails->entries.count > most) {
        forget(thumbnails, base_array_pop(&thumbnails->entries));
    }
}

ProjectThumbnails *project_thumbnails_create(Editor *editor, AssetProject *project) {
    ProjectThumbnails *thumbnails = BASE_NEW(MEMORY_EDITOR, ProjectThumbnails);
    thumbnails->editor = editor;
    thumbnails->project = project;
    for (size_t i = 0; i < STAGE_DONE; i++) {
        thumbnails->lanes[i].studio = (ProjectStudio){project, editor_has_null_gpu(editor)};
        thumbnails->lanes[i].seconds =
            gpu_info(editor_gpu(editor))->software ? software_batch_seconds : batch_seconds;
    }
    return thumbnails;
}

void project_thumbnails_destroy(ProjectThumbnails *thumbnails) {
    if (!thumbnails) {
        return;
    }
    for (size_t i = 0; i < STAGE_DONE; i++) {
        Lane *lane = &thumbnails->lanes[i];
        editor_task_cancel(&lane->task);
        take_orders(thumbnails, lane);
        project_studio_free(&lane->studio);
        base_array_free(&lane->orders);
    }
    BASE_EACH (entry, &thumbnails->entries) {
        forget(thumbnails, *entry);
    }
    base_array_free(&thumbnails->entries);
    base_array_free(&thumbnails->shown);
    base_map_free(&thumbnails->by_path);
    base_free(thumbnails);
}

void project_thumbnails_begin(ProjectThumbnails *thumbnails) {
    for (size_t i = 0; i < STAGE_DONE; i++) {
        if (editor_task_collect(&thumbnails->lanes[i].task)) {
            take_orders(thumbnails, &thumbnails->lanes[i]);
        }
    }
    trim(thumbnails);
    thumbnails->shown.count = 0;
    thumbnails->frame++;
    thumbnails->revision = asset_catalog_revision(asset_project_catalog(thumbnails->project));
}

static Entry *find_or_add(ProjectThumbnails *thumbnails, const char *path) {
    const uint64_t *known = base_map_find(&thumbnails->by_path, (uintptr_t)path);
    if (known) {
        return (Entry *)(uintptr_t)*known;
    }
    Entry *entry = BASE_NEW(MEMORY_EDITOR, Entry);
    entry->path = path;
    base_array_push(&thumbnails->entries, entry);
    base_map_put(&thumbnails->by_path, (uintptr_t)path, (uintptr_t)entry);
    return entry;
}

ProjectThumbnail project_thumbnail(ProjectThumbnails *thumbnails, const char *path) {
    ProjectKind kind = project_kind_of_file(path);
    if (!project_kind_has_nodes(kind) && kind != PROJECT_IMAGE && kind != PROJECT_SOUND) {
        return (ProjectThumbnail){0};
    }
    Entry *entry = find_or_add(thumbnails, path);
    if (entry->shown_at != thumbnails->frame) {
        entry->shown_at = thumbnails->frame;
        base_array_push(&thumbnails->shown, entry);
    }
    if (entry->stage == STAGE_DONE && entry->revision != thumbnails->revision) {
        entry->stage = STAGE_LOOK_UP;
    }
    return (ProjectThumbnail){entry->texture, entry->problem};
}

void project_thumbnails_end(ProjectThumbnails *thumbnails) {
    size_t to_make = 0;
    BASE_EACH (each, &thumbnails->shown) {
        Entry *entry = *each;
        to_make += entry->stage == STAGE_SHRINK || entry->stage == STAGE_DRAW;
        Lane *lane = entry->stage == STAGE_DONE ? NULL : &thumbnails->lanes[entry->stage];
        if (lane && !lane->task.busy && lane->orders.count < LARGEST_BATCH) {
            entry->in_batch = true;
            entry->revision =
                entry->stage == STAGE_LOOK_UP ? thumbnails->revision : entry->revision;
            base_array_push(&lane->orders,
                            (Order){entry, entry->path, entry->stage, entry->digest});
        }
    }
    for (size_t i = 0; i < STAGE_DONE; i++) {
        Lane *lane = &thumbnails->lanes[i];
        if (!lane->task.busy && lane->orders.count) {
            editor_task_start(&lane->task, thumbnails->editor, run_batch, lane);
        }
    }
    if (to_make) {
        size_t total = thumbnails->shown.count;
        editor_report_progress(thumbnails->editor, "Making thumbnails", total - to_make, total);
    }
}

const char *project_thumbnail_draw(Editor *editor, UiRect rect, const char *path,
                                   ProjectThumbnail thumbnail) {
    Ui *ui = editor_ui(editor);
    ProjectKind kind = project_kind_of_file(path);
    if (!thumbnail.texture.id) {
        ProjectLook look = project_look(kind);
        ui_draw_icon(ui, ui_rect_center(rect), thumbnail.problem ? "alert" : look.icon,
                     floorf(fminf(rect.height / 2, 48)),
                     thumbnail.problem ? UI_COLOR_ERROR : ui_color_fade(look.color, 0.7f));
        return thumbnail.problem ? "broken" : "icon";
    }
    GpuTextureDesc desc = gpu_texture_desc(editor_gpu(editor), thumbnail.texture);
    float width = (float)desc.width, height = (float)desc.height;
    float scale = fminf(rect.width / width, rect.height / height);
    rect = ui_rect_inset(rect, floorf((rect.width - width * scale) / 2),
                         floorf((rect.height - height * scale) / 2));
    if (kind == PROJECT_IMAGE) {
        ui_draw_checkers(ui, rect);
    }
    ui_draw_image(ui, rect, thumbnail.texture);
    return "picture";
}

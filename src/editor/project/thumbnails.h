/// Pictures of a project's files, made only when they are asked for, on other threads, and kept in
/// the derived-data cache.
#pragma once

#include "asset/project.h"
#include "editor/editor.h"

typedef struct ProjectThumbnails ProjectThumbnails;

typedef struct ProjectThumbnail {
    GpuTexture texture;  ///< None until it is made, or if the file has no picture.
    const char *problem; ///< Why the file can't be read, or NULL. Lasts until the next update.
} ProjectThumbnail;

/// The project must outlive it.
ProjectThumbnails *project_thumbnails_create(Editor *editor, AssetProject *project);
/// Accepts NULL.
void project_thumbnails_destroy(ProjectThumbnails *thumbnails);

/// Before a frame's requests: takes in what has been made.
void project_thumbnails_begin(ProjectThumbnails *thumbnails);
/// `path` is interned. Ask on each frame that shows it, and it follows changes to the file.
ProjectThumbnail project_thumbnail(ProjectThumbnails *thumbnails, const char *path);
/// After them: starts on those that are wanting.
void project_thumbnails_end(ProjectThumbnails *thumbnails);

/// Fits a file's picture in the rectangle, or else the icon of its kind. Returns which it is:
/// "picture", "icon" or "broken".
const char *project_thumbnail_draw(Editor *editor, UiRect rect, const char *path,
                                   ProjectThumbnail thumbnail);

/// Importing models off the main thread, and asking about the textures that they can't find.
#pragma once

#include "base/map.h"
#include "edit/command.h"
#include "editor/project/thumbnails.h"
#include "editor/task.h"
#include "ui/list.h"

/// A texture that a model names, and that isn't there. The text is interned.
typedef struct LostTexture {
    const char *model, *name;
    BASE_ARRAY(const char *) candidates; ///< Likeliest first.
} LostTexture;

typedef BASE_ARRAY(LostTexture) LostTextureArray;
typedef struct Errand Errand;

typedef struct Imports {
    BASE_ARRAY(Errand *) errands; ///< The first is the task's.
    EditorTask task;
    Map prepared;      ///< The digests of changed prefabs that have had an errand.
    uint64_t revision; ///< The catalog's, when those were last looked for.

    LostTextureArray lost; ///< The dialog is about the first.
    LostTextureArray put_off;
    ProjectThumbnails *thumbnails;
    size_t choice;
    UiList list;
    OrrError error;
} Imports;

void shell_imports_update(Editor *editor);
/// Starts importing the scene's prefabs that have changed on disk. Returns whether the document
/// can now take up changes with no import to wait for.
bool shell_imports_prepare_reloads(Editor *editor);
/// Drops every import. Call it, and shell_textures_forget, before the document closes.
void shell_imports_cancel(Editor *editor);
/// Looks for lost textures in a file that has been opened, if it is one that was imported.
void shell_imports_check(Editor *editor, const char *path);

/// Takes it over, and asks about it unless that has been done.
void shell_texture_ask(Editor *editor, LostTexture *texture, bool again);
void shell_texture_dialog(Editor *editor);
void shell_textures_forget(Editor *editor);

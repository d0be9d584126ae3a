/// Keeps a document's images the same as their files. That is no edit: it makes no undo step, and
/// the scene's file has no need to be saved. For edit/ alone.
#pragma once

#include "edit/document.h"

typedef struct EditImages EditImages;

EditImages *edit_images_create(void);
void edit_images_destroy(EditImages *images);
/// Takes up the versions that the loader has, and starts following files that are new.
void edit_images_update(EditImages *images, EditDocument *document);
/// Replaces the outdated versions that undoing has brought back.
void edit_images_catch_up(EditImages *images, EditDocument *document);

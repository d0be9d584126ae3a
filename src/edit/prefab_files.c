/// Writing files other than the document's own.
#include "base/disk.h"
#include "edit/action.h"
#include "gltf/container.h"

bool edit_export(EditDocument *document, const char *path, OrrError *error) {
    BASE_ASSERT(path);
    FileInfo info = base_file_info(path);
    if (document->path && info.exists &&
        base_file_same_version(info, base_file_info(document->path))) {
        return orr_fail(error, "%s: is the scene's own file, so export to another", path);
    }
    bool done = gltf_check_replaceable(path, error) &&
                prefab_export(document->file, document->world, document->project, path, error);
    scene_transforms_update(document->transforms);
    return done;
}

bool edit_write_file(const EditAction *action, const char *from, const char *path, uint64_t seed,
                     bool (*run)(EditAction *action), void *user) {
    EditDocumentDesc desc = {.path = from,
                             .registry = orr_world_registry(action->world),
                             .jobs = world_jobs(action->world),
                             .project = action->document->project,
                             .seed = seed};
    EditDocument *other = edit_document_open(&desc, action->error);
    bool done = other &&
                edit_perform(other, &(EditCommand){.value = user}, &(EditOperation){.run = run},
                             action->error) &&
                edit_document_save(other, path, false, action->error);
    edit_document_close(other);
    return done;
}

/// The user's own copy of the sample project, since playing it writes a build beside its code.
#include "asset/files.h"
#include "base/path.h"
#include "editor/launcher/launcher.h"
#include "editor/shell/shell.h"
#include "link/schemas.h"

typedef BASE_ARRAY(const char *) Names;

typedef struct SampleCopy {
    Arena arena;
    const char *from, *to;
    Names files; ///< From the root of either.
} SampleCopy;

static bool list_files(SampleCopy *copy, OrrError *error) {
    Arena *arena = &copy->arena;
    Names folders = {0};
    base_array_push(&folders, ".");
    bool listed = true;
    while (listed && folders.count) {
        const char *folder = base_array_pop(&folders);
        FolderListing listing;
        listed =
            base_folder_list(arena, base_path_join(arena, copy->from, folder), &listing, error);
        for (size_t i = 0; listed && i < listing.count; i++) {
            const FolderEntry *entry = &listing.entries[i];
            const char *name = base_path_join(arena, folder, entry->name);
            if (!entry->info.is_folder) {
                base_array_push(&copy->files, name);
            } else if (!asset_name_is_hidden(entry->name)) {
                base_array_push(&folders, name);
            }
        }
    }
    base_array_free(&folders);
    return listed;
}

static bool has_changed_since(SampleCopy *copy, const char *root, int64_t time) {
    BASE_EACH (name, &copy->files) {
        if (base_file_info(base_path_join(&copy->arena, root, *name)).modified > time) {
            return true;
        }
    }
    return false;
}

static bool copy_file(Arena *arena, const char *from, const char *to, OrrError *error) {
    Buffer contents = {0};
    bool copied = base_file_read(from, &contents, error) &&
                  base_folder_create(base_path_folder(arena, to), error) &&
                  base_file_write(to, contents.data, contents.size, error);
    base_buffer_free(&contents);
    return copied;
}

static bool copy_files(SampleCopy *copy, bool replace, OrrError *error) {
    Arena *arena = &copy->arena;
    BASE_EACH (name, &copy->files) {
        const char *to = base_path_join(arena, copy->to, *name);
        if ((replace || !base_file_info(to).exists) &&
            !copy_file(arena, base_path_join(arena, copy->from, *name), to, error)) {
            return false;
        }
    }
    // Only a cache, but with it the game's components are known before the first build.
    copy_file(arena, link_schemas_path(arena, copy->from), link_schemas_path(arena, copy->to),
              NULL);
    return true;
}

/// A newer sample replaces a copy only if that is untouched. A file beside it dates the copying.
static bool bring_up_to_date(SampleCopy *copy, OrrError *error) {
    const char *stamp = base_arena_format(&copy->arena, "%s.copied", copy->to);
    FileInfo copied = base_file_info(stamp);
    bool is_whole =
        base_file_info(base_path_join(&copy->arena, copy->to, ASSET_PROJECT_FILE)).exists;
    bool is_touched = has_changed_since(copy, copy->to, copied.modified);
    if (is_touched) {
        return copied.exists ||
               copy_files(copy, false, error); // The copying may have been cut short.
    }
    return (is_whole && !has_changed_since(copy, copy->from, copied.modified)) ||
           (copy_files(copy, true, error) && base_file_write(stamp, "", 0, error));
}

void launcher_open_sample(Editor *editor) {
    SampleCopy copy = {.from = editor->sample};
    copy.to = base_arena_format(&copy.arena, "%s/samples/%s",
                                base_path_user(&copy.arena, USER_STATE), base_path_name(copy.from));
    copy.to = base_path_absolute(&copy.arena, copy.to);
    OrrError error;
    if (list_files(&copy, &error) && bring_up_to_date(&copy, &error)) {
        play_code_trust_folder(editor, copy.to); // Its code came with the editor.
        editor_open(editor, copy.to);
    } else {
        shell_alert(editor, "The Sample Can't Be Copied", error.message);
    }
    base_array_free(&copy.files);
    base_arena_free(&copy.arena);
}

/// The user's own copy of the sample project, since playing it writes a build beside its code.
#include "asset/project.h"
#include "base/path.h"
#include "editor/launcher/launcher.h"
#include "editor/shell/shell.h"
#include "link/starter.h"

typedef struct SampleCopy {
    Arena arena;
    const char *from, *to;
    LinkWords files; ///< From the root of either.
} SampleCopy;

static bool has_changed_since(SampleCopy *copy, const char *root, int64_t time) {
    BASE_EACH (name, &copy->files) {
        if (base_file_info(base_path_join(&copy->arena, root, *name)).modified > time) {
            return true;
        }
    }
    return false;
}

static bool copy_missing(SampleCopy *copy, OrrError *error) {
    LinkWords missing = {0};
    BASE_EACH (name, &copy->files) {
        if (!base_file_info(base_path_join(&copy->arena, copy->to, *name)).exists) {
            base_array_push(&missing, *name);
        }
    }
    bool copied = link_sample_copy(copy->from, &missing, copy->to, error);
    base_array_free(&missing);
    return copied;
}

/// A newer sample replaces a copy only if that is untouched. A file beside it dates the copying.
static bool bring_up_to_date(SampleCopy *copy, OrrError *error) {
    const char *stamp = base_arena_format(&copy->arena, "%s.copied", copy->to);
    FileInfo copied = base_file_info(stamp);
    bool is_whole =
        base_file_info(base_path_join(&copy->arena, copy->to, ASSET_PROJECT_FILE)).exists;
    bool is_touched = has_changed_since(copy, copy->to, copied.modified);
    if (is_touched) {
        return copied.exists || copy_missing(copy, error); // The copying may have been cut short.
    }
    return (is_whole && !has_changed_since(copy, copy->from, copied.modified)) ||
           (link_sample_copy(copy->from, &copy->files, copy->to, error) &&
            base_file_write(stamp, "", 0, error));
}

void launcher_open_sample(Editor *editor) {
    SampleCopy copy = {.from = editor->sample};
    copy.to = base_arena_format(&copy.arena, "%s/samples/%s",
                                base_path_user(&copy.arena, USER_STATE), base_path_name(copy.from));
    copy.to = base_path_absolute(&copy.arena, copy.to);
    OrrError error;
    if (link_sample_list(&copy.arena, copy.from, &copy.files, &error) &&
        bring_up_to_date(&copy, &error)) {
        play_code_trust_folder(editor, copy.to); // Its code came with the editor.
        editor_open(editor, copy.to);
    } else {
        shell_alert(editor, "The Sample Can't Be Copied", error.message);
    }
    base_array_free(&copy.files);
    base_arena_free(&copy.arena);
}

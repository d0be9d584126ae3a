/// Offering back the work of an editor that didn't close.

#include "base/log.h"
#include "base/path.h"
#include "editor/shell/shell.h"

static const char title[] = "Recover Unsaved Work";

static bool is_building(const Editor *editor) {
    const PlayCode *code = &editor->play.code;
    return code->root != asset_project_root(editor_project(editor)) || code->schemas_due ||
           (code->workshop && link_workshop_is_busy(code->workshop));
}

static bool answer_wait(Editor *editor, const Answer *answer) {
    (void)answer;
    editor->loading.awaits_build = false;
    return true;
}

static void replay(Editor *editor) {
    OrrError error;
    if (edit_recovery_apply(editor->document, &editor->loading.offer, &error)) {
        editor_notify(editor, NOTICE_SUCCESS, "Your work is back. Save to keep it.");
    } else {
        shell_alert(editor, "The Work Can't Be Recovered", error.message);
    }
}

static const char *lack(Editor *editor) {
    return edit_recovery_lack(ui_arena(editor->ui), editor->document, &editor->loading.offer);
}

void shell_recover(Editor *editor) {
    if (is_building(editor) && lack(editor)) {
        editor->loading.awaits_build = true;
        shell_ask(editor, &(Question){title, {"Cancel"}, answer_wait},
                  "This work uses the game's components. Waiting for its code to build…");
    } else {
        replay(editor);
    }
}

void shell_recovery_update(Editor *editor) {
    if (!editor->loading.awaits_build) {
        return;
    }
    if (is_building(editor)) {
        ui_request_frame(editor->ui, 0.1);
        return;
    }
    shell_questions_dismiss(editor);
    replay(editor);
}

static void discard(Editor *editor) {
    OrrError error;
    if (edit_recovery_discard(&editor->loading.offer, &error)) {
        shell_offer_recovery(editor);
    } else {
        base_log(LOG_ERROR, "%s", error.message);
    }
}

static bool answer_recover(Editor *editor, const Answer *answer) {
    const EditRecovery *offer = &editor->loading.offer;
    if (answer->button == 0 && edit_document_path(editor->document)) {
        shell_recover(editor);
    } else if (answer->button == 0) {
        // The journal is of another scene than the one that the editor started with.
        shell_depart(editor, TO_RECOVERY, offer->source);
    } else if (answer->button == 1) {
        discard(editor);
    }
    return true;
}

static bool answer_stale(Editor *editor, const Answer *answer) {
    if (answer->button == 1) {
        discard(editor);
    }
    return true;
}

static const EditRecovery *newest(Editor *editor) {
    Arena *arena = &editor->loading.offer_arena;
    base_arena_reset(arena);
    const char *path = edit_document_path(editor->document);
    EditRecovery *found = NULL;
    const EditRecovery *best = edit_recovery_find(arena, path, &found) ? found : NULL;
    if (best && edit_recovery_was_saved(editor->document, best) &&
        edit_recovery_discard(best, NULL)) {
        return newest(editor);
    }
    for (size_t i = 0; !path && i < editor->recent.count; i++) {
        if (edit_recovery_find(arena, editor->recent.items[i], &found) && !found->base_changed &&
            (!best || found->modified > best->modified)) {
            best = found;
        }
    }
    return best;
}

void shell_offer_recovery(Editor *editor) {
    const EditRecovery *offer = editor->journal ? newest(editor) : NULL;
    if (!offer) {
        return;
    }
    editor->loading.offer = *offer;
    Arena *arena = &editor->loading.offer_arena;
    const char *story =
        base_arena_format(arena, "Orrery closed without saving %zu %s to %s, the last at %s.",
                          offer->step_count, offer->step_count == 1 ? "change" : "changes",
                          offer->path ? base_path_name(offer->path) : "an untitled scene",
                          shell_date_text(editor->ui, offer->modified));
    if (offer->base_changed) {
        shell_ask(editor, &(Question){title, {"Not Now", "Discard"}, answer_stale},
                  "%s\n\nThe file has changed since, so they no longer fit it. To recover them, "
                  "put the earlier version back and open that.",
                  story);
    } else {
        shell_ask(editor, &(Question){title, {"Recover", "Discard", "Not Now"}, answer_recover},
                  "%s", story);
    }
}

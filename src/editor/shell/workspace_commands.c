/// The Workspace menu: its rows, and the questions that they ask.

#include "editor/shell/shell.h"
#include "script/script.h"
#include "ui/popup.h"

#include <string.h>

static bool is_users_own(const ScriptCall *call) {
    return !shell_workspace_is_built_in(call->row->user);
}

static bool run_switch(const ScriptCall *call) {
    return shell_workspace_switch(call->row->user, call->arguments[0], call->error);
}

static void complete_name(const ScriptCall *call, ScriptCompletions *completions) {
    const Editor *editor = call->row->user;
    BASE_EACH (workspace, &editor->workspaces.all) {
        script_offer(completions, workspace->name);
    }
}

static bool run_cycle(const ScriptCall *call) {
    Editor *editor = call->row->user;
    size_t count = editor->workspaces.all.count;
    size_t index = (editor->workspaces.current + count + call->row->variant) % count;
    return shell_workspace_switch(editor, editor->workspaces.all.items[index].name, call->error);
}

static bool run_reset(const ScriptCall *call) {
    shell_workspace_reset(call->row->user);
    return true;
}

static bool run_save(const ScriptCall *call) {
    Editor *editor = call->row->user;
    return shell_workspace_save_as(editor, shell_workspace_name(editor), call->error);
}

static bool answer_save_as(Editor *editor, const Answer *answer) {
    return answer->button != 0 || shell_workspace_save_as(editor, answer->name, answer->error);
}

static bool run_save_as(const ScriptCall *call) {
    if (call->argument_count) {
        return shell_workspace_save_as(call->row->user, call->arguments[0], call->error);
    }
    shell_ask(call->row->user,
              &(Question){"Save Workspace", {"Save", "Cancel"}, answer_save_as, ""},
              "Name this arrangement of panels.");
    return true;
}

static bool answer_rename(Editor *editor, const Answer *answer) {
    return answer->button != 0 || shell_workspace_rename(editor, answer->name, answer->error);
}

static bool run_rename(const ScriptCall *call) {
    Editor *editor = call->row->user;
    if (call->argument_count) {
        return shell_workspace_rename(editor, call->arguments[0], call->error);
    }
    const char *name = shell_workspace_name(editor);
    shell_ask(editor, &(Question){"Rename Workspace", {"Rename", "Cancel"}, answer_rename, name},
              "Give \"%s\" a new name.", name);
    return true;
}

static bool answer_delete(Editor *editor, const Answer *answer) {
    return answer->button != 0 || shell_workspace_delete(editor, answer->error);
}

static bool run_delete(const ScriptCall *call) {
    Editor *editor = call->row->user;
    if (!call->interactive) {
        return shell_workspace_delete(editor, call->error);
    }
    shell_ask(editor, &(Question){"Delete Workspace", {"Delete", "Cancel"}, answer_delete},
              "Delete the workspace \"%s\"? This can't be undone.", shell_workspace_name(editor));
    return true;
}

static const char menu[] = "Window/Workspace";

static const ScriptRow rows[] = {
    {"workspace", .usage = "NAME", .help = "Switch to a workspace", .run = run_switch,
     .complete = complete_name},
    {"next-workspace", "Next Workspace", menu, 300, "arrow-right", "Ctrl+Page Down",
     .help = "Switch to the next workspace", .run = run_cycle, .variant = 1},
    {"previous-workspace", "Previous Workspace", menu, 301, "arrow-left", "Ctrl+Page Up",
     .help = "Switch to the previous workspace", .run = run_cycle, .variant = -1},
    {"save-workspace", "Save Workspace", menu, 400, "content-save",
     .help = "Make this the arrangement that a reset goes back to", .run = run_save,
     .enabled = is_users_own},
    {"save-workspace-as", "Save Workspace As…", menu, 401, "plus", .usage = "[NAME]",
     .help = "Keep this arrangement of panels as a new workspace", .run = run_save_as},
    {"rename-workspace", "Rename Workspace…", menu, 402, "pencil", .usage = "[NAME]",
     .help = "Rename this workspace, unless it is built in", .run = run_rename,
     .enabled = is_users_own},
    {"delete-workspace", "Delete Workspace…", menu, 403, "delete",
     .help = "Delete this workspace, unless it is built in", .run = run_delete,
     .enabled = is_users_own},
    {"reset-workspace", "Reset Workspace", menu, 404, "backup-restore",
     .help = "Put the panels back as this workspace was saved", .run = run_reset},
};

void shell_add_workspace_commands(Editor *editor) {
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}

void shell_workspace_menu_items(Editor *editor) {
    BASE_EACH (workspace, &editor->workspaces.all) {
        bool checked = strcmp(workspace->name, shell_workspace_name(editor)) == 0;
        if (ui_menu_item(editor->ui, workspace->name, (UiMenuItem){.checked = checked})) {
            shell_workspace_switch(editor, workspace->name, NULL);
        }
    }
}

/// The project's code: consent to it, its builds, and its components in the document.
#include "base/disk.h"
#include "base/hash.h"
#include "edit/schemas.h"
#include "editor/shell/config.h"
#include "editor/shell/shell.h"

#include <inttypes.h>

/// It is the user's file and not the project's, so that no project can vouch for itself.
static const char trust_file[] = "trusted.json";

/// Tells a folder from another that is later put at the same path.
static const char *identify(Arena *arena, const char *root) {
    uint64_t identity = base_file_identity(root);
    return base_arena_format(arena, "%016" PRIx64,
                             identity ? identity : base_file_info(root).inode);
}

static bool is_trusted(Editor *editor, const char *root) {
    Arena arena = {0};
    const JsonValue *folders =
        base_json_get(shell_config_load(editor, &arena, trust_file), "folders");
    const char *known = base_json_string(base_json_get(folders, root), "");
    bool trusted = strcmp(known, identify(&arena, root)) == 0;
    base_arena_free(&arena);
    return trusted;
}

static void open_workshop(Editor *editor) {
    PlayCode *code = &editor->play.code;
    code->offered = false;
    code->workshop = link_workshop_create(code->root, shell_wake, editor);
}

void play_code_trust_folder(Editor *editor, const char *root) {
    if (is_trusted(editor, root)) {
        return;
    }
    Arena arena = {0};
    JsonValue *json = shell_config_load(editor, &arena, trust_file);
    base_json_set(&arena, base_json_ensure(&arena, json, "folders", JSON_OBJECT), root,
                  base_json_new_string(&arena, identify(&arena, root)));
    shell_config_save(editor, &arena, trust_file, json);
    base_arena_free(&arena);
}

void play_code_trust(Editor *editor) {
    PlayCode *code = &editor->play.code;
    if (code->root && !code->workshop) {
        play_code_trust_folder(editor, code->root);
        open_workshop(editor);
    }
}

bool play_code_needs_trust(const PlayCode *code) {
    return code->root && !code->workshop && link_project_has_code(code->root);
}

void play_code_ask_for_trust(Editor *editor, const char *action,
                             bool (*answer)(Editor *editor, const Answer *answer)) {
    shell_ask(editor, &(Question){"Trust This Project?", {"Cancel", action}, answer},
              "Building or playing %s runs its code on this computer, with access to all your "
              "files. Orrery remembers the answer for this folder.",
              editor->play.code.root);
}

void play_code_request(PlayCode *code) {
    if (code->workshop) {
        code->reported = 0;
        link_workshop_request(code->workshop);
    }
}

void play_code_close(PlayCode *code) {
    link_workshop_destroy(code->workshop);
    link_product_destroy(code->product);
    *code = (PlayCode){0};
}

static const char *diagnostic_text(Ui *ui, const LinkDiagnostic *diagnostic) {
    if (!diagnostic->file) {
        return diagnostic->message;
    }
    const char *column = diagnostic->column ? ui_format(ui, ":%u", diagnostic->column) : "";
    return ui_format(ui, "%s:%u%s: %s", diagnostic->file, diagnostic->line, column,
                     diagnostic->message);
}

/// The console gets them all, and the user one notification.
static void report(Editor *editor, const LinkProduct *product) {
    const char *first_error = NULL;
    BASE_EACH (diagnostic, &product->build.diagnostics) {
        const char *text = diagnostic_text(editor->ui, diagnostic);
        console_log_add(&editor->log, diagnostic->level, text);
        first_error = !first_error && diagnostic->level == LOG_ERROR ? text : first_error;
    }
    if (product->failed && first_error) {
        editor_notify(editor, NOTICE_ERROR, "The game's code doesn't build. %s", first_error);
    } else if (product->failed) {
        const Buffer *output = &product->build.output;
        editor_notify(editor, NOTICE_ERROR, "Build failed: %s%s%s", product->error.message,
                      output->size ? "\n" : "", base_buffer_text(output));
    }
}

static void take_product(Editor *editor, LinkProduct *product) {
    PlayCode *code = &editor->play.code;
    // Saving any file beside the code builds it again, which is no reason to repeat a failure.
    const char *message = product->error.message;
    uint64_t digest = base_hash(base_buffer_text(&product->build.output),
                                product->build.output.size, base_hash(message, strlen(message), 0));
    if (!product->failed || digest != code->reported) {
        report(editor, product);
    }
    code->reported = digest;
    code->broken = product->failed;
    if (code->asked && !product->failed) {
        editor_notify(editor, NOTICE_SUCCESS, "The game's code is built");
    }
    code->asked = false;
    if (product->failed) {
        link_product_destroy(product);
        return;
    }
    link_product_destroy(code->product);
    code->product = product;
    code->schemas_due = product->schemas.size;
}

static void update_schemas(Editor *editor) {
    OrrError error;
    const char *schemas = base_buffer_text(&editor->play.code.product->schemas);
    if (!edit_schemas_update(editor->document, schemas, &error)) {
        base_log(LOG_ERROR, "The game's components can't be shown: %s", error.message);
    }
}

void play_code_update(Editor *editor) {
    PlayCode *code = &editor->play.code;
    const char *root = asset_project_root(editor_project(editor));
    if (root != code->root) {
        play_code_close(code);
        code->root = root;
        if (root && is_trusted(editor, root)) {
            open_workshop(editor);
        }
        code->offered = play_code_needs_trust(code);
    }
    for (LinkProduct *product; code->workshop && (product = link_workshop_take(code->workshop));) {
        take_product(editor, product);
    }
    if (code->workshop && link_workshop_is_busy(code->workshop)) {
        editor_report_progress(editor, "Building the game's code", 0, 0);
    }
    // During play the document is left exactly as it is.
    if (code->schemas_due && !editor->play.document) {
        code->schemas_due = false;
        if (edit_schemas_differ(editor->document, base_buffer_text(&code->product->schemas))) {
            play_switch(editor, editor->document, editor->renderer, update_schemas);
        }
    }
}

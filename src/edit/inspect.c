#include "edit/inspect.h"

#include "base/log.h"
#include "base/path.h"
#include "edit/verb.h"
#include "inspect/search.h"
#include "inspect/typing.h"

#include <string.h>

InspectModel *edit_document_model(EditDocument *document) {
    if (!document->model) {
        Arena arena = {0};
        const char *root = asset_project_root(document->project);
        document->model = inspect_model_create(
            document->world, root ? base_path_join(&arena, root, INSPECT_FILE) : NULL);
        base_arena_free(&arena);
    }
    inspect_model_update(document->model);
    return document->model;
}

void edit_find(EditDocument *document, const char *query, bool counts, const ScriptCall *call) {
    InspectModel *model = edit_document_model(document);
    InspectSearch *search = inspect_search_create(model);
    inspect_search_set_query(search, query);
    inspect_search_update(search);
    const char *problems[] = {inspect_file_problem(model), inspect_search_problem(search)};
    for (size_t i = 0; i < ORR_COUNT(problems); i++) {
        if (problems[i]) {
            base_log(LOG_WARNING, "%s", problems[i]);
        }
    }
    size_t limit;
    if (counts) {
        base_buffer_format(call->output, "%zu\n", inspect_search_count(search));
    } else if (inspect_search_count(search)) {
        edit_path_print_tree(document->world, scene_active(document->world),
                             inspect_search_flags(search, &limit), call);
    }
    inspect_search_destroy(search);
}

/// The query's quotes are its own, unless they are just there to make one word of several terms.
static const char *query_of(const ScriptCall *call, Arena *arena) {
    const char *word = call->arguments[0];
    bool is_wrapped = call->argument_count == 1 && call->text[0] == '"' &&
                      (strpbrk(word, ":<>=\"") || strstr(word, " -") || word[0] == '-');
    return is_wrapped ? word : base_arena_copy(arena, call->text, call->text_size);
}

static bool run_find(const ScriptCall *call) {
    Arena arena = {0};
    edit_find(call->context, query_of(call, &arena), false, call);
    base_arena_free(&arena);
    return true;
}

static void complete_find(const ScriptCall *call, ScriptCompletions *completions) {
    InspectOffers offers = inspect_complete(edit_document_model(call->context), completions->prefix,
                                            SIZE_MAX, &completions->arena);
    for (size_t i = 0; offers.start == 0 && i < offers.count; i++) {
        // As they are, since their quotes are already those of the script language.
        if (strncmp(offers.items[i].text, completions->prefix, strlen(completions->prefix)) == 0) {
            base_array_push(&completions->candidates, offers.items[i].text);
        }
    }
}

void edit_register_find(ScriptTable *table) {
    static const ScriptRow row = {
        "find", .usage = "QUERY...", .run = run_find, .complete = complete_find,
        .help = "Prints the path of each node that matches, as in \"find has:light -arch:lamp\"."};
    script_table_add(table, &row, 1, NULL);
}

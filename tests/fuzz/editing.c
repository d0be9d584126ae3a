/// What reaches a document: scripts, queries, the clipboard and journals.
#include "base/file.h"
#include "base/hash.h"
#include "base/json_text.h"
#include "edit/inspect.h"
#include "edit/journal.h"
#include "edit/recovery.h"
#include "edit/verbs.h"
#include "fuzz/fuzz.h"
#include "gltf/fixture.h"
#include "inspect/search.h"
#include "inspect/typing.h"
#include "script/script.h"

#include <stdlib.h>

const char *const fuzz_scripts[] = {
    "create /crate cube; create /crate/lamp spot-light; pose . 1,2,3 turn=45 size=2\n"
    "set . light.color 1 0.5 0; create /eye camera; add /crate collider; add /crate rigid_body\n"
    "set /crate extras.json \"{\\\"a\\\": 3}\"; duplicate /crate; group /crate /eye\n"
    "undo; copy /crate; paste /eye; reparent /eye /crate; get /crate transform; tree",

    "create /house; brush /house/wall box add; set . transform.scale 4 3 0.5\n"
    "brush /house/door box subtract; push-face /house/door bottom 1\n"
    "clip /house/wall 0 1 0 1 1 0; surface /house/wall front,back scale 2 2",

    "create /door plane; create-clip Open /door; key Open 0 /door transform.translation\n"
    "key Open 1 /door transform.translation 0 2 0; move-keys Open 0.5 0:1; keys Open all\n"
    "key-vertices Open 1 /door 0 1 0 2; add / sky; create /fire particles\n"
    "create /menu menu; create /menu/go button; create /menu/name text-box",

    "instantiate prop.gltf /a; set /a/hip transform.scale 2 2 2; delete /a/left\n"
    "create /a/hip/hat; duplicate /a; revert /a.001/hip; begin both; rename /a b; end; hash",

    "terrain-create /land flat samples=65 size=32; terrain-raise /land 4 2 0,0 3,1\n"
    "terrain-paint /land 3 2 1 0,0; terrain-cut /land 1 5,5; terrain-height /land 1,1",
    NULL,
};

const OrrRegistry *fuzz_registry(void) {
    static OrrRegistry *registry;
    if (!registry) {
        registry = world_registry_create();
        scene_register(registry);
        gltf_register(registry);
    }
    return registry;
}

void fuzz_write_assets(void) {
    if (!base_file_info("prop.gltf").exists) {
        fixture_write_rich("work/prop.gltf", false);
    }
}

static const ScriptTable *verbs(void) {
    static ScriptTable *table;
    if (!table) {
        table = script_table_create();
        edit_register_verbs(table);
    }
    return table;
}

static bool run(EditDocument *document, const char *text, size_t size, OrrError *error) {
    return script_run(&(ScriptDesc){verbs(), document, "script"}, text, size, error);
}

static EditDocument *make_document(EditDocumentDesc desc, const char *script) {
    OrrError error;
    desc.registry = fuzz_registry();
    desc.seed = 1;
    EditDocument *document = edit_document_open(&desc, &error);
    FUZZ_REQUIRE(document && run(document, script, strlen(script), &error), &error);
    return document;
}

EditDocument *fuzz_document(const char *script) {
    fuzz_write_assets();
    return make_document((EditDocumentDesc){0}, script);
}

void fuzz_read_world(const OrrWorld *world) {
    for (uint32_t index = 1; index < world_index_limit(world); index++) {
        OrrEntity entity = world_entity_at(world, index);
        if (entity.index && !orr_entity_parent(world, entity).index) {
            world_hash(world, entity);
        }
    }
}

/// A script may rightly ask for a huge terrain, or double its scene on every line.
static bool is_modest(const char *text) {
    for (const char *at = text; (at = strstr(at, "samples=")); at++) {
        if (strtod(at + strlen("samples="), NULL) > 200) {
            return false;
        }
    }
    return strlen(text) < 1000;
}

/// Lines after a faulty one run too. Undoing them all must leave the scene as it began.
bool fuzz_script(char *data, size_t size) {
    fuzz_empty_folder(".");
    EditDocument *document = fuzz_document("");
    const OrrWorld *world = edit_document_world(document);
    uint64_t first = world_hash(world, scene_root(world));
    bool all_ran = is_modest(data);
    for (size_t at = 0, length; at < size && is_modest(data) && orr_world_entity_count(world) < 500;
         at += length + 1) {
        OrrError error;
        length = strcspn(data + at, "\n");
        all_ran &= run(document, data + at, length, &error);
    }
    ScriptCompletions completions = {0};
    script_complete(verbs(), document, data, &completions);
    script_completions_free(&completions);
    OrrError error;
    run(document, "end", strlen("end"), &error);
    while (run(document, "undo", strlen("undo"), &error)) {
    }
    BASE_ASSERT(world_hash(world, scene_root(world)) == first);
    edit_document_close(document);
    return all_ran;
}

void sow_script(FuzzSeeds *seeds) {
    for (const char *const *script = fuzz_scripts; *script; script++) {
        fuzz_sow_text(seeds, *script);
    }
    fuzz_sow_text(seeds,
                  "import prop.gltf; make-prefab new.glb .; unpack .; save a.gltf; export b.glb");
    for (size_t i = 0; i < script_table_count(verbs()); i++) { // So that it learns each name.
        base_array_push(seeds, (Buffer){0});
        base_buffer_format(&base_array_last(seeds), "create /a plane\nhelp %s",
                           script_table_row(verbs(), i)->name);
    }
}

bool fuzz_query(char *data, size_t size) {
    EditDocument *document =
        fuzz_document("create /crate plane; create /crate/lamp spot-light; create /eye camera");
    InspectModel *model = edit_document_model(document);
    InspectSearch *search = inspect_search_create(model);
    inspect_search_set_query(search, data);
    inspect_search_update(search);
    inspect_search_best(search);
    bool is_sound = !inspect_search_problem(search);
    inspect_search_destroy(search);

    Arena arena = {0};
    Buffer toggled = {0};
    inspect_complete(model, data, strlen(data) / (1 + size % 2), &arena);
    base_buffer_set_text(&toggled, data);
    inspect_query_toggle_term(&toggled, "has:light");
    base_buffer_free(&toggled);
    base_arena_free(&arena);
    edit_document_close(document);
    return is_sound;
}

void sow_query(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds, "crt has:mesh -is:aux arch:\"cr\\\"ate\" id:#8f");
    fuzz_sow_text(seeds, "light.color.r>=0.5 light.type=spot transform.scale!=1,2,3e0");
    fuzz_sow_text(seeds, "mesh.model=none name.text<\"a b\" mesh.weights>0 is:primary");
}

// The clipboard is a heading and base64, which starts with a checksum of the rest.

static const char *get_clipboard(void *text) {
    return base_buffer_text(text);
}

static void set_clipboard(void *text, const char *value) {
    base_buffer_set_text(text, value);
}

static EditDocument *with_clipboard(Buffer *text, const char *script) {
    fuzz_write_assets();
    return make_document((EditDocumentDesc){.host = {text, get_clipboard, set_clipboard}}, script);
}

bool fuzz_clipboard(char *data, size_t size) {
    uint64_t checksum;
    if (size < sizeof checksum) {
        return false;
    }
    checksum = base_hash(data + sizeof checksum, size - sizeof checksum, 0);
    memcpy(data, &checksum, sizeof checksum);
    Buffer text = {0};
    EditDocument *document = with_clipboard(&text, "create /a; copy /a");
    text.size = strcspn(base_buffer_text(&text), ":") + 1;
    base_base64_encode(&text, data, size);
    OrrError error;
    bool pasted = run(document, "paste", strlen("paste"), &error);
    if (pasted) {
        edit_document_save(document, "out.glb", true, &error);
    }
    edit_document_close(document);
    base_buffer_free(&text);
    return pasted;
}

void sow_clipboard(FuzzSeeds *seeds) {
    static const char *const scripts[] = {
        "create /a plane; create /a/b light; copy /a",
        "import prop.gltf; copy .",
        "instantiate prop.gltf /a; copy /a",
        "create /a; brush /a/b box add; copy /a",
    };
    for (size_t i = 0; i < ORR_COUNT(scripts); i++) {
        Buffer text = {0};
        edit_document_close(with_clipboard(&text, scripts[i]));
        const char *encoded = strchr(base_buffer_text(&text), ':') + 1;
        base_array_push(seeds, (Buffer){0});
        BASE_ASSERT(base_base64_decode(&base_array_last(seeds), encoded, strlen(encoded)));
        base_buffer_free(&text);
    }
}

static void mend_journal(char *data, size_t size) {
    JournalFrame frame = {0};
    for (size_t at = sizeof(JournalStart); at + sizeof frame <= size;
         at += sizeof frame + frame.size) {
        memcpy(&frame.size, data + at, sizeof frame.size);
        frame.size = BASE_MIN(frame.size, size - at - sizeof frame);
        frame.checksum = base_hash(data + at + sizeof frame, frame.size, frame.checksum);
        memcpy(data + at, &frame, sizeof frame);
    }
}

bool fuzz_journal(char *data, size_t size) {
    mend_journal(data, size);
    Arena arena = {0};
    const char *folder = edit_journal_folder(&arena);
    fuzz_empty_folder(folder);
    fuzz_write(base_arena_format(&arena, "%s/%s0" JOURNAL_EXTENSION, folder,
                                 edit_journal_prefix(&arena, NULL)),
               data, size);
    EditDocument *document = fuzz_document("");
    EditRecovery *found;
    OrrError error;
    bool recovered =
        edit_recovery_find(&arena, NULL, &found) && edit_recovery_apply(document, found, &error);
    if (recovered) {
        edit_document_save(document, "out.glb", true, &error);
        run(document, "undo", strlen("undo"), &error);
    }
    edit_document_close(document);
    base_arena_free(&arena);
    return recovered;
}

void sow_journal(FuzzSeeds *seeds) {
    fuzz_write_assets();
    const char *folder = edit_journal_folder(test_arena());
    for (size_t i = 0; i < 3; i++) {
        fuzz_empty_folder(folder);
        EditDocument *document =
            make_document((EditDocumentDesc){.journal = true}, fuzz_scripts[i]);
        FolderListing listing;
        BASE_ASSERT(base_folder_list(test_arena(), folder, &listing, NULL) && listing.count == 1);
        fuzz_sow_file(seeds,
                      base_arena_format(test_arena(), "%s/%s", folder, listing.entries->name));
        edit_document_close(document);
    }
}

/// What a running game reads: worlds, saved games, input recordings and an editor's orders.
#define _GNU_SOURCE
#include "base/file.h"
#include "base/hash.h"
#include "fuzz/messages.h"
#include "player/remote.h"
#include "runtime/input.h"
#include "runtime/snapshot.h"
#include "scene/library.h"
#include "world/wire.h"

#include <string.h>
#include <sys/mman.h>

static void put_world(const OrrWorld *world, Buffer *out) {
    WireWriter *writer = world_wire_writer_create(world);
    world_wire_begin(writer, out);
    world_wire_put_world(writer, out);
    world_wire_writer_destroy(writer);
}

static void sow_worlds(FuzzSeeds *seeds, void (*put)(const OrrWorld *world, Buffer *out)) {
    for (size_t i = 0; i < 3; i++) {
        EditDocument *document = fuzz_document(fuzz_scripts[i]);
        base_array_push(seeds, (Buffer){0});
        put(edit_document_world(document), &base_array_last(seeds));
        edit_document_close(document);
    }
}

/// Whatever is read must be fit to pass on.
bool fuzz_wire(char *data, size_t size) {
    OrrWorld *world = world_create(&(WorldDesc){fuzz_registry(), .seed = 1});
    OrrError error;
    Buffer again = {0};
    bool applied = world_wire_apply(world, data, size, 0, NULL, &error);
    fuzz_read_world(world);
    put_world(world, &again);
    base_buffer_free(&again);
    world_destroy(world);
    return applied;
}

void sow_wire(FuzzSeeds *seeds) {
    sow_worlds(seeds, put_world);
}

static OrrGame *start_game(void) {
    if (!base_file_info("level.glb").exists) {
        EditDocument *document = fuzz_document(
            "create /menu menu; create /menu/name text-box; create /menu/go button; create /ball\n"
            "save level.glb");
        edit_document_close(document);
    }
    OrrError error;
    OrrGame *game =
        runtime_create(&(RuntimeDesc){"level.glb", .save_folder = ".", .headless = true}, &error);
    FUZZ_REQUIRE(game, &error);
    return game;
}

static void finish_game(OrrGame *game, int ticks) {
    while (ticks--) {
        runtime_tick(game);
    }
    runtime_destroy(game);
}

/// The start of a saved game, as runtime/snapshot.c has it.
typedef struct SaveHeader {
    char magic[8];
    uint64_t hash, origin_count;
} SaveHeader;

bool fuzz_saved_game(char *data, size_t size) {
    SaveHeader header;
    if (size >= sizeof header) {
        memcpy(&header, data, sizeof header);
        header.hash = base_hash(data + sizeof header, size - sizeof header, header.origin_count);
        memcpy(data, &header, sizeof header);
    }
    fuzz_write("slot.save", data, size);
    OrrGame *game = start_game();
    uint32_t changes = runtime_scene_changes(game);
    orr_save_read(game, "slot");
    runtime_tick(game);
    bool loaded = runtime_scene_changes(game) > changes;
    finish_game(game, 2);
    return loaded;
}

void sow_saved_game(FuzzSeeds *seeds) {
    sow_worlds(seeds, runtime_snapshot_write);
}

bool fuzz_input(char *data, size_t size) {
    OrrGame *game = start_game();
    OrrError error;
    bool read = runtime_input_replay(game, fuzz_write("input.txt", data, size), &error);
    finish_game(game, read ? 6 : 0);
    return read;
}

void sow_input(FuzzSeeds *seeds) {
    fuzz_sow_text(seeds,
                  "version 1\r\nsetting volume 0.5\r\n0 ViewWidth 640 # wide\n0 ViewHeight 480\n"
                  "1 Tab 1\n2 Tab 0\n2 Enter 1\n3 Typed 233\n4 MouseLeft 1\n");
}

bool fuzz_orders(char *data, size_t size) {
    LinkShared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    fuzz_send_messages(&shared->to_player, data, size);
    Remote remote = {start_game(), .pace.scale = 1, .editor = {shared, sizeof *shared, .bell = -1}};
    player_remote_greet(&remote);
    player_remote_introduce(&remote);
    bool obeyed = player_remote_listen(&remote) && !remote.failed;
    player_remote_close(&remote); // It unmaps the memory.
    runtime_destroy(remote.game);
    return obeyed;
}

void sow_orders(FuzzSeeds *seeds) {
    static const LinkBreakpoint breakpoints[] = {{.query = "has:light"}, {1, "transform", "scale"}};
    Buffer orders = {0}, resume = {0};
    base_buffer_append(&resume, &(LinkResume){0, 1}, sizeof(LinkResume));
    OrrGame *game = start_game();
    put_world(orr_game_world(game), &resume);
    runtime_destroy(game);
    fuzz_put_message(&orders, LINK_PACE, &(LinkPace){1, true}, sizeof(LinkPace));
    fuzz_put_message(&orders, LINK_EVENT, &(Event){EVENT_KEY_DOWN, .key = 'w'}, sizeof(Event));
    fuzz_put_message(&orders, LINK_ENABLE, "\0engine:audio", 13);
    fuzz_put_message(&orders, LINK_STEP_SYSTEM, NULL, 0);
    fuzz_put_message(&orders, LINK_COMMAND, "help", 4);
    fuzz_put_message(&orders, LINK_BREAKPOINTS, breakpoints, sizeof breakpoints);
    fuzz_put_message(&orders, LINK_STEP, NULL, 0);
    fuzz_sow(seeds, orders.data, orders.size);
    fuzz_put_message(&orders, LINK_EDIT, resume.data + sizeof(LinkResume),
                     resume.size - sizeof(LinkResume));
    fuzz_put_message(&orders, LINK_RESUME, resume.data, resume.size);
    fuzz_put_message(&orders, LINK_STEP, NULL, 0);
    base_array_push(seeds, orders);
    base_buffer_free(&resume);
}

/// What goes out to an editor and a tape.
#include "player/remote.h"

#include "base/log.h"
#include "base/recording.h"
#include "runtime/input.h"
#include "world/system.h"

#include <stdio.h>
#include <string.h>

/// Log messages, debug lines and profiles are dropped while the editor is this far behind.
enum { MOST_LOG_BACKLOG = 4 * LINK_RING_SIZE };
enum { TICKS_TO_A_REPORT = RUNTIME_TICK_RATE / 2 };

void player_remote_send(Remote *remote, LinkKind kind, const void *data, size_t size) {
    if (remote->editor.memory) {
        base_mutex_lock(&remote->mutex);
        link_channel_send(&remote->channel, kind, NULL, 0, data, size);
        base_mutex_unlock(&remote->mutex);
        platform_parent_wake(&remote->editor);
    }
}

static void send_log(void *user, LogLevel level, const char *message) {
    Remote *remote = user;
    base_mutex_lock(&remote->mutex);
    if (link_channel_backlog(&remote->channel) < MOST_LOG_BACKLOG) {
        link_channel_send(&remote->channel, LINK_LOG, &(uint8_t){(uint8_t)level}, 1, message,
                          strlen(message));
    }
    base_mutex_unlock(&remote->mutex);
    platform_parent_wake(&remote->editor);
}

bool player_remote_exchange(Remote *remote) {
    base_mutex_lock(&remote->mutex);
    bool moved = link_channel_flush(&remote->channel);
    bool waits = remote->channel.outbox.size;
    base_mutex_unlock(&remote->mutex);
    if (link_channel_fetch(&remote->channel) || moved) {
        platform_parent_wake(&remote->editor);
    }
    return waits;
}

/// What is still in this process would be lost in a crash.
static void wait_for_tape(Remote *remote) {
    while (remote->tape_channel.outbox.size) {
        if (!link_channel_flush(&remote->tape_channel)) {
            base_time_sleep(0.001);
        }
    }
}

void player_remote_tell(Remote *remote, LinkKind kind, const void *data, size_t size) {
    player_remote_send(remote, kind, data, size);
    if (remote->tape.data) {
        link_channel_send(&remote->tape_channel, kind, NULL, 0, data, size);
        wait_for_tape(remote);
    }
}

static bool is_followed(const Remote *remote) {
    return remote->editor.memory || remote->tape.data;
}

// Systems

static void list_terms(const OrrWorld *world, const OrrQuery *query, bool writes, char *text,
                       size_t size) {
    size_t used = 0;
    for (size_t i = 0; i < ORR_MAX_TERMS && query->terms[i].component && used < size; i++) {
        OrrTerm term = query->terms[i];
        if (term.access != ORR_WITHOUT && (term.access == ORR_WRITE) == writes) {
            used += snprintf(text + used, size - used, "%s%s", used ? ", " : "",
                             orr_registry_get(orr_world_registry(world), term.component)->name);
        }
    }
}

static void describe(const OrrWorld *world, const RuntimeSystemInfo *info, LinkSystem *system) {
    *system = (LinkSystem){.seconds = info->seconds,
                           .parallel = info->query != NULL,
                           .essential = info->essential,
                           .disabled = info->disabled,
                           .next = info->next};
    memcpy(system->name, info->name, BASE_MIN(strlen(info->name), sizeof system->name - 1));
    memcpy(system->phase, info->phase, strlen(info->phase));
    if (info->query) {
        system->matches = (uint32_t)world_count_matches(world, info->query);
        list_terms(world, info->query, false, system->reads, sizeof system->reads);
        list_terms(world, info->query, true, system->writes, sizeof system->writes);
    }
}

void player_remote_report_systems(Remote *remote) {
    runtime_list_systems(remote->game, &remote->systems);
    size_t size = remote->systems.count * sizeof(LinkSystem);
    LinkSystem *systems = base_alloc(MEMORY_GENERAL, size);
    for (size_t i = 0; i < remote->systems.count; i++) {
        describe(orr_game_world(remote->game), &remote->systems.items[i], &systems[i]);
    }
    player_remote_tell(remote, LINK_SYSTEMS, systems, size);
    base_free(systems);
}

// Changes

static void publish(Remote *remote, const WorldDelta *delta) {
    remote->status.wants_mouse = runtime_input_wants_capture(remote->game);
    if (remote->tape.data) {
        link_publisher_send(&remote->tape_publisher, delta, remote->status);
        wait_for_tape(remote);
    }
    if (!remote->editor.memory) {
        return;
    }
    size_t count;
    const RenderLine *lines = runtime_lines(remote->game, &count);
    base_mutex_lock(&remote->mutex);
    if ((count || remote->had_lines) && link_channel_backlog(&remote->channel) < MOST_LOG_BACKLOG) {
        link_channel_send(&remote->channel, LINK_LINES, NULL, 0, lines, count * sizeof *lines);
        remote->had_lines = count;
    }
    link_publisher_send(&remote->publisher, delta, remote->status);
    base_mutex_unlock(&remote->mutex);
    platform_parent_wake(&remote->editor);
}

void player_remote_begin(Remote *remote, const char *writer) {
    if (is_followed(remote)) {
        world_record_begin_piece(orr_game_world(remote->game));
        world_set_writer(orr_game_world(remote->game), writer);
    }
}

void player_remote_end(Remote *remote, bool may_break) {
    if (!is_followed(remote)) {
        return;
    }
    OrrWorld *world = orr_game_world(remote->game);
    WorldDelta *delta = world_record_end(world);
    publish(remote, delta);
    uint64_t index = 0;
    if (remote->breakpoints && player_breakpoints_check(remote->breakpoints, delta, &index) &&
        may_break) {
        remote->pace.paused = true;
        runtime_set_paused(remote->game, true);
        player_remote_send(remote, LINK_BROKE, &index, sizeof index);
    }
    world_delta_recycle(world, delta);
}

void player_remote_send_profile(Remote *remote) {
    Buffer bytes = {0};
    base_events_encode(&bytes);
    base_mutex_lock(&remote->mutex);
    bool has_room = link_channel_backlog(&remote->channel) < MOST_LOG_BACKLOG;
    base_mutex_unlock(&remote->mutex);
    if (bytes.size && has_room) {
        player_remote_send(remote, LINK_PROFILE, bytes.data, bytes.size);
    }
    base_buffer_free(&bytes);
}

void player_remote_tick(Remote *remote, bool one_system) {
    void (*run)(OrrGame * game) = one_system ? runtime_step_system : runtime_tick;
    remote->status.ticks += !runtime_is_mid_tick(remote->game);
    if (!is_followed(remote)) {
        run(remote->game);
        return;
    }
    // Timing costs a little, so it samples the ticks.
    runtime_set_timed(remote->game, remote->pace.paused || remote->status.ticks % 7 == 1);
    double start = base_time_now();
    player_remote_begin(remote, NULL);
    run(remote->game);
    double ticked = base_time_now();
    runtime_set_timed(remote->game, false);
    remote->status.tick_seconds = (float)(ticked - start);
    player_remote_end(remote, true);
    if (remote->pace.paused || remote->status.ticks % TICKS_TO_A_REPORT == 1) {
        player_remote_report_systems(remote);
    }
    remote->status.link_seconds = (float)(base_time_now() - ticked);
    if (remote->editor.memory) {
        atomic_fetch_add(&((LinkShared *)remote->editor.memory)->pulse, 1);
    }
}

bool player_remote_execute(Remote *remote, const char *text, Buffer *output, OrrError *error) {
    player_remote_begin(remote, NULL);
    bool done = runtime_execute(remote->game, text, output, error);
    player_remote_end(remote, false);
    return done;
}

// Coming and going

static void start_publishing(Remote *remote, LinkPublisher *publisher, LinkChannel *channel) {
    *publisher = (LinkPublisher){orr_game_world(remote->game),
                                 runtime_first_component(remote->game), channel};
    if (remote->place) {
        player_remote_tell(remote, LINK_PLACE, remote->place, strlen(remote->place));
    }
    player_remote_report_systems(remote);
    publish(remote, NULL);
}

bool player_remote_open_tape(Remote *remote, int handle, OrrError *error) {
    if (!platform_shared_memory_open(&remote->tape, handle, sizeof(LinkRing), error)) {
        return false;
    }
    remote->tape_channel.out = remote->tape.data;
    start_publishing(remote, &remote->tape_publisher, &remote->tape_channel);
    return true;
}

void player_remote_greet(Remote *remote) {
    LinkShared *shared = remote->editor.memory;
    remote->channel = (LinkChannel){&shared->to_editor, &shared->to_player};
    base_log_add_sink(send_log, remote);
}

void player_remote_introduce(Remote *remote) {
    remote->status.edits = 0;
    start_publishing(remote, &remote->publisher, &remote->channel);
}

void player_remote_part(Remote *remote) {
    if (!remote->editor.memory) {
        return;
    }
    base_log_remove_sink(send_log, remote);
    player_breakpoints_destroy(remote->breakpoints);
    remote->breakpoints = NULL;
    link_publisher_reset(&remote->publisher);
    link_channel_free(&remote->channel);
    platform_parent_close(&remote->editor);
    remote->pace = (LinkPace){.scale = 1};
    if (remote->profiled) {
        base_profile_record(false);
    }
    remote->had_lines = remote->profiled = false;
    if (remote->game) {
        runtime_enable_system(remote->game, NULL, true);
        runtime_set_paused(remote->game, false);
    }
}

void player_remote_close(Remote *remote) {
    // An editor that has stopped reading must not keep the game from ending.
    for (double deadline = base_time_now() + 2;
         remote->editor.memory && player_remote_exchange(remote) && base_time_now() < deadline &&
         platform_parent_wait(&remote->editor, 0.25);) {
    }
    player_remote_part(remote);
    platform_door_close(remote->door);
    if (remote->tape.data) {
        link_publisher_reset(&remote->tape_publisher);
        link_channel_free(&remote->tape_channel);
        platform_shared_memory_close(&remote->tape);
    }
    base_array_free(&remote->systems);
}

/// What comes in from an editor, and the loop of a game that has no window.
#include "base/log.h"
#include "base/profile.h"
#include "link/schemas.h"
#include "player/remote.h"
#include "runtime/input.h"

#include <string.h>

/// In seconds. The pulse has to go on while the game is paused or slowed.
static const double longest_wait = 0.25;
static const double door_interval = 0.1;

static void write_schemas(const Remote *remote, Buffer *text) {
    link_schemas_write(orr_world_registry(remote->publisher.world), remote->publisher.first, text);
}

/// With no window, a tick is what the profiler counts as a frame.
static void tick_as_frame(Remote *remote, bool one_system) {
    base_frame_begin();
    player_remote_tick(remote, one_system);
    base_frame_end();
}

/// Sends any keyframe that is due, and the list of systems.
static void announce(Remote *remote) {
    player_remote_begin(remote, NULL);
    player_remote_end(remote, false);
    player_remote_report_systems(remote);
}

static void reload(Remote *remote, const char *library) {
    if (runtime_is_mid_tick(remote->game)) {
        player_remote_tick(remote, false);
    }
    Buffer before = {0}, after = {0};
    OrrError error;
    write_schemas(remote, &before);
    if (runtime_reload(remote->game, (RuntimeCode){library}, &error)) {
        write_schemas(remote, &after);
        if (strcmp(base_buffer_text(&before), base_buffer_text(&after)) != 0) {
            link_publisher_reset(&remote->publisher);
            link_publisher_reset(&remote->tape_publisher);
        }
        announce(remote);
        player_remote_tell(remote, LINK_RELOADED, NULL, 0);
    } else {
        base_log(LOG_ERROR, "The game goes on with its old code: %s", error.message);
    }
    base_buffer_free(&before);
    base_buffer_free(&after);
}

bool player_fill_world(void *user, OrrWorld *world, OrrError *error) {
    const LinkMessage *message = user;
    return world_wire_apply(world, message->data, message->size, 0, NULL, error);
}

static void edit(Remote *remote, LinkMessage *message) {
    OrrError error;
    player_remote_begin(remote, "edit");
    if (!player_fill_world(message, orr_game_world(remote->game), &error)) {
        base_log(LOG_ERROR, "%s", error.message);
    }
    remote->status.edits++;
    player_remote_end(remote, false);
}

static void command(Remote *remote, const char *text) {
    OrrError error;
    Buffer output = {0};
    if (!player_remote_execute(remote, text, &output, &error)) {
        base_log(LOG_ERROR, "%s", error.message);
    }
    if (output.size) {
        base_log(LOG_INFO, "%.*s", (int)output.size - 1, output.data);
    }
    base_buffer_free(&output);
}

/// The world is replaced outside any delta, since the editor has that very world already.
static void resume(Remote *remote, const LinkMessage *message) {
    LinkResume from;
    memcpy(&from, message->data, sizeof from);
    LinkMessage stream = {.data = message->data + sizeof from, .size = message->size - sizeof from};
    OrrError error;
    if (!runtime_restore(remote->game, player_fill_world, &stream, &error)) {
        base_log(LOG_ERROR, "The game can't go on from there: %s", error.message);
        remote->failed = true;
        return;
    }
    remote->status.ticks = from.tick;
    player_remote_tell(remote, LINK_RESUMED, &from, sizeof from);
    if (from.era != remote->publisher.era) {
        link_publisher_reset(&remote->publisher);
    }
    link_publisher_reset(&remote->tape_publisher);
    announce(remote);
}

static void set_pace(Remote *remote, const LinkMessage *message) {
    memcpy(&remote->pace, message->data, sizeof remote->pace);
    runtime_set_paused(remote->game, remote->pace.paused);
}

static void set_breakpoints(Remote *remote, const LinkMessage *message) {
    player_breakpoints_destroy(remote->breakpoints);
    remote->breakpoints = player_breakpoints_create(
        orr_game_world(remote->game), asset_project_root(runtime_project(remote->game)),
        message->data, message->size);
}

static void push_event(Remote *remote, const LinkMessage *message) {
    Event event = *(const Event *)message->data;
    event.repeat = message->data[offsetof(Event, repeat)]; // Not every byte is a bool.
    event.text = message->data + sizeof event;
    runtime_input_push(remote->game, &event);
}

/// The size of what a message of that kind starts with.
static size_t head_size(LinkKind kind) {
    return kind == LINK_PACE     ? sizeof(LinkPace)
           : kind == LINK_EVENT  ? sizeof(Event)
           : kind == LINK_RESUME ? sizeof(LinkResume)
                                 : kind == LINK_ENABLE;
}

static void obey(Remote *remote, LinkMessage *message) {
    if (message->size < head_size(message->kind)) {
        base_log(LOG_ERROR, "The editor sent a message of kind %u that is too short",
                 message->kind);
        return;
    }
    switch (message->kind) {
    case LINK_CODE:
        reload(remote, message->data);
        break;
    case LINK_PACE:
        set_pace(remote, message);
        break;
    case LINK_STEP:
    case LINK_STEP_SYSTEM:
        tick_as_frame(remote, message->kind == LINK_STEP_SYSTEM);
        break;
    case LINK_PROFILE:
        remote->profiled = message->data[0];
        base_profile_record(remote->profiled);
        break;
    case LINK_EVENT:
        push_event(remote, message);
        break;
    case LINK_EDIT:
        edit(remote, message);
        break;
    case LINK_COMMAND:
        command(remote, message->data);
        break;
    case LINK_ENABLE:
        runtime_enable_system(remote->game, message->data + 1, message->data[0]);
        player_remote_report_systems(remote);
        break;
    case LINK_BREAKPOINTS:
        set_breakpoints(remote, message);
        break;
    case LINK_RESUME:
        resume(remote, message);
        break;
    case LINK_SKIP:
        link_publisher_reset(&remote->publisher);
        announce(remote);
        break;
    case LINK_PLACE:
    case LINK_DESCRIBE:
    case LINK_START:
    case LINK_LOG:
    case LINK_SCHEMAS:
    case LINK_KEYFRAME:
    case LINK_DELTA:
    case LINK_LINES:
    case LINK_RELOADED:
    case LINK_SYSTEMS:
    case LINK_BROKE:
    case LINK_RESUMED:
        base_log(LOG_ERROR, "The editor sent a message of kind %u out of turn", message->kind);
        break;
    }
}

/// One editor at a time: another is hung up on.
static void answer_door(Remote *remote) {
    double now = base_time_now();
    if (now < remote->next_answer) {
        return;
    }
    remote->next_answer = now + door_interval;
    if (remote->editor.memory && !platform_parent_wait(&remote->editor, 0)) {
        player_remote_part(remote);
    }
    Parent visitor;
    if (!platform_parent_admit(&visitor, remote->door, sizeof(LinkShared))) {
        return;
    }
    if (remote->editor.memory || ((LinkShared *)visitor.memory)->version != LINK_VERSION) {
        platform_parent_close(&visitor);
        return;
    }
    remote->editor = visitor;
    player_remote_greet(remote);
    player_remote_introduce(remote);
}

static bool goes_on(const Remote *remote) {
    return !remote->failed && !runtime_has_quit(remote->game);
}

bool player_remote_listen(Remote *remote) {
    if (remote->door) {
        answer_door(remote);
    }
    if (!remote->editor.memory) {
        return false;
    }
    player_remote_exchange(remote);
    bool any = false;
    for (LinkMessage message; goes_on(remote) && link_channel_next(&remote->channel, &message);) {
        obey(remote, &message);
        any = true;
    }
    if (remote->profiled) {
        player_remote_send_profile(remote);
    }
    if (remote->publisher.overwhelmed && !link_channel_backlog(&remote->channel)) {
        announce(remote);
    }
    if (remote->channel.damaged) {
        base_log(LOG_ERROR, "the game wrote over the memory that it shares with the editor");
        remote->failed = true;
    }
    atomic_fetch_add(&((LinkShared *)remote->editor.memory)->pulse, 1);
    return any;
}

static void rest(Remote *remote, double seconds) {
    if (!remote->editor.memory) {
        base_time_sleep(seconds);
    } else if (!platform_parent_wait(&remote->editor, seconds)) {
        remote->failed |= !remote->door;
        player_remote_part(remote);
    }
}

/// One tick at a time, so that the editor gets its turn between those of a slow game.
static void keep_time(Remote *remote) {
    RuntimeClock clock = {0};
    double last = base_time_now();
    for (uint32_t due = 0; goes_on(remote);) {
        bool was_paused = remote->pace.paused;
        player_remote_listen(remote);
        double now = base_time_now(), scale = remote->pace.scale;
        if (was_paused || remote->pace.paused) {
            due = 0;
            last = now;
        } else if (!due) {
            due = runtime_clock_advance(&clock, (now - last) * scale);
            last = now;
        }
        if (due && goes_on(remote)) {
            due--;
            tick_as_frame(remote, false);
        } else if (goes_on(remote)) {
            double until_due = (1 - clock.owed) / RUNTIME_TICK_RATE / scale;
            rest(remote, remote->pace.paused ? longest_wait : BASE_MIN(until_due, longest_wait));
        }
    }
}

void player_remote_run(Remote *remote, uint64_t ticks) {
    if (ticks == UINT64_MAX) {
        keep_time(remote);
    }
    while (ticks && goes_on(remote)) {
        player_remote_listen(remote);
        if (remote->pace.paused) {
            rest(remote, longest_wait);
        } else if (goes_on(remote)) {
            tick_as_frame(remote, false);
            ticks--;
        }
    }
}

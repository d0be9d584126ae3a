#include "player/serve.h"

#include "base/log.h"
#include "base/recording.h"
#include "base/system.h"
#include "link/publisher.h"
#include "link/schemas.h"
#include "platform/child.h"
#include "runtime/input.h"
#include "runtime/runtime.h"

/// Log messages are dropped while the editor is this far behind.
enum { MOST_LOG_BACKLOG = 4 * LINK_RING_SIZE };

/// The pulse has to go on while the game is paused or slowed.
static const double longest_wait = 0.25;

typedef struct Server {
    LinkShared *shared;
    Mutex mutex; ///< Guards the sending half of the channel, since any thread may log.
    LinkChannel channel;

    OrrJobs *jobs;
    Buffer place, library;
    Buffer schemas; ///< As last sent.
    OrrGame *game;
    LinkPublisher publisher;
    LinkStatus status;
    bool has_news; ///< The editor hasn't been sent the world as it is.
    bool had_lines;
    bool finished;

    LinkPace pace;
    RuntimeClock clock;
    double clock_time;
} Server;

static void send(Server *server, LinkKind kind, const void *data, size_t size) {
    base_mutex_lock(&server->mutex);
    link_channel_send(&server->channel, kind, NULL, 0, data, size);
    base_mutex_unlock(&server->mutex);
    platform_parent_wake();
}

static void send_log(void *user, LogLevel level, const char *message) {
    Server *server = user;
    base_mutex_lock(&server->mutex);
    if (link_channel_backlog(&server->channel) < MOST_LOG_BACKLOG) {
        link_channel_send(&server->channel, LINK_LOG, &(uint8_t){(uint8_t)level}, 1, message,
                          strlen(message));
    }
    base_mutex_unlock(&server->mutex);
    platform_parent_wake();
}

static bool is_lagging(Server *server) {
    base_mutex_lock(&server->mutex);
    bool lagging = link_is_lagging(&server->channel);
    base_mutex_unlock(&server->mutex);
    return lagging;
}

static void publish(Server *server) {
    if (!server->has_news || is_lagging(server)) {
        return;
    }
    server->has_news = false;
    size_t count;
    const RenderLine *lines = runtime_lines(server->game, &count);
    if (count || server->had_lines) {
        send(server, LINK_LINES, lines, count * sizeof *lines);
    }
    server->had_lines = count;
    server->status.wants_mouse = runtime_input_wants_capture(server->game);
    server->status.camera = orr_entity_id(server->publisher.world, runtime_camera(server->game));
    base_mutex_lock(&server->mutex);
    link_publisher_send(&server->publisher, &server->channel, &server->status);
    base_mutex_unlock(&server->mutex);
    platform_parent_wake();
}

static void end_change(Server *server) {
    link_publisher_end(&server->publisher, is_lagging(server));
    server->has_news = true;
    publish(server);
}

static void send_profile(Server *server) {
    Buffer bytes = {0};
    base_events_encode(&bytes);
    if (bytes.size && !is_lagging(server)) {
        send(server, LINK_PROFILE, bytes.data, bytes.size);
    }
    base_buffer_free(&bytes);
}

static void tick(Server *server) {
    base_frame_begin();
    double start = base_time_now();
    link_publisher_begin(&server->publisher);
    runtime_tick(server->game);
    double ticked = base_time_now();
    server->status.ticks++;
    server->status.tick_seconds = (float)(ticked - start);
    end_change(server);
    server->status.link_seconds = (float)(base_time_now() - ticked);
    server->finished = runtime_has_quit(server->game);
    atomic_fetch_add(&server->shared->pulse, 1);
    base_frame_end();
    send_profile(server);
}

/// New schemas need a new mirror, and so a keyframe.
static void send_schemas(Server *server) {
    Buffer schemas = {0};
    link_schemas_write(orr_world_registry(orr_game_world(server->game)),
                       runtime_first_component(server->game), &schemas);
    if (strcmp(base_buffer_text(&schemas), base_buffer_text(&server->schemas)) != 0) {
        base_buffer_set_text(&server->schemas, base_buffer_text(&schemas));
        send(server, LINK_SCHEMAS, schemas.data, schemas.size);
        link_publisher_reset(&server->publisher);
        server->has_news = true;
    }
    base_buffer_free(&schemas);
}

static bool fill(void *user, OrrWorld *world, OrrError *error) {
    const LinkMessage *message = user;
    return world_wire_apply(world, message->data, message->size, 0, NULL, error);
}

static bool create_game(Server *server, LinkMessage *message, OrrError *error) {
    bool plays = message->kind == LINK_START;
    server->jobs = plays ? orr_jobs_create(0) : NULL;
    RuntimeDesc desc = {
        .path = server->place.size ? base_buffer_text(&server->place) : NULL,
        .code.library = server->library.size ? base_buffer_text(&server->library) : NULL,
        .jobs = server->jobs,
        .headless = !plays,
        .fill = plays ? fill : NULL,
        .user = message,
    };
    server->game = runtime_create(&desc, error);
    if (!server->game) {
        return false;
    }
    server->publisher.world = orr_game_world(server->game);
    send_schemas(server);
    server->finished = !plays;
    server->has_news = plays;
    publish(server);
    server->clock_time = base_time_now();
    return true;
}

static void reload(Server *server, const char *library) {
    OrrError error;
    if (runtime_reload(server->game, (RuntimeCode){library}, &error)) {
        send_schemas(server);
        send(server, LINK_RELOADED, NULL, 0);
    } else {
        base_log(LOG_ERROR, "The game goes on with its old code: %s", error.message);
    }
}

static void change_by_hand(Server *server, const LinkMessage *message) {
    OrrError error;
    Buffer output = {0};
    bool is_edit = message->kind == LINK_EDIT;
    link_publisher_begin(&server->publisher);
    if (!(is_edit ? fill((void *)message, server->publisher.world, &error)
                  : runtime_execute(server->game, message->data, &output, &error))) {
        base_log(LOG_ERROR, "%s", error.message);
    }
    if (output.size) {
        base_log(LOG_INFO, "%.*s", (int)output.size - 1, output.data);
    }
    base_buffer_free(&output);
    server->status.edits += is_edit;
    end_change(server);
    server->finished = runtime_has_quit(server->game);
}

static bool obey(Server *server, LinkMessage *message, OrrError *error) {
    switch (message->kind) {
    case LINK_PLACE:
        base_buffer_set_text(&server->place, message->data);
        break;
    case LINK_CODE:
        base_buffer_set_text(&server->library, message->data);
        if (server->game) {
            reload(server, message->data);
        }
        break;
    case LINK_DESCRIBE:
    case LINK_START:
        return create_game(server, message, error);
    case LINK_PACE:
        memcpy(&server->pace, message->data, sizeof server->pace);
        server->clock_time = base_time_now();
        break;
    case LINK_PROFILE:
        base_profile_record(message->data[0]);
        break;
    case LINK_STEP:
        tick(server);
        break;
    case LINK_EVENT:
        runtime_input_push(server->game, (const Event *)message->data);
        break;
    case LINK_EDIT:
    case LINK_COMMAND:
        change_by_hand(server, message);
        break;
    case LINK_LOG:
    case LINK_SCHEMAS:
    case LINK_KEYFRAME:
    case LINK_DELTA:
    case LINK_LINES:
    case LINK_RELOADED:
        return orr_fail(error, "the editor sent a message of kind %u", message->kind);
    }
    return true;
}

/// Returns whether anything is still waiting for room.
static bool exchange(Server *server) {
    base_mutex_lock(&server->mutex);
    bool moved = link_channel_flush(&server->channel);
    bool waits = server->channel.outbox.size;
    base_mutex_unlock(&server->mutex);
    if (link_channel_fetch(&server->channel) || moved) {
        platform_parent_wake();
    }
    return waits;
}

/// Runs one tick if any is due, so that commands get their turn between the ticks of a slow
/// game. Returns the seconds until the next.
static double keep_time(Server *server, uint32_t *due) {
    if (!server->game || server->pace.paused) {
        *due = 0;
        return longest_wait;
    }
    if (!*due) {
        double now = base_time_now();
        *due =
            runtime_clock_advance(&server->clock, (now - server->clock_time) * server->pace.scale);
        server->clock_time = now;
    }
    if (*due) {
        --*due;
        tick(server);
        return 0;
    }
    return BASE_MIN((1 - server->clock.owed) / RUNTIME_TICK_RATE / server->pace.scale,
                    longest_wait);
}

static bool serve(Server *server, OrrError *error) {
    for (uint32_t due = 0; !server->finished;) {
        exchange(server);
        for (LinkMessage message;
             !server->finished && link_channel_next(&server->channel, &message);) {
            if (!obey(server, &message, error)) {
                return false;
            }
        }
        if (server->channel.damaged) {
            return orr_fail(error, "the game wrote over the memory that it shares with the editor");
        }
        atomic_fetch_add(&server->shared->pulse, server->game != NULL);
        publish(server);
        platform_parent_wait(server->finished ? 0 : keep_time(server, &due));
    }
    return true;
}

bool player_serve(OrrError *error) {
    LinkShared *shared = platform_parent_open(sizeof *shared, error);
    if (!shared) {
        return false;
    }
    Server server = {shared, .channel = {&shared->to_editor, &shared->to_player}, .pace.scale = 1};
    platform_trace_install(&shared->trace, runtime_running_system);
    base_log_set_echo_level(LOG_ERROR + 1); // The editor shows standard error too.
    base_log_add_sink(send_log, &server);
    bool served = serve(&server, error);
    if (!served) {
        base_log(LOG_ERROR, "%s", error->message);
        error->message[0] = '\0';
    }
    link_publisher_reset(&server.publisher);
    runtime_destroy(server.game);
    base_log_remove_sink(send_log, &server);
    while (exchange(&server)) {
        platform_parent_wait(longest_wait);
    }
    if (server.jobs) {
        orr_jobs_destroy(server.jobs);
    }
    base_profile_record(false);
    send_profile(&server);
    link_channel_free(&server.channel);
    base_buffer_free(&server.place);
    base_buffer_free(&server.library);
    base_buffer_free(&server.schemas);
    return served;
}

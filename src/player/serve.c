#include "player/serve.h"

#include "base/log.h"
#include "base/profile.h"
#include "link/schemas.h"
#include "player/remote.h"

#include <string.h>

/// What an editor says before there is a game.
typedef struct Briefing {
    Buffer place, library;
    LinkMessage last; ///< LINK_START or LINK_DESCRIBE.
} Briefing;

static bool await_briefing(Remote *remote, Briefing *briefing, OrrError *error) {
    do {
        player_remote_exchange(remote);
        for (LinkMessage *message = &briefing->last;
             link_channel_next(&remote->channel, message);) {
            if (message->kind == LINK_START || message->kind == LINK_DESCRIBE) {
                return true;
            }
            if (message->kind == LINK_PLACE) {
                base_buffer_set_text(&briefing->place, message->data);
            } else if (message->kind == LINK_CODE) {
                base_buffer_set_text(&briefing->library, message->data);
            } else if (message->kind == LINK_PROFILE) {
                remote->profiled = message->data[0];
                base_profile_record(remote->profiled);
            } else if (message->kind == LINK_PACE) {
                memcpy(&remote->pace, message->data, sizeof remote->pace);
            }
        }
    } while (!remote->channel.damaged && platform_parent_wait(&remote->editor, 1));
    return orr_fail(error, "the editor has gone");
}

static void describe(Remote *remote) {
    Buffer schemas = {0};
    link_schemas_write(orr_world_registry(orr_game_world(remote->game)),
                       runtime_first_component(remote->game), &schemas);
    player_remote_send(remote, LINK_SCHEMAS, schemas.data, schemas.size);
    base_buffer_free(&schemas);
}

static bool serve(Remote *remote, Briefing *briefing, Jobs **jobs, OrrError *error) {
    if (!await_briefing(remote, briefing, error)) {
        return false;
    }
    bool plays = briefing->last.kind == LINK_START;
    *jobs = plays ? base_jobs_create(0) : NULL;
    remote->place = briefing->place.size ? base_buffer_text(&briefing->place) : NULL;
    RuntimeDesc desc = {
        .path = remote->place,
        .code.library = briefing->library.size ? base_buffer_text(&briefing->library) : NULL,
        .jobs = *jobs,
        .headless = !plays,
        .watch = plays,
        .fill = plays ? player_fill_world : NULL,
        .user = &briefing->last,
    };
    remote->game = runtime_create(&desc, error);
    if (remote->game && plays) {
        player_remote_introduce(remote);
        player_remote_run(remote, UINT64_MAX);
    } else if (remote->game) {
        describe(remote);
    }
    return remote->game;
}

bool player_serve(OrrError *error) {
    Remote remote = {.pace.scale = 1};
    if (!platform_parent_open(&remote.editor, sizeof(LinkShared), error)) {
        return false;
    }
    platform_trace_install(&((LinkShared *)remote.editor.memory)->trace, runtime_running_system);
    base_log_set_echo_level(LOG_ERROR + 1); // The editor shows standard error too.
    player_remote_greet(&remote);
    Briefing briefing = {0};
    Jobs *jobs = NULL;
    bool served = serve(&remote, &briefing, &jobs, error);
    if (!served) {
        base_log(LOG_ERROR, "%s", error->message);
    }
    error->message[0] = '\0';
    // The game goes first, since a crash in its end is written to the editor's memory.
    player_breakpoints_destroy(remote.breakpoints);
    remote.breakpoints = NULL;
    link_publisher_reset(&remote.publisher);
    runtime_destroy(remote.game);
    remote.game = NULL;
    if (jobs) {
        base_jobs_destroy(jobs);
    }
    player_remote_close(&remote);
    base_buffer_free(&briefing.place);
    base_buffer_free(&briefing.library);
    return served && !remote.failed;
}

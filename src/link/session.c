#include "link/session.h"

#include "base/log.h"
#include "base/path.h"
#include "base/system.h"
#include "link/backtrace.h"
#include "platform/child.h"

#include <string.h>

// In seconds.
static const double patience = 2;
static const double starting_patience = 10;
static const double engine_patience = 60; ///< Loading a large world is slow, but ends.
static const double trace_patience = 0.5; ///< A player that a debugger has stopped gives none.

struct LinkSession {
    Arena arena;
    const char *root;
    Child *child; ///< NULL once it has ended.
    LinkShared *shared;
    LinkChannel channel;
    LinkState state;
    bool attached;
    Buffer report, output;

    uint64_t pulse;
    double pulse_time;
    double busy_time;  ///< When a trace last found the engine at work.
    double asked_time; ///< When it was asked for a trace, or zero.
    unsigned asked_serial;
};

static LinkSession *create(Child *child, Arena arena) {
    LinkShared *shared = platform_child_memory(child);
    LinkSession *session = BASE_NEW(MEMORY_EDITOR, LinkSession);
    *session = (LinkSession){arena, .child = child, .shared = shared,
                             .channel = {.out = &shared->to_player, .in = &shared->to_editor},
                             .pulse_time = base_time_now()};
    return session;
}

LinkSession *link_session_attach(int process, const LinkSessionDesc *desc, OrrError *error) {
    Child *child = platform_child_attach(
        process,
        &(ChildDesc){.shared_size = sizeof(LinkShared), .wake = desc->wake, .user = desc->user},
        LINK_VERSION, error);
    LinkSession *session = child ? create(child, (Arena){0}) : NULL;
    if (session) {
        session->attached = true;
    }
    return session;
}

LinkSession *link_session_start(const LinkSessionDesc *desc, OrrError *error) {
    Arena arena = {0};
    const char *programs = base_path_programs(&arena);
    const char *player =
        base_path_absolute(&arena, base_path_join(&arena, programs, "../bin/orrery-player"));
    // Aborting is what makes a sanitizer's finding a crash, with its system named.
    const char *sanitized[] = {
        base_arena_format(&arena, "LD_PRELOAD=%s", desc->preload ? desc->preload : ""),
        "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0", NULL};
    Child *child = platform_child_start(&(ChildDesc){(const char *[]){player, LINK_OPTION, NULL},
                                                     desc->preload ? sanitized : NULL, desc->root,
                                                     sizeof(LinkShared), desc->wake, desc->user},
                                        error);
    if (!child) {
        base_arena_free(&arena);
        return NULL;
    }
    LinkSession *session = create(child, arena);
    session->root = desc->root ? base_arena_format(&session->arena, "%s", desc->root) : NULL;
    if (desc->module) {
        link_session_send(session, LINK_CODE, desc->module, strlen(desc->module));
    }
    return session;
}

static void end(LinkSession *session, LinkState state) {
    platform_child_destroy(session->child);
    session->child = NULL;
    session->shared = NULL;
    session->state = state;
}

void link_session_destroy(LinkSession *session) {
    if (session) {
        end(session, LINK_FINISHED);
        link_channel_free(&session->channel);
        base_buffer_free(&session->report);
        base_buffer_free(&session->output);
        base_arena_free(&session->arena);
        base_free(session);
    }
}

void link_session_send(LinkSession *session, LinkKind kind, const void *data, size_t size) {
    if (session->child) {
        link_channel_send(&session->channel, kind, NULL, 0, data, size);
        platform_child_wake(session->child);
    }
}

void link_session_reject(LinkSession *session, const char *reason) {
    session->channel.damaged = true;
    if (session->state != LINK_FAILED) {
        session->report.size = 0;
        base_buffer_format(&session->report, "The game was %s: %s.",
                           session->attached ? "left" : "ended", reason);
        end(session, LINK_FAILED);
    }
}

static void log_output(LinkSession *session) {
    platform_child_take_output(session->child, &session->output);
    for (const char *line = base_buffer_text(&session->output); *line;) {
        size_t length = strcspn(line, "\n");
        base_log(LOG_INFO, "%.*s", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

static void conclude(LinkSession *session, ChildEnd how) {
    Trace trace = session->shared->trace.trace;
    Buffer *report = &session->report;
    report->size = 0;
    if (session->attached) {
        base_buffer_append_text(report, session->channel.read
                                            ? "The game has ended."
                                            : "The game refused. It may have an editor already, "
                                              "or be of another version of Orrery.");
    } else if (trace.signal) {
        base_buffer_format(report, "The game crashed with %s",
                           platform_signal_name(trace.signal).text);
        link_backtrace_format(&trace, session->root, report);
    } else if (how.signal) {
        base_buffer_format(report, "The game was ended by %s.",
                           platform_signal_name(how.signal).text);
    } else if (how.status) {
        base_buffer_format(report, "The game ended with status %d.", how.status);
    }
    end(session, report->size ? LINK_FAILED : LINK_FINISHED);
}

/// Whether the trace finds the player in none of the game's code.
static bool is_in_engine(const Trace *trace) {
    static const char prefix[] = "engine:";
    return (trace->frame_count && !trace->activity[0]) ||
           strncmp(trace->activity, prefix, sizeof prefix - 1) == 0;
}

static void take_pulse(LinkSession *session) {
    double now = base_time_now();
    uint64_t pulse = atomic_load(&session->shared->pulse);
    unsigned serial = atomic_load(&session->shared->trace.serial);
    if (pulse != session->pulse) {
        session->pulse = pulse;
        session->pulse_time = now;
        session->asked_time = 0;
        session->state = LINK_RUNNING;
    } else if (session->asked_time == 0) {
        double since = BASE_MAX(session->pulse_time, session->busy_time);
        if (now > since + (pulse ? patience : starting_patience)) {
            session->asked_time = now;
            session->asked_serial = serial;
            platform_child_ask_trace(session->child);
        }
    } else if (session->state == LINK_RUNNING &&
               (serial != session->asked_serial || now > session->asked_time + trace_patience)) {
        Trace trace = serial != session->asked_serial ? session->shared->trace.trace : (Trace){0};
        if (is_in_engine(&trace) && now < session->pulse_time + engine_patience) {
            session->busy_time = now;
            session->asked_time = 0;
            return;
        }
        session->state = LINK_STUCK;
        session->report.size = 0;
        base_buffer_append_text(&session->report, "The game isn't responding");
        link_backtrace_format(&trace, session->root, &session->report);
    }
}

LinkState link_session_poll(LinkSession *session) {
    if (!session->child) {
        return session->state;
    }
    // The end comes first, so that whatever was sent before it is fetched after.
    ChildEnd how = platform_child_end(session->child);
    log_output(session);
    bool sent = link_channel_flush(&session->channel);
    if (link_channel_fetch(&session->channel) || sent) {
        platform_child_wake(session->child);
    }
    if (how.ended) {
        conclude(session, how);
    } else if (session->channel.damaged) {
        link_session_reject(session, "it wrote over the memory that it shares with the editor");
    } else {
        take_pulse(session);
    }
    return session->state;
}

bool link_session_next(LinkSession *session, LinkMessage *message) {
    while (link_channel_next(&session->channel, message)) {
        if (message->kind != LINK_LOG) {
            return true;
        }
        if (message->size) {
            base_log((LogLevel)BASE_MIN((uint8_t)message->data[0], LOG_ERROR), "%s",
                     message->data + 1);
        }
    }
    return false;
}

const char *link_session_report(const LinkSession *session) {
    return base_buffer_text(&session->report);
}

int link_session_process(const LinkSession *session) {
    return session->child ? platform_child_id(session->child) : 0;
}

bool link_describe(const LinkSessionDesc *desc, const atomic_bool *cancel, Buffer *schemas,
                   OrrError *error) {
    LinkSession *session = link_session_start(desc, error);
    if (!session) {
        return false;
    }
    link_session_send(session, LINK_DESCRIBE, NULL, 0);
    schemas->size = 0;
    LinkState state = LINK_RUNNING;
    while (!schemas->size && state == LINK_RUNNING && !(cancel && atomic_load(cancel))) {
        base_time_sleep(0.002);
        state = link_session_poll(session);
        for (LinkMessage message; link_session_next(session, &message);) {
            if (message.kind == LINK_SCHEMAS) {
                base_buffer_append(schemas, message.data, message.size);
            }
        }
    }
    if (!schemas->size) {
        orr_fail(error, "the game's code can't be loaded. %s", link_session_report(session));
    }
    link_session_destroy(session);
    return schemas->size;
}

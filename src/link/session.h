/// The editor's side of a link: one player, its messages, and what has become of it.
#pragma once

#include "link/channel.h"

typedef struct LinkSession LinkSession;

/// Zeroed fields take their defaults.
typedef struct LinkSessionDesc {
    const char *root;             ///< The project's, which is where the player runs.
    const char *module, *preload; ///< As in a LinkBuild.
    /// Called on any thread when there is a reason to poll.
    void (*wake)(void *user);
    void *user;
} LinkSessionDesc;

typedef enum LinkState {
    LINK_RUNNING,
    LINK_STUCK,    ///< It hasn't finished a tick for seconds. It may yet.
    LINK_FINISHED, ///< The game has quit.
    LINK_FAILED,   ///< It crashed, or had to be ended.
} LinkState;

/// The player ends when the calling thread does, if not before.
LinkSession *link_session_start(const LinkSessionDesc *desc, OrrError *error);
/// Joins one of platform_doors_list. Of `desc` it uses `wake` and `user`.
LinkSession *link_session_attach(int process, const LinkSessionDesc *desc, OrrError *error);
/// Kills the player, unless it was attached to. Accepts NULL.
void link_session_destroy(LinkSession *session);

void link_session_send(LinkSession *session, LinkKind kind, const void *data, size_t size);
/// Fetches what has arrived, and logs what the player printed. Call it a few times a second at
/// least. When the state is an end, every message that there will be has been fetched.
LinkState link_session_poll(LinkSession *session);
/// The next message that was fetched. Those for the log go there instead.
bool link_session_next(LinkSession *session, LinkMessage *message);
/// Kills the player for sending what makes no sense. The next poll gives LINK_FAILED.
void link_session_reject(LinkSession *session, const char *reason);

/// For LINK_STUCK and LINK_FAILED: one line that says what happened, and then a backtrace.
const char *link_session_report(const LinkSession *session);
/// The player's process id, or zero once it has ended.
int link_session_process(const LinkSession *session);

/// Runs a player just long enough to learn the module's schemas. `cancel` may be NULL.
bool link_describe(const LinkSessionDesc *desc, const atomic_bool *cancel, Buffer *schemas,
                   OrrError *error);

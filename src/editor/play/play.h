/// Play mode. The game runs in another process, and the panels are given its mirror in place of
/// the document. See docs/playing.md.
///
/// Commands only ask. play_update acts, after the drain, so no document closes under a panel.
#pragma once

#include "edit/mirror.h"
#include "editor/panel.h"
#include "editor/play/rewind.h"
#include "editor/shell/question.h"
#include "link/session.h"
#include "link/workshop.h"

#define PLAY_EDITS_PANEL_NAME "Play Edits"

/// The open project's game code.
typedef struct PlayCode {
    const char *root;       ///< NULL outside a project.
    bool offered;           ///< The banner asks whether to trust it.
    LinkWorkshop *workshop; ///< NULL until it is trusted.
    LinkProduct *product;   ///< The last that built, or NULL.
    bool broken;            ///< A later build failed.
    bool asked;             ///< The user wants a build, and so an answer even if it is old news.
    uint64_t reported;      ///< A digest of the last failure.
    bool schemas_due;       ///< The document hasn't been shown those of `product`.
} PlayCode;

typedef struct PlayInput {
    bool offered; ///< A Game view had the focus in the last frame.
    bool open;    ///< So events go to the game.
    bool captured;
    bool invited;   ///< It was clicked, and hasn't been left since.
    UiRect picture; ///< In pixels. The game has been told its size.
} PlayInput;

typedef enum PlayStage {
    PLAY_IDLE,
    PLAY_BUILDING,
    PLAY_STARTING, ///< The player has yet to send its world.
    PLAY_RUNNING,
    PLAY_ENDED, ///< There is no game, as after a crash, but its recording is still shown.
} PlayStage;

typedef enum PlayKeeping { PLAY_LISTED, PLAY_TO_KEEP, PLAY_KEPT } PlayKeeping;

/// Where in the recording the user is, and wants to be.
typedef struct PlayPast {
    bool shown; ///< The mirror stays where it is, and doesn't follow the game.
    bool seek_wanted;
    uint64_t tick;
    bool resume_wanted;
    bool resuming; ///< The game has yet to say that it has gone back to `from`.
    LinkResume from;
    BASE_ARRAY(Buffer) held; ///< Edits that no game has been given.
    uint32_t system_steps;   ///< To ask for, after any resuming.
    Buffer to_save;          ///< A path.
    uint64_t skipped_era;
    double clock, owed; ///< For playing back: the last frame's time or zero, and part of a tick.
} PlayPast;

typedef struct Play {
    PlayCode code;
    PlayInput input;
    PlayStage stage;
    bool stop_wanted;
    bool switching; ///< Panels are being moved between the document and a mirror.
    bool paused;
    float scale; ///< Zero is real time.

    PlaySource source;
    LinkRecording *recording;
    PlayPast past;
    LinkRecording *to_show; ///< One with no game, until the editor is ready for it.
    LinkRecording *last;    ///< The one that was shown last, until another is.
    int to_attach;
    BASE_ARRAY(LinkBreakpoint) breakpoints;
    bool was_hit;
    uint64_t hit;

    LinkSession *session;
    LinkState state;
    LinkStatus status;
    OrrName module, preload; ///< What the player was last given.
    Buffer schemas;
    uint64_t edits_sent, reloads;
    BASE_ARRAY(RenderLine) lines;

    // Set aside while a mirror is shown.
    EditDocument *document;
    Renderer *renderer;
    const char *covered; ///< The panel that showing the Game view hid, or NULL.

    EditPlayedArray edits;           ///< Of the last play.
    BASE_ARRAY(PlayKeeping) keeping; ///< For each of them, once it is over.
} Play;

Play *editor_play(const Editor *editor);

// For panels.

/// For `open_document` and `close_document`: whether it is the same scene, going into play or out
/// of it. Its entities have the same ids, so a panel can keep its place.
bool play_is_switching(const Editor *editor);
/// Whether the world is changing by itself.
bool play_is_ticking(const Editor *editor);
/// The node that the game draws through, or none.
OrrEntity play_camera(const Editor *editor);
/// Those up to the one that is shown, less the ones in which the game had paused itself.
uint64_t play_unpaused_ticks(const Editor *editor);
/// Adds what the game has drawn for debugging to a view's settings, which must have no lines.
void play_show_lines(const Editor *editor, RenderSettings *settings);
/// For a Game view's `draw`, after its picture. A click there captures the mouse, if the game
/// wants.
void play_offer_input(const Panel *panel, UiRect picture);

// For the shell: play.c, input.c, commands.c and bar.c.

void play_update(Editor *editor);
/// Ends play at once and forgets its edits, since the document is about to close.
void play_leave_document(Editor *editor);
/// For the editor's end, after play_leave_document.
void play_destroy(Play *play);
/// Returns whether the event is the game's alone.
bool play_take_event(Editor *editor, const Event *event);
void play_add_commands(Editor *editor);
void play_tools(Editor *editor);
/// Builds the banner, if there is one, along the top of `area`, and takes its room out of it.
void play_banner(Editor *editor, UiRect *area);

// For this folder.

/// Starts once the code is built.
void play_start(Editor *editor);
/// Going on from the past drops what followed it.
void play_set_pace(Play *play, bool paused, float scale);
void play_send_pace(Play *play);
void play_send_breakpoints(Play *play);
/// Whether a game is running.
bool play_is_live(const Play *play);
/// Gives the panels a new mirror, in place of the document or the last mirror.
void play_show_mirror(Editor *editor, EditDocument *mirror);
bool play_take_message(Editor *editor, const LinkMessage *message, OrrError *error);
/// Moves the mirror as the game and the user have asked. After a failure it must be closed.
bool play_show_tick(Editor *editor, bool has_news, OrrError *error);
void play_forget_past(Play *play);
float play_scale(const Play *play);
/// Closes the panels' document and opens `document`. If they are the same, `between` has it to
/// itself meanwhile.
void play_switch(Editor *editor, EditDocument *document, Renderer *renderer,
                 void (*between)(Editor *editor));
void play_input_update(Editor *editor);

void play_code_update(Editor *editor);
void play_code_close(PlayCode *code);
/// Whether the project has code that the user hasn't agreed to run.
bool play_code_needs_trust(const PlayCode *code);
/// Asks them to. `action` is button 1, after Cancel, so that Enter is no consent.
void play_code_ask_for_trust(Editor *editor, const char *action,
                             bool (*answer)(Editor *editor, const Answer *answer));
/// Remembers that they have, and starts building.
void play_code_trust(Editor *editor);
/// The same for a project that is not open yet.
void play_code_trust_folder(Editor *editor, const char *root);
/// Asks for a build, if there is anything to build with.
void play_code_request(PlayCode *code);

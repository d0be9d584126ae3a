/// Records a game that no editor is watching, from outside its process, so that the recording
/// outlasts a crash. The player waits for it, and so loses no tick however fast it runs.
#pragma once

#include "link/recording.h"

typedef struct LinkTape LinkTape;

/// Starts a thread that listens. `budget` is in bytes.
LinkTape *link_tape_start(size_t budget, OrrError *error);
/// The value of the player's --tape.
int link_tape_handle(const LinkTape *tape);
/// Call it once the player has ended. It frees the tape, and the caller destroys the recording.
LinkRecording *link_tape_finish(LinkTape *tape);

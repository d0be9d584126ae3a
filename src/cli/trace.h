/// Scripts on recordings.
#pragma once

#include "cli/options.h"
#include "link/recording.h"

/// Runs each -c, starting at the tick that the recording shows.
bool cli_trace_run_script(const CliArguments *arguments, LinkRecording *recording, OrrError *error);

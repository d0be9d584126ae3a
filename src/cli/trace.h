/// Scripts on recordings.
#pragma once

#include "cli/options.h"
#include "link/recording.h"

/// Runs each -c, starting at the recording's last tick.
bool cli_trace_run_script(const CliArguments *arguments, LinkRecording *recording, OrrError *error);

/// The commands of the `orrery` program, one to a file.
#pragma once

#include "cli/options.h"

extern const CliCommand cli_editor_command;
extern const CliCommand cli_new_command;
extern const CliCommand cli_play_command;
extern const CliCommand cli_trace_command;
extern const CliCommand cli_pack_command;
extern const CliCommand cli_package_command;
extern const CliCommand cli_info_command;
extern const CliCommand cli_convert_command;
extern const CliCommand cli_render_command;
extern const CliCommand cli_edit_command;
extern const CliCommand cli_query_command;
extern const CliCommand cli_merge_command;

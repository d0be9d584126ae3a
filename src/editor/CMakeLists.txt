orrery_library(editor USES edit ui render)
set_source_files_properties(shell/window_commands.c PROPERTIES
                            COMPILE_DEFINITIONS ORRERY_VERSION="${PROJECT_VERSION}")

orrery_library(player USES runtime inspect link)
orrery_shaders(orrery_player)

# Games call into the program, so it holds all of the public API, used here or not, and exports
# nothing else that a game's own names could clash with.
add_executable(orrery-player main.c $<TARGET_OBJECTS:orrery_runtime>
               $<TARGET_OBJECTS:orrery_world> $<TARGET_OBJECTS:orrery_base>)
target_link_libraries(orrery-player PRIVATE orrery_player)
target_link_options(orrery-player PRIVATE
    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
set_target_properties(orrery-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The sample is C and scripts, which the program turns into a project beside itself.
set(source ${CMAKE_CURRENT_SOURCE_DIR}/yard)
set(folder ${PROJECT_BINARY_DIR}/share/orrery/samples)
file(MAKE_DIRECTORY ${folder})

add_executable(yard_sounds yard/make_sounds.c)
target_link_libraries(yard_sounds PRIVATE orrery_base)

file(GLOB prefabs CONFIGURE_DEPENDS yard/prefabs/*.script)
set(in_yard ${CMAKE_COMMAND} -E chdir yard)
foreach(script IN LISTS prefabs)
    list(APPEND make_prefabs COMMAND ${in_yard} $<TARGET_FILE:orrery> edit --new --script ${script})
endforeach()

add_custom_command(OUTPUT ${folder}/yard.made
    COMMAND ${CMAKE_COMMAND} -E rm -rf yard
    COMMAND orrery new yard
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${source}/src yard/src
    COMMAND ${CMAKE_COMMAND} -E make_directory yard/prefabs
    COMMAND ${in_yard} $<TARGET_FILE:yard_sounds>
    ${make_prefabs}
    COMMAND orrery play yard --headless --ticks 0 # Teaches the script the game's components.
    COMMAND ${in_yard} $<TARGET_FILE:orrery> edit . --script ${source}/scene.script
    COMMAND ${CMAKE_COMMAND} -E rm yard/compile_commands.json # It holds this folder's path.
    COMMAND ${CMAKE_COMMAND} -E touch yard.made
    WORKING_DIRECTORY ${folder}
    DEPENDS yard_sounds yard/scene.script yard/src/game.c ${prefabs})
add_custom_target(samples ALL DEPENDS ${folder}/yard.made)

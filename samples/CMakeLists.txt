# The sample is C and scripts, which the program turns into a project beside itself. Its art comes
# first, and is kept while only its code changes.
set(folder ${PROJECT_BINARY_DIR}/share/orrery/samples)
file(MAKE_DIRECTORY ${folder})
set(source ${CMAKE_CURRENT_SOURCE_DIR}/courtyard)
set(art ${CMAKE_CURRENT_BINARY_DIR}/courtyard)

file(GLOB art_sources CONFIGURE_DEPENDS courtyard/art/*.c)
add_executable(courtyard_art ${art_sources})
target_link_libraries(courtyard_art PRIVATE orrery_asset)

add_custom_command(OUTPUT ${art}.made
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${art}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${art}
    COMMAND ${CMAKE_COMMAND} -E chdir ${art} $<TARGET_FILE:courtyard_art>
    COMMAND ${CMAKE_COMMAND} -E touch ${art}.made
    DEPENDS courtyard_art)

file(GLOB code CONFIGURE_DEPENDS courtyard/src/*.[ch])
file(GLOB ui CONFIGURE_DEPENDS courtyard/ui/*)
file(GLOB prefabs CONFIGURE_DEPENDS courtyard/prefabs/*.script)
file(GLOB levels CONFIGURE_DEPENDS courtyard/scenes/*.script)
set(in_courtyard ${CMAKE_COMMAND} -E chdir courtyard)
foreach(file IN LISTS ui prefabs levels)
    if(file MATCHES "\\.script$")
        list(APPEND furnish COMMAND ${in_courtyard} $<TARGET_FILE:orrery> edit --new --script ${file})
    else()
        list(PREPEND furnish COMMAND ${CMAKE_COMMAND} -E copy ${file} courtyard)
    endif()
endforeach()

# A model that a script imports lives on in its prefab.
foreach(script IN LISTS prefabs)
    file(READ ${script} text)
    string(REGEX MATCHALL "import models/[a-z]+\\.glb" imports "${text}")
    list(TRANSFORM imports REPLACE "import (.*)" "\\1;\\1.meta")
    list(APPEND spent ${imports})
endforeach()

add_custom_command(OUTPUT ${folder}/courtyard.made
    COMMAND ${CMAKE_COMMAND} -E rm -rf courtyard
    COMMAND orrery new courtyard
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${source}/src courtyard/src
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${art} courtyard
    COMMAND ${CMAKE_COMMAND} -E make_directory courtyard/prefabs courtyard/ui
    COMMAND orrery play courtyard --headless --ticks 0 # Teaches the scripts the game's components.
    COMMAND ${in_courtyard} ${CMAKE_COMMAND} -E rm
            scenes/main.gltf scenes/main.gltf.meta compile_commands.json
    COMMAND ${CMAKE_COMMAND} -E copy ${source}/project.orrery courtyard
    ${furnish}
    COMMAND ${in_courtyard} ${CMAKE_COMMAND} -E rm -f ${spent}
    COMMAND ${CMAKE_COMMAND} -E touch courtyard.made
    WORKING_DIRECTORY ${folder}
    DEPENDS orrery ${art}.made courtyard/project.orrery ${code} ${ui} ${prefabs} ${levels})
add_custom_target(samples ALL DEPENDS ${folder}/courtyard.made)
add_dependencies(samples orrery-player)

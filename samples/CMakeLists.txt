# The sample is a script, which the program turns into a scene beside itself.
set(folder ${PROJECT_BINARY_DIR}/share/orrery/samples)
file(MAKE_DIRECTORY ${folder})
add_custom_command(OUTPUT ${folder}/orrery.glb
    COMMAND orrery edit --new --script ${CMAKE_CURRENT_SOURCE_DIR}/orrery.script
    WORKING_DIRECTORY ${folder}
    DEPENDS orrery.script)
add_custom_target(samples ALL DEPENDS ${folder}/orrery.glb)

# These try the whole editor, and have no folder of their own in src/.
add_library(orrery_faults INTERFACE)
target_link_libraries(orrery_faults INTERFACE editor_test_shared)

# The monkey counts the commands that menus, keys and the palette run.
target_link_options(orrery_faults INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:NAME>,faults_monkey>:-Wl,--wrap=script_row_invoke>)

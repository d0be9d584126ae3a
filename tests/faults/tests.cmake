# These try the whole editor, and have no folder of their own in src/.
add_library(orrery_faults INTERFACE)
target_link_libraries(orrery_faults INTERFACE editor_test_shared)

# The sample's code is linked into its tests, where the sanitizers and warnings reach it.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/courtyard/src/*.c)
add_library(orrery_courtyard STATIC ${sources})
target_include_directories(orrery_courtyard PUBLIC ${PROJECT_SOURCE_DIR}/samples/courtyard/src)
target_compile_options(orrery_courtyard PRIVATE -ffp-contract=off)
target_link_libraries(orrery_courtyard PUBLIC orrery_runtime)
add_dependencies(orrery_courtyard samples)

# After a change to a level or to the game's rules, build this target to record the route again.
add_executable(courtyard_record courtyard/record/main.c)
target_link_libraries(courtyard_record PRIVATE courtyard_test_shared)
set(here ${CMAKE_CURRENT_LIST_DIR})
add_custom_target(courtyard_recording
    COMMAND courtyard_record ${PROJECT_BINARY_DIR}/share/orrery/samples/courtyard
            ${here}/route.txt ${here}/playthrough.txt ${PROJECT_BINARY_DIR}/courtyard_saves)

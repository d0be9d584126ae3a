# These tests are of the whole product, so no folder of src/ is theirs.
add_library(orrery_compatibility INTERFACE)
target_link_libraries(orrery_compatibility INTERFACE
    cli_test_shared edit_test_shared editor_test_shared)

add_executable(compatibility_make compatibility/make/main.c)
target_link_libraries(compatibility_make PRIVATE edit_test_shared)

# `orrery play` builds the frozen games. This is only for the linter to know their flags.
file(GLOB sources CONFIGURE_DEPENDS compatibility/*/project/src/*.c)
add_library(compatibility_games OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(compatibility_games PRIVATE ${PROJECT_SOURCE_DIR}/include)

add_library(orrery_fuzz INTERFACE)
find_package(meshoptimizer REQUIRED)
target_link_libraries(orrery_fuzz INTERFACE orrery_edit orrery_player orrery_ui gltf_test_shared
                                            meshoptimizer::meshoptimizer)

option(ORRERY_FUZZ "Build orrery-fuzz, which needs Clang" OFF)
if(ORRERY_FUZZ)
    target_compile_definitions(orrery_fuzz INTERFACE ORRERY_FUZZ)
    add_executable(orrery-fuzz fuzz/libfuzzer.c)
    target_link_libraries(orrery-fuzz PRIVATE fuzz_test_shared)
    target_link_options(orrery-fuzz PRIVATE -fsanitize=fuzzer)
endif()

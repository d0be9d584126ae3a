file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(orrery-bench ${sources})
target_link_libraries(orrery-bench PRIVATE orrery_cli PkgConfig::base_packages)
set_target_properties(orrery-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

orrery_library(cli USES editor edit gltf render runtime link pack)

add_executable(orrery main.c)
target_link_libraries(orrery PRIVATE orrery_cli)
add_dependencies(orrery orrery-player orrery-shipping-player)
set_target_properties(orrery PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

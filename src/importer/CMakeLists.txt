# A program of its own, so that Assimp can neither take the editor down nor slow its start.
orrery_library(importer USES scene PACKAGES assimp)

add_executable(orrery-importer main.c)
target_link_libraries(orrery-importer PRIVATE orrery_importer)
set_target_properties(orrery-importer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

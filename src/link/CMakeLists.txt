orrery_library(link USES gltf scene world asset platform)

# Game code finds the public headers at ../include from the program, as it does once installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

orrery_embed(orrery_link link_starter ${PROJECT_SOURCE_DIR}/samples/starter/game.c)

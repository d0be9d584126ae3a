orrery_library(render USES hud scene asset gpu)
orrery_shaders(orrery_render)

option(ORRERY_DEVELOPMENT "Have the editor reload shaders when their sources change" ON)
set_source_files_properties(reload.c PROPERTIES COMPILE_DEFINITIONS
    "ORRERY_GLSLC=\"${GLSLC}\";ORRERY_SHADER_SOURCES=\"$<$<BOOL:${ORRERY_DEVELOPMENT}>:${PROJECT_SOURCE_DIR}/src>\"")

# Custom shaders are compiled at run time, as the end of this text.
set(surface ${CMAKE_CURRENT_BINARY_DIR}/custom_surface.glsl)
add_custom_command(OUTPUT ${surface} DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/forward.frag.spv VERBATIM
    COMMAND ${GLSLC} --target-env=vulkan1.2 -E -DCUSTOM_SURFACE -I ${PROJECT_SOURCE_DIR}/src
            -o ${surface} ${CMAKE_CURRENT_SOURCE_DIR}/passes/forward.frag)
orrery_embed(orrery_render custom_surface_glsl ${surface})

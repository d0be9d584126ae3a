orrery_library(render USES scene asset gpu)
orrery_shaders(orrery_render)

option(ORRERY_DEVELOPMENT "Have the editor reload shaders when their sources change" ON)
set_source_files_properties(reload.c PROPERTIES COMPILE_DEFINITIONS
    "ORRERY_GLSLC=\"${GLSLC}\";ORRERY_SHADER_SOURCES=\"$<$<BOOL:${ORRERY_DEVELOPMENT}>:${PROJECT_SOURCE_DIR}/src>\"")

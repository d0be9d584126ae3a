find_program(GLSLC glslc REQUIRED)

# orrery_shaders(TARGET [FOLDER])
#
# Compiles every .vert, .frag and .comp file under FOLDER, or else the calling folder, and links it
# into TARGET by its file name: mesh.vert becomes mesh_vert (see GPU_SHADER). Includes start at src/.
function(orrery_shaders target)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    list(GET folder -1 folder)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag ${folder}/*.comp)
    foreach(shader IN LISTS shaders)
        cmake_path(GET shader FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} symbol)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
        add_custom_command(OUTPUT ${output} DEPENDS ${shader} DEPFILE ${output}.d VERBATIM
            COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -I ${PROJECT_SOURCE_DIR}/src
                    -MD -MF ${output}.d -o ${output} ${shader})
        orrery_embed(${target} ${symbol} ${output})
    endforeach()
endfunction()

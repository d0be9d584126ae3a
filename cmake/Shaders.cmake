find_program(GLSLC glslc REQUIRED)

# orrery_shaders(TARGET)
#
# Compiles every .vert, .frag and .comp file under the calling folder, and links it into TARGET
# under its file name: mesh.vert becomes mesh_vert (see GPU_SHADER). Includes start at src/.
function(orrery_shaders target)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.vert *.frag *.comp)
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

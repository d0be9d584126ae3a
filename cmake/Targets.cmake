# orrery_library(FOLDER [USES folder...] [PACKAGES pkg-config-name...])
#
# Makes the library orrery_FOLDER from every source file under the calling folder. Packages are
# private, so that no other folder sees them.
function(orrery_library folder)
    cmake_parse_arguments(arg "" "" "USES;PACKAGES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(orrery_${folder} STATIC ${sources})
    list(TRANSFORM arg_USES PREPEND orrery_)
    target_link_libraries(orrery_${folder} PUBLIC ${arg_USES})
    if(arg_PACKAGES)
        pkg_check_modules(${folder}_packages REQUIRED IMPORTED_TARGET GLOBAL ${arg_PACKAGES})
        target_link_libraries(orrery_${folder} PRIVATE PkgConfig::${folder}_packages)
    endif()
endfunction()

# orrery_embed(TARGET SYMBOL FILE)
#
# Links FILE into TARGET as `const unsigned char SYMBOL[]` (aligned to 16, and followed by a zero
# byte) and `const size_t SYMBOL_size`.
function(orrery_embed target symbol file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embed.c.in ${source} @ONLY)
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file}
                                COMPILE_OPTIONS -Wno-pedantic)
    target_sources(${target} PRIVATE ${source})
endfunction()

# orrery_embed_font(TARGET SYMBOL FOLDER NAME)
#
# The same for a font that is installed on this system.
function(orrery_embed_font target symbol folder name)
    find_file(${symbol}_path ${name} PATHS /usr/share/fonts /usr/local/share/fonts
              PATH_SUFFIXES ${folder} REQUIRED)
    orrery_embed(${target} ${symbol} ${${symbol}_path})
endfunction()

# Orrery::Game is what a game's library links with. The engine itself is in the player, which loads
# that library. Orrery::orrery and Orrery::orrery-player are the programs.
if(TARGET Orrery::Game)
    return()
endif()

get_filename_component(_orrery_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_orrery_prefix "${_orrery_prefix}/../../.." ABSOLUTE)

add_library(Orrery::Game INTERFACE IMPORTED)
set_target_properties(Orrery::Game PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_orrery_prefix}/include"
    INTERFACE_COMPILE_FEATURES c_std_11
    INTERFACE_COMPILE_OPTIONS -ffp-contract=off
    INTERFACE_POSITION_INDEPENDENT_CODE ON
    INTERFACE_LINK_OPTIONS LINKER:-Bsymbolic
    INTERFACE_LINK_LIBRARIES m)

foreach(_orrery_program orrery orrery-player)
    add_executable(Orrery::${_orrery_program} IMPORTED)
    set_target_properties(Orrery::${_orrery_program} PROPERTIES
        IMPORTED_LOCATION "${_orrery_prefix}/bin/${_orrery_program}")
endforeach()

unset(_orrery_prefix)

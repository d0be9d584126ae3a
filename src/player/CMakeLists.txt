orrery_library(player USES runtime inspect link)

get_target_property(sources orrery_player SOURCES)
list(FILTER sources EXCLUDE REGEX "/player/shipping/")
set_target_properties(orrery_player PROPERTIES SOURCES "${sources}")

# The functions that the public headers declare, less the one that the game defines.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/orrery/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX REPLACE "(//|static inline)[^\n]*" "" text "${text}")
    string(REGEX MATCHALL "orr_[a-z0-9_]+" names "${text}")
    list(APPEND public ${names})
endforeach()
list(REMOVE_ITEM public orr_game_register)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.list)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ ORR_*; @public@; };\n" @ONLY)

# Games call into the program, so it holds all of the public API, used here or not, and exports
# nothing else that a game's own names could clash with.
function(add_player name)
    add_executable(${name} ${ARGN} $<TARGET_OBJECTS:orrery_runtime>
                   $<TARGET_OBJECTS:orrery_world> $<TARGET_OBJECTS:orrery_base>)
    target_link_libraries(${name} PRIVATE orrery_player)
    target_link_options(${name} PRIVATE LINKER:--as-needed LINKER:--dynamic-list=${exports})
    set_target_properties(${name} PROPERTIES LINK_DEPENDS ${exports})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

add_player(orrery-player main.c)
add_player(orrery-shipping-player shipping/main.c shipping/absent.c)

# A packed game's own libraries come last: the desktop's graphics and sound drivers may need newer
# versions of the same ones. Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
set(search /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64 /usr/lib $ORIGIN/lib)
set_target_properties(orrery-shipping-player PROPERTIES
    INSTALL_RPATH "${search}" BUILD_WITH_INSTALL_RPATH ON)
target_link_options(orrery-shipping-player PRIVATE LINKER:--disable-new-dtags)

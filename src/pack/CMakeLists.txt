orrery_library(pack USES hud level link prefab render)

# The notices of what is compiled into the player. Its shared libraries' are read on packing.
function(embed_notice symbol)
    find_file(${symbol}_path NAMES ${ARGN} PATHS /usr/share/doc /usr/share/licenses NO_DEFAULT_PATH)
    set(path ${${symbol}_path})
    if(NOT path)
        message(WARNING "${ARGV1} is missing, so packed games will lack that licence notice")
        set(path /dev/null)
    endif()
    orrery_embed(orrery_pack ${symbol} ${path})
endfunction()

orrery_embed(orrery_pack pack_notice_orrery ${PROJECT_SOURCE_DIR}/LICENSE)
embed_notice(pack_notice_inter fonts-inter/copyright inter-font/LICENSE.txt)
embed_notice(pack_notice_cglm libcglm-dev/copyright cglm/LICENSE)

# The default font.
foreach(weight Regular Bold)
    string(TOLOWER hud_font_${weight} symbol)
    find_file(${symbol}_path Inter-${weight}.otf PATHS /usr/share/fonts /usr/local/share/fonts
              PATH_SUFFIXES opentype/inter REQUIRED)
    orrery_embed(orrery_hud ${symbol} ${${symbol}_path})
endforeach()

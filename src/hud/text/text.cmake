function(embed_hud_font symbol name folder)
    find_file(${symbol}_path ${name} PATHS /usr/share/fonts /usr/local/share/fonts
              PATH_SUFFIXES ${folder} REQUIRED)
    orrery_embed(orrery_hud ${symbol} ${${symbol}_path})
endfunction()

embed_hud_font(hud_font_regular Inter-Regular.otf opentype/inter)
embed_hud_font(hud_font_bold Inter-Bold.otf opentype/inter)

# For the console. Each font is an object file of its own, so a shipped game holds none of this.
embed_hud_font(hud_font_mono JetBrainsMono-Regular.ttf truetype/jetbrains-mono)
target_link_libraries(orrery_hud PUBLIC orrery_script)

orrery_library(ui USES base platform gpu PACKAGES imgui freetype2 fribidi)
orrery_shaders(orrery_ui)

orrery_embed_font(orrery_ui ui_font_regular opentype/inter Inter-Regular.otf)
orrery_embed_font(orrery_ui ui_font_semibold opentype/inter Inter-SemiBold.otf)
orrery_embed_font(orrery_ui ui_font_mono truetype/jetbrains-mono JetBrainsMono-Regular.ttf)
orrery_embed_font(orrery_ui ui_font_icons truetype/materialdesignicons-webfont
                  materialdesignicons-webfont.ttf)

# The icon font's style sheet maps names to characters. It becomes the rows of a sorted C table.
find_file(ui_icon_sheet materialdesignicons.css
          PATHS /usr/share/fonts-materialdesignicons-webfont/css REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ui_icon_sheet})
file(READ ${ui_icon_sheet} sheet)
set(rule "\\.mdi-([a-z0-9-]+)::?before {[ \r\n]*content: \"\\\\([0-9A-Fa-f]+)\"")
string(REGEX MATCHALL "${rule}" icons "${sheet}")
list(TRANSFORM icons REPLACE "${rule}" "{\"\\1\", 0x\\2},")
list(SORT icons)
list(JOIN icons "\n" rows)
file(CONFIGURE OUTPUT generated/icon_names.inc CONTENT "${rows}\n" @ONLY)
target_include_directories(orrery_ui PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

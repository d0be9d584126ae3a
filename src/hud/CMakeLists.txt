orrery_library(hud USES scene script asset platform PACKAGES freetype2 harfbuzz fribidi)

orrery_embed_font(orrery_hud hud_font_regular opentype/inter Inter-Regular.otf)
orrery_embed_font(orrery_hud hud_font_bold opentype/inter Inter-Bold.otf)

# For the console. Each font is an object file of its own, so a shipped game holds none of this.
orrery_embed_font(orrery_hud hud_font_mono truetype/jetbrains-mono JetBrainsMono-Regular.ttf)

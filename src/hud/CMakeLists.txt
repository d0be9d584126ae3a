orrery_library(hud USES scene asset platform PACKAGES freetype2 harfbuzz fribidi)
include(text/text.cmake OPTIONAL)

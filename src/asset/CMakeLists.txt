orrery_library(asset USES base PACKAGES spng libturbojpeg libwebp stb)

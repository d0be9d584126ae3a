orrery_library(platform USES base PACKAGES sdl2 fontconfig wayland-client)

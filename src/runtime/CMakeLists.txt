orrery_library(runtime USES animation audio inspect level physics prefab render script platform hud)

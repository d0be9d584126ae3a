orrery_library(runtime USES animation audio physics prefab render script platform)

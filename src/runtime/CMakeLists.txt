orrery_library(runtime USES physics prefab render script platform)

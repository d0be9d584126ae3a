orrery_library(runtime USES animation physics prefab render script platform)

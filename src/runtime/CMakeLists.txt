orrery_library(runtime USES prefab render script platform)

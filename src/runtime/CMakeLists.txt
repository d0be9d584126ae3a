orrery_library(runtime USES animation audio inspect physics prefab render script platform)

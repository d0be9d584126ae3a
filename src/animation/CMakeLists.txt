orrery_library(animation USES prefab)

orrery_library(level USES asset scene)

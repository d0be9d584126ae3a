orrery_library(world USES base)

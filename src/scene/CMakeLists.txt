orrery_library(scene USES world)

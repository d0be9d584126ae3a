orrery_library(inspect USES scene)

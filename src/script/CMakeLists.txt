orrery_library(script USES base)

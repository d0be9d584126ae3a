orrery_library(editor USES animation edit physics render ui)

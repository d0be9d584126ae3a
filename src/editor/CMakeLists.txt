orrery_library(editor USES animation edit pack physics render ui)

orrery_library(editor USES edit ui render)

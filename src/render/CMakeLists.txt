orrery_library(render USES scene asset gpu)
orrery_shaders(orrery_render)

orrery_library(gltf USES scene asset)

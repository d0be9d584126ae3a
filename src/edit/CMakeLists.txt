orrery_library(edit USES gltf import scene script)

orrery_library(prefab USES gltf import)

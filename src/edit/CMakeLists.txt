orrery_library(edit USES inspect level link prefab gltf import scene script)

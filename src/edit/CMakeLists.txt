orrery_library(edit USES inspect link prefab gltf import scene script)

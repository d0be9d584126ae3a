orrery_library(edit USES inspect level link prefab gltf import physics scene script)

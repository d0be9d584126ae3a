orrery_library(edit USES animation inspect level link prefab gltf import physics scene script)

orrery_library(edit USES prefab gltf import scene script)

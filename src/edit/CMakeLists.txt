orrery_library(edit USES link prefab gltf import scene script)

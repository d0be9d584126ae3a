orrery_library(edit USES gltf scene script)

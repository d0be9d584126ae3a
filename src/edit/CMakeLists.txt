orrery_library(edit USES animation inspect level link prefab gltf hud import physics scene script)

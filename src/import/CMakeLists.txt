orrery_library(import USES asset gltf platform)
orrery_embed(orrery_import import_blender_script ${CMAKE_CURRENT_SOURCE_DIR}/blender.py)
add_dependencies(orrery_import orrery-importer)

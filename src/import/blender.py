"""Runs inside Blender, and turns a .blend into a draft (draft.h) on standard output.

Standard input is JSON: the `path` of the file, whether to `combine` meshes, and in `files` the
place of each image or library that has been looked for, or null if there is none.
"""

import json
import os
import struct
import sys

import bpy


def redirect(block, places, is_image):
    """Points an image or a library at its place, and returns its entry for the draft."""
    owner = block.library if is_image else None
    path = os.path.normpath(bpy.path.abspath(block.filepath, library=owner))
    name = block.filepath.removeprefix("//")
    if owner and block.filepath.startswith("//"):
        name = os.path.relpath(path, os.path.dirname(bpy.data.filepath))
    place = places.get(name, path if os.path.isfile(path) else None)
    if place and place != path:
        block.filepath = place
        block.reload()
    return {"name": name, "path": place, "is_image": is_image}


def used_textures():
    trees = [material.node_tree for material in bpy.data.materials if material.users]
    for tree in filter(None, trees + list(bpy.data.node_groups)):
        for node in list(tree.nodes):
            if node.type == "TEX_IMAGE" and node.image and any(o.links for o in node.outputs):
                yield tree, node


def find_files(places, warnings):
    libraries = [library for library in bpy.data.libraries if not library.packed_file]
    files = [redirect(library, places, False) for library in libraries]
    images = {}
    for tree, node in used_textures():
        image = node.image
        if image.source in ("SEQUENCE", "MOVIE", "TILED"):  # There is no one file to list.
            warnings.append(f'"{image.name}" is a movie, a sequence or tiles, so it is left out')
            tree.nodes.remove(node)
            continue
        if image.source != "FILE" or image.packed_file or not image.filepath:
            continue
        if image not in images:
            images[image] = redirect(image, places, True)
        if not images[image]["path"]:
            tree.nodes.remove(node)
    return files + list(images.values())


def protect_shape_keys(warnings):
    """Applying a modifier, other than an armature, would lose a mesh its shape keys."""
    for owner in bpy.context.view_layer.objects:
        if owner.type == "MESH" and owner.data.shape_keys:
            others = [m for m in owner.modifiers if m.type != "ARMATURE" and m.show_viewport]
            for modifier in others:
                modifier.show_viewport = False
            if others:
                warnings.append(f'"{owner.name}" has shape keys, so its modifiers are left out')


def bake_modifiers(objects):
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [
        bpy.data.meshes.new_from_object(
            owner.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph
        )
        for owner in objects
    ]
    for owner, mesh in zip(objects, meshes):
        owner.data = mesh
        owner.modifiers.clear()


def is_plain_scenery(owner):
    if owner.type != "MESH" or owner.library or owner.data.shape_keys or owner.find_armature():
        return False
    if owner.children or owner.hide_render or not owner.visible_get():
        return False
    if "-col" in owner.name or any("." in key for key in owner.keys()):
        return False
    while owner and not owner.animation_data and not owner.parent_bone:
        owner = owner.parent
    return not owner


def combine_meshes():
    parts = [owner for owner in bpy.context.view_layer.objects if is_plain_scenery(owner)]
    if not parts:
        return
    bake_modifiers([part for part in parts if part.modifiers])
    whole = bpy.data.objects.new("Combined", bpy.data.meshes.new("Combined"))
    bpy.context.scene.collection.objects.link(whole)
    bpy.context.view_layer.update()
    if hasattr(whole.data, "use_auto_smooth"):  # Before 4.1, sharp edges depend on it.
        whole.data.use_auto_smooth = any(part.data.use_auto_smooth for part in parts)
    with bpy.context.temp_override(active_object=whole, selected_editable_objects=[whole] + parts):
        bpy.ops.object.join()


def export():
    wanted = {
        "export_format": "GLB",
        "export_apply": True,
        "export_extras": True,
        "export_cameras": True,
        "export_lights": True,
        "use_renderable": True,
        "use_active_scene": True,
    }
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    path = os.path.join(bpy.app.tempdir, "model.glb")
    bpy.ops.export_scene.gltf(filepath=path, **{k: v for k, v in wanted.items() if k in known})
    with open(path, "rb") as file:
        glb = file.read()
    (text_size,) = struct.unpack_from("<I", glb, 12)
    return json.loads(glb[20 : 20 + text_size]), glb[28 + text_size :]


def take_output():
    """Blender prints names from the file, and one of those could pass for the draft's mark."""
    sys.stdout.flush()
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return output


def main():
    output = take_output()
    request = json.loads(sys.stdin.buffer.read())
    try:
        import numpy
    except ImportError:
        raise RuntimeError("its glTF exporter needs NumPy; install python3-numpy") from None
    if "bool" not in vars(numpy):  # The exporter of Blender 3.4 predates its removal.
        numpy.bool = bool
    bpy.ops.wm.open_mainfile(filepath=request["path"], load_ui=False, use_scripts=False)
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    warnings = []
    files = find_files(request["files"], warnings)
    protect_shape_keys(warnings)
    if request["combine"]:
        combine_meshes()
    document, binary = export()
    document["draft"] = {"files": files, "warnings": warnings}
    text = json.dumps(document).encode()
    output.write(b"\nORRERY-DRAFT %d %d\n" % (len(text), len(binary)) + text + binary)
    output.flush()


try:
    main()
except Exception as error:  # The last line of standard error is what the user sees.
    lines = str(error).strip().splitlines() or [type(error).__name__]
    cause = next((line for line in reversed(lines) if "Error" in line), lines[-1])
    print(f"Blender {bpy.app.version_string}: {cause.removeprefix('Error: ')}", file=sys.stderr)
    sys.exit(1)

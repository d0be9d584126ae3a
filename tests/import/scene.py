"""Run by Blender: saves a small scene as scene.blend and scene.fbx, in the working folder."""

import os

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene


def empty(name, parent, location, rotation=(0, 0, 0)):
    added = bpy.data.objects.new(name, None)
    scene.collection.objects.link(added)
    added.parent, added.location, added.rotation_euler = parent, location, rotation
    return added


def cube(name, location, parent=None):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location)
    bpy.context.object.name, bpy.context.object.parent = name, parent
    return bpy.context.object


# A skinned mesh with a shape key, some way down a hierarchy.
outer = empty("Outer", None, (1, 2, 0), (0, 0, 0.5))
inner = empty("Inner", outer, (0, 0, 1), (0.3, 0, 0))
bpy.ops.object.armature_add(location=(0, 1, 0))
rig = bpy.context.object
body = cube("Body", (0, 0, 0.5), inner)
body.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
body.modifiers.new("Rig", "ARMATURE").object = rig
body.shape_key_add(name="Basis")
body.shape_key_add(name="Tall").data[1].co.z += 1
bone = rig.pose.bones[0]
bone.rotation_mode = "XYZ"
for frame in (1, 5):
    bone.rotation_euler = ((frame - 1) / 4, 0, 0)
    bone.keyframe_insert("rotation_euler", frame=frame)
scene.frame_end = 5
scene.frame_set(1)

brick = bpy.data.materials.new("Brick")
brick.use_nodes = True
nodes = brick.node_tree.nodes
texture = nodes.new("ShaderNodeTexImage")
texture.image = bpy.data.images.load(os.path.abspath("brick.png"))
brick.node_tree.links.new(texture.outputs["Color"], nodes["Principled BSDF"].inputs["Base Color"])
wall = cube("Wall-col", (-3, 0, 0))
wall.modifiers.new("Twice", "ARRAY")
wall.data.materials.append(brick)
cube("Crate", (4, 0, 0)).modifiers.new("Round", "BEVEL")
cube("Mirrored crate", (6, 0, 0)).scale.x = -2
empty("Lamp", None, (0, 0, 3))["visibility.visible"] = 0

# This would run on opening, if scripts were allowed to.
script = bpy.data.texts.new("start.py")
script.write("open(%r, 'w')" % os.path.abspath("script-ran"))
script.use_module = True

# Blender prints this name as it exports, and it looks like the start of a draft.
wall.data.name = "\nORRERY-DRAFT 2 0\n{}"

bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("scene.blend"))
bpy.ops.export_scene.fbx(
    filepath="scene.fbx",
    use_custom_props=True,
    bake_anim_use_all_actions=False,
    bake_anim_use_nla_strips=False,
)

/// The whole API.
#pragma once

#include <orrery/animation.h>
#include <orrery/archetype.h>
#include <orrery/audio.h>
#include <orrery/game.h>
#include <orrery/hud.h>
#include <orrery/input.h>
#include <orrery/level.h>
#include <orrery/node.h>
#include <orrery/particles.h>
#include <orrery/physics.h>
#include <orrery/render.h>
#include <orrery/text.h>

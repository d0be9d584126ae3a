/// What other views need to know of the Game view.
#pragma once

#include "editor/panel.h"
#include "editor/viewport/lens.h"

#define VIEWPORT_GAME_PANEL_NAME "Game"

/// The camera node that the first Game panel looks through, or none.
OrrEntity viewport_game_camera(const Editor *editor);
/// How a camera node sees, when its picture fills `rect`.
ViewportLens viewport_game_lens(const OrrWorld *world, OrrEntity camera, UiRect rect);
/// The shape of the first Game panel's picture, or else that of its camera.
float viewport_game_picture_aspect(const Editor *editor);
/// The shape of a camera's picture. One that leaves it open is shown as a wide screen.
float viewport_game_aspect(const SceneCamera *camera);

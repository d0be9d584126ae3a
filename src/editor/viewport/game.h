/// What the Scene view needs to know of the Game view.
#pragma once

#include "editor/panel.h"

#define VIEWPORT_GAME_PANEL_NAME "Game"

/// The camera node that the first Game panel looks through, or none.
OrrEntity viewport_game_camera(const Editor *editor);
/// The shape of a camera's picture. One that leaves it open is shown as a wide screen.
float viewport_game_aspect(const SceneCamera *camera);

#include "platform/pads.h"

#include <SDL.h>
#include <math.h>

/// A stick at rest strays about this far from its centre.
#define DEAD_ZONE 0.2f
/// The part of the screen that a finger slides to push the touch stick all the way.
#define TOUCH_STICK_REACH 0.1f

static void emit(Pads *pads, Control control, float value) {
    pads->pending[pads->pending_count++] = (Event){EVENT_CONTROL, .control = control, .x = value};
}

static void translate_axis(Pads *pads, const SDL_ControllerAxisEvent *source) {
    Control control = CONTROL_LEFT_STICK_X + source->axis;
    float raw = (float)source->value / SDL_JOYSTICK_AXIS_MAX;
    float value = BASE_CLAMP((fabsf(raw) - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
    bool points_down = control == CONTROL_LEFT_STICK_Y || control == CONTROL_RIGHT_STICK_Y;
    if (control <= CONTROL_RIGHT_TRIGGER) {
        emit(pads, control, value > 0 && (raw < 0) != points_down ? -value : value);
    }
}

static void translate_finger(Pads *pads, const SDL_TouchFingerEvent *source) {
    bool lands = source->type == SDL_FINGERDOWN, lifts = source->type == SDL_FINGERUP;
    size_t finger = 0;
    while (finger < 2 &&
           (lands ? pads->fingers[finger].down
                  : !pads->fingers[finger].down || pads->fingers[finger].id != source->fingerId)) {
        finger++;
    }
    if (finger == 2) {
        return;
    }
    pads->fingers[finger].down = !lifts;
    pads->fingers[finger].id = source->fingerId;
    emit(pads, CONTROL_TOUCH + (int)finger, lifts ? 0 : 1);
    if (finger == 0) {
        if (lands || lifts) {
            pads->start_x = source->x;
            pads->start_y = source->y;
        }
        emit(pads, CONTROL_TOUCH_STICK_X,
             BASE_CLAMP((source->x - pads->start_x) / TOUCH_STICK_REACH, -1, 1));
        emit(pads, CONTROL_TOUCH_STICK_Y,
             BASE_CLAMP((pads->start_y - source->y) / TOUCH_STICK_REACH, -1, 1));
    }
}

void platform_pads_translate(Pads *pads, const SDL_Event *source) {
    switch (source->type) {
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(source->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED: // SDL has already let go of its buttons.
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(source->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (source->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
            emit(pads, CONTROL_GAMEPAD_A + source->cbutton.button, source->cbutton.state ? 1 : 0);
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        translate_axis(pads, &source->caxis);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        translate_finger(pads, &source->tfinger);
        break;
    default:
        break;
    }
}

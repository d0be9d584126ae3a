/// The focus card: a few lines over the Game view that follow one entity and all that is below it.
#pragma once

#include "editor/focus/tracks.h"
#include "editor/panel.h"
#include "ui/list.h"

/// A setting of the panel that shows it: see focus_tracks_update.
#define FOCUS_FILTER_SETTING "card_filter"

/// A zeroed one is ready to use.
typedef struct FocusCard {
    OrrEntity subject; ///< None hides the card.
    OrrId held;        ///< Stays the subject, whatever is selected.
    FocusTracks tracks;
    uint64_t seen; ///< A digest of what the tracks were last made from.
    bool counts_ticks;
    bool filtering, focus_filter, folded;
    UiList list;
} FocusCard;

/// Call it on every frame, so that histories go on while the panel is behind another.
void focus_card_update(FocusCard *card, const Panel *panel, bool on);
/// In the top right of `room`. Observers see "Focus/SOURCE/COMPONENT/FIELD".
void focus_card_draw(FocusCard *card, const Panel *panel, UiRect room);
/// As its document closes. If the next has the same entities, the card stays on its subject.
void focus_card_close(FocusCard *card, bool same_entities);

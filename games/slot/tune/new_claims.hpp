#pragma once

#include "games/slot/tune/tuner.hpp"

namespace longrun::slot::tune {

/// The variant as a game whose claims are its figures, and the bounds of the game that it came from. The checks of
/// those bounds are added to `findings`.
GameDefinition with_new_claims(const ReelLayout& layout, const Variant& variant, const TuneRequest& request,
                               Findings& findings);

}  // namespace longrun::slot::tune

#pragma once

#include "engine/descriptions.hpp"
#include "studio/session/session.hpp"

namespace alluvium::web {

/// What changes when the user acts: `Description` in apps/web/src/protocol.ts.
[[nodiscard]] Json describe(studio::Session& session, const studio::Preferences& preferences,
                            Describer& describer);

/// What changes as the world runs: `Readouts` there.
[[nodiscard]] Json readouts_of(studio::Session& session, double frames_per_second);

}  // namespace alluvium::web

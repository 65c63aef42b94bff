#pragma once

#include "sand/mechanics/member.hpp"

namespace alluvium::sand {

// In a tick's substeps, `Joint::force` is the impulse of one of them.

/// Applies that of the last.
void warm_up(const Joint& joint, Member& member);
/// Unless it `pulls` the body back to its place, it only takes back the speed that this has given.
void solve(Joint& joint, Member& member, double step, bool pulls);

}  // namespace alluvium::sand

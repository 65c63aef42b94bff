#pragma once

#include "sand/flow/flow.hpp"
#include "sand/mechanics/island.hpp"

namespace alluvium::sand {

/// After a tick. An island sleeps when all of it has been still for long enough.
void count_stillness(const Tick& tick, const Flow& flow, Fleet& fleet, const Island& island);

/// For one that sleeps: whether anything firm or liquid beside it has changed, or the pressure of
/// the air, or a current has started. If nothing has stirred near it, that cannot be, so this is
/// the same whether or not the world's chunks may sleep.
[[nodiscard]] bool is_disturbed(const Tick& tick, const Flow& flow, const Body& body);

}  // namespace alluvium::sand

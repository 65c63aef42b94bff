#pragma once

#include <alluvium/sand.hpp>

namespace cave {

/// Fills a rectangle with the cave, as it is from column `first` of the endless world on.
void generate(alluvium::SandWorld& world, alluvium::Rect rect, std::int64_t first);

/// The middle of the one tunnel that never ends.
[[nodiscard]] double tunnel_at(std::int64_t column);

}  // namespace cave

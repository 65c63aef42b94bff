#pragma once

#include "io/exports/output.hpp"
#include "sand/world/world.hpp"

namespace alluvium::io {

struct SandOutputDef {
  double fps = 30;
  int scale = 1;                      ///< Pixels for each cell, along a side.
  std::function<std::string()> save;  ///< Of the world as it is.
  /// For pictures in the studio look. It is called only if any are wanted, since they need a GPU.
  std::function<Photographer()> make_photographer;
};

/// In the colours of the palette.
[[nodiscard]] Picture photograph(const sand::World& world, int scale = 1);

/// Chooses by the name's extension. The world must outlive it.
[[nodiscard]] std::unique_ptr<Output> make_output(std::string_view name, const sand::World& world,
                                                  const SandOutputDef& def);

}  // namespace alluvium::io

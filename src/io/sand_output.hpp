#pragma once

#include "io/output.hpp"
#include "sand/world.hpp"

namespace alluvium::io {

using SandOutput = Output<sand::World>;

struct SandOutputDef {
  double fps = 30;
  int scale = 1;      ///< Pixels for each cell, along a side.
  std::string about;  ///< For a save.
};

/// In the colours of the palette.
[[nodiscard]] Picture photograph(const sand::World& world, int scale = 1);

/// Chooses by the name's extension.
[[nodiscard]] std::unique_ptr<SandOutput> open_output(std::string_view name,
                                                      const sand::World& world,
                                                      const SandOutputDef& def);

}  // namespace alluvium::io

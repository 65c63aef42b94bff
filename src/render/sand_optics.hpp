#pragma once

#include "sand/materials/palette.hpp"

namespace alluvium::render {

/// What the material says, or else what suits its kind.
[[nodiscard]] double opacity_of(const sand::Material& material);

/// How the studio look draws each colour of the palette's table, in the same place. Red is the
/// opacity. Green is full for a liquid, blue for a cloud and alpha for a flame; with none of them,
/// it is a crisp cell.
[[nodiscard]] Picture optics_table(const sand::Materials& materials, const sand::Palette& palette);

}  // namespace alluvium::render

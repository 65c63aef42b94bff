#pragma once

#include <tuple>
#include <vector>

#include "sand/field/field.hpp"
#include "sand/field/flood.hpp"
#include "sand/field/kernels.hpp"

namespace alluvium::sand {

/// `Opening::depth` for a unit of pressure.
inline constexpr float depth_a_pressure = density_scale * node_size / field_gravity;

/// A place on the outline of a still pool that can give up a cell, or take one in.
struct Opening {
  /// With the pressure of the air on it.
  [[nodiscard]] std::int64_t true_depth() const {
    return depth - static_cast<std::int64_t>(depth_a_pressure * air);
  }

  /// The row of the air on it.
  [[nodiscard]] int air_row(bool is_source) const { return y - cover - (is_source ? 1 : 0); }
  /// The sources that give first are the highest, and the sinks that take first the lowest. Taking
  /// a row from one end, as `way` says, keeps it in one piece.
  [[nodiscard]] auto turn(bool is_source, int way) const {
    return std::tuple(air, is_source ? depth : -depth, way * x, y, cover);
  }

  float air;           ///< The pressure that it is open to.
  std::int64_t depth;  ///< Its row times the liquid's density, less the weight of its cover.
  int x;
  int y;
  int cover;  ///< Cells of lighter liquids that lie on it, or are to.
};

/// A vast, level pool of which the field carries only the part that moves, such as that around a
/// leak. The rest stays still. It presses on the field by its depth, and what it gives or takes
/// comes from its surface or goes there.
struct Lake {
  /// What it gives to one pool of the field in a tick.
  struct Feed {
    int pool = 0;
    Spot spot = 0;  ///< Of the pool, on its rim.
    int width = 0;  ///< Of the rim, in cells.
    float cells = 0;
  };

  /// At the middle of a node in that row.
  [[nodiscard]] float pressure_at(int row) const {
    const int y = (row * node_size) + (node_size / 2);
    return static_cast<float>((y * density) - level) / depth_a_pressure;
  }

  MaterialId material = empty_id;
  std::int64_t density = 0;
  std::int64_t level = 0;        ///< As `Opening::depth`.
  std::vector<Stretch> banks;    ///< Its cells beside the field, in tiles with no carried ones.
  std::vector<Opening> sources;  ///< These two are at its surface.
  std::vector<Opening> sinks;
  std::vector<Feed> feeds;
  std::vector<Stretch> drawn;  ///< Cells of its banks that move too fast to be left out.
};

}  // namespace alluvium::sand

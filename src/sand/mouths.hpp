#pragma once

#include <optional>

#include "sand/survey.hpp"

// The narrow openings in solids through which a pool leaves as a jet. No air gets in at one, so
// pressure alone decides what comes out: that is what keeps a siphon full.

namespace alluvium::sand {

/// Cells across. Out of anything wider, liquid simply falls.
inline constexpr int widest_mouth = 16;

struct Mouth {
  int x = 0;
  int y = 0;
  int dx = 0;  ///< The way out; none for a cell that could only slide past its neighbours.
  int dy = 0;
  int top = 0;  ///< It is a mouth only while the pool stands at this row or higher.
};

/// The cells of a block that are beside, above or diagonally above something that gives way.
[[nodiscard]] Lanes leaking(Survey& survey, int strip, int y);

/// The cells of a block that are in a free, upright face of their liquid, on that side.
[[nodiscard]] Lanes in_face(Survey& survey, int strip, int y, int way);

/// For a settled cell. A mouth is always a cell that would move if it were not held, or that lies
/// beside one that is moving, so it is never asleep.
[[nodiscard]] std::optional<Mouth> mouth_at(const Grid& grid, int x, int y);

/// Whether a cell lies on a solid's edge, with more of its liquid above it in a free face.
[[nodiscard]] bool is_overflowing(const Grid& grid, int x, int y);

/// Whether a cell of a surface lies at the open top of a narrow pipe.
[[nodiscard]] bool is_nozzle(const Grid& grid, int x, int y);

/// Whether it is at a nozzle's rim, under a jet that is playing.
[[nodiscard]] bool is_spouting(const Grid& grid, int x, int y);

}  // namespace alluvium::sand

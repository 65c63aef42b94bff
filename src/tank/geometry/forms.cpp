#include "tank/geometry/forms.hpp"

#include "tank/geometry/checks.hpp"

namespace alluvium::fluid {
namespace {

/// Pitches between the form and the lattice's edge.
constexpr double margin = 2;
/// Pitches through the thinnest part: what is wanted, and what still stops a particle.
constexpr double fine_enough = 3;
constexpr double least_pitches = 2;
/// Pitches along the longest side of a thick form.
constexpr double usual_pitches = 48;

/// From a point that is given from the centre.
double distance_to(const Point& half, bool is_round, const Point& offset) {
  Point gap = glm::abs(offset) - half;
  if (is_round) {
    gap.x = std::sqrt((offset.x * offset.x) + (offset.z * offset.z)) - half.x;
    gap.z = -largest(half);
  }
  return glm::length(glm::max(gap, 0.0)) + std::min(largest(gap), 0.0);
}

/// About the distance above the ground, from a point that is given from the centre.
double height_above(const Form& form, const Point& offset, double pitch) {
  const Raster<float>& heights = form.heights;
  const glm::ivec2 last(heights.width - 1, heights.height - 1);
  const auto ground = [&](double x, double z) {
    const glm::dvec2 place =
        glm::clamp(glm::dvec2(x / form.box.size.x, z / form.box.size.z) + 0.5, 0.0, 1.0) *
        glm::dvec2(last);
    const glm::ivec2 low = place;
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::dvec2 t = place - glm::dvec2(low);
    const auto row = [&](int k) {
      return glm::mix<double>(heights.at(low.x, k), heights.at(high.x, k), t.x);
    };
    return form.box.size.y * (glm::mix(row(low.y), row(high.y), t.y) - 0.5);
  };
  const Point slope(ground(offset.x + pitch, offset.z) - ground(offset.x - pitch, offset.z),
                    2 * pitch,
                    ground(offset.x, offset.z + pitch) - ground(offset.x, offset.z - pitch));
  return (offset.y - ground(offset.x, offset.z)) * slope.y / glm::length(slope);
}

}  // namespace

Field field_of(const Form& form, std::int64_t most_nodes) {
  const Point half = form.box.size / 2.0;
  const double widest_wall = std::min({half.x, half.z, form.box.size.y});
  if (form.wall >= widest_wall) {
    throw Error(ErrorCode::bad_value,
                fmt::format("a wall of {:g} leaves no room inside; it must be under {:g}",
                            form.wall, widest_wall));
  }
  const double thinnest = form.wall > 0 ? form.wall : smallest(form.box.size);
  const auto sides_at = [&](double pitch) {
    return glm::ceil(form.box.size / pitch) + (2 * margin) + 1.0;
  };
  double pitch = std::min(largest(form.box.size) / usual_pitches, thinnest / fine_enough);
  if (form.heights.width > 0)
    pitch = std::min({pitch, form.box.size.x / form.heights.width,
                      form.box.size.z / form.heights.height, form.box.size.y / 8});
  while (volume_of(sides_at(pitch)) > static_cast<double>(most_nodes) ||
         largest(sides_at(pitch)) > max_field_side)
    pitch *= 1.05;
  if (thinnest < least_pitches * pitch) {
    throw Error(ErrorCode::bad_value,
                fmt::format("{:g} m is too thin for a shape of this size; {:.2g} would do",
                            thinnest, 1.1 * least_pitches * pitch));
  }

  DistanceField field{.pitch = pitch,
                      .dimensions = sides_at(pitch),
                      .recipe = {.size = form.box.size,
                                 .is_round = form.is_round,
                                 .wall = form.wall,
                                 .heights = form.heights}};
  field.origin = form.box.corner + half - (field.extent() / 2.0);
  // The hollow reaches far above the rim.
  const Point hollow{half.x - form.wall, form.box.size.y, half.z - form.wall};
  const Point hollow_centre{0, half.y + form.wall, 0};
  for (int z = 0; z < field.dimensions.z; ++z) {
    for (int y = 0; y < field.dimensions.y; ++y) {
      for (int x = 0; x < field.dimensions.x; ++x) {
        const Point offset = (pitch * Point(x, y, z)) - (field.extent() / 2.0);
        double distance = distance_to(half, form.is_round, offset);
        if (form.heights.width > 0)
          distance = std::max(distance, height_above(form, offset, pitch));
        if (form.wall > 0) {
          const double inner = -distance_to(hollow, form.is_round, offset - hollow_centre);
          distance = std::min(distance, inner) > 0
                         ? std::sqrt((distance * distance) + (inner * inner))
                         : std::max(distance, inner);
        }
        field.distances.push_back(static_cast<float>(distance));
      }
    }
  }
  return std::make_shared<const DistanceField>(std::move(field));
}

}  // namespace alluvium::fluid

#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/picture.hpp"

namespace alluvium::fluid {

inline constexpr int max_field_side = 1024;
/// Of all the fields in a scene together: 128 MiB, which one texture holds on any GPU.
inline constexpr std::int64_t max_field_nodes = std::int64_t{1} << 25;

/// What a field was made from, so that it can be made again, or written in a scene. It changes no
/// result.
struct Recipe {
  glm::dvec3 size{0};  ///< Of the shape, which is in the middle of the lattice. 0 if it is unknown.
  bool is_round = false;  ///< These two as in `Form`.
  double wall = 0;
  std::string mesh;  ///< Its file, if it is no form.
  bool z_is_up = false;
  bool hollow = false;
  Raster<float> heights;  ///< As in `Form`.

  [[nodiscard]] bool is_form() const { return size.x > 0 && mesh.empty(); }
};

/// A shape of any form, as signed distances at the nodes of a lattice, with trilinear values
/// between them. The shape must not reach the outermost nodes. A part that is less than a pitch
/// thick may not stop a particle.
struct DistanceField {
  glm::dvec3 origin{0};  ///< The first node.
  double pitch = 0;
  glm::ivec3 dimensions{0};
  std::vector<float> distances;  ///< Metres, negative inside. x runs fastest, and z slowest.
  Recipe recipe;

  [[nodiscard]] glm::dvec3 extent() const { return glm::dvec3(dimensions - 1) * pitch; }
  [[nodiscard]] std::size_t index(int x, int y, int z) const {
    return x + (dimensions.x * (y + (dimensions.y * static_cast<std::size_t>(z))));
  }
};

using Field = std::shared_ptr<const DistanceField>;

/// Throws if the field contradicts itself, is too large, or has a number that is not finite. The
/// functions below need one that passes.
void check(const DistanceField& field);

/// The outward normal and the signed distance, also beyond the lattice.
[[nodiscard]] glm::vec4 surface_of(const DistanceField& field, const glm::dvec3& point);

/// If a segment enters the shape: the last point of it that was found to be outside.
[[nodiscard]] std::optional<glm::vec3> last_before_entry(const DistanceField& field,
                                                         const glm::vec3& from,
                                                         const glm::vec3& to);

[[nodiscard]] double enclosed_volume(const DistanceField& field);

}  // namespace alluvium::fluid

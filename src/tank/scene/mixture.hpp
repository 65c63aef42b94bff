#pragma once

#include <array>
#include <limits>
#include <span>

#include "tank/scene/grains.hpp"
#include "tank/scene/settings.hpp"

namespace alluvium::fluid {

/// With the scene's own.
inline constexpr std::size_t max_substances = 16;
/// Of the densest liquid in a scene to the lightest.
inline constexpr double max_density_ratio = 20;

/// What a liquid is made of, or a heap of grains. What it does not say is as the settings have it.
struct Substance {
  std::optional<double> density;
  std::optional<double> viscosity;
  std::optional<Colour> colour;  ///< With none it looks like water.
  double opacity = 0.3;          ///< Of one with a colour: from 0, for wine, to 1, for paint.
  std::optional<Grains> grains;  ///< With these it is no liquid, and has a colour.

  /// 0 for a liquid, or else from 1 in the order of `grain_materials()`.
  [[nodiscard]] std::uint32_t material_number() const {
    return grains ? static_cast<std::uint32_t>(&grain_material(grains->material) -
                                               grain_materials().data()) +
                        1
                  : 0;
  }
  bool operator==(const Substance&) const = default;
};

[[nodiscard]] inline Substance made_of(const GrainMaterial& material) {
  return {.colour = material.colour, .grains = material.grains};
}

/// The place of a substance in a list, to which it is added if it is new. Throws if that is full.
[[nodiscard]] std::uint8_t find_or_add(std::vector<Substance>& substances, const Substance& wanted);

/// A bit for each that is of grains.
[[nodiscard]] unsigned grain_substances(std::span<const Substance> substances);

/// The numbers by which a solver tells liquids apart.
///
/// All particles have one volume, so a solver counts them as before, and keeps its pressure over
/// the settings' density. A denser one only gives way less. Viscosities here are dynamic ones over
/// that density, so that the two of a pair push each other equally.
struct Mixture {
  struct Part {
    float mobility = 1;         ///< The settings' density over its own.
    float extra_viscosity = 0;  ///< Beyond `viscosity`. Between two parts the lesser counts.
    float laminar = 0;          ///< As `wall_friction` takes it.
    float thick = 0;            ///< All of its own viscosity, if a solver takes that by itself.
  };

  /// `used` has a bit for each substance that the scene ever holds. Those with a kinematic
  /// viscosity above `thick_from` are thick.
  Mixture(std::span<const Substance> substances, unsigned used, const Settings& settings,
          double spacing, double numerical_viscosity,
          double thick_from = std::numeric_limits<double>::max());

  std::array<Part, max_substances> parts{};
  double viscosity = 0;  ///< That all have, with the numerical one.
  double least_mobility = 0;
  double most_mobility = 0;
  /// Kinematic, in m²/s, and with no numerical part.
  double thinnest = 0;
  double thickest = 0;
  bool has_thick = false;
};

}  // namespace alluvium::fluid

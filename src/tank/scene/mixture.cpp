#include "tank/scene/mixture.hpp"

#include <utility>

#include "core/bits.hpp"

namespace alluvium::fluid {

std::uint8_t find_or_add(std::vector<Substance>& substances, const Substance& wanted) {
  const auto index = std::ranges::find(substances, wanted) - substances.begin();
  if (index == max_substances) {
    throw Error(
        ErrorCode::too_large,
        fmt::format(
            "a scene may have {} different liquids and kinds of grains beside its own liquid",
            index - 1));
  }
  if (index == std::ssize(substances)) substances.push_back(wanted);
  return static_cast<std::uint8_t>(index);
}

unsigned grain_substances(std::span<const Substance> substances) {
  unsigned bits = 0;
  for (std::size_t k = 0; k < substances.size(); ++k)
    bits |= unsigned{substances[k].grains.has_value()} << k;
  return bits;
}

Mixture::Mixture(std::span<const Substance> substances, unsigned used, const Settings& settings,
                 double spacing, double numerical_viscosity, double thick_from)
    : viscosity(std::numeric_limits<double>::max()),
      least_mobility(viscosity),
      thinnest(viscosity) {
  // With 0.4, a channel of four or more layers has its flow within 5%: a profile is steeper at the
  // wall than on average over the half spacing to the first layer.
  const double wall_gap = 0.4 * spacing;
  std::array<double, max_substances> own{};
  std::array<double, max_substances> mobility{};
  used = std::max(used & ~grain_substances(substances), 1U);
  for (const int k : SetBits(used)) {
    own[k] = substances[k].viscosity.value_or(settings.viscosity);
    mobility[k] = settings.density / substances[k].density.value_or(settings.density);
    parts[k] = {static_cast<float>(mobility[k]), 0, static_cast<float>(own[k] / wall_gap)};
    least_mobility = std::min(least_mobility, mobility[k]);
    most_mobility = std::max(most_mobility, mobility[k]);
    thinnest = std::min(thinnest, own[k]);
    thickest = std::max(thickest, own[k]);
    if (own[k] > thick_from) {
      parts[k].thick = static_cast<float>(std::exchange(own[k], 0) / mobility[k]);
      has_thick = true;
    }
    viscosity = std::min(viscosity, (own[k] + numerical_viscosity) / mobility[k]);
  }
  for (const int k : SetBits(used)) {
    // A little more or less of the numerical part is not worth a pass of its own.
    const double extra = ((own[k] + numerical_viscosity) / mobility[k]) - viscosity;
    if (extra > 0.3 * numerical_viscosity / mobility[k])
      parts[k].extra_viscosity = static_cast<float>(extra);
  }
}

}  // namespace alluvium::fluid

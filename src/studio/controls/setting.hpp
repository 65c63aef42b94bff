#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace alluvium::studio {

/// Describes a number that the user can set. Front ends build their controls from it.
struct Setting {
  enum class Kind : std::uint8_t {
    linear,
    logarithmic,
    stops,   ///< A slider that has only the values in `stops`.
    choice,  ///< An index into `choices`.
    toggle   ///< 0 or 1.
  };

  std::string name;
  std::string help;
  Kind kind = Kind::linear;
  double min = 0;
  double max = 1;
  double initial = 0;
  std::string unit;
  bool whole = false;
  bool on_release = false;  ///< It is costly to change, so a slider waits until it is let go.
  bool narrow = false;      ///< It shares a row with the next such one.
  std::vector<double> stops;
  std::vector<std::string> choices;

  [[nodiscard]] static Setting one_of(std::string name, std::string help,
                                      std::vector<std::string> choices);

  /// The nearest value that is allowed.
  [[nodiscard]] double allowed(double value) const;
  /// Along a slider, from 0 to 1.
  [[nodiscard]] double position_of(double value) const;
  /// A round number near that position.
  [[nodiscard]] double value_at(double position) const;
  /// Moves a whole number or a stop by notches of a wheel or key. The steps grow with the value.
  [[nodiscard]] double nudge(double value, int notches) const;
  /// The next value along a slider, as for a key: up if `way` is 1, and down if it is -1.
  [[nodiscard]] double next_after(double value, int way) const;
  /// With the unit.
  [[nodiscard]] std::string text_of(double value) const;
};

}  // namespace alluvium::studio

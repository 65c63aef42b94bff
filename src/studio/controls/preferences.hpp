#pragma once

#include <optional>
#include <string>
#include <utility>

#include "io/files/files.hpp"
#include "studio/controls/controls.hpp"

namespace alluvium::studio {

inline constexpr int max_brush_size = 4096;
/// Degrees.
inline constexpr double narrowest_view = 20;
inline constexpr double widest_view = 120;

/// What is kept from one run to the next.
struct Preferences {
  int interface_scale = 100;  ///< Percent, on top of the screen's own scale.
  bool wheel_sizes_brush = false;
  bool plain_cells = false;
  bool glow = true;
  bool glide = true;
  int brush_size = 13;
  bool square_brush = false;
  bool tips = true;
  double field_of_view = 90;
  int film_kind = 0;
  int window_width = 0;  ///< Before the screen's scale; 0 lets the app choose.
  int window_height = 0;

  bool operator==(const Preferences&) const = default;

  /// By its key in the file.
  [[nodiscard]] Control control(std::string_view key);
  /// Those that have no control elsewhere.
  [[nodiscard]] Section section();

  [[nodiscard]] std::string to_toml() const;
  /// Takes every key that is right, and then throws for the first that is not.
  void read_toml(std::string_view text, const std::string& file);
};

/// Preferences, and the file that they live in. A file with a mistake is never written over.
class PreferencesFile {
 public:
  /// A file that is not there gives the defaults. With no path, nothing is kept.
  explicit PreferencesFile(std::optional<io::Path> path);

  Preferences values;

  /// If they have changed.
  void save();
  [[nodiscard]] const std::optional<io::Path>& path() const { return path_; }
  /// Why they could not be read or saved, once.
  [[nodiscard]] std::string take_problem() { return std::exchange(problem_, {}); }

 private:
  std::optional<io::Path> path_;
  Preferences saved_;
  bool writable_ = true;
  std::string problem_;
};

}  // namespace alluvium::studio

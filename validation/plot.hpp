#pragma once

#include <string>
#include <vector>

namespace alluvium::validation {

struct Sample {
  double x = 0;
  double y = 0;
};

/// In rising x.
using Curve = std::vector<Sample>;

struct Series {
  std::string label;
  Curve curve;
};

/// Simulation, as lines, over a reference, as dots. Both axes take in 0.
struct Plot {
  std::string name;  ///< Of its file.
  std::string title;
  std::string x_label;
  std::string y_label;
  Series reference;
  std::vector<Series> simulated;
};

[[nodiscard]] std::string to_svg(const Plot& plot);

}  // namespace alluvium::validation

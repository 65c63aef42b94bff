#pragma once

#include <vector>

namespace alluvium::cli {

/// While it lives, Ctrl-C, a request to end or the loss of the terminal only asks the run to stop.
/// A second Ctrl-C kills it.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  /// The one that has come, or 0.
  [[nodiscard]] static int signal();

 private:
  std::vector<int> caught_;
};

}  // namespace alluvium::cli

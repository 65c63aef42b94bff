#pragma once

#include <functional>

#include "desktop/window.hpp"
#include "gpu/gpu.hpp"

namespace alluvium::desktop {

/// Gets what the GPU draws into the window: directly or, where the driver cannot, by a copy.
class Screen {
 public:
  explicit Screen(Window& window);

  [[nodiscard]] gpu::Device& device() { return device_; }
  /// False if the window had no picture to give just now.
  bool present(Colour clear, const std::function<void(gpu::Pass&)>& draw);

 private:
  const Window& window_;
  gpu::Device device_;
  gpu::Texture copy_;
  std::function<void(Picture)> copy_to_window_;
};

}  // namespace alluvium::desktop

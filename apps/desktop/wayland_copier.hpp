#pragma once

#include <functional>

#include "gpu/gpu.hpp"

namespace alluvium::desktop {

/// Makes a function that shows a picture in a Wayland window through shared memory. SDL cannot do
/// that itself: its window surface on Wayland needs a GPU driver, which is what is missing.
[[nodiscard]] std::function<void(Picture)> make_wayland_copier(const gpu::NativeWindow& window);

}  // namespace alluvium::desktop

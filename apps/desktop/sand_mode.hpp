#pragma once

#include <memory>

#include "desktop/mode.hpp"
#include "sand/scene.hpp"

namespace alluvium::desktop {

[[nodiscard]] std::unique_ptr<Mode> make_sand_mode(Shell& shell, const sand::Scene& scene,
                                                   const sand::Execution& execution);

}  // namespace alluvium::desktop

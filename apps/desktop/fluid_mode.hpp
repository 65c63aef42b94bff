#pragma once

#include <memory>

#include "desktop/mode.hpp"
#include "studio/fluid_sandbox.hpp"

namespace alluvium::desktop {

[[nodiscard]] std::unique_ptr<Mode> make_fluid_mode(Shell& shell, const fluid::Scene& scene,
                                                    const fluid::Execution& execution, bool fit);

}  // namespace alluvium::desktop

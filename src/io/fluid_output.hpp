#pragma once

#include <memory>
#include <string_view>

#include "fluid/world.hpp"

namespace alluvium::io {

/// One `-o` of a fluid run. It is told of each moment that it might record, and picks its own.
class FluidOutput {
 public:
  /// Chooses by the name's extension; "{frame}" in it makes a sequence. Throws at once if the kind
  /// is unknown or the place cannot be written, so that no long run is wasted. Pictures are made
  /// elsewhere.
  [[nodiscard]] static std::unique_ptr<FluidOutput> open(std::string_view name);

  FluidOutput() = default;
  virtual ~FluidOutput() = default;
  FluidOutput(const FluidOutput&) = delete;
  FluidOutput& operator=(const FluidOutput&) = delete;

  virtual void on_start(fluid::World& /*world*/) {}
  virtual void on_step(fluid::World& /*world*/) {}
  /// `time` lies within the last step.
  virtual void on_frame(fluid::World& /*world*/, std::int64_t /*frame*/, double /*time*/) {}
  /// Not called if the run has failed.
  virtual void on_end(fluid::World& /*world*/) {}
  /// Keeps what has been recorded, however the run ended.
  virtual void close() {}
};

}  // namespace alluvium::io

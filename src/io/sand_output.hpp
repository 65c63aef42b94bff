#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/files.hpp"
#include "sand/world.hpp"

namespace alluvium::io {

/// One pixel a cell, in the colours of the palette.
void write_png(const sand::World& world, OutputFile& file);

/// NumPy's format: `uint8` material ids, of shape (height, width).
void write_npy(const sand::World& world, OutputFile& file);

/// One `-o` of a run. It is told of each moment that it might record, and picks its own.
class SandOutput {
 public:
  /// Chooses by the name's extension; "{frame}" in it makes a sequence. Throws at once if the kind
  /// is unknown or the place cannot be written, so that no long run is wasted.
  [[nodiscard]] static std::unique_ptr<SandOutput> open(std::string_view name);

  SandOutput() = default;
  virtual ~SandOutput() = default;
  SandOutput(const SandOutput&) = delete;
  SandOutput& operator=(const SandOutput&) = delete;

  [[nodiscard]] virtual bool wants_every_tick() const { return false; }
  [[nodiscard]] virtual bool wants_frames() const { return false; }

  virtual void on_start(const sand::World& /*world*/) {}
  virtual void on_tick(const sand::World& /*world*/) {}
  virtual void on_frame(const sand::World& /*world*/, std::int64_t /*frame*/) {}
  virtual void on_end(const sand::World& /*world*/) {}
};

}  // namespace alluvium::io

#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/files/files.hpp"
#include "tank/world/world.hpp"

namespace alluvium::io {

using ParticleSpan = std::span<const fluid::Particle>;

/// Those that not every scene has.
struct ExtraFields {
  bool liquid = false;
  bool grains = false;  ///< And `wetness`.
};

/// `float32`, of shape (n, 6): position and velocity.
void write_npy(ParticleSpan particles, Sink& file);
/// Binary vertices, with `vx`, `vy`, `vz`, `density`, `pressure` and `id`.
void write_ply(ParticleSpan particles, Sink& file, ExtraFields extra);
/// VTK's unstructured grid of vertices, with `id`, `velocity`, `density` and `pressure`.
void write_vtu(ParticleSpan particles, Sink& file, ExtraFields extra);

struct TimedFile {
  double time;
  std::string name;  ///< Relative to the index.
};

/// ParaView's index of a sequence.
void write_pvd(std::span<const TimedFile> frames, Sink& file);

}  // namespace alluvium::io

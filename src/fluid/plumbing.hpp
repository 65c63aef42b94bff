#pragma once

#include <cstdint>
#include <vector>

#include "fluid/solver.hpp"

namespace alluvium::fluid {

/// The emitters and drains.
///
/// An emitter lays down a disc of lattice each time that its last one has travelled a spacing, and
/// skips the sites that are taken. It also drives the liquid in its mouth, so it works under water.
class Plumbing {
 public:
  Plumbing(const Scene& scene, std::uint32_t next_id)
      : emitters_(scene.emitters), drains_(scene.drains), next_id_(next_id) {}

  /// For the step from `start` to `end`. Emitters add nothing beyond `capacity` particles.
  void run(Body& body, double start, double end, std::int64_t capacity);

  [[nodiscard]] bool has_emitters() const { return !emitters_.empty(); }
  /// Of the emitters that may run before `end`.
  [[nodiscard]] double fastest(double start, double end) const;

 private:
  void drain(Particles& particles) const;
  void emit(const Emitter& emitter, Body& body, double travelled, std::int64_t capacity);

  std::vector<Emitter> emitters_;
  std::vector<Shape> drains_;
  std::uint32_t next_id_;
};

}  // namespace alluvium::fluid

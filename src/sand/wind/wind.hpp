#pragma once

#include "sand/cells/part.hpp"
#include "sand/field/field.hpp"
#include "sand/field/group_map.hpp"
#include "sand/pressure/poisson.hpp"

namespace alluvium::sand {

/// A group in which the wind blows.
struct Airway : Berth {
  Rows open{};  ///< Air, and what flies in it. A node that a wall splits is left out.
  Rows gas{};
  Rows grains{};  ///< In flight, or bare on top.
  int unknown = 0;
};

/// The part of a world that is the motion of its air. It is reckoned only around gases, heat and
/// what is left of earlier wind, and is exactly zero elsewhere.
class Wind final : public Part {
 public:
  static constexpr PlaneGroup group{"WIND", 1};

  Wind(const Grid& grid, const FieldKernels& kernels);

  /// After the rules. The air makes way for the gas that they have made, and closes in on what they
  /// have used up.
  void blow(const Tick& tick, Crew& crew, const Field& liquid, Poisson& poisson,
            std::span<const Puff> puffs);
  /// Brings the air in a cell's node that share of the way to a velocity.
  void push(int x, int y, std::array<float, 2> speed, float share);
  void stop();
  /// The nodes of a group with a face that is faster than that.
  [[nodiscard]] Nodes find_fast(int home, float speed) const {
    return kernels_.find_fast(&velocity[0][home], &velocity[1][home], nodes.stride, speed);
  }
  [[nodiscard]] std::size_t working_bytes() const;

  [[nodiscard]] bool asleep() const override { return astir.empty(); }
  void add_active(ChunkSet& chunks) const override;
  [[nodiscard]] std::size_t bytes() const override;
  [[nodiscard]] PlaneGroup planes() const override { return group; }
  [[nodiscard]] bool is_blank(int strip, int band) const override {
    return !astir.has_tile(strip, band);
  }
  void read_nodes(int strip, int band, std::span<Plane> planes) const override;
  void write_nodes(int strip, int band, std::span<const Plane> planes) override;
  void hash(int strip, int y, std::span<std::uint64_t> words) const override;

  const NodeGrid nodes;
  Faces velocity;
  Gusts gusts;
  ChunkSet astir;  ///< It may hold any of it.
  GroupMap<Airway> zone;

 private:
  struct Record;
  [[nodiscard]] Record record_of(int column, int row) const;
  [[nodiscard]] GroupView view_of(int number);
  void find_zone(const Tick& tick);
  void still_the_rest();
  void survey(const Field& liquid, int number);
  void weigh(const Tick& tick, int number);
  void drive(const Tick& tick, const Field& liquid, int number);
  void open_edges(const Airway& airway, const LevelView& level);

  Grid grid_;
  const FieldKernels& kernels_;
  ZeroedBuffer<float> pressure_;
  ChunkSet was_astir_;
  ChunkSet driven_;
  std::array<std::vector<std::uint8_t>, 2> gate_;  ///< By node of the zone.
  std::array<std::vector<float>, 2> advected_;
  std::vector<float> lift_;  ///< Cells a tick².
  std::vector<Poisson::Place> places_;
};

}  // namespace alluvium::sand

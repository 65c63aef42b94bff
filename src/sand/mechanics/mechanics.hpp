#pragma once

#include <memory>

#include "sand/bodies/workshop.hpp"
#include "sand/mechanics/islands.hpp"
#include "sand/mechanics/mover.hpp"
#include "sand/mechanics/wetting.hpp"

namespace alluvium::sand {

/// The part of a world that is its bodies. docs/architecture.md has the plan. Their cells are
/// among the world's own, and the rest of them is the fleet's roster, so it keeps no planes.
class Mechanics final : public Part {
 public:
  Mechanics(Cells& cells, Flow& flow)
      : fleet(cells), marks(cells.grid()), cells_(cells), flow_(flow) {}

  /// Whether edits have left anything for `take_edits`.
  [[nodiscard]] bool has_edits() const;
  void take_edits(Dice dice, bool collapses);
  [[nodiscard]] Workshop& workshop();

  // A tick, in order.
  /// Stops and starts the pins that have cells of motor within their reach.
  void power(const Tick& tick, std::span<const Point> motors);
  /// Wakes the bodies that have reason to, and the liquid that a fast one is about to meet.
  void rouse(const Tick& tick);
  /// After the field's survey. The field is then to fill in their forces.
  [[nodiscard]] std::span<Hull> find_hulls(const Tick& tick, Crew& crew);
  /// Finds their new poses.
  void advance(const Tick& tick, Crew& crew);
  /// After all other cells have moved.
  void move_cells(const Tick& tick, Crew& crew);
  /// After the rules.
  void end(const Tick& tick, Worker& worker, bool collapses);

  [[nodiscard]] bool asleep() const override;
  void add_awake(ChunkSet& chunks) const override;
  [[nodiscard]] std::size_t bytes() const override;

  Fleet fleet;
  Marks marks;

 private:
  void wake_liquid(const Tick& tick, const Body& body);
  void find_riders();
  void share_leads(std::span<Load> loads) const;
  void predict(BodyId id, Hull& hull);
  static void add_pressure(const Hull& hull, Load& load);
  void rehearse(Crew& crew);
  void solve(Crew& crew, std::span<const Island> islands, std::span<Load> loads);
  void act_on_flow(const Tick& tick, BodyId id, const Hull& hull);
  void drag_field(BodyId id);
  void stir_air(const Tick& tick, const Body& body);
  void lay_caulk();
  void lift_caulk();
  void take_shoves(std::vector<Shove>& shoves);

  Cells& cells_;
  Flow& flow_;
  // These take memory for each cell, so they are made only when they are needed.
  std::unique_ptr<Workshop> workshop_;
  std::unique_ptr<Mover> mover_;
  std::unique_ptr<Flood> flood_;

  std::vector<BodyId> awake_;
  std::vector<BodyId> riders_;
  Islands islands_;
  std::vector<IslandSolver> solvers_;  ///< By worker.
  std::vector<Wetting> wettings_;      ///< These two are as `awake_`.
  std::vector<Hull> hulls_;
  std::vector<Load> loads_;  ///< By id.
  std::vector<Point> caulked_;
  std::vector<Blow> blows_;
};

}  // namespace alluvium::sand

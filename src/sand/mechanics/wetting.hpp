#pragma once

#include "sand/flow/flow.hpp"
#include "sand/mechanics/island.hpp"

namespace alluvium::sand {

/// Finds what presses on a body, edge by edge along its outline: liquid, shut air, and what lies on
/// it or lands on it.
///
/// Where something firm covers the outline, the pressure goes over evenly from the one end of that
/// stretch to the other, as it does in a crack. So a log on the bed of a lake is lifted, and a plug
/// in its hole is not.
class Wetting {
 public:
  void survey(const Tick& tick, const Flow& flow, const Body& body);
  /// For pockets and surfaces. This part cannot be shared among threads.
  void search(const Tick& tick, Flow& flow, Flood& flood, const Fleet& fleet, BodyId id);
  /// Fills the hull's faces, and the load with all that the field does not find.
  void sum_up(const Tick& tick, const Flow& flow, const Body& body, Hull& hull, Load& load);
  /// A cell of standing liquid that is shut in against the body, and holds it still.
  [[nodiscard]] std::optional<Point> lock() const;

 private:
  enum class Medium : std::uint8_t { covered, air, flowing, standing };

  struct Sample {
    Point place;  ///< Of the cell outside the edge.
    Medium medium = Medium::covered;
    Spot spot = 0;
    int pocket = 0;
    bool is_locked = false;  ///< It stands, and has no surface to rise at.
    Vec arm;
    Screw area;         ///< Of the edge.
    double y = 0;       ///< Of its middle.
    double weight = 0;  ///< Of a cell of the liquid there.
    double level = 0;   ///< Where that weight adds nothing to the pressure.
  };

  template <class Visit>
  void for_each_loop(const Visit& visit) {
    int first = 0;
    for (const int end : loop_ends_) {
      visit(std::span(samples_).subspan(first, end - first));
      first = end;
    }
  }
  static void classify(const Tick& tick, const Flow& flow, Sample& sample);
  static void find_leaks(Pockets& pockets, const Fleet& fleet, BodyId id,
                         std::span<const Sample> loop);
  static void find_levels(const Tick& tick, Flow& flow, Flood& flood, std::span<Sample> loop);
  static void weigh_layers(std::span<Sample> loop, double level);
  static void press(std::span<const Sample> loop, Hull& hull, Load& load);
  static void add_burden(const Tick& tick, const Body& body, const Sample& sample, Load& load);
  static void add_drag(const Tick& tick, const Flow& flow, const Body& body, const Sample& sample,
                       bool is_afloat, Load& load);

  std::vector<Sample> samples_;
  std::span<const int> loop_ends_;
  bool is_immersed_ = false;  ///< In liquid that flows.
};

}  // namespace alluvium::sand

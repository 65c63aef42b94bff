// An explicit material point method with two phases on one grid. Grains and water are particles of
// their own, and each node has a velocity for both. In a step the particles scatter their momentum
// and their stress to the nodes, the nodes add pressure, drag and the solids, and the particles
// gather the result and move.

#include "solvers/mpm/mpm.hpp"

#include "solvers/mpm/nodes.hpp"
#include "solvers/mpm/tiles.hpp"

namespace alluvium::fluid {
namespace mpm {
namespace {

/// Of `ease`.
constexpr int easings = 60;

/// What one thread works in.
struct Desk {
  Tile<Sum> sums{};
  Tile<Sum> spare{};
  Tile<Record> handed{};
  Tile<Wetness> wetness{};
  Backs backs{};
  std::vector<Record> before;
};

bool overlaps(const Bin& bin, const Box& box) {
  return smallest(glm::min(Point(bin.high) - box.corner, box.corner + box.size - Point(bin.low))) >=
         0;
}

class Mpm final : public Solver {
 public:
  Mpm(Contents& contents, const Kernels& kernels, ThreadPool& pool)
      : contents_(contents),
        particles_(contents.particles),
        transfers_(find_transfers(kernels.name)),
        pool_(pool),
        grid_(particles_, pool),
        desks_(pool.size()) {}

  void load() override { grid_.forget(); }
  void refresh() override {}

  StepReport step(const Step& step) override {
    const Tuning tuning(contents_, step.forces, step.dt);
    const Vec3 room = step.resized != nullptr ? step.resized->tank() : contents_.solids.tank();
    const Surroundings around{transfers_, tuning, step.forces, contents_,
                              (room - contents_.solids.tank()) / tuning.dt};
    const bool is_wet = scatter(tuning);
    if (is_wet) {
      for (const auto pass : {mpm::weigh, find_pressure, move_wet}) on_bricks(pass, around);
    } else {
      on_bricks(move_dry, around);
    }
    add_up(tuning);
    if (step.resized != nullptr) contents_.solids = *step.resized;
    contents_.bodies.advance(contents_.solids);

    std::vector<float> fastest(grid_.bins().size());
    std::atomic<std::size_t> crushed = 0;
    on_bins([&](Bin& bin, Desk& desk) {
      const Moved moved = gather(bin, desk, tuning, is_wet, transfers_.gather);
      fastest[&bin - grid_.bins().data()] = moved.fastest;
      if (moved.crushed > 0) crushed += moved.crushed;
      open_and_work(bin, step);
    });
    contents_.fastest = fastest_of(fastest);
    contents_.bodies.rest(contents_.solids);
    grid_.close_gaps();
    for (const Mouth& mouth : step.boundaries.mouths)
      contents_.fastest = std::max<double>(contents_.fastest, glm::length(mouth.velocity));
    apply_boundaries({.newcomers = step.boundaries.newcomers}, contents_);
    check_room(crushed, contents_);
    return {};
  }

  /// No lattice fits every pore and every solid, so some nodes start overfilled.
  int ease(double dt) override {
    const BodyForces none(Point(0), Tank(TankDef()), std::nullopt);
    const Tuning tuning(contents_, none, dt);
    const Surroundings around{transfers_, tuning, none, contents_, Vec3(0)};
    int done = 0;
    for (bool is_tight = true; is_tight && done < easings; ++done) {
      scatter(tuning);
      for (const auto pass : {mpm::weigh, hand_excess}) on_bricks(pass, around);
      is_tight = measure_compression(tuning) > 2e-4;
      on_bins([&](Bin& bin, Desk& desk) {
        if (!is_tight || tuning.rules[bin.substance].is_grain) return;
        gather(bin, desk, tuning, true, [&](const Batch& batch, const Handed& handed) {
          transfers_.slide(batch, handed);
          bin.measure(particles_);
          return Moved{0, bin.low, bin.high};
        });
      });
    }
    return done;
  }

  Survey survey() override { return {particles_, nullptr, compression_}; }

  [[nodiscard]] std::size_t bytes() const override {
    return grid_.bytes() + bytes_of(desks_, hidden_);
  }

 private:
  template <class Task>
  void on_bins(const Task& task) {
    const std::span<Bin> bins = grid_.bins();
    pool_.parallel_for(static_cast<int>(bins.size()),
                       [&](int index, int worker) { task(bins[index], desks_[worker]); });
  }

  /// A few at a time, since one is little work.
  template <class Task>
  void on_all_bricks(const Task& task) {
    constexpr int few = 4;
    const std::span<Brick* const> bricks = grid_.bricks();
    const auto count = static_cast<int>(bricks.size());
    pool_.parallel_for(divide_up(count, few), [&](int index, int) {
      for (int k = few * index; k < std::min(few * (index + 1), count); ++k) task(*bricks[k]);
    });
  }

  void on_bricks(void (*pass)(Brick&, const Surroundings&), const Surroundings& around) {
    on_all_bricks([&](Brick& brick) {
      if (brick.channels != 0) pass(brick, around);
    });
  }

  [[nodiscard]] Batch batch_of(const Bin& bin, const Reach& reach, const Tuning& tuning) {
    return {particles_,
            bin.first,
            bin.end,
            bin.corner,
            reach.low(),
            reach.high(),
            tuning,
            tuning.rules[bin.substance],
            reach.is_split() ? hidden_.data() : nullptr};
  }

  /// Returns whether there is any water.
  bool scatter(const Tuning& tuning) {
    grid_.arrange(tuning.lattice);
    for (Brick* brick : grid_.bricks()) brick->channels = 0;
    if (!contents_.solids.obstacles().empty()) {
      grow_to(hidden_, particles_.size());
      on_all_bricks([&](Brick& brick) { find_surfaces(brick, contents_, tuning.lattice); });
    }
    on_bins([&](const Bin& bin, Desk& desk) {
      const Reach reach(bin, tuning.lattice);
      const Batch batch = batch_of(bin, reach, tuning);
      if (reach.is_split()) {
        reach.fetch(desk.backs);
        transfers_.find_hidden(batch, desk.backs);
      }
      if (!batch.rule.is_fixed) {
        reach.fetch_ahead(
            [&](const Layer& layer) -> auto& { return layer.sums[batch.rule.is_grain ? 0 : 1]; });
        transfers_.scatter(batch, desk.sums, desk.spare);
        reach.add(desk.sums, batch.rule.is_grain ? Channel::grains : Channel::water);
      }
      if (batch.rule.is_grain && !tuning.is_plain) {
        transfers_.scatter_pores(batch, desk.sums);
        reach.add(desk.sums, Channel::pores);
      }
    });
    return std::ranges::any_of(
        grid_.bins(), [&](const Bin& bin) { return !tuning.rules[bin.substance].is_grain; });
  }

  double measure_compression(const Tuning& tuning) {
    std::int64_t excess = 0;
    for (const Brick* brick : grid_.bricks()) excess += brick->channels != 0 ? brick->excess : 0;
    int water = 0;
    for (const Bin& bin : grid_.bins())
      water += tuning.rules[bin.substance].is_grain ? 0 : bin.end - bin.first;
    return compression_ = static_cast<double>(excess) /
                          (double{mass_unit} * mass_unit * tuning.share_unit * std::max(water, 1));
  }

  /// What the bricks have measured, and have dealt the bodies.
  void add_up(const Tuning& tuning) {
    Recoils borne(contents_.bodies.size());
    std::vector<Wetting> wettings(borne.size());
    float energy = 0;
    for (const Brick* brick : grid_.bricks()) {
      if (brick->channels == 0) continue;
      energy = std::max(energy, brick->energy);
      for (const auto& [body, recoil, wetting] : brick->body_loads) {
        borne[body].impulse += recoil.impulse;
        borne[body].weight += recoil.weight;
        wettings[body].weight += wetting.weight;
        wettings[body].pressure += wetting.pressure;
        wettings[body].arm += wetting.arm;
      }
    }
    note_energy(contents_, energy);
    measure_compression(tuning);
    contents_.bodies.bear(borne, wettings, contents_.solids);
  }

  template <class Kernel>
  Moved gather(Bin& bin, Desk& desk, const Tuning& tuning, bool is_wet, const Kernel& kernel) {
    const Reach reach(bin, tuning.lattice);
    const Batch batch = batch_of(bin, reach, tuning);
    reach.fetch(desk.handed, [&](const Layer& layer) -> auto& {
      return layer.velocity[batch.rule.is_grain ? 0 : 1];
    });
    if (is_wet)
      reach.fetch(desk.wetness, [](const Layer& layer) -> auto& { return layer.wetness; });
    const bool can_strike = reach.has_solids() && !batch.rule.is_fixed;
    if (can_strike)
      desk.before.assign(particles_.position.begin() + bin.first,
                         particles_.position.begin() + bin.end);
    const Moved moved = kernel(
        batch, Handed{desk.handed, is_wet ? &desk.wetness : nullptr, contents_.solids.tank()});
    bin.low = moved.low;
    bin.high = moved.high;
    if (!can_strike) return moved;
    // The nodes keep most particles off the solids, and this keeps all of them out.
    for (int i = bin.first; i < bin.end; ++i) {
      const Vec3 from = desk.before[i - bin.first];
      if (!reach.may_strike(from, particles_.position[i], tuning.lattice)) continue;
      Vec3 velocity = particles_.velocity[i];
      particles_.position[i] = {contents_.solids.move(from, particles_.position[i], velocity, 0),
                                0};
      particles_.velocity[i] = {velocity, 0};
    }
    bin.measure(particles_);
    return moved;
  }

  /// The drains, the emitters' mouths, and the hand.
  void open_and_work(Bin& bin, const Step& step) {
    const auto touches = [&](const Shape& shape) { return overlaps(bin, bounds(shape)); };
    const auto is_near = [&](const Mouth& mouth) {
      return touches(Sphere{mouth.origin, mouth.radius + mouth.half_height + mouth.depth});
    };
    const std::optional<Grains>& grains = contents_.substances[bin.substance].grains;
    if (grains && grains->is_fixed) return;
    const Shape hand = step.forces.hand();
    const bool is_worked = grains && step.forces.work() != Pointer::Work::force && touches(hand);
    const bool is_drained = std::ranges::any_of(step.boundaries.drains, touches);
    const bool is_driven = std::ranges::any_of(step.boundaries.mouths, is_near);
    for (int i = bin.first; i < bin.end && (is_worked || is_drained || is_driven); ++i) {
      const Vec3 point = particles_.position[i];
      const auto holds = [&](const Shape& shape) { return contains(shape, point); };
      const auto work = is_worked && holds(hand) ? step.forces.work() : Pointer::Work::force;
      if (work == Pointer::Work::dig ||
          (is_drained && std::ranges::any_of(step.boundaries.drains, holds)))
        bin.leaving.push_back(i);
      if (work == Pointer::Work::wet) particles_.matter[0][i].w = 1;
      if (work == Pointer::Work::smooth) {
        particles_.matter[2][i].w *= smoothed;
        particles_.matter[3][i] *= smoothed;
      }
      if (const Mouth* mouth = is_driven ? step.boundaries.mouth_at(point) : nullptr)
        particles_.velocity[i] = {mouth->velocity, 0};
    }
  }

  Contents& contents_;
  Particles& particles_;
  const Transfers& transfers_;
  ThreadPool& pool_;
  Grid grid_;
  std::vector<Desk> desks_;
  std::vector<std::uint32_t> hidden_;
  double compression_ = 0;
};

}  // namespace
}  // namespace mpm

std::unique_ptr<Solver> make_mpm(Contents& contents, const Kernels& kernels, ThreadPool& pool) {
  return std::make_unique<mpm::Mpm>(contents, kernels, pool);
}

}  // namespace alluvium::fluid

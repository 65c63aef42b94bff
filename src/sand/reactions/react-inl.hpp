// The filter that finds the few cells that react, and rolls their dice.
//
// It changes no cell's material: it lists events, which are applied afterwards. Every rule
// therefore sees the same world, whichever thread gets there first, and fire spreads no faster in
// the direction of the scan.

#if defined(ALLUVIUM_REACT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_REACT_INL
#undef ALLUVIUM_REACT_INL
#else
#define ALLUVIUM_REACT_INL
#endif

#include "sand/reactions/conditions.hpp"
#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// The reactions of one block.
class BlockReactions {
 public:
  HWY_INLINE BlockReactions(const Tick& tick, Worker& worker, Dice dice, int strip, int y)
      : tick_(tick),
        worker_(worker),
        dice_(dice),
        block_(tick.grid.block(strip, y)),
        heat_(tick.heat.at(strip * strip_width, y)),
        strip_(strip),
        y_(y) {}

  Lanes reacting = 0;
  Lanes waiting = 0;
  Lanes heated = 0;
  Lanes aged = 0;

  /// All materials age at once. Smoke does nothing else, and so never gets to `run`.
  HWY_INLINE void age() {
    const Lanes lanes = where_member(&block_.material(), tick_.ageing);
    if (lanes == 0) return;
    const Lanes dead = lanes & where([&](int i) HWY_ATTR {
                         const Bytes life =
                             hn::SaturatedSub(load(&block_.life() + i),
                                              hn::IfThenElseZero(to_mask(lanes >> i), all(1)));
                         store(life, &block_.life() + i);
                         return is_zero(life);
                       });
    aged |= lanes;
    for (const int lane : SetBits(dead)) {
      add_event(tick_.rules[block_.right(lane).material()].death, x_of(lane), y_, 0, 0, empty_id);
    }
  }

  /// Takes the cells of `pending` one material at a time, so that each rule is looked up once.
  HWY_INLINE void run(Lanes pending) {
    while (pending != 0) {
      const MaterialId id = block_.right(std::countr_zero(pending)).material();
      const Lanes lanes = where_equal(&block_.material(), id);
      pending &= ~lanes;

      const Traits& traits = tick_.rules[id];
      if (traits.life_unit > 0) reacting |= lanes;
      // What a cell has lost since it was last held counts toward a change of phase.
      for (const RuleIndex rule : traits.phase_rules) try_phase(rule, lanes);
      if (traits.heats) hold_heat(traits.heat, lanes);
      if (!traits.clings_to.empty() && matter::is_gas(traits.matter)) cling(traits, lanes);
      for (const RuleIndex rule : traits.solo_rules) try_solo(rule, lanes);
      for (const RuleIndex rule : traits.aimed_rules) try_aimed(rule, lanes);
      if (!traits.contacts.empty()) try_contacts(traits, lanes);
      if (traits.copies) try_copying(traits, lanes);
    }
  }

 private:
  [[nodiscard]] HWY_INLINE int x_of(int lane) const { return (strip_ * strip_width) + lane; }

  /// For each direction, the cells whose neighbour there is in `set`.
  [[nodiscard]] HWY_INLINE std::array<Lanes, 4> touching(const MaterialSet& set,
                                                         Lanes lanes) const {
    const Lanes row = where_member(&block_.material(), set);
    const bool left = set.contains(tick_.grid.material_at(x_of(-1), y_));
    const bool right = set.contains(tick_.grid.material_at(x_of(64), y_));
    return {lanes & ((row << 1) | Lanes{left}), lanes & ((row >> 1) | (Lanes{right} << 63)),
            lanes & where_member(&block_.down(-1).material(), set),
            lanes & where_member(&block_.down(1).material(), set)};
  }

  [[nodiscard]] HWY_INLINE Lanes where_heat_suits(const Rule& rule) const {
    const HeatTag tag;
    Lanes lanes = 0;
    for (int i = 0; i < strip_width; i += heat_lanes) {
      const auto heat = hn::Load(tag, heat_ + i);
      lanes |= hn::BitsFromMask(tag, hn::AndNot(hn::Gt(heat, hn::Set(tag, rule.up_to)),
                                                hn::Gt(heat, hn::Set(tag, rule.above))))
               << i;
    }
    return lanes;
  }

  HWY_INLINE void hold_heat(std::int16_t heat, Lanes lanes) {
    const HeatTag tag;
    for (int i = 0; i < strip_width; i += heat_lanes) {
      hn::Store(hn::IfThenElse(to_mask<HeatTag>(lanes >> i), hn::Set(tag, heat),
                               hn::Load(tag, heat_ + i)),
                tag, heat_ + i);
    }
    heated |= lanes;
  }

  HWY_INLINE void cling(const Traits& traits, Lanes lanes) const {
    const std::array<Lanes, 4> near = touching(traits.clings_to, lanes);
    const Lanes holds = near[0] | near[1] | near[2] | near[3];
    const Lanes flips = lanes & (holds ^ where_set(&block_.matter(), matter::leaning));
    for (const int lane : SetBits(flips)) block_.right(lane).matter() ^= matter::leaning;
  }

  /// `lane` is the one that is kept waiting, which need not be the rule's own cell.
  bool allows(const Rule& rule, int lane, Point cell, Point step) {
    const Verdict verdict = rule.is_fussy ? judge(tick_, worker_, rule, cell, step) : Verdict::yes;
    if (verdict == Verdict::not_yet) waiting |= bit(lane);
    return verdict == Verdict::yes;
  }

  Lanes where_allowed(const Rule& rule, Lanes lanes) {
    for (const int lane : SetBits(lanes)) {
      if (!allows(rule, lane, {x_of(lane), y_}, {})) lanes ^= bit(lane);
    }
    return lanes;
  }

  /// A cell stays at the heat of the change, and changes by the share of the latent heat that this
  /// has taken. On average each change then costs exactly that, and no cell has to keep count.
  HWY_INLINE void try_phase(RuleIndex index, Lanes lanes) {
    const Rule& rule = tick_.rules.rule(index);
    lanes &= where_heat_suits(rule);
    if (lanes != 0 && rule.reaction.needs_touch()) {
      const std::array<Lanes, 4> near = touching(rule.touching, lanes);
      lanes = near[0] | near[1] | near[2] | near[3];
    }
    if (rule.is_fussy) lanes = where_allowed(rule, lanes);
    if (lanes == 0) return;
    reacting |= lanes;
    const std::int16_t point = rule.reaction.above ? rule.above : rule.up_to;
    const Dice dice = dice_.fork(index);
    for (const int lane : SetBits(roll_lanes(dice, rule.chance, strip_, y_, lanes))) {
      const auto luck = static_cast<int>(((dice.at(x_of(lane), y_) & 0xFFFF) * rule.span) >> 16);
      if (luck < std::abs(heat_[lane] - point)) add_event(index, x_of(lane), y_, 0, 0, empty_id);
    }
    hold_heat(point, lanes);
  }

  /// Each cell rolls once, and picks one of the sides that would do.
  void try_aimed(RuleIndex index, Lanes lanes) {
    const Rule& rule = tick_.rules.rule(index);
    if (rule.needs_heat()) lanes &= where_heat_suits(rule);
    const Dice dice = dice_.fork(index);
    for (const int lane : SetBits(lanes)) {
      const Point cell{x_of(lane), y_};
      const std::uint64_t roll = dice.at(cell.x, cell.y);
      const bool is_hit = rule.chance.hit(roll);
      if (!is_hit && (whole_chunks(reacting) & bit(lane)) != 0) continue;
      Point chosen;
      int found = 0;
      for (const SideId side : rule.reaction.toward) {
        const Point step = step_to(tick_, cell, side);
        if (step == Point{}) continue;  // As `up_ahead` is, for a cell that faces down.
        if (rule.touching.contains(tick_.grid.material_at(cell.x + step.x, cell.y + step.y)) &&
            !is_pinched(tick_, cell, step) && allows(rule, lane, cell, step) &&
            mix(roll + side) % ++found == 0)
          chosen = step;
      }
      if (found == 0) continue;
      reacting |= bit(lane);
      if (is_hit) {
        add_event(index, cell.x, cell.y, chosen.x, chosen.y,
                  tick_.grid.material_at(cell.x + chosen.x, cell.y + chosen.y));
      }
    }
  }

  HWY_INLINE void try_solo(RuleIndex index, Lanes lanes) {
    const Rule& rule = tick_.rules.rule(index);
    if (rule.needs_heat()) lanes &= where_heat_suits(rule);
    if (lanes == 0) return;
    if (!rule.reaction.acts()) lanes &= where_equal(&block_.down(-1).material(), empty_id);
    const Lanes hits = roll_lanes(dice_.fork(index), rule.chance, strip_, y_, lanes);
    // A miss matters only if it must keep the chunk awake, which heat does by itself.
    if (rule.is_fussy) lanes = where_allowed(rule, rule.suits_ambient() ? lanes : hits);
    reacting |= lanes;
    for (const int lane : SetBits(hits & lanes)) add_event(index, x_of(lane), y_, 0, 0, empty_id);
  }

  HWY_INLINE void try_contacts(const Traits& traits, Lanes lanes) {
    const std::array<Lanes, 4> near = touching(traits.partners, lanes);
    if ((near[0] | near[1] | near[2] | near[3]) == 0) return;
    for (int side = 0; side < 4; ++side) {
      for (const int lane : SetBits(near[side]))
        try_pair(traits, lane, direct_neighbours[side][0], direct_neighbours[side][1]);
    }
  }

  /// A blank source looks for something to copy, and one that has learnt looks for room.
  void try_copying(const Traits& traits, Lanes lanes) {
    const Lanes blank = where_equal(&block_.life(), 0);
    MaterialSet room;
    room.insert(empty_id);
    const std::array<Lanes, 4> models = touching(tick_.rules.mobile(), lanes & blank);
    const std::array<Lanes, 4> open = touching(room, lanes & ~blank);
    const Dice dice = dice_.fork(traits.copying);
    for (int side = 0; side < 4; ++side) {
      const auto [dx, dy] = direct_neighbours[side];
      reacting |= models[side] | open[side];
      for (const int lane : SetBits(models[side] | open[side])) {
        const int x = x_of(lane);
        if ((blank & bit(lane)) != 0 ||
            tick_.rules.rule(traits.copying).chance.hit(dice.at(x + dx, y_ + dy)))
          add_event(traits.copying, x, y_, dx, dy, tick_.grid.material_at(x + dx, y_ + dy));
      }
    }
  }

  void try_pair(const Traits& traits, int lane, int dx, int dy) {
    const int x = x_of(lane);
    const MaterialId partner = tick_.grid.material_at(x + dx, y_ + dy);
    for (int i = traits.first_contact[partner]; i < traits.first_contact[partner + 1]; ++i) {
      const Contact& contact = traits.contacts[i];
      const Rule& rule = tick_.rules.rule(contact.rule);
      if (heat_[lane] <= rule.above || heat_[lane] > rule.up_to) continue;
      const Point own{x, y_};
      const Point step{dx, dy};
      // The dice belong to the cell that changes, so its chance does not grow with its contacts.
      const bool subject_changes = rule.reaction.becomes || !rule.reaction.changes_other();
      const int partner_changes{contact.partner_is_subject == subject_changes};
      const Dice dice = dice_.fork(contact.rule);
      const bool is_hit =
          rule.chance.hit(dice.at(x + (dx * partner_changes), y_ + (dy * partner_changes)));
      // A miss matters only if nothing else, such as its heat, keeps the chunk awake.
      if (!is_hit && (!rule.suits_ambient() || (whole_chunks(reacting) & bit(lane)) != 0)) continue;
      if (!(contact.partner_is_subject ? allows(rule, lane, own + step, Point{} - step)
                                       : allows(rule, lane, own, step)))
        continue;
      reacting |= bit(lane);
      if (!is_hit) continue;
      if (contact.partner_is_subject) {
        add_event(contact.rule, x + dx, y_ + dy, -dx, -dy, block_.right(lane).material());
      } else {
        add_event(contact.rule, x, y_, dx, dy, partner);
      }
    }
  }

  void add_event(RuleIndex rule, int x, int y, int dx, int dy, MaterialId other) {
    worker_.events.push_back(
        {mix(dice_.fork(rule).at(x, y) + static_cast<std::uint64_t>((3 * dy) + dx)), rule,
         static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), static_cast<std::int8_t>(dx),
         static_cast<std::int8_t>(dy), other});
  }

  const Tick& tick_;
  Worker& worker_;
  Dice dice_;
  Site block_;
  std::int16_t* heat_;
  int strip_;
  int y_;
};

HWY_INLINE bool is_in_open_air(const Grid& grid, int strip, int y) {
  const Site block = grid.block(strip, y);
  // Another thread may be changing the flags of the next band.
  const int row = y % chunk_size;
  if (row == 0 || row == chunk_size - 1 || where_air(block) != ~Lanes{0}) return false;
  const int flanks = std::max(grid.matter_at((strip * strip_width) - 1, y),
                              grid.matter_at((strip + 1) * strip_width, y));
  return (flanks & matter::rank) <= matter::gas &&
         (where_air(block.down(-1)) & where_air(block.down(1))) == ~Lanes{0};
}

inline void react_band(const Tick& tick, Worker& worker, int band) {
  const Grid grid = tick.grid;
  const Dice dice = tick.dice.fork(Purpose::react);
  tick.awake.list_strips(band, worker.strips);
  for (const int strip : worker.strips) {
    const bool warm = !tick.sleep || tick.warm.has_tile(strip, band);
    if (!warm && (tick.notes.around(strip, band) & TileNotes::lively) == 0) continue;

    Lanes reacting = 0;
    Lanes waiting = 0;
    Lanes heated = 0;
    Lanes aged = 0;
    for (int y = band * chunk_size; y < grid.band_end(band); ++y) {
      const Site block = grid.block(strip, y);
      const Lanes lively = where_set(&block.matter(), matter::lively);
      if (lively == 0 && !warm) continue;
      const Lanes ruled =
          where_member(&block.material(), is_in_open_air(grid, strip, y) ? tick.rules.ruled_in_air()
                                                                         : tick.rules.ruled()) &
          (warm ? ~Lanes{0} : lively);
      if ((lively | ruled) == 0) continue;
      BlockReactions reactions(tick, worker, dice, strip, y);
      reactions.reacting = reacting;
      if (lively != 0) reactions.age();
      reactions.run(ruled);
      reacting |= reactions.reacting;
      if ((lively & ~ruled & ~reacting) != 0)
        reacting |= where_member(&block.material(), tick.rules.mortal());
      waiting |= reactions.waiting;
      heated |= reactions.heated;
      aged |= reactions.aged;
    }
    tick.reacting.mark(strip, band, reacting);
    tick.waiting.mark(strip, band, waiting);
    tick.warm.mark(strip, band, heated);
    tick.stirred.mark(strip, band, aged);
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Emitters, which act on one strip at a time.

#if defined(ALLUVIUM_EMIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALLUVIUM_EMIT_INL
#undef ALLUVIUM_EMIT_INL
#else
#define ALLUVIUM_EMIT_INL
#endif

#include "sand/tick/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace alluvium::sand::HWY_NAMESPACE {

/// An emitter with an empty cell keeps its chunk awake, so only awake tiles need to be looked at.
inline void emit_strip(const Tick& tick, Worker& worker, int strip) {
  const Grid grid = tick.grid;
  const int first_x = strip * strip_width;
  for (std::size_t index = 0; index < tick.emitters.size(); ++index) {
    const Emitter& emitter = tick.emitters[index];
    const Rect rect = emitter.rect;
    const Lanes covered = bit_range(rect.x - first_x, rect.x + rect.width - first_x);
    const Chance rate(emitter.rate);
    if (covered == 0 || tick.number > emitter.until || rate.never()) continue;

    const Dice dice = tick.dice.fork(Purpose::emit).fork(index);
    const Speed speed(emitter.velocity);
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      if (!tick.awake.has_tile(strip, y / chunk_size)) continue;
      const Site block = grid.block(strip, y);
      const Lanes empty = where_equal(&block.matter(), 0) & covered;
      tick.stirred.mark(strip, y / chunk_size, empty);
      const Lanes born = roll_lanes(dice, rate, strip, y, empty);
      worker.ledger[emitter.material] += count_of(born);
      for (const int lane : SetBits(born)) {
        tick.rules.give_birth(block.right(lane), emitter.material, dice.at(first_x + lane, y));
        tick.rules.set_speed(block.right(lane), speed.vx, speed.vy);
        if (tick.has_heat)
          tick.set_heat(first_x + lane, y, tick.rules[emitter.material].birth_heat.value_or(0));
      }
    }
  }
}

}  // namespace alluvium::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

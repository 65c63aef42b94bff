#include "sand/flow/flow.hpp"

#include <cmath>

#include "sand/cells/stillness.hpp"
#include "sand/field/surface.hpp"
#include "sand/flow/gale.hpp"
#include "sand/flow/sampling.hpp"
#include "sand/flow/silt.hpp"
#include "sand/motion/splash.hpp"

namespace alluvium::sand {
namespace {

/// A crest that rises faster, in cells a tick, sheds spray.
constexpr float spraying_speed = 2.5F;
/// What lands on a node brings it this share of the way to its own speed.
constexpr float impact_share = 0.12F;
/// A pool at rest starts to move when that has made it this fast.
constexpr float waking_speed = 3;

/// Cells of a run of drops that a faster one brings up to its own speed.
constexpr int longest_shove = 48;

/// A drop takes the speed of what it meets, so one slow drop would hold up a jet for good.
void shove_drops_ahead(const Tick& tick, const Field& field, int x, int y) {
  const Grid& grid = tick.grid;
  const int vx = grid.site(x, y).vx();
  const int vy = grid.site(x, y).vy();
  const bool is_sideways = std::abs(vx) > vx_scale * vy;
  const int dx = is_sideways ? (vx < 0 ? -1 : 1) : 0;
  const int dy = is_sideways ? 0 : 1;
  const auto is_drop = [&](int at_x, int at_y) {
    return grid.contains(at_x, at_y) && matter::is_liquid(grid.matter_at(at_x, at_y)) &&
           !field.is_carried(at_x, at_y);
  };
  int length = 1;
  while (length < longest_shove && is_drop(x + (length * dx), y + (length * dy))) ++length;
  if (grid.matter_at(x + (length * dx), y + (length * dy)) != 0) return;
  while (--length > 0) {
    const Site site = grid.site(x + (length * dx), y + (length * dy));
    if (is_sideways ? dx * site.vx() >= dx * vx : site.vy() >= vy) continue;
    tick.rules.set_speed(site, is_sideways ? vx : site.vx(), is_sideways ? site.vy() : vy);
    tick.note_edit(x + (length * dx), y + (length * dy));
  }
}

}  // namespace

Flow::Flow(const Grid& grid, const Kernels& kernels)
    : field(grid),
      pockets(grid, find_field_kernels(kernels.name)),
      wind(grid, find_field_kernels(kernels.name)),
      settler(grid, find_field_kernels(kernels.name), field, pockets),
      holds(grid),
      zone(grid, find_field_kernels(kernels.name)),
      poisson_(find_field_kernels(kernels.name)),
      projection_(field, zone, pools, pockets, poisson_),
      carrier_(field, zone, pools, pockets) {}

/// Liquid that has grown too thin for the field flies on as drops, and so does some of a crest.
void Flow::let_go(const Tick& tick, int number, std::vector<std::array<int, 2>>& pushers) {
  Group& group = zone.groups[number];
  const Dice dice = tick.dice.fork(Purpose::spray);
  const Lanes crest = lanes_of(group.dry & group.whole);
  for (int row = 0; row < node_size; ++row) {
    if (group.liquid[row] == 0 || (group.carried[row] == group.liquid[row] && crest == 0)) continue;
    const int y = group.y() + row;
    const Lanes dropped =
        field.carried[tick.grid.index(group.strip, y)] & group.liquid[row] & ~group.carried[row];
    tick.stirred.mark(group.strip, y / chunk_size, dropped);
    const Lanes bare = row > 0 ? group.air[row - 1] : zone.groups[group.up].air[node_size - 1];
    for (const int lane : SetBits((dropped & ~lanes_of(group.wet & ~group.divided)) |
                                  (group.carried[row] & crest & bare))) {
      const bool is_spray = !has_bit(dropped, lane);
      const int home = group.home + (lane / node_size);
      if (is_spray && field.velocity[1][home + field.nodes.stride] > -spraying_speed) continue;
      const std::uint64_t roll = dice.at(group.x() + lane, y);
      if (is_spray && (roll >> 62) != 0) continue;
      const auto [u, v] = velocity_at(zone, field, number, lane, row);
      if (std::abs(u) + std::abs(v) < calm_speed) {
        field.calm[home] =
            has_bit(group.moving, lane / node_size) ? field.calm[home] : Field::spent + 8;
        continue;
      }
      const float boost = is_spray ? 1 + (0.4F * phase_of(roll >> 16)) : 1;
      tick.rules.set_speed(tick.grid.site(group.x() + lane, y),
                           rounded(boost * vx_scale * u, phase_of(roll)),
                           rounded(boost * v, phase_of(roll >> 8)));
      tick.stirred.mark_cell(group.x() + lane, y);
      group.carried[row] &= ~bit(lane);
      if (!is_spray && std::max(std::abs(u), v) > ripple_speed)
        pushers.push_back({group.x() + lane, y});
    }
  }
  keep_carried(tick.grid, group);
}

void Flow::keep_carried(const Grid& grid, const Group& group) {
  for (int row = 0; row < node_size && group.y() + row < grid.height; ++row) {
    // An unchanged zero is not written, so that empty parts of a huge world take no memory.
    Lanes& kept = field.carried[grid.index(group.strip, group.y() + row)];
    if (kept != group.carried[row]) kept = group.carried[row];
  }
}

/// Near the air or a body of another liquid, only the field may move its liquid. Elsewhere the
/// usual rules go on, so that bubbles and droplets that are too small for it still rise.
void Flow::hold(const Tick& tick, int number) {
  const Group& group = zone.groups[number];
  if (any_row(group.carried) == 0) return;
  const auto unsafe = [&](int at) { return zone.groups[at].dry | zone.groups[at].divided; };
  const auto beside = [&](int at) {
    const Group& near = zone.groups[at];
    return unsafe(at) | from_left(unsafe(at), unsafe(near.left)) |
           from_right(unsafe(at), unsafe(near.right));
  };
  Nodes border = 0;
  for (const int near : {number, group.up, group.down}) {
    const Group& other = zone.groups[near];
    if (other.wet == 0 || (!group.mixed && !other.mixed && group.material == other.material))
      continue;
    for (int node = 0; node < group_nodes; ++node) {
      const int at = near == number ? std::max(node - 1, 0) : node;
      border |= Nodes{has_bit(other.wet, at) && group.commonest[node] != other.commonest[at]}
                << node;
    }
  }
  const Lanes rim =
      lanes_of(beside(number) | unsafe(group.up) | beside(group.down) | border | (border >> 1));
  for (int row = 0; rim != 0 && row < node_size; ++row) {
    Lanes held = group.carried[row] & rim;
    // A film on a lighter liquid is too thin for the field, and must sink by itself.
    const Lanes bare = row > 0 ? group.air[row - 1] : zone.groups[group.up].air[node_size - 1];
    const Group& down = zone.groups[group.down];
    const bool is_layered = group.mixed || down.mixed || group.material != down.material;
    for (const int lane : SetBits(is_layered ? held & bare : 0)) {
      const Site site = tick.grid.site(group.x() + lane, group.y() + row);
      const std::uint8_t below = site.down(1).matter();
      if (matter::is_liquid(below) && matter::yields_to(below, site.matter())) held &= ~bit(lane);
    }
    if (held == 0) continue;
    holds.add(group.strip, group.y() + row, held);
    tick.stirred.mark(group.strip, group.y() / chunk_size, held);
  }
}

void Flow::still_the_rest(const Tick& tick) {
  std::swap(field.astir, field.was_astir);
  field.astir.clear();
  field.astir.add(zone.chunks);
  field.was_astir.for_each_tile([&](int strip, int band) {
    if (zone.chunks.has_tile(strip, band)) return;
    const Spell spell = field.still(strip, band);
    if (spell != Spell::none)
      tick.stirred.mark(strip, band, ~Lanes{0} & tick.grid.lanes_inside(strip));
    if (spell == Spell::runs) field.astir.mark(strip, band, 1);
  });
  for (const Group& group : std::span(zone.groups).subspan(1)) {
    if (field.count_down(group.home, all_nodes & ~group.moving) != Spell::none)
      tick.stirred.mark(group.strip, group.y() / chunk_size, tick.grid.lanes_inside(group.strip));
  }
}

void Flow::survey(const Tick& tick, Crew& crew) {
  settler.forget_lakes();
  tick.levelling ? settler.run(tick) : field.stop();
  crew.awake.add_with_neighbours(tick.stirred);
  zone.survey(tick, crew, field, settler.lakes);
  pools.find(tick.grid, zone, field);
  zone.gather(crew, pushers_, [&](int number, auto& pushers) { let_go(tick, number, pushers); });
  pushers_.for_each([&](const auto& place) { shove_drops_ahead(tick, field, place[0], place[1]); });
  zone.share(crew, [&](int number, Worker&) { hold(tick, number); });
  pockets.begin(tick, field, zone);
}

void Flow::press(const Tick& tick, Crew& crew, std::span<Hull> hulls) {
  if (!zone.empty() ||
      std::ranges::any_of(hulls, [](const Hull& hull) { return !hull.faces.empty(); })) {
    projection_.run(tick, crew, hulls, settler.lakes);
    extend_velocities(zone, field);
  }
  if (tick.levelling) still_the_rest(tick);
  crew.awake.add_with_neighbours(tick.stirred);
}

void Flow::take_impacts(const Tick& tick, std::span<Worker> workers) {
  std::vector<Impact>& impacts = gather(workers, &Worker::impacts);
  std::ranges::sort(impacts);
  for (const auto& [x, y, speed] : impacts) {
    if (tick.chronicle.is_kept() && matter::is_liquid(tick.grid.matter_at(x, y)))
      tick.chronicle.note_splash(x, y, tick.grid.material_at(x, y), speed);
    field.push(1, x, y, static_cast<float>(speed), impact_share);
    if (field.velocity[1][field.nodes.index_of_cell(x, y)] > waking_speed &&
        is_settled(tick.grid, x, y))
      field.carry(x / strip_width, y, bit(x % strip_width));
  }
  std::erase_if(impacts, [&](const Impact& impact) {
    return field.is_carried(impact.x, impact.y) && impact.speed < splashing_speed + 2;
  });
  splash(tick, impacts);
  impacts.clear();
}

void Flow::carry(const Tick& tick, Crew& crew) {
  holds.clear();
  if (pools.all.size() > 1) {
    zone.recount(tick, crew, field);
    carry_silt(tick, crew, zone, field);
    carrier_.run(tick, crew, settler.lakes);
    pools.count_calm(tick, zone, field);
    zone.share_lightly(crew,
                       [&](int number, Worker&) { keep_carried(tick.grid, zone.groups[number]); });
  }
}

void Flow::trade(const Tick& tick, Crew& crew, std::span<const int> owed,
                 std::span<const Rect> barred, const Carrier::Trade& make) {
  zone.recount(tick, crew, field);
  carrier_.trade(tick, crew, owed, barred, make);
}

void Flow::finish(const Tick& tick, Crew& crew) {
  for (const Lake& lake : settler.lakes) {
    for (const auto& [strip, y, lanes] : lake.drawn) field.carry(strip, y, lanes);
  }
  pockets.end(tick);
  take_impacts(tick, crew.workers);
}

void Flow::blow(const Tick& tick, Crew& crew) {
  if (!tick.air) return wind.stop();
  crew.reset_awake();
  crew.awake.add_with_neighbours(tick.stirred);
  wind.blow(tick, crew, field, poisson_, crew.workers.front().puffs);
  blow_about(tick, crew, wind);
}

std::size_t Flow::working_bytes() const {
  return holds.bytes() + poisson_.bytes() + wind.working_bytes() + zone.bytes() +
         projection_.bytes() + carrier_.bytes();
}

}  // namespace alluvium::sand

#include "sand/pressure/projection.hpp"

#include <cmath>
#include <utility>

namespace alluvium::sand {
namespace {

/// A pocket resists as if it had gone on changing for this many ticks more. Undamped, one that is
/// squeezed suddenly would ring, and shake itself to bubbles.
constexpr float pocket_damping = 6;
/// Of a bubble or a minor piece.
constexpr float least_give = 1e-5F;
constexpr int most_iterations = 40;
/// In nodes² a tick. It damps the ripples that rounding to cells makes, and hardly a real wave.
constexpr float ripple_viscosity = 0.08F;

std::int16_t to_fixed(float value, float scale) {
  return static_cast<std::int16_t>(std::clamp(value * scale, -32767.0F, 32767.0F));
}

}  // namespace

GroupView Projection::view_of(int number) {
  const Group& group = zone_.groups[number];
  const int first = number * group_nodes;
  const Nodes beside = from_left(group.moving, zone_.groups[group.left].moving);
  return {{&field_.velocity[0][group.home], &field_.velocity[1][group.home]},
          &field_.pressure[group.home],
          field_.nodes.stride,
          {&advected_[0][first], &advected_[1][first]},
          {&zone_.gate[0][first], &zone_.gate[1][first]},
          &zone_.density[first],
          &zone_.drag[first],
          (group.up - number) * group_nodes,
          (group.down - number) * group_nodes,
          {group.moving & group.joined[0] & beside,
           group.moving & group.joined[1] & zone_.groups[group.up].moving},
          group.moving,
          unknowns_[number] * group_nodes};
}

bool Projection::is_face(const Link& link) const {
  return zone_.is_main(link.ends[0].spot) && zone_.is_main(link.ends[1].spot);
}

std::int16_t& Projection::bypass_of(const Link& link) const {
  return Passage{.axis = link.axis, .slot = link.slot}.speed_in(
      field_.bypass[zone_.home_of(link.ends[1].spot)]);
}

/// Node 0 stands for the open air: its pressure never changes.
int Projection::unknown_of(const End& end) const {
  if (end.extra >= 0) return poisson_.extra_node(end.extra);
  return end.wet ? (unknowns_[end.spot / group_nodes] * group_nodes) + (end.spot % group_nodes) : 0;
}

void Projection::lay_out() {
  places_.clear();
  for (int number = 1; number <= zone_.count(); ++number) {
    const Group& group = zone_.groups[number];
    if (group.moving == 0) continue;
    places_.push_back({group.strip, group.row});
    unknowns_[number] = static_cast<int>(places_.size());
  }
  poisson_.lay_out(places_, extras_);
}

void Projection::apply_links() {
  for (const Link& link : links_) {
    if (!is_face(link)) continue;
    field_.velocity[link.axis][zone_.home_of(link.ends[1].spot)] = link.speed;
    if (link.ends[0].wet && link.ends[1].wet) {
      float* const weights = link.axis == 0 ? poisson_.view().left : poisson_.view().up;
      weights[unknown_of(link.ends[1])] = link.give * link.width;
    }
  }
}

void Projection::pose_links() {
  const LevelView& level = poisson_.view();
  std::fill_n(level.diagonal + poisson_.extra_node(0), extras_, least_give);
  for (std::size_t number = 1; number < extra_of_pocket_.size(); ++number) {
    // Boyle's law: the cells by which it shrinks for a unit of pressure.
    Pocket& pocket = pockets_.all[number];
    pocket.is_springy = extra_of_pocket_[number] >= 0 && !pocket.is_bubble();
    if (pocket.is_springy) {
      level.diagonal[poisson_.extra_node(extra_of_pocket_[number])] =
          static_cast<float>(pocket.volume) / (atmosphere + pocket.pressure) / (1 + pocket_damping);
    }
  }
  for (const Link& link : links_) {
    const std::array unknowns{unknown_of(link.ends[0]), unknown_of(link.ends[1])};
    const bool on_grid = is_face(link);
    if (on_grid && link.ends[0].wet && link.ends[1].wet) continue;
    const float weight = link.give * link.width;
    for (const int side : {0, 1}) {
      if (unknowns[side] == 0) continue;
      if (!on_grid || !link.ends[side].wet)
        level.wanted[unknowns[side]] += (side == 0 ? -link.speed : link.speed) * link.width;
      if (unknowns[1 - side] == 0) level.diagonal[unknowns[side]] += weight;
      if (link.ends[side].wet && !link.ends[1 - side].wet &&
          (unknowns[1 - side] == 0 || level.diagonal[unknowns[1 - side]] > least_give))
        pools_.all[zone_.pool[link.ends[side].spot]].is_open = true;
    }
    if (unknowns[0] != 0 && unknowns[1] != 0) poisson_.link(unknowns[0], unknowns[1], weight);
  }
}

/// The pressure of a pool that fills a closed space could be anything, and would drift until it had
/// no precision left.
void Projection::anchor_shut_pools() {
  // The cells by which it shrinks for a unit of pressure. Under a piston, they would be squeezed
  // past it.
  const float give = hull_ends_.empty() ? 1 : 0.1F;
  for (int number = 1; number <= zone_.count(); ++number) {
    const Group& group = zone_.groups[number];
    for (const int node : SetBits(group.moving & ~((group.moving << 1) & group.joined[0]))) {
      Pool& pool = pools_.all[zone_.pool[(number * group_nodes) + node]];
      if (!pool.is_open && !std::exchange(pool.anchored, true))
        poisson_.view().diagonal[(unknowns_[number] * group_nodes) + node] += give;
    }
  }
}

/// A face that is closed to the main pieces takes the speed of a passage, for what lies downstream.
void Projection::show_to_advection(const Link& link, float speed) {
  const int first = zone_.node_of(link.ends[0].spot);
  const int second = zone_.node_of(link.ends[1].spot);
  for (const int face : {second, zone_.next(first, link.axis)}) {
    if (face < group_nodes || has_bit(zone_.group_of(face).joined[link.axis], face % group_nodes))
      continue;
    // A face beyond the world's last node would not be in a snapshot.
    if ((zone_.group_of(face).strip * group_nodes) + (face % group_nodes) >= field_.nodes.columns)
      continue;
    float& shown = field_.velocity[link.axis][zone_.home_of(face)];
    if (std::abs(speed) > std::max(std::abs(shown), ripple_speed)) shown = speed;
  }
}

/// Liquid that enters a dry piece by a passage goes on through its far face.
void Projection::pass_on(int axis, Spot spot, float speed) {
  const int node = zone_.node_of(spot);
  const int beyond = speed > 0 ? zone_.next(node, axis) : zone_.previous(node, axis);
  const NodePatch edges = speed > 0 ? touching(axis, zone_.cells[spot], zone_.cells[beyond])
                                    : touching(axis, zone_.cells[beyond], zone_.cells[spot]);
  const int face = speed > 0 ? beyond : node;
  Group& group = zone_.groups[face / group_nodes];
  if (edges == 0 || zone_.is_wet(beyond) ||
      (has_bit(group.joined[axis], face % group_nodes) && zone_.is_wet(node)))
    return;
  field_.velocity[axis][zone_.home_of(face)] = speed;
  field_.bypass[zone_.home_of(face)].face[axis][Bypass::slot_of(axis, edges)] =
      to_fixed(speed, Bypass::speed_scale);
  group.known[axis] |= Nodes{1} << (face % group_nodes);
}

void Projection::correct_links() {
  const float* const change = poisson_.answer();
  for (const Link& link : links_) {
    const std::array changes{change[unknown_of(link.ends[0])], change[unknown_of(link.ends[1])]};
    const float speed = std::clamp<float>(link.speed - (link.give * (changes[1] - changes[0])),
                                          -max_speed, max_speed);
    if (is_face(link)) {
      field_.velocity[link.axis][zone_.home_of(link.ends[1].spot)] = speed;
      zone_.groups[link.ends[1].spot / group_nodes].known[link.axis] |=
          Nodes{1} << (link.ends[1].spot % group_nodes);
    } else {
      bypass_of(link) = to_fixed(speed, Bypass::speed_scale);
      show_to_advection(link, speed);
      if (const End& outlet = link.ends[speed > 0 ? 1 : 0]; !outlet.wet)
        pass_on(link.axis, outlet.spot, speed);
    }
    for (const int side : {0, 1}) {
      const End& end = link.ends[side];
      if (!end.wet) continue;
      pools_.all[zone_.pool[end.spot]].lively |= std::abs(speed) > 3 * calm_speed;
      if (zone_.is_main(end.spot)) continue;
      const int home = zone_.home_of(end.spot);
      field_.bypass[home].pressure =
          to_fixed(end.pressure + changes[side] - field_.pressure[home], Bypass::pressure_scale);
    }
  }
  for (std::size_t number = 1; number < extra_of_pocket_.size(); ++number) {
    if (extra_of_pocket_[number] < 0) continue;
    Pocket& pocket = pockets_.all[number];
    const float rise = change[poisson_.extra_node(extra_of_pocket_[number])] /
                       (pocket.is_springy ? 1 + pocket_damping : 1);
    pocket.expected = -rise * static_cast<float>(pocket.volume) / (atmosphere + pocket.pressure);
    // The solve knows only the slope of Boyle's law, which is far out for a blast.
    const auto volume = static_cast<float>(pocket.volume);
    pocket.pressure +=
        pocket.is_springy ? rise * volume / std::max(volume + pocket.expected, volume / 2) : rise;
  }
}

void Projection::run(const Tick& tick, Crew& crew, std::span<Hull> hulls, std::span<Lake> lakes) {
  const FieldKernels& kernels = zone_.kernels;
  for (std::vector<float>& faces : advected_) faces.resize(zone_.first_minor());
  unknowns_.assign(zone_.groups.size(), 0);
  zone_.share(crew, [&](int number, Worker&) {
    const Group& group = zone_.groups[number];
    if ((group.moving | from_left(0, zone_.groups[group.left].moving) |
         zone_.groups[group.up].moving) != 0)
      kernels.advect(view_of(number), field_.nodes, group.strip * group_nodes, group.row,
                     ripple_viscosity);
  });
  list_links(tick, crew);
  list_hull_ends(tick, hulls);
  lay_out();
  const LevelView& level = poisson_.view();
  zone_.share(crew, [&](int number, Worker&) {
    const GroupView view = view_of(number);
    zone_.groups[number].known = view.inner;
    std::fill_n(&field_.bypass[zone_.groups[number].home], group_nodes, Bypass{});
    if (view.moving != 0) return kernels.weigh(view, level);
    for (float* faces : view.velocity) std::fill_n(faces, group_nodes, 0.0F);
  });
  apply_links();
  zone_.share(crew, [&](int number, Worker&) {
    const Group& group = zone_.groups[number];
    if (group.moving != 0) kernels.measure_inflow(view_of(number), level);
    float* const pressure = &field_.pressure[group.home];
    if (group.wet == 0) std::fill_n(pressure, group_nodes, 0.0F);
    for (const int node : SetBits(group.wet == 0 ? 0 : all_nodes & ~group.wet)) pressure[node] = 0;
  });
  if (places_.empty() && extras_ == 0) return;
  pose_links();
  pose_hulls(hulls);
  list_rims(lakes);
  pose_rims();
  anchor_shut_pools();
  poisson_.solve(crew, most_iterations);
  zone_.share(crew, [&](int number, Worker&) {
    Group& group = zone_.groups[number];
    if (group.moving == 0) return;
    const auto [swelling, astir, fast] = kernels.correct(view_of(number), level, poisson_.answer());
    const Group& up = zone_.groups[group.up];
    const Nodes near_air =
        group.dry | up.dry | zone_.groups[up.up].dry | zone_.groups[group.down].dry;
    const Nodes deep = ~(near_air | (near_air << 1) | (near_air >> 1));
    group.lively = fast | (astir & deep);
    group.swelling = swelling & deep;
  });
  correct_hulls(hulls);
  correct_links();
  correct_rims();
}

std::size_t Projection::bytes() const {
  return (2 * std::span(advected_[0]).size_bytes()) + std::span(links_).size_bytes();
}

}  // namespace alluvium::sand

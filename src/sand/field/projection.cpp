#include "sand/field/projection.hpp"

#include <cmath>
#include <utility>

#include "sand/field/surface.hpp"

namespace alluvium::sand {
namespace {

/// The share of Torricelli's flow that a narrow opening passes, as a short pipe does. To reach a
/// speed there costs more head than the speed is worth.
constexpr float discharge = 0.8F;
constexpr float entry_loss = 1 / (discharge * discharge);
/// Darcy's, for a rough pipe.
constexpr float pipe_friction = 0.03F;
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

std::int16_t& Projection::bypass_of(const Link& link) {
  return Passage{.axis = link.axis, .slot = link.slot}.speed_in(
      field_.bypass[zone_.home_of(link.ends[1].spot)]);
}

/// Node 0 stands for the open air: its pressure never changes.
int Projection::unknown_of(const End& end) const {
  if (end.extra >= 0) return poisson_.extra_node(end.extra);
  return end.wet ? (unknowns_[end.spot / group_nodes] * group_nodes) + (end.spot % group_nodes) : 0;
}

Projection::End Projection::end_at(const Tick& tick, Spot spot) {
  End end{.spot = spot, .wet = zone_.is_wet(spot)};
  const auto number = [&](int& extra) { end.extra = extra = extra < 0 ? extras_++ : extra; };
  if (end.wet) {
    const int home = zone_.home_of(spot);
    end.pressure = field_.pressure[home];
    if (zone_.is_main(spot)) return end;
    end.pressure += static_cast<float>(field_.bypass[home].pressure) / Bypass::pressure_scale;
    number(extra_of_minor_[spot - zone_.first_minor()]);
  } else if (const int pocket = pockets_.at(tick, field_, zone_, spot); pocket != 0) {
    extra_of_pocket_.resize(pockets_.all.size(), -1);
    number(extra_of_pocket_[pocket]);
    end.pressure = pockets_.all[pocket].pressure;
  }
  return end;
}

/// The width of the opening that a face is part of, if walls bound it within a node on both sides;
/// or else 0.
int Projection::bore_of(int node, int axis) const {
  const int across = 1 - axis;
  const NodePatch edges =
      touching(axis, zone_.cells[zone_.previous(node, axis)], zone_.cells[node]);
  const int before = has_bit(edges, 0) ? zone_.gate[axis][zone_.previous(node, across)] : 0;
  const int after =
      has_bit(edges, axis == 0 ? 12 : 3) ? zone_.gate[axis][zone_.next(node, across)] : 0;
  return before < node_size && after < node_size ? before + zone_.gate[axis][node] + after : 0;
}

Projection::Approach Projection::approach_to(const Link& link, bool forward) const {
  const int node = zone_.node_of(link.ends[forward ? 0 : 1].spot);
  const int home = zone_.home_of(node);
  const NodePatch piece = zone_.cells[link.ends[forward ? 0 : 1].spot];
  const bool is_throat = home == zone_.home_of(link.ends[forward ? 1 : 0].spot);
  float across = 0;
  float fastest =
      is_throat ? 0
                : std::abs(static_cast<float>(field_.bypass[home].throat)) / Bypass::speed_scale;
  for (const int axis : {0, 1}) {
    std::array<float, 2> inward{};
    std::array<float, 2> outward{};
    for (const int side : {0, 1}) {
      const int face = side == 0 ? node : zone_.next(node, axis);
      const int at = home + (side * (axis == 0 ? 1 : field_.nodes.stride));
      const float way = side == 0 ? 1 : -1;
      float main = zone_.gate[axis][face] != 0 ? way * field_.velocity[axis][at] : 0;
      const float minor = way * field_.bypass[at].speed(axis, piece);
      outward[side] = std::max({-main, -minor, 0.0F});
      // What comes from open water has yet to pay for the entry.
      if (main > 0 && bore_of(face, axis) == 0) main *= discharge;
      inward[side] = std::max(main, minor);
    }
    // What can go straight on does not turn a corner.
    const float turned = axis == link.axis ? 0 : 1;
    fastest =
        std::max({fastest, inward[0] - (turned * outward[1]), inward[1] - (turned * outward[0])});
    if (axis != link.axis)
      across = std::max(std::min(inward[0], outward[1]), std::min(inward[1], outward[0]));
  }
  return {fastest, across};
}

void Projection::add_link(const Tick& tick, Passage opening, int bore) {
  Link link{.ends = {end_at(tick, opening.first), end_at(tick, opening.second)},
            .axis = opening.axis,
            .slot = opening.slot,
            .width = static_cast<float>(opening.width)};
  for (const int side : {0, 1}) {
    if (!link.ends[side].wet && link.ends[side].extra >= 0)
      pockets_.adjoin(link.ends[1 - side].spot,
                      pockets_.at(tick, field_, zone_, link.ends[side].spot));
  }
  const int first = zone_.node_of(link.ends[link.ends[0].wet ? 0 : 1].spot);
  const int second = zone_.node_of(link.ends[link.ends[1].wet ? 1 : 0].spot);
  const float density =
      static_cast<float>(zone_.density[first] + zone_.density[second]) / (2 * density_scale);
  float drag =
      least_drag + (static_cast<float>(zone_.drag[first] + zone_.drag[second]) / (2 * drag_scale));
  const Reach reach = link.ends[0].wet && link.ends[1].wet
                          ? Reach{1, link.axis == 1 && first != second ? 1.0F : 0.0F}
                          : reach_to_surface(zone_, opening);

  float speed = 0;
  if (bore == 0) {
    speed = advected_[link.axis][opening.second];
  } else {
    // In a narrow opening the liquid has come from further than advection can tell, and round
    // corners. So it keeps its speed, and pays by Bernoulli's law for what it has gained.
    speed = is_face(link) ? field_.velocity[link.axis][zone_.home_of(opening.second)]
                          : static_cast<float>(bypass_of(link)) / Bypass::speed_scale;
    const float own = std::abs(speed);
    const auto [before, across] = approach_to(link, speed > 0);
    drag += across / static_cast<float>(bore);
    if (own > before)
      drag += entry_loss * (own - (before * before / own)) / (2 * node_size * reach.length);
    drag += pipe_friction * own / static_cast<float>(4 * bore);
  }
  link.give = 1 / ((1 + drag) * density * reach.length);
  link.speed = ((speed + (field_gravity * reach.fall / reach.length)) / (1 + drag)) -
               (link.give * (link.ends[1].pressure - link.ends[0].pressure));
  links_.push_back(link);
}

void Projection::list_links(const Tick& tick) {
  links_.clear();
  extras_ = 0;
  extra_of_minor_.assign(zone_.end_minor() - zone_.first_minor(), -1);
  extra_of_pocket_.clear();
  for (int number = 1; number <= zone_.count(); ++number) {
    const Group& group = zone_.groups[number];
    const Group& left = zone_.groups[group.left];
    const Group& up = zone_.groups[group.up];
    const std::array<Nodes, 2> before{from_left(group.moving, left.moving), up.moving};
    if ((group.moving | before[0] | before[1]) == 0) continue;
    for (const int axis : {0, 1}) {
      const Nodes faces = group.joined[axis] & (group.moving | before[axis]);
      const Nodes surface = faces & (group.moving ^ before[axis]);
      const Nodes wide = group.wide[axis];
      const Nodes roomy =
          wide & (axis == 0 ? up.wide[0] | zone_.groups[group.down].wide[0]
                            : from_left(wide, left.wide[1]) |
                                  from_right(wide, zone_.groups[group.right].wide[1]));
      for (const int lane : SetBits(surface | (faces & ~roomy))) {
        const int node = (number * group_nodes) + lane;
        const int bore = has_bit(roomy, lane) ? 0 : bore_of(node, axis);
        if (bore != 0 || has_bit(surface, lane))
          add_link(tick, {zone_.previous(node, axis), node, axis, zone_.gate[axis][node]}, bore);
      }
    }
  }
  for (const Passage& passage : zone_.passages) {
    if (zone_.is_moving(passage.first) || zone_.is_moving(passage.second))
      add_link(tick, passage, passage.width);
  }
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
        pools_.all[zone_.pool[link.ends[side].spot]].anchored = true;
    }
    if (unknowns[0] != 0 && unknowns[1] != 0) poisson_.link(unknowns[0], unknowns[1], weight);
  }
}

/// The pressure of a pool that fills a closed space could be anything, and would drift until it had
/// no precision left.
void Projection::anchor_shut_pools() {
  for (int number = 1; number <= zone_.count(); ++number) {
    const Group& group = zone_.groups[number];
    for (const int node : SetBits(group.moving & ~((group.moving << 1) & group.joined[0]))) {
      if (!std::exchange(pools_.all[zone_.pool[(number * group_nodes) + node]].anchored, true))
        poisson_.view().diagonal[(unknowns_[number] * group_nodes) + node] += 1;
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

void Projection::run(const Tick& tick, Crew& crew) {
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
  list_links(tick);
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
  correct_links();
}

std::size_t Projection::bytes() const {
  return (2 * std::span(advected_[0]).size_bytes()) + std::span(links_).size_bytes();
}

}  // namespace alluvium::sand

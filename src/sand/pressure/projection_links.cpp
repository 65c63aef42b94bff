// The part of `Projection` that lists its links, and finds how freely liquid passes each.

#include <cmath>

#include "sand/field/surface.hpp"
#include "sand/pressure/projection.hpp"

namespace alluvium::sand {
namespace {

/// The share of Torricelli's flow that a narrow opening passes, as a short pipe does. To reach a
/// speed there costs more head than the speed is worth.
constexpr float discharge = 0.8F;
constexpr float entry_loss = 1 / (discharge * discharge);
/// Darcy's, for a rough pipe.
constexpr float pipe_friction = 0.03F;

}  // namespace

Projection::End Projection::end_in_pocket(int pocket) {
  extra_of_pocket_.resize(pockets_.all.size(), -1);
  int& extra = extra_of_pocket_[pocket];
  if (extra < 0) extra = extras_++;
  return {.extra = extra, .pressure = pockets_.all[pocket].pressure};
}

Projection::End Projection::end_at(const Tick& tick, Spot spot) {
  End end{.wet = zone_.is_wet(spot)};
  if (end.wet) {
    const int home = zone_.home_of(spot);
    end.pressure = field_.pressure[home];
    if (!zone_.is_main(spot)) {
      end.pressure += static_cast<float>(field_.bypass[home].pressure) / Bypass::pressure_scale;
      int& extra = extra_of_minor_[spot - zone_.first_minor()];
      end.extra = extra = extra < 0 ? extras_++ : extra;
    }
  } else if (const int pocket = pockets_.at(tick, field_, zone_, spot); pocket != 0) {
    end = end_in_pocket(pocket);
  }
  end.spot = spot;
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
  float fastest = is_throat ? 0 : std::abs(Bypass::to_speed(field_.bypass[home].throat));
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

Projection::Link Projection::link_of(Passage opening, int bore) const {
  Link link{.ends = {End{.spot = opening.first, .wet = zone_.is_wet(opening.first)},
                     End{.spot = opening.second, .wet = zone_.is_wet(opening.second)}},
            .axis = opening.axis,
            .slot = opening.slot,
            .width = static_cast<float>(opening.width)};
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
                          : Bypass::to_speed(bypass_of(link));
    const float own = std::abs(speed);
    const auto [before, across] = approach_to(link, speed > 0);
    drag += across / static_cast<float>(bore);
    if (own > before)
      drag += entry_loss * (own - (before * before / own)) / (2 * node_size * reach.length);
    drag += pipe_friction * own / static_cast<float>(4 * bore);
  }
  link.give = 1 / ((1 + drag) * density * reach.length);
  link.speed = (speed + (field_gravity * reach.fall / reach.length)) / (1 + drag);
  return link;
}

void Projection::find_links(int number, std::vector<Link>& found) const {
  const Group& group = zone_.groups[number];
  const Group& left = zone_.groups[group.left];
  const Group& up = zone_.groups[group.up];
  const std::array<Nodes, 2> before{from_left(group.moving, left.moving), up.moving};
  if ((group.moving | before[0] | before[1]) == 0) return;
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
        found.push_back(
            link_of({zone_.previous(node, axis), node, axis, zone_.gate[axis][node]}, bore));
    }
  }
}

void Projection::add_link(const Tick& tick, Link link) {
  for (End& end : link.ends) end = end_at(tick, end.spot);
  for (const int side : {0, 1}) {
    if (!link.ends[side].wet && link.ends[side].extra >= 0)
      pockets_.adjoin(link.ends[1 - side].spot,
                      pockets_.at(tick, field_, zone_, link.ends[side].spot));
  }
  link.speed -= link.give * (link.ends[1].pressure - link.ends[0].pressure);
  links_.push_back(link);
}

void Projection::list_links(const Tick& tick, Crew& crew) {
  links_.clear();
  extras_ = 0;
  extra_of_minor_.assign(zone_.end_minor() - zone_.first_minor(), -1);
  extra_of_pocket_.clear();
  const auto add = [&](const Link& link) { add_link(tick, link); };
  zone_.gather(crew, found_links_, [&](int number, auto& found) { find_links(number, found); });
  found_links_.for_each(add);
  const auto passages = static_cast<int>(zone_.passages.size());
  found_links_.gather(crew, 0, passages, passages / 2, [&](int index, auto& found) {
    const Passage& passage = zone_.passages[index];
    if (zone_.is_moving(passage.first) || zone_.is_moving(passage.second))
      found.push_back(link_of(passage, passage.width));
  });
  found_links_.for_each(add);
}

}  // namespace alluvium::sand

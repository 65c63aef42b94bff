// The part of `Wind` that keeps it.

#include "sand/field/node_bytes.hpp"
#include "sand/wind/wind.hpp"

namespace alluvium::sand {

/// A node in a snapshot or a save.
struct Wind::Record {
  std::array<float, 2> velocity;
  float pressure;
  std::array<std::int8_t, 4> gust;
};

Wind::Wind(const Grid& grid, const FieldKernels& kernels)
    : nodes(grid),
      velocity{ZeroedBuffer<float>(nodes.size()), ZeroedBuffer<float>(nodes.size())},
      gusts(grid),
      astir(grid.width, grid.height),
      zone(grid),
      grid_(grid),
      kernels_(kernels),
      pressure_(nodes.size()),
      was_astir_(astir),
      driven_(astir) {}

void Wind::push(int x, int y, std::array<float, 2> speed, float share) {
  for (const int axis : {0, 1}) push_faces(nodes, velocity, astir, axis, x, y, speed[axis], share);
}

void Wind::add_active(ChunkSet& chunks) const {
  chunks.add(astir);
  chunks.add(was_astir_);
}

std::size_t Wind::bytes() const {
  return (3 * pressure_.bytes()) + gusts.bytes() + (3 * astir.bytes());
}

Wind::Record Wind::record_of(int column, int row) const {
  const int node = nodes.index(column, row);
  const int lane = column % group_nodes;
  const Gusts::Row& gust = gusts.at(column / group_nodes, row * node_size);
  return {{without_sign_of_zero(velocity[0][node]), without_sign_of_zero(velocity[1][node])},
          without_sign_of_zero(pressure_[node]),
          {gust[0][lane], gust[1][lane], gust[2][lane], gust[3][lane]}};
}

void Wind::read_nodes(int strip, int band, std::span<Plane> planes) const {
  if (!astir.has_tile(strip, band)) return;
  for_each_node(nodes, strip, band, [&](int place, int column, int row) {
    put_node(planes, place, record_of(column, row));
  });
}

void Wind::write_nodes(int strip, int band, std::span<const Plane> planes) {
  for_each_node(nodes, strip, band, [&](int place, int column, int row) {
    const auto record = get_node<Record>(planes, place);
    if (is_same_record(record, record_of(column, row))) return;
    const int node = nodes.index(column, row);
    for (const int axis : {0, 1}) velocity[axis][node] = within(record.velocity[axis], max_speed);
    for (int side = 0; side < 4; ++side)
      gusts.at(strip, row * node_size)[side][column % group_nodes] = record.gust[side];
    pressure_[node] = within(record.pressure, greatest_pressure);
    mark_faces(astir, column, row);
  });
}

void Wind::hash(int strip, int y, std::span<std::uint64_t> words) const {
  if (y % node_size != 0 || !astir.has_tile(strip, y / chunk_size)) return;
  for (int lane = 0; lane < std::ssize(words); lane += node_size)
    hash_node(words[lane], record_of(((strip * strip_width) + lane) / node_size, y / node_size));
}

}  // namespace alluvium::sand

#pragma once

#include "sand/cells/rect.hpp"
#include "sand/flow/accounts.hpp"
#include "sand/flow/sweep.hpp"
#include "sand/pressure/pockets.hpp"

namespace alluvium::sand {

/// Moves the cells that the field carries. The outline of all the liquid moves first, and then that
/// of each liquid inside it, but for the commonest, which takes what is left.
class Carrier {
 public:
  Carrier(Field& field, Zone& zone, Pools& pools, Pockets& pockets)
      : field_(field),
        zone_(zone),
        pools_(pools),
        pockets_(pockets),
        accounts_(zone, field, pools) {}

  void run(const Tick& tick, Crew& crew, std::span<Lake> lakes);
  /// Is given a pool and a cell, and says whether it has filled or emptied that cell.
  using Trade = std::function<bool(int, int, int)>;
  /// Picks the places on its surface at which each pool is to gain the cells that it is owed, or to
  /// lose them if that is less than none. It gains none inside the rectangles.
  void trade(const Tick& tick, Crew& crew, std::span<const int> owed, std::span<const Rect> barred,
             const Trade& make);
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Liquid {
    MaterialId material = empty_id;
    Sheet was;  ///< Before the outline moved, which may take its cells anywhere.
    Sheet now;
    Sheet shape;
  };

  /// Of the rows of a pool's surface.
  struct Level {
    std::int64_t sum = 0;
    std::int64_t nodes = 0;
  };
  /// A cell that makes way for grains, and the piece of the pool that it goes to.
  using Displaced = std::pair<Accounts::Place, Spot>;

  [[nodiscard]] std::span<Liquid> liquids() { return std::span(liquids_).first(liquid_count_); }
  void find_liquids(const Tick& tick);
  void sweep_liquids(const Tick& tick, Sweep& sweep);
  void smooth(Crew& crew, Sheet& shape);
  [[nodiscard]] Spot pool_beyond_grains(const Accounts::Place& place) const;
  void find_levels();
  [[nodiscard]] Spot displace(const Grid& grid, Accounts::Place place) const;
  void make_way_in_column(const Grid& grid, int head, std::vector<Displaced>& found);
  void make_way_for_grains(const Grid& grid, Crew& crew);
  void exchange(const Tick& tick, const Accounts::Place& from, const Accounts::Place& to);
  void list_surface(const Tick& tick, Lake& lake, int cells, std::vector<Opening>& list);
  void draw_on_lakes(const Tick& tick, int pool, std::span<Lake> lakes);
  void move_outline(const Tick& tick, Crew& crew, std::span<Lake> lakes);
  void claim_gaps(Liquid& liquid, std::span<const Liquid> later);
  void move_inside(const Tick& tick, Crew& crew);

  Field& field_;
  Zone& zone_;
  Pools& pools_;
  Pockets& pockets_;
  Accounts accounts_;
  Harvest<Displaced> displaced_;
  std::vector<Level> levels_;  ///< By pool.
  Sheet now_;
  Sheet room_;
  Sheet shape_;
  Sheet barred_;
  Sheet scratch_;
  Sheet commonest_;          ///< Where the field takes the commonest liquid, if there are others.
  std::vector<int> gapped_;  ///< Groups.
  std::vector<Liquid> liquids_;  ///< The first `liquid_count_` are in use.
  int liquid_count_ = 0;
  std::array<Liquid*, max_materials> liquid_of_{};
};

}  // namespace alluvium::sand

#pragma once

#include "sand/field/pools.hpp"
#include "sand/flow/sheet.hpp"

namespace alluvium::sand {

/// Brings cells into a new shape by exchanging them, so that none can be made or lost. The shape is
/// first given just as many cells as each pool has: it gains at its hollows, or loses at its bumps.
class Accounts {
 public:
  /// A cell of the zone.
  struct Place {
    int account;
    int group;
    std::uint8_t row;
    std::uint8_t lane;
    std::uint8_t rank;  ///< The lower, the sooner it is used.
  };

  Accounts(const Zone& zone, const Field& field, Pools& pools)
      : zone_(zone), field_(field), pools_(pools) {}

  /// For the outline. The fast part of each pool gets an account of its own, which is owed what the
  /// field brings into it: rounding a jet that is a few cells thick would gain or lose a third. So
  /// does each basin of slow liquid that the fast part divides from the rest.
  void open_by_speed(Crew& crew, Dice dice, const Sheet& shape);
  /// Or each blob of a liquid inside a pool, so that a small one does not pay for a large one. It
  /// gains and loses only where it meets another liquid, and its shape must lie within its room.
  void open_by_blob(const Sheet& was, const Sheet& shape);
  /// Or just the pools, each of which is owed so many cells more than it has.
  void open_with(std::span<const int> owed) {
    open_by_pool();
    for (int pool = 1; pool < count_; ++pool) books_[pool].owed = owed[pool];
  }

  /// A cell of liquid that is not carried, and is to join that piece's pool in the next plan.
  void take_in(const Place& place, Spot spot) { strays_.emplace_back(place, spot); }

  /// In the next plan, that piece's account may gain or lose cells as it will.
  void forgive(Spot spot) { forgiven_.push_back(spot); }

  /// Each account is owed the cells that it had in `was`. They are in `now`, and may go to any
  /// place of `room`, which holds those too. The shape does not grow into `barred`. It lists the
  /// exchanges.
  void plan(Crew& crew, Dice dice, const Sheet& was, const Sheet& now, const Sheet& room,
            const Sheet& barred, Sheet& shape);

  /// Calls `exchange(pool, from, to)` for each.
  template <class Exchange>
  void carry_out(const Exchange& exchange) {
    for (const Book& book : std::span(books_).subspan(1, count_ - 1)) {
      const std::size_t count = std::min(book.left.size(), book.entered.size());
      pools_.all[book.pool].shifted |= count > 0;
      for (std::size_t i = 0; i < count; ++i)
        exchange(pools_.all[book.pool], book.left[i], book.entered[i]);
    }
  }
  /// The places that `carry_out` leaves over: those that a pool has left, and those that it has
  /// entered.
  [[nodiscard]] std::array<std::span<const Place>, 2> left_over(int pool) const {
    const Book& book = books_[pool];
    const std::size_t count = std::min(book.left.size(), book.entered.size());
    return {std::span(book.left).subspan(count), std::span(book.entered).subspan(count)};
  }
  /// Calls `visit(pool, place, is_entered)` for each place that the shape has gained or lost.
  template <class Visit>
  void for_each_unpaired(const Visit& visit) const {
    for (const Book& book : std::span(books_).subspan(1, count_ - 1)) {
      for (const Place& place : book.left) visit(book.pool, place, false);
      for (const Place& place : book.entered) visit(book.pool, place, true);
    }
  }

 private:
  struct Book {
    int pool = 0;
    float inflow = 0;
    int owed = 0;  ///< Cells that the shape lacks.
    std::vector<Place> left;
    std::vector<Place> entered;
  };

  /// The cells that a piece of a node leaves, and those that it enters.
  struct Change {
    int account;
    int node;
    std::uint16_t left;
    std::uint16_t entered;
  };

  void open(int pool);
  void open_by_pool();
  void credit_inflow(const Passage& opening, float speed);
  [[nodiscard]] bool is_fast(Spot spot) const;
  [[nodiscard]] int account_of(Spot spot) const;
  int take_basin(int first);
  void open_basins(const Sheet& shape);
  void list_changes(Crew& crew, const Sheet& now, const Sheet& room, const Sheet& shape);
  void list_candidates(Dice dice, int number, const Sheet& room, const Sheet& barred,
                       const Sheet& shape, std::vector<Place>& found) const;
  void list_unsettled_groups();
  /// Says whether it has changed anything.
  bool adjust(Crew& crew, Dice dice, bool is_first, const Sheet& room, const Sheet& barred,
              Sheet& shape);

  const Zone& zone_;
  const Field& field_;
  Pools& pools_;
  std::vector<Book> books_;  ///< The first `count_` are in use, and the first of all is no one's.
  int count_ = 0;
  std::vector<int> blobs_;   ///< By spot, or for blobs by node: its account, if not its pool's.
  std::vector<Nodes> fast_;  ///< By 16 spots. A pool's fast account comes after all the pools' own.
  std::vector<int> stack_;
  std::vector<Nodes> slow_;
  std::vector<std::pair<int, Nodes>> basin_;
  bool is_by_blob_ = false;
  bool any_short_ = false;
  bool any_over_ = false;
  std::vector<std::pair<Place, Spot>> strays_;
  std::vector<Spot> forgiven_;
  Harvest<Change> changes_;
  Harvest<Place> found_;
  std::vector<int> groups_;
  std::vector<Place> candidates_;
  std::vector<Place> sorted_;
};

}  // namespace alluvium::sand

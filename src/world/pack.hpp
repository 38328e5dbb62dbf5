#pragma once

// Most trackers, in most frames, take one plain step after a target that went straight. Those are kept here, side
// by side and kind by kind, so that a frame touches nothing else of theirs. While a tracker is in the pack, its row
// says how far it has come, and its actor does not. Anything unusual sends it back to `Tracker`, which gives the
// same bits.

#include "world/bulk.hpp"
#include "world/pack_rows.hpp"
#include "world/tracker.hpp"

namespace arcstep {

class Pack {
 public:
  /// These keep room for every tracker and target, so that no frame has to allocate.
  void expect_tracker(std::uint32_t tracker, MoveKind kind);
  void forget_tracker(std::uint32_t tracker, MoveKind kind);
  void expect_watches(std::uint32_t count);

  [[nodiscard]] bool holds(std::uint32_t tracker) const { return !built_for_size && rows_[tracker] < vacant; }
  /// Skips from `tracker` over indices that it holds, or knows to be unused.
  [[nodiscard]] std::uint32_t next_loose(std::uint32_t tracker) const {
    if (built_for_size || tracker >= rows_.size()) return tracker;
    return static_cast<std::uint32_t>(std::find(rows_.begin() + tracker, rows_.end(), no_index) - rows_.begin());
  }
  /// Takes in a tracker that is shown as it is, if its next steps are likely to be plain.
  void offer(std::uint32_t index, const Tracker& tracker, const Mover& mover);
  /// Brings `progress` up to date from the row of a tracker that it holds.
  void read(std::uint32_t index, const Tracker& tracker, MoveKind kind, Progress& progress) const;
  void remove(std::uint32_t index, MoveKind kind);
  void prefetch(std::uint32_t index, MoveKind kind) const {
    if (!holds(index)) return;
    arcstep::prefetch(files_[place_of(kind)].rows[rows_[index]]);
    arcstep::prefetch(files_[place_of(kind)].gaits[rows_[index]]);
  }

  void prefetch_lead(std::uint32_t watch) const { arcstep::prefetch(leads_[lead_of(watch)]); }

  // A frame is these, in order.

  void sight(std::uint32_t index, const Watch& watch);
  /// Corrects the heading that it has just sighted.
  void turn(std::uint32_t index, double heading) { leads_[lead_of(index)].seen[1 - side_].heading = heading; }
  /// Steps each row to `now`, and shows it. Returns the slots of those that must be removed instead.
  std::span<const std::uint32_t> step(double now, Bulk& bulk);
  void close(double now);

 private:
  class Frame;

  /// In place of a row, for an index that no tracker has. One that is not in the pack has `no_index`.
  static constexpr std::uint32_t vacant = no_index - 1;

  /// What a row needs of its target. The first stands still at the origin, for trackers of a point.
  struct alignas(64) Lead {
    Passage<double> passage{};
    bool straight = true;  ///< Nothing happened to it on the way.
    bool known = true;     ///< Its trail was whole before any tracker ran.
    std::uint32_t breaks = 0;
    std::array<Knot, 2> seen{};  ///< At the end of the last step, which is at `side_`, and of this one.
  };

  struct alignas(64) Row {
    Runner<double> runner{};
    Triple<double> offset{};
    double deadline = 0;
    double within = 0;  ///< Below zero for none.
    double rate = 0, damping_ratio = 0;
    std::uint32_t slot = 0, tracker = 0, lead = 0;
    bool turns = false;
  };

  /// The rest of a row, which a damp or a spring seldom needs.
  struct alignas(64) Gait {
    ChaseTerms<double> chase{};
    Turner<double> turner{};
  };

  /// The trackers of one kind, of which the first `size` are in use.
  struct File {
    std::vector<Row> rows;
    std::vector<Gait> gaits;
    std::vector<Pursuit> pursuits;  ///< For the steps of a chase that the kernel leaves.
    std::uint32_t size = 0, expected = 0;
  };

  static std::uint32_t lead_of(std::uint32_t watch) { return watch == no_index ? 0 : watch + 1; }
  static std::size_t place_of(MoveKind kind) {
    return static_cast<std::size_t>(kind) - static_cast<std::size_t>(MoveKind::chase);
  }
  [[nodiscard]] bool is_in_step(const Tracker& tracker) const;
  File& file_of(MoveKind kind) { return files_[place_of(kind)]; }

  std::array<File, 3> files_;
  std::vector<Lead> leads_;
  std::vector<std::uint32_t> rows_;  ///< By tracker.
  std::vector<std::uint32_t> strays_;
  std::size_t stray_count_ = 0;
  double time_ = 0;
  std::size_t side_ = 0;
};

}  // namespace arcstep

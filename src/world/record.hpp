#pragma once

#include <map>

#include "world/archive.hpp"
#include "world/mover.hpp"
#include "world/watch.hpp"

namespace arcstep {

/// An actor as snapshots, exports and hashes describe it. A plan is not stored: it is replayed from its script.
struct Record {
  std::uint64_t user_data = 0;
  Forward forward = Forward::standard;
  bool late = false;
  double radius = 0;
  double time_scale = 1;
  std::optional<double> height{};
  std::optional<Caps> own_caps{};

  double epoch = 0;
  Task task{};
  Queue queue{};
  std::optional<Aside> aside{};
  std::optional<Body> given{};  ///< As in `Extras`.

  // How far its tracker has come, if the task has one.
  double tracked_to = 0;
  double tracker_turn_rate = 0;
  std::optional<Knot> seen{};
  bool saw_break = false;

  // And its gaze.
  double looked_to = 0;
  double gaze_turn_rate = 0;
  Attitude gaze{};

  /// The ids of all its moves, in rising order.
  [[nodiscard]] std::vector<MoveId> move_ids() const;
};

/// A handle that no world holds.
inline constexpr Actor lost_actor{UINT32_MAX, 1};

/// Writes or reads records. A path that several of them share is stored once.
struct RecordFormat {
  Archive& archive;
  Up up = Up::y;
  /// Targets are stored by a number. Writing needs `name_of`, which gives none for a lost one; reading needs `named`.
  std::function<std::optional<std::uint64_t>(Actor)> name_of{};
  std::function<Actor(std::uint64_t)> named{};
  std::map<const PathData*, std::size_t> written_paths{};
  std::vector<Path> read_paths{};

  void operator()(Record& record);
};

/// Whether a record that was read is one that a world could have written. No other is safe to run.
[[nodiscard]] bool is_sound(const Record& record, Up up);
/// The same for a path, before it is finished.
[[nodiscard]] bool is_sound(const PathData& path);

}  // namespace arcstep

#pragma once

#include "world/bulk.hpp"
#include "world/cast.hpp"
#include "world/pack.hpp"
#include "world/tracker.hpp"

namespace arcstep {

struct Record;

/// The state behind a `World`. It is all values and indices, so a copy is a whole world.
/// Its functions trust their arguments: `World` checks them.
class Stage {
 public:
  explicit Stage(const WorldOptions& world_options);

  WorldOptions options;
  const Router* router = nullptr;
  ParallelFor parallel_for;

  double now = 0;
  double carry = 0;  ///< What `now` lacks of the exact sum of the frames.
  MoveId last_id = 0;
  Cast cast;
  Bulk bulk;

  /// An event that the next `advance` hands out. Those of one actor and instant keep their order.
  struct Pending {
    Event event;
    std::size_t order;
  };
  std::vector<Pending> pending;
  std::vector<Event> events;
  std::vector<PlanChange> pending_changes, changes;

  /// The slot of a new actor, which has yet to be given a task.
  std::uint32_t add();

  /// Asks for all that a call on an actor will touch, so that the waits for memory overlap.
  void prefetch(std::uint32_t slot) const {
    if (slot >= cast.slots()) return;
    cast.prefetch(slot);
    bulk.prefetch(slot);
  }

  // ---- frame.cpp

  void advance_to(double time);
  void advance_late();
  [[nodiscard]] bool late_is_due() const { return late_is_due_; }
  /// Takes every step that is due by now, after a call has changed an actor, and shows the result.
  /// `heading_is_shown` says that the call did not turn the body, which saves working out its rotation again.
  void catch_up(std::uint32_t slot, bool heading_is_shown = false);
  /// Takes a plan's steps up to `time` with no events, but for the arrival. True if that is due.
  static bool run_quietly(Mover& mover, double time);
  /// Schedules an actor's next step, and sets its rows of the bulk output.
  void show(std::uint32_t slot, bool heading_is_shown = false);
  void report(std::uint32_t slot, MoveId move, double time, EventKind kind, Reason reason = Reason::none,
              std::uint32_t waypoint = 0);
  void note_change(std::uint32_t slot);

  // ---- moves.cpp

  /// The actor that a call is about to change; null for a stale handle.
  [[nodiscard]] Mover* find(Actor actor);
  /// Brings an actor's own state up to date, which a call must do before it changes any.
  Mover& to_change(std::uint32_t slot) {
    Mover& mover = cast[slot];
    if (mover.late) advance_late();
    if (mover.tracks()) leave_pack(mover);
    return mover;
  }
  [[nodiscard]] Setting setting_of(const Mover& mover) const;
  /// Whether rounding alone keeps `time` from being now.
  [[nodiscard]] bool is_now(double time) const { return math::abs(time - now) <= 1e-14 * math::max(now, 1); }
  /// The options are null if they are plain.
  [[nodiscard]] Status check_move(Actor actor, const Move& move, const MoveOptions* move_options) const;
  /// Interrupts what the actor does, and begins a checked move. If `strict`, one that is impossible from
  /// here is refused; otherwise it fails with an event.
  Result<MoveId> start(std::uint32_t slot, const Move& move, const MoveOptions& move_options, bool strict);
  /// The body that a move which starts now takes over.
  [[nodiscard]] Body handover(const Mover& mover) const;
  /// Reports the end of the running move and of the queue. The caller gives the actor its next task.
  void interrupt(std::uint32_t slot);
  void drop(std::uint32_t slot, Queue& queue, double time);
  /// Ends the running move, and begins the next one or rests.
  void finish(std::uint32_t slot, double time, Body body, Reason failure = Reason::none);
  void rest(std::uint32_t slot, double time, const Body& body);
  void take_up(std::uint32_t slot, Task&& task, double time);
  /// The running move, as of its actor's epoch.
  [[nodiscard]] Task task_of(const Mover& mover) const;
  /// Ends all of an actor's moves, with events for those that are not in the sorted `goes_on`.
  void clear(std::uint32_t slot, std::span<const MoveId> goes_on = {});
  void remove(std::uint32_t slot);

  // ---- plain_calls.cpp. For any other actor or move these do nothing, and return false or 0.

  bool push_walker(std::uint32_t slot, Vec3 position);
  /// The move has no options.
  MoveId start_plainly(std::uint32_t slot, const Move& move);

  // ---- trails.cpp

  /// Every target of a running, queued or suspended move is held, so that its trail is there when needed.
  void hold(const Target& target);
  void release(const Target& target);
  template <class Holder>
  void hold_targets(const Holder& holder) {
    for_each_target(holder, [this](const Target& target) { hold(target); });
  }
  template <class Holder>
  void release_targets(const Holder& holder) {
    for_each_target(holder, [this](const Target& target) { release(target); });
  }
  [[nodiscard]] bool is_lost(const Target& target) const { return target.actor && !cast.contains(target.actor); }
  /// Its followers will not read its next change of place as velocity.
  void break_trail(const Mover& mover);
  [[nodiscard]] bool saw_break(const Tracker& tracker) const;

  // ---- reacting.cpp

  void begin_tracking(std::uint32_t slot, const Tracking& tracking, double time);
  void end_tracking(Mover& mover);
  void begin_gaze(std::uint32_t slot, const LookAt& look, const Attitude& attitude, double time);
  void end_gaze(Mover& mover);

  /// How far an actor's tracker has come. The actor and its `Tracker` do not say, while it is in the pack.
  [[nodiscard]] Progress progress_of(const Mover& mover) const;
  void offer_to_pack(const Mover& mover);
  void leave_pack(Mover& mover);
  void prefetch_tracker(const Mover& mover) const;
  void prefetch_target(const Target& target) const;

  Tracker& tracker_of(const Mover& mover) { return trackers_[mover.extras->tracker]; }
  [[nodiscard]] const Tracker& tracker_of(const Mover& mover) const { return trackers_[mover.extras->tracker]; }
  Gaze& gaze_of(const Mover& mover) { return gazes_[mover.extras->gaze]; }
  [[nodiscard]] const Gaze& gaze_of(const Mover& mover) const { return gazes_[mover.extras->gaze]; }

  // ---- reading.cpp. Bodies are on the actor's own clock, and at the height of its plan.

  [[nodiscard]] Body body_now(const Mover& mover) const;
  [[nodiscard]] Body body_at(const Mover& mover, double time) const;
  [[nodiscard]] Sighting sight(const Target& target, double time) const;
  [[nodiscard]] Sighting sight(const Mover& mover, double time) const;

  // ---- saving.cpp

  [[nodiscard]] Record record_of(const Mover& mover) const;
  /// Makes an actor that has no moves what a record says, replayed with no events up to `time`.
  void install(std::uint32_t slot, Record&& record, double time);

 private:
  // frame.cpp
  void run_frame(double time, bool with_output, bool with_reactions);
  template <class Job>
  void run_jobs(const Job& job);
  void take_steps(std::size_t first_group, std::size_t end_group, bool quiet_only);
  void run(std::uint32_t slot);
  void order_by_actor(std::size_t first_event);
  void hand_out_events();
  [[nodiscard]] double tick_after(double time) const;

  // moves.cpp

  [[nodiscard]] Status write_task(Task& task, const Mover& mover, const Move& move, const MoveOptions& move_options,
                                  const Body& body) const;
  void begin(std::uint32_t slot, Task&& task, const Status& written, double time, Body body);
  void run_script(std::uint32_t slot);
  [[nodiscard]] bool arrives_now(const Mover& mover) const;
  [[nodiscard]] const Body* given_now(const Mover& mover) const;

  // plain_calls.cpp
  MoveId redirect_walker(std::uint32_t slot, const Seek& seek);
  [[nodiscard]] bool just_runs_plan(const Mover& mover) const;
  [[nodiscard]] bool just_walks(const Mover& mover) const;
  void walk_on(std::uint32_t slot, Mover& mover, Vec3 position, const Plan::Stride& stride);

  // trails.cpp
  [[nodiscard]] std::uint32_t watch_of(const Target& target) const;
  void open_trails();
  void note_knot(const Mover& mover, double time, const Body& body);
  void close_trail(const Mover& mover);
  void close_trails();
  void close_from_actor(std::uint32_t index);
  void close_from_piece(std::uint32_t index);
  [[nodiscard]] Trail trail_for(const Tracker& tracker) const;
  [[nodiscard]] Trail straight_trail(const Tracker& tracker, const Sighting& last) const;

  // reacting.cpp
  [[nodiscard]] bool on_tick() const { return options.tick_rate > 0; }
  [[nodiscard]] bool has_pack() const { return !built_for_size && options.simd && !on_tick(); }
  [[nodiscard]] bool is_late(const Mover& mover) const { return mover.late && !on_tick(); }
  void react();
  void react_late();
  void run_pack();
  void run_trackers();
  void run_chain(std::uint32_t slot);
  bool run_tracker(Tracker& tracker);
  bool track_to_now(Mover& mover);
  void run_gazes(bool before_trackers);
  [[nodiscard]] Attitude gaze_at(const Mover& mover, Vec3 eye, double time) const;
  void fail_lost_trackers();

  Pool<Tracker> trackers_;
  Pack pack_;
  Pool<Gaze> gazes_;
  Pool<Watch> watches_;
  std::vector<WatchedPiece> pieces_;  ///< By watch.
  std::vector<std::uint32_t> chain_;  ///< Trackers that wait, each for the next.
  std::size_t held_targets_ = 0;
  std::uint32_t frame_ = 0;

  bool in_frame_ = false;
  bool in_late_pass_ = false;
  bool late_is_due_ = false;
  bool lost_a_target_ = false;
};

[[nodiscard]] Status validate(const WorldOptions& options);
[[nodiscard]] Error stale_actor(const char* field = "actor");
[[nodiscard]] Error too_many_actors();

}  // namespace arcstep

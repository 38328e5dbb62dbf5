// Lines the pack's rows up for its kernel, and takes the steps that the kernel leaves.

#include "world/pack.hpp"

namespace arcstep {

class Pack::Frame {
 public:
  Frame(Pack& pack, double now, Bulk& bulk)
      : pack_(pack),
        bulk_(bulk),
        now_(now),
        frame_{now - pack.time_, bulk.up, bulk.origin, bulk.still_positions(), bulk.still_rotations()} {}

  template <template <class> class Terms>
  void step(File& file) {
    for (std::size_t first = 0; first < file.size; first += Run::most) {
      MovingRun<Terms> run;
      Run::Each<Terms<double>> terms;
      line_up(file, first, run, terms);
      if (run.count == 0) continue;
      for (std::size_t i = run.count; i % block_size != 0; ++i) {
        run.runners[i] = &spare_runner_;
        run.offsets[i] = run.offsets[0];
        run.passages[i] = run.passages[0];
        run.terms[i] = run.terms[0];
      }
      step_with_simd(frame_, &run);
      if (any_turns_ || std::is_same_v<Terms<double>, ChaseTerms<double>>) finish(file, run, run.done);
    }
  }

 private:
  /// The rows from `first` on that can take a plain step. Neighbours with the same settings share their `terms`.
  template <template <class> class Terms>
  void line_up(File& file, std::size_t first, MovingRun<Terms>& run, Run::Each<Terms<double>>& terms) {
    constexpr bool chases = std::is_same_v<Terms<double>, ChaseTerms<double>>;
    Row* const rows = file.rows.data();
    const Lead* const leads = pack_.leads_.data();
    const std::size_t size = file.size;
    // A frame that is too short to show a velocity sends every row back, as a deadline does.
    const double now = frame_.seconds > shortest_piece ? now_ : unlimited;
    const Terms<double>* shared = nullptr;
    double rate = 0, ratio = 0;
    std::size_t count = 0;
    bool turns = false;
    for (std::size_t i = first, end = std::min(first + Run::most, size); i < end; ++i) {
      Row& row = rows[i];
      const Lead& lead = leads[row.lead];
      if (i + Run::most < size) {
        arcstep::prefetch(rows[i + Run::most]);
        if (chases) arcstep::prefetch(file.gaits[i + Run::most]);
        arcstep::prefetch(leads[rows[i + Run::most / 2].lead].straight);
      }
      arcstep::prefetch(frame_.positions[row.slot].y);
      if (!(lead.straight && now < row.deadline) || (!chases && row.within >= 0 && arrives<Terms>(row))) {
        stray(row);
        continue;
      }
      if constexpr (chases) {
        arcstep::prefetch(frame_.rotations[row.slot].x);
        shared = &file.gaits[i].chase;
      } else if (shared == nullptr || row.rate != rate || row.damping_ratio != ratio) {
        rate = row.rate;
        ratio = row.damping_ratio;
        set_terms(terms[count], row);
        shared = &terms[count];
      }
      turns |= row.turns;
      rows_[count] = static_cast<std::uint32_t>(i);
      run.slots[count] = row.slot;
      run.runners[count] = &row.runner;
      run.offsets[count] = &row.offset;
      run.passages[count] = &lead.passage;
      run.terms[count++] = shared;
    }
    run.count = count;
    any_turns_ = turns;
  }

  void set_terms(DampTerms<double>& terms, const Row& row) const {
    terms = DampWeights(row.rate, frame_.seconds).terms;
  }
  void set_terms(SpringTerms<double>& terms, const Row& row) const {
    terms = SpringWeights(row.rate, row.damping_ratio, frame_.seconds).terms;
  }

  [[nodiscard]] static Moving body_of(const Row& row) { return {row.runner.body.position, row.runner.body.velocity}; }

  [[nodiscard]] Moving goal_of(const Row& row) const {
    const Passage<double>& passage = pack_.leads_[row.lead].passage;
    const Vec3 from = Vec3(passage.from) + row.offset;
    return {from, ((Vec3(passage.to) + row.offset) - from) * (1 / frame_.seconds)};
  }

  template <template <class> class Terms>
  [[nodiscard]] ARCSTEP_NOINLINE bool arrives(const Row& row) const {
    if constexpr (std::is_same_v<Terms<double>, DampTerms<double>>) {
      return damp_reach_time(body_of(row).position, goal_of(row), row.rate, row.within, frame_.seconds).has_value();
    } else {
      return spring_reach_time(body_of(row), goal_of(row), row.rate, row.damping_ratio, row.within, frame_.seconds)
          .has_value();
    }
  }

  void stray(const Row& row) { pack_.strays_[pack_.stray_count_++] = row.slot; }

  /// A chase that is near its target, leads it, or has limits to its acceleration. False if it is about to arrive.
  ARCSTEP_NOINLINE bool chase(File& file, std::size_t index) {
    Row& row = file.rows[index];
    const Moving from = body_of(row);
    const PursuitStep step =
        chased(from, goal_of(row), file.pursuits[index], file.gaits[index].chase.climb > 0, frame_.up, frame_.seconds);
    if (step.arrived) return false;
    const Moving& to = step.chaser;
    row.runner = {{triple(flushed(to.position)), triple(flushed(to.velocity))},
                  row.runner.distance + norm(to.position - from.position)};
    bulk_.move_still(row.slot, row.runner.body.position);
    return true;
  }

  /// Moves the rows that the kernel has not, and turns those that face their way.
  void finish(File& file, const Run& moved, const Run::Each<float>& done) {
    TurningRun run;
    std::size_t count = 0;
    for (std::size_t i = 0; i < moved.count; ++i) {
      Row& row = file.rows[rows_[i]];
      if (!(done[i] > 0) && !chase(file, rows_[i])) {
        stray(row);
      } else if (row.turns) {
        const Vec3 velocity = row.runner.body.velocity;
        run.slots[count] = row.slot;
        run.runners[count] = &row.runner;
        run.turners[count] = &file.gaits[rows_[i]].turner;
        run.spokes[count++] = &spoke_near(side_of(velocity, frame_.up), ahead_of(velocity, frame_.up));
      }
    }
    run.count = count;
    for (std::size_t i = count; i % block_size != 0; ++i) {
      run.runners[i] = run.runners[0];
      run.turners[i] = &spare_turner_;
      run.spokes[i] = run.spokes[0];
    }
    step_with_simd(frame_, &run);
  }

  Pack& pack_;
  Bulk& bulk_;
  double now_;
  PackFrame frame_;
  Run::Each<std::uint32_t> rows_{};  ///< Where in its file each row of the present run is.
  bool any_turns_ = false;
  Runner<double> spare_runner_{};
  Turner<double> spare_turner_{};
};

std::span<const std::uint32_t> Pack::step(double now, Bulk& bulk) {
  stray_count_ = 0;
  Frame frame(*this, now, bulk);
  frame.step<ChaseTerms>(file_of(MoveKind::chase));
  frame.step<DampTerms>(file_of(MoveKind::damp));
  frame.step<SpringTerms>(file_of(MoveKind::spring));
  return std::span(strays_).first(stray_count_);
}

}  // namespace arcstep

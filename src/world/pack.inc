// The pack's kernel. It is included after sweep.inc, in a namespace that also has `gather_two` and `scatter_two`.
// Each row gets the bits that `Tracker` would give it.

using Vector = Triple<Lane>;

template <class Part, class Pointer, std::size_t... Pairs>
inline Part gather_pairs(const Pointer* from, std::index_sequence<Pairs...> /*all*/) {
  constexpr std::size_t count = sizeof(Part) / sizeof(Lane);
  Lane columns[count];
  (gather_two(from, std::min(2 * Pairs, count - 2), &columns[std::min(2 * Pairs, count - 2)]), ...);
  Part part;
  std::memcpy(static_cast<void*>(&part), columns, sizeof(part));
  return part;
}

/// One lane from each of `width` structs of numbers.
template <template <class> class Part>
inline Part<Lane> gather(const Part<double>* const* from) {
  return gather_pairs<Part<Lane>>(from, std::make_index_sequence<(width_of<Part> + 1) / 2>());
}

/// Writes back the first `Count` numbers of each.
template <std::size_t Count, template <class> class Part>
inline void scatter(const Part<Lane>& part, Part<double>* const* to) {
  Lane columns[Count];
  std::memcpy(static_cast<void*>(columns), &part, sizeof(columns));
  for (std::size_t i = 0; i < Count; i += 2) scatter_two(&columns[std::min(i, Count - 2)], to, std::min(i, Count - 2));
}

inline Lane flushed(Lane x) { return select(abs(x) < least_coordinate, Lane(0.0), x); }
inline Vector flushed(const Vector& v) { return {flushed(v.x), flushed(v.y), flushed(v.z)}; }

template <class Mask>
inline Vector select(Mask is, const Vector& yes, const Vector& no) {
  return {select(is, yes.x, no.x), select(is, yes.y, no.y), select(is, yes.z, no.z)};
}

/// `math::wrap`, for sizes up to a turn and a half.
inline Lane wrapped(Lane angle) { return select(pi < angle, angle - tau, select(angle <= -pi, angle + tau, angle)); }

template <class Terms>
inline BasicMoving<Vector> stepped(const Terms& terms, const BasicMoving<Vector>& from, const BasicMoving<Vector>& goal,
                                   const PackFrame& frame, float* done) {
  store(Lane(1.0), done);
  return followed(terms, from, goal, Lane(frame.seconds));
}

inline BasicMoving<Vector> stepped(const ChaseTerms<Lane>& terms, const BasicMoving<Vector>& from,
                                   const BasicMoving<Vector>& goal, const PackFrame& frame, float* done) {
  const auto level = [&](const Vector& v) {
    return frame.up == Up::y ? Vector{v.x, v.y * terms.climb, v.z} : Vector{v.x, v.y, v.z * terms.climb};
  };
  const DistantPursuit<Lane, Vector> curve(level(goal.position - from.position), level(goal.velocity), terms.speed,
                                           frame.seconds);
  const auto holds = curve.holds(terms.within);
  store(select(holds, Lane(1.0), Lane(0.0)), done);
  BasicMoving<Vector> to = curve.after_frame(from.position);
  return {select(holds, to.position, from.position), select(holds, to.velocity, from.velocity)};
}

template <template <class> class Terms>
inline void step_run(const PackFrame& frame, MovingRun<Terms>& run) {
  const Lane per_second = 1 / frame.seconds;
  const Vector origin{frame.origin.x, frame.origin.y, frame.origin.z};
  float x[Run::most], y[Run::most], z[Run::most];
  for (std::size_t i = 0; i < run.count; i += width) {
    Runner<Lane> runner = gather(&run.runners[i]);
    Vector offset = gather(&run.offsets[i]);
    Passage<Lane> passage = gather(&run.passages[i]);
    Vector goal = passage.from + offset;
    BasicMoving<Vector> to = stepped(gather(&run.terms[i]), runner.body,
                                     {goal, ((passage.to + offset) - goal) * per_second}, frame, &run.done[i]);
    Vector way = to.position - runner.body.position;
    runner = {{flushed(to.position), flushed(to.velocity)}, runner.distance + sqrt(dot(way, way))};
    scatter<width_of<Runner>>(runner, &run.runners[i]);
    Vector shown = runner.body.position - origin;
    store(shown.x, x + i);
    store(shown.y, y + i);
    store(shown.z, z + i);
  }
  for (std::size_t i = 0; i < run.count; ++i) frame.positions[run.slots[i]] = {x[i], y[i], z[i]};
}

inline void step_run(const PackFrame& frame, TurningRun& run) {
  float sin[Run::most], cos[Run::most];
  for (std::size_t i = 0; i < run.count; i += width) {
    Vector velocity = gather(&run.runners[i]).body.velocity;
    Turner<Lane> turner = gather(&run.turners[i]);
    const Lane ahead = frame.up == Up::y ? velocity.z : velocity.x;
    const Lane side = frame.up == Up::y ? velocity.x : velocity.y;
    const Lane bearing = wrapped(copysign(angle_by_spoke(gather(&run.spokes[i]), abs(side), ahead), side + 0.0));
    const Lane aim = select(math::square(shortest_direction) < ahead * ahead + side * side, bearing, turner.aim);
    const Lane gap = wrapped(aim - turner.heading);
    const Lane most = turner.limit * frame.seconds;
    const Lane heading = wrapped(select(abs(gap) <= most, aim, turner.heading + copysign(most, gap)));
    scatter<3>(Turner<Lane>{heading, aim, wrapped(heading - turner.heading) / frame.seconds, turner.limit,
                            turner.model_offset},
               &run.turners[i]);
    const SinCos<Lane> half = half_of_turns((heading + turner.model_offset) * (1 / tau) + 0.0);
    store(half.sin, sin + i);
    store(half.cos, cos + i);
  }
  for (std::size_t i = 0; i < run.count; ++i)
    frame.rotations[run.slots[i]] = upright_rotation(sin[i], cos[i], frame.up);
}

inline void step_any(const PackFrame& frame, AnyRun run) {
  if (auto* damps = std::get_if<0>(&run)) step_run(frame, **damps);
  if (auto* springs = std::get_if<1>(&run)) step_run(frame, **springs);
  if (auto* chases = std::get_if<2>(&run)) step_run(frame, **chases);
  if (auto* turns = std::get_if<3>(&run)) step_run(frame, **turns);
}

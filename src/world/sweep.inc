// A frame's loop over the rows. It is included once for `double` and once for each SIMD target, in a
// namespace that has the lane formulas, a type `Lane` with `width` lanes, `load` and `store`.

inline Lane line_position(Lane base, Lane velocity, Lane time) { return base + velocity * time; }

/// The sine and cosine of half the heading. Those of a quarter need no reduction, and are then doubled.
inline SinCos<Lane> evaluate(const TurnRow<Lane>& row, Lane time) {
  const SinCos<Lane> quarter = sin_cos_near_zero(part_of_turn(row.phase + row.rate * time) * (pi / 2), Lane(0.0));
  return {2.0 * quarter.sin * quarter.cos, 1.0 - 2.0 * quarter.sin * quarter.sin};
}

inline Triple<Lane> evaluate(const CurveRow<Lane>& row, Lane time) {
  const Lane along = leg_parameter(row.from, row.speed, row.acceleration, time - row.start);
  const SinCos<Lane> half = lane_sin_cos(row.curve.turning * along * 0.5);
  return curve_position(row.curve, along, chord_length(row.curve, along, half), half);
}

inline Triple<Lane> evaluate(const BasicSwing<Lane>& row, Lane time) {
  return swing_position(row, swing_half_angle(row, jacobi(row.phase + row.frequency * time, row.descent)));
}

template <template <class> class Row>
inline Row<Lane> load_rows(const Table<Row>& table, std::uint32_t first) {
  const double* cells = table.cells(first);
  Row<Lane> rows{};
  for (std::size_t i = 0; i < Table<Row>::columns; ++i) {
    const Lane column = load(cells + i * block_size);
    std::memcpy(reinterpret_cast<char*>(&rows) + i * sizeof(Lane), &column, sizeof(Lane));
  }
  return rows;
}

inline void sweep_lines(const Lines& lines, std::size_t count, Lane time, Float3* positions) {
  float* numbers = &positions->x;
  for (std::size_t i = 0; i < 3 * count; i += width) {
    store(line_position(load(&lines.base[i]), load(&lines.velocity[i]), time), numbers + i);
  }
}

template <template <class> class Row>
inline void sweep_table(const Table<Row>& table, Lane time, Float3* positions) {
  float x[group_size], y[group_size], z[group_size];
  for (std::uint32_t row = 0; row < table.size(); row += width) {
    const Triple<Lane> position = evaluate(load_rows(table, row), time);
    store(position.x, x + row);
    store(position.y, y + row);
    store(position.z, z + row);
  }
  for (std::uint32_t row = 0; row < table.size(); ++row) positions[table.owner(row)] = {x[row], y[row], z[row]};
}

inline void sweep_turns(const Table<TurnRow>& table, Lane time, Up up, Float4* rotations) {
  float sin[group_size], cos[group_size];
  for (std::uint32_t row = 0; row < table.size(); row += width) {
    const SinCos<Lane> half = evaluate(load_rows(table, row), time);
    store(half.sin, sin + row);
    store(half.cos, cos + row);
  }
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    rotations[table.owner(row)] = upright_rotation(sin[row], cos[row], up);
  }
}

inline void sweep_groups(const Sweep& sweep) {
  const Lane time = sweep.time;
  for (std::size_t i = 0; i < sweep.groups.size(); ++i) {
    const Group& group = sweep.groups[i];
    Float3* positions = sweep.positions + i * group_size;

    // The lines are written up to the last one that moves, and the actors on anything else are then written over.
    sweep_lines(sweep.lines[i], static_cast<std::size_t>(std::bit_width(group.gliding)), time, positions);
    for (std::uint64_t left = group.ramping; left != 0; left &= left - 1) {
      const auto place = static_cast<std::uint32_t>(std::countr_zero(left));
      positions[place] = ramp_position(sweep.lines[i], place, (*group.ramps)[place], sweep.time);
    }
    if (group.curves.members != 0) sweep_table(*group.curves.table, time, positions);
    if (group.swings.members != 0) sweep_table(*group.swings.table, time, positions);
    if (group.turns.members != 0) sweep_turns(*group.turns.table, time, sweep.up, sweep.rotations + i * group_size);
  }
}

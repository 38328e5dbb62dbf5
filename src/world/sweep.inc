// A frame's loop over the rows. It is included once for `double` and once for each SIMD target, in a
// namespace that has the lane formulas, a type `Lane` with `width` lanes, `load` and `store`.

inline Lane line_position(Lane base, Lane velocity, Lane time) { return base + velocity * time; }

/// The sine and cosine of half a heading. Those of a quarter need no reduction, and are then doubled.
inline SinCos<Lane> half_of_turns(Lane turns) {
  return doubled(sin_cos_near_zero(part_of_turn(turns) * (pi / 2), Lane(0.0)));
}

inline SinCos<Lane> evaluate(const TurnRow<Lane>& row, Lane time) {
  return half_of_turns(row.phase + row.rate * select(time < row.until, time, row.until));
}

inline OrbitPoint<Lane> evaluate(const OrbitRow<Lane>& row, Lane time) {
  const SinCos<Lane> half = half_of_turns(row.phase + row.rate * time);
  const SinCos<Lane> whole = doubled(half);
  return {row.ahead + (row.arm_ahead * whole.cos - row.arm_side * whole.sin),
          row.side + (row.arm_ahead * whole.sin + row.arm_side * whole.cos), half};
}

inline Triple<Lane> evaluate(const ParabolaRow<Lane>& row, Lane time) {
  const Lane seconds = time - row.start;
  return {leg_parameter(row.origin.x, row.velocity.x, row.acceleration.x, seconds),
          leg_parameter(row.origin.y, row.velocity.y, row.acceleration.y, seconds),
          leg_parameter(row.origin.z, row.velocity.z, row.acceleration.z, seconds)};
}

inline Triple<Lane> evaluate(const CurveRow<Lane>& row, Lane time) {
  const Lane along = leg_parameter(row.from, row.speed, row.acceleration, time - row.start);
  const SinCos<Lane> half = lane_sin_cos(row.curve.turning * along * 0.5);
  return curve_position(row.curve, along, chord_length(row.curve, along, half), half);
}

inline Triple<Lane> evaluate(const BasicSwing<Lane>& row, Lane time) {
  return swing_position(row, swing_half_angle(row, jacobi(row.phase + row.frequency * time, row.descent)));
}

template <class Rows, std::size_t... Column>
inline Rows load_columns(const double* cells, std::index_sequence<Column...> /*all*/) {
  const Lane columns[]{load(cells + Column * block_size)...};
  Rows rows{};
  std::memcpy(static_cast<void*>(&rows), columns, sizeof(rows));
  return rows;
}

template <template <class> class Row>
inline Row<Lane> load_rows(const Table<Row>& table, std::uint32_t first) {
  return load_columns<Row<Lane>>(table.cells(first), std::make_index_sequence<Table<Row>::columns>());
}

inline void sweep_lines(const Lines& lines, std::size_t count, Lane time, Float3* positions) {
  float* numbers = &positions->x;
  for (std::size_t i = 0; i < 3 * count; i += width) {
    store(line_position(load(&lines.base[i]), load(&lines.velocity[i]), time), numbers + i);
  }
}

template <template <class> class Row>
inline void sweep_table(const Table<Row>& table, Lane time, Float3* positions) {
  float x[page_size], y[page_size], z[page_size];
  for (std::uint32_t row = 0; row < table.size(); row += width) {
    const Triple<Lane> position = evaluate(load_rows(table, row), time);
    store(position.x, x + row);
    store(position.y, y + row);
    store(position.z, z + row);
  }
  for (std::uint32_t row = 0; row < table.size(); ++row) positions[table.owner(row)] = {x[row], y[row], z[row]};
}

inline void sweep_turns(Table<TurnRow>& table, double time, Up up, Float4* rotations) {
  float sin[page_size], cos[page_size];
  for (std::uint32_t row = 0; row < table.size(); row += width) {
    const SinCos<Lane> half = evaluate(load_rows(table, row), time);
    store(half.sin, sin + row);
    store(half.cos, cos + row);
  }
  for (std::uint32_t row = table.size(); row-- > 0;) {
    const std::uint32_t place = table.owner(row);
    rotations[place] = upright_rotation(sin[row], cos[row], up);
    if (table.cells(row)[offsetof(TurnRow<double>, until) / sizeof(double) * block_size] <= time) table.clear(place);
  }
}

inline void sweep_orbits(const Table<OrbitRow>& table, Lane time, Up up, Float3* positions, Float4* rotations) {
  float ahead[page_size], side[page_size], height[page_size], sin[page_size], cos[page_size];
  for (std::uint32_t row = 0; row < table.size(); row += width) {
    const OrbitRow<Lane> rows = load_rows(table, row);
    const OrbitPoint<Lane> point = evaluate(rows, time);
    store(point.ahead, ahead + row);
    store(point.side, side + row);
    store(rows.height, height + row);
    store(point.half.sin, sin + row);
    store(point.half.cos, cos + row);
  }
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    const std::uint32_t place = table.owner(row);
    positions[place] =
        up == Up::y ? Float3{side[row], height[row], ahead[row]} : Float3{ahead[row], side[row], height[row]};
    rotations[place] = upright_rotation(sin[row], cos[row], up);
  }
}

/// A table's rows are too few for the processor to notice in time that they are read in order.
template <template <class> class Row>
inline void prefetch_table(const Table<Row>& table) {
  if (table.size() > 0)
    prefetch_bytes(table.cells(0), table.cells(table.size() - 1) + (Table<Row>::columns - 1) * block_size);
}

inline void sweep_pages(const Sweep& sweep) {
  const Lane time = sweep.time;
  for (std::size_t i = 0; i < sweep.pages.size(); ++i) {
    Page& page = sweep.pages[i];
    Float3* positions = sweep.positions + i * page_size;
    Float4* rotations = sweep.rotations + i * page_size;
    prefetch_table(page.orbits);
    prefetch_table(page.turns);

    // A group's lines are written up to the last that moves, and the actors on anything else are then written over.
    for (std::size_t group = 0; group < groups_a_page; ++group) {
      const Lines& lines = sweep.lines[i * groups_a_page + group];
      const auto count = static_cast<std::size_t>(std::bit_width(page.groups[group].gliding));
      sweep_lines(lines, count, time, positions + group * group_size);
      sweep_ramps(page, group, lines, sweep.time, positions);
    }
    prefetch_table(page.parabolas);
    prefetch_table(page.curves);
    prefetch_table(page.swings);
    if (page.orbits.size() + page.turns.size() > page_size / 8) prefetch_bytes(rotations, rotations + page_size);
    sweep_orbits(page.orbits, time, sweep.up, positions, rotations);
    sweep_table(page.curves, time, positions);
    sweep_table(page.parabolas, time, positions);
    sweep_table(page.swings, time, positions);
    sweep_turns(page.turns, sweep.time, sweep.up, rotations);
  }
}

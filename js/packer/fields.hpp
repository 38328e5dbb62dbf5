#pragma once

// The kinds of value that a module is made of, and the clues that predict each.

#include "history.hpp"

namespace arcstep::packer {

enum class Field : Byte { opcode, local, number, function, constant, other, data };

struct Context {
  Byte clues[3];          ///< They are taken together.
  Byte anchor = no_clue;  ///< The context predicts how far the value is from this clue.
};

/// By `Field`. They were found by a search that changed one clue at a time, and kept what packed the module smaller.
/// Any others would unpack as surely.
// clang-format off
inline constexpr Context contexts[][context_count] = {
    // opcode
    {{{ops, types + 2}}, {{ops + 4, block}}, {{ops + 3, types, usage}}, {{ops + 5}}, {{shapes + 1, types + 1, below}},
     {{shapes}}, {{types + 1}}, {{types + 2, below, block}}, {{ops, usage}}, {{ops + 2, types}}},
    // local
    {{{ops + 4, origins + 2}, locals + 2}, {{ops + 5}}, {{ops + 3, below}, locals}, {{opcode, ops + 3}, locals + 1},
     {{ops + 2, origins + 1}, locals + 1}, {{function, types}}, {{shapes + 2, types + 1}, locals}, {{fresh}},
     {{opcode, ops + 1, origins}, locals}, {{opcode, types}}},
    // number
    {{{opcode, ops + 2}, numbers}, {{}, numbers + 1}, {{opcode, offset}}, {{opcode, types}}, {{opcode, shapes}},
     {{shapes, below}, frame}, {{opcode, ops + 3}, numbers + 1}, {{function, locals}},
     {{ops + 4, types + 1}, numbers + 1}, {}},
    // function
    {{{callee}}, {{ops + 1, callee}}, {{}, callee}, {{origins}}, {{types + 1}}, {{ops + 5}}, {{ops + 1, types + 2}},
     {{}, function}, {{ops + 3, types}}, {{types + 2, depth}}},
    // constant
    {{{shapes, types}}, {{ops + 4}}, {}, {{opcode, types}}, {}, {{types + 1, below}}, {{ops + 2}},
     {{ops + 1, types, usage}}, {}, {{opcode}}},
    // other
    {{{shapes + 1, numbers + 1}, label}, {{ops, shapes}, nesting}, {{opcode, block}}, {{opcode, types + 1}, label},
     {{opcode, types}, nesting}, {{ops + 5, types + 2}}, {{ops + 2, shapes, block}}, {}, {{ops, types}},
     {{ops + 1, types}, label}},
    // data
    {{{ops + 1}}, {{ops + 5}}, {{ops}}, {{ops + 3}}, {{ops + 3}}, {{ops}}, {{ops + 2}}, {}, {{ops + 2}}, {{ops + 1}}},
};
// clang-format on

}  // namespace arcstep::packer

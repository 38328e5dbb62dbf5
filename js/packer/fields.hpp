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
    {{{ops, types, types + 2}}, {{ops + 4, origins + 1}}, {{ops + 2, block, origins}}, {{ops + 2, ops + 5}},
     {{shapes + 1, sources + 1}}, {{shapes}}, {{types + 1}}, {{types + 1, sources + 1, block}}, {{ops, usage}},
     {{ops, ops + 3}}},
    // local
    {{{ops, ops + 5}, unread}, {{}, fresh}, {{function, nesting}}, {{ops + 5, types, sources + 1}},
     {{opcode, ops, ops + 3}, locals + 1}, {{function, types}}, {{ops + 5}, locals + 2}, {{fresh}},
     {{opcode, ops + 2}, locals}, {{opcode, types}}},
    // number
    {{{ops + 1, ops + 2, shapes + 2}, offset}, {{}, numbers + 1}, {{echoes}}, {{ops + 3}, numbers},
     {{opcode, ops, shapes}}, {}, {{opcode, ops}, offset}, {{opcode, sources + 1}},
     {{opcode, ops + 2, ops + 3}, numbers + 1}, {{}, frame}},
    // function
    {{{ops + 1, types + 2}}, {{}, function}, {{opcode}, callee}, {{ops + 3, types, types + 1}},
     {{types + 2, sources + 1}}, {{opcode, ops + 3}}, {{opcode, types + 2}}, {{types, types + 1}},
     {{ops + 1, ops + 2}}, {{types, callee}, callee}},
    // constant
    {{{opcode}}, {{ops + 2}}, {{exact + 3}}, {{ops + 4}}, {{shapes + 1}}, {{shapes}}, {}, {}, {{shapes + 2}}, {}},
    // other
    {{{ops + 2}, label}, {{ops + 1}, nesting}, {{opcode, block}}, {{types + 1}, nesting}, {{opcode, types}, nesting},
     {{ops + 5}}, {{opcode, types, sources + 1}, label}, {{opcode, ops}, nesting}, {{ops + 3}}, {}},
    // data
    {{{ops, ops + 2}}, {}, {{ops}}, {{ops}}, {{ops + 1, ops + 5}}, {{ops + 3}}, {{ops}}, {{ops + 1}}, {{ops}},
     {{ops, ops + 2}}},
};
// clang-format on

}  // namespace arcstep::packer

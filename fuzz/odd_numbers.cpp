// A mutator for text. Most changes to its bytes only break the syntax, so half the time this one swaps a
// whole number for an awkward one.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "support/random.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  constexpr std::array awkward{"0",      "-0",       "1",    "-1",   "2",    "0.5",       "90",
                               "180",    "359.9999", "1e-3", "1e-6", "1e-9", "1e-15",     "1e-30",
                               "1e-300", "1e3",      "1e6",  "1e9",  "-1e9", "2147483647"};
  constexpr const char* digits = "0123456789";
  constexpr const char* number_parts = "0123456789.e-";
  arcstep::test::Random random(seed);
  std::string text(data, data + size);
  const std::size_t digit = text.find_first_of(digits, random.bits() % (size + 1));
  if (digit == std::string::npos || random.one_in(2)) return LLVMFuzzerMutate(data, size, most);

  const std::size_t first = text.find_last_not_of(number_parts, digit) + 1;
  text.replace(first, text.find_first_not_of(number_parts, digit) - first, awkward[random.bits() % awkward.size()]);
  text.resize(std::min(text.size(), most));
  std::ranges::copy(text, data);
  return text.size();
}

#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "ratios.hpp"

namespace arcstep::bench {

/// Registers a benchmark whose iteration is one `call` for each of `cases`, which must outlive it.
template <class Case, class Call>
void time_cases(const std::string& name, const std::vector<Case>& cases, const Call& call) {
  benchmark::RegisterBenchmark(name.c_str(), [&cases, call](benchmark::State& state) {
    while (state.KeepRunning()) {
      for (const Case& one : cases) {
        auto answer = call(one);
        benchmark::DoNotOptimize(answer);
      }
    }
    state.SetItemsProcessed(state.iterations() * static_cast<benchmark::IterationCount>(cases.size()));
  });
}

}  // namespace arcstep::bench

#pragma once

#include <arcstep/world.hpp>
#include <atomic>
#include <thread>
#include <vector>

namespace arcstep::test {

/// The plainest parallel-for: new threads for each call, which take jobs in whatever order they come to them.
inline ParallelFor on_threads(int count) {
  return [count](std::size_t jobs, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::thread> threads;
    threads.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
      threads.emplace_back([&] {
        for (std::size_t taken = next++; taken < jobs; taken = next++) job(jobs - 1 - taken);
      });
    }
    for (std::thread& thread : threads) thread.join();
  };
}

}  // namespace arcstep::test

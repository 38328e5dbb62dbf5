// The loops that a game would write for itself.

#include <benchmark/benchmark.h>

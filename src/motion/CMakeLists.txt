target_sources(arcstep PRIVATE
  facing.cpp flight.cpp legs.cpp motion.cpp pace.cpp pendulum.cpp plan.cpp prefetching.cpp rejoin.cpp script.cpp validate.cpp)

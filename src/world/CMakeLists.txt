target_sources(arcstep PRIVATE
  # Actors and their moves.
  cast.cpp moves.cpp overrule.cpp plain_calls.cpp reading.cpp world.cpp
  # A frame.
  frame.cpp kernel_due.cpp pack.cpp pack_frame.cpp reacting.cpp tracker.cpp trails.cpp
  # Bulk output.
  bulk.cpp kernel.cpp kernel_matrices.cpp showing.cpp table.cpp
  # Snapshots and exports.
  archive.cpp record_checks.cpp record_format.cpp saving.cpp)

# Highway includes this file again for each instruction set.
set_source_files_properties(kernel.cpp TARGET_DIRECTORY arcstep PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Runs PROGRAM with the argument HZ, and fails unless it prints the file EXPECTED.
execute_process(COMMAND ${PROGRAM} ${HZ} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} expected)
string(REPLACE "\r" "" printed "${printed}")
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "It printed\n${printed}but should print\n${expected}")
endif()

# The shared library exports the functions that the headers declare, and nothing else.

file(GLOB headers ${HEADERS}/*.h)
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "\nARCSTEP_API [^(]+" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".* " "")
  list(APPEND declared ${declarations})
endforeach()

execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${table}")
list(TRANSFORM exported REPLACE ".* " "")

set(missing ${declared})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM exported ${declared})
if(missing OR exported)
  message(FATAL_ERROR "Declared but not exported: ${missing}\nExported but not declared: ${exported}")
endif()

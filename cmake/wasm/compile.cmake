# A compiler launcher that spares each struct argument a second copy, for a twentieth of the module's size.
#
# Clang builds such an argument in a temporary, and passes its address marked `byval`, for which WebAssembly's back end
# copies it again. Without the mark the callee gets the temporary itself, as it does on Arm64. It gets an address either
# way, so code that was compiled as usual can call this code and be called by it.
#
#     cmake -P compile.cmake -- clang++ <flags> -o <object> -c <source>

cmake_minimum_required(VERSION 3.24)

math(EXPR last "${CMAKE_ARGC} - 1")
foreach(i RANGE 4 ${last})
  list(APPEND command "${CMAKE_ARGV${i}}")
endforeach()
list(POP_BACK command source compile_only object output)
set(code ${object}.ll)

execute_process(COMMAND ${command} -S -emit-llvm -Xclang -disable-llvm-passes -o ${code} ${source}
  COMMAND_ERROR_IS_FATAL ANY)
file(READ ${code} text)
string(REGEX REPLACE " byval\\(%(\"[^\"]*\"|[^)\"]*)\\)" " noalias" text "${text}")
file(WRITE ${code} "${text}")
execute_process(COMMAND ${command} -Qunused-arguments -o ${object} -c ${code} COMMAND_ERROR_IS_FATAL ANY)

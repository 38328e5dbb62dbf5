#include "math/check.hpp"

namespace arcstep {

Error refusal(const char* field, const char* problem, ErrorCode code) { return {code, field, problem}; }

}  // namespace arcstep

#include <arcstep/arcstep.h>

int main(void) {
  arcstep_vec3 position = {0, 0, 0};
  const arcstep_vec3 target = {0, 0, 8};
  return arcstep_move_toward(&position, target, 2) == ARCSTEP_OK && position.z == 2 ? 0 : 1;
}

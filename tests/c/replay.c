// Loads a snapshot, plays ten seconds and prints the hash. The npm package's tests compare theirs with it.

#include <arcstep/arcstep.h>
#include <inttypes.h>
#include <stdio.h>

int main(int argc, char** argv) {
  static unsigned char snapshot[1 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) {
    fputs("usage: c-replay SNAPSHOT\n", stderr);
    return 2;
  }
  const size_t count = fread(snapshot, 1, sizeof snapshot, file);
  fclose(file);

  arcstep_world world;
  uint64_t hash = 0;
  int failed = arcstep_world_create(NULL, &world) || arcstep_world_load(world, snapshot, count);
  for (int frame = 0; frame < 600 && !failed; ++frame) failed = arcstep_world_advance(world, 1.0 / 60);
  if (failed || arcstep_world_hash(world, &hash)) {
    fprintf(stderr, "%s\n", arcstep_last_error());
    return 1;
  }
  printf("%" PRIx64 "\n", hash);
  return arcstep_world_destroy(world);
}

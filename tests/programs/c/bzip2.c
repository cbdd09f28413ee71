/* Compresses and expands with both sorting algorithms and both decoders, then detects damage. */
#include "bzlib.h"

static void round_trip(const char *name, unsigned char *data, unsigned size, int block, int small) {
  unsigned packed_size = size + size / 50 + 600, unpacked_size = size;
  char *packed = malloc(packed_size), *unpacked = malloc(size);
  int status = BZ2_bzBuffToBuffCompress(packed, &packed_size, (char *)data, size, block, 0, 30);
  require(status == BZ_OK, "compress");
  status = BZ2_bzBuffToBuffDecompress(unpacked, &unpacked_size, packed, packed_size, small, 0);
  require(status == BZ_OK && unpacked_size == size, "decompress");
  require(memcmp(data, unpacked, size) == 0, "the data came back");
  printf("%s, block size %d: %u bytes, digest %08x\n", name, block, packed_size,
         digest((unsigned char *)packed, packed_size));

  packed[packed_size / 2] ^= 0x10;
  status = BZ2_bzBuffToBuffDecompress(unpacked, &unpacked_size, packed, packed_size, small, 0);
  printf("once damaged: status %d\n", status);
  free(packed);
  free(unpacked);
}

int main(int argc, char **argv) {
  unsigned size = 200000 * (argc > 1 ? atoi(argv[1]) : 1);
  unsigned char *data = make_payload(size);
  round_trip("text", data, size, 1, 1);
  round_trip("text", data, size, 9, 0);
  for (unsigned i = 7; i < size / 8; i++) data[i] = data[i - 7];
  round_trip("repeats", data, size / 8, 5, 0);
  return 0;
}

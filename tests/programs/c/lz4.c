/* Compresses and expands checksummed frames with each of the match finders. */
#include "lz4frame.h"

static void round_trip(const unsigned char *data, size_t size, int level) {
  LZ4F_preferences_t settings = {.compressionLevel = level};
  settings.frameInfo.contentChecksumFlag = LZ4F_contentChecksumEnabled;
  size_t bound = LZ4F_compressFrameBound(size, &settings), unpacked_size = size;
  unsigned char *packed = malloc(bound), *unpacked = malloc(size);
  size_t packed_size = LZ4F_compressFrame(packed, bound, data, size, &settings);
  require(!LZ4F_isError(packed_size), "compress");

  LZ4F_dctx *unpacker;
  LZ4F_createDecompressionContext(&unpacker, LZ4F_VERSION);
  size_t left = LZ4F_decompress(unpacker, unpacked, &unpacked_size, packed, &packed_size, NULL);
  require(left == 0 && unpacked_size == size, "decompress");
  require(memcmp(data, unpacked, size) == 0, "the data came back");
  printf("level %d: %zu bytes, digest %08x\n", level, packed_size, digest(packed, packed_size));
  LZ4F_freeDecompressionContext(unpacker);
  free(packed);
  free(unpacked);
}

int main(int argc, char **argv) {
  size_t size = 200000 * (argc > 1 ? atoi(argv[1]) : 1);
  unsigned char *data = make_payload(size);
  for (int level = -2; level <= 10; level += 2) round_trip(data, size, level);
  return 0;
}

/* Compresses and expands at several levels, with each strategy, and through a gzip file. */
#include <unistd.h>

#include "zlib.h"

static void round_trip(unsigned char *data, size_t size, int level, int strategy) {
  z_stream packer = {0}, unpacker = {0};
  require(deflateInit2(&packer, level, Z_DEFLATED, 15, 8, strategy) == Z_OK, "deflateInit2");
  size_t bound = deflateBound(&packer, size);
  unsigned char *packed = malloc(bound), *unpacked = malloc(size + 1000);
  packer.next_in = data;
  packer.avail_in = size;
  packer.next_out = packed;
  packer.avail_out = bound;
  require(deflate(&packer, Z_FINISH) == Z_STREAM_END, "deflate");

  require(inflateInit(&unpacker) == Z_OK, "inflateInit");
  unpacker.next_in = packed;
  unpacker.avail_in = packer.total_out;
  unpacker.next_out = unpacked;
  int status;
  do {
    unpacker.avail_out = 1000;
    status = inflate(&unpacker, Z_NO_FLUSH);
  } while (status == Z_OK);
  require(status == Z_STREAM_END && unpacker.total_out == size, "inflate");
  require(memcmp(data, unpacked, size) == 0, "the data came back");

  printf("level %d, strategy %d: %lu bytes, digest %08x\n", level, strategy, packer.total_out,
         digest(packed, packer.total_out));
  deflateEnd(&packer);
  inflateEnd(&unpacker);
  free(packed);
  free(unpacked);
}

static void through_file(const unsigned char *data, size_t size) {
  int file = fileno(tmpfile());
  gzFile out = gzdopen(dup(file), "wb");
  gzprintf(out, "%s %d %.3f\n", "heading", 42, 2.5);
  require(gzwrite(out, data, size) == (int)size && gzclose(out) == Z_OK, "gzwrite");

  lseek(file, 0, SEEK_SET);
  gzFile in = gzdopen(file, "rb");
  char line[64];
  unsigned char *back = malloc(size);
  fputs(gzgets(in, line, sizeof line), stdout);
  require(gzread(in, back, size) == (int)size && memcmp(data, back, size) == 0, "gzread");
  gzclose(in);
  free(back);
}

int main(int argc, char **argv) {
  size_t size = 200000 * (argc > 1 ? atoi(argv[1]) : 1);
  unsigned char *data = make_payload(size);
  printf("crc32 %08lx, adler32 %08lx\n", crc32(0, data, size), adler32(1, data, size));
  for (int level = 0; level <= 9; level += 3) round_trip(data, size, level, Z_DEFAULT_STRATEGY);
  for (int strategy = Z_FILTERED; strategy <= Z_FIXED; strategy++) round_trip(data, size, 4, strategy);
  through_file(data, size);
  return 0;
}
